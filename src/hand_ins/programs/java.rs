//! Java.

use super::sources::{Sources, folder, tokens};
use super::{Language, Recipe, arguments};

pub const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    sample: "class Sample { public static void main(String[] words) {} }\n",
    package: "default-jdk-headless",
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

/// What a source declares at its top level.
#[derive(Default)]
struct Outline {
    /// With a dot behind each part.
    package: String,
    public_type: Option<String>,
    main_type: Option<String>,
}

fn recipes(sources: &mut Sources) -> Vec<Recipe> {
    let mut mains = Vec::new();
    let mut helpers = Vec::new();
    for mut path in sources.paths.clone() {
        sources.recode(&path);
        let outline = Outline::of(&sources.text(&path));
        // The compiler insists that a public class's file has the class's name.
        if let Some(name) = outline.public_type.filter(|name| name.len() < 200) {
            path = sources.rename(&path, format!("{}{name}.java", folder(&path)));
        }
        match outline.main_type {
            Some(name) => mains.push((path, format!("{}{name}", outline.package))),
            None => helpers.push(path),
        }
    }
    let recipe = |(main, class): &(String, String)| {
        let others = mains
            .iter()
            .map(|(path, _)| path)
            .filter(|path| *path != main);
        let mut company = vec![
            Vec::from_iter(&helpers),
            helpers.iter().chain(others).collect(),
            Vec::new(),
        ];
        company.dedup();
        let flags = LEAN.map(|flag| format!("-J{flag}")).join(" ");
        let build = |company: Vec<&String>| {
            let files = arguments([main].into_iter().chain(company).map(String::as_str));
            format!("javac {flags} -encoding UTF-8 -proc:none -d {CLASSES} {files}")
        };
        let run = [&["java"], &LEAN[..], &["-cp", CLASSES, class]].concat();
        Recipe {
            main: main.clone(),
            builds: company.into_iter().map(build).collect(),
            run: run.into_iter().map(String::from).collect(),
        }
    };
    mains.iter().take(super::MOST_MAINS).map(recipe).collect()
}

impl Outline {
    fn of(source: &str) -> Self {
        let mut outline = Self::default();
        let mut tokens = tokens(source).peekable();
        let mut depth = 0_usize;
        let mut is_public = false;
        let mut current_type = None;
        while let Some(token) = tokens.next() {
            match token {
                "{" => depth += 1,
                "}" => depth = depth.saturating_sub(1),
                "package" if depth == 0 => {
                    outline.package = tokens
                        .by_ref()
                        .take_while(|&part| part != ";")
                        .chain(["."])
                        .collect();
                }
                "public" if depth == 0 => is_public = true,
                "class" | "interface" | "enum" | "record" if depth == 0 => {
                    current_type = tokens
                        .next_if(|name| name.starts_with(char::is_alphabetic))
                        .map(String::from);
                    if std::mem::take(&mut is_public) {
                        outline.public_type.clone_from(&current_type);
                    }
                }
                "void" if tokens.peek() == Some(&"main") && outline.main_type.is_none() => {
                    outline.main_type.clone_from(&current_type);
                }
                _ => {}
            }
        }
        outline
    }
}
