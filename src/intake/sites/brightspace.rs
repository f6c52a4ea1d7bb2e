//! Brightspace: a folder for each upload, or flat files with the same prefix.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use jiff::civil::DateTime;
use regex_lite::Regex;

use super::export::{Export, ExportItem, ItemContent, Reading, pattern};
use crate::archive::Fault;
use crate::intake::search::Search;
use crate::intake::tree::Node;
use crate::model::{Moment, Site, Student};
use crate::names;

/// Such as `1001-77 - Student A - Mar 2, 2026 926 AM`, which starts with the ids of the user and the assignment.
pub struct Assignment;

/// The date is written in the teacher's language, so it is known only by having a year and then minutes.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    // Any text without the ` - ` that stands between the parts.
    let text = r"(?:[^ ]| [^-])*";
    let date = format!(r"{text} ?\b20\d\d\b{text}\d\d{text}");
    pattern(&format!(r"(?s)^(?<folder>(?<id>\d+)-\d+ - (?<name>.+?) - (?<date>{date}))(?: - (?<file>.+))?$"))
});

/// Such as `Sep 8, 2026 112 PM` and `10 November, 2026 13:05`.
static DATE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)^(?:(?<day_first>\d\d?) )?(?<month>[a-z]{3,9})\.?(?: (?<day>\d\d?))?,? (?<year>\d{4}),? ",
        r"(?<hour>\d\d?)[:_.]?(?<minute>\d\d)(?: ?(?<half>[ap])\.?m\.?)?$",
    ))
});

const MONTHS: &str = "january february march april may june july august september october november december";

const UNKNOWN_ORDER: &str = "the dates of a student's uploads cannot be read, so the newest is not known and each may \
                             be graded; download the export again with Brightspace set to English";

impl Export for Assignment {
    fn has_name(&self, name: &str) -> bool {
        NAME.is_match(name)
    }

    fn is_unmistakable(&self) -> bool {
        true
    }

    fn read(&self, entries: Vec<Node>, _: &Search, reading: &mut Reading) -> Result<(), Fault> {
        let named: Vec<_> = entries.iter().filter_map(|entry| Some((entry, NAME.captures(&entry.name)?))).collect();
        let mut dates: HashMap<&str, HashSet<&str>> = HashMap::new();
        for (_, parts) in &named {
            dates.entry(&parts["id"]).or_default().insert(&parts["date"]);
        }
        dates.retain(|_, dates| dates.len() > 1 && dates.iter().any(|date| time(date).is_none()));
        for (entry, parts) in &named {
            let student = Student::new(Site::Brightspace, parts["name"].trim(), &parts["id"]);
            let file = parts.name("file").map_or("", |file| file.as_str());
            let read = if dates.contains_key(&parts["id"]) {
                // Each upload stays in a folder of its own, so that none replaces another.
                let path = names::join(&parts["date"], file);
                let work = ItemContent::named((*entry).clone(), path.trim_end_matches('/'));
                ExportItem { doubt: Some(UNKNOWN_ORDER), ..ExportItem::new(student, work) }
            } else {
                ExportItem::new(student, ItemContent::named((*entry).clone(), file)).at(time(&parts["date"]))
            };
            let end = if file.is_empty() { "/" } else { " - " };
            reading.entries.push(ExportItem { feedback_prefix: Some(format!("{}{end}", &parts["folder"])), ..read });
        }
        Ok(())
    }
}

fn time(date: &str) -> Option<Moment> {
    let date = date.split_whitespace().collect::<Vec<_>>().join(" ");
    let parts = DATE.captures(&date)?;
    let number = |name| parts.name(name)?.as_str().parse::<i8>().ok();
    let month = MONTHS.split(' ').position(|month| month.starts_with(&parts["month"].to_lowercase()))? as i8 + 1;
    let hour = match (number("hour")?, parts.name("half")) {
        (hour, None) => hour,
        (hour @ 1..=12, Some(half)) => hour % 12 + if half.as_str().eq_ignore_ascii_case("p") { 12 } else { 0 },
        _ => return None,
    };
    let day = number("day").xor(number("day_first"))?;
    let clock = DateTime::new(parts["year"].parse().ok()?, month, day, hour, number("minute")?, 0, 0).ok()?;
    Some(Moment { clock, offset: None })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_read_in_their_english_forms_and_never_guessed() {
        for (date, read) in [
            ("May 18, 2025 1224 PM", Some("2025-05-18 12:24")),
            ("May 18, 2025 1224 AM", Some("2025-05-18 00:24")),
            ("Sep 8, 2026 112 PM", Some("2026-09-08 13:12")),
            ("Sept. 8, 2026 1:12\u{202F}p.m.", Some("2026-09-08 13:12")),
            ("05 March 2026 612 PM", Some("2026-03-05 18:12")),
            ("10 November, 2026 1305", Some("2026-11-10 13:05")),
            ("3 maart 2026 1305", None),
            ("03-04-2026 1305", None),
            ("Feb 30, 2026 926 AM", None),
        ] {
            assert_eq!(time(date).map(Moment::shown).as_deref(), read, "{date}");
        }
    }
}
