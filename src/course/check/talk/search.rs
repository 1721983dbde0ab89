//! Finds the way into a program's game, by trying answers until it behaves like that game.
//!
//! The search goes depth first, and starts the program anew for each answer. A
//! menu may lead to several games, such as an easy one and the sheet's. So a
//! fault counts only if no other choice leads to a game that is right.

use std::cmp::Reverse;
use std::io;

use super::question::Question;
use super::reply::Shape;
use super::run::Run;
use super::transcript::Transcript;
use super::way::{Entrance, Response, Way};
use crate::course::check::program::{Program, ProgramState};
use crate::course::check::text;
use crate::course::check::verdict::{Finding, Requirement, Verdict};
use crate::dialogue::Outcome;

const MOST_STEPS: usize = 7;
const MOST_TRIES: usize = 80;
const MOST_GAMES: usize = 6;
/// So many last sentences tell that a question has come before.
const TELLING_SENTENCES: usize = 3;

/// The game that a search looks for.
pub trait Quarry {
    /// The first one is charged with whatever goes wrong before the game.
    const REQUIREMENTS: &[Requirement];

    /// Whether the question is more likely the game's own than one that comes before it.
    fn seems_begun(entrance: Entrance) -> io::Result<bool>;

    fn responses(way: &Way, question: &Question) -> Responses;

    /// Judges what begins at `entrance`. If that is not the game, the verdict is
    /// `None`, or else says that the task was not attempted.
    fn judge(entrance: Entrance) -> io::Result<Option<Verdict>>;
}

#[derive(Default)]
pub struct Responses {
    /// Each of these may lead to another game, so all are tried.
    pub choices: Vec<Response>,
    /// These are tried if no choice leads to a game, and only until one of them does.
    pub guesses: Vec<Response>,
}

pub fn search<Q: Quarry>(program: &Program) -> io::Result<Verdict> {
    let run = Run::start(program, program.seed())?;
    if !run.is_waiting() {
        return Ok(dead_end::<Q>(&Way::default(), &run.transcript));
    }
    let (question, ending) = (run.question.clone(), ending(&run));
    drop(run);
    let mut search = EntranceSearch {
        program,
        found: Vec::new(),
        tries: 0,
        furthest: Way::default(),
    };
    search.explore::<Q>(&Way::default(), &question, &[ending])?;
    let best = search
        .found
        .into_iter()
        .min_by_key(|found| Reverse(found.merit()));
    match best {
        Some(found) => Ok(found.verdict),
        None => {
            let run = search.furthest.walk(program, program.seed())?;
            Ok(dead_end::<Q>(&search.furthest, &run.transcript))
        }
    }
}

/// The verdict on what lies behind one way.
struct Found {
    verdict: Verdict,
    is_guesswork: bool,
}

impl Found {
    fn has_passed(&self) -> bool {
        self.verdict.outcome() == Outcome::Passed
    }

    fn is_sure_game(&self) -> bool {
        self.verdict.attempted && !self.is_guesswork
    }

    fn merit(&self) -> impl Ord + use<> {
        let verdict = &self.verdict;
        let has_no_fault = verdict.outcome() != Outcome::Failed;
        let kindness = (has_no_fault, verdict.half_points_seen());
        (
            self.has_passed(),
            verdict.attempted,
            !self.is_guesswork,
            kindness,
        )
    }
}

/// The last sentences of a reply.
type Ending = Vec<Shape>;

struct EntranceSearch<'a> {
    program: &'a Program<'a>,
    found: Vec<Found>,
    tries: usize,
    /// The first of the longest ways that led to a new question, or to an end on a number of coins.
    furthest: Way,
}

