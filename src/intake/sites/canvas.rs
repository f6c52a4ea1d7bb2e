//! Canvas: a file for each upload, named after the student. A group's has the group's name and one member's id.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::export::{Export, ExportItem, ItemContent, Reading, pattern};
use crate::archive::Fault;
use crate::intake::search::Search;
use crate::intake::tree::Node;
use crate::model::{Site, Student};
use crate::names;

/// Such as `studenta_LATE_1001_50011_a.py`.
pub struct Assignment;

static UPLOAD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?s)^(?:(?<anon_late>LATE_)?anon_(?<anon_id>[0-9A-Za-z]+)|(?<name>.*?)(?<late>_LATE|_late)?_(?<id>[1-9]\d*))",
        r"_(?:(?<serial>[1-9]\d*)_(?<file>.+)|(?<typed>text|link)\.html)$",
    ))
});

const MAY_NOT_BE_CANVAS: &str = "its files were read as Canvas's, named `NAME_USERID_FILEID_FILE`, but those ids do \
                                 not tell its students apart; if it is no Canvas export, give each student a folder";

impl Export for Assignment {
    fn has_name(&self, name: &str) -> bool {
        UPLOAD.is_match(name)
    }

    fn count(&self, entries: &[Node]) -> usize {
        let mut uses = HashMap::new();
        for entry in entries.iter().filter_map(upload) {
            *uses.entry((entry.student.id, entry.serial)).or_insert(0) += 1;
        }
        // Canvas never gives two files one number, as `hw_1_2_a.py` and `hw_1_2_b.py` would have it.
        uses.iter().filter(|&((_, serial), &uses)| *serial == 0 || uses == 1).map(|(_, uses)| uses).sum()
    }

    fn is_unmistakable(&self) -> bool {
        false
    }

    fn read(&self, entries: Vec<Node>, _: &Search, reading: &mut Reading) -> Result<(), Fault> {
        let uploads: Vec<_> = entries.iter().filter_map(upload).collect();
        let doubt = is_unlike_canvas(&uploads).then_some(MAY_NOT_BE_CANVAS);
        reading.entries.extend(uploads.into_iter().map(|entry| ExportItem { doubt, ..entry }));
        Ok(())
    }
}

/// Canvas has one name for an id, and renames a file that is uploaded again. In `hw_1_20231001_main.py`,
/// `hw_1_20231002_main.py` and so on, what looks like the number of one student's upload is a student's own number.
fn is_unlike_canvas(uploads: &[ExportItem]) -> bool {
    let people: HashSet<_> = uploads.iter().map(|entry| (&entry.student.id, &entry.student.name)).collect();
    let ids: HashSet<_> = people.iter().map(|(id, _)| id).collect();
    let file_name =
        |entry: &ExportItem| if let ItemContent::File(file) = &entry.work { Some(file.name.clone()) } else { None };
    let files: HashSet<_> = uploads.iter().map(file_name).collect();
    ids.len() < people.len() || ids.len() == 1 && files.len() == 1 && uploads.len() > 2
}

fn upload(entry: &Node) -> Option<ExportItem> {
    let parts = UPLOAD.captures(&entry.name)?;
    let part = |name| parts.name(name).map(|found| found.as_str());
    let student = Student {
        late: part("late").or(part("anon_late")).is_some(),
        anonymous: part("anon_id").is_some(),
        ..Student::new(Site::Canvas, part("name").unwrap_or_default(), part("id").or(part("anon_id"))?)
    };
    let work = match part("typed") {
        Some("link") => ItemContent::TypedIn("link.html".into(), "a web address"),
        Some(_) => ItemContent::TypedIn("text.html".into(), "text typed into Canvas"),
        None => ItemContent::named(entry.clone(), part("file")?),
    };
    let serial = part("serial").and_then(|serial| serial.parse().ok());
    let feedback_prefix = serial.map(|attachment| feedback_prefix(&student, attachment));
    Some(ExportItem { serial: serial.unwrap_or(0), feedback_prefix, ..ExportItem::new(student, work) })
}

/// Canvas splits a re-uploaded name at each `_`, and takes the first two numbers for the user and the attachment.
fn feedback_prefix(student: &Student, attachment: u64) -> String {
    let name = match names::slug(&student.name) {
        _ if student.anonymous => "anon".to_owned(),
        name if name == "anon" || !name.contains(char::is_alphabetic) => "student".to_owned(),
        name => name,
    };
    format!("{name}_{}_{attachment}_", student.id)
}

/// Such as `a_student1001_question_77_50011_a.py`, with nothing between the name and the id.
pub struct Quiz;

static ANSWER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?s)^(?<name>.*?)(?<id>[1-9]\d*)_question_(?<question>\d+)_(?<serial>[1-9]\d*)_(?<file>.+)$")
});

impl Export for Quiz {
    fn has_name(&self, name: &str) -> bool {
        // In `studenta_11_501_question_1_2_a.py` it is the student who named a file after a question.
        ANSWER
            .captures(name)
            .is_some_and(|parts| !UPLOAD.is_match(&name[..parts["name"].len() + parts["id"].len() + 2]))
    }

    fn is_unmistakable(&self) -> bool {
        false
    }

    fn read(&self, entries: Vec<Node>, _: &Search, reading: &mut Reading) -> Result<(), Fault> {
        let answers: Vec<_> = entries.iter().filter_map(|entry| Some((entry, ANSWER.captures(&entry.name)?))).collect();
        let mut files: HashMap<_, HashMap<&str, HashSet<&str>>> = HashMap::new();
        for (_, parts) in &answers {
            let by_question = files.entry([&parts["name"], &parts["id"]]).or_default();
            by_question.entry(&parts["question"]).or_default().insert(&parts["file"]);
        }
        for (entry, parts) in &answers {
            let (name, id, file) = (&parts["name"], &parts["id"], &parts["file"]);
            // The answer to one question never replaces that to another, whatever the two files are called.
            let by_question = &files[&[name, id]];
            let serial = if by_question.len() > 1 { 0 } else { parts["serial"].parse().unwrap_or(0) };
            let is_shared = by_question.values().filter(|files| files.contains(file)).count() > 1;
            let file = if is_shared { format!("question_{}/{file}", &parts["question"]) } else { file.to_owned() };
            // A name with no ASCII letter leaves nothing, or only the `_` between its words.
            let name = Some(name.trim_matches('_')).filter(|name| !name.is_empty()).unwrap_or(id);
            let entry =
                ExportItem::new(Student::new(Site::Canvas, name, id), ItemContent::named((*entry).clone(), &file));
            reading.entries.push(ExportItem { serial, ..entry });
        }
        Ok(())
    }
}
