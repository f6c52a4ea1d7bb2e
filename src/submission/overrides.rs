//! The teacher's decisions about single students, from the file that `--overrides` names.

use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::program::Resolver;
use crate::error::{Error, Result};
use crate::intake::HandIn;
use crate::model::{EXECUTABLE, Stated, Submission};
use crate::resolve;
use crate::yaml::{Document, Node, Reader};
use crate::{names, text};

#[derive(Debug)]
pub struct Overrides(Document);

#[derive(Default, Deserialize)]
struct FileKeys {
    #[serde(rename = "students")]
    _students: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
struct StudentKeys {
    entry: Option<String>,
    language: Option<String>,
    encoding: Option<String>,
    #[serde(rename = "problems")]
    _problems: Option<IgnoredAny>,
}

/// A submission, and the place of its hand-in.
type Row = (Submission, Option<usize>);

impl Overrides {
    pub fn open(path: &Path) -> Result<Self> {
        Document::open(path).map(Self)
    }

    /// Decides again the programs of the students that it names, and gives its warnings. `rows` has a list a problem.
    pub(super) fn apply(&self, rows: &mut [Vec<Row>], hand_ins: &[HandIn], resolver: &Resolver) -> Result<Vec<String>> {
        let mut reader = Reader::new(&self.0);
        let _: FileKeys = reader.fields(&self.0.root, "the overrides");
        let mut named = Vec::new();
        for student in by_name(&mut reader, &self.0.root, "students") {
            let own = stated(&mut reader, student.value, resolver);
            let mut by_problem = vec![(own.clone(), student.value); rows.len()];
            if own.entry.is_some() && rows.len() > 1 {
                let cause = "several problems are graded, so write it as `problems: {PROBLEM: {entry: FILE}}`";
                reader.fault(student.value.at("entry"), cause);
            }
            for problem in by_name(&mut reader, student.value, "problems") {
                let Stated { entry, language, encoding } = stated(&mut reader, problem.value, resolver);
                if let Some(nested) = problem.value.get("problems") {
                    reader.fault(nested, "`problems` belongs directly under a student");
                }
                let Some(place) = names::problem_called(problem.key, resolver.ids) else {
                    reader.warn(problem.value, format!("`{}` is not among the problems being graded", problem.key));
                    continue;
                };
                let own = own.clone();
                let (entry, language) = (entry.or(own.entry), language.or(own.language));
                by_problem[place] = (Stated { entry, language, encoding: encoding.or(own.encoding) }, problem.value);
            }
            let name = match find_student(student.key, rows) {
                Ok(name) if named.contains(&name) => Err(format!("`{name}` is named twice")),
                found => found,
            };
            let Ok(name) = name.map_err(|cause| reader.fault_at(student.at, cause)) else { continue };
            for (problem, (stated, node)) in by_problem.iter().enumerate().filter(|(_, it)| it.0 != Stated::default()) {
                if let Some(row) = rows[problem].iter_mut().find(|row| row.0.name == name) {
                    let outcome = decide_again(row, hand_ins, problem, stated, resolver);
                    reader.accept(node.at("entry"), outcome);
                }
            }
            named.push(name);
        }
        let (faults, warnings) = reader.finish();
        if faults.is_empty() { Ok(warnings) } else { Err(Error::input(faults.join("\n"))) }
    }
}

struct Named<'n> {
    key: &'n str,
    /// Where the key is written.
    at: usize,
    value: &'n Node,
}

fn by_name<'n>(reader: &mut Reader, parent: &'n Node, key: &str) -> Vec<Named<'n>> {
    let Some(map) = parent.get(key) else { return Vec::new() };
    if !map.is_map() {
        reader.fault(map, format!("`{key}` should be a map by name, not {}", map.shape()));
    }
    let entries = map.entries().iter().filter(|entry| &*entry.key != "<<");
    entries.map(|entry| Named { key: &entry.key, at: entry.key_span.start, value: &entry.value }).collect()
}

