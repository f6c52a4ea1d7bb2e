//! Which case of an output-only problem a file is for, by its name.

use std::collections::{HashMap, HashSet};

use super::Problem;
use crate::names;

/// The names of the cases that take an output file. Empty for any other kind of problem.
#[derive(Debug, Clone, Default)]
pub struct OutputNames {
    /// The cases whose names end so. Keys are whole parts of a name, in lower case.
    by_ending: HashMap<String, Vec<String>>,
    groups: HashSet<String>,
    cases: Vec<String>,
}

/// The cases that a file is for.
pub struct NamedCases<'a> {
    /// Several where the file's name does not tell `sample/1` from `secret/1`.
    pub cases: &'a [String],
    /// How many parts of the file's path agree with their names.
    pub parts: usize,
}

/// `a/b/c`, `b/c` and `c` for the first.
fn endings(path: &str) -> impl Iterator<Item = &str> {
    [path].into_iter().chain(path.match_indices('/').map(|(at, _)| &path[at + 1..]))
}

impl OutputNames {
    pub fn of<'a>(problems: impl IntoIterator<Item = &'a Problem>) -> Self {
        let mut all = Self::default();
        for case in
            problems.into_iter().filter(|problem| problem.rules.is_output_only).flat_map(|problem| &problem.cases)
        {
            let name = case.name.to_lowercase();
            for ending in endings(&name) {
                all.by_ending.entry(ending.to_owned()).or_default().push(case.name.clone());
            }
            all.groups.extend(name.rsplit('/').skip(1).map(str::to_owned));
            all.cases.push(case.name.clone());
        }
        all
    }

    pub fn cases(&self) -> &[String] {
        &self.cases
    }

    pub fn is_group(&self, folder: &str) -> bool {
        self.groups.contains(&folder.to_lowercase())
    }

    /// Whether a file has an extension that outputs are given.
    pub fn may_be_output(&self, path: &str) -> bool {
        !self.cases.is_empty() && names::among(&names::extension(path), "out ans txt output")
    }

    /// A file without such an extension counts too, if all of its name is a case's.
    pub fn cases_for(&self, path: &str) -> Option<NamedCases<'_>> {
        let path = path.to_lowercase();
        let without_extension = |path| if self.may_be_output(path) { names::stem(path) } else { path };
        // An editor may put `.txt` after the real extension.
        let stems = [&*path, without_extension(&path), without_extension(names::without_txt(&path))];
        let found = stems.into_iter().flat_map(endings).filter_map(|ending| {
            Some(NamedCases { cases: self.by_ending.get(ending)?, parts: ending.split('/').count() })
        });
        found.min_by_key(|named| std::cmp::Reverse(named.parts))
    }
}
