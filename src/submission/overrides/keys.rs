//! Reads and checks the keys of the overrides file.

use std::collections::HashMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::class::{Class, advice, plain};
use crate::model::{Deadline, EXECUTABLE, Late, LateRule, Override, Overrides, Period, Stated, StudentOverrides};
use crate::names;
use crate::source::Catalog;
use crate::yaml::{MapEntry, Node, Reader};

/// No course gives more points than this, and sums of smaller numbers stay exact to six decimals.
const MOST_POINTS: f64 = 1e9;
const LONGEST_NOTE: usize = 10_000;

#[derive(Default, Deserialize)]
struct FileKeys {
    #[serde(rename = "students")]
    _students: Option<IgnoredAny>,
    #[serde(rename = "late")]
    _late: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
struct StudentKeys {
    entry: Option<String>,
    language: Option<String>,
    encoding: Option<String>,
    #[serde(rename = "late")]
    _late: Option<IgnoredAny>,
    due: Option<String>,
    score: Option<String>,
    adjust: Option<String>,
    note: Option<String>,
    work: Option<String>,
    #[serde(rename = "problems")]
    _problems: Option<IgnoredAny>,
    #[serde(rename = "members")]
    _members: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
struct LateKeys {
    penalty: Option<String>,
    due: Option<String>,
    per: Option<Period>,
    max: Option<String>,
}

/// All that the file says.
pub struct Read<'n> {
    late: LateRule,
    /// By the name of the row.
    pub students: HashMap<String, StudentEntry<'n>>,
}

pub struct StudentEntry<'n> {
    overrides: StudentOverrides,
    node: &'n Node,
    problem_nodes: HashMap<String, &'n Node>,
}

impl Read<'_> {
    pub fn of(&self, row: &str) -> Overrides {
        let student = self.students.get(row).map(|student| student.overrides.clone());
        Overrides { late: self.late.clone(), student: student.unwrap_or_default() }
    }
}

impl StudentEntry<'_> {
    /// Where the keys for a problem are written.
    pub fn node_for(&self, problem: &str) -> &Node {
        self.problem_nodes.get(problem).unwrap_or(&self.node)
    }
}

/// Languages are checked only against a `catalog`.
pub fn read<'n>(reader: &mut Reader<'n>, class: &Class, catalog: Option<&Catalog>) -> Read<'n> {
    let root = &reader.document.root;
    let _: FileKeys = reader.fields(root, "the overrides");
    let mut keys = Keys { reader, class, catalog };
    let mut read = Read { late: LateRule::default(), students: HashMap::new() };
    if let Some(node) = root.get("late") {
        read.late = keys.late_rule(node, &LateRule::default());
        if read.late.penalty.is_some() && node.get("due").is_none() && !class.has_late_marks {
            let advice = match class.has_times {
                true => "add a `due` date",
                false if class.is_canvas => "Canvas never marks the files of a quiz",
                false => "give late students an `adjust`",
            };
            keys.reader.warn(node, format!("this export marks no work as late, so nothing is deducted; {advice}"));
        }
    }
    for entry in keys.reader.by_name(root, "students") {
        let student = keys.student(&entry.value, &read.late);
        match class.find(&entry.key) {
            Ok(name) if !read.students.contains_key(&name) => drop(read.students.insert(name, student)),
            Ok(name) => keys.reader.fault_at(entry.key_span.start, format!("`{name}` is named twice")),
            Err(cause) => keys.reader.fault_at(entry.key_span.start, cause),
        }
    }
    read
}

struct Keys<'a, 'n> {
    reader: &'a mut Reader<'n>,
    class: &'a Class<'a>,
    catalog: Option<&'a Catalog>,
}

