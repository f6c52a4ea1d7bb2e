//! Puts changed answers into their files.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use super::Change;
use crate::error::{Error, Result};
use crate::model::{Case, Home, Problem};
use crate::problem::{self, NewAnswer};
use crate::{files, text};

/// The new contents of each file that `changes` touch. Nothing is written yet.
pub fn drafts<'c>(problem: &Problem, changes: &'c [Change<'_>]) -> Result<Vec<(&'c Path, Vec<u8>)>> {
    let mut inline: BTreeMap<&Path, Vec<NewAnswer>> = BTreeMap::new();
    let mut drafts = Vec::new();
    refuse_disputed_files(problem, changes)?;
    for &Change { case, part, home, ref old, ref new } in changes {
        match home {
            Home::Inline { file, position } => {
                inline.entry(file).or_default().push(NewAnswer { case, position: *position, part, output: new })
            }
            Home::File(path) => drafts
                .push((path.as_path(), old.as_deref().map_or_else(|| new.clone(), |old| text::saved_like(old, new)))),
            Home::Nowhere => {
                return Err(Error::input(format!("the answer of {} cannot be written", case.name)).at(&problem.path));
            }
        }
    }
    for (file, answers) in inline {
        drafts.push((file, problem::with_answers(problem, file, &answers)?));
    }
    Ok(drafts)
}

/// Two answers may share a file only while they are the same, and no input is ever written over.
fn refuse_disputed_files(problem: &Problem, changes: &[Change<'_>]) -> Result<()> {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let new: HashMap<_, &[u8]> = changes
        .iter()
        .map(|change| ((&*change.case.name, change.part.map(ToString::to_string)), &*change.new))
        .collect();
    let programs =
        problem.reference.iter().flat_map(|program| &program.files).chain(problem.requirements.provided_files());
    let inputs = problem.cases.iter().flat_map(Case::input_paths);
    let sources: HashSet<_> = inputs.chain(programs.map(|file| file.path.as_path())).map(real).collect();
    let mut users = HashMap::new();
    for case in &problem.cases {
        for (part, answer) in case.expected.parts() {
            let Home::File(path) = &answer.home else { continue };
            let (name, own) = (&*case.name, new.get(&(&*case.name, Some(part.to_string()))));
            if own.is_some() && sources.contains(&real(path)) {
                return Err(
                    Error::input(format!("is the answer file of {name}, and also an input or the reference")).at(path)
                );
            }
            if let Some((other, _)) = users.insert(real(path), (name, own)).filter(|(_, theirs)| *theirs != own) {
                return Err(Error::input(format!(
                    "is the answer file of both {other} and {name}, whose answers differ"
                ))
                .at(path));
            }
        }
    }
    Ok(())
}

/// Replaces each file in one step.
pub fn save(drafts: &[(&Path, Vec<u8>)]) -> Result<()> {
    drafts.iter().try_for_each(|(path, contents)| files::replace(path, contents))
}
