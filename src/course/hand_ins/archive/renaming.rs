//! Undoes what course systems do to the names of files, since sources refer to each other by name.

use std::collections::BTreeMap;
use std::iter::successors;
use std::mem::take;

use super::files::{Files, is_taken, stem};
use super::layout::{HandIn, Item};
use super::tag::is_number;
use crate::strings::fold;

/// ILIAS puts its words for a late upload before a name, and keeps a second upload of
/// `bits.c` as `bits (2).c`. Of a student's files of one name, the newest counts.
pub fn undo_ilias(hand_in: &mut HandIn) {
    let mut versions: BTreeMap<_, Vec<(u32, Item)>> = BTreeMap::new();
    for mut item in take(&mut hand_in.items) {
        if let Some(own) = without_late_mark(&item.path) {
            item.path = own.to_owned();
            hand_in.is_late = true;
        }
        let (name, number) = without_version(&item.path).unwrap_or((item.path.clone(), 1));
        let of_this_name = versions.entry((item.prefix.clone(), name)).or_default();
        of_this_name.push((number, item));
    }
    for ((_, name), versions) in versions {
        let has_several = versions.len() > 1;
        let newest = versions.into_iter().max_by_key(|&(number, _)| number);
        let (_, mut item) = newest.expect("each name has a version");
        if has_several {
            item.path.clone_from(&name);
            hand_in.replaced.push(name);
        }
        hand_in.items.push(item);
    }
}

fn without_late_mark(name: &str) -> Option<&str> {
    let (mark, own) = name.split_once(" - ").or(name.split_once("_-_"))?;
    let marks = ["late submission", "verspaetete abgabe"];
    let is_late = marks.contains(&fold(mark).replace('_', " ").as_str());
    (is_late && own.starts_with(char::is_alphanumeric)).then_some(own)
}

fn without_version(name: &str) -> Option<(String, u32)> {
    let (before, extension) = name.rsplit_once(").")?;
    let (stem, number) = before.rsplit_once('(')?;
    let stem = stem.strip_suffix([' ', '_'])?;
    let is_a_name = stem.starts_with(char::is_alphanumeric);
    is_a_name.then_some((format!("{stem}.{extension}"), number.parse().ok()?))
}

/// Canvas calls later uploads of `util.h` `util-1.h` to `util-7.h`, and then `util-UUID.h`.
/// A student's own `blatt-3.h` looks the same, so a file gets the name that the sources use.
pub fn undo_canvas(files: &mut Files) {
    let texts = files.values().map(|bytes| String::from_utf8_lossy(bytes));
    let all_text = String::from_iter(texts);
    for uploaded in Vec::from_iter(files.keys().filter(|path| !path.contains('/')).cloned()) {
        let newest = without_suffix(&uploaded, is_uuid).unwrap_or(uploaded.clone());
        let names = successors(Some(newest), |name| without_suffix(name, is_number));
        let names = Vec::from_iter(names);
        if names == [uploaded.as_str()] {
            continue;
        }
        let is_used = |name: &&String| all_text.contains(*name) || *name == "Makefile";
        // An import names a module without its extension.
        let is_imported = |name: &&String| all_text.contains(stem(name));
        let used = names.iter().find(is_used);
        let name = used.or(names.iter().find(is_imported)).unwrap_or(&names[0]);
        if !is_taken(files, name) {
            let bytes = files.remove(&uploaded).unwrap_or_default();
            files.insert(name.clone(), bytes);
        }
    }
}

/// `name` without a dash and what follows it before the extension, if that is Canvas's.
fn without_suffix(name: &str, is_suffix: fn(&str) -> bool) -> Option<String> {
    let (stem, extension) = name.split_at(name.find('.').unwrap_or(name.len()));
    let mut dashes = stem.match_indices('-').map(|(at, _)| at);
    let dash = dashes.find(|&at| at > 0 && is_suffix(&stem[at + 1..]))?;
    Some(format!("{}{extension}", &stem[..dash]))
}

fn is_uuid(suffix: &str) -> bool {
    let is_hexadecimal = |letter: char| letter.is_ascii_hexdigit() || letter == '-';
    suffix.split('-').map(str::len).eq([8, 4, 4, 4, 12]) && suffix.chars().all(is_hexadecimal)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_canvas_file_gets_the_name_that_the_sources_use() {
        let restored = |name: &str, main: &str| {
            let mut files = Files::from([(name.into(), vec![]), ("~".into(), main.into())]);
            undo_canvas(&mut files);
            files.into_keys().next().unwrap()
        };
        assert_eq!(restored("util-1.h", "#include \"util.h\""), "util.h");
        assert_eq!(restored("util-1-1.h", "#include \"util.h\""), "util.h");
        assert_eq!(restored("teil-3.h", "#include \"teil-3.h\""), "teil-3.h");
        assert_eq!(restored("teil-3-1.h", "#include \"teil-3.h\""), "teil-3.h");
        assert_eq!(restored("hilfe-2.py", "import hilfe"), "hilfe.py");
        assert_eq!(restored("aufgabe-2.c", ""), "aufgabe-2.c");
        assert_eq!(restored("Makefile-1", ""), "Makefile");
        let with_uuid = "teil-3-01234567-89ab-cdef-0123-456789abcdef.c";
        assert_eq!(restored(with_uuid, ""), "teil-3.c");
    }
}
