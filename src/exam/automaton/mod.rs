//! `pruefung donau`: the student types an automaton, and is told whether it is the puzzle's.

mod judge;
mod label;
mod machine;
mod notation;
mod text;

use std::collections::VecDeque;

pub use label::Label;
pub use machine::Automaton;

use super::Exam;
use super::candidate::{Candidate, Decision, Judged};
use crate::dialogue::input::{self, LIST, UNDO, Word, spelling};
use crate::dialogue::{Dialogue, Dice, Lang, Refusal, Screen, Step, Text};
use crate::games::danube::{self, Cargo, State};
use crate::gradebook::Pass;
use crate::job::{Cancelled, Cost, Job};
use crate::strings::quote;
use crate::tasks::Task;
use judge::{Flaw, Judgement, judge};
use machine::UndoRecord;

pub const END: Word = &["fertig", "done", "finished"];

/// The puzzle's own automaton, with all its dead ends, has fewer lines than this.
const MOST_LINES_LISTED: usize = 100;
const MOST_LINES_STORED: usize = 1000;
const MOST_LINES_TAKEN_BACK: usize = 100;
/// This covers the judge's situations, and the lines that are stored.
const JUDGING: Cost = Cost::brief(2 << 20);

pub(super) const EXAM: Exam = Exam {
    help: text::help,
    start: Drawing::start,
    is_guess: |_| false,
};

struct Drawing {
    candidate: Candidate,
    automaton: Automaton,
    /// The latest lines that `zurueck` can take back.
    history: VecDeque<TypedLine>,
    /// The number of lines so far, of any kind.
    lines: usize,
    refused: usize,
}

struct TypedLine {
    quoted_line: String,
    record: UndoRecord,
}

impl Drawing {
    fn start(_: Dice, candidate: Candidate) -> Box<dyn Dialogue> {
        Box::new(Self {
            candidate,
            automaton: Automaton::default(),
            history: VecDeque::new(),
            lines: 0,
            refused: 0,
        })
    }

    fn add(&mut self, line: &str) -> Result<(), Text> {
        let read = self.automaton.read(line);
        let record = read.map_err(|cause| text::in_line(self.lines + 1, cause))?;
        if let Some(record) = record {
            if self.history.len() == MOST_LINES_TAKEN_BACK {
                self.history.pop_front();
            }
            let quoted_line = quote(line);
            self.history.push_back(TypedLine {
                quoted_line,
                record,
            });
        }
        Ok(())
    }

    fn take_back(&mut self, out: &mut Screen) -> Result<(), Text> {
        let entry = self
            .history
            .pop_back()
            .ok_or_else(text::nothing_to_take_back)?;
        self.automaton.undo(entry.record);
        out.say(text::taken_back(&entry.quoted_line));
        Ok(())
    }

    fn list(&self, out: &mut Screen) {
        let count = self.automaton.line_count();
        for line in self.automaton.lines(out.style.lang).take(MOST_LINES_LISTED) {
            out.print(&line);
        }
        if count == 0 {
            out.say(text::empty());
        } else if count > MOST_LINES_LISTED {
            out.say(text::more_lines(count - MOST_LINES_LISTED));
        }
    }

    fn hand_in(&mut self) -> Result<Step, Text> {
        self.automaton.check_complete()?;
        let automaton = std::mem::take(&mut self.automaton);
        let refused = self.refused;
        Ok(self.candidate.conclude(Task::Danube, JUDGING, move |job| {
            let lines = automaton.lines(Lang::German).take(MOST_LINES_STORED);
            Ok(Judged {
                verdict: verdict(&automaton.with_dead_ends(), refused, job)?,
                automaton: Some(lines.collect()),
            })
        }))
    }
}

impl Dialogue for Drawing {
    fn prompt(&self) -> Option<Text> {
        Some(text::ask_transition())
    }

    fn answer(&mut self, line: &str, out: &mut Screen) -> Result<Step, Refusal> {
        if input::is(line, END) {
            return self.hand_in().map_err(Refusal::invalid);
        } else if input::is(line, LIST) {
            self.list(out);
        } else if input::is(line, UNDO) {
            self.take_back(out).map_err(Refusal::invalid)?;
        } else {
            self.add(line).map_err(Refusal::invalid)?;
        }
        self.lines += 1;
        Ok(Step::Ask)
    }

    fn after_refusal(&mut self, _: Option<&str>, _: &Refusal) -> Step {
        self.lines += 1;
        self.refused += 1;
        Step::Ask
    }

    fn on_unfinished_line(&self) -> Option<Text> {
        Some(super::text::line_break_missing())
    }
}

fn verdict(automaton: &Automaton, refused: usize, job: &Job) -> Result<Decision, Cancelled> {
    let (way, flaw) = match judge(automaton, job)? {
        Judgement::Right => return Ok(Decision::Passed(Pass::default(), text::passed())),
        Judgement::TooTangled => return Ok(Decision::Unjudged(text::too_tangled())),
        Judgement::Wrong { way, flaw } => (way, flaw),
    };
    let claim = match flaw {
        Flaw::OnTheOtherBank(_) | Flaw::Forbidden(_) => text::accepts_too_much(),
        Flaw::EndsElsewhere(_) => text::accepts_too_early(),
        Flaw::Stuck | Flaw::NotAccepted => text::accepts_too_little(),
    };
    let explanation = match flaw {
        Flaw::OnTheOtherBank(cargo) => text::on_the_other_bank(danube::text::name(cargo)),
        Flaw::Forbidden(state) => text::goes_on_despite(danube::text::why_forbidden(state)),
        Flaw::EndsElsewhere(state) => text::ends_here(danube::text::show_banks(state)),
        Flaw::Stuck => text::stuck(),
        Flaw::NotAccepted => text::not_at_a_goal(),
    };
    let moves = Text::join(way.iter().map(|cargo| spelling(cargo.word())), " ");
    let mut lines = vec![claim, text::counterexample(moves), explanation];
    if matches!(flaw, Flaw::Stuck | Flaw::NotAccepted) {
        lines.extend(why_not_accepted(automaton, &way));
    }
    if refused > 0 {
        lines.push(text::lines_left_out(refused));
    }
    lines.extend(automaton.suspicious_names());
    Ok(Decision::Failed(Text::join(lines, "\n")))
}

/// A likely reason why the automaton does not accept an allowed `way`.
fn why_not_accepted(automaton: &Automaton, way: &[Cargo]) -> Option<Text> {
    if let Some(name) = automaton.forbidden_after(way) {
        return Some(text::marked_as_forbidden(&quote(name)));
    }
    let shortest = danube::shortest_solutions(State::START);
    let is_detour = !shortest.iter().any(|solution| solution.starts_with(way));
    let knows_a_solution = shortest.iter().any(|solution| automaton.accepts(solution));
    (is_detour && knows_a_solution).then(text::detours_count)
}
