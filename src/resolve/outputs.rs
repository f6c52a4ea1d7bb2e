//! The hand-in of an output-only problem: which file is which case's output.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::request::{Request, is_code};
use crate::model::{Candidate, Decision, Entry, NamedCases, OUTPUTS, OutputNames, ProgramFile};
use crate::names;
use crate::source::{File, Kind};
use crate::text;

const MOST_FILES_NAMED: usize = 8;

/// A file that is named after a case.
struct Output<'a> {
    file: &'a File,
    parts: usize,
    is_copy: bool,
    /// Its name fits other cases as well.
    is_shared: bool,
}

impl Output<'_> {
    /// Higher for the likelier of a case's files. A `.txt` may be a copy of the input, and a folder may hold old work.
    fn rank(&self) -> impl Ord + use<> {
        let File { name, upload, .. } = self.file;
        let is_called_output = names::has_word(name, "out ans output outputs answer answers");
        (
            self.parts,
            is_called_output,
            upload.as_ref().map(|it| it.serial),
            Reverse(name.matches('/').count()),
            self.is_copy,
        )
    }
}

/// `None` unless the problem is output-only and some file is named after one of its cases.
pub fn candidate(files: &[&File], request: &Request) -> Option<Candidate> {
    let output_names = &request.coursework.output_names;
    let is_for_other =
        |folder: &str| names::problem_called(folder, request.problems).is_some_and(|it| it != request.problem);
    let is_usable = |file: &&File| {
        file.path().is_some() && file.kind != Kind::MachineCode && !file.name.rsplit('/').skip(1).any(is_for_other)
    };
    let files: Vec<_> = files.iter().copied().filter(is_usable).collect();
    let (mut by_case, mut unnamed) = (BTreeMap::<&String, Vec<Output>>::new(), Vec::new());
    for &file in &files {
        let is_alone = files.len() == 1 && output_names.cases().len() == 1 && !is_code(file);
        let only_case = || is_alone.then(|| NamedCases { cases: output_names.cases(), parts: 0 });
        let exact = output_names.cases_for(&file.name).or_else(only_case);
        let is_copy = exact.is_none();
        match exact.or_else(|| cases_for_copy(output_names, &file.name)) {
            Some(NamedCases { cases, parts }) => {
                let output = || Output { file, parts, is_copy, is_shared: cases.len() > 1 };
                cases.iter().for_each(|case| by_case.entry(case).or_default().push(output()));
            }
            None if output_names.may_be_output(&file.name) && !names::is_paperwork(&file.name) => {
                unnamed.push(&file.name)
            }
            None => {}
        }
    }
    let (mut chosen, mut decisions) = (BTreeMap::new(), Vec::new());
    for (&case, outputs) in &by_case {
        let best = outputs.iter().max_by_key(|output| output.rank())?;
        if best.is_copy || best.is_shared || outputs.iter().filter(|it| it.parts == best.parts).count() > 1 {
            decisions.push(Decision::OutputChosen { case: case.clone(), file: best.file.name.clone() });
        }
        chosen.insert(case.clone(), best.file);
    }
    if chosen.len() < output_names.cases().len() && !unnamed.is_empty() {
        decisions
            .push(Decision::OutputsForNoCase { files: unnamed.into_iter().take(MOST_FILES_NAMED).cloned().collect() });
    }
    decisions.extend(
        files.iter().find(|file| is_code(file)).map(|file| Decision::ProgramNotRun { file: file.name.clone() }),
    );
    let used: BTreeMap<_, _> =
        chosen.values().filter_map(|file| Some((file.name.clone(), file.path()?.clone()))).collect();
    let by_case = chosen.into_iter().map(|(case, file)| (case, file.name.clone())).collect();
    Some(Candidate {
        language: OUTPUTS.to_owned(),
        entry: Entry::Outputs { file: used.keys().next()?.clone(), by_case },
        used: used.keys().cloned().collect(),
        files: used.into_iter().map(|(name, path)| ProgramFile { name, path }).collect(),
        decisions,
        ..Candidate::default()
    })
}

/// A browser saves a second `1.out` as `1 (1).out`, and Canvas as `1-1.out`.
fn cases_for_copy<'a>(output_names: &'a OutputNames, name: &str) -> Option<NamedCases<'a>> {
    let is_copy = output_names.may_be_output(name) && !names::original(name).1.is_empty();
    let (before_number, _) = name.rsplit_once(['-', '(']).filter(|_| is_copy)?;
    output_names.cases_for(before_number.trim_end())
}

/// What a student is told who handed in neither outputs nor a program.
pub fn lack(files: &[&File], output_names: &OutputNames) -> Option<String> {
    let first = output_names.cases().first().filter(|_| !files.is_empty())?;
    let found = text::short_list(files.iter().map(|file| format!("`{}`", file.name)));
    Some(format!(
        "this problem takes an output file for each case, such as `{first}.out`, and there is none among {found}"
    ))
}
