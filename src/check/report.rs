//! What a check found, and the dialogue that proves it.

use std::io;

use super::process::State;
use super::text;
use crate::dialogue::Text;

/// One input, or none at the start, and the program's reply.
#[derive(Clone, Debug)]
pub struct Exchange {
    pub input: Option<String>,
    pub output: String,
}

/// Why a check ended early.
pub enum Stop {
    /// With the verdict and its evidence.
    Failed(Text),
    CannotStart(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::CannotStart(error)
    }
}

impl Stop {
    /// The `requirement` that is not met becomes the verdict's line.
    pub fn failed(requirement: Text, evidence: Text, expected: Text) -> Self {
        Self::Failed(text::proof(requirement, evidence, expected))
    }
}

/// What a check has to say beside its verdict.
#[derive(Default)]
pub struct Notes {
    /// A line for each requirement.
    pub checklist: Vec<Text>,
    pub remarks: Vec<Text>,
    pub unchecked: Vec<Text>,
}

impl Notes {
    pub fn remark(&mut self, remark: Text) {
        if !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }
}

/// Both sides, marked. Of the exchanges that are not `relevant`, only a gap is shown.
pub fn dialogue(exchanges: &[Exchange], relevant: impl Fn(usize) -> bool, end: &State) -> Text {
    let mut lines = Vec::new();
    for (index, exchange) in exchanges.iter().enumerate() {
        if relevant(index) {
            let inputs = exchange.input.iter().flat_map(|input| input.split('\n'));
            lines.extend(inputs.map(text::input_line));
            lines.extend(excerpt(&exchange.output, text::output_line));
        } else if index == 0 || relevant(index - 1) {
            lines.push(text::gap());
        }
    }
    lines.extend(match *end {
        State::Waiting => Some(text::now_waiting()),
        State::Exited(code) => Some(text::now_exited(code)),
        State::Speaking | State::Broken(_) => None,
    });
    Text::join(lines, "\n")
}

/// The first and the last lines of some output, each cut to fit the screen.
pub fn excerpt(output: &str, mark: fn(&str) -> Text) -> Vec<Text> {
    const AT_EACH_END: usize = 4;
    const WIDTH: usize = 64;
    let lines: Vec<&str> = output
        .lines()
        .filter(|line| !line.trim().is_empty())
        .collect();
    let show = |line: &&str| match line.char_indices().nth(WIDTH) {
        Some((end, _)) => mark(&format!("{}...", &line[..end])),
        None => mark(line.trim_end()),
    };
    if lines.len() <= 2 * AT_EACH_END + 1 {
        return lines.iter().map(show).collect();
    }
    let (head, tail) = (&lines[..AT_EACH_END], &lines[lines.len() - AT_EACH_END..]);
    head.iter()
        .map(show)
        .chain([text::gap()])
        .chain(tail.iter().map(show))
        .collect()
}
