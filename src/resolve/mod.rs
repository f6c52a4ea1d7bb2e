//! Decides what a student's program is: files and their facts in, ranked candidates and decisions out.
//!
//! It never touches the disk or runs anything. What the teacher states wins, then what the course site states, and all
//! else is a guess that leaves its rivals among the candidates. `docs/programs.md` gives the rules to users.

mod assemble;
mod candidates;
mod encodings;
mod languages;
mod likelihood;
mod links;
mod notebooks;
mod outputs;
mod packages;
mod problems;
mod projects;
mod provided;
mod ranking;
mod repository;
mod request;
mod required;
mod start;
mod tested;
mod uploads;

use self::candidates::candidates;
pub use self::request::{Coursework, Request, find_entry};
use crate::model::units::show_size;
use crate::model::{
    Candidate, Content, Decision, Entry, Likelihood, Resolution, Signature, SolutionForm, Stated, Work,
};
use crate::names;
use crate::source::{File, Kind, NotebookFault};
use crate::text;

const MOST_CANDIDATES: usize = 4;

/// `None` where every program among `files` is named after another problem.
pub fn resolve(files: &[File], request: &Request) -> Option<Work> {
    let stated = request.stated.entry.as_deref().map(|entry| find_entry(files, entry).ok_or(entry)).transpose();
    let stated = match stated {
        Ok(stated) => stated,
        Err(entry) => return Some(Work::Missing(format!("its entry point `{entry}` was not found"))),
    };
    let (files, mut decisions) = uploads::newest(files, stated, request);
    let output_names = &request.coursework.output_names;
    if stated.is_none() && !output_names.cases().is_empty() {
        if let Some(only) = outputs::candidate(&files, request) {
            decisions.extend(not_read(&files));
            return Some(Work::Program(Resolution { candidates: vec![only], decisions }));
        } else if !files.iter().any(|file| request::is_code(file)) {
            return Some(outputs::lack(&files, output_names).map_or_else(|| no_program(&files), Work::Unusable));
        }
        // The problem's own solutions are resolved alone, and may well be programs.
        decisions.extend((!request.problems.is_empty()).then_some(Decision::ProgramForOutputs));
    }
    let settled = languages::settle(&files, stated, request);
    let files: Vec<_> = settled.files.iter().collect();
    let requirements = &request.coursework.requirements;
    if let Some(words) = &requirements.repository {
        let Some(only) = repository::candidate(&files, words, request) else { return Some(no_program(&files)) };
        decisions.extend(not_read(&files));
        return Some(Work::Program(Resolution { candidates: vec![only], decisions }));
    }
    let required = match required::find(&files, stated, &required::wanted(&files, request.coursework)) {
        Ok(required) => required,
        Err(_) if !files.iter().any(|file| request::is_code(file)) => return Some(no_program(&files)),
        Err(cause) => return Some(Work::Unusable(cause)),
    };
    let files = required::without_unwanted_builds(required::as_required(&files, &required), request.coursework);
    let stated =
        stated.map(|stated| required.iter().find(|it| it.file.path() == stated.path()).map_or(stated, |it| &it.file));
    let mut candidates = match requirements.has_only_tests {
        true => tested::candidates(&files, stated, request),
        false => candidates(&files, stated, request),
    };
    if candidates.is_empty() && !files.iter().any(|file| request::is_code(file)) {
        return Some(no_program(&files));
    } else if candidates.is_empty() {
        let is_meant_for_it = requirements.has_only_tests && request.problems.len() < 2;
        return is_meant_for_it.then(|| Work::Unusable(required::lack(&requirements.tested, &files)));
    }
    if stated.is_none() && !requirements.has_only_tests {
        match candidates::from_helper_script(&files, &settled.set_aside, &candidates[0], request) {
            Some(last_resort) => candidates.push(last_resort),
            None => decisions.extend(candidates::untried_scripts(&settled.set_aside)),
        }
    }
    if let Some(cause) = request.signature.and_then(|it| other_form(&candidates[0], &files, requirements.form?, it)) {
        return Some(Work::Unusable(cause));
    }
    provided::give_headers_a_language(&mut candidates, &files, request.coursework);
    let language = candidates[0].language.clone();
    candidates.retain(|it| requirements.languages.is_empty() || requirements.languages.contains(&it.language));
    if candidates.iter().all(|candidate| candidate.likelihood == Likelihood::LastResort) {
        let allowed = requirements.languages.join(", ");
        return Some(Work::Unusable(format!("this problem takes only {allowed}, not {language}")));
    }
    let is_in_program = |file: &&&File| assemble::name_in(&candidates[0], file).is_some();
    let size = || files.iter().filter(is_in_program).map(|file| file.size).sum::<u64>();
    if let Some(limit) = requirements.code_limit.filter(|&limit| size() > limit) {
        return Some(Work::Unusable(format!("its files are over this problem's limit of {}", show_size(limit))));
    }
    if !requirements.has_only_tests {
        candidates = provided::with_provided_files(&files, stated, candidates, request);
        let are_tested = !requirements.tested.is_empty();
        candidates.iter_mut().filter(|_| are_tested).for_each(|it| tested::add_names(it, &files, request));
    }
    required::keep_those_that_use(&mut candidates, &required);
    candidates.iter_mut().for_each(|candidate| notebooks::record_left_out(candidate, &files));
    decisions.extend(required.iter().filter_map(|it| it.decision.clone()));
    candidates[0].likelihood = Likelihood::Plausible;
    notebooks::add_those_without_broken_cells(&mut candidates, &files);
    let beyond = candidates.split_off(candidates.len().min(MOST_CANDIDATES));
    let rivals =
        beyond.iter().filter(|candidate| candidate.likelihood == Likelihood::Plausible && candidate.variant.is_none());
    let rivals: Vec<_> = rivals.map(|candidate| candidate.summary().entry).take(8).collect();
    decisions.extend((!rivals.is_empty()).then_some(Decision::TooManyCandidates { files: rivals }));
    decisions.extend(not_read(&files));
    Some(Work::Program(Resolution { candidates, decisions }))
}

