//! Finds the rows of a sheet by id, login, name or team. Nothing is found by mere likeness.

use std::collections::{BTreeSet, HashMap};

use super::cells::Row;
use super::sheet::Sheet;
use crate::model::{Site, Student};
use crate::report::name_keys::{self, words};

/// Places among a sheet's students.
pub type Rows = BTreeSet<usize>;

/// The titles of the columns that hold a login or a student number.
const LOGINS: [&str; 6] = ["SIS User ID", "SIS Login ID", "ID number", "Username", "Student ID", "OrgDefinedId"];

#[derive(Default)]
struct Index(HashMap<String, Rows>);

impl Index {
    fn add(&mut self, keys: impl IntoIterator<Item = String>, place: usize) {
        for key in keys.into_iter().filter(|key| !key.is_empty()) {
            self.0.entry(key).or_default().insert(place);
        }
    }

    fn get(&self, keys: impl IntoIterator<Item = String>) -> Rows {
        keys.into_iter().filter_map(|key| self.0.get(&key)).flatten().copied().collect()
    }
}

pub struct Directory<'a> {
    sheet: &'a Sheet,
    ids: Index,
    /// By the name with the id right after it, as a Canvas quiz writes them.
    names_with_ids: Index,
    logins: Index,
    names: Index,
    /// Moodle's column of groups, and the rows by their group.
    groups: Option<(usize, Index)>,
}

impl<'a> Directory<'a> {
    /// `students` are those of the run, by whose names a translated column of groups is known.
    pub fn new(sheet: &'a Sheet, students: &[&Student]) -> Self {
        let [mut ids, mut names_with_ids, mut logins, mut names] = [(); 4].map(|()| Index::default());
        let login_columns = sheet.table.titled(&LOGINS);
        for (place, row) in sheet.table.students.iter().enumerate() {
            let (id, name) = (sheet.id_in(row), sheet.name_in(row));
            ids.add([id, row.text(sheet.table.id)].map(str::to_lowercase), place);
            names_with_ids.add([words(&name).concat() + id], place);
            names.add(name_keys::either_way(&name), place);
            let addresses = row.cells.iter().filter(|cell| !cell.text.contains(' '));
            let addresses = addresses.filter_map(|cell| Some([cell.text.as_str(), cell.text.split_once('@')?.0]));
            for login in login_columns.iter().map(|&column| row.text(column)).chain(addresses.flatten()) {
                logins.add([words(login).concat()], place);
                // Brightspace may put a login in front of the name in its folders.
                names.add(name_keys::either_way(&name).into_iter().map(|key| words(login).concat() + &key), place);
            }
        }
        let mut directory = Self { sheet, ids, names_with_ids, logins, names, groups: None };
        directory.groups = directory.find_groups(students);
        directory
    }

    /// The column titled `Group`, or else the one that has the names of most hand-ins that are not one person's.
    fn find_groups(&self, students: &[&Student]) -> Option<(usize, Index)> {
        let Sheet { table, grade, .. } = self.sheet;
        let index = |column: usize| {
            let mut index = Index::default();
            let rows = table.students.iter().enumerate();
            rows.for_each(|(place, row)| index.add([words(row.text(column)).concat()], place));
            (column, index)
        };
        let named: Vec<_> = students.iter().filter(|it| it.site == Site::Moodle && !it.name.is_empty()).collect();
        let teams: Vec<_> = named.iter().filter(|it| !self.is_person(it)).map(|it| words(&it.name).concat()).collect();
        let has_most = |(_, index): &(usize, Index)| {
            2 * teams.iter().filter(|team| index.0.contains_key(*team)).count() > named.len()
        };
        let untitled = || (table.id + 2..*grade).map(index).find(has_most);
        (self.sheet.site() == Site::Moodle).then(|| table.header.column("Group").map(index).or_else(untitled))?
    }

    /// Whether the sheet has a row with both this id and this name.
    pub fn is_person(&self, student: &Student) -> bool {
        !self.with_id(student).is_disjoint(&self.names.get(name_keys::of(&student.name)))
    }

    /// Whether the sheet is for an assignment that teams hand in.
    pub fn has_groups(&self) -> bool {
        self.groups.is_some()
    }

    /// The rows of each group that has this name. A folder's name loses some punctuation, so `1.1` could be `11`.
    pub fn groups_called(&self, name: &str) -> Vec<Rows> {
        let Some((column, index)) = &self.groups else { return Vec::new() };
        let mut groups: HashMap<&str, Rows> = HashMap::new();
        for place in index.get([words(name).concat()]) {
            groups.entry(self.row(place).text(*column)).or_default().insert(place);
        }
        if groups.contains_key(name) {
            groups.retain(|written, _| *written == name);
        }
        groups.into_values().collect()
    }

    /// The rows with the id that the sheet's own site gave to a student.
    pub fn with_id(&self, student: &Student) -> Rows {
        let by_id = self.ids.get([student.id.to_lowercase()]);
        // In a quiz's file names, the digits that end a name cannot be told from those of the id.
        let by_both = self.names_with_ids.get([words(&student.name).concat() + &student.id]);
        let is_misread = student.site == Site::Canvas && !by_both.is_empty() && by_both.is_disjoint(&by_id);
        if is_misread { by_both } else { by_id }
    }

    pub fn with_login<'l>(&self, logins: impl Iterator<Item = &'l str>) -> Rows {
        self.logins.get(logins.map(|login| words(login).concat()))
    }

    /// The rows with a name or a login that has one of these keys.
    pub fn with_name(&self, keys: &[String]) -> Rows {
        &self.names.get(keys.iter().cloned()) | &self.logins.get(keys.iter().cloned())
    }

    /// The rows that a teacher may mean by a name, a login or an id.
    pub fn meant_by(&self, typed: &str) -> Rows {
        &self.ids.get([typed.to_lowercase()]) | &self.with_name(&name_keys::of(typed))
    }

    fn row(&self, place: usize) -> &'a Row {
        &self.sheet.table.students[place]
    }
}
