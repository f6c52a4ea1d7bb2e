//! Whom the overrides can name, and what their export tells about time.

use std::collections::{BTreeSet, HashMap};

use crate::model::{Site, Student};
use crate::{names, text};

pub struct Class<'a> {
    pub problems: &'a [&'a str],
    rows: BTreeSet<String>,
    /// Rows by their names as a teacher may type them, or as a report shows them.
    by_name: HashMap<String, BTreeSet<String>>,
    by_id: HashMap<String, BTreeSet<String>>,
    /// Whether the export is from Canvas, which marks late work except in a quiz.
    pub is_canvas: bool,
    /// Whether it marks any work as late.
    pub has_late_marks: bool,
    /// Whether it says when any work was handed in.
    pub has_times: bool,
}

impl<'a> Class<'a> {
    pub fn new(problems: &'a [&'a str]) -> Self {
        Self {
            problems,
            rows: BTreeSet::new(),
            by_name: HashMap::new(),
            by_id: HashMap::new(),
            is_canvas: false,
            has_late_marks: false,
            has_times: false,
        }
    }

    pub fn add(&mut self, name: &str, student: Option<&Student>, has_time: bool) {
        self.rows.insert(name.to_owned());
        self.has_times |= has_time;
        for form in [plain(name), plain(&text::one_line(name.as_bytes()))] {
            self.by_name.entry(form).or_default().insert(name.to_owned());
        }
        for id in student.into_iter().flat_map(Student::ids) {
            self.by_id.entry(plain(id)).or_default().insert(name.to_owned());
        }
        self.is_canvas |= student.is_some_and(|student| student.site == Site::Canvas);
        self.has_late_marks |= student.is_some_and(|student| student.late);
    }

    /// The name of the row that has this name, or else this id from the course site.
    pub fn find(&self, typed: &str) -> Result<String, String> {
        if self.rows.contains(typed) {
            return Ok(typed.to_owned());
        }
        let typed = plain(typed);
        let mut found = self.by_name.get(&typed).or_else(|| self.by_id.get(&typed)).into_iter().flatten();
        match (found.next(), found.next()) {
            (Some(name), None) => Ok(name.clone()),
            (Some(a), Some(b)) => Err(format!("`{typed}` stands for both `{a}` and `{b}`; use the row's exact name")),
            (None, _) => Err(format!("`{typed}` matches nobody{}", self.advice(&typed))),
        }
    }

    /// Namesakes have their ids after their name, and neither is nearer than the other.
    fn advice(&self, typed: &str) -> String {
        let namesakes = self.rows.iter().filter(|row| row.starts_with(&format!("{typed} (")));
        match &namesakes.map(|row| format!("`{row}`")).collect::<Vec<_>>()[..] {
            [] | [_] => advice(typed, self.rows.iter().map(|row| &**row)),
            several => format!("; choose among {}", several.join(", ")),
        }
    }
}

/// Names are compared as composed Unicode, and a space that was pasted from a web page is still a space.
pub fn plain(name: &str) -> String {
    names::decode(name.replace('\u{A0}', " ").trim().as_ref())
}

pub fn advice<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let nearest = known.into_iter().min_by_key(|name| strsim::levenshtein(&text::clip(typed, 300), name));
    nearest.map(|name| format!("; the nearest is `{name}`")).unwrap_or_default()
}
