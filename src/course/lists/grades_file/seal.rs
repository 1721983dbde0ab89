//! The last cell of a check's row, which tells a suggestion from the tutor's edit.
//!
//! It holds a short hash of each cell as the check wrote it. A spreadsheet leaves it alone,
//! because it is neither a number nor a date, and it moves with its row when rows are sorted.

use std::fmt::{self, Display};

use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seal {
    /// The student and the task, so that a row which was copied for another is no check's.
    pub subject: ShortHash,
    pub verdict: ShortHash,
    pub points: ShortHash,
    pub comment: ShortHash,
    /// The files that were checked.
    pub hand_in: ShortHash,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShortHash(u32);

impl ShortHash {
    pub fn of(text: &str) -> Self {
        let hash = Sha256::digest(text);
        Self(u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]]))
    }

    /// The hash of what survives in a text when a spreadsheet saves it again. Another encoding
    /// garbles what is not ASCII, or makes it a `?`, and quotation marks and blanks come and go.
    pub fn of_prose(text: &str) -> Self {
        let survives = |letter: &char| letter.is_ascii_graphic() && !"?'\"".contains(*letter);
        Self::of(&String::from_iter(text.nfc().filter(survives)))
    }
}

impl Seal {
    pub fn parse(cell: &str) -> Option<Self> {
        let hash = |digits| u32::from_str_radix(digits, 16).ok().map(ShortHash);
        let hashes = cell.strip_prefix("s-")?.split('-').map(hash);
        let hashes: Vec<ShortHash> = hashes.collect::<Option<_>>()?;
        let [subject, verdict, points, comment, hand_in] = hashes.try_into().ok()?;
        Some(Self {
            subject,
            verdict,
            points,
            comment,
            hand_in,
        })
    }
}

impl Display for Seal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("s")?;
        let hashes = [
            self.subject,
            self.verdict,
            self.points,
            self.comment,
            self.hand_in,
        ];
        hashes
            .iter()
            .try_for_each(|hash| write!(out, "-{:08x}", hash.0))
    }
}
