//! Pascal, with the Free Pascal compiler, which finds a program's units itself.

use super::sources::Sources;
use super::{EXECUTABLE, Recipe, Toolchain, arguments};
use crate::course::hand_ins::archive::{folder, stem};

pub static PASCAL: Toolchain = Toolchain {
    language: "Pascal",
    extensions: &["pas", "pp", "p", "lpr", "dpr"],
    sample: "begin end.\n",
    package: "the package fp-compiler",
    find: recipes,
};

const DIALECTS: [&str; 5] = ["fpc", "objfpc", "delphi", "tp", "iso"];

fn recipes(sources: &mut Sources, paths: Vec<String>) -> Vec<Recipe> {
    let mut mains = Vec::new();
    for path in paths {
        let text = sources.text(&path).to_lowercase();
        let mut first_words = text
            .lines()
            .filter_map(|line| line.split_whitespace().next());
        if first_words.find(|word| ["unit", "program", "begin"].contains(word)) == Some("unit") {
            // The compiler looks for a unit's file in lower case, however `uses` spells it.
            let name = stem(&path).to_lowercase();
            sources.rename(&path, format!("{}{name}.pas", folder(&path)));
        } else {
            mains.push(path);
        }
    }
    let recipe = |main: String| {
        let file = arguments([main.as_str()]);
        Recipe {
            toolchain: &PASCAL,
            builds: DIALECTS
                .map(|dialect| format!("fpc -l- -v0ew -M{dialect} -o{EXECUTABLE} {file}"))
                .into(),
            run: vec![EXECUTABLE.to_owned()],
            main,
        }
    };
    mains.into_iter().map(recipe).collect()
}
