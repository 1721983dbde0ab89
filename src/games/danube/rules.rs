//! Who is on which bank, who may cross, and what must not happen.

use crate::dialogue::input::Word;

/// Whom or what the player takes across: the automaton's alphabet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cargo {
    Nothing,
    Samantha,
    Kalle,
    Golf,
}

impl Cargo {
    pub const ALL: [Self; 4] = [Self::Nothing, Self::Samantha, Self::Kalle, Self::Golf];

    pub fn word(self) -> Word {
        match self {
            Self::Nothing => &[
                "allein",
                "alone",
                "alleine",
                "nichts",
                "nothing",
                "niemand",
                "niemanden",
                "keinen",
                "nobody",
                "ich",
                "mich",
                "me",
                "myself",
                "a",
            ],
            Self::Samantha => &["samantha", "samantha", "s"],
            Self::Kalle => &["kalle", "kalle", "k"],
            Self::Golf => &["golf", "golf", "auto", "car", "g"],
        }
    }

    /// Its bit in a [`State`]. [`Self::Nothing`] has the bit of the player, who moves in every crossing.
    fn bit(self) -> u8 {
        1 << self as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bank {
    Ulm,
    NeuUlm,
}

/// One bit each for the player, Samantha, Kalle and the Golf, set in Neu-Ulm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State(u8);

impl State {
    /// Everyone is in Ulm.
    pub const START: Self = Self(0);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..1 << Cargo::ALL.len()).map(Self)
    }

    /// Where `cargo` is; for [`Cargo::Nothing`], where the player is.
    pub fn bank(self, cargo: Cargo) -> Bank {
        if self.0 & cargo.bit() == 0 {
            Bank::Ulm
        } else {
            Bank::NeuUlm
        }
    }

    pub fn is_final(self) -> bool {
        Cargo::ALL
            .iter()
            .all(|&cargo| self.bank(cargo) == Bank::NeuUlm)
    }

    /// The state after a crossing, or `None` if `cargo` is on the other bank.
    pub fn cross(self, cargo: Cargo) -> Option<Self> {
        let at_hand = self.bank(cargo) == self.bank(Cargo::Nothing);
        at_hand.then_some(Self(self.0 ^ (cargo.bit() | Cargo::Nothing.bit())))
    }

    /// Whether Kalle is with `cargo` while the player is not.
    pub fn leaves_kalle_with(self, cargo: Cargo) -> bool {
        let kalle = self.bank(Cargo::Kalle);
        kalle == self.bank(cargo) && kalle != self.bank(Cargo::Nothing)
    }

    pub fn is_allowed(self) -> bool {
        !self.leaves_kalle_with(Cargo::Samantha) && !self.leaves_kalle_with(Cargo::Golf)
    }
}
