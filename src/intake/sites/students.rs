//! Puts each student's entries of an export together.

use std::collections::HashMap;

use super::export::{ExportItem, ItemContent};
use crate::intake::author::{Author, Handed};
use crate::intake::kinds;
use crate::intake::search::Search;
use crate::intake::tree::Node;
use crate::model::{Site, Student};
use crate::names;

pub fn group(entries: Vec<ExportItem>, search: &Search) -> Vec<Author> {
    let (mut groups, mut places) = (Vec::<Vec<ExportItem>>::new(), HashMap::new());
    for entry in entries {
        // A Canvas quiz runs the name and the id together, so an id alone may be misread as another student's.
        let name = (entry.student.site == Site::Canvas).then(|| entry.student.name.clone());
        let place = *places.entry((entry.student.key(), name)).or_insert(groups.len());
        if place == groups.len() {
            groups.push(Vec::new());
        }
        groups[place].push(entry);
    }
    groups.into_iter().filter_map(|entries| author(entries, search)).collect()
}

fn author(entries: Vec<ExportItem>, search: &Search) -> Option<Author> {
    let newest = entries.iter().max_by_key(|entry| entry.serial)?;
    let student = Student { late: entries.iter().any(|entry| entry.student.late), ..newest.student.clone() };
    // Canvas shows feedback under the name of the upload that it answers, and only a source file's name opens as text.
    let is_source =
        |entry: &ExportItem| matches!(&entry.work, ItemContent::File(node) if search.catalog.is_source(&node.name));
    let rank = |entry: &&ExportItem| (student.site == Site::Canvas && is_source(entry), entry.serial);
    let answered = entries.iter().filter(|entry| entry.feedback_prefix.is_some()).max_by_key(rank);
    let feedback_prefix = answered.and_then(|entry| entry.feedback_prefix.clone());
    let name = row_name(&student);
    let identity = match student.site {
        // Only the name is the same in the exports of two assignments.
        Site::Moodle => names::slug(&name),
        Site::Canvas => format!("{name}/{}", student.id),
        _ => student.key(),
    };
    let mut author = Author { name, identity, student: Some(student), feedback_prefix, ..Author::default() };
    for entry in entries {
        author.doubts.extend(entry.doubt.filter(|doubt| !author.doubts.contains(doubt)));
        add(&mut author, &entry, search);
    }
    Some(author)
}

fn add(author: &mut Author, entry: &ExportItem, search: &Search) {
    match &entry.work {
        ItemContent::Receipt => {}
        ItemContent::TypedIn(name, kind) => author.typed_in.push((name.clone(), kind)),
        ItemContent::Folder(folder, name) => {
            let node = Node { name: String::new(), ..folder.clone() };
            author.entries.push(Handed { node, upload: entry.upload(name) });
        }
        ItemContent::File(file) => {
            // A file saved as just `.py` would otherwise count as hidden.
            let named = format!("main{}", file.name);
            let is_bare = file.name.rfind('.') == Some(0) && search.catalog.is_source(&named);
            let node = if is_bare { Node { name: named, ..file.clone() } } else { file.clone() };
            if kinds::is_litter(&node) {
                author.typed_in.extend(kinds::mistaken_litter(&node).map(|kind| (node.name, kind)));
            } else {
                author.entries.push(Handed { upload: entry.upload(&node.name), node });
            }
        }
    }
}

fn row_name(student: &Student) -> String {
    match student.site {
        _ if !student.name.is_empty() => student.name.clone(),
        Site::Canvas => format!("anon_{}", student.id),
        Site::Moodle => format!("Participant {}", student.id),
        _ => student.id.clone(),
    }
}
