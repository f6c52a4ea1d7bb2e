//! The gradebooks that adjudge lays out itself.

use std::io::{self, Write};

use crate::model::units::show_number;
use crate::model::{Run, Site, Student, SubmissionResult, Verdict};
use crate::report::phrases::points;
use crate::report::roster::{Roster, StudentWork};
use crate::report::spreadsheet::{safe_cell, write_rows};
use crate::report::teams::{self, Person};
use crate::report::{Remarks, adjustments};
use crate::text;

const NOTE_CHARS: usize = 200;

type Column<'a> = (String, Box<dyn Fn(&Person) -> String + 'a>);

fn personal<'a>(title: &str, cell: impl Fn(&Person) -> String + 'a) -> Column<'a> {
    (safe_cell(title), Box::new(cell))
}

/// A column about the work that a person is graded on.
fn column<'a>(title: &str, cell: impl Fn(&StudentWork) -> String + 'a) -> Column<'a> {
    personal(title, move |person| cell(person.graded))
}

fn student<'a>(person: &Person<'a>) -> Option<&'a Student> {
    person.own?.student()
}

/// A row a student. `semicolons` is for Excel in countries that write decimal commas.
pub fn write_csv(run: &Run, semicolons: bool, out: &mut dyn Write) -> io::Result<()> {
    let roster = Roster::of(run);
    let number = move |score: Option<f64>, max: f64| {
        let shown = score.map(|score| points(score, max)).unwrap_or_default();
        if semicolons { shown.replace('.', ",") } else { shown }
    };
    let mut columns = vec![personal("Student", |person| safe_cell(person.name))];
    if roster.entries.iter().any(|entry| entry.student().is_some()) {
        columns.push(personal("Name", |person| safe_cell(student(person).map_or("", |student| &student.name))));
        columns.push(personal("ID", |person| safe_cell(student(person).map_or("", |student| &student.id))));
    }
    for (place, first) in roster.problems.iter().enumerate() {
        let score =
            move |entry: &StudentWork| number(entry.results[place].and_then(|result| result.score), first.max_score);
        columns.push(column(&first.problem, score));
        let groups = run.problems.iter().filter(|problem| problem.id == first.problem).flat_map(|p| &p.groups);
        for (index, group) in groups.enumerate() {
            let Some(max) = group.points.filter(|_| !group.name.is_empty()) else { continue };
            let score =
                move |entry: &StudentWork| number(entry.results[place].and_then(|r| r.groups.get(index)?.score), max);
            columns.push(column(&format!("{}/{}", first.problem, group.name), score));
        }
    }
    let max = roster.max_score();
    if roster.problems.len() > 1 {
        columns.push(column("Total", move |entry| number(entry.total(), max)));
    }
    columns.push(column("Out of", move |_| number(Some(max), max)));
    columns.push(column("Verdict", |entry| {
        let codes = entry.results.iter().map(|result| result.map_or("none", |result| result.verdict.code()));
        codes.collect::<Vec<_>>().join(" ")
    }));
    columns.push(column("Late", |entry| {
        if entry.handed_in().any(SubmissionResult::is_late) { "late" } else { "" }.into()
    }));
    columns.push(personal("Notes", |person| safe_cell(&notes(&roster, person))));
    // These come last, so that the other columns are in the same places with and without overrides.
    if run.results.iter().any(adjustments::has_any) {
        let tests = |entry: &StudentWork| entry.results.iter().map(|result| result.and_then(|it| it.auto_score)).sum();
        columns.push(column("Tests", move |entry| number(tests(entry), max)));
        columns.push(column("Changes", |entry| safe_cell(&changes(&roster, entry))));
    }

    // Without a byte order mark, Excel reads the file in the system's old code page.
    out.write_all("\u{FEFF}".as_bytes())?;
    let header = columns.iter().map(|(title, _)| title.clone()).collect();
    let people = teams::people(&roster);
    let rows = people.iter().map(|person| columns.iter().map(|(_, cell)| cell(person)).collect());
    write_rows([header].into_iter().chain(rows), if semicolons { b';' } else { b',' }, out)
}

