//! Which row of a sheet gets whose grade. Anything doubtful is left for the teacher.

use std::collections::{HashMap, HashSet};

use super::directory::{Directory, Rows};
use super::sheet::Sheet;
use crate::model::{Site, Student};
use crate::report::name_keys::{self, words};
use crate::report::roster::StudentWork;

/// Why a row is a submission's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    Id,
    /// The id is the same, and the two names have a word in common.
    IdAndPartOfName,
    /// The id is the same and the name is not: the student's name has changed, or it is that of a Canvas group.
    IdAlone,
    Name,
    /// Moodle lists the row in the group that handed in the work.
    Group,
    /// The overrides list the row among the `members`.
    Member,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Match {
    Row(usize, Basis),
    /// A row with the same id that is someone else's. Moodle's ids hold for one assignment only, and a student number
    /// may be mistyped.
    Stranger(usize),
    /// The rows that it could be, or the one row that another submission fits too.
    Ambiguous(Vec<usize>),
    Missing,
}

pub struct Pair<'a> {
    pub entry: &'a StudentWork<'a>,
    /// The one of the entry's `members` that was looked for.
    pub member: Option<&'a str>,
    pub found: Match,
}

/// A team has a pair for each of its members. No two pairs settle on one row.
pub fn pair<'a>(sheet: &Sheet, entries: &[&'a StudentWork<'a>]) -> Vec<Pair<'a>> {
    let directory = Directory::new(sheet, &entries.iter().filter_map(|entry| entry.student()).collect::<Vec<_>>());
    let mut pairs = Vec::new();
    for &entry in entries {
        let members = entry.members().iter().map(|it| (Some(&**it), settle(directory.meant_by(it), Basis::Member)));
        let mut found: Vec<_> = members.collect();
        let is_stated =
            |rows: &[usize]| found.iter().any(|(_, found)| matches!(found, Match::Row(row, _) if rows.contains(row)));
        // A team's name need not be on the sheet, and the teacher may settle a doubt by naming the row.
        let is_needed = |own: &Match| match own {
            Match::Row(row, _) | Match::Stranger(row) => !is_stated(&[*row]),
            Match::Ambiguous(rows) => !is_stated(rows),
            Match::Missing => entry.members().is_empty(),
        };
        let own: Vec<_> = find(sheet, &directory, entry).into_iter().filter(is_needed).collect();
        found.splice(..0, own.into_iter().map(|own| (None, own)));
        pairs.extend(found.into_iter().map(|(member, found)| Pair { entry, member, found }));
    }
    one_for_each_row(pairs)
}

fn settle(rows: Rows, basis: Basis) -> Match {
    match Vec::from_iter(rows)[..] {
        [] => Match::Missing,
        [row] => Match::Row(row, basis),
        ref rows => Match::Ambiguous(rows.to_vec()),
    }
}

fn find(sheet: &Sheet, directory: &Directory, entry: &StudentWork) -> Vec<Match> {
    let Some(student) = entry.student() else {
        return vec![settle(directory.with_name(&name_keys::of_path(entry.name)), Basis::Name)];
    };
    // The number in a team's folder is the group's, and may equal some student's.
    match &directory.groups_called(&student.name)[..] {
        [] => vec![find_person(sheet, directory, entry, student)],
        [members] => members.iter().map(|&row| Match::Row(row, Basis::Group)).collect(),
        several => vec![Match::Ambiguous(several.iter().flatten().copied().collect::<Rows>().into_iter().collect())],
    }
}

