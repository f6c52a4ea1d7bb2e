//! Finds the headers that a setter's program of one file includes, such as `testlib.h`.

use std::path::{Component, Path, PathBuf};

use crate::files;
use crate::model::{Program, ProgramFile};
use crate::source::{self, Catalog};

const MOST_FILES: usize = 100;

/// Adds them to a program of one file. They are looked for from the file that includes them, and then from `home`, the
/// problem's folder. One that is not found is left to the compiler, which has it or else says so.
pub fn add(program: &mut Program, home: &Path, catalog: &Catalog) {
    let [entry] = &program.files[..] else { return };
    let dialect = catalog.dialect_of(&entry.name).filter(|dialect| dialect.has_preprocessor());
    let (Some(dialect), Ok(start)) = (dialect, std::path::absolute(&entry.path)) else { return };
    // For each file, where the program expects it and where it lies.
    let (mut found, mut done) = (vec![(without_dots(&start), entry.path.clone())], 0);
    while let Some((place, path)) = found.get(done).cloned() {
        let code = source::code_of(&entry.name, &path, dialect, None).unwrap_or_default();
        for name in
            source::facts(dialect, &code).imports.iter().map(|it| Path::new(&it.path)).filter(|it| it.is_relative())
        {
            let place = without_dots(&place.with_file_name(name));
            let path = [path.with_file_name(name), home.join(name)].into_iter().find(|path| path.is_file());
            // `#include <random>` does not mean a generator of that name.
            let is_wanted = name.extension().is_some() && found.iter().all(|(known, _)| *known != place);
            found.extend(path.filter(|_| is_wanted && found.len() < MOST_FILES).map(|path| (place, path)));
        }
        done += 1;
    }
    let holds_all = |folder: &&Path| found.iter().all(|(place, _)| place.starts_with(folder));
    let Some(root) = found[0].0.ancestors().find(holds_all).filter(|_| found.len() > 1) else { return };
    let file =
        |(place, path): &(PathBuf, PathBuf)| ProgramFile { name: files::name_below(root, place), path: path.clone() };
    program.files = found.iter().map(file).collect();
    program.entry = Some(program.files[0].name.clone());
    program.files.sort_by(|a, b| a.name.cmp(&b.name));
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}
