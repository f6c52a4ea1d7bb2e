//! A hand-in that the cases' own shell commands build and start, laid out as the student's repository was.

use super::problems::without_other_problems;
use super::request::{Request, is_code};
use super::required::as_named;
use crate::model::{Candidate, Decision, EXECUTABLE, Entry, ProgramFile};
use crate::names;
use crate::source::{File, Kind};

/// `words` are those in the commands that could name files. `None` where there is nothing to run them on.
pub fn candidate(files: &[&File], words: &[String], request: &Request) -> Option<Candidate> {
    let files = without_other_problems(files, request);
    // `make` would take an executable from the student's own build for up to date.
    let has_source = files.iter().any(|file| file.dialect.is_native());
    let (leftovers, files): (Vec<&File>, Vec<_>) =
        files.into_iter().partition(|file| has_source && file.kind == Kind::MachineCode);
    let named =
        |file: &File| words.iter().filter_map(|word| Some((word, as_named(file, word)?))).max_by_key(|it| it.0.len());
    // An archive may wrap the repository in folders of its own. The commands show where its top is.
    let tops = files.iter().filter_map(|file| named(file).map(|(word, name)| &file.name[..name.len() - word.len()]));
    let around_code = names::common_folder(files.iter().filter(|file| is_code(file)).map(|file| &*file.name));
    let around_all = names::common_folder(files.iter().map(|file| &*file.name));
    let top = tops.min_by_key(|top| (names::is_aside(top), top.len())).unwrap_or(around_all.min(around_code));
    let inside = |name: &str| name.strip_prefix(top).map(str::to_owned);
    let files: Vec<_> = files.into_iter().filter(|file| file.name.starts_with(top)).collect();
    let main = files.iter().min_by_key(|file| (named(file).is_none(), file.language().is_none(), !is_code(file)))?;
    if !is_code(main) && named(main).is_none() {
        return None;
    }
    let mut candidate = Candidate {
        language: main.language().unwrap_or(EXECUTABLE).to_owned(),
        entry: Entry::Repository { file: inside(&main.name)? },
        files: files
            .iter()
            .filter_map(|it| Some(ProgramFile { name: inside(&it.name)?, path: it.path()?.clone() }))
            .collect(),
        used: files.iter().filter(|file| is_code(file)).filter_map(|file| inside(&file.name)).collect(),
        decisions: leftovers
            .iter()
            .map(|file| Decision::NotRead { file: file.name.clone(), cause: "an executable beside its source".into() })
            .collect(),
        ..Candidate::default()
    };
    candidate.data_files = candidate.files.iter().map(|file| (file.name.clone(), file.name.clone())).collect();
    for word in words.iter().filter(|word| candidate.files.iter().all(|file| file.name != **word)) {
        let renamed =
            files.iter().find(|file| as_named(file, word).and_then(|name| inside(&name)).as_ref() == Some(word));
        // A class of single files has them named after the students.
        let is_of_its_kind = |file: &&&File| is_code(file) && names::extension(word) == names::extension(&file.name);
        let lone = files.first().filter(|_| files.len() == 1 && named(files[0]).is_none()).filter(is_of_its_kind);
        if let Some(file) = renamed.or(lone).and_then(|file| inside(&file.name)) {
            candidate.data_files.push((word.clone(), file.clone()));
            candidate.decisions.push(Decision::Alias { file, name: word.clone(), is_certain: renamed.is_some() });
        }
    }
    Some(candidate)
}
