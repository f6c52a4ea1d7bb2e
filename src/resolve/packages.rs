//! Which files the packages of Java and Go and the namespaces of C# let a file use.

use std::cmp::Reverse;

use crate::names;
use crate::source::{Dialect, File, Import};

/// Whether `user` could use, by its plain name, what `file` exports in `scope`.
pub fn sees(user: &File, file: &File, scope: &str) -> bool {
    // Another package's class is seen only by naming that package.
    let package = scope.rsplit('.').nth(1).unwrap_or_default();
    match file.dialect {
        Dialect::Java => scope == user.facts.package || user.facts.names.contains(package),
        Dialect::CSharp => package.is_empty() || user.facts.names.contains(package),
        Dialect::Go => {
            let (own, other) = (&user.facts.package, &file.facts.package);
            let is_same_package = own == other || own.is_empty() || other.is_empty();
            is_same_package && names::folder(&user.name) == names::folder(&file.name) && !is_go_test(file)
        }
        _ => true,
    }
}

fn is_go_test(file: &File) -> bool {
    file.name.ends_with("_test.go")
}

/// The files of the student's own packages that a Go file imports.
pub fn imported_by(user: &File, files: &[&File]) -> Vec<usize> {
    let is_in_package = |file: &File| file.dialect == Dialect::Go && file.facts.package != "main" && !is_go_test(file);
    let package = |import: &Import| {
        let last = names::base(&import.path);
        // How many parts at the end of the path are the folder's. The module's own folder may have any name.
        let shared = |file: &File| {
            let parts = names::folder(&file.name).rsplit('/').skip(1).zip(import.path.rsplit('/'));
            parts.take_while(|(folder, part)| folder == part).count()
        };
        let elsewhere =
            files.iter().filter(|it| is_in_package(it) && names::folder(&it.name) != names::folder(&user.name));
        let best = elsewhere.filter(|file| shared(file) > 0 || file.facts.package == last).min_by_key(|file| {
            (Reverse(shared(file)), Reverse(names::common_folder([&*user.name, &file.name]).len()))
        })?;
        Some(names::folder(&best.name))
    };
    let imports = user.facts.imports.iter().filter(|import| user.dialect == Dialect::Go && !import.is_system);
    let folders: Vec<_> = imports.filter_map(package).collect();
    let is_imported = |file: &File| is_in_package(file) && folders.contains(&names::folder(&file.name));
    if folders.is_empty() { Vec::new() } else { (0..files.len()).filter(|&index| is_imported(files[index])).collect() }
}
