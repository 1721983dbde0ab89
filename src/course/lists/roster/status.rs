//! What Moodle's grading worksheet says about a student's hand-in, in German or English.

use crate::strings::fold;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HandInStatus {
    /// A list that is not Moodle's says nothing.
    pub stage: Option<HandInStage>,
    pub is_late: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandInStage {
    Nothing,
    Draft,
    Submitted,
}

impl HandInStatus {
    /// Reads a cell such as `Zur Bewertung abgegeben - 1 Tag zu spät`.
    pub fn parse(cell: &str) -> Self {
        let cell = fold(cell);
        let mut parts = cell.split(" - ").map(str::trim);
        let stage = match parts.next() {
            Some("keine abgabe" | "no submission") => Some(HandInStage::Nothing),
            Some("entwurf (nicht abgegeben)" | "draft (not submitted)") => Some(HandInStage::Draft),
            Some("zur bewertung abgegeben" | "submitted for grading") => {
                Some(HandInStage::Submitted)
            }
            _ => None,
        };
        let is_late = parts.any(|part| part.ends_with(" zu spaet") || part.ends_with(" late"));
        Self { stage, is_late }
    }
}

/// Whether this is what Moodle writes in place of a team for those who have none.
pub fn is_no_team(cell: &str) -> bool {
    ["default group", "standard-gruppe", "standardgruppe"].contains(&fold(cell).as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overdue_hand_in_is_not_a_late_one() {
        let read = |cell| {
            let status = HandInStatus::parse(cell);
            (status.stage, status.is_late)
        };
        let overdue = "No submission - Assignment is overdue by: 1 day";
        assert_eq!(read(overdue), (Some(HandInStage::Nothing), false));
        let late = "Zur Bewertung abgegeben - 1 Tag zu spät - Bewertet";
        assert_eq!(read(late), (Some(HandInStage::Submitted), true));
        let draft = "Draft (not submitted) - 2 hours late";
        assert_eq!(read(draft), (Some(HandInStage::Draft), true));
        assert_eq!(read("notgraded"), (None, false));
    }
}
