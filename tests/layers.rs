//! A module imports only from those below it in the table of docs/architecture.md.
//! Visibility cannot hold that rule, because Rust lets every module see its siblings.

use std::fs;
use std::path::{Path, PathBuf};

const PAGE: &str = include_str!("../docs/architecture.md");

/// The folders and files of `src/`, from the top of the table to its bottom.
fn layers() -> Vec<&'static str> {
    let rows = PAGE.lines().skip_while(|line| !line.contains("in `src/`"));
    let rows = rows.skip(2).take_while(|line| line.starts_with('|'));
    rows.map(|row| row.split('`').nth(1).unwrap()).collect()
}

fn files_in(path: &Path) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.to_owned()];
    }
    let entries = fs::read_dir(path).unwrap();
    let files = entries.flat_map(|entry| files_in(&entry.unwrap().path()));
    files.collect()
}

fn module(layer: &str) -> &str {
    layer.trim_end_matches('/').trim_end_matches(".rs")
}

#[test]
fn no_module_imports_from_one_above_it() {
    let layers = layers();
    for (index, layer) in layers.iter().enumerate() {
        for file in files_in(&Path::new("src").join(layer)) {
            let source = fs::read_to_string(&file).unwrap();
            for above in &layers[..index] {
                let import = format!("crate::{}", module(above));
                assert!(!source.contains(&import), "{file:?} has {import}");
            }
        }
    }
}

#[test]
fn the_table_has_every_module() {
    let mut listed = Vec::from_iter(layers().into_iter().map(module));
    listed.sort();
    let lines = include_str!("../src/lib.rs").lines();
    let declared = lines.filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'));
    assert_eq!(listed, Vec::from_iter(declared));
}
