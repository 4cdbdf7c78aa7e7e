//! The import rule of docs/architecture.md: no module imports a later one.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 18] = [
    "base",
    "board",
    "value",
    "step",
    "solver",
    "check",
    "techniques",
    "scales",
    "rater",
    "filter",
    "batch",
    "generate",
    "input",
    "output",
    "run",
    "study",
    "report",
    "cli",
];

/// The files that only name what is public.
const ROOTS: [&str; 3] = ["lib", "internal", "main"];

fn may_import(module: &str, imported: &str) -> bool {
    let rank = |name| LAYERS.iter().position(|layer| *layer == name);
    let (Some(own), Some(other)) = (rank(module), rank(imported)) else { return false };
    match module {
        "batch" => ["base", "batch"].contains(&imported),
        // The files know nothing of techniques.
        "input" | "output" => ["base", "board", "value", "input", module].contains(&imported),
        _ => other <= own,
    }
}

/// The top-level names that a file reaches, outside its comments and its tests. `depth` is its distance from the root.
fn imports(source: &str, depth: usize) -> Vec<String> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: Vec<_> = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.join("\n").replace(&"super::".repeat(depth), "crate::");
    let name = |path: &str| path.chars().take_while(|&letter| letter.is_alphanumeric() || letter == '_').collect();
    code.split("crate::").skip(1).map(name).collect()
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.file_stem().unwrap() != "tests")
        .flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] })
        .filter(|path| path.extension().is_some_and(|ending| ending == "rs"))
        .collect()
}

#[test]
fn no_module_imports_a_later_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut faults, mut seen) = (Vec::new(), Vec::new());
    for path in sources(&root) {
        let relative = path.strip_prefix(&root).unwrap().with_extension("");
        let modules: Vec<_> =
            relative.iter().map(|part| part.to_str().unwrap()).filter(|&part| part != "mod").collect();
        if ROOTS.contains(&modules[0]) {
            continue;
        }
        seen.push(modules[0].to_owned());
        let mut imported = imports(&fs::read_to_string(&path).unwrap(), modules.len());
        imported.retain(|imported| !may_import(modules[0], imported));
        faults.extend(imported.iter().map(|imported| format!("{} imports crate::{imported}", relative.display())));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    let mut layers = LAYERS.to_vec();
    layers.sort_unstable();
    seen.sort_unstable();
    seen.dedup();
    assert_eq!(seen, layers, "every module needs a place among the layers");
}

#[test]
fn an_upward_import_is_seen_however_it_is_spelt() {
    for source in ["use crate::run::Job;", "use super::super::run::Job;", "use crate::{run::Job};", "crate::Run::new()"]
    {
        assert!(imports(source, 2).iter().any(|imported| !may_import("rater", imported)), "{source}");
    }
    assert_eq!(imports("/// [`crate::Run`]\nuse super::Rating;\nuse crate::board::Puzzle;", 2), ["board"]);
}
