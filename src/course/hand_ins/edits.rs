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
            Some(edited) if edited.is_edited() => Merged {
                news: news(&edited, &fresh),
                // A spreadsheet may have dropped the id's zeros, or garbled the name.
                row: GradeRow {
                    id: fresh.id,
                    name: fresh.name,
                    ..edited
                },
            },
            untouched => Merged {
                row: GradeRow {
                    notes: untouched.map(|row| row.notes).unwrap_or_default(),
                    ..fresh
                },
                news: None,
            },
        }
    }

    /// The rows that the tutor has added, in their order.
    pub fn rest(self) -> Vec<GradeRow> {
        let mut rest = Vec::from_iter(self.0.into_values().flatten());
        rest.sort_by_key(|&(place, _)| place);
        rest.into_iter().map(|(_, row)| row).collect()
    }
}

fn key(row: &GradeRow) -> RowKey {
    let (id, task) = row.subject();
    let path = if row.id.is_empty() { &row.name } else { "" };
    (id, task, path.to_owned())
}

fn news(edited: &GradeRow, fresh: &GradeRow) -> Option<String> {
    let change = match (edited.own_seal(), fresh.own_seal()) {
        (Some(old), Some(new)) if old.hand_in != new.hand_in => {
            "the hand-in has changed since your edit"
        }
        (Some(old), Some(new)) if old.points != new.points => {
            "the suggestion has changed since your edit"
        }
        (None, _) if !fresh.points.is_empty() && edited.tidy_points() != fresh.points => {
            "the row is your own"
        }
        (None, _) if edited.verdict == "failed" && fresh.points.is_empty() => "the row is your own",
        _ => return None,
    };
    let suggestion = format!("{} {}", fresh.verdict, fresh.points);
    let (task, suggestion) = (&fresh.task, suggestion.trim_end());
    Some(format!(
        "{task}: {change}, and it stays; delete the row to get the check's: {suggestion}"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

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
