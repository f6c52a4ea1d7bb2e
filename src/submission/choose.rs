//! Picks, from all that a student handed in, the program for each problem.

use std::collections::HashSet;

use super::author::Author;
use super::gather::{Content, HandedIn, Item};
use super::superseded::{without_revised, without_rivals, without_spare_zips};
use super::{Search, kinds, mentions, names};
use crate::archive::Fault;
use crate::model::{Program, ProgramFile, Submission, Work};

/// An author's submission for each problem that the work is meant for.
pub fn submissions(author: &Author, handed_in: Result<HandedIn, Fault>, search: &Search) -> Vec<Option<Submission>> {
    let for_problem = |problem: usize| {
        let mut notes = author.notes.clone();
        let work = match &handed_in {
            Err(Fault::Machine(cause)) => Work::Unreachable(cause.clone()),
            Err(fault) => Work::Unusable(fault.to_string()),
            Ok(handed_in) => {
                notes.extend_from_slice(&handed_in.notes);
                match author.problem {
                    Some(_) => work(author, &handed_in.items, 0, &search.problems[problem..=problem], &mut notes),
                    None => work(author, &handed_in.items, problem, search.problems, &mut notes),
                }
                .or_else(|| (!author.is_sample).then(|| nothing_for(search.problems[problem], &handed_in.items)))?
            }
        };
        let (expectation, student) = (author.expectation.clone(), author.student.clone());
        Some(Submission { expectation, student, notes, ..Submission::new(&author.name, work) })
    };
    let is_meant = |problem| author.problem.is_none_or(|only| only == problem);
    (0..search.problems.len()).map(|problem| is_meant(problem).then(|| for_problem(problem)).flatten()).collect()
}

/// The work for one of `problems`, unless it is all named after the others.
fn work(author: &Author, items: &[Item], problem: usize, problems: &[&str], notes: &mut Vec<String>) -> Option<Work> {
    if let [Item { name, content: Content::Data(path), .. }] = items
        && author.is_direct
    {
        // Whoever names a file means it to be run, and building it explains best why it cannot be.
        let files = vec![ProgramFile { name: name.clone(), path: path.clone() }];
        return Some(Work::Program(Program { files, ..Program::default() }));
    }
    let items = &without_revised(items, notes)[..];
    // A folder around everything, such as a zip's own name, counts only where nothing inside it is named for a problem.
    let inner = claims(items, top_folder(items), problems);
    let has_program =
        |claims: &[Option<Claim>]| items.iter().zip(claims).any(|(item, claim)| item.is_code() && claim.is_some());
    let claims = if has_program(&inner) { inner } else { claims(items, "", problems) };
    let claimed = |wanted: Option<usize>| {
        let pairs =
            items.iter().copied().zip(&claims).filter(move |(_, claim)| claim.map(|claim| claim.problem) == wanted);
        pairs.map(|(item, _)| item)
    };
    let own: Vec<_> = claimed(Some(problem)).collect();
    if own.iter().any(|item| item.is_code()) {
        let own = without_spare_zips(own, notes);
        let beside = |item: &&Item| item.zip == own[0].zip && !own.iter().any(|known| std::ptr::eq(*known, *item));
        let (rest, all): (Vec<_>, Vec<_>) =
            (claimed(None).filter(beside).collect(), items.iter().copied().filter(beside).collect());
        let is_folder = items.iter().zip(&claims).any(|(item, claim)| {
            item.is_code() && claim.is_some_and(|claim| claim.problem == problem && claim.by_folder)
        });
        return Some(named_work(own, is_folder, &rest, &all, notes));
    }
    if has_program(&claims) {
        return (!own.is_empty()).then(|| program(own, [None; 2], notes));
    }
    let chosen = without_rivals(without_spare_zips(items.to_vec(), notes), notes);
    if problems.len() > 1 && !author.is_sample && !author.is_direct && chosen.iter().any(|item| item.is_code()) {
        notes.push("no program is named after a problem, so the same files were graded for each".into());
    }
    Some(program(chosen, [None; 2], notes))
}

#[derive(Clone, Copy)]
struct Claim {
    problem: usize,
    by_folder: bool,
}

/// Which problem each item is named after, by the outermost part of its path below `top` that is.
fn claims(items: &[&Item], top: &str, problems: &[&str]) -> Vec<Option<Claim>> {
    let claim = |item: &Item, problem_of: &dyn Fn(&str) -> Option<usize>| {
        let path = item.name.strip_prefix(top).unwrap_or(&item.name);
        let (folders, file) = path.rsplit_once('/').unwrap_or(("", path));
        let by_folder = folders.split('/').find_map(problem_of).map(|problem| Claim { problem, by_folder: true });
        by_folder.or_else(|| Some(Claim { problem: problem_of(names::stem(file))?, by_folder: false }))
    };
    let exact: Vec<_> = items.iter().map(|item| claim(item, &|name| names::problem_called(name, problems))).collect();
    if problems.len() == 1 {
        return exact;
    }
    let settled: HashSet<_> = items
        .iter()
        .zip(&exact)
        .filter(|(item, _)| item.is_code())
        .filter_map(|(_, claim)| Some((*claim)?.problem))
        .collect();
    let within = |name: &str| {
        let (problem, _) = names::problem_within(name, problems)?;
        (!settled.contains(&problem) && !kinds::is_test(name)).then_some(problem)
    };
    items.iter().zip(exact).map(|(item, exact)| exact.or_else(|| claim(item, &within))).collect()
}

