//! Which problem each of a student's files is named after.

use super::request::{Request, is_code};
use crate::names;
use crate::source::File;

#[derive(Debug, Clone, Copy)]
pub struct Claim<'a> {
    pub problem: usize,
    /// The name is the problem's id, and does not merely have it among its words.
    pub is_exact: bool,
    /// The folder that has the name, with its final `/`, unless the file itself has.
    pub folder: Option<&'a str>,
}

/// For each file, the outermost part of its path that is named after a problem.
pub fn claims<'a>(files: &[&'a File], problems: &[&str]) -> Vec<Option<Claim<'a>>> {
    let below = |top: &str| files.iter().map(|file| claim(&file.name, top, problems)).collect::<Vec<_>>();
    let inner = below(names::common_folder(files.iter().filter(|file| is_code(file)).map(|file| &*file.name)));
    // A folder around everything, such as an archive's own name, counts only where nothing inside it has a claim.
    if files.iter().zip(&inner).any(|(file, claim)| is_code(file) && claim.is_some()) { inner } else { below("") }
}

/// The files that could be read, apart from those in another problem's folder.
pub fn without_other_problems<'a>(files: &[&'a File], request: &Request) -> Vec<&'a File> {
    let is_elsewhere =
        |claim: &Option<Claim>| claim.is_some_and(|it| it.folder.is_some() && it.problem != request.problem);
    let own = files.iter().zip(claims(files, request.problems)).filter(|(_, claim)| !is_elsewhere(claim));
    own.map(|(&file, _)| file).filter(|file| file.path().is_some()).collect()
}

fn claim<'a>(path: &'a str, top: &str, problems: &[&str]) -> Option<Claim<'a>> {
    let mut parts: Vec<_> = names::ancestors(path).filter(|folder| folder.len() > top.len()).map(Some).collect();
    parts.reverse();
    parts.push(None);
    let name = |part: Option<&'a str>| part.map_or(names::title(path), |it| names::base(it.trim_end_matches('/')));
    let exact = parts.iter().find_map(|&folder| {
        let of_original = || names::problem_called(names::title(&names::original(path).0), problems);
        let problem =
            names::problem_called(name(folder), problems).or_else(|| folder.is_none().then(of_original)?)?;
        Some(Claim { problem, is_exact: true, folder })
    });
    let within = |&folder: &Option<&'a str>| {
        Some(Claim { problem: names::problem_within(name(folder), problems)?.0, is_exact: false, folder })
    };
    exact.or_else(|| parts.iter().find_map(within))
}
