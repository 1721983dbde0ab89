//! Reviews many hand-ins: each distinct one once, and none that an earlier run has settled.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{self, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::Error;
use super::archive::{self, HandIn, Source};
use super::assessment::Review;
use super::fingerprint::Fingerprint;
use super::grader::Grader;
use super::matching::Ownership;
use super::output::Output;
use super::roll::Roll;
use crate::course::side_by_side::side_by_side;
use crate::strings::join;

/// With the sandbox's limits for one hand-in, this bounds the memory of all.
/// It keeps a larger machine busy too, since a check starts its program several times at once.
const MOST_AT_ONCE: usize = 4;

pub struct Batch<'a> {
    pub source: &'a Source,
    pub grader: &'a Grader<'a>,
    pub output: &'a Output,
}

/// A hand-in that has its review.
pub struct Reviewed {
    /// Stands for the content of its files, whatever they are called. It has none without files.
    pub content: Option<Fingerprint>,
    pub review: Review,
}

/// A hand-in before any is built.
struct Surveyed<'a> {
    place: usize,
    hand_in: &'a HandIn<'a>,
    content: Option<Fingerprint>,
    /// Stands for all that its review depends on.
    case: Fingerprint,
}

impl Batch<'_> {
    /// Reviews the hand-ins that count for somebody, and returns them by their places.
    pub fn review(
        &self,
        roll: &Roll,
        ownership: &Ownership,
    ) -> Result<BTreeMap<usize, Reviewed>, Error> {
        let surveyed = self.survey(roll, ownership)?;
        let mut reviews = HashMap::new();
        let mut open = Vec::new();
        let mut seen = HashSet::new();
        for hand_in in surveyed.iter().filter(|hand_in| seen.insert(&hand_in.case)) {
            match self.output.recall(&hand_in.case) {
                Some(review) => drop(reviews.insert(&hand_in.case, review)),
                None => open.push(hand_in),
            }
        }
        let fresh = self.work_off(&open, surveyed.len())?;
        reviews.extend(open.iter().map(|hand_in| &hand_in.case).zip(fresh));
        let reviewed = |hand_in: &Surveyed| Reviewed {
            content: hand_in.content.clone(),
            review: reviews[&hand_in.case].clone(),
        };
        Ok(surveyed
            .iter()
            .map(|hand_in| (hand_in.place, reviewed(hand_in)))
            .collect())
    }

    /// Unpacks each hand-in once, for its fingerprints and for its students' `sources/`.
    fn survey<'a>(
        &self,
        roll: &Roll,
        ownership: &Ownership<'a>,
    ) -> Result<Vec<Surveyed<'a>>, Error> {
        let mut holders = BTreeMap::new();
        for (person, holding) in roll.people.iter().zip(&ownership.holdings) {
            match holding {
                Some(holding) => {
                    let entry = holders.entry(holding.place);
                    let (_, ids) = entry.or_insert((holding.hand_in, Vec::new()));
                    ids.push(&person.id);
                }
                None => self.output.remove_sources(&person.id)?,
            }
        }
        let mut surveyed = Vec::new();
        for (place, (hand_in, ids)) in holders {
            self.heed_ctrl_c()?;
            let unpacked = archive::unpack(self.source, hand_in).map_err(Error::TemporaryFolder)?;
            for id in ids {
                self.output.write_sources(id, &unpacked.files)?;
            }
            surveyed.push(Surveyed {
                place,
                hand_in,
                content: Fingerprint::of_content(&unpacked.files),
                case: Fingerprint::of_case(self.grader.rubric, &unpacked),
            });
        }
        Ok(surveyed)
    }

    fn work_off(&self, open: &[&Surveyed], total: usize) -> Result<Vec<Review>, Error> {
        let count = open.len();
        let others = if count < total {
            "; the others are done or copies"
        } else {
            ""
        };
        let _ = writeln!(
            io::stderr(),
            "Checking {count} of {total} hand-ins{others}."
        );
        let style = ProgressStyle::with_template("[{wide_bar}] {pos}/{len} {elapsed}");
        let style = style.expect("the template is valid").progress_chars("=> ");
        let bar = ProgressBar::new(count as u64).with_style(style);
        bar.enable_steady_tick(Duration::from_secs(1));
        let done = parking_lot::Mutex::new(0);
        let reviews = side_by_side(MOST_AT_ONCE, open.iter(), |surveyed| {
            let review = self.work_on(surveyed)?;
            let words = review
                .assessments
                .iter()
                .map(|assessment| format!("{:<8}", assessment.standing.word()));
            let mut done = done.lock();
            *done += 1;
            let line = format!(
                "{:>7} {} {}",
                format!("{done}/{count}"),
                join(words, " "),
                surveyed.hand_in.path
            );
            let _ = bar.suspend(|| writeln!(io::stderr(), "{line}"));
            bar.inc(1);
            Ok(review)
        });
        bar.finish_and_clear();
        reviews.into_iter().collect()
    }

    /// The files are unpacked anew, so that only those of the running hand-ins are in memory.
    fn work_on(&self, surveyed: &Surveyed) -> Result<Review, Error> {
        self.heed_ctrl_c()?;
        let unpacked = archive::unpack(self.source, surveyed.hand_in);
        let review = self
            .grader
            .review(unpacked.map_err(Error::TemporaryFolder)?);
        self.heed_ctrl_c()?;
        if review.is_final {
            self.output.remember(&surveyed.case, &review)?;
        }
        Ok(review)
    }

    fn heed_ctrl_c(&self) -> Result<(), Error> {
        match self.grader.interrupted.load(Relaxed) {
            true => Err(Error::Interrupted),
            false => Ok(()),
        }
    }
}
