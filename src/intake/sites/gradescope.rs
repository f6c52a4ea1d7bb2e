//! Gradescope: a folder for each submission, and one YAML file that tells whose each is.

use std::collections::HashMap;
use std::path::Path;

use jiff::tz::Offset;

use super::export::{Export, ExportItem, ItemContent, Reading};
use crate::archive::Fault;
use crate::intake::limits;
use crate::intake::search::Search;
use crate::intake::tree::Node;
use crate::model::{Moment, Site, Student};
use crate::text;
use crate::text::Decoded;
use crate::yaml::{self, Document};

/// Such as `submission_2100345/`, beside `submission_metadata.yml`.
pub struct Submissions;

const METADATA: &str = "submission_metadata.yml";
/// Gradescope's own numbers are longer than those that a teacher would give.
const SHORTEST_NUMBER: usize = 5;

impl Export for Submissions {
    fn has_name(&self, name: &str) -> bool {
        name == METADATA || number(name).is_some()
    }

    fn count(&self, entries: &[Node]) -> usize {
        let has_metadata = entries.iter().any(|entry| entry.name == METADATA);
        entries.iter().filter(|entry| has_metadata && self.has_name(&entry.name)).count()
    }

    fn is_unmistakable(&self) -> bool {
        true
    }

    fn read(&self, mut folders: Vec<Node>, search: &Search, reading: &mut Reading) -> Result<(), Fault> {
        let Some(file) = folders.extract_if(.., |entry| entry.name == METADATA).next() else { return Ok(()) };
        let bytes = search.read(&file, limits::METADATA).map_err(|cause| broken(&cause.to_string()))?;
        let metadata = parse(&Decoded::new(bytes).map_err(|cause| broken(&cause))?.text)?;
        let mut listed: HashMap<_, _> = metadata.root.entries().iter().map(|it| (&*it.key, &it.value)).collect();
        for folder in folders {
            let Some(submission) = listed.remove(&*folder.name) else {
                reading.notes.push(format!("{METADATA} does not tell whose `{}` is", folder.name));
                reading.others.push(folder);
                continue;
            };
            let at_fault = |cause: String| broken(&format!("under `{}`: {cause}", folder.name));
            let time = time(submission).map_err(at_fault)?;
            for student in submitters(&metadata, submission, &folder.name).map_err(at_fault)? {
                let work = ItemContent::Folder(folder.clone(), folder.name.clone());
                reading.entries.push(ExportItem::new(student, work).at(time));
            }
        }
        // The teacher may have taken these out, so their students get no row rather than a zero.
        let absent = metadata.root.entries().iter().filter(|it| listed.contains_key(&*it.key));
        let absent = text::short_list(absent.map(|it| format!("`{}`", it.key)));
        reading.notes.extend((!absent.is_empty()).then(|| format!("{METADATA} lists what has no folder: {absent}")));
        Ok(())
    }
}

/// Says so if most of these entries are Gradescope's folders, which nothing tells the students of.
pub fn lacks_metadata(entries: &[Node]) -> Option<String> {
    let is_numbered = |entry: &&Node| number(&entry.name).is_some_and(|digits| digits.len() >= SHORTEST_NUMBER);
    (2 * entries.iter().filter(is_numbered).count() > entries.len()).then(|| {
        format!("it looks like a Gradescope export, but no {METADATA} beside the folders tells whose they are")
    })
}

fn number(name: &str) -> Option<&str> {
    name.strip_prefix("submission_").filter(|rest| !rest.is_empty() && rest.bytes().all(|c| c.is_ascii_digit()))
}

fn broken(cause: &str) -> Fault {
    Fault::Broken(format!("{METADATA}: {cause}"))
}

fn parse(text: &str) -> Result<Document, Fault> {
    let parse = |gap| Document::parse_with(Path::new(METADATA), without_results(text, gap).into_bytes(), false);
    // The lines that are left out can number millions, so they are counted only to give a fault its place.
    let metadata = parse("").or_else(|_| parse("\n")).map_err(|error| Fault::Broken(error.to_string()))?;
    if metadata.root.is_map() { Ok(metadata) } else { Err(broken("it lists no submissions")) }
}

/// The text with `gap` for each line of an autograder's results or of earlier submissions, and for the `...` and `---`
/// between submissions. Those make up most of the file, and are not always valid YAML.
fn without_results(text: &str, gap: &str) -> String {
    let (mut kept, mut skipped_depth) = (String::new(), None);
    for line in text.split_inclusive('\n') {
        let key = line.trim_start_matches(' ');
        let depth = line.len() - key.len();
        if key.starts_with(':') || key.starts_with("submission_") {
            skipped_depth = skipped_depth.filter(|&skipped| depth > skipped);
        }
        if key.starts_with(":results:") || key.starts_with(":history:") {
            skipped_depth = skipped_depth.or(Some(depth));
        }
        let is_skipped = skipped_depth.is_some() || matches!(line.trim_end(), "..." | "---");
        kept += if is_skipped { gap } else { line };
    }
    kept
}

/// Ruby writes a symbol with a `:` in front, and other tools that save the file again may not.
fn field<'a>(map: &'a yaml::Node, key: &str) -> Option<&'a yaml::Node> {
    map.get(&format!(":{key}")).or(map.get(key))
}

/// Written like `2026-03-02 05:26:26.899837000 Z`. In YAML, a time with no zone is in UTC.
fn time(submission: &yaml::Node) -> Result<Option<Moment>, String> {
    let Some(written) = field(submission, "created_at") else { return Ok(None) };
    let written = written.text().unwrap_or(written.shape());
    let (date, clock) = written.split_once([' ', 'T']).unwrap_or_default();
    let time: Moment = format!("{date}T{}", clock.replace(' ', "").replace("UTC", "Z"))
        .parse()
        .map_err(|_| format!("`:created_at` is `{written}`, and not a time like `2026-03-02 05:26:26 Z`"))?;
    let offset = time.offset.unwrap_or(Offset::UTC);
    Ok(Some(Moment { clock: time.clock.saturating_sub(offset.duration_since(Offset::UTC)), offset: Some(Offset::UTC) }))
}

fn submitters(metadata: &Document, submission: &yaml::Node, folder: &str) -> Result<Vec<Student>, String> {
    let people = field(submission, "submitters").and_then(|list| metadata.items(list)).filter(|all| !all.is_empty());
    let people = people.ok_or("`:submitters` lists nobody; download the export again")?;
    let student = |person: &yaml::Node| {
        let text = |key| field(person, key).and_then(yaml::Node::text).unwrap_or_default().trim();
        let id = [text("sid"), text("email")].into_iter().find(|id| !id.is_empty()).unwrap_or(folder);
        Student {
            email: text("email").to_owned(),
            team: if people.len() > 1 { folder.to_owned() } else { String::new() },
            ..Student::new(Site::Gradescope, text("name"), id)
        }
    };
    Ok(people.iter().map(student).collect())
}
