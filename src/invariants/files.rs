//! For any file that a person hands in.

use std::collections::HashSet;

use crate::course::lists::{grades_file, roster};
use crate::strings::is_unprintable;

/// A class list yields clean students with distinct ids, or one line that says why not.
/// A column for tokens changes none of them, and read as grades, the file causes no panic.
pub fn class_list(bytes: &[u8]) {
    _ = grades_file::read(bytes);
    let students = match roster::read(bytes, None) {
        Ok(list) => list.students,
        // The library's own message may quote anything; the command line cleans it.
        Err(roster::Error::Workbook(_)) => return,
        Err(error) => return assert!(!error.to_string().contains(is_unprintable)),
    };
    let mut ids = HashSet::new();
    for roster::Student { id, name, .. } in &students {
        assert!(
            ids.insert(id.trim_start_matches('0').to_lowercase()),
            "{id}"
        );
        assert!(!id.is_empty() && !id.contains(is_unprintable));
        assert!(!name.contains(is_unprintable));
    }
    if let Ok(list) = roster::TokenList::read(bytes, None, "Token") {
        let with_column = list.fill(&[]).bytes;
        match roster::read(&with_column[..], None) {
            Err(roster::Error::TooLarge(_)) => {}
            again => assert_eq!(again.unwrap().students, students),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::{collection::vec, sample::select};

    use super::super::{seeded, soup};
    use super::*;

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn any_class_list_is_read_or_refused(header in select(&["", "id,name\n", "Vorname;Name;ID\n", "id,task,points,comment\n"][..]), rows in soup(9, &[",", ";", "\n", "\""])) {
            class_list(&[header.as_bytes(), &rows].concat());
        }

        #[test]
        fn a_list_yields_exactly_its_ids_unless_two_are_alike(ids in vec("0?[1-3][aA]?", 1..5)) {
            let list: String = ids.iter().map(|id| format!("Testkonto,{id}\n")).collect();
            let list = format!("name,id\n{list}");
            class_list(list.as_bytes());
            let read = roster::read(list.as_bytes(), None).ok();
            let read = read.map(|list| Vec::from_iter(list.students.into_iter().map(|student| student.id)));
            let distinct: HashSet<_> = ids.iter().map(|id| id.replace('0', "").to_lowercase()).collect();
            prop_assert_eq!(read, (distinct.len() == ids.len()).then_some(ids));
        }
    }
}
