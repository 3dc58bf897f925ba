//! No source files import each other, and the library's layers import only downward.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// A module's path from the root of its crate.
type Module = Vec<String>;
/// The text of each module of one crate.
type Sources = BTreeMap<Module, String>;

/// The Rust files under a folder, but for those that are built or fetched.
fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| match path.file_name().unwrap().to_str().unwrap() {
        "target" | "node_modules" => vec![],
        name if name.starts_with('.') => vec![],
        _ if path.is_dir() => rust_files(&path),
        name if name.ends_with(".rs") => vec![path],
        _ => vec![],
    });
    files.collect()
}

/// The repository's crates, by their folders.
fn crates() -> BTreeMap<String, Sources> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut crates = BTreeMap::<String, Sources>::new();
    for file in rust_files(root) {
        let path = file.strip_prefix(root).unwrap().with_extension("");
        let mut names = Vec::from_iter(path.iter().map(|name| name.to_str().unwrap().to_owned()));
        let Some(src) = names.iter().position(|name| name == "src") else { continue };
        let mut module = names.split_off(src + 1);
        module.pop_if(|name| ["lib", "main", "mod"].contains(&name.as_str()));
        let text = crates.entry(names.join("/")).or_default().entry(module).or_default();
        *text += &code(&fs::read_to_string(file).unwrap());
    }
    crates
}

/// A file without its comments, and without the unit tests at its end.
fn code(text: &str) -> String {
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    Vec::from_iter(lines.map(|line| line.split("//").next().unwrap())).join("\n")
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Follows the path that `text` starts with, such as `super::a::{b, c::D}`, to the modules in which
/// it ends. A path into another crate goes nowhere, and so ends where it started.
fn follow(sources: &Sources, mut module: Module, text: &str) -> Vec<Module> {
    let text = text.trim_start();
    if let Some(list) = text.strip_prefix('{') {
        let (mut ends, mut depth) = (follow(sources, module.clone(), list), 0);
        for (at, c) in list.char_indices() {
            match c {
                '{' => depth += 1,
                '}' if depth == 0 => break,
                '}' => depth -= 1,
                ',' if depth == 0 && !list[at + 1..].trim_start().starts_with('}') => {
                    ends.extend(follow(sources, module.clone(), &list[at + 1..]));
                }
                _ => {}
            }
        }
        return ends;
    }
    let (name, rest) = text.split_at(text.find(|c| !is_in_name(c)).unwrap_or(text.len()));
    let child = [&module[..], &[name.to_owned()]].concat();
    match name {
        "crate" => module.clear(),
        "super" => _ = module.pop(),
        "self" => {}
        _ if sources.contains_key(&child) => module = child,
        _ => return vec![module],
    }
    match rest.strip_prefix("::") {
        Some(rest) => follow(sources, module, rest),
        None => vec![module],
    }
}

/// The other modules that a module names in a path, whether in a `use` or not.
fn imports(sources: &Sources, module: &Module) -> BTreeSet<Module> {
    let text = &sources[module];
    let starts = text.match_indices(|c| !is_in_name(c) && c != ':').map(|(at, c)| at + c.len());
    let paths = starts.map(|at| &text[at..]).filter(|path| {
        path.starts_with(is_in_name) && path.trim_start_matches(is_in_name).starts_with("::")
    });
    let ends = paths.flat_map(|path| follow(sources, module.clone(), path));
    ends.filter(|end| end != module).collect()
}

/// Each import that is part of a circle.
fn circles(sources: &Sources) -> Vec<String> {
    let graph = BTreeMap::from_iter(sources.keys().map(|from| (from, imports(sources, from))));
    let reaches = |from: &Module, to: &Module| {
        let (mut seen, mut next) = (BTreeSet::new(), vec![from]);
        while let Some(module) = next.pop() {
            next.extend(graph[module].iter().filter(|&import| seen.insert(import)));
        }
        seen.contains(to)
    };
    let name = |module: &Module| [&["crate".to_owned()], &module[..]].concat().join("::");
    let all = graph.iter().flat_map(|(&from, imports)| imports.iter().map(move |to| (from, to)));
    let circular = all.filter(|(from, to)| reaches(to, from));
    circular.map(|(from, to)| format!("{} imports {}", name(from), name(to))).collect()
}

#[test]
fn no_crate_has_a_circle_of_imports() {
    let crates = crates();
    assert!(crates.contains_key("src") && crates.contains_key("cli/src"));
    let circles = Vec::from_iter(crates.iter().flat_map(|(folder, sources)| {
        circles(sources).into_iter().map(move |import| format!("{folder}: {import}"))
    }));
    assert!(circles.is_empty(), "{circles:#?}");
}

/// The library's top modules, from the lowest, as `docs/architecture.md` draws them.
fn layers() -> Vec<Vec<&'static str>> {
    let page = include_str!("../../docs/architecture.md");
    let drawing = page.split("## Layers").nth(1).unwrap().split("```").nth(1).unwrap();
    let layers = drawing.strip_prefix("text").unwrap().rsplit('>');
    layers.map(|layer| layer.split(',').map(str::trim).collect()).collect()
}

#[test]
fn the_layers_import_only_downward() {
    let (layers, mut sources) = (layers(), crates().remove("src").unwrap());
    // A re-export gives a public path to what stands higher.
    let world = sources.get_mut(&vec!["world".to_owned()]).unwrap();
    *world = world.replace("pub use crate::", "");
    let rank = |name: &str| {
        let rank = layers.iter().position(|layer| layer.contains(&name));
        rank.unwrap_or_else(|| panic!("docs/architecture.md gives `{name}` no layer"))
    };
    for from in sources.keys().filter(|module| !module.is_empty()) {
        for to in imports(&sources, from).iter().filter(|module| !module.is_empty()) {
            assert!(rank(&to[0]) <= rank(&from[0]), "{from:?} imports {to:?}");
        }
    }
}

#[test]
fn a_circle_is_found_however_its_paths_are_written() {
    let files = [
        ("", "pub use a::A;"),
        ("a", "use std::fmt; fn f() { b::g() }"),
        ("a b", "use super::super::{\n    d::{D, E},\n    c::C,\n};"),
        ("c", "use crate::A;"),
        ("d", "// use crate::a::A;\nmod tests {\n    use crate::c::C;\n}"),
    ];
    let module = |path: &str| path.split_whitespace().map(str::to_owned).collect();
    let sources = Sources::from(files.map(|(path, text)| (module(path), code(text))));
    let expected = [
        "crate imports crate::a",
        "crate::a imports crate::a::b",
        "crate::a::b imports crate::c",
        "crate::c imports crate",
    ];
    assert_eq!(circles(&sources), expected);
}
