//! For any file that a person hands in.

use std::collections::HashSet;

use crate::dialogue::input::is_unprintable;
use crate::gradebook::roster;

/// A class list yields clean students with distinct ids, or one line that says why not.
pub fn class_list(bytes: &[u8]) {
    match roster::read(bytes, None) {
        Err(roster::Error::Workbook(_)) => {}
        Err(error) => assert!(!error.to_string().contains(is_unprintable)),
        Ok(roster::ClassList { students, .. }) => {
            let mut ids = HashSet::new();
            for roster::Student { id, name, .. } in students {
                assert!(
                    ids.insert(id.to_lowercase().trim_start_matches('0').to_owned()),
                    "{id}"
                );
                assert!(!id.is_empty() && !(id + &name).contains(is_unprintable));
            }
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
        fn any_class_list_is_read_or_refused(header in select(&["", "id,name\n", "Vorname;Name;ID\n"][..]), rows in soup(9, &[",", ";", "\n", "\""])) {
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