fn stated(reader: &mut Reader, node: &Node, resolver: &Resolver) -> Stated {
    let keys: StudentKeys = reader.fields(node, "a student's overrides");
    for empty in node.entries().iter().filter(|entry| entry.value.is_null()) {
        reader.fault_at(empty.key_span.start, format!("`{}` has no value", empty.key));
    }
    let language = keys.language.and_then(|name| {
        let unknown =
            || format!("`{name}` is not a language{}", advice(&name, resolver.catalog.0.iter().map(|it| &*it.id)));
        reader.accept(
            node.at("language"),
            resolver.catalog.id_of(name.trim()).filter(|&id| id != EXECUTABLE).map(str::to_owned).ok_or_else(unknown),
        )
    });
    let encoding = keys.encoding.and_then(|label| {
        let found = encoding_rs::Encoding::for_label(label.as_bytes()).map(|encoding| encoding.name().to_owned());
        let unknown = || format!("`{label}` is not an encoding; write it like `gbk`, `shift_jis` or `windows-1251`");
        reader.accept(node.at("encoding"), found.ok_or_else(unknown))
    });
    Stated { entry: keys.entry.map(|entry| plain(&entry)), language, encoding }
}

/// Names are compared as composed Unicode, and a space that was pasted from a web page is still a space.
fn plain(name: &str) -> String {
    names::decode(name.replace('\u{A0}', " ").trim().as_ref())
}

fn advice<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let nearest = known.into_iter().min_by_key(|name| strsim::levenshtein(&text::clip(typed, 300), name));
    nearest.map(|name| format!("; the nearest is `{name}`")).unwrap_or_default()
}

/// The name of the row that has this name, or else this id from the course site.
fn find_student(typed: &str, rows: &[Vec<Row>]) -> Result<String, String> {
    let (typed, all) = (plain(typed), || rows.iter().flatten().map(|row| &row.0));
    let mut by_id: Vec<_> =
        all().filter(|it| it.student.as_ref().is_some_and(|it| it.id == typed)).map(|it| &it.name).collect();
    by_id.sort();
    by_id.dedup();
    match (all().find(|it| plain(&it.name) == typed), &by_id[..]) {
        (Some(found), _) => Ok(found.name.clone()),
        (None, [name]) => Ok((*name).clone()),
        (None, []) => Err(format!("`{typed}` matches nobody{}", advice(&typed, all().map(|it| &*it.name)))),
        (None, [a, b, ..]) => Err(format!("`{typed}` is the id of both `{a}` and `{b}`; use the name")),
    }
}

fn decide_again(
    row: &mut Row,
    hand_ins: &[HandIn],
    problem: usize,
    stated: &Stated,
    resolver: &Resolver,
) -> Result<(), String> {
    let (submission, hand_in) = row;
    let Some(hand_in) = hand_in.map(|index| &hand_ins[index]) else {
        let nothing = format!("{} handed in nothing for {}", submission.name, resolver.ids[problem]);
        return stated.entry.as_ref().map_or(Ok(()), |_| Err(nothing));
    };
    let files = resolver.read(hand_in, stated);
    if let (Some(entry), Ok(files)) = (&stated.entry, &files) {
        let signature = resolver.signature(problem);
        let (name, how) = resolve::split_entry(entry);
        let Some(file) = resolve::find_entry(files, entry) else {
            let known = files.iter().filter(|file| file.path().is_some()).map(|file| &*file.name);
            return Err(format!("{} handed in no file `{name}`{}", submission.name, advice(name, known)));
        };
        let is_function = |how: &&str| {
            signature.and_then(|it| file.facts.function_for(it, file.dialect)).is_some_and(|it| it.is_called(how))
        };
        if let Some(how) = how.filter(|how| *how != "main" && !is_function(how) && !file.facts.has_main_in(how)) {
            return Err(format!("`{how}` is not `main`, the problem's function, or a class with a `main` in `{name}`"));
        }
        submission.notes.push(format!("the overrides make `{entry}` the entry"));
    }
    submission.work = resolver.resolve(hand_in, &files, problem, stated).unwrap_or_else(|| submission.work.clone());
    Ok(())
}
