//! The commands that only look at what is known. The breaker and the assistant share them.

use super::super::rules::Code;
use super::advice::Advice;
use super::knowledge::Knowledge;
use super::listing::Listing;
use crate::dialogue::{Refusal, Screen};
use crate::job::{Cancelled, Cost, Job};

#[derive(Clone, Copy)]
pub enum Inquiry {
    History,
    List(Listing),
    Rating(Code),
    /// The entries that do not fit the real code.
    Mistakes(Code),
}

impl Inquiry {
    pub fn is_about_the_codes_left(self) -> bool {
        matches!(self, Self::List(_) | Self::Rating(_))
    }

    /// Refuses to look at the codes that are left if there are none.
    pub fn cost(self, knowledge: &Knowledge) -> Result<Cost, Refusal> {
        if self.is_about_the_codes_left() {
            knowledge.require_a_code()?;
        }
        Ok(match self {
            Self::History | Self::Mistakes(_) => knowledge.cost_of_history(),
            Self::List(listing) => listing.cost(knowledge),
            Self::Rating(_) => Advice::cost(knowledge),
        })
    }

    pub fn reply(
        self,
        knowledge: &mut Knowledge,
        job: &Job,
        out: &mut Screen,
    ) -> Result<(), Cancelled> {
        match self {
            Self::History => out.say(knowledge.history()),
            Self::List(listing) => listing.print(knowledge, job, out)?,
            Self::Rating(guess) => Advice::on(knowledge, job)?.rate(&guess, knowledge, job, out)?,
            Self::Mistakes(secret) => knowledge.report_mistakes(&secret, out),
        }
        Ok(())
    }
}
