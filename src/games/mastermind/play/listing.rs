//! `liste`: the codes that are still possible, in rows.

use super::super::rules::{Code, Count};
use super::knowledge::Knowledge;
use super::text;
use crate::dialogue::Screen;
use crate::job::{Cancelled, Cost, Job};
use crate::strings::join;

const SCREEN_COLUMNS: usize = 80;
const SCREEN_ROWS: usize = 20;
/// `liste alle` stops after this many codes.
const MOST_LISTED: usize = 50_000;

#[derive(Clone, Copy)]
pub struct Listing {
    most_codes: usize,
}

impl Listing {
    pub fn screenful(knowledge: &Knowledge) -> Self {
        let most_codes = SCREEN_ROWS * codes_per_row(knowledge);
        Self { most_codes }
    }

    pub fn all(knowledge: &Knowledge) -> Self {
        let most_codes = match knowledge.count() {
            Count::Exact(count) if count < MOST_LISTED as u128 => count as usize,
            _ => MOST_LISTED,
        };
        Self { most_codes }
    }

    pub fn cost(self, knowledge: &Knowledge) -> Cost {
        let codes = self.most_codes as u64;
        let bytes_per_code =
            knowledge.symbols.longest_code(knowledge.board.places) + "\r\n".len() as u64;
        let selection = Cost::brief(2 * codes * size_of::<Code>() as u64);
        knowledge.cost_of_update() + selection + Cost::reply(codes * bytes_per_code)
    }

    pub fn print(
        self,
        knowledge: &Knowledge,
        job: &Job,
        out: &mut Screen,
    ) -> Result<(), Cancelled> {
        let codes = knowledge.possible(self.most_codes, job)?;
        job.for_each(codes.chunks(codes_per_row(knowledge)), |row| {
            out.print(&join(row.iter().map(|code| knowledge.show(code)), " "));
        })?;
        let unlisted = match knowledge.count() {
            Count::Exact(count) => Count::Exact(count - codes.len() as u128),
            Count::About(count) => Count::About(count - codes.len() as f64),
        };
        if unlisted != Count::Exact(0) {
            out.say(text::more_codes(text::count(unlisted)));
        }
        Ok(())
    }
}

fn codes_per_row(knowledge: &Knowledge) -> usize {
    // A code of names has blanks in it, and so needs a row of its own.
    if knowledge.symbols.are_names() {
        return 1;
    }
    SCREEN_COLUMNS / (usize::from(knowledge.board.places) + 1)
}
