//! The ways in which a program may want a history typed.

use super::histories::Line;

#[derive(Clone, Copy)]
pub struct Layout {
    /// What stands between a guess and its hint.
    separator: char,
    end: End,
}

/// How the program learns that there are no more hints.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    OfInput,
    CountFirst,
    MinusOne,
}

impl Default for Layout {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl Layout {
    pub const ALL: [Self; 6] = [
        Self::new(' ', End::OfInput),
        Self::new(' ', End::CountFirst),
        Self::new('\n', End::CountFirst),
        Self::new(' ', End::MinusOne),
        Self::new('\n', End::MinusOne),
        Self::new('\n', End::OfInput),
    ];

    const fn new(separator: char, end: End) -> Self {
        Self { separator, end }
    }

    pub fn lines(self, history: &[Line]) -> Vec<String> {
        let Self { separator, end } = self;
        let typed = |Line { guess, hint }: &Line| format!("{guess}{separator}{hint}");
        let mut lines: Vec<String> = history.iter().map(typed).collect();
        match end {
            End::OfInput => {}
            End::CountFirst => lines.insert(0, history.len().to_string()),
            End::MinusOne => lines.push("-1".into()),
        }
        lines
    }
}
