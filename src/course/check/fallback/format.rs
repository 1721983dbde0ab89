//! The ways in which a program may want a history typed.

use super::histories::HintLine;

#[derive(Clone, Copy)]
pub struct InputFormat {
    /// What stands between a guess and its hint.
    separator: char,
    end: Terminator,
}

/// How the program learns that there are no more hints.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Terminator {
    OfInput,
    CountFirst,
    MinusOne,
}

impl InputFormat {
    /// The usual one first.
    pub const ALL: [Self; 6] = [
        Self::new(' ', Terminator::OfInput),
        Self::new(' ', Terminator::CountFirst),
        Self::new('\n', Terminator::CountFirst),
        Self::new(' ', Terminator::MinusOne),
        Self::new('\n', Terminator::MinusOne),
        Self::new('\n', Terminator::OfInput),
    ];

    const fn new(separator: char, end: Terminator) -> Self {
        Self { separator, end }
    }

    pub fn lines(self, history: &[HintLine]) -> Vec<String> {
        let Self { separator, end } = self;
        let typed = |HintLine { guess, hint }: &HintLine| format!("{guess}{separator}{hint}");
        let mut lines: Vec<String> = history.iter().map(typed).collect();
        match end {
            Terminator::OfInput => {}
            Terminator::CountFirst => lines.insert(0, history.len().to_string()),
            Terminator::MinusOne => lines.push("-1".into()),
        }
        lines
    }
}
