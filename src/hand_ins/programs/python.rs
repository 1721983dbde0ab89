//! Python.

use std::collections::HashSet;

use super::sources::{Sources, stem};
use super::{Language, Recipe, arguments, quote};

pub const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    sample: "print()\n",
    package: "python3",
    find: recipes,
};

/// Finds a syntax error, or a module that this machine lacks. At run time
/// the missing module would look like a fault of the student's.
const INSPECT: &str = r#"
import ast, importlib.util, os, sys
sys.tracebacklimit = 0
path = sys.argv[1]
sys.path.insert(0, os.path.dirname(path))
for statement in ast.parse(open(path, "rb").read(), path).body:
    names = [alias.name for alias in statement.names] if isinstance(statement, ast.Import) else []
    if isinstance(statement, ast.ImportFrom) and statement.level == 0:
        names.append(statement.module)
    for name in names:
        if importlib.util.find_spec(name.split(".")[0]) is None:
            print(f"{path}: no module {name} on this machine")
            sys.exit(127)
"#;

fn recipes(sources: &mut Sources) -> Vec<Recipe> {
    let mut imported = HashSet::new();
    for path in sources.paths.clone() {
        let text = sources.text(&path);
        let names_its_encoding = text
            .lines()
            .take(2)
            .any(|line| line.contains("coding") && !line.to_lowercase().contains("utf"));
        if !names_its_encoding {
            sources.recode(&path);
        }
        let imports = text
            .lines()
            .map(str::trim_start)
            .filter(|line| line.starts_with("import ") || line.starts_with("from "));
        let words = imports.flat_map(|line| line.split([' ', ',', '.']));
        imported.extend(words.filter(|word| *word != stem(&path)).map(String::from));
    }
    let is_main = |path: &&String| {
        let is_module = imported.contains(stem(path)) || stem(path) == "__init__";
        !is_module || sources.text(path).contains("__main__")
    };
    let recipe = |main: &String| Recipe {
        main: main.clone(),
        builds: vec![format!(
            "python3 -I -c {} {}",
            quote(INSPECT),
            arguments([main.as_str()])
        )],
        run: vec!["python3".into(), format!("./{main}")],
    };
    sources
        .paths
        .iter()
        .filter(is_main)
        .take(super::MOST_MAINS)
        .map(recipe)
        .collect()
}
