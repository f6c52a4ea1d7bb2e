//! What a course site states: a new upload of a file replaces the earlier one.

use std::collections::{BTreeMap, BTreeSet};

use super::request::Request;
use crate::model::{Decision, Upload};
use crate::names;
use crate::source::File;

/// The files without those that were uploaded again, but with the one that the teacher has `stated`.
///
/// Canvas stores a second `a.py` as `a-1.py`. Without an `a.py`, the names `a-1.py` and `a-2.py` may as well be two
/// tasks, so both stay. The sites that give times keep each attempt apart, and rename nothing.
pub fn newest<'a>(files: &'a [File], stated: Option<&File>, request: &Request) -> (Vec<&'a File>, Vec<Decision>) {
    let uploads: BTreeSet<&Upload> = files.iter().filter_map(|file| file.upload.as_ref()).collect();
    let is_asked_for = |name: &str| {
        let title = names::stem(name);
        let asks = |file: &File| {
            let paths = file.facts.imports.iter().map(|it| &*it.path).chain(file.facts.paths.iter().map(|it| &**it));
            paths.map(names::base).any(|base| base == title || names::stem(base) == title)
        };
        let is_for_a_case = request.coursework.output_names.cases_for(name).is_some();
        names::problem_called(title, request.problems).is_some() || is_for_a_case || files.iter().any(asks)
    };
    let mut versions: BTreeMap<String, Vec<&Upload>> = BTreeMap::new();
    for &upload in &uploads {
        let (original, _) = names::original(&upload.name);
        // A ` (1)` comes from the student's own computer, and a `.txt` from their editor.
        let is_sites_doing = upload.name.strip_prefix(names::stem(&original)).is_some_and(|end| end.starts_with('-'));
        let is_again =
            is_sites_doing && upload.time.is_none() && versions.contains_key(&original) && !is_asked_for(&upload.name);
        versions.entry(if is_again { original } else { upload.name.clone() }).or_default().push(upload);
    }
    let (mut replaced, mut decisions) = (BTreeSet::new(), Vec::new());
    for versions in
        versions.values().filter(|all| !all.iter().any(|&it| stated.and_then(|file| file.upload.as_ref()) == Some(it)))
    {
        let Some((later, earlier)) = versions.split_last() else { continue };
        for earlier in earlier {
            replaced.insert(*earlier);
            decisions.push(Decision::Replaced { earlier: earlier.name.clone(), later: later.name.clone() });
        }
    }
    decisions.dedup();
    let mut kept: Vec<_> =
        files.iter().filter(|file| file.upload.as_ref().is_none_or(|it| !replaced.contains(it))).collect();
    kept.sort_by_key(|file| (&file.name, std::cmp::Reverse(&file.upload)));
    kept.dedup_by(|a, b| a.name == b.name);
    (kept, decisions)
}
