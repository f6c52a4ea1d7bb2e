//! Which loose entries of a plain class are one student's.
//!
//! `a.py` and `a.c` stay two submissions, and so do `solution.py` and `solution (1).py`, which is what a browser
//! makes of two students' attachments.

use std::collections::{HashMap, HashSet};

use super::kinds;
use super::search::Search;
use super::tree::Node;
use crate::names;

/// The entries that each stand for a student, the further entries of each by its name, and the names of spare ones.
pub fn sort_out(entries: Vec<Node>, search: &Search) -> (Vec<Node>, HashMap<String, Vec<Node>>, Vec<String>) {
    let is_document = |entry: &Node| !entry.is_folder() && kinds::document(&entry.name).is_some();
    let with_work: HashSet<_> =
        entries.iter().filter(|entry| !is_document(entry)).map(|entry| owner(entry, search).to_owned()).collect();
    let folders: HashMap<_, _> =
        entries.iter().filter(|entry| entry.is_folder()).map(|entry| (entry.name.clone(), entry.clone())).collect();
    let has_java = entries.iter().any(|entry| names::extension(&entry.name) == "java");
    let is_spare = |entry: &Node| match &*names::extension(&entry.name) {
        _ if entry.is_folder() => false,
        _ if kinds::has_archive_name(&entry.name) => {
            folders.get(entry.title()).is_some_and(|unpacked| !search.candidates(unpacked).is_empty())
        }
        "class" if has_java => true,
        _ => is_document(entry) && with_work.contains(owner(entry, search)),
    };
    let (spare, mut entries): (Vec<_>, Vec<_>) = entries.into_iter().partition(is_spare);
    // The row is named after a source file without a copy's number.
    entries.sort_by_key(|entry| (kinds::is_header(&entry.name), owner(entry, search) != entry.title()));

    let (mut leads, mut companions) = (Vec::new(), HashMap::<_, Vec<_>>::new());
    let mut known: HashMap<_, String> = HashMap::new();
    for entry in entries {
        let owner = owner(&entry, search).to_owned();
        let is_header = kinds::is_header(&entry.name);
        let kind = match () {
            _ if entry.is_folder() => entry.name.clone() + "/",
            _ if is_document(&entry) => "document".into(),
            _ => names::extension(&entry.name),
        };
        let kinds = if is_header { vec!["c", "cpp", "cc", "cxx"] } else { vec![kind.as_str()] };
        let mut joined = false;
        for lead in kinds.iter().filter_map(|&kind| known.get(&(owner.clone(), kind.to_owned()))) {
            // Equal names differ on disk in their Unicode form only, and are no copies.
            if *lead != entry.name {
                companions.entry(lead.clone()).or_default().push(entry.clone());
                joined = true;
            }
        }
        if !joined {
            known.insert((owner, kind), entry.name.clone());
            leads.push(entry);
        }
    }
    (leads, companions, spare.into_iter().map(|entry| entry.name).collect())
}

/// An entry's title without the ` (1)` of a copy, unless any student might have chosen that name.
fn owner<'a>(entry: &'a Node, search: &Search) -> &'a str {
    const COMMON: &str = "solution sol main answer code program submission homework hw assignment lab project task \
                          exercise problem untitled student";
    let title = entry.title();
    let is_copy = |&(_, number): &(&str, &str)| matches!(number.parse::<u8>(), Ok(1..=99));
    let Some((rest, _)) = title.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')).filter(is_copy) else {
        return title;
    };
    let (rest, slug) = (rest.trim_end(), names::slug(rest));
    let is_common = slug.is_empty()
        || names::among(&slug, COMMON)
        || (names::among(slug.trim_end_matches(char::is_numeric), COMMON) && !names::is_one_student(rest))
        || names::problem_called(rest, search.problems).is_some();
    if is_common { title } else { rest }
}
