//! Writes grades into the teacher's own sheet, and changes no other byte of it.

use std::ops::Range;

use super::cells::Row;
use super::matching::{self, Match, name_in};
use super::sheet::{Sheet, number};
use crate::model::units::show_number;
use crate::model::{Run, Site};
use crate::report::roster::Roster;
use crate::report::section::{is_example, list, points};
use crate::text::{self, count};

pub struct Filled {
    /// `None` if no submission is surely anyone's on the sheet, which is then likely another course's.
    pub contents: Option<Vec<u8>>,
    /// What was done, and everyone whom the teacher must look at.
    pub remarks: Vec<String>,
}

/// Names, under the words that introduce them.
#[derive(Default)]
struct Lists(Vec<(&'static str, Vec<String>)>);

impl Lists {
    fn add(&mut self, heading: &'static str, name: &str) {
        let name = text::one_line(name.as_bytes());
        match self.0.iter_mut().find(|(known, _)| *known == heading) {
            Some((_, names)) => names.push(name),
            None => self.0.push((heading, vec![name])),
        }
    }
}

pub fn fill(sheet: &Sheet, run: &Run) -> Filled {
    let roster = Roster::of(run);
    let entries: Vec<_> = roster.entries.iter().filter(|entry| !entry.handed_in().any(is_example)).collect();
    let (worth, maximum) = (roster.max_score(), sheet.maximum.unwrap_or(roster.max_score()));
    let (mut edits, mut lists, mut matched) = (Vec::new(), Lists::default(), false);
    let locks = sheet.header.column("Grade can be changed");
    let mut mentioned = vec![false; sheet.students.len()];
    for (entry, found) in entries.iter().zip(matching::pair(sheet, &entries)) {
        let place = match &found {
            Match::ById(place) | Match::ByName(place) => *place,
            Match::Ambiguous(places) => {
                places.iter().for_each(|&place| mentioned[place] = true);
                let lines: Vec<_> =
                    places.iter().map(|&place| format!("line {}", sheet.students[place].line)).collect();
                let lines = list(lines.iter().map(String::as_str), 10);
                lists.add("Ambiguous, so not filled in", &format!("{} ({lines})", entry.name));
                continue;
            }
            Match::Missing => {
                lists.add("Graded, but not on the sheet", entry.name);
                continue;
            }
        };
        mentioned[place] = true;
        let row = &sheet.students[place];
        if found == Match::ById(place) && matching::is_stranger(sheet, row, entry) {
            let pair = format!("{} = {} (line {})", entry.name, name_in(sheet, row), row.line);
            // Moodle's ids hold for one assignment only, while a Canvas id outlasts a change of name.
            if sheet.site == Site::Moodle {
                lists.add("Same id but another name, so not filled in", &pair);
                continue;
            }
            lists.add("Same id but another name, so check the pair", &pair);
        }
        matched = true;
        if locks.is_some_and(|column| row.text(column).eq_ignore_ascii_case("No")) {
            lists.add("Locked in Moodle, so left as it was", entry.name);
            continue;
        }
        let before = row.text(sheet.grade);
        let Some(total) = entry.total().filter(|_| worth > 0.0) else {
            lists.add("No grade, so left as it was", entry.name);
            continue;
        };
        if before.eq_ignore_ascii_case("EX") {
            lists.add("Excused, so left as it was", entry.name);
            continue;
        }
        if found == Match::ByName(place) {
            lists.add("Matched by name or login", &format!("{} = {}", entry.name, name_in(sheet, row)));
        }
        let grade = points(total / worth * maximum, maximum);
        if !before.is_empty() && number(before) != number(&grade) {
            lists.add("Earlier grade replaced", &format!("{} ({before} -> {grade})", entry.name));
        }
        edits.push(edit(sheet, row, grade));
    }
    for (row, _) in sheet.students.iter().zip(mentioned).filter(|(_, mentioned)| !mentioned) {
        let name = format!("{} (line {})", name_in(sheet, row), row.line);
        lists.add("On the sheet, with no submission", name.trim_start());
    }
    edits.sort_by_key(|(span, _)| span.start);
    let lists = lists.0.iter().map(|(heading, names)| format!("{heading}: {}.", names.join("; ")));
    Filled {
        contents: matched.then(|| sheet.file.splice(&edits)),
        remarks: [headline(sheet, edits.len(), worth)].into_iter().chain(lists).collect(),
    }
}

fn headline(sheet: &Sheet, filled: usize, worth: f64) -> String {
    let scale = match sheet.maximum {
        None => format!("out of {}, since the sheet states no maximum", show_number(worth)),
        Some(maximum) if (maximum - worth).abs() < 1e-9 => format!("out of {}", show_number(maximum)),
        Some(maximum) => format!("scaled from {} to {}", show_number(worth), show_number(maximum)),
    };
    let title = text::one_line(sheet.header.text(sheet.grade).as_bytes());
    format!("Filled in {filled} of {} under `{title}`, {scale}.", count(sheet.students.len(), "row"))
}

fn edit(sheet: &Sheet, row: &Row, grade: String) -> (Range<usize>, String) {
    let grade = if sheet.decimal_comma { grade.replace('.', ",") } else { grade };
    let cell = row.cells.get(sheet.grade);
    let quoted = grade.contains(sheet.separator) || cell.is_some_and(|cell| cell.quoted);
    let grade = if quoted { format!("\"{grade}\"") } else { grade };
    match cell {
        Some(cell) => (cell.span.clone(), grade),
        None => {
            let end = row.cells.last().map_or(0, |cell| cell.span.end);
            (end..end, sheet.separator.to_string().repeat(sheet.grade + 1 - row.cells.len()) + &grade)
        }
    }
}