fn find_person(sheet: &Sheet, directory: &Directory, entry: &StudentWork, student: &Student) -> Match {
    let site = sheet.site();
    // Neither Brightspace's user ids nor Canvas's anonymous ids are in a sheet.
    let is_listed =
        |it: &&Student| it.site == site && site != Site::Brightspace && !(it.anonymous && site == Site::Canvas);
    let listed: Vec<_> = entry.handed_in().filter_map(|result| result.student.as_ref()).filter(is_listed).collect();
    let named = directory.with_name(&name_keys::of(&student.name));
    let is_named_elsewhere = |row| !named.is_empty() && !named.contains(&row);
    // Only the name joined the work from several Moodle assignments, so it may be that of two people.
    if site == Site::Moodle && named.len() > 1 && listed.iter().any(|it| it.id != student.id) {
        return settle(named, Basis::Name);
    }
    match settle(listed.iter().flat_map(|it| directory.with_id(it)).collect(), Basis::Id) {
        Match::Row(row, _) if student.name.is_empty() || directory.is_person(student) => Match::Row(row, Basis::Id),
        Match::Row(row, _) if site == Site::Moodle && is_named_elsewhere(row) => Match::Stranger(row),
        Match::Row(row, _) => compare_names(sheet, directory, student, row),
        // These ids are the same in every course, so a row with another id is another person of that name.
        Match::Missing if !listed.is_empty() && site != Site::Moodle => Match::Missing,
        Match::Missing if matches!(student.site, Site::Blackboard | Site::Gradescope) => {
            match settle(directory.with_login(student.ids()), Basis::Name) {
                Match::Missing => settle(named, Basis::Name),
                Match::Row(row, _) if is_named_elsewhere(row) => Match::Stranger(row),
                Match::Row(row, _) if !student.name.is_empty() && !share_a_word(sheet, student, row) => {
                    Match::Row(row, Basis::IdAlone)
                }
                found => found,
            }
        }
        Match::Missing => settle(named, Basis::Name),
        ambiguous => ambiguous,
    }
}

/// Also true where the sheet has no name to differ.
fn share_a_word(sheet: &Sheet, student: &Student, row: usize) -> bool {
    let (own, listed) = (words(&student.name), words(&sheet.name_in(&sheet.table.students[row])));
    !listed.iter().any(|word| word.contains(char::is_alphabetic)) || listed.iter().any(|word| own.contains(word))
}

/// What to make of a row that has a student's id, and not exactly the student's name.
fn compare_names(sheet: &Sheet, directory: &Directory, student: &Student, row: usize) -> Match {
    let (own, listed) = (words(&student.name), words(&sheet.name_in(&sheet.table.students[row])));
    let is_named = listed.iter().any(|word| word.contains(char::is_alphabetic));
    let is_same = match sheet.site() {
        Site::Moodle if sheet.name_columns.is_empty() => false,
        // Before Moodle 4.1 a member's folder has the group's name and then the member's. Anything else is a group's.
        Site::Moodle if directory.has_groups() => is_named && own.ends_with(&listed),
        Site::Moodle => share_a_word(sheet, student, row),
        // Canvas runs the words of a name together.
        _ => !is_named || listed.iter().any(|word| own.contains(word) || word.len() > 1 && own.concat().contains(word)),
    };
    match sheet.site() {
        _ if is_same => Match::Row(row, Basis::IdAndPartOfName),
        Site::Moodle => Match::Stranger(row),
        _ => Match::Row(row, Basis::IdAlone),
    }
}

/// Settles the rows that several submissions fit.
fn one_for_each_row(mut pairs: Vec<Pair>) -> Vec<Pair> {
    let claim = |pair: &Pair| if let Match::Row(row, basis) = pair.found { Some((row, basis)) } else { None };
    let stated: Rows = pairs.iter().filter_map(claim).filter(|it| it.1 == Basis::Member).map(|it| it.0).collect();
    let mut seen = HashSet::new();
    // The teacher's word counts for more than Moodle's groups, and than a zero for having handed in nothing.
    pairs.retain(|pair| {
        let Some((row, basis)) = claim(pair) else { return true };
        let gives_way = basis == Basis::Group || basis != Basis::Member && pair.entry.has_nothing_to_grade();
        !(gives_way && stated.contains(&row)) && seen.insert((row, pair.entry.name))
    });
    let mut claims: HashMap<usize, Vec<Basis>> = HashMap::new();
    pairs.iter().filter_map(claim).for_each(|(row, basis)| claims.entry(row).or_default().push(basis));
    for pair in &mut pairs {
        let Some((row, basis)) = claim(pair).filter(|(row, _)| claims[row].len() > 1) else { continue };
        // An id or a group counts for more than a name.
        let surer = claims[&row].iter().filter(|&&other| other != Basis::Name).count();
        if basis == Basis::Name || surer > 1 || stated.contains(&row) {
            pair.found = Match::Ambiguous(vec![row]);
        }
    }
    pairs
}
