//! Why a player's input was not taken.

use super::{Text, text};

#[derive(Debug, PartialEq)]
pub enum Refusal {
    /// The input is wrong. The text should say what is allowed.
    Invalid(Text),
    /// The input is understood, but asks for what cannot be had here, such as too large a board.
    Unavailable(Text),
}

impl Refusal {
    pub fn invalid(reason: Text) -> Self {
        Self::Invalid(reason)
    }

    /// The one line that the player reads.
    pub fn line(&self) -> Text {
        match self {
            Self::Invalid(reason) => text::invalid(reason.clone()),
            Self::Unavailable(reason) => reason.clone(),
        }
    }

    /// The line without `Ungültige Eingabe: `. A report quotes this, because
    /// scripts count the lines that have those words.
    pub fn reason(&self) -> Text {
        let (Self::Invalid(reason) | Self::Unavailable(reason)) = self;
        reason.clone()
    }
}
