//! Which loose entries of a plain class are one student's.
//!
//! `a.py` and `a.c` stay two submissions, and so do `solution.py` and `solution (1).py`, which is what a browser
//! makes of two students' attachments.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::kinds;
use super::search::Search;
use super::tree::Node;
use crate::names;
use crate::source::{self, Dialect};

/// The entries that each stand for a student, the further entries of each by its name, and the names of spare ones.
pub fn sort_out(entries: Vec<Node>, search: &Search) -> (Vec<Node>, HashMap<String, Vec<Node>>, Vec<String>) {
    let is_document = |entry: &Node| !entry.is_folder() && kinds::document(&entry.name).is_some();
    let with_work: HashSet<_> =
        entries.iter().filter(|entry| !is_document(entry)).map(|entry| owner(entry, search).to_owned()).collect();
    let folders: HashMap<_, _> =
        entries.iter().filter(|entry| entry.is_folder()).map(|entry| (entry.name.clone(), entry.clone())).collect();
    let catalog = search.catalog;
    let has_java = entries.iter().any(|entry| catalog.dialect_of(&entry.name) == Some(Dialect::Java));
    let is_source = |entry: &&Node| catalog.of_file(&entry.name).is_some_and(|it| it.has_recipe);
    let with_source: HashSet<_> = entries.iter().filter(is_source).map(|entry| entry.title().to_owned()).collect();
    let present: HashSet<_> = entries.iter().map(|entry| entry.name.clone()).collect();
    // A notebook goes with its export, and a compiler's `a.js` with its `a.ts`.
    let first_form = |entry: &Node| {
        let source = source::compiled_from(&entry.name).filter(|source| present.contains(source));
        source.unwrap_or_else(|| source::module_name(&entry.name))
    };
    let is_spare = |entry: &Node| match &*names::extension(&entry.name) {
        _ if entry.is_folder() => false,
        _ if kinds::has_archive_name(&entry.name) => {
            folders.get(entry.title()).is_some_and(|unpacked| !search.candidates(unpacked).is_empty())
        }
        "class" if has_java => true,
        // Such as the `a.s` and `a.d` that a compiler leaves beside `a.c`.
        _ if catalog.of_file(&entry.name).is_some_and(|it| it.is_auxiliary && !it.has_recipe) => {
            with_source.contains(entry.title()) && !search.bytes_of(entry).starts_with(b"#!")
        }
        _ => is_document(entry) && with_work.contains(owner(entry, search)),
    };
    let (spare, mut entries): (Vec<_>, Vec<_>) = entries.into_iter().partition(is_spare);
    // The row is named after a source file without a copy's number.
    entries.sort_by_key(|entry| {
        (catalog.is_header(&entry.name), owner(entry, search) != entry.title(), first_form(entry) != entry.name)
    });

    let (mut leads, mut companions) = (Vec::new(), HashMap::<_, Vec<_>>::new());
    let mut known: HashMap<_, String> = HashMap::new();
    for entry in entries {
        let owner = owner(&entry, search).to_owned();
        let is_header = !entry.is_folder() && catalog.is_header(&entry.name);
        let kind = match () {
            _ if entry.is_folder() => entry.name.clone() + "/",
            _ if is_document(&entry) => "document".into(),
            _ => names::extension(&first_form(&entry)),
        };
        let kinds: BTreeSet<_> = match is_header {
            true => catalog.of_header(&entry.name).flat_map(|it| &it.extensions).map(|it| it.to_lowercase()).collect(),
            false => [kind.clone()].into(),
        };
        let mut joined = false;
        for lead in kinds.iter().filter_map(|kind| known.get(&(owner.clone(), kind.clone()))) {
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
    // The title of `a.d.ts` is `a.d`.
    let mut endings = search.catalog.of_header(&entry.name).flat_map(|it| &it.headers).filter(|it| it.contains('.'));
    let stem = endings.find_map(|it| entry.name.strip_suffix(it)?.strip_suffix('.'));
    let title = stem.unwrap_or(entry.title());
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