impl EntranceSearch<'_> {
    /// `endings` are those of the replies on the `way`.
    fn explore<Q: Quarry>(
        &mut self,
        way: &Way,
        question: &Question,
        endings: &[Ending],
    ) -> io::Result<()> {
        let program = self.program;
        let entrance = Entrance {
            program,
            way,
            question,
        };
        let found_before = self.found.len();
        let seems_begun = Q::seems_begun(entrance)?;
        if seems_begun {
            self.judge::<Q>(entrance)?;
            if self.has_game_since(found_before) {
                return Ok(());
            }
        }
        // A program that has said nothing has asked nothing that we could answer.
        if !endings.last().is_some_and(Vec::is_empty) {
            self.try_answers::<Q>(entrance, endings)?;
        }
        if !seems_begun && !self.found[found_before..].iter().any(Found::is_sure_game) {
            self.judge::<Q>(entrance)?;
        }
        Ok(())
    }

    fn try_answers<Q: Quarry>(&mut self, at: Entrance, endings: &[Ending]) -> io::Result<()> {
        let Responses { choices, guesses } = Q::responses(at.way, at.question);
        let found_before = self.found.len();
        for answer in choices {
            self.try_answer::<Q>(at, answer, endings, &mut Vec::new())?;
        }
        // Guesses that lead to the same question are one and the same, unless only one is a pile.
        let mut reached = Vec::new();
        let mut takes_words = true;
        for answer in guesses {
            let is_number = answer.line().parse::<i64>().is_ok();
            if !self.has_game_since(found_before) && (is_number || takes_words) {
                let state = self.try_answer::<Q>(at, answer, endings, &mut reached)?;
                // A program that loops on one word reads numbers, and would loop on every word.
                takes_words &= !state.is_some_and(ProgramState::is_looping);
            }
        }
        Ok(())
    }

    /// Explores whatever new question `answer` leads to. Returns the state just after the answer.
    fn try_answer<Q: Quarry>(
        &mut self,
        at: Entrance,
        answer: Response,
        endings: &[Ending],
        reached: &mut Vec<(Ending, bool)>,
    ) -> io::Result<Option<ProgramState>> {
        if self.is_over() || self.tries == MOST_TRIES || at.way.steps.len() == MOST_STEPS {
            return Ok(None);
        }
        self.tries += 1;
        let line = answer.line();
        let is_pile = matches!(answer, Response::Pile(_));
        let way = at.way.with_step(at.question, answer);
        let mut run = at.enter(self.program.seed())?;
        match is_pile || at.question.offers().contains(&line) {
            true => run.try_out(&line),
            false => run.glance_at(&line),
        }
        let (state, question, ending) = (run.state(), run.question.clone(), ending(&run));
        let is_new = !endings.contains(&ending) && !reached.contains(&(ending.clone(), is_pile));
        let leads_on = state.is_waiting() && is_new && !is_refusal(run, at.question, &line);
        let is_telling = leads_on || is_pile && !state.is_waiting();
        if is_telling && way.steps.len() > self.furthest.steps.len() {
            self.furthest = way.clone();
        }
        if leads_on {
            reached.push((ending.clone(), is_pile));
            self.explore::<Q>(&way, &question, &[endings, &[ending]].concat())?;
        }
        Ok(Some(state))
    }

    fn judge<Q: Quarry>(&mut self, entrance: Entrance) -> io::Result<()> {
        if self.is_over() {
            return Ok(());
        }
        if let Some(mut verdict) = Q::judge(entrance)? {
            let is_guesswork = entrance.way.is_guesswork();
            if is_guesswork {
                verdict.doubt_all(&text::guessed_a_setting());
            }
            self.found.push(Found {
                verdict,
                is_guesswork,
            });
        }
        Ok(())
    }

    fn has_game_since(&self, index: usize) -> bool {
        self.found[index..]
            .iter()
            .any(|found| found.verdict.attempted)
    }

    fn is_over(&self) -> bool {
        let games = self.found.iter().filter(|found| found.verdict.attempted);
        let has_passed = self.found.iter().any(Found::has_passed);
        has_passed || games.count() == MOST_GAMES || self.program.has_had_accident()
    }
}

fn ending(run: &Run) -> Ending {
    let reply = run.reply();
    let last = reply.sentences.iter().rev().take(TELLING_SENTENCES);
    last.map(|sentence| sentence.shape.clone()).collect()
}

/// Whether `line` has left the program at the same `question`. One prompt may serve
/// several questions, and a refusal may have none, so the line is typed again: a
/// refusal repeats itself.
fn is_refusal(mut run: Run, question: &Question, line: &str) -> bool {
    let first = run.reply();
    // A menu may answer a line that it has not offered with no more than "Only 1 or 2".
    let offers = question.offers();
    let asks_nothing_new = !run.question.has_question_mark
        && run
            .question
            .offers()
            .iter()
            .all(|offer| offers.contains(offer));
    let may_be_a_reminder =
        question.is_menu && !offers.iter().any(|offer| offer == line) && asks_nothing_new;
    if run.question.prompt != question.prompt && !first.is_empty() && !may_be_a_reminder {
        return false;
    }
    run.glance_at(line);
    first.is_like(&run.reply())
}

/// No way has led to a game, so the verdict shows the dialogue that got furthest.
/// The task was not seen to be attempted, so a fault in it will be no more than a doubt.
fn dead_end<Q: Quarry>(way: &Way, transcript: &Transcript) -> Verdict {
    Verdict::with_only(Q::REQUIREMENTS, finding_at_dead_end(way, transcript))
}

fn finding_at_dead_end(way: &Way, transcript: &Transcript) -> Finding {
    let last_answer = way.steps.last().map(|step| &step.answer);
    // The sheet provides for a number of coins, so a crash on it is a fault.
    let was_expected = matches!(last_answer, Some(Response::Pile(_))) && !way.is_guesswork();
    let is_to_blame = match transcript.state {
        ProgramState::Crashed(_) if was_expected => true,
        state => last_answer.is_none() || state.is_accident(),
    };
    if let Some(finding) = transcript.breakdown().filter(|_| is_to_blame) {
        return finding;
    }
    let has_asked = transcript
        .exchanges
        .last()
        .is_some_and(|last| !last.output.trim().is_empty());
    match (last_answer, transcript.state) {
        (None, ProgramState::Exited(0)) => {
            transcript.fault(text::asks_nothing(), text::expected_a_question())
        }
        // An interpreter that cannot find the program ends like this too.
        (None, ProgramState::Exited(_)) => transcript.lost(text::does_not_start()),
        (_, ProgramState::Waiting) if has_asked => {
            transcript.lost_with_advice(text::no_way_in(), text::advise_first_lines())
        }
        _ => transcript.lost(text::no_way_in()),
    }
}
