//! Wording in German and English, side by side.

use std::borrow::Cow;
use std::fmt::{self, Display, Write};

use crate::strings::join;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lang {
    #[default]
    German,
    English,
}

impl Lang {
    pub const WORDS: &[(&[&str], Self)] = &[
        (&["de", "de", "deutsch", "german"], Self::German),
        (&["en", "en", "english", "englisch"], Self::English),
    ];
}

/// A message in both languages. Only the screen knows which one a player reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    german: Cow<'static, str>,
    english: Cow<'static, str>,
}

impl Text {
    pub fn new(mut word: impl FnMut(Lang) -> Cow<'static, str>) -> Self {
        Self {
            german: word(Lang::German),
            english: word(Lang::English),
        }
    }

    /// A text that is the same in both languages.
    pub fn literal(text: impl Into<Cow<'static, str>>) -> Self {
        let text = text.into();
        Self::new(|_| text.clone())
    }

    /// Formats without allocating when there is nothing to fill in.
    pub fn format(arguments: fmt::Arguments) -> Cow<'static, str> {
        match arguments.as_str() {
            Some(constant) => constant.into(),
            None => {
                // This capacity is enough for most lines, which then need not grow.
                let mut text = String::with_capacity(64);
                let _ = text.write_fmt(arguments);
                text.into()
            }
        }
    }

    /// Takes a number with a decimal point, and gives it a comma in German.
    pub fn decimal(number: &str) -> Self {
        Self {
            german: number.replace('.', ",").into(),
            english: number.to_owned().into(),
        }
    }

    pub fn get(&self, lang: Lang) -> &str {
        match lang {
            Lang::German => &self.german,
            Lang::English => &self.english,
        }
    }

    /// The items with `separator` between them.
    pub fn join(items: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let items: Vec<Self> = items.into_iter().collect();
        Self::new(|lang| join(items.iter().map(|item| item.get(lang)), separator).into())
    }
}

/// Something to fill a message with: another message, or any printable value.
pub trait Localise {
    fn localise(&self, lang: Lang) -> impl Display;
}

impl Localise for Text {
    fn localise(&self, lang: Lang) -> impl Display {
        self.get(lang)
    }
}

impl<T: Display> Localise for T {
    fn localise(&self, _: Lang) -> impl Display {
        self
    }
}

/// Defines one function per message: `name(arguments) => "German", "English";`.
/// A missing translation does not compile.
macro_rules! texts {
    ($($name:ident($($argument:ident: $type:ty),*) => $german:literal, $english:literal;)*) => {$(
        pub fn $name($($argument: $type),*) -> $crate::dialogue::Text {
            use $crate::dialogue::{Lang, Text};
            Text::new(|lang| {
                $(let $argument = $crate::dialogue::Localise::localise(&$argument, lang);)*
                match lang {
                    Lang::German => Text::format(format_args!($german)),
                    Lang::English => Text::format(format_args!($english)),
                }
            })
        }
    )*};
}
pub(crate) use texts;
