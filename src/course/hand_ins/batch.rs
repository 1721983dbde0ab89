//! Reviews many hand-ins: each distinct one once, and none that an earlier run has settled.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::atomic::Ordering::Relaxed;

use super::RoundError;
use super::archive::{self, HandIn, Source};
use super::assessment::Review;
use super::fingerprint::Fingerprint;
use super::grader;
use super::matching::Ownership;
use super::output::OutputFolder;
use super::progress::ProgressLog;
use super::roll::Roll;
use super::workshop::Workshop;
use crate::course::side_by_side::side_by_side;

/// With the sandbox's limits for one hand-in, this bounds the memory of all.
/// It keeps a larger machine busy too, since a check starts its program several times at once.
const MOST_AT_ONCE: usize = 4;

pub struct Batch<'a> {
    pub source: &'a Source,
    pub workshop: &'a Workshop<'a>,
    pub output: &'a OutputFolder,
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
    ) -> Result<BTreeMap<usize, Reviewed>, RoundError> {
        let surveyed = self.survey(roll, ownership)?;
        let mut reviews = HashMap::new();
        let mut open = Vec::new();
        let mut seen = HashSet::new();
        for hand_in in surveyed.iter().filter(|hand_in| seen.insert(&hand_in.case)) {
            if let Some(review) = self.output.recall(&hand_in.case) {
                reviews.insert(&hand_in.case, review);
            } else {
                open.push(hand_in);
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
    ) -> Result<Vec<Surveyed<'a>>, RoundError> {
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
            let unpacked =
                archive::unpack(self.source, hand_in).map_err(RoundError::TemporaryFolder)?;
            for id in ids {
                self.output.write_sources(id, &unpacked.files)?;
            }
            surveyed.push(Surveyed {
                place,
                hand_in,
                content: Fingerprint::of_content(&unpacked.files),
                case: Fingerprint::of_case(self.workshop.rubric, &unpacked),
            });
        }
        Ok(surveyed)
    }

    fn work_off(&self, open: &[&Surveyed], total: usize) -> Result<Vec<Review>, RoundError> {
        let progress = ProgressLog::begin(open.len(), total);
        let reviews = side_by_side(MOST_AT_ONCE, open.iter(), |surveyed| {
            let review = self.work_on(surveyed)?;
            progress.count(&surveyed.hand_in.path, &review);
            Ok(review)
        });
        reviews.into_iter().collect()
    }

    /// The files are unpacked anew, so that only those of the running hand-ins are in memory.
    fn work_on(&self, surveyed: &Surveyed) -> Result<Review, RoundError> {
        self.heed_ctrl_c()?;
        let review = archive::unpack(self.source, surveyed.hand_in)
            .and_then(|unpacked| grader::review(self.workshop, unpacked))
            .map_err(RoundError::TemporaryFolder)?;
        self.heed_ctrl_c()?;
        if review.is_final {
            self.output.remember(&surveyed.case, &review)?;
        }
        Ok(review)
    }

    fn heed_ctrl_c(&self) -> Result<(), RoundError> {
        match self.workshop.interrupted.load(Relaxed) {
            true => Err(RoundError::Interrupted),
            false => Ok(()),
        }
    }
}
