//! The names that Canvas and Moodle give to what students upload.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::tree::Node;
use crate::model::{Site, Student};

/// One entry of a course site's export.
#[derive(Debug, PartialEq)]
pub struct Upload {
    pub student: Student,
    /// The name that the student gave the file. Empty for a Moodle folder.
    pub file: String,
    /// Higher for a later upload.
    pub serial: u64,
    /// What it is, if it was typed into the site and is no file.
    pub typed_in: Option<&'static str>,
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

static CANVAS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?s)^(?:(?<anon_late>LATE_)?anon_(?<anon_id>[0-9A-Za-z]+)|(?<name>.*?)(?<late>_LATE|_late)?_(?<id>[1-9]\d*))",
        r"_(?:(?<serial>[1-9]\d*)_(?<file>.+)|(?<typed>text|link)\.html)$",
    ))
});

static MOODLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?s)^(?<name>.*?)_(?<id>\d+)_assignsubmission_(?<plugin>[a-z]+)(?:_(?<file>.*))?$"));

pub fn parse(entry: &str) -> Option<Upload> {
    moodle(entry).or_else(|| canvas(entry))
}

/// Whether a site named these entries. An ordinary name can look like Canvas's by chance, but most will not.
pub fn is_export(entries: &[Node]) -> bool {
    let mut uses = HashMap::new();
    for upload in entries.iter().filter_map(|entry| parse(&entry.name)) {
        *uses.entry((upload.student.id, upload.serial)).or_insert(0) += 1;
    }
    // Canvas never gives two files one number, as `hw_1_2_a.py` and `hw_1_2_b.py` would have it.
    let named: usize =
        uses.iter().filter(|&((_, serial), &uses)| *serial == 0 || uses == 1).map(|(_, uses)| uses).sum();
    named > 0 && 2 * named >= entries.len()
}

/// The export that these entries look like, where it is one whose names are not understood.
pub fn unsupported_export(entries: &[Node]) -> Option<&'static str> {
    static EXPORTS: LazyLock<[(&str, Regex); 4]> = LazyLock::new(|| {
        [
            ("a Blackboard export", pattern(r"_attempt_\d{4}(-\d\d){5}")),
            ("a Brightspace export", pattern(r"^\d+-\d+ - .+ - .*\d{4}")),
            ("the export of a Canvas quiz", pattern(r"\d_question_\d+_\d+_")),
            ("a Gradescope export", pattern(r"^submission_\d{5,}$")),
        ]
    });
    let is_most = |pattern: &Regex| 2 * entries.iter().filter(|it| pattern.is_match(&it.name)).count() > entries.len();
    EXPORTS.iter().find(|(_, pattern)| is_most(pattern)).map(|&(site, _)| site)
}

fn canvas(entry: &str) -> Option<Upload> {
    let parts = CANVAS.captures(entry)?;
    let part = |name| parts.name(name).map(|found| found.as_str());
    let student = Student {
        name: part("name").unwrap_or_default().to_owned(),
        site: Site::Canvas,
        id: part("id").or(part("anon_id"))?.to_owned(),
        late: part("late").or(part("anon_late")).is_some(),
        anonymous: part("anon_id").is_some(),
    };
    Some(Upload {
        student,
        file: part("file").map_or_else(|| format!("{}.html", &parts["typed"]), str::to_owned),
        serial: part("serial").and_then(|serial| serial.parse().ok()).unwrap_or(0),
        typed_in: part("typed").map(|typed| if typed == "link" { "a web address" } else { "text typed into Canvas" }),
    })
}

fn moodle(entry: &str) -> Option<Upload> {
    let parts = MOODLE.captures(entry)?;
    let anonymous = &parts["name"] == "Participant";
    let name = if anonymous { String::new() } else { parts["name"].trim().to_owned() };
    Some(Upload {
        student: Student { name, site: Site::Moodle, id: parts["id"].to_owned(), late: false, anonymous },
        file: parts.name("file").map_or("", |file| file.as_str()).to_owned(),
        serial: 0,
        typed_in: (&parts["plugin"] == "onlinetext").then_some("text typed into Moodle"),
    })
}

/// What a student's row is called.
pub fn row_name(student: &Student) -> String {
    match student.site {
        _ if !student.name.is_empty() => student.name.clone(),
        Site::Canvas => format!("anon_{}", student.id),
        Site::Moodle => format!("Participant {}", student.id),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(entry: &str) -> Option<String> {
        let Upload { student, file, serial, .. } = parse(entry)?;
        Some(format!("{}|{}|{}|{serial}|{file}", row_name(&student), student.id, student.late))
    }

    #[test]
    fn exported_names_are_taken_apart() {
        for (entry, parts) in [
            ("studenta_11_500_1_2_a.py", "studenta|11|false|500|1_2_a.py"),
            ("élève_b_LATE_12_501_a b.py", "élève_b|12|true|501|a b.py"),
            ("LATE_anon_0aB3x_502_a.py", "anon_0aB3x|0aB3x|true|502|a.py"),
            ("studentjr._16_503_a.py", "studentjr.|16|false|503|a.py"),
            ("studentc_13_link.html", "studentc|13|false|0|link.html"),
            ("Student D_14_assignsubmission_file", "Student D|14|false|0|"),
            ("Student D_14_assignsubmission_file_", "Student D|14|false|0|"),
            ("Participant_15_assignsubmission_file_a_1.py", "Participant 15|15|false|0|a_1.py"),
        ] {
            assert_eq!(read(entry).as_deref(), Some(parts));
        }
    }

    #[test]
    fn ordinary_names_are_not_exports() {
        for entry in ["student_01_02_a.py", "student_1_a.py"] {
            assert_eq!(read(entry), None, "{entry}");
        }
    }
}
