//! Moodle: a folder for each participant or team, or flat files with the same prefix.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::export::{Export, ExportItem, ItemContent, Reading, pattern};
use crate::archive::Fault;
use crate::intake::search::Search;
use crate::intake::tree::Node;
use crate::model::{Site, Student};
use crate::names;

/// Such as `Student A_17_assignsubmission_file`. A team's looks the same, with the group's name and id.
pub struct Assignment;

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    // Those in no group share a folder that has no id. Moodle turns each `_` in a name into a space.
    pattern(r"(?s)^(?:(?<team>[^_]+)|(?<name>.*?)_(?<id>\d+))_assignsubmission_(?<plugin>[a-z]+)(?:_(?<file>.*))?$")
});

/// What stands for every name under blind marking. A `/` does not survive in a file's name.
const PARTICIPANT: &str = "participant participante partecipante partaidea teilnehmer teilnehmerin deelnemer \
                           deltagare dalyvis uczestnik katılımcı участник учасник συμμετέχων συμμετέχοντας \
                           المشارك شریک 参加者 参与人 참가자";

/// With fewer ids than this, one name for them all may be that of namesakes.
const SMALLEST_BLIND_CLASS: usize = 3;

impl Export for Assignment {
    fn has_name(&self, name: &str) -> bool {
        NAME.is_match(name)
    }

    fn is_unmistakable(&self) -> bool {
        true
    }

    fn read(&self, entries: Vec<Node>, _: &Search, reading: &mut Reading) -> Result<(), Fault> {
        let mut entries: Vec<_> = entries.iter().filter_map(entry).collect();
        let placeholder = name_of_most(&entries);
        for ExportItem { student, .. } in entries.iter_mut().filter(|entry| !entry.student.id.is_empty()) {
            // Before Moodle 4.1 each member of a team has a folder, with the team's name in front.
            let (team, word) = student.name.rsplit_once('-').unwrap_or(("", &student.name));
            let is_known = names::among(&names::slug(word), PARTICIPANT);
            if is_known || Some(&student.name) == placeholder.as_ref() {
                student.team = if is_known { team.to_owned() } else { String::new() };
                (student.name, student.anonymous) = (String::new(), true);
            }
        }
        reading.entries.append(&mut entries);
        Ok(())
    }
}

fn entry(node: &Node) -> Option<ExportItem> {
    let parts = NAME.captures(&node.name)?;
    let part = |name| parts.name(name).map_or("", |found| found.as_str());
    let student = match part("team").trim() {
        "" => Student::new(Site::Moodle, part("name").trim(), part("id")),
        team => Student { team: team.to_owned(), ..Student::new(Site::Moodle, team, "") },
    };
    let work = match (part("plugin"), part("file")) {
        ("onlinetext", "") => ItemContent::TypedIn("onlinetext".into(), "text typed into Moodle"),
        ("onlinetext", file) => ItemContent::TypedIn(file.into(), "text typed into Moodle"),
        (_, file) => ItemContent::named(node.clone(), file),
    };
    // Moodle before 4.1 needs the `_` that ends its own folders' names. The default group has no id to be found by.
    let end = if parts.name("file").is_some() { "_/" } else { "/" };
    let prefix = format!("{}_{}_assignsubmission_file{end}", part("name").replace('_', " "), part("id"));
    Some(ExportItem { feedback_prefix: (!student.id.is_empty()).then_some(prefix), ..ExportItem::new(student, work) })
}

/// The name that most of the ids share, which is then "Participant" in some other language.
fn name_of_most(entries: &[ExportItem]) -> Option<String> {
    let mut ids: HashMap<&str, HashSet<&str>> = HashMap::new();
    for ExportItem { student, .. } in entries {
        ids.entry(&student.name).or_default().insert(&student.id);
    }
    let all: usize = ids.values().map(HashSet::len).sum();
    let found = ids.into_iter().find(|(_, ids)| ids.len() >= SMALLEST_BLIND_CLASS && 2 * ids.len() > all);
    found.map(|(name, _)| name.to_owned())
}
