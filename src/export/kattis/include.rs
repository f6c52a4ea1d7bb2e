//! The teacher's provided files, under `include`.

use super::languages;
use crate::error::Result;
use crate::export::draft::Draft;
use crate::export::file_names;
use crate::model::{Problem, Provided, Requirements};
use crate::names;
use crate::source::Catalog;

/// A package cannot say where a program starts. An included file is the start if it has its language's name for that.
const ENTRY_POINTS: [(&str, &str); 4] =
    [("python", "main.py"), ("javascript", "main.js"), ("java", "Main.java"), ("rust", "main.rs")];
/// In these the linker finds `main` in any file.
const LINKED: [&str; 3] = ["c", "cpp", "go"];

/// What keeps the provided files out of a package.
pub fn obstacles(problem: &Problem, catalog: &Catalog) -> Vec<String> {
    let mut found = Vec::new();
    for (language, Provided { files, main, aliases }) in &problem.requirements.provided {
        let all = files.iter().map(|file| &file.name).chain(aliases.iter().map(|(alias, _)| alias));
        let forbidden = all.filter(|name| !file_names::is_allowed(name));
        found.extend(forbidden.map(|name| format!("the provided file `{name}`, since the format forbids that name")));
        // A second copy of a source would be compiled too.
        let doubled = aliases.iter().filter(|(alias, _)| catalog.is_source(alias));
        found.extend(
            doubled.map(|(alias, name)| format!("the provided source `{name}`, which is also known as `{alias}`")),
        );
        let wanted = ENTRY_POINTS.iter().find(|(id, _)| id == language).map(|(_, name)| *name);
        match (main, wanted) {
            (Some(main), Some(wanted)) if main != wanted => {
                found.push(format!(
                    "`main: {main}`, since a package starts at an included file only if it is `{wanted}`"
                ));
            }
            (Some(_), None) if !LINKED.contains(&&**language) => found.push(format!("a `main` in {language}")),
            _ => {}
        }
    }
    found
}

pub fn write(problem: &Problem, catalog: &Catalog, draft: &mut Draft, notes: &mut Vec<String>) -> Result<()> {
    let requirements = &problem.requirements;
    // problemtools adds a language's own files to those under `default`, and refuses a name that is in both.
    let is_for_all = requirements.provided.keys().eq([Requirements::ANY_LANGUAGE])
        && !requirements.provided_files().any(|file| names::title(&file.name).eq_ignore_ascii_case("main"));
    let is_allowed = |id: &str| requirements.languages.is_empty() || requirements.languages.iter().any(|it| it == id);
    let folders = match is_for_all {
        true => vec![(Requirements::ANY_LANGUAGE, Requirements::ANY_LANGUAGE)],
        false => languages::CODES.into_iter().filter(|(id, _)| is_allowed(id) && catalog.id_of(id).is_some()).collect(),
    };
    for (id, code) in folders {
        let Some(provided) = requirements.provided_for(id) else { continue };
        for file in &provided.files {
            let aliases = provided.aliases.iter().filter(|(_, name)| *name == file.name).map(|(alias, _)| alias);
            for name in [&file.name].into_iter().chain(aliases) {
                draft.copy(&format!("include/{code}/{name}"), &file.path)?;
            }
        }
    }
    if requirements.provided.values().any(|provided| provided.main.is_some()) {
        notes.push("other judges do not set a student's own `main` aside, so there it may clash with yours".into());
    }
    Ok(())
}
