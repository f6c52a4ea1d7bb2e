//! Writes failing inputs as a problem file that needs nothing of the problem that they came from.

use std::collections::BTreeSet;
use std::path::Path;

use crate::error::{Error, Result};
use crate::grade::{Bytes, TestData};
use crate::model::units::GIB;
use crate::model::{Checker, Expected, Part, Problem, Requirements};
use crate::problem::write::{Attachment, Writer};
use crate::{files, function, text};

/// Longer text goes to a file of its own.
const LONGEST_INLINE: usize = 64 << 10;

/// Saves each input, under a comment, as a case. Files that they need go to a folder beside `path`.
pub fn save(problem: &Problem, cases: &[(TestData, String)], path: &Path) -> Result<()> {
    if !problem.rules.further_checkers.is_empty() {
        return Err(Error::input("has several output validators, and a problem file takes one").at(&problem.path));
    }
    let folder = format!("{}.files/", path.file_stem().unwrap_or_default().to_string_lossy());
    let mut writer = Writer::new(problem, folder.clone(), LONGEST_INLINE);
    let is_program = |checker: &&Checker| checker.helper().is_some();
    let checkers = || cases.iter().map(|(test, _)| problem.rules.checker_for(&test.checker));
    let usual = checkers().find(is_program).or(checkers().next()).unwrap_or(&problem.rules.checker);
    writer.settings(usual)?;
    if problem.package.is_none() {
        write_requirements(&mut writer, &problem.requirements, &folder);
    }
    writer.text += "cases:\n";
    for (((test, comment), own), number) in cases.iter().zip(checkers()).zip(1..) {
        let name = format!("stress-{number}");
        let mut entries = vec![format!("name: {name}")];
        entries.extend(writer.case(&name, &test.invocation, &answers(problem, test)?));
        if own != usual && own.helper().is_none() {
            entries.push(format!("checker: {}", writer.checker(own)?.unwrap_or("tokens".into())));
        }
        writer.text += &format!("  # {}\n", text::one_line(comment.as_bytes()));
        writer.item(2, &entries);
    }
    let beside = path.parent().unwrap_or(Path::new(""));
    // The problem file comes last, so that it never names a file that is not there.
    for (name, attachment) in &writer.attached {
        match attachment {
            Attachment::Bytes(bytes) => files::replace(&beside.join(name), bytes)?,
            Attachment::Copy(from) => files::replace(&beside.join(name), &files::read(from, GIB)?)?,
        }
    }
    files::replace(path, writer.text.as_bytes())
}

fn write_requirements(writer: &mut Writer<'_>, requirements: &Requirements, folder: &str) {
    let (mut provide, mut mains) = (BTreeSet::new(), Vec::new());
    for provided in requirements.provided.values() {
        for file in &provided.files {
            let path = writer.attach(&format!("provided/{}", file.name), Attachment::Copy(file.path.clone()));
            let top = file.name.split('/').next().unwrap_or_default();
            match provided.main.as_ref() == Some(&file.name) {
                true => mains.push(path),
                false => drop(provide.insert(format!("{folder}provided/{top}"))),
            }
        }
    }
    writer.list("languages", &requirements.languages);
    writer.list("submit", &requirements.submit);
    writer.list("provide", &Vec::from_iter(provide));
    writer.list("main", &mains);
}

/// A function's result is made JSON, however the reference printed it, so that it can be written as a value.
fn answers(problem: &Problem, test: &TestData) -> Result<Expected<Bytes>> {
    test.expected.try_map(|part, answer| {
        let signature = problem.rules.signature.as_ref().filter(|_| *part == Part::Stdout);
        Ok(match signature.and_then(|signature| function::parse_result(signature.judged(), answer)) {
            _ if !problem.rules.needs_answers() => Bytes::default(),
            Some(result) => format!("{result}\n").as_bytes().into(),
            None => answer.clone(),
        })
    })
}
