//! Leaves out what a student's later upload to a course site replaces, and zips that repeat a program.

use std::collections::HashSet;

use super::gather::Item;
use super::{kinds, mentions, names};

fn is_program(item: &Item) -> bool {
    item.is_code() && !item.is_build_file() && !kinds::is_test(&item.name)
}

/// Keeps the newest upload that holds a program if that is a zip. Otherwise zips beside a program are spare copies.
pub fn without_spare_zips<'a>(mut items: Vec<&'a Item>, notes: &mut Vec<String>) -> Vec<&'a Item> {
    let programs = items.iter().filter(|item| is_program(item));
    let Some(&newest) = programs.max_by_key(|item| (item.upload, item.zip.is_none())) else { return items };
    let (is_spare, why): (&dyn Fn(&Item) -> bool, _) = match &newest.zip {
        None => (&|item| item.zip.is_some(), "there is a program beside it".to_owned()),
        Some(zip) => (
            &|item| item.upload < newest.upload && (item.is_code() || item.zip.is_some()),
            format!("`{zip}` was uploaded later"),
        ),
    };
    let mut spare: Vec<_> =
        items.extract_if(.., |item| is_spare(item)).map(|item| item.zip.as_ref().unwrap_or(&item.name)).collect();
    spare.dedup();
    notes.extend(spare.iter().map(|name| format!("`{name}` was left out, as {why}")));
    items
}

/// Leaves out `hw.py` once there is a later `hw_fixed.py`.
pub fn without_revised<'a>(items: &'a [Item], notes: &mut Vec<String>) -> Vec<&'a Item> {
    const WORDS: &str = "fix fixed final new updated revised corrected resubmit resubmission resubmitted v";
    without(items.iter().collect(), notes, |old, new| {
        let (old, new) = (names::slug(names::stem(&old.name)), names::slug(names::stem(&new.name)));
        new.strip_prefix(&old).is_some_and(|rest| kinds::among(rest.trim_end_matches(char::is_numeric), WORDS))
    })
}

/// Leaves out a file once a later one does the same job: it reads the input, or defines the same thing.
pub fn without_rivals<'a>(items: Vec<&'a Item>, notes: &mut Vec<String>) -> Vec<&'a Item> {
    const READS: &str = "input stdin scanf cin Scanner BufferedReader readFileSync read";
    without(items, notes, |old, new| {
        let series = |item: &Item| {
            let stem = names::stem(&item.name);
            stem.ends_with(char::is_numeric).then(|| stem.trim_end_matches(char::is_numeric).to_owned())
        };
        let (before, after) = (old.text(), new.text());
        let is_other_task = series(old).is_some() && series(old) == series(new);
        let is_lesser = !mentions::may_start(&new.name, &after) && mentions::may_start(&old.name, &before);
        let is_linked = kinds::is_linked(&old.name) && !mentions::may_start(&old.name, &before);
        let reads = mentions::words(&after).any(|word| kinds::among(word, READS));
        let does_the_job = (reads && !is_linked) || !defined(&before).is_disjoint(&defined(&after));
        let stem = names::stem(&new.name);
        does_the_job && !is_other_task && !is_lesser && (!kinds::is_part(stem) || stem.eq_ignore_ascii_case("main"))
    })
}

fn defined(text: &str) -> HashSet<&str> {
    let words: Vec<_> = mentions::words(text).collect();
    let pairs = words.windows(2).filter(|pair| kinds::among(pair[0], "def function fn class"));
    pairs.map(|pair| pair[1]).filter(|name| !kinds::among(name, "main new __init__")).collect()
}

/// Drops each loose upload that nothing uses and that the newest one which nothing uses `replaces`.
fn without<'a>(
    mut items: Vec<&'a Item>,
    notes: &mut Vec<String>,
    replaces: impl Fn(&Item, &Item) -> bool,
) -> Vec<&'a Item> {
    let is_loose = |item: &&Item| item.upload > 0 && item.zip.is_none() && is_program(item);
    let mut loose: Vec<_> = items.iter().copied().filter(is_loose).collect();
    if loose.len() < 2 || items.iter().any(|item| item.is_build_file()) {
        return items;
    }
    let used = mentions::used_by(&loose);
    loose.retain(|item| !kinds::is_header(&item.name) && !used.contains(names::stem(&item.name)));
    let Some(&new) = loose.iter().max_by_key(|item| item.upload) else { return items };
    for old in loose.iter().filter(|old| old.upload < new.upload && replaces(old, new)) {
        items.retain(|item| !std::ptr::eq(*item, *old));
        notes.push(format!("`{}` was left out, as `{}` was uploaded later", old.name, new.name));
    }
    items
}
