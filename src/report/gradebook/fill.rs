//! Writes grades into the teacher's own sheet, and changes no other byte of it.

use std::ops::Range;

use super::cells::{Row, number};
use super::matching::{self, Basis, Match, Pair};
use super::sheet::Sheet;
use crate::model::SubmissionResult;
use crate::model::units::show_number;
use crate::model::{Run, Site};
use crate::report::Remarks;
use crate::report::phrases::points;
use crate::report::roster::Roster;
use crate::text::list;
use crate::text::{self, count};

/// What Blackboard writes in a cell that has no grade yet.
const UNGRADED: [&str; 3] = ["Needs Grading", "Needs Marking", "In Progress"];

const CANVAS_GROUPS: &str = "If this is group work, enter no zeros for the teammates: Canvas gives each imported grade \
                             to the whole group. Where it grades them individually, list them as `members` in the \
                             overrides.";

pub struct Filled {
    /// `None` if no submission is surely anyone's on the sheet, which is then likely another course's.
    pub contents: Option<Vec<u8>>,
    /// What was done, and everyone whom the teacher must look at.
    pub remarks: Remarks,
}

struct Filler<'a> {
    sheet: &'a Sheet,
    /// The total for full marks.
    worth: f64,
    edits: Vec<(Range<usize>, String)>,
    lists: Remarks,
    /// For each of the sheet's students, whether some submission may be theirs.
    mentioned: Vec<bool>,
}

pub fn fill(sheet: &Sheet, run: &Run) -> Filled {
    let (roster, students) = (Roster::of(run), &sheet.table.students);
    let entries: Vec<_> =
        roster.entries.iter().filter(|entry| !entry.handed_in().any(SubmissionResult::is_example)).collect();
    let pairs = matching::pair(sheet, &entries);
    let (worth, mentioned) = (roster.max_score(), vec![false; students.len()]);
    let mut filler = Filler { sheet, worth, edits: Vec::new(), lists: Remarks::default(), mentioned };
    pairs.iter().for_each(|pair| filler.add(pair));
    let Filler { mut edits, mut lists, mentioned, .. } = filler;
    for (row, _) in students.iter().zip(&mentioned).filter(|(_, mentioned)| !**mentioned) {
        lists.list("On the sheet, with no submission", &format!("{} (line {})", sheet.label(row), row.line));
    }
    // Nothing marks a group's files, but that their name is not that of the student whose id they have.
    let may_be_group = |pair: &Pair| matches!(pair.found, Match::Row(_, Basis::IdAlone | Basis::IdAndPartOfName));
    if sheet.site() == Site::Canvas && mentioned.contains(&false) && pairs.iter().any(may_be_group) {
        lists.say(CANVAS_GROUPS);
    }
    if sheet.site() == Site::Brightspace && sheet.name_columns.is_empty() && mentioned.contains(&false) {
        lists.say(
            "Brightspace's folders have only names, and this sheet has none; export it with Last Name and First Name.",
        );
    }
    edits.sort_by_key(|(span, _)| span.start);
    let mut remarks = Remarks::default();
    remarks.say(headline(sheet, edits.len(), worth));
    let is_matched = pairs.iter().any(|pair| matches!(pair.found, Match::Row(..)));
    Filled { contents: is_matched.then(|| sheet.file.splice(&edits)), remarks: remarks.then(lists) }
}

impl Filler<'_> {
    fn add(&mut self, pair: &Pair) {
        let (sheet, students) = (self.sheet, &self.sheet.table.students);
        let own = pair.entry.name;
        let name = pair.member.map_or(own.to_owned(), |member| format!("{member}, a member of {own}"));
        let both = |row: &Row| format!("{own} = {} (line {})", sheet.label(row), row.line);
        match pair.found {
            Match::Missing => self.lists.list("Graded, but not on the sheet", &name),
            Match::Ambiguous(ref places) => {
                places.iter().for_each(|&place| self.mentioned[place] = true);
                let lines: Vec<_> = places.iter().map(|&place| format!("line {}", students[place].line)).collect();
                let lines = list(lines.iter().map(String::as_str), 10);
                self.lists.list("Ambiguous, so not filled in", &format!("{name} ({lines})"));
            }
            Match::Stranger(place) => {
                self.mentioned[place] = true;
                self.lists.list("Same id but another name, so not filled in", &both(&students[place]));
            }
            Match::Row(place, basis) => {
                self.mentioned[place] = true;
                if basis == Basis::IdAlone {
                    self.lists.list("Same id but another name, so check the pair", &both(&students[place]));
                }
                self.enter(pair, &students[place], basis);
            }
        }
    }

    fn enter(&mut self, pair: &Pair, row: &Row, basis: Basis) {
        let Self { sheet, worth, edits, lists, .. } = self;
        let (own, listed) = (pair.entry.name, sheet.label(row));
        let name = if matches!(basis, Basis::Group | Basis::Member) { &listed } else { own };
        let locks = sheet.table.header.column("Grade can be changed");
        if locks.is_some_and(|column| row.text(column).eq_ignore_ascii_case("No")) {
            return lists.list("Locked in Moodle, so left as it was", name);
        }
        let before = row.text(sheet.grade);
        let Some(total) = pair.entry.total().filter(|_| *worth > 0.0) else {
            return lists.list("No grade, so left as it was", name);
        };
        if ["EX", "Exempt"].iter().any(|mark| before.eq_ignore_ascii_case(mark)) {
            return lists.list("Excused, so left as it was", name);
        }
        match basis {
            Basis::Name => lists.list("Matched by name or login", &format!("{own} = {listed}")),
            Basis::Group | Basis::Member => lists.list("Given the team's grade", &format!("{listed} ({own})")),
            _ => {}
        }
        let maximum = sheet.maximum.unwrap_or(*worth);
        let grade = points(total / *worth * maximum, maximum);
        if !before.is_empty() && !UNGRADED.contains(&before) && number(before) != number(&grade) {
            lists.list("Earlier grade replaced", &format!("{name} ({before} -> {grade})"));
        }
        edits.push(edit(sheet, row, grade));
    }
}

fn headline(sheet: &Sheet, filled: usize, worth: f64) -> String {
    let scale = match sheet.maximum {
        None => format!("out of {}, since the sheet states no maximum", show_number(worth)),
        Some(maximum) if (maximum - worth).abs() < 1e-9 => format!("out of {}", show_number(maximum)),
        Some(maximum) => format!("scaled from {} to {}", show_number(worth), show_number(maximum)),
    };
    let title = text::one_line(sheet.table.header.text(sheet.grade).as_bytes());
    format!("Filled in {filled} of {} under `{title}`, {scale}.", count(sheet.table.students.len(), "row"))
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