fn not_read(files: &[&File]) -> impl Iterator<Item = Decision> {
    let unread = files.iter().filter_map(|file| match &file.content {
        Content::Unreadable(cause) | Content::OverLimit(cause) => {
            Some(Decision::NotRead { file: file.name.clone(), cause: cause.clone() })
        }
        _ => None,
    });
    unread.take(100)
}

/// The same as [`resolve`] for files that are all one program, whatever they are named after.
pub fn program(files: &[File], stated: &Stated, signature: Option<&Signature>, coursework: &Coursework) -> Work {
    let request = Request { problems: &[], problem: 0, expects_names: false, signature, stated, coursework };
    resolve(files, &request).unwrap_or_else(|| Work::Unusable("it has no program".into()))
}

/// Says so if the likeliest candidate is not of the one form that the problem accepts.
fn other_form(likeliest: &Candidate, files: &[&File], form: SolutionForm, signature: &Signature) -> Option<String> {
    let path = &likeliest.files.iter().find(|file| file.name == likeliest.entry.file())?.path;
    let file = files.iter().find(|file| file.path() == Some(path));
    let runs = file.is_none_or(|file| file.facts.has_main || !matches!(file.kind, Kind::Source(_) | Kind::Header(_)));
    match form {
        SolutionForm::Function if runs && !matches!(likeliest.entry, Entry::Function { .. }) => {
            Some(format!("this problem asks for the function `{signature}`, and not for a whole program"))
        }
        SolutionForm::Program if !runs => Some("this problem asks for a whole program, which reads its input".into()),
        _ => None,
    }
}

fn no_program(files: &[&File]) -> Work {
    let described = files.iter().map(|file| match &file.content {
        Content::File(_) => format!("`{}` (not source code in a known language)", file.name),
        Content::Document(what, _) => format!("`{}` ({what})", file.name),
        Content::Unreadable(cause) | Content::OverLimit(cause) => format!("`{}` ({cause})", file.name),
    });
    let described = text::short_list(described);
    let is_plainly_no_program =
        |file: &&File| matches!(file.content, Content::Document(..)) || names::is_paperwork(&file.name);
    let has_other_kernel = |file: &&File| matches!(file.notebook, Some(Err(NotebookFault::OtherKernel(_))));
    match files {
        _ if files.iter().any(has_other_kernel) => Work::Unreachable(format!("nothing here can be run: {described}")),
        [] => Work::Missing("nothing was handed in".into()),
        _ if files.iter().any(|file| matches!(file.content, Content::OverLimit(_))) => {
            Work::Unusable(format!("a limit kept the hand-in from being read: {described}"))
        }
        _ if files.iter().all(is_plainly_no_program) => {
            Work::Missing(format!("no program was handed in, only {described}"))
        }
        _ => Work::Unusable(format!("no program was handed in, only {described}")),
    }
}

/// What a student is told whose programs are all named after other problems.
pub fn nothing_for(problem: &str, files: &[File]) -> Work {
    let others = files.iter().filter(|file| file.kind != Kind::Other).map(|file| format!("`{}`", file.name));
    let others = text::short_list(others);
    Work::Missing(format!("nothing was handed in for {problem}: no file or folder is named after it among {others}"))
}
