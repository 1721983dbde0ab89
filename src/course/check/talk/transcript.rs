//! The record of a run, and the findings that rest on it.

use crate::course::check::program::ProgramState;
use crate::course::check::text;
use crate::course::check::verdict::Finding;
use crate::dialogue::Text;

/// One input, or none at the start, and the output that followed it.
#[derive(Clone, Debug)]
pub struct Exchange {
    pub input: Option<String>,
    pub output: String,
}

#[derive(Clone, Debug)]
pub struct Transcript {
    pub exchanges: Vec<Exchange>,
    /// What the program was doing after the last exchange.
    pub state: ProgramState,
    /// The end of its standard error, where that was kept apart.
    pub errors: String,
    /// Whether the dialogue rests on a guess of ours, so that it can prove nothing.
    pub is_doubtful: bool,
}

impl Transcript {
    pub fn new(exchanges: Vec<Exchange>, state: ProgramState) -> Self {
        Self {
            exchanges,
            state,
            errors: String::new(),
            is_doubtful: false,
        }
    }

    /// The dialogue as it stood after so many exchanges.
    pub fn up_to(&self, length: usize) -> Self {
        let mut earlier = self.clone();
        if length < self.exchanges.len() {
            earlier.exchanges.truncate(length);
            earlier.state = ProgramState::Waiting;
        }
        earlier
    }

    /// The finding that this dialogue proves a fault.
    pub fn fault(&self, fault: Text, expected: Text) -> Finding {
        self.fault_shown_by(self.show(), fault, expected)
    }

    pub fn fault_shown_by(&self, evidence: Text, fault: Text, expected: Text) -> Finding {
        if self.is_doubtful {
            return self.unreadable(text::cannot_follow());
        }
        Finding::Fault(text::proof(fault, evidence, expected))
    }

    /// The finding that the check got lost here.
    pub fn lost(&self, reason: Text) -> Finding {
        Finding::Lost(text::lost(reason, self.show()))
    }

    pub fn lost_with_advice(&self, reason: Text, advice: Text) -> Finding {
        Finding::Lost(Text::join([text::lost(reason, self.show()), advice], "\n"))
    }

    /// The finding that the check got lost in the program's wording.
    pub fn unreadable(&self, reason: Text) -> Finding {
        self.lost_with_advice(reason, text::advise_the_sample())
    }

    /// The finding for a program that neither waits nor has ended in good order.
    pub fn breakdown(&self) -> Option<Finding> {
        let mut expected = vec![text::expected_a_reply()];
        let fault = match self.state {
            ProgramState::Speaking
            | ProgramState::Waiting
            | ProgramState::Silent
            | ProgramState::Exited(_) => return None,
            ProgramState::Stalled => return Some(self.lost(text::stalled())),
            ProgramState::Killed => return Some(self.lost(text::killed())),
            ProgramState::OutOfTime => return Some(self.lost(text::out_of_time())),
            ProgramState::Spinning(time) => text::spins(time.as_secs()),
            ProgramState::Flooding => text::floods(),
            ProgramState::Crashed(signal) => {
                if signal == libc::SIGSEGV && self.is_mute_after_its_first_input() {
                    expected.push(text::cause_missing_address());
                }
                text::crashed(signal_hook::low_level::signal_name(signal).unwrap_or("?"))
            }
        };
        Some(self.fault(fault, Text::join(expected, "\n")))
    }

    fn is_mute_after_its_first_input(&self) -> bool {
        matches!(&self.exchanges[..], [_, last] if last.output.trim().is_empty())
    }

    /// Both sides of the dialogue, marked. A long one loses its middle.
    pub fn show(&self) -> Text {
        const AT_EACH_END: usize = 8;
        self.show_only(|index| index < AT_EACH_END || index + AT_EACH_END >= self.exchanges.len())
    }

    /// The exchanges with the indices that are `shown`, and a gap for the others.
    pub fn show_only(&self, shown: impl Fn(usize) -> bool) -> Text {
        let mut lines = Vec::new();
        for (index, exchange) in self.exchanges.iter().enumerate() {
            if shown(index) {
                let inputs = exchange.input.iter().flat_map(|input| input.split('\n'));
                lines.extend(inputs.map(text::input_line));
                lines.extend(excerpt(&exchange.output, text::output_line));
            } else if index == 0 || shown(index - 1) {
                lines.push(text::gap());
            }
        }
        lines.extend(excerpt(&self.errors, text::error_line));
        if shown(self.exchanges.len().saturating_sub(1)) {
            lines.extend(match self.state {
                ProgramState::Waiting => Some(text::now_waiting()),
                ProgramState::Exited(code) => Some(text::now_exited(code)),
                _ => None,
            });
        }
        Text::join(lines, "\n")
    }
}

/// The first and the last lines of some output. A crash's message is at one of those ends.
fn excerpt(output: &str, mark: fn(&str) -> Text) -> Vec<Text> {
    const AT_EACH_END: usize = 5;
    /// Only a flood has longer lines.
    const LONGEST_LINE: usize = 300;
    let show = |line: &&str| match line.char_indices().nth(LONGEST_LINE) {
        Some((end, _)) => mark(&format!("{}...", &line[..end])),
        None => mark(line.trim_end()),
    };
    let lines = Vec::from_iter(output.lines().filter(|line| !line.trim().is_empty()));
    if lines.len() <= 2 * AT_EACH_END + 1 {
        return lines.iter().map(show).collect();
    }
    let head = lines[..AT_EACH_END].iter().map(show);
    let tail = lines[lines.len() - AT_EACH_END..].iter().map(show);
    head.chain([text::gap()]).chain(tail).collect()
}
