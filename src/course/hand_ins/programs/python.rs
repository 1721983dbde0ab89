//! Python. Any file may be the program, and one that only defines things attempts no task.

use super::sources::Sources;
use super::{Recipe, Toolchain, arguments};
use crate::course::hand_ins::archive::file_name;

pub static PYTHON: Toolchain = Toolchain {
    language: "Python",
    extensions: &["py"],
    sample: "print()\n",
    package: "the package python3",
    find: recipes,
};

fn recipes(sources: &mut Sources, mut paths: Vec<String>) -> Vec<Recipe> {
    for path in &paths {
        if !declares_another_encoding(&sources.text(path)) {
            sources.recode(path);
        }
    }
    paths.retain(|path| file_name(path) != "__init__.py");
    let recipe = |main: String| Recipe {
        toolchain: &PYTHON,
        builds: vec![format!("python3 -I -m py_compile {}", arguments([&*main]))],
        run: vec!["python3".into(), format!("./{}", file_name(&main))],
        main,
    };
    paths.into_iter().map(recipe).collect()
}

/// Python itself obeys a comment such as `# coding: cp1252` in the first two lines.
fn declares_another_encoding(source: &str) -> bool {
    let mut lines = source.lines().take(2).map(str::to_lowercase);
    lines.any(|line| line.contains("coding") && !line.contains("utf"))
}
