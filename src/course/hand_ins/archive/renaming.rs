//! Undoes what course systems do to the names of files, since sources refer to each other by name.

use std::collections::BTreeMap;
use std::iter::successors;
use std::mem::take;

use super::files::{Files, extension, is_taken, is_text, stem};
use super::layout::{HandIn, Upload};
use super::tag::is_number;
use crate::course::decoding::decode;
use crate::strings::fold;

/// ILIAS puts its words for a late upload before a name, and keeps a second upload of
/// `bits.c` as `bits (2).c`. Of a student's files of one name, the newest counts.
pub fn undo_ilias(hand_in: &mut HandIn) {
    let mut versions: BTreeMap<_, Vec<(u32, Upload)>> = BTreeMap::new();
    for mut upload in take(&mut hand_in.uploads) {
        if let Some(own) = without_late_mark(&upload.path) {
            upload.path = own.to_owned();
            hand_in.is_late = true;
        }
        let (name, number) = without_version(&upload.path).unwrap_or((upload.path.clone(), 1));
        let of_this_name = versions.entry((upload.prefix.clone(), name)).or_default();
        of_this_name.push((number, upload));
    }
    for ((_, name), versions) in versions {
        let has_several = versions.len() > 1;
        let newest = versions.into_iter().max_by_key(|&(number, _)| number);
        let (_, mut upload) = newest.expect("each name has a version");
        if has_several {
            upload.path.clone_from(&name);
            hand_in.replaced.push(name);
        }
        hand_in.uploads.push(upload);
    }
}

fn without_late_mark(name: &str) -> Option<&str> {
    let (mark, own) = name.split_once(" - ").or(name.split_once("_-_"))?;
    let marks = ["late submission", "verspaetete abgabe"];
    let is_late = marks.contains(&fold(mark).replace('_', " ").as_str());
    (is_late && own.starts_with(char::is_alphanumeric)).then_some(own)
}

/// The number stands before the last dot, or in front of a name without one. It counts from 2.
fn without_version(name: &str) -> Option<(String, u32)> {
    let (stem, number, rest) = match name.rsplit_once(").") {
        Some((before, extension)) => {
            let (stem, number) = before.rsplit_once('(')?;
            (
                stem.strip_suffix([' ', '_'])?,
                number,
                format!(".{extension}"),
            )
        }
        None => {
            let numbered = name.trim_start_matches([' ', '_']).strip_prefix('(')?;
            let (number, rest) = numbered.split_once(')')?;
            ("", number, rest.to_owned())
        }
    };
    let number = number.parse().ok().filter(|&number| number >= 2)?;
    let own = format!("{stem}{rest}");
    own.starts_with(char::is_alphanumeric)
        .then_some((own, number))
}

/// Canvas calls later uploads of `util.h` `util-1.h` to `util-7.h`, and then `util-UUID.h`.
/// A student's own `blatt-3.h` looks the same, so a file gets the name that the sources use.
pub fn undo_canvas(files: &mut Files) {
    let texts = files.values().filter(|bytes| is_text(bytes));
    let all_text = String::from_iter(texts.map(|bytes| decode(bytes).0));
    for uploaded in Vec::from_iter(files.keys().filter(|path| !path.contains('/')).cloned()) {
        let newest = without_suffix(&uploaded, is_uuid).unwrap_or(uploaded.clone());
        let names = successors(Some(newest), |name| without_suffix(name, is_number));
        let names = Vec::from_iter(names);
        if names == [uploaded.as_str()] {
            continue;
        }
        let is_used = |name: &&String| all_text.contains(*name) || *name == "Makefile";
        // Python and Pascal name a module without its extension.
        let is_module = ["py", "pas", "pp"].contains(&extension(&uploaded).as_str());
        let is_imported = |name: &&String| is_module && all_text.contains(stem(name));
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
    fn only_what_ilias_adds_to_a_name_is_a_version() {
        let version = |name: &str, number| Some((name.to_owned(), number));
        assert_eq!(without_version("bits (2).c"), version("bits.c", 2));
        assert_eq!(without_version("a.tar_(12).gz"), version("a.tar.gz", 12));
        assert_eq!(without_version(" (3)Makefile"), version("Makefile", 3));
        for own in ["bits (1).c", "bits(2).c", "bits (neu).c", " (2).", "(2).."] {
            assert_eq!(without_version(own), None, "{own}");
        }
    }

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
        assert_eq!(restored("aufgabe-2.c", "// aufgabe"), "aufgabe-2.c");
        assert_eq!(restored("Makefile-1", ""), "Makefile");
        let with_uuid = "teil-3-01234567-89ab-cdef-0123-456789abcdef.c";
        assert_eq!(restored(with_uuid, ""), "teil-3.c");
    }
}