impl<'n> Keys<'_, 'n> {
    fn student(&mut self, node: &'n Node, class_rule: &LateRule) -> StudentEntry<'n> {
        let for_all = self.one_override(node, class_rule);
        for key in ["entry", "score", "adjust"].into_iter().filter(|_| self.class.problems.len() > 1) {
            if let Some(value) = node.get(key) {
                let cause =
                    format!("several problems are graded, so write it as `problems: {{PROBLEM: {{{key}: …}}}}`");
                self.reader.fault(value, cause);
            }
        }
        let rule = if let Some(Late::Rule(own)) = &for_all.late { own.over(class_rule) } else { class_rule.clone() };
        let members = node.get("members").and_then(|members| self.reader.list(members, "`members`"));
        let members = members.iter().flat_map(|all| all.iter());
        let members = members.filter_map(|member| self.reader.scalar(member, "a member").map(plain)).collect();
        let overrides = StudentOverrides { for_all, members, ..StudentOverrides::default() };
        let mut student = StudentEntry { overrides, node, problem_nodes: HashMap::new() };
        for MapEntry { key, value, .. } in self.reader.by_name(node, "problems") {
            for misplaced in ["problems", "members"].into_iter().filter(|key| value.get(key).is_some()) {
                self.reader.fault(value.at(misplaced), format!("`{misplaced}` belongs directly under a student"));
            }
            let id = names::problem_called(key, self.class.problems).map(|place| self.class.problems[place]);
            if id.is_none() {
                self.reader.warn(value, format!("`{key}` is not among the problems being graded"));
            }
            let (id, own) = (id.unwrap_or(key), self.one_override(value, &rule));
            if student.problem_nodes.insert(id.to_owned(), value).is_some() {
                self.reader.fault(value, format!("`{id}` is named twice"));
            }
            student.overrides.problems.insert(id.to_owned(), own);
        }
        student
    }

    /// `rule` is the rule for late work that these keys would change.
    fn one_override(&mut self, node: &Node, rule: &LateRule) -> Override {
        let keys: StudentKeys = self.reader.fields(node, "a student's overrides");
        self.refuse_empty_values(node);
        let catalog = self.catalog;
        let mut late = node.get("late").map(|late| match late.text() {
            Some(word) if word.trim().eq_ignore_ascii_case("excused") => Late::Excused,
            Some(word) => {
                self.reader.fault(late, format!("`late` is `excused` or a map such as `{{due: …}}`, not `{word}`"));
                Late::Excused
            }
            None => Late::Rule(self.late_rule(late, rule)),
        });
        if let Some(due) = self.due(node, keys.due) {
            if late.is_some() {
                self.reader.fault(node.at("due"), "there is a `late` too, so write `due` inside it or leave one out");
            }
            late = Some(Late::Rule(LateRule { due: Some(due), ..LateRule::default() }));
        }
        Override {
            stated: Stated {
                entry: keys.entry.map(|entry| plain(&entry)),
                language: self.value(node, "language", keys.language, |name| language(name, catalog)),
                encoding: self.value(node, "encoding", keys.encoding, encoding),
            },
            late,
            score: self.value(node, "score", keys.score, |text| points(text, 0.0)),
            adjust: self.value(node, "adjust", keys.adjust, |text| points(text, -MOST_POINTS)),
            note: self.value(node, "note", keys.note, note).filter(|note| !note.is_empty()),
            work: keys.work.map(|digest| plain(&digest)),
        }
    }

    fn late_rule(&mut self, node: &Node, base: &LateRule) -> LateRule {
        let keys: LateKeys = self.reader.fields(node, "`late`");
        self.refuse_empty_values(node);
        if keys.per.is_some() && keys.due.is_none() && base.due.is_none() {
            self.reader.fault(node.at("per"), "`per` counts from a due date, so add `due`");
        }
        LateRule {
            due: self.due(node, keys.due),
            penalty: self.value(node, "penalty", keys.penalty, percentage),
            per: keys.per,
            max: self.value(node, "max", keys.max, percentage),
        }
    }

    fn due(&mut self, node: &Node, text: Option<String>) -> Option<Deadline> {
        let due = self.value(node, "due", text, |text| Deadline::try_from(plain(text)))?;
        if !self.class.has_times {
            let advice = match self.class.is_canvas {
                true => "without `due`, the penalty is for work that Canvas marks late, and `late: excused` lifts it",
                false => "give each late student an `adjust` instead",
            };
            let cause = format!("a due date needs the times of the hand-ins, and this export has no times; {advice}");
            self.reader.fault(node.at("due"), cause);
        }
        Some(due)
    }

    fn value<T>(
        &mut self,
        node: &Node,
        key: &str,
        text: Option<String>,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Option<T> {
        self.reader.accept(node.at(key), parse(text?.trim()))
    }

    fn refuse_empty_values(&mut self, node: &Node) {
        for empty in node.entries().iter().filter(|entry| entry.value.is_null()) {
            self.reader.fault_at(empty.key_span.start, format!("`{}` has no value", empty.key));
        }
    }
}

fn language(name: &str, catalog: Option<&Catalog>) -> Result<String, String> {
    match catalog.filter(|catalog| catalog.id_of(name).is_none_or(|id| id == EXECUTABLE)) {
        Some(catalog) => Err(format!("`{name}` is not a language{}", advice(name, catalog.0.iter().map(|it| &*it.id)))),
        None => Ok(name.to_owned()),
    }
}

fn encoding(label: &str) -> Result<String, String> {
    let found = encoding_rs::Encoding::for_label(label.as_bytes()).map(|encoding| encoding.name().to_owned());
    found.ok_or_else(|| format!("`{label}` is not an encoding; write it like `gbk`, `shift_jis` or `windows-1251`"))
}

fn points(text: &str, least: f64) -> Result<f64, String> {
    let example = if least < 0.0 { "such as -5 or 2.5" } else { "such as 80 or 7.5, and at least 0" };
    let points = text.parse().ok().filter(|points| (least..=MOST_POINTS).contains(points));
    points.ok_or_else(|| format!("`{text}` is not a number of points, {example}"))
}

/// The sign is required, since `0.2` or `20` alone could be a fraction, a percentage or points.
fn percentage(text: &str) -> Result<f64, String> {
    let share = text.strip_suffix('%').and_then(|share| share.trim().parse().ok());
    let share = share.filter(|share| (0.0..=100.0).contains(share));
    share.ok_or_else(|| format!("`{text}` is not a share of the points earned; write it like `20%`, from 0% to 100%"))
}

fn note(text: &str) -> Result<String, String> {
    match text.chars().nth(LONGEST_NOTE) {
        Some(_) => Err(format!("the note is over the limit of {LONGEST_NOTE} characters")),
        None => Ok(text.to_owned()),
    }
}
