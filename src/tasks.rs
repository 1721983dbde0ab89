//! The tasks that a student can have checked.

use crate::dialogue::input::{self, Word};

#[derive(Debug)]
pub struct Task {
    /// The gradebook stores the first.
    pub names: Word,
    pub kind: Kind,
    /// What its sheet gives for it; `None` for a task that is on no sheet.
    pub points: Option<u32>,
}

/// What a student hands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A program that only `spiel` can judge, because it has to be started many times.
    Program(ProgramKind),
    /// A program that sits an exam, here or on a daemon.
    Strategy(StrategyKind),
    /// An automaton for the Danube bridge, which is an exam too.
    Automaton,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProgramKind {
    BitsGame,
    BitsFallback,
    CoinGame,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StrategyKind {
    Bits,
    SecretCode,
}

pub const TASKS: [&Task; 6] = [
    &BITS_PROGRAM,
    &BITS,
    &BITS_FALLBACK,
    &DANUBE,
    &COINS_PROGRAM,
    &SECRET_CODE,
];

pub const BITS_PROGRAM: Task = Task {
    names: &["bits-programm", "bits-program"],
    kind: Kind::Program(ProgramKind::BitsGame),
    points: Some(7),
};

pub const BITS: Task = Task {
    names: &["bits"],
    kind: Kind::Strategy(StrategyKind::Bits),
    points: Some(3),
};

/// The sheet takes this in place of [`BITS`], for the same points.
pub const BITS_FALLBACK: Task = Task {
    names: &["bits-ersatz", "bits-fallback"],
    kind: Kind::Program(ProgramKind::BitsFallback),
    points: BITS.points,
};

pub const DANUBE: Task = Task {
    names: &["donau", "danube", "donaubruecke"],
    kind: Kind::Automaton,
    points: Some(5),
};

pub const COINS_PROGRAM: Task = Task {
    names: &["muenzen-programm", "coins-program"],
    kind: Kind::Program(ProgramKind::CoinGame),
    points: Some(5),
};

pub const SECRET_CODE: Task = Task {
    names: &["geheimcode", "secretcode"],
    kind: Kind::Strategy(StrategyKind::SecretCode),
    points: None,
};

pub fn find(typed: &str) -> Option<&'static Task> {
    TASKS.into_iter().find(|task| input::is(typed, task.names))
}
