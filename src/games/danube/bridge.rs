//! `donau`: the player makes the crossings.

use std::collections::VecDeque;

use super::automaton::shortest_solutions;
use super::rules::{Cargo, State};
use super::{drawing, text};
use crate::dialogue::input::{self, TIP, UNDO, Word, spelling};
use crate::dialogue::{Dialogue, Refusal, Screen, Step, Text};
use crate::games::Spoilers;
use crate::tasks::Task;

pub const AUTOMATON: Word = &["automat", "automaton"];
pub const SOLUTION: Word = &["loesung", "solution"];
const MOST_UNDOS: usize = 100;

pub struct Bridge {
    state: State,
    crossings: u64,
    /// The latest states before this one, for `zurueck`.
    earlier: VecDeque<State>,
    spoilers: Spoilers,
}

impl Bridge {
    pub fn new(spoilers: Spoilers) -> Self {
        Self {
            state: State::START,
            crossings: 0,
            earlier: VecDeque::new(),
            spoilers,
        }
    }

    fn cross(&mut self, cargo: Cargo, out: &mut Screen) -> Result<Step, Refusal> {
        let Some(next) = self.state.cross(cargo) else {
            return Err(Refusal::invalid(text::on_the_other_bank(
                text::name(cargo),
                self.choices(),
            )));
        };
        if next.is_allowed() {
            return Ok(self.enter(next, out));
        }
        out.say(text::why_forbidden(next));
        Ok(Step::Ask)
    }

    fn enter(&mut self, next: State, out: &mut Screen) -> Step {
        if self.earlier.len() == MOST_UNDOS {
            self.earlier.pop_front();
        }
        self.earlier.push_back(self.state);
        self.state = next;
        self.crossings += 1;
        out.say(text::show_banks(self.state));
        if !next.is_final() {
            return Step::Ask;
        }
        out.say(text::done(self.crossings));
        Step::Done
    }

    fn choices(&self) -> Text {
        let at_hand = Cargo::ALL
            .into_iter()
            .filter(|&cargo| self.state.cross(cargo).is_some());
        Text::join(at_hand.map(|cargo| spelling(cargo.word())), ", ")
    }
}

impl Dialogue for Bridge {
    fn begin(&mut self, out: &mut Screen) -> Result<Step, Refusal> {
        out.say(text::show_banks(self.state));
        Ok(Step::Ask)
    }

    fn prompt(&self) -> Option<Text> {
        Some(text::prompt())
    }

    fn answer(&mut self, line: &str, out: &mut Screen) -> Result<Step, Refusal> {
        if let Some(cargo) = input::choice(line, &Cargo::ALL.map(|cargo| (cargo.word(), cargo))) {
            return self.cross(cargo, out);
        }
        if [TIP, SOLUTION, AUTOMATON]
            .iter()
            .any(|word| input::is(line, word))
        {
            self.spoilers.refuse_if_hidden(Task::Danube)?;
        }
        if input::is(line, TIP) {
            let best = &shortest_solutions(self.state)[0];
            out.say(text::tip(spelling(best[0].word()), best.len()));
        } else if input::is(line, UNDO) {
            let earlier = self.earlier.pop_back();
            self.state =
                earlier.ok_or_else(|| Refusal::invalid(text::nothing_to_undo(self.choices())))?;
            self.crossings -= 1;
            out.say(text::show_banks(self.state));
        } else if input::is(line, SOLUTION) {
            out.say(drawing::solutions());
        } else if input::is(line, AUTOMATON) {
            out.say(drawing::automaton());
        } else {
            return Err(Refusal::invalid(text::inputs(self.choices())));
        }
        Ok(Step::Ask)
    }
}
