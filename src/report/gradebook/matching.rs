//! Which row of a sheet is whose. Anything doubtful is left for the teacher.

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;

use super::cells::Row;
use super::sheet::{Sheet, id_in};
use crate::model::{Site, Student};
use crate::report::roster::StudentWork;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Match {
    ById(usize),
    ByName(usize),
    /// The rows that it could be, or the one row that another submission fits too.
    Ambiguous(Vec<usize>),
    Missing,
}

type Index = HashMap<String, BTreeSet<usize>>;

/// A match for each entry. No two of them settle on one row.
pub fn pair(sheet: &Sheet, entries: &[&StudentWork]) -> Vec<Match> {
    let (mut ids, mut names, mut teams) = (Index::new(), Index::new(), Index::new());
    let logins = login_columns(sheet);
    for (place, row) in sheet.students.iter().enumerate() {
        let add = |index: &mut Index, key: String| index.entry(key).or_default().insert(place);
        add(&mut ids, id_in(sheet.site, row.text(sheet.id)).unwrap_or_default().to_owned());
        for key in row_keys(sheet, row, &logins) {
            add(&mut names, key);
        }
        // Moodle's group column lies between the name and the grade.
        for column in (sheet.id + 2..sheet.grade).filter(|_| sheet.site == Site::Moodle) {
            add(&mut teams, words(row.text(column)).concat());
        }
    }
    teams.retain(|key, _| !key.is_empty() && !names.contains_key(key));
    let mut matches: Vec<_> = entries.iter().map(|entry| find(sheet.site, entry, &ids, &names, &teams)).collect();

    let (mut by_id, mut by_any) = (vec![0; sheet.students.len()], vec![0; sheet.students.len()]);
    for found in &matches {
        if let Match::ById(row) | Match::ByName(row) = *found {
            by_any[row] += 1;
            by_id[row] += usize::from(matches!(found, Match::ById(_)));
        }
    }
    for found in &mut matches {
        match *found {
            Match::ById(row) if by_id[row] > 1 => *found = Match::Ambiguous(vec![row]),
            Match::ByName(row) if by_any[row] > 1 => *found = Match::Ambiguous(vec![row]),
            _ => {}
        }
    }
    matches
}

fn find(site: Site, entry: &StudentWork, ids: &Index, names: &Index, teams: &Index) -> Match {
    let settle = |rows: BTreeSet<usize>, sure: fn(usize) -> Match| match Vec::from_iter(rows)[..] {
        [] => Match::Missing,
        [row] => sure(row),
        ref rows => Match::Ambiguous(rows.to_vec()),
    };
    let lookup =
        |index: &Index, keys: Vec<String>| keys.iter().filter_map(|key| index.get(key)).flatten().copied().collect();
    // The number in a team's folder is the team's, and may equal some student's.
    if let Some(members) = entry.student().and_then(|student| teams.get(&words(&student.name).concat())) {
        return Match::Ambiguous(members.iter().copied().collect());
    }
    let has_id = |student: &&Student| student.site == site && !(student.anonymous && site == Site::Canvas);
    let known = entry.handed_in().filter_map(|result| result.student.as_ref()).filter(has_id);
    let own: Vec<_> = known.map(|student| student.id.clone()).collect();
    // A Canvas id is the same in every course, so a row with another id is another person of that name.
    let conclusive = site == Site::Canvas && !own.is_empty();
    match settle(lookup(ids, own), Match::ById) {
        Match::Missing if !conclusive => settle(lookup(names, entry_keys(entry)), Match::ByName),
        found => found,
    }
}

/// Whether the submission and the row both have a name, and the two have no word in common.
pub fn is_stranger(sheet: &Sheet, row: &Row, entry: &StudentWork) -> bool {
    let (own, listed) = (words(entry.student().map_or("", |student| &student.name)), words(&name_in(sheet, row)));
    // Canvas runs the words of a name together.
    let joined = own.concat();
    let is_shared =
        |word: &String| own.contains(word) || (sheet.site == Site::Canvas && word.len() > 1 && joined.contains(word));
    let is_named = listed.iter().any(|word| word.contains(char::is_alphabetic));
    !own.is_empty() && is_named && !listed.iter().any(is_shared) && !row_keys(sheet, row, &[]).contains(&joined)
}

fn entry_keys(entry: &StudentWork) -> Vec<String> {
    match entry.student() {
        Some(student) if student.anonymous => Vec::new(),
        Some(student) => keys(&student.name).into(),
        None => {
            let name = entry.name.rsplit('/').next().unwrap_or(entry.name);
            let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
            // In `jane.doe` what follows the dot is no file type, and `jane` may be somebody else.
            let is_file = ["c", "cc", "cpp", "cxx", "java", "js", "py", "rs", "zip", "pdf", "txt", "exe"]
                .iter()
                .any(|kind| name[stem.len()..].trim_start_matches('.').eq_ignore_ascii_case(kind));
            keys(if is_file { stem } else { name }).into()
        }
    }
}

/// The columns that hold a login or a student number.
fn login_columns(sheet: &Sheet) -> Vec<usize> {
    let titles = ["SIS User ID", "SIS Login ID", "ID number", "Username"];
    titles.into_iter().filter_map(|title| sheet.header.column(title)).collect()
}

fn row_keys(sheet: &Sheet, row: &Row, logins: &[usize]) -> Vec<String> {
    let name = name_in(sheet, row);
    let turned = name.split_once(',').or(name.rsplit_once(' ')).map(|(front, back)| format!("{back} {front}"));
    let addresses = row.cells.iter().filter(|cell| !cell.text.contains(' '));
    let addresses = addresses.filter_map(|cell| Some([cell.text.as_str(), cell.text.split_once('@')?.0])).flatten();
    let logins = logins.iter().map(|&column| row.text(column)).chain(addresses).map(|login| words(login).concat());
    let names = [name].into_iter().chain(turned).flat_map(|name| keys(&name));
    names.chain(logins).filter(|key| !key.is_empty()).collect()
}

/// Canvas puts the name before the id, in one column or two, and Moodle puts it after.
pub fn name_in(sheet: &Sheet, row: &Row) -> String {
    let titled = sheet.header.column("Student").or(sheet.header.column("Full name"));
    match (titled, sheet.site) {
        (Some(column), _) => row.text(column).to_owned(),
        (None, Site::Canvas) => {
            let parts = (0..sheet.id).map(|column| row.text(column)).filter(|part| !part.is_empty());
            parts.collect::<Vec<_>>().join(", ")
        }
        (None, Site::Moodle) => row.text(sheet.id + 1).to_owned(),
    }
}

/// A name with its words as they stand, and sorted.
fn keys(name: &str) -> [String; 2] {
    let mut words = words(name);
    let as_written = words.concat();
    words.sort();
    [as_written, words.concat()]
}

/// Lower-case words without accents.
fn words(name: &str) -> Vec<String> {
    let plain: String = name.nfkd().filter(|c| !matches!(c, '\u{300}'..='\u{36F}')).collect();
    let is_break = |c: char| !c.is_alphanumeric() && !unicode_normalization::char::is_combining_mark(c);
    plain.to_lowercase().split(is_break).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
