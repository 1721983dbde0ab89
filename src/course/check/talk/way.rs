//! The answers that lead from a program's start to its first move.

use std::io;

use super::question::Question;
use super::run::Run;
use crate::course::check::program::Program;

/// The answer to a question for the player's name.
pub const NAME: &str = "Testkonto";

const MOST_INTERRUPTIONS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Response {
    /// A choice from a menu, a name or the like.
    Line(String),
    /// A number for a question that we did not understand. It may have changed the rules.
    Setting(u32),
    /// The number of coins, which changes from game to game.
    Pile(u32),
}

impl Response {
    pub fn lines<T: ToString>(lines: impl IntoIterator<Item = T>) -> Vec<Self> {
        let answer = |line: T| Self::Line(line.to_string());
        lines.into_iter().map(answer).collect()
    }

    pub fn line(&self) -> String {
        match self {
            Self::Line(line) => line.clone(),
            Self::Setting(number) | Self::Pile(number) => number.to_string(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct WayStep {
    pub question: Question,
    pub answer: Response,
}

#[derive(Clone, Debug, Default)]
pub struct Way {
    pub steps: Vec<WayStep>,
}

impl Way {
    /// Starts the program, and gives the answers, up to one that is refused.
    pub fn walk<'a>(&self, program: &'a Program<'a>, seed: u64) -> io::Result<Run<'a>> {
        let mut run = Run::start(program, seed)?;
        let mut answered: Option<&Question> = None;
        for step in &self.steps {
            let asked = &run.question;
            let was_refused = answered.is_some_and(|question| asked.is_like(question))
                && !asked.is_like(&step.question);
            if was_refused || !run.is_waiting() {
                break;
            }
            run.say(&step.answer.line());
            answered = Some(&step.question);
        }
        Ok(run)
    }

    pub fn with_step(&self, question: &Question, answer: Response) -> Self {
        let mut way = self.clone();
        let question = question.clone();
        way.steps.push(WayStep { question, answer });
        way
    }

    pub fn with_answer(&self, index: usize, answer: Response) -> Self {
        let mut way = self.clone();
        way.steps[index].answer = answer;
        way
    }

    /// Whether an answer may have set up another game than the sheet's.
    pub fn is_guesswork(&self) -> bool {
        let is_setting = |step: &WayStep| matches!(step.answer, Response::Setting(_));
        self.steps.iter().any(is_setting)
    }

    /// A menu that comes before every move gets the answer that it got at first.
    fn answer_between_moves(&self, question: &Question) -> Option<String> {
        let is_same_menu = |step: &&WayStep| {
            let is_offered = question.offers().contains(&step.answer.line());
            question.is_menu && question.is_like(&step.question) && is_offered
        };
        let repeated = self
            .steps
            .iter()
            .find(is_same_menu)
            .map(|step| step.answer.line());
        repeated.or_else(|| question.answer_to_go_on().map(String::from))
    }
}

/// A program, and how to get to what may be the question for its first move.
#[derive(Clone, Copy)]
pub struct Entrance<'a> {
    pub program: &'a Program<'a>,
    pub way: &'a Way,
    pub question: &'a Question,
}

impl<'a> Entrance<'a> {
    pub fn enter(&self, seed: u64) -> io::Result<Run<'a>> {
        self.way.walk(self.program, seed)
    }

    pub fn is_asked_by(&self, run: &Run) -> bool {
        run.is_waiting() && run.question.is_like(self.question)
    }

    /// Whether the question's prompt has no words, or has served an earlier question too.
    pub fn is_ambiguous(&self) -> bool {
        let prompt = &self.question.prompt;
        let mut steps = self.way.steps.iter();
        prompt.word_count() == 0 || steps.any(|step| step.question.prompt == *prompt)
    }

    /// Whether the question comes again after a 1, which is a valid move in every game.
    pub fn comes_again(&self) -> io::Result<bool> {
        let mut run = self.enter(self.program.seed())?;
        run.try_out("1");
        self.go_on(&mut run, |_| false);
        Ok(self.is_asked_by(&run))
    }

    /// Answers what the program asks between two moves, unless its game `is_over`.
    pub fn go_on(&self, run: &mut Run, is_over: impl Fn(&Run) -> bool) {
        for _ in 0..MOST_INTERRUPTIONS {
            if !run.is_waiting() || self.is_asked_by(run) || is_over(run) {
                return;
            }
            let Some(answer) = self.way.answer_between_moves(&run.question) else {
                return;
            };
            run.add(&answer);
            // If the program ends here, our answer may be to blame.
            run.transcript.is_doubtful |= !run.is_waiting();
        }
    }
}
