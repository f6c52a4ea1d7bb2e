//! Imports point one way: between modules in the order of `docs/ARCHITECTURE.md`, and between the files of a module.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex_lite::Regex;

/// The modules whose files must not import one another in a circle.
const WITHOUT_CIRCLES: [&str; 6] = ["source", "resolve", "language", "submission", "problem", "grade"];

type ModulePath = Vec<String>;

fn read(path: &Path) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// Each file's code without its comments and tests, by its module's path.
fn sources() -> BTreeMap<ModulePath, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = walkdir::WalkDir::new(&root).into_iter().flatten().filter_map(|file| {
        let name = file.path().strip_prefix(&root).unwrap().to_str()?.strip_suffix(".rs")?.replace('\\', "/");
        let path: ModulePath = name.split('/').filter(|part| *part != "mod").map(str::to_owned).collect();
        let text = read(file.path());
        let code =
            text.split("#[cfg(test)]\nmod tests {").next()?.lines().filter(|line| !line.trim().starts_with("//"));
        let is_ours = !path.iter().any(|part| ["lib", "main", "tests", "drivers", "starter"].contains(&&**part));
        is_ours.then(|| (path, code.collect::<Vec<_>>().join("\n")))
    });
    files.collect()
}

/// `a::{b, c::d}` as `a::b` and `a::c::d`.
fn expand(tree: &str) -> Vec<String> {
    let Some(close) = tree.find('}') else {
        return vec![tree.split(" as ").next().unwrap().split_whitespace().collect()];
    };
    let open = tree[..close].rfind('{').unwrap();
    let start = tree[..open].rfind([',', '{']).map_or(0, |at| at + 1);
    let items = tree[open + 1..close].split(',').filter(|item| !item.trim().is_empty());
    let items = items.map(|item| format!("{}{}", &tree[start..open], item.trim())).collect::<Vec<_>>();
    match start {
        0 => items.iter().flat_map(|item| expand(item)).collect(),
        _ => expand(&format!("{}{}{}", &tree[..start], items.join(","), &tree[close + 1..])),
    }
}

/// The paths that a file names, from the crate's root, each with whether it is only passed on by `pub use`.
fn paths(module: &ModulePath, code: &str, all: &BTreeMap<ModulePath, String>) -> Vec<(ModulePath, bool)> {
    let pattern = Regex::new(r"(?m)^\s*(pub(?:\(\w+\))? )?use ([\w:{},*\s]+);|\b((?:crate|super)(?:::\w+)+)").unwrap();
    let mut found = Vec::new();
    for parts in pattern.captures_iter(code) {
        for written in expand(parts.get(2).or(parts.get(3)).unwrap().as_str()) {
            let first = written.split("::").next().unwrap().to_owned();
            let is_child = all.contains_key(&[module.clone(), vec![first.clone()]].concat());
            if is_child || ["crate", "super", "self"].contains(&&*first) {
                let mut path = module.clone();
                written.split("::").for_each(|part| match part {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    "self" => {}
                    _ => path.push(part.to_owned()),
                });
                found.push((path, parts.get(1).is_some()));
            }
        }
    }
    found
}

/// The file that defines what `path` names.
fn file_of(path: &[String], all: &BTreeMap<ModulePath, String>) -> Option<ModulePath> {
    let length = (1..=path.len()).rev().find(|&length| all.contains_key(&path[..length]))?;
    let module = path[..length].to_vec();
    let passed_on =
        paths(&module, &all[&module], all).into_iter().find(|(it, is_pub)| *is_pub && it.last() == path.get(length));
    passed_on.map_or(Some(module), |(origin, _)| file_of(&origin, all))
}

#[test]
fn a_module_imports_only_from_earlier_ones() {
    let page = read(Path::new("docs/ARCHITECTURE.md"));
    let table = page.split("## Modules").nth(1).unwrap().split("\n## ").next().unwrap();
    let cells = table.lines().filter_map(|row| row.split('|').nth(1));
    let order: Vec<_> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    let all = sources();
    let place =
        |name: &str| order.iter().position(|it| *it == name).unwrap_or_else(|| panic!("`{name}` is not in the table"));
    let mut imports = 0;
    for (module, code) in &all {
        for (path, _) in paths(module, code, &all).into_iter().filter(|(path, _)| !path.is_empty()) {
            assert!(place(&path[0]) <= place(&module[0]), "{} imports {}", module.join("::"), path.join("::"));
            imports += 1;
        }
    }
    assert!(imports > all.len(), "the imports were not read");
}

#[test]
fn the_files_of_a_module_import_in_no_circle() {
    let all = sources();
    let own = all.iter().filter(|(module, _)| WITHOUT_CIRCLES.contains(&&*module[0]));
    let mut imports: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (module, code) in own {
        let used =
            paths(module, code, &all).into_iter().filter(|(path, is_pub)| !is_pub && path.first() == module.first());
        imports.insert(
            module.clone(),
            used.filter_map(|(path, _)| file_of(&path, &all)).filter(|it| it != module).collect(),
        );
    }
    assert!(imports.values().any(|used| !used.is_empty()), "the imports were not read");
    // A file that imports none of the rest, or that none imports, is in no circle. Only circles outlast this.
    while let Some(free) = imports.keys().find(|&file| {
        !imports[file].iter().any(|used| imports.contains_key(used))
            || !imports.values().any(|used| used.contains(file))
    }) {
        imports.remove(&free.clone());
    }
    assert!(imports.is_empty(), "these import one another: {imports:?}");
}
