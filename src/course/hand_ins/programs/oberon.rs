//! Oberon-07, with the compiler OBNC, which finds the modules beside a program itself.

use std::collections::HashSet;

use super::sources::Sources;
use super::{EXECUTABLE, Recipe, Toolchain, arguments};
use crate::course::hand_ins::archive::{file_name, folder};

pub static OBERON: Toolchain = Toolchain {
    language: "Oberon",
    extensions: &["obn", "mod", "om", "ob07"],
    sample: "MODULE Sample; END Sample.\n",
    package: "OBNC below /usr or /opt, with obnc in your PATH",
    find: recipes,
};

/// Each module that no other imports is a program.
fn recipes(sources: &mut Sources, paths: Vec<String>) -> Vec<Recipe> {
    let mut modules = Vec::new();
    let mut imported = HashSet::new();
    for path in paths {
        let text = without_comments(&sources.text(&path));
        let Some(name) = names_behind("MODULE", &text).next() else {
            continue;
        };
        imported.extend(names_behind("IMPORT", &text).map(String::from));
        // The compiler insists that a module's file has the module's name.
        let path = sources.rename(&path, format!("{}{name}.obn", folder(&path)));
        modules.push((name.to_owned(), path));
    }
    modules.retain(|(name, _)| !imported.contains(name));
    let recipe = |(_, main): (String, String)| {
        let (folder, file) = (arguments([folder(&main)]), arguments([file_name(&main)]));
        let build = format!(r#"top=$PWD; cd {folder} && obnc -o "$top/{EXECUTABLE}" {file}"#);
        Recipe {
            toolchain: &OBERON,
            builds: vec![build],
            run: vec![EXECUTABLE.to_owned()],
            main,
        }
    };
    modules.into_iter().map(recipe).collect()
}

/// The names between a keyword and the next semicolon.
fn names_behind<'a>(keyword: &str, text: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
    let (_, rest) = text.split_once(keyword).unwrap_or_default();
    let (list, _) = rest.split_once(';').unwrap_or_default();
    let words = list.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    words.filter(|word| !word.is_empty())
}

fn without_comments(text: &str) -> String {
    let mut parts = text.split("(*");
    let first = parts.next();
    let behind_comments = parts.filter_map(|part| Some(part.rsplit_once("*)")?.1));
    first.into_iter().chain(behind_comments).collect()
}
