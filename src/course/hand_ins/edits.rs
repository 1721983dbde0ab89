//! Carries the tutor's edits from the earlier `grades.csv` into the new one.

use std::collections::HashMap;

use crate::course::lists::grades_file::GradeRow;

/// The tutor's rows that no new row has taken yet, each with its place in the earlier file.
pub struct Edits(HashMap<RowKey, Vec<(usize, GradeRow)>>);

/// The id, the task, and for a hand-in of nobody its path.
type RowKey = (String, String, String);

/// What a check suggests for one student and task, and what is written for it.
pub struct Merged {
    pub row: GradeRow,
    /// Why the tutor should look at their edit again.
    pub news: Option<String>,
}

impl Edits {
    pub fn new(earlier: Vec<GradeRow>) -> Self {
        let mut by_key: HashMap<RowKey, Vec<_>> = HashMap::new();
        for (place, row) in earlier.into_iter().enumerate() {
            if row.is_edited() || !row.notes.is_empty() {
                by_key.entry(key(&row)).or_default().push((place, row));
            }
        }
        Self(by_key)
    }

    /// An edited row stays, with its seal. Any other gives way, and hands on its notes.
    pub fn apply(&mut self, fresh: GradeRow) -> Merged {
        let alike = self.0.entry(key(&fresh)).or_default();
        // Of several rows for the same task, the one with points is the decision.
        let weight = |&index: &usize| {
            let (_, row) = &alike[index];
            (row.is_edited(), !row.points.is_empty())
        };
        let weightiest = (0..alike.len()).max_by_key(weight);
        let earlier = weightiest.map(|index| alike.remove(index).1);
        match earlier {
            Some(edited) if edited.is_edited() => Merged::keeping(edited, fresh),
            untouched => Merged {
                row: GradeRow {
                    notes: untouched.map(|row| row.notes).unwrap_or_default(),
                    ..fresh
                },
                news: None,
            },
        }
    }

    /// The tutor's rows that no new row has taken, in their order.
    pub fn rest(self) -> Vec<GradeRow> {
        let mut rest = Vec::from_iter(self.0.into_values().flatten());
        rest.sort_by_key(|&(place, _)| place);
        rest.into_iter().map(|(_, row)| row).collect()
    }
}

impl Merged {
    fn keeping(mut edited: GradeRow, fresh: GradeRow) -> Self {
        if edited.own_seal().is_none() {
            edited = edited.sealed_as_edit_of(&fresh);
        }
        let news = change_since(&edited, &fresh).map(|change| {
            let finding = format!("{} {}", fresh.verdict, fresh.points);
            let (task, finding) = (&fresh.task, finding.trim_end());
            format!("{task}: {change}. Your row stays; delete it to get the check's: {finding}")
        });
        // A spreadsheet may have dropped the id's zeros, or garbled the name.
        let row = GradeRow {
            id: fresh.id,
            name: fresh.name,
            ..edited
        };
        Self { row, news }
    }
}

fn key(row: &GradeRow) -> RowKey {
    let (id, task) = row.subject();
    let path = if row.id.is_empty() { &row.name } else { "" };
    (id, task, path.to_owned())
}

/// What the tutor cannot have known when they edited the row.
fn change_since(edited: &GradeRow, fresh: &GradeRow) -> Option<&'static str> {
    let (old, new) = (edited.own_seal()?, fresh.own_seal()?);
    let has_other_points = !fresh.points.is_empty() && old.points != new.points;
    let has_other_finding = has_other_points || old.verdict != new.verdict;
    let is_borne_out = !fresh.points.is_empty() && edited.tidy_points() == fresh.points;
    if old.hand_in != new.hand_in {
        Some("the hand-in has changed since your edit")
    } else if has_other_finding && !is_borne_out {
        Some("the check now finds something else")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gradebook::Origin;

    fn suggestion(id: &str, points: &str, files: &str) -> GradeRow {
        let row = GradeRow {
            id: id.into(),
            task: "bits".into(),
            points: points.into(),
            comment: Some("Bestanden.".into()),
            ..GradeRow::default()
        };
        row.sealed(files)
    }

    fn edited(id: &str, points: &str) -> GradeRow {
        GradeRow {
            points: points.into(),
            ..suggestion(id, "3", "first")
        }
    }

    #[test]
    fn an_edit_stays_and_is_named_once_its_hand_in_changes() {
        for points in ["2", "", "later"] {
            let apply =
                |files| Edits::new(vec![edited("1", points)]).apply(suggestion("01", "3", files));
            let (same, changed) = (apply("first"), apply("second"));
            assert_eq!(
                [&same.row.id, &same.row.points, &changed.row.points],
                ["01", points, points]
            );
            assert_eq!(same.news, None);
            assert!(changed.news.unwrap().contains("the hand-in has changed"));
        }
    }

    #[test]
    fn a_row_that_the_tutor_has_written_stays_theirs_in_every_later_run() {
        for points in ["3", "1", ""] {
            let mut row = GradeRow {
                seal: None,
                ..edited("1", points)
            };
            for (files, is_changed) in [("first", false), ("first", false), ("second", true)] {
                let merged = Edits::new(vec![row]).apply(suggestion("1", "3", files));
                row = merged.row;
                assert_eq!((&*row.points, row.origin()), (points, Origin::EditedPoints));
                let news = merged.news.unwrap_or_default();
                assert_eq!(news.contains("the hand-in has changed"), is_changed);
                assert_eq!(news.is_empty(), points == "3" && !is_changed);
            }
        }
    }

    #[test]
    fn a_row_with_points_outweighs_another_of_the_same_student() {
        let copied = GradeRow {
            id: "1".into(),
            ..suggestion("2", "2", "other")
        };
        let mut edits = Edits::new(vec![copied, edited("1", "")]);
        let merged = edits.apply(suggestion("1", "3", "first"));
        assert_eq!(merged.row.points, "2");
        assert!(!merged.row.has_tutors_comment());
        assert_eq!(edits.rest().len(), 1);
    }

    #[test]
    fn a_suggestion_gives_way_but_keeps_its_notes() {
        let mut earlier = suggestion("1", "0", "first");
        earlier.notes.insert((8, "seen".into()), "yes".into());
        let merged = Edits::new(vec![earlier.clone()]).apply(suggestion("1", "3", "second"));
        assert_eq!(
            (&*merged.row.points, &merged.row.notes),
            ("3", &earlier.notes)
        );
        assert!(!merged.row.is_edited());
    }

    #[test]
    fn of_the_rows_that_no_check_writes_again_only_the_tutors_stay() {
        let edits = Edits::new(vec![
            edited("3", "1"),
            suggestion("2", "3", ""),
            edited("1", "1"),
        ]);
        assert_eq!(
            Vec::from_iter(edits.rest().into_iter().map(|row| row.id)),
            ["3", "1"]
        );
    }
}
