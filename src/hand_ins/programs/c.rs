//! C and C++.

use std::collections::BTreeSet;

use super::sources::{Sources, extension, file_name, folder, tokens};
use super::{EXECUTABLE, Language, Recipe, arguments, keeping_its_executable};

pub const C: Language = Language {
    name: "C",
    extensions: &["c"],
    sample: "#include <stdio.h>\nint main(void) { return 0; }\n",
    package: "gcc",
    find: |sources| recipes(sources, &C_DIALECTS),
};

pub const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    sample: "#include <iostream>\nint main() { return 0; }\n",
    package: "g++",
    find: |sources| {
        recipes(
            sources,
            &["c++", "c++ -std=gnu++20", "c++ -std=gnu++98 -fpermissive"],
        )
    },
};

/// Today's C comes first. The others take what compilers took in 2004: a variable that two
/// files define, a function without a declaration, and in the last an own `getline` or `random`.
const C_DIALECTS: [&str; 4] = [
    "cc",
    "cc -std=gnu99 -fgnu89-inline -fcommon -fpermissive",
    "cc -std=gnu89 -fcommon -fpermissive",
    "cc -std=c99 -fgnu89-inline -fcommon -fpermissive",
];

fn recipes(sources: &mut Sources, dialects: &[&str]) -> Vec<Recipe> {
    let included = match_includes(sources);
    let units = sources.paths.iter().map(String::as_str);
    let (mut mains, mut helpers): (Vec<&str>, Vec<&str>) =
        units.partition(|path| has_main(&sources.text(path)));
    helpers.retain(|path| !included.contains(file_name(path)));
    if mains.is_empty() {
        // The compiler says best what is wrong.
        mains.extend(helpers.first());
    }
    let headers = sources.files.keys().filter(|path| is_header(path));
    let header_folders = BTreeSet::from_iter(headers.map(|path| folder(path)));
    let search = String::from_iter(
        header_folders
            .into_iter()
            .map(|folder| format!(" -iquote {}", arguments([folder]))),
    );
    let makefile = sources
        .files
        .keys()
        .find(|path| file_name(path).eq_ignore_ascii_case("makefile"));

    let recipe =
        |main: &str| {
            let helpers = Vec::from_iter(helpers.iter().copied().filter(|helper| *helper != main));
            let neighbours = helpers
                .iter()
                .copied()
                .filter(|helper| folder(helper) == folder(main))
                .collect();
            // An old copy of a helper, or one for another task, must not spoil the build.
            let mut company = vec![helpers, neighbours, Vec::new()];
            company.dedup();
            let mut builds = Vec::new();
            for helpers in company {
                let units = arguments([main].into_iter().chain(helpers));
                builds.extend(
                    dialects
                        .iter()
                        .map(|compiler| format!("{compiler}{search} -o {EXECUTABLE} {units} -lm")),
                );
            }
            builds.extend(makefile.map(|path| {
                keeping_its_executable(&format!("make -C {}", arguments([folder(path)])))
            }));
            Recipe {
                main: main.to_owned(),
                builds,
                run: vec![EXECUTABLE.to_owned()],
            }
        };
    mains
        .into_iter()
        .take(super::MOST_MAINS)
        .map(recipe)
        .collect()
}

fn has_main(source: &str) -> bool {
    let following = tokens(source).skip(1);
    tokens(source)
        .zip(following)
        .any(|pair| pair == ("main", "("))
}

fn is_header(path: &str) -> bool {
    ["h", "hpp"].contains(&extension(path).as_str())
}

/// Returns the names in `#include "…"`. Windows ignores their case, so each
/// header is renamed as the sources spell it.
fn match_includes(sources: &mut Sources) -> BTreeSet<String> {
    let headers = Vec::from_iter(sources.files.keys().filter(|path| is_header(path)).cloned());
    let mut included = BTreeSet::new();
    for path in sources.paths.iter().chain(&headers) {
        let text = sources.text(path);
        let includes = text
            .lines()
            .filter(|line| line.trim_start().starts_with("#include"));
        included.extend(
            includes.filter_map(|line| Some(file_name(line.split('"').nth(1)?).to_owned())),
        );
    }
    for header in headers
        .iter()
        .filter(|header| !included.contains(file_name(header)))
    {
        let spelling = included
            .iter()
            .find(|name| name.eq_ignore_ascii_case(file_name(header)));
        if let Some(name) = spelling {
            sources.rename(header, format!("{}{name}", folder(header)));
        }
    }
    included
}
