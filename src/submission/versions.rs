//! Files that were handed in more than once: `a.py`, `a-1.py` and `a (2).py` are versions of one file.

use std::collections::BTreeMap;

use super::tree::Node;
use super::{Search, kinds, names};

/// One of the entries that lie side by side in a student's work.
#[derive(Clone)]
pub struct Version {
    pub node: Node,
    /// The course site's number for the upload, which is higher for a later one. Zero where there is none.
    pub serial: u64,
}

/// Keeps the newest version of each file, under the name that it had at first.
pub fn newest(entries: Vec<Version>, search: &Search, notes: &mut Vec<String>) -> Vec<Version> {
    let mut by_name: BTreeMap<String, Vec<(u64, Vec<u8>, Node)>> = BTreeMap::new();
    for Version { node, serial } in entries {
        let code = search.is_code(&node.name) || names::extension(&node.name) == "zip";
        // Elsewhere a number on a folder or a data file, as in `input-1.txt`, is a part of its name.
        let (name, numbers) = match serial > 0 || (code && !node.is_folder()) {
            true => original(&node.name, search.problems),
            false => (node.name.clone(), Vec::new()),
        };
        by_name.entry(name).or_default().push((serial, numbers, node));
    }
    let mut kept = Vec::new();
    for (name, mut versions) in by_name {
        // Two folders of one name, as from two Moodle plug-ins, are not versions: both are read.
        if versions.iter().all(|(.., node)| node.is_folder() && node.name == name) {
            kept.extend(versions.into_iter().map(|(serial, _, node)| Version { node, serial }));
            continue;
        }
        versions.sort_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)));
        let count = versions.len();
        let Some((serial, _, node)) = versions.pop() else { continue };
        match count {
            _ if kinds::document(&name).is_some() => {}
            1 if node.name == name => {}
            1 => notes.push(format!("`{}` was read as `{name}`", node.name)),
            _ => notes.push(format!("`{}` was taken as the newest of {count} versions of `{name}`", node.name)),
        }
        kept.push(Version { node: Node { name, ..node }, serial });
    }
    kept
}

/// A file name without its resubmission numbers, and those numbers.
pub fn original(name: &str, problems: &[&str]) -> (String, Vec<u8>) {
    let mut stem = names::stem(name);
    let extension = &name[stem.len()..];
    let mut numbers = Vec::new();
    stem = without_uuid(stem);
    loop {
        let in_brackets = stem.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
        let after_dash = || stem.rsplit_once('-').filter(|(rest, _)| !is_series(rest, stem, problems));
        let Some((rest, digits)) = in_brackets.or_else(after_dash) else { break };
        match digits.parse() {
            Ok(number @ 1..=99) if !digits.starts_with(['0', '+']) && !rest.trim_end().is_empty() => {
                numbers.insert(0, number);
                stem = rest.trim_end();
            }
            _ => break,
        }
    }
    (format!("{stem}{extension}"), numbers)
}

/// A site may tell uploads of one name apart by a dash and a UUID.
fn without_uuid(stem: &str) -> &str {
    let is_uuid = |text: &str| {
        text.split('-').map(str::len).eq([0, 8, 4, 4, 4, 12]) && text.chars().all(|c| c == '-' || c.is_ascii_hexdigit())
    };
    match stem.split_at_checked(stem.len().saturating_sub(37)) {
        Some((rest, end)) if !rest.is_empty() && is_uuid(end) => rest,
        _ => stem,
    }
}

/// Whether the number that makes `stem` out of `rest` tells one task from another.
fn is_series(rest: &str, stem: &str, problems: &[&str]) -> bool {
    const SERIES: [&str; 9] = ["part", "problem", "task", "question", "exercise", "ex", "q", "step", "day"];
    if names::problem_called(stem, problems).is_some() {
        return true;
    }
    let slug = names::slug(rest);
    let starts_an_id = problems.iter().any(|id| {
        let id = names::slug(id);
        let series = id.trim_end_matches(|c: char| c.is_ascii_digit());
        series != id && !series.is_empty() && slug.ends_with(series)
    });
    names::problem_called(rest, problems).is_none() && (starts_an_id || SERIES.contains(&slug.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_resubmission_numbers_are_removed() {
        let restore = |name| original(name, &["lab-1", "mean"]).0;
        for (name, restored) in [
            ("Knights-12.java", "Knights.java"),
            ("knight (1)-2.cpp", "knight.cpp"),
            ("Makefile-1", "Makefile"),
            ("lab-1-1.py", "lab-1.py"),
            ("mean-2.py", "mean.py"),
            ("mean-4f1c2a7e-1b2c-4d5e-8f90-1234567890ab.py", "mean.py"),
        ] {
            assert_eq!(restore(name), restored);
        }
        for name in ["lab-1.py", "lab-2.py", "my_lab-2.py", "part-2.py", "a-01.py", "a-2024.py", "(1).py", "-1.py"] {
            assert_eq!(restore(name), name);
        }
    }
}
