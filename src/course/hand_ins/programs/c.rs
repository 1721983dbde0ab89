//! C and C++.

use std::collections::{BTreeSet, HashMap};
use std::iter;

use super::sources::{HEADERS, MAKEFILES, Sources, tokens};
use super::{EXECUTABLE, Recipe, Toolchain, arguments, keeping_its_executable};
use crate::course::hand_ins::archive::{file_name, folder};

pub static C: Toolchain = Toolchain {
    language: "C",
    extensions: &["c"],
    sample: "#include <stdio.h>\nint main(void) { return 0; }\n",
    package: "the package gcc",
    find: |sources, paths| recipes(sources, &paths, &C, &C_DIALECTS),
};

pub static CPP: Toolchain = Toolchain {
    language: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    sample: "#include <iostream>\nint main() { return 0; }\n",
    package: "the package g++",
    find: |sources, paths| recipes(sources, &paths, &CPP, &CPP_DIALECTS),
};

/// The compiler's own C comes first, and then C23, whose new keywords an older compiler is given.
/// The others take what compilers took in 2004: a variable that two files define,
/// a function without a declaration, and in the last an own `getline` or `random`.
const C_DIALECTS: [&str; 5] = [
    "cc",
    "cc -std=gnu2x -include stdbool.h '-Dnullptr=(void*)0' -Dconstexpr=const -Dstatic_assert=_Static_assert",
    "cc -std=gnu99 -fgnu89-inline -fcommon -fpermissive",
    "cc -std=gnu89 -fcommon -fpermissive",
    "cc -std=c99 -fgnu89-inline -fcommon -fpermissive",
];
const CPP_DIALECTS: [&str; 3] = ["c++", "c++ -std=gnu++20", "c++ -std=gnu++98 -fpermissive"];

fn recipes(
    sources: &mut Sources,
    paths: &[String],
    toolchain: &'static Toolchain,
    dialects: &[&str],
) -> Vec<Recipe> {
    let headers = sources.with_extensions(&HEADERS);
    let included = includes(sources, &[paths, &headers].concat());
    // Windows ignores the case of a name, so each header is renamed as the sources spell it.
    for header in &headers {
        if let Some(spelling) = included.get(&file_name(header).to_lowercase()) {
            sources.rename(header, format!("{}{spelling}", folder(header)));
        }
    }
    let header_folders = BTreeSet::from_iter(headers.iter().map(|path| folder(path)));
    // A student's header is found in quotation marks, and also in `<…>` unless the system has one.
    let search_flags = |folder| format!(" -iquote {0} -idirafter {0}", arguments([folder]));
    let search = String::from_iter(header_folders.into_iter().map(search_flags));

    let units = paths.iter().map(String::as_str);
    let (mut mains, mut helpers): (Vec<_>, Vec<_>) =
        units.partition(|path| has_main(&sources.text(path)));
    helpers.retain(|path| !included.contains_key(&file_name(path).to_lowercase()));
    if mains.is_empty() && !helpers.is_empty() {
        // The compiler says best what is wrong.
        mains.push(helpers.remove(0));
    }

    let recipe = |main: &str| {
        let mut builds = Vec::new();
        for units in selections(main, &helpers) {
            let build = |compiler| format!("{compiler}{search} -o {EXECUTABLE} {units} -lm");
            builds.extend(dialects.iter().map(build));
        }
        builds.extend(make(sources));
        Recipe {
            toolchain,
            main: main.to_owned(),
            builds,
            run: vec![EXECUTABLE.to_owned()],
        }
    };
    mains.into_iter().map(recipe).collect()
}

/// The files to compile: all, then those in the main file's folder, then that file alone.
/// So an old copy of a helper, or one for another task, does not spoil the build.
fn selections(main: &str, helpers: &[&str]) -> Vec<String> {
    let all = iter::once(main).chain(helpers.iter().copied());
    let neighbours = all.clone().filter(|path| folder(path) == folder(main));
    let mut selections = vec![arguments(all), arguments(neighbours), arguments([main])];
    selections.dedup();
    selections
}

fn make(sources: &Sources) -> Option<String> {
    let mut paths = sources.files.keys();
    let makefile = paths.find(|path| MAKEFILES.contains(&file_name(path)))?;
    let make = format!("make -C {}", arguments([folder(makefile)]));
    Some(keeping_its_executable(&make))
}

fn has_main(source: &str) -> bool {
    let following = tokens(source).skip(1);
    tokens(source)
        .zip(following)
        .any(|pair| pair == ("main", "("))
}

/// How `#include "…"` spells each of the hand-in's own files, by its name in lower case.
fn includes(sources: &Sources, paths: &[String]) -> HashMap<String, String> {
    let own = BTreeSet::from_iter(paths.iter().map(|path| file_name(path).to_lowercase()));
    let mut spellings = HashMap::new();
    for text in paths.iter().map(|path| sources.text(path)) {
        let lines = text
            .lines()
            .filter(|line| line.trim_start().starts_with("#include"));
        for name in lines
            .filter_map(|line| line.split('"').nth(1))
            .map(file_name)
        {
            if own.contains(&name.to_lowercase()) {
                spellings.insert(name.to_lowercase(), name.to_owned());
            }
        }
    }
    spellings
}
