//! `pruefung donau`: the student types an automaton, and is told whether it is the puzzle's.

mod judge;
mod reading;

pub use reading::Automaton;

use super::candidate::{Candidate, Judged, Verdict};
use super::text;
use crate::dialogue::input::{self, Word, spelling};
use crate::dialogue::{Dialogue, Dice, Refusal, Screen, Step, Text};
use crate::games::danube;
use crate::gradebook::Pass;
use crate::job::{Cancelled, Cost, Job};
use crate::tasks;
use judge::{Fault, find_fault};

pub const NAMES: Word = tasks::DANUBE.names;
pub const END: Word = &["fertig", "done", "finished"];
/// The judge visits a bounded number of situations, and keeps them all.
const JUDGING: Cost = Cost::brief(1 << 20);

pub struct Drawing {
    candidate: Candidate,
    automaton: Automaton,
    lines: usize,
    refused: usize,
}

impl Drawing {
    pub fn start(_: Dice, candidate: Candidate) -> Box<dyn Dialogue> {
        Box::new(Self {
            candidate,
            automaton: Automaton::default(),
            lines: 0,
            refused: 0,
        })
    }
}

impl Dialogue for Drawing {
    fn prompt(&self) -> Option<Text> {
        Some(text::ask_transition())
    }

    fn answer(&mut self, line: &str, _: &mut Screen) -> Result<Step, Refusal> {
        let is_end = input::is(line, END);
        let read = match is_end {
            true => self.automaton.check_complete(),
            false => self
                .automaton
                .read(line)
                .map_err(|cause| text::in_line(self.lines + 1, cause)),
        };
        read.map_err(Refusal::invalid)?;
        self.lines += 1;
        if !is_end {
            return Ok(Step::Ask);
        }
        let (automaton, refused) = (std::mem::take(&mut self.automaton), self.refused);
        Ok(self.candidate.conclude(NAMES[0], JUDGING, move |job| {
            Ok(Judged {
                verdict: verdict(&automaton, refused, job)?,
                automaton: Some(automaton.lines()),
            })
        }))
    }

    fn after_refusal(&mut self, _: Option<&str>, _: &Refusal) -> Step {
        self.lines += 1;
        self.refused += 1;
        Step::Ask
    }

    fn on_unfinished_line(&self) -> Option<Text> {
        Some(text::line_break_missing())
    }
}

fn verdict(automaton: &Automaton, refused: usize, job: &Job) -> Result<Verdict, Cancelled> {
    let Some((way, fault)) = find_fault(automaton, job)? else {
        return Ok(Verdict::Passed(Pass::default(), text::automaton_passed()));
    };
    let (claim, what_happens) = match fault {
        Fault::OnTheOtherBank(cargo) => (
            text::accepts_too_much(),
            text::on_the_other_bank(danube::text::name(cargo)),
        ),
        Fault::Forbidden(state) => (
            text::accepts_too_much(),
            text::goes_on_despite(danube::text::why_forbidden(state)),
        ),
        Fault::EndsElsewhere(state) => (
            text::accepts_too_early(),
            text::ends_here(danube::text::show_banks(state)),
        ),
        Fault::Stuck => (text::accepts_too_little(), text::stuck()),
        Fault::NotAccepted => (text::accepts_too_little(), text::not_at_a_goal()),
        Fault::TooTangled => {
            return Ok(Verdict::Unjudged(text::too_tangled()));
        }
    };
    let moves = Text::join(way.iter().map(|cargo| spelling(cargo.word())), " ");
    let lines = [claim, text::counterexample(moves), what_happens]
        .into_iter()
        .chain((refused > 0).then(|| text::lines_left_out(refused)))
        .chain(automaton.suspicious_names());
    Ok(Verdict::Failed(Text::join(lines, "\n")))
}
