//! Java.

use super::sources::{Sources, folder, stem, tokens};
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

/// A file with a `main`, and the full name of the class that holds it.
struct Main {
    path: String,
    class: String,
}

fn recipes(sources: &mut Sources) -> Vec<Recipe> {
    let mut mains = Vec::new();
    let mut helpers = Vec::new();
    for mut path in sources.paths.clone() {
        sources.recode(&path);
        let outline = Outline::of(&sources.text(&path));
        // The compiler insists that a public class's file has the class's name.
        if let Some(name) = outline.public_type {
            path = sources.rename(&path, format!("{}{name}.java", folder(&path)));
        }
        match outline.main_type {
            Some(name) => mains.push(Main {
                path,
                class: outline.package + &name,
            }),
            None => helpers.push(path),
        }
    }
    if mains.is_empty() && !helpers.is_empty() {
        // The compiler says best what is wrong, and a recent one needs no class around `main`.
        let path = helpers.remove(0);
        let class = stem(&path).to_owned();
        mains.push(Main { path, class });
    }
    let helpers = arguments(helpers.iter().map(String::as_str));
    let all_mains = arguments(mains.iter().map(|main| main.path.as_str()));
    mains
        .iter()
        .map(|main| main.recipe(&helpers, &all_mains))
        .collect()
}

impl Main {
    /// Compiles it with the helpers, then with the other programs too, then alone.
    fn recipe(&self, helpers: &str, all_mains: &str) -> Recipe {
        let own = arguments([self.path.as_str()]);
        let mut selections = vec![
            format!("{own} {helpers}"),
            format!("{all_mains} {helpers}"),
            format!("{own} "),
        ];
        selections.dedup();
        let flags = LEAN.map(|flag| format!("-J{flag}")).join(" ");
        let build =
            |files| format!("javac {flags} -encoding UTF-8 -proc:none -d {CLASSES} {files}");
        let run = [&["java"], &LEAN[..], &["-cp", CLASSES, &self.class]].concat();
        Recipe {
            main: self.path.clone(),
            builds: selections.into_iter().map(build).collect(),
            run: run.into_iter().map(String::from).collect(),
        }
    }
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
