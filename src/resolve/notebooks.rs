//! What is particular to notebooks: what they leave out, and the names that others import them by.

use crate::model::{Candidate, Decision, Entry, Likelihood, Variant};
use crate::names;
use crate::source::{self, File, NotebookFacts};
use crate::text;

/// The notebooks that a candidate uses, each with its name in the hand-in.
fn used<'a>(candidate: &Candidate, files: &[&'a File]) -> Vec<(String, &'a File, &'a NotebookFacts)> {
    let as_used = |&file: &&'a File| {
        let facts = file.notebook.as_ref()?.as_ref().ok()?;
        let own = candidate.files.iter().find(|own| Some(&own.path) == file.path())?;
        candidate.used.contains(&own.name).then(|| (format!("{}{}", candidate.folder, own.name), file, facts))
    };
    files.iter().filter_map(as_used).collect()
}

/// In Jupyter a cell with a syntax error keeps no other from running, so its author may never have cared about it.
pub fn add_those_without_broken_cells(candidates: &mut Vec<Candidate>, files: &[&File]) {
    let without = |candidate: &Candidate| match &used(candidate, files)[..] {
        [(.., facts)] if !facts.broken_cells.is_empty() && candidate.variant.is_none() => Some(Candidate {
            variant: Some(Variant::WithoutCells(facts.broken_cells.clone())),
            likelihood: candidate.likelihood.max(Likelihood::Unlikely),
            ..candidate.clone()
        }),
        _ => None,
    };
    let variants: Vec<_> = candidates.iter().filter_map(without).collect();
    if !variants.is_empty() {
        candidates.extend(variants);
        candidates[1..].sort_by_key(|candidate| candidate.likelihood);
    }
}

/// Records what a candidate's notebooks would have done in Jupyter and do not do here.
pub fn record_left_out(candidate: &mut Candidate, files: &[&File]) {
    for (name, file, NotebookFacts { left_out, .. }) in used(candidate, files) {
        let is_whole_program = matches!(candidate.entry, Entry::Main { .. }) && candidate.used.len() == 1;
        let prints = || "print pprint display stdout write open".split(' ').any(|it| file.facts.names.contains(it));
        if is_whole_program && !prints() {
            candidate.decisions.push(Decision::NotebookPrintsNothing { file: name.clone() });
        }
        if !left_out.is_empty() {
            let commands = text::short_list(left_out.iter().cloned());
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
