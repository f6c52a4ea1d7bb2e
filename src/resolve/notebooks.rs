//! What is particular to notebooks: what they leave out, and the names that others import them by.

use crate::model::{Candidate, Decision, Entry};
use crate::names;
use crate::source::{self, File};

/// Records what a candidate's notebooks would have done in Jupyter and do not do here.
pub fn record_left_out(candidate: &mut Candidate, files: &[&File]) {
    for file in files {
        let Some(Ok(left_out)) = &file.notebook else { continue };
        let own = candidate.files.iter().find(|own| Some(&own.path) == file.path());
        let Some(own) = own.filter(|own| candidate.used.contains(&own.name)) else { continue };
        let name = format!("{}{}", candidate.folder, own.name);
        let is_whole_program = matches!(candidate.entry, Entry::Main { .. }) && candidate.used.len() == 1;
        let prints = || "print pprint display stdout write open".split(' ').any(|it| file.facts.names.contains(it));
        if is_whole_program && !prints() {
            candidate.decisions.push(Decision::NotebookPrintsNothing { file: name.clone() });
        }
        if !left_out.is_empty() {
            let commands = names::list(left_out.iter().cloned());
            candidate.decisions.push(Decision::LeftOutOfNotebook { file: name, commands });
        }
    }
}

/// The notebook as a `.py` file, if one of the teacher's files imports that and the student has none. A student's own
/// `import random` must not get their `random.ipynb`, as it would not in Jupyter.
pub fn as_imported(file: &File, beside: &[&File], teachers: &[File]) -> Option<File> {
    let name = Some(source::module_name(&file.name)).filter(|name| file.is_notebook() && *name != file.name)?;
    let title = |name: &str| names::title(&names::original(name).0).to_owned();
    let is_imported = teachers.iter().flat_map(|it| &it.facts.imports).any(|it| names::base(&it.path) == title(&name));
    let is_taken =
        |other: &File| other.dialect == file.dialect && !other.is_notebook() && title(&other.name) == title(&name);
    (is_imported && !beside.iter().copied().chain(teachers).any(is_taken)).then(|| File { name, ..file.clone() })
}
