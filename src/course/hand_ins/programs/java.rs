//! Java.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::sources::{Sources, tokens};
use super::{Recipe, Toolchain, arguments};
use crate::course::hand_ins::archive::{depth, folder, stem};

pub static JAVA: Toolchain = Toolchain {
    language: "Java",
    extensions: &["java"],
    sample: "class Sample { public static void main(String[] words) {} }\n",
    package: "the package default-jdk-headless",
    find: recipes,
};

/// Version 25 has brought compact source files, and the class `IO`.
static JAVA_25: Toolchain = Toolchain {
    language: "Java 25",
    extensions: &["java"],
    sample: "void main() { IO.println(); }\n",
    package: "a JDK 25 or newer below /usr or /opt, first in your PATH",
    find: recipes,
};

const CLASSES: &str = "spiel-classes";
/// With these a start is quick, and takes few threads and little memory on a large machine too.
const LEAN: [&str; 4] = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Xms16m",
];

/// What a source declares at its top level, and which names it uses.
#[derive(Default)]
struct Outline {
    path: String,
    /// The package has a dot behind each part.
    package: String,
    types: Vec<String>,
    public_type: Option<String>,
    main_type: Option<String>,
    /// A compact source file has its `main` outside of any class.
    is_compact: bool,
    names: HashSet<String>,
}

fn recipes(sources: &mut Sources, paths: Vec<String>) -> Vec<Recipe> {
    let mut outlines = Vec::new();
    for path in paths {
        sources.recode(&path);
        let mut outline = Outline::of(&sources.text(&path));
        // The compiler names a compact file's class after the file, which must be an identifier.
        if outline.is_compact {
            let name = stem(&path).replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
            outline.public_type = Some(format!("${name}"));
            outline.main_type.clone_from(&outline.public_type);
            outline.types.clear();
        }
        // It also insists that a public class's file has the class's name.
        outline.path = match &outline.public_type {
            Some(name) => sources.rename(&path, format!("{}{name}.java", folder(&path))),
            None => path,
        };
        outlines.push(outline);
    }
    let mut mains = Vec::from_iter(outlines.iter().filter(|file| file.main_type.is_some()));
    if mains.is_empty() {
        // The compiler says best what is wrong.
        mains.extend(outlines.first());
    }
    mains.iter().map(|main| main.recipe(&outlines)).collect()
}

impl Outline {
    fn of(source: &str) -> Self {
        let mut outline = Self {
            names: tokens(source).map(String::from).collect(),
            ..Self::default()
        };
        let mut tokens = tokens(source).peekable();
        let mut open_braces = 0_usize;
        let mut is_public = false;
        while let Some(token) = tokens.next() {
            match token {
                "{" => open_braces += 1,
                "}" => open_braces = open_braces.saturating_sub(1),
                "package" if open_braces == 0 => {
                    let parts = tokens.by_ref().take_while(|&part| part != ";");
                    outline.package = parts.chain(["."]).collect();
                }
                "public" if open_braces == 0 => is_public = true,
                "class" | "interface" | "enum" | "record" if open_braces == 0 => {
                    let name = tokens.next_if(|name| name.starts_with(char::is_alphabetic));
                    outline.types.extend(name.map(String::from));
                    if std::mem::take(&mut is_public) {
                        outline.public_type = name.map(String::from);
                    }
                }
                "void" if tokens.peek() == Some(&"main") && outline.main_type.is_none() => {
                    outline.is_compact |= open_braces == 0;
                    outline.main_type = outline.types.last().cloned();
                }
                _ => {}
            }
        }
        outline
    }

    fn recipe(&self, all: &[Self]) -> Recipe {
        let flags = LEAN.map(|flag| format!("-J{flag}")).join(" ");
        let files = arguments(self.needed_files(all));
        let build = format!("javac {flags} -encoding UTF-8 -proc:none -d {CLASSES} {files}");
        let class = self.main_type.as_deref().unwrap_or(stem(&self.path));
        let class = format!("{}{class}", self.package);
        let run = [&["java"], &LEAN[..], &["-cp", CLASSES, &class]].concat();
        let needs_25 = self.is_compact || self.names.contains("IO");
        Recipe {
            toolchain: if needs_25 { &JAVA_25 } else { &JAVA },
            main: self.path.clone(),
            builds: vec![build],
            run: run.into_iter().map(String::from).collect(),
        }
    }

    /// This file, those whose types it names, and so on. A test, or a program
    /// for another task, is thus left out and cannot spoil the build.
    fn needed_files<'a>(&'a self, all: &'a [Self]) -> BTreeSet<&'a str> {
        // Of two files that declare the same type, the one nearer to this file wins.
        let mut by_nearness = Vec::from_iter(all);
        by_nearness.sort_by_key(|file| self.nearness(file));
        let mut declarations = BTreeMap::new();
        for file in by_nearness {
            declarations.extend(file.types.iter().map(|name| ((&file.package, name), file)));
        }
        let mut needed = BTreeSet::new();
        let mut unseen = vec![self];
        while let Some(file) = unseen.pop() {
            if needed.insert(file.path.as_str()) {
                let declarations = declarations.iter();
                let used = declarations.filter(|((_, name), _)| file.names.contains(*name));
                unseen.extend(used.map(|(_, &declaring)| declaring));
            }
        }
        needed
    }

    /// How much of their paths two files share, and then how little lies below that.
    fn nearness(&self, other: &Self) -> (usize, Reverse<usize>) {
        let parts = self.path.split('/').zip(other.path.split('/'));
        let shared = parts.take_while(|(own, other)| own == other).count();
        (shared, Reverse(depth(&other.path)))
    }
}
