//! Finds the way into a program's game, by trying answers until it behaves like that game.
//!
//! The search goes depth first, and starts the program anew for each answer. A
//! menu may lead to several games, such as an easy one and the sheet's. So a
//! fault counts only if no other choice leads to a game that is right.

use std::io;

use super::question::Question;
use super::reply::Shape;
use super::run::Run;
use super::way::{Answer, Step, Way};
use crate::course::check::program::{Program, State};
use crate::course::check::text;
use crate::course::check::verdict::{Finding, Requirement, Verdict};
use crate::dialogue::Outcome;

const MOST_STEPS: usize = 7;
const MOST_TRIES: usize = 80;
const MOST_GAMES: usize = 6;
/// So many last sentences tell that a question has come before.
const TELLING_SENTENCES: usize = 3;

/// What the search needs to know of a game.
pub trait Game {
    /// The first one is charged with whatever goes wrong before the game.
    const REQUIREMENTS: &[Requirement];

    /// Whether `question` is more likely the game's own than one that comes before it.
    fn seems_begun(&self, way: &Way, question: &Question) -> bool;

    fn answers(&self, way: &Way, question: &Question) -> Answers;

    /// Judges the game that begins after `way`; `None` if it does not behave like one.
    fn judge(&mut self, way: &Way, question: &Question) -> io::Result<Option<Verdict>>;
}

#[derive(Default)]
pub struct Answers {
    /// Each of these may lead to another game, so all are tried.
    pub choices: Vec<Answer>,
    /// These are tried if no choice leads to a game, and only until one of them does.
    pub guesses: Vec<Answer>,
}

pub fn search<G: Game>(program: &Program, game: G) -> io::Result<Verdict> {
    let mut run = Run::start(program)?;
    run.stop();
    let mut search = Search {
        program,
        game,
        verdicts: Vec::new(),
        tries: 0,
        dead_end: DeadEnd {
            depth: 0,
            finding: finding_at_the_start(&run),
        },
    };
    if run.is_waiting() {
        search.explore(&Way::default(), &run.question(), &[ending(&run)])?;
    }
    let best = search.verdicts.into_iter().reduce(Verdict::or_better);
    Ok(best.unwrap_or_else(|| Verdict::with_only(G::REQUIREMENTS, search.dead_end.finding)))
}

fn finding_at_the_start(run: &Run) -> Finding {
    run.breakdown().unwrap_or_else(|| match run.state {
        State::Exited(0) => run.fault(text::asks_nothing(), text::expected_a_question()),
        // An interpreter that cannot find the program ends like this too.
        State::Exited(_) => run.lost(text::does_not_start()),
        _ => run.lost(text::no_way_in()),
    })
}

/// The dialogue to show if no way is found.
struct DeadEnd {
    depth: usize,
    finding: Finding,
}

struct Search<'a, G> {
    program: &'a Program<'a>,
    game: G,
    verdicts: Vec<Verdict>,
    tries: usize,
    dead_end: DeadEnd,
}

impl<G: Game> Search<'_, G> {
    /// `endings` holds the last sentences of each reply on the `way`.
    fn explore(
        &mut self,
        way: &Way,
        question: &Question,
        endings: &[Vec<Shape>],
    ) -> io::Result<()> {
        let seems_begun = self.game.seems_begun(way, question);
        if seems_begun && self.judge(way, question)? {
            return Ok(());
        }
        let Answers { choices, guesses } = self.game.answers(way, question);
        let found_before = self.verdicts.len();
        for answer in choices {
            self.try_answer(way, question, answer, endings, &mut Vec::new())?;
        }
        // Guesses that lead to the same question are one and the same.
        let mut reached = Vec::new();
        for answer in guesses {
            if self.verdicts.len() == found_before {
                self.try_answer(way, question, answer, endings, &mut reached)?;
            }
        }
        if !seems_begun && !self.has_passed() {
            self.judge(way, question)?;
        }
        Ok(())
    }

    fn try_answer(
        &mut self,
        way: &Way,
        question: &Question,
        answer: Answer,
        endings: &[Vec<Shape>],
        reached: &mut Vec<Vec<Shape>>,
    ) -> io::Result<()> {
        if self.is_over() || way.steps.len() == MOST_STEPS {
            return Ok(());
        }
        self.tries += 1;
        let mut run = way.walk(self.program)?;
        run.try_out(&answer.line());
        let next_question = run.question();
        let ending = ending(&run);
        self.note_dead_end(way, &answer, &run);
        let is_new = !endings.contains(&ending) && !reached.contains(&ending);
        if !run.is_waiting() || !is_new || is_asked_again(&mut run, question, &answer) {
            return Ok(());
        }
        drop(run);
        reached.push(ending.clone());
        let mut way = way.clone();
        let question = question.clone();
        way.steps.push(Step { question, answer });
        self.explore(&way, &next_question, &[endings, &[ending]].concat())
    }

    /// Keeps the first of the dialogues that got furthest. A number of coins is
    /// an answer that the sheet provides for, so a breakdown on it is a fault.
    fn note_dead_end(&mut self, way: &Way, answer: &Answer, run: &Run) {
        let depth = way.steps.len() + 1;
        let is_proved = matches!(self.dead_end.finding, Finding::Fault(_));
        if is_proved || depth <= self.dead_end.depth {
            return;
        }
        let is_expected = matches!(answer, Answer::Pile(_)) && !way.is_guesswork();
        let finding = match run.state {
            State::Crashed(_) if is_expected => run.breakdown(),
            State::Stalled => run.breakdown(),
            _ => None,
        };
        let finding = finding.unwrap_or_else(|| run.lost(text::no_way_in()));
        self.dead_end = DeadEnd { depth, finding };
    }

    /// Returns whether the game begins here.
    fn judge(&mut self, way: &Way, question: &Question) -> io::Result<bool> {
        if self.verdicts.len() == MOST_GAMES || self.program.is_out_of_time() {
            return Ok(false);
        }
        let Some(mut verdict) = self.game.judge(way, question)? else {
            return Ok(false);
        };
        if way.is_guesswork() {
            verdict.doubt(&text::guessed_a_setting());
        }
        self.verdicts.push(verdict);
        Ok(true)
    }

    fn has_passed(&self) -> bool {
        let mut outcomes = self.verdicts.iter().map(Verdict::outcome);
        outcomes.any(|outcome| outcome == Outcome::Passed)
    }

    fn is_over(&self) -> bool {
        let is_spent = self.tries == MOST_TRIES || self.verdicts.len() == MOST_GAMES;
        is_spent || self.has_passed() || self.program.is_out_of_time()
    }
}

fn ending(run: &Run) -> Vec<Shape> {
    let reply = run.reply();
    let last = reply.sentences.iter().rev().take(TELLING_SENTENCES);
    last.map(|sentence| sentence.shape.clone()).collect()
}

/// Whether `answer` has left the program at the same `question`. A generic prompt
/// does not tell, so the answer is given again: a refusal repeats itself.
fn is_asked_again(run: &mut Run, question: &Question, answer: &Answer) -> bool {
    if run.reply().is_empty() {
        return true;
    }
    if run.question().prompt != question.prompt {
        return false;
    }
    if !question.is_generic() {
        return true;
    }
    let first = run.reply();
    run.try_out(&answer.line());
    first.shapes().eq(run.reply().shapes())
}
