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
    let paths = sources.paths.clone();
    let own = HashSet::<&str>::from_iter(paths.iter().map(|path| stem(path)));
    let mut modules = HashSet::from(["__init__"]);
    for path in &paths {
        let text = sources.text(path);
        if !declares_another_encoding(&text) {
            sources.recode(path);
        }
        let imported = words_of_imports(&text).filter(|word| *word != stem(path));
        modules.extend(imported.filter_map(|word| own.get(word)));
    }
    let is_main =
        |path: &&String| !modules.contains(stem(path)) || sources.text(path).contains("__main__");
    let recipe = |main: &String| Recipe {
        main: main.clone(),
        builds: vec![format!(
            "python3 -I -c {} {}",
            quote(INSPECT),
            arguments([main.as_str()])
        )],
        run: vec!["python3".into(), format!("./{main}")],
    };
    paths.iter().filter(is_main).map(recipe).collect()
}

/// Python itself obeys a comment such as `# coding: cp1252` in the first two lines.
fn declares_another_encoding(source: &str) -> bool {
    let mut lines = source.lines().take(2).map(str::to_lowercase);
    lines.any(|line| line.contains("coding") && !line.contains("utf"))
}

fn words_of_imports(source: &str) -> impl Iterator<Item = &str> {
    let lines = source.lines().map(str::trim_start);
    let imports = lines.filter(|line| line.starts_with("import ") || line.starts_with("from "));
    imports.flat_map(|line| line.split([' ', ',', '.']))
}
