//! Makes a submission ready for a package: holds it to the package's terms, and lays the included files over it.

use std::path::Path;

use crate::files;
use crate::language::Languages;
use crate::model::units::{MIB, show_size};
use crate::model::{Admission, Program, ProgramFile, Work};

/// What is graded in place of `work`.
pub fn admit(work: &Work, admission: &Admission, languages: &Languages) -> Work {
    let Work::Program(program) = work else { return work.clone() };
    let Some(language) = languages.identify(program) else { return work.clone() };
    if !admission.languages.is_empty() && !admission.languages.contains(&language) {
        return Work::Unusable(format!("this problem takes only {}, not {language}", admission.languages.join(", ")));
    }
    let size: u64 = program.files.iter().filter_map(|file| file.path.metadata().ok()).map(|data| data.len()).sum();
    if let Some(limit) = admission.code_limit.filter(|&limit| size > limit) {
        return Work::Unusable(format!("its files are over this problem's limit of {}", show_size(limit)));
    }
    let Some(included) = admission.includes.get(&language).or_else(|| admission.includes.get("default")) else {
        return work.clone();
    };
    let whole = overlay(program, included, &language);
    let is_opened = |file: &&ProgramFile| !languages.is_source(&file.name) && is_named_as_data(&file.name, &whole);
    match included.files.iter().find(is_opened) {
        Some(data) => Work::Unreachable(format!(
            "it opens {} of include/, and included data files are not supported: programs run in an empty folder",
            data.name
        )),
        None => Work::Program(whole),
    }
}

fn overlay(program: &Program, included: &Program, language: &str) -> Program {
    let mut whole = program.clone();
    whole.files.retain(|own| included.files.iter().all(|file| file.name != own.name));
    whole.files.extend_from_slice(&included.files);
    whole.files.sort_by(|a, b| a.name.cmp(&b.name));
    let is_driver =
        |file: &&ProgramFile| ["main.py", "__main__.py", "main.js", "Main.java", "main.rs"].contains(&&*file.name);
    match (included.files.iter().find(is_driver), &program.files[..]) {
        (Some(driver), _) => (whole.entry, whole.rival) = (Some(driver.name.clone()), None),
        // In a script language any file can be the start, and an included helper must not be taken for it.
        (None, [only]) if ["python", "javascript"].contains(&language) => whole.entry = Some(only.name.clone()),
        _ => {}
    }
    whole
}

/// Whether some file names `name` as a string, other than to have it compiled in.
fn is_named_as_data(name: &str, program: &Program) -> bool {
    let text = |path: &Path| String::from_utf8_lossy(&files::read(path, 8 * MIB).unwrap_or_default()).into_owned();
    let quoted = [format!("{name}\""), format!("{name}'")];
    let opens = |line: &str| {
        quoted.iter().any(|quoted| line.contains(quoted))
            && !["#include", "# include", "include_str!", "include_bytes!", "require("]
                .iter()
                .any(|way| line.contains(way))
    };
    program.files.iter().any(|file| file.name != name && text(&file.path).lines().any(opens))
}

/// The first of these programs that can run on this machine, or else the first.
pub(super) fn first_runnable(programs: Vec<Program>, languages: &Languages) -> Option<Program> {
    programs.iter().find(|program| languages.plan(program, None).is_ok()).or(programs.first()).cloned()
}
