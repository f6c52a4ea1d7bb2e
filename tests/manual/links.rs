//! Finds links that lead nowhere.

use std::fs;
use std::path::Path;

use regex::Regex;
use walkdir::WalkDir;

use crate::page::Page;
use crate::{checkout, read_page};

/// The page's links to a file or a heading that is not in the checkout.
pub fn broken(page: &Page) -> Vec<String> {
    let folder = Path::new(&page.path).parent().unwrap();
    let is_sound = |link: &str| match link.strip_prefix('#') {
        Some(anchor) => page.anchors.iter().any(|it| it == anchor),
        None => link.contains("://") || exists(folder.join(link).to_str().unwrap()),
    };
    let broken = page.links.iter().filter(|(_, link)| !is_sound(link));
    broken.map(|(line, link)| format!("{}:{line}: the link to {link} leads nowhere", page.path)).collect()
}

/// The pages and headings that messages or comments under this folder name, and that do not exist.
pub fn broken_mentions(folder: &str) -> Vec<String> {
    let mention = Regex::new(r"\bdocs/[\w.-]+\.(md|json|png)(#[\w-]+)?").unwrap();
    let mut faults = Vec::new();
    for file in WalkDir::new(checkout().join(folder)).into_iter().map(Result::unwrap) {
        // Folders and binary files name no page.
        let text = fs::read_to_string(file.path()).unwrap_or_default();
        let missing = mention.find_iter(&text).map(|found| found.as_str()).filter(|target| !exists(target));
        faults.extend(missing.map(|target| format!("{} names {target}, which does not exist", file.path().display())));
    }
    faults
}

fn exists(target: &str) -> bool {
    match target.split_once('#') {
        Some((path, anchor)) => exists(path) && read_page(path).anchors.iter().any(|it| it == anchor),
        None => checkout().join(target.replace("%20", " ")).exists(),
    }
}
