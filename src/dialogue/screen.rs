//! Collects a reply and its prompt, so that they can leave in one write.

use super::{Lang, Text};

/// This many bytes are enough for most replies with their prompt, whose string then need not grow.
const TYPICAL_REPLY: usize = 120;

/// How a player wants to read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub lang: Lang,
    /// Umlauts are spelt out, for terminals without UTF-8.
    pub ascii: bool,
    /// Prompts end in a line break too, for clients that read whole lines.
    pub line_prompts: bool,
    /// Lines end in CR LF, as telnet wants.
    pub crlf: bool,
    /// The game was started from the menu, so it may add a closing remark.
    pub remarks: bool,
}

#[derive(Debug, Default)]
pub struct Screen {
    pub style: Style,
    text: String,
    /// `spiel` writes these lines to standard error.
    asides: String,
    /// The cursor stands behind a prompt that has not been answered.
    at_prompt: bool,
}

impl Screen {
    pub fn new(style: Style) -> Self {
        Self {
            style,
            ..Self::default()
        }
    }

    /// Writes a message of one or more lines in the player's language.
    pub fn say(&mut self, text: Text) {
        self.print(text.get(self.style.lang));
    }

    /// Says something that is no part of a game's transcript. Only a player who came from the menu reads it.
    pub fn remark(&mut self, text: Text) {
        if self.style.remarks {
            self.say(text);
        }
    }

    /// Like [`Self::remark`], but without a menu, `spiel` still shows it, on standard error.
    pub fn aside(&mut self, text: Text) {
        if self.style.remarks {
            return self.say(text);
        }
        self.asides.extend([text.get(self.style.lang), "\n"]);
    }

    /// Writes lines that are the same in every language.
    pub fn print(&mut self, lines: &str) {
        self.leave_prompt();
        for line in lines.split('\n') {
            self.push(line);
            self.end_line();
        }
    }

    pub fn prompt(&mut self, text: Text) {
        self.leave_prompt();
        self.push(text.get(self.style.lang));
        if self.style.line_prompts {
            self.end_line();
        } else {
            self.at_prompt = true;
        }
    }

    /// The player pressed Enter, so their terminal is on a new line already.
    pub fn prompt_answered(&mut self) {
        self.at_prompt = false;
    }

    /// Ends an unanswered prompt's line, so that news starts on its own.
    pub fn leave_prompt(&mut self) {
        if self.at_prompt {
            self.at_prompt = false;
            self.end_line();
        }
    }

    /// Adds what was written on another screen.
    pub fn append(&mut self, other: Self) {
        if self.text.is_empty() {
            // A reply may be megabytes long, so it is moved where it need not be copied.
            self.text = other.text;
        } else {
            self.text.push_str(&other.text);
        }
        self.asides = other.asides;
    }

    /// Hands over all that was written since the last call.
    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.text)
    }

    pub fn take_asides(&mut self) -> String {
        std::mem::take(&mut self.asides)
    }

    fn end_line(&mut self) {
        self.text
            .push_str(if self.style.crlf { "\r\n" } else { "\n" });
    }

    fn push(&mut self, text: &str) {
        if !self.style.ascii {
            if self.text.is_empty() {
                self.text = String::with_capacity(text.len().max(TYPICAL_REPLY));
            }
            return self.text.push_str(text);
        }
        for character in text.chars() {
            if character.is_ascii() {
                self.text.push(character);
            } else {
                self.text.push_str(ascii_spelling(character));
            }
        }
    }
}

fn ascii_spelling(character: char) -> &'static str {
    match character {
        'ä' => "ae",
        'ö' => "oe",
        'ü' => "ue",
        'Ä' => "Ae",
        'Ö' => "Oe",
        'Ü' => "Ue",
        'ß' => "ss",
        _ => "?",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(both: &'static str) -> Text {
        Text::new(|_| both.into())
    }

    #[test]
    fn news_behind_a_prompt_starts_a_new_line() {
        let mut screen = Screen::default();
        screen.prompt(text("a? "));
        screen.say(text("news"));
        screen.prompt(text("b? "));
        screen.prompt_answered();
        screen.say(text("reply"));
        assert_eq!(screen.take(), "a? \nnews\nb? reply\n");
    }

    #[test]
    fn the_style_decides_spelling_and_line_ends() {
        let mut screen = Screen::new(Style {
            ascii: true,
            crlf: true,
            line_prompts: true,
            ..Style::default()
        });
        screen.say(text("groß\nÜ"));
        screen.prompt(text("Münzen? "));
        assert_eq!(screen.take(), "gross\r\nUe\r\nMuenzen? \r\n");
    }
}
