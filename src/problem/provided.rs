//! Finds the teacher's `main` among provided files, where nothing states it.

use crate::model::{HandedFile, Provided, Requirements};
use crate::names;
use crate::source::{Catalog, Dialect, File};

/// By these names a package's file takes the place of the student's entry point.
const ENTRY_POINTS: &str = "main.py __main__.py main.js main.ts Main.java main.rs main.kt main.php main.lisp main.cl";

/// Gives each language its `main`, and returns their names.
pub fn infer_mains(requirements: &mut Requirements, catalog: &Catalog) -> Vec<String> {
    let mut found = Vec::new();
    for (key, provided) in requirements.provided.clone() {
        // A file that cannot be read is reported when submissions are resolved.
        let files = File::read_all(provided.files.iter().map(HandedFile::from).collect(), catalog, None, None)
            .unwrap_or_default();
        for language in &catalog.0 {
            let is_for_it = key == language.id
                || key == Requirements::ANY_LANGUAGE && !requirements.provided.contains_key(&language.id);
            let own: Vec<_> = files.iter().filter(|file| is_for_it && file.language() == Some(&language.id)).collect();
            if let Some(main) = main_among(&own) {
                found.push(main.name.clone());
                requirements
                    .provided
                    .insert(language.id.clone(), Provided { main: Some(main.name.clone()), ..provided.clone() });
            }
        }
    }
    found
}

fn main_among<'a>(files: &[&'a File]) -> Option<&'a File> {
    // An executable has room for only one `main`. A Java or C# class may have one that only demonstrates it, and any script
    // runs.
    let is_program = |file: &&&File| {
        let is_meant = file.dialect.is_native()
            || file.dialect == Dialect::Go
            || file.dialect.has_main_classes() && file.facts.reads_input;
        is_meant && file.facts.has_main && !file.facts.may_be_library
    };
    let programs: Vec<_> = files.iter().filter(is_program).collect();
    let by_name = files.iter().find(|file| names::among(&file.name, ENTRY_POINTS));
    by_name.or(programs.first().copied().filter(|_| programs.len() == 1)).copied()
}
