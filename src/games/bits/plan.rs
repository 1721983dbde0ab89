//! A strategy as a decision tree, and the stored one for the whole game.

use std::sync::LazyLock;

use super::rules::{Secret, split};

/// The search takes seconds for the whole game, so its result is kept. Each line
/// holds the hints so far, a colon and the guess. To regenerate the file:
/// `REGENERATE=1 cargo test --lib stored_plan`
const STORED: &str = include_str!("plan.txt");

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    pub guess: u8,
    /// How to go on after each possible hint.
    pub next: Vec<(u8, Plan)>,
}

/// How many guesses a plan takes, the right one included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GuessCount {
    pub total: u32,
    pub worst: u32,
}

impl Plan {
    /// The best strategy for the whole game.
    pub fn best() -> &'static Self {
        static BEST: LazyLock<Plan> =
            LazyLock::new(|| Plan::parse(STORED).expect("a test checks plan.txt"));
        &BEST
    }

    pub fn after(&self, hint: u8) -> Option<&Self> {
        let branch = self.next.iter().find(|(known, _)| *known == hint);
        branch.map(|(_, plan)| plan)
    }

    /// Plays the plan against each of the `secrets` that it was made for.
    pub fn guesses_for(&self, secrets: &[Secret]) -> GuessCount {
        let mut count = GuessCount {
            total: secrets.len() as u32,
            worst: 1,
        };
        for (hint, part) in (0..).zip(split(secrets, self.guess)) {
            if part.is_empty() {
                continue;
            }
            let next = self.after(hint).expect("a plan covers its secrets");
            let rest = next.guesses_for(&part);
            count.total += rest.total;
            count.worst = count.worst.max(rest.worst + 1);
        }
        count
    }

    /// The lines are in depth-first order, so a line's hints always lead through the latest branches.
    fn parse(text: &str) -> Option<Self> {
        let mut root = Self::default();
        for line in text.lines() {
            let (hints, guess) = line.split_once(": ")?;
            let mut plan = &mut root;
            for hint in hints.split_whitespace() {
                let hint = hint.parse().ok()?;
                if plan.after(hint).is_none() {
                    plan.next.push((hint, Self::default()));
                }
                plan = &mut plan.next.last_mut()?.1;
            }
            plan.guess = guess.parse().ok()?;
        }
        Some(root)
    }
}

#[cfg(test)]
mod tests {
    use super::super::search::PlanSearch;
    use super::*;
    use crate::job::Job;

    fn write(plan: &Plan, hints: &str, text: &mut String) {
        text.push_str(&format!("{}: {}\n", hints.trim_start(), plan.guess));
        for (hint, next) in &plan.next {
            write(next, &format!("{hints} {hint}"), text);
        }
    }

    #[test]
    fn the_stored_plan_is_what_the_search_finds() {
        let found = PlanSearch::unbounded(&Job::default())
            .plan(&Secret::all(), 7)
            .unwrap();
        if std::env::var_os("REGENERATE").is_some() {
            let mut text = String::new();
            write(&found, "", &mut text);
            return std::fs::write("src/games/bits/plan.txt", text).unwrap();
        }
        assert_eq!(&found, Plan::best());
    }

    /// The exam allows ten guesses, and no strategy within ten has a lower total.
    #[test]
    fn more_guesses_do_not_lower_the_total() {
        let plan = PlanSearch::unbounded(&Job::default())
            .plan(&Secret::all(), 10)
            .unwrap();
        assert_eq!(
            plan.guesses_for(&Secret::all()).total,
            Plan::best().guesses_for(&Secret::all()).total
        );
    }

    #[test]
    fn the_best_plan_takes_3878_guesses_and_never_more_than_seven() {
        assert_eq!(
            Plan::best().guesses_for(&Secret::all()),
            GuessCount {
                total: 3878,
                worst: 7
            }
        );
    }
}