/// The program around `own`, which is named after the problem. `rest` is named after none; `all` is all but `own`.
fn named_work<'a>(
    mut own: Vec<&'a Item>,
    is_folder: bool,
    rest: &[&'a Item],
    all: &[&'a Item],
    notes: &mut Vec<String>,
) -> Work {
    let is_project = |items: &[&Item]| items.iter().any(|item| item.is_build_file());
    let is_library = !is_project(&own) && mentions::is_imported(&own, rest);
    let mut starts =
        own.iter().filter(|item| item.is_code() && !kinds::is_header(&item.name) && item.name.contains('.'));
    let entry = starts.next().filter(|_| starts.next().is_none() && !is_folder && !is_library).copied();
    let is_rival = |item: &&Item| {
        let is_later = entry.is_some_and(|entry| entry.upload > 0 && item.upload > entry.upload);
        is_later && item.is_code() && !kinds::is_test(&item.name) && !mentions::is_imported(&[item], &own)
    };
    let rival = rest.iter().copied().filter(is_rival).max_by_key(|item| item.upload);
    if is_project(rest)
        && (!is_folder || own.iter().any(|item| item.name.split('/').any(|part| part == "src") && !is_project(&own)))
    {
        // The build file may name any file.
        own.extend(all);
    } else {
        if is_library || !is_folder {
            own.extend(rest);
        }
        mentions::add_imported(&mut own, all);
    }
    program(own, [entry, rival], notes)
}

/// `starts` are the entry and its rival, where names tell them.
fn program(items: Vec<&Item>, starts: [Option<&Item>; 2], notes: &mut Vec<String>) -> Work {
    if items.is_empty() {
        return Work::Unusable("nothing was handed in".into());
    } else if !items.iter().any(|item| item.is_code()) {
        return Work::Unusable(format!(
            "no program was handed in, only {}",
            names::list(items.iter().map(|item| describe(item)))
        ));
    }
    let refused: Vec<_> =
        items.iter().filter(|item| matches!(item.content, Content::Refused(_))).map(|item| describe(item)).collect();
    if !refused.is_empty() {
        notes.push(format!("left out {}", names::list(refused)));
    }
    let mut top = top_folder(&items);
    while !top.is_empty() && mentions::is_package(top, &items) {
        top = top[..top.len() - 1].trim_end_matches(|c| c != '/');
    }
    let file =
        |item: &Item| Some(ProgramFile { name: item.name.strip_prefix(top)?.to_owned(), path: item.path()?.clone() });
    let mut files: Vec<_> = items.iter().filter_map(|item| file(item)).collect();
    files.sort_by(|a, b| a.name.cmp(&b.name));
    let [entry, rival] = starts.map(|start| start.filter(|_| files.len() > 1).and_then(file).map(|file| file.name));
    Work::Program(Program { files, entry, rival, language: None })
}

/// The folder that holds the whole program, with its final slash.
fn top_folder<'a>(items: &[&'a Item]) -> &'a str {
    let common = |counts: &dyn Fn(&Item) -> bool| {
        let mut paths = items.iter().filter(|item| counts(item)).map(|item| item.name.as_str());
        let parent = |path: &'a str| &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        let mut folder = parent(paths.next().unwrap_or_default());
        for path in paths {
            while !path.starts_with(folder) {
                folder = parent(&folder[..folder.len() - 1]);
            }
        }
        folder
    };
    let of_code = common(&Item::is_code);
    if items.iter().any(|item| item.name.strip_prefix(of_code).is_some_and(kinds::is_build_file)) {
        return of_code;
    }
    common(&|item| item.is_code() || (item.path().is_some() && !kinds::is_paperwork(names::base(&item.name))))
}

fn describe(item: &Item) -> String {
    let what = match &item.content {
        Content::Code(_) => return format!("`{}`", item.name),
        Content::Data(_) => "not source code in a known language",
        Content::Document(kind) => kind,
        Content::Refused(why) => why,
    };
    format!("`{}` ({what})", item.name)
}

fn nothing_for(problem: &str, items: &[Item]) -> Work {
    let others = names::list(items.iter().filter(|item| item.is_code()).map(describe));
    Work::Unusable(format!("nothing was handed in for {problem}: no file or folder is named after it among {others}"))
}