/// The layout that Canvas's gradebook imports, with an assignment for each problem.
pub fn write_canvas(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    let roster = Roster::of(run);
    let row = |fixed: [&str; 5], rest: Vec<String>| fixed.map(safe_cell).into_iter().chain(rest).collect();
    let titles = roster.problems.iter().map(|first| canvas_title(run, first)).collect();
    let maxima = roster.problems.iter().map(|first| show_number(first.max_score)).collect();
    let head = [
        row(["Student", "ID", "SIS User ID", "SIS Login ID", "Section"], titles),
        row(["Points Possible", "", "", "", ""], maxima),
    ];
    let people = teams::people(&roster);
    let students =
        people.iter().filter(|person| !person.graded.handed_in().any(SubmissionResult::is_example)).map(|person| {
            let known = student(person).filter(|student| !student.anonymous);
            let is_id = person.own.is_none() && person.name.bytes().all(|c| c.is_ascii_digit());
            let id = known.filter(|student| student.site == Site::Canvas).map(|student| &*student.id);
            let id = id.or(is_id.then_some(person.name)).unwrap_or_default();
            let score = |result: &SubmissionResult| Some(points(result.score?, result.max_score));
            let scores =
                person.graded.results.iter().map(|result| result.and_then(score).unwrap_or_default()).collect();
            let name = known.map(|student| &*student.name).filter(|name| !name.is_empty());
            row([name.unwrap_or(person.name), id, "", "", ""], scores)
        });
    write_rows(head.into_iter().chain(students), b',', out)
}

/// What the teacher must know before importing that layout.
pub fn canvas_remarks(run: &Run) -> Remarks {
    let mut remarks = Remarks::default();
    for first in Roster::of(run).problems {
        remarks.list(
            "If Canvas already has an assignment with one of these titles, the import fills it in without rescaling to \
             its points; use --gradebook for an assignment that exists",
            &format!("`{}`, out of {}", canvas_title(run, first), show_number(first.max_score)),
        );
    }
    remarks
}

fn canvas_title(run: &Run, first: &SubmissionResult) -> String {
    let problem = run.problems.iter().find(|problem| problem.id == first.problem && !problem.name.is_empty());
    safe_cell(problem.map_or(&first.problem, |problem| &problem.name))
}

/// Why a grade is blank or zero, and what else the teacher should know.
fn notes(roster: &Roster, person: &Person) -> String {
    let mut notes = Vec::from_iter(person.team().map(|team| format!("the grade of {team}, as a member of that team")));
    for (first, result) in roster.problems.iter().zip(&person.graded.results) {
        let mut own = Vec::new();
        match result {
            None => own.push("no submission found".to_owned()),
            Some(result) => {
                if result.score.is_none() {
                    let cause =
                        if result.has_judge_error() { Verdict::JudgeError.words() } else { "not every case ran" };
                    own.push(format!("no grade: {cause}"));
                }
                own.extend(result.message.iter().flat_map(|message| gist(message)));
                own.extend(result.cases.iter().any(|case| case.close).then(|| "close to a limit".into()));
                own.extend(crate::report::rules::each(result));
                own.extend(result.review.iter().map(|review| format!("needs review: {}", review.message)));
                own.extend(result.notes.iter().cloned());
            }
        }
        notes.extend(own.iter().map(|note| about(roster, first, note)));
    }
    notes.join(" | ")
}

/// How the tests' scores became the final grades.
fn changes(roster: &Roster, entry: &StudentWork) -> String {
    let steps = |result| about(roster, result, &adjustments::one_line(&adjustments::steps(result)));
    entry.handed_in().filter(|result| adjustments::has_any(result)).map(steps).collect::<Vec<_>>().join(" | ")
}

/// The text after the id of the result's problem, where there are several.
fn about(roster: &Roster, result: &SubmissionResult, text: &str) -> String {
    if roster.problems.len() > 1 { format!("{}: {text}", result.problem) } else { text.to_owned() }
}

/// The line of a compiler's message that names the error.
fn gist(message: &str) -> Option<String> {
    let line = message.lines().find(|line| line.to_lowercase().contains("error")).or(message.lines().next())?;
    Some(text::clip(line.trim(), NOTE_CHARS))
}
