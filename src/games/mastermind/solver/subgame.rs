//! What is left of a game: some secrets, and the guesses to find them with.

use super::space::CodeId;

/// How many more guesses a game may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Depth(u8);

impl Depth {
    pub const UNLIMITED: Self = Self(u8::MAX);

    pub fn of(guesses: u8) -> Self {
        Self(guesses)
    }

    pub fn after_a_guess(self) -> Self {
        match self {
            Self::UNLIMITED => self,
            Self(guesses) => Self(guesses.saturating_sub(1)),
        }
    }

    pub fn with_another_guess(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    pub fn is_used_up(self) -> bool {
        self.0 == 0
    }

    pub fn allows(self, guesses: u8) -> bool {
        self.0 >= guesses
    }

    /// The number of guesses, where 255 means any number.
    pub fn as_byte(self) -> u8 {
        self.0
    }
}

#[derive(Clone, Copy)]
pub struct Subgame<'a> {
    /// The secrets that are still possible, in ascending order.
    pub secrets: &'a [CodeId],
    pub depth: Depth,
    /// The outermost subgame is the one that shows progress and uses several threads.
    pub is_outermost: bool,
}

impl<'a> Subgame<'a> {
    pub fn outermost(secrets: &'a [CodeId], depth: Depth) -> Self {
        Self {
            secrets,
            depth,
            is_outermost: true,
        }
    }

    pub fn size(self) -> u32 {
        self.secrets.len() as u32
    }

    /// The subgame after one more guess, whose answer leaves these `secrets`.
    pub fn part(self, secrets: &[CodeId]) -> Subgame<'_> {
        Subgame {
            secrets,
            depth: self.depth.after_a_guess(),
            is_outermost: false,
        }
    }
}
