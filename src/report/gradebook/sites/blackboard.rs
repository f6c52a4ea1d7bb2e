//! Blackboard's Grade Center, as "Work Offline" downloads it. Each assignment's title holds its maximum.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::layout::{Layout, Place, Table};
use crate::model::Site;
use crate::report::gradebook::cells::{Row, without_decimals};

#[derive(Debug)]
pub struct GradeCenter;

/// Such as `Homework 1 [Total Pts: 100 Score] |4711`. A column that Blackboard calculates has `up to 100`.
static TITLE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = concat!(
        r"(?s)^(?<name>.*)\[[^\[\]]*:\s*(?<up_to>[^\d\[\]]*)(?<maximum>\d[\d.,]*)\s*(?<display>[^\[\]]*)\]",
        r"\s*\|(?<id>\d+)$",
    );
    Regex::new(pattern).expect("the pattern is valid")
});

/// It follows the last name and the first, whatever the language.
const USERNAME: usize = 2;

impl Layout for GradeCenter {
    fn site(&self) -> Site {
        Site::Blackboard
    }

    fn find(&self, top: &[Row]) -> Option<Place> {
        Place::of(top, |row| {
            let first = row.cells.iter().position(|cell| TITLE.is_match(&cell.text))?;
            // Split at the wrong separator, a header still ends in a title.
            let is_split = first > USERNAME && !row.text(0).contains([',', ';', '\t']);
            row.column("Username").or(is_split.then_some(USERNAME))
        })
    }

    fn id_in<'a>(&self, cell: &'a str) -> Option<&'a str> {
        Some(without_decimals(cell)).filter(|id| !id.is_empty())
    }

    fn assignments(&self, table: &Table) -> Vec<usize> {
        table.columns(|_, title| TITLE.captures(title).is_some_and(|parts| parts["up_to"].is_empty()))
    }

    fn short_titles<'a>(&self, title: &'a str) -> Vec<&'a str> {
        ["name", "id"].into_iter().filter_map(|name| part(title, name)).collect()
    }

    fn maximum<'a>(&self, table: &'a Table, grade: usize) -> Result<Option<(usize, &'a str)>, String> {
        let title = table.header.text(grade);
        match part(title, "display").map(|display| display.trim().to_lowercase()).as_deref() {
            _ if part(title, "up_to").is_some_and(|words| !words.is_empty()) => {
                Err(format!("`{title}` is calculated by Blackboard, and takes no grades"))
            }
            None | Some("" | "score" | "text") => Ok(part(title, "maximum").map(|text| (table.header.line, text))),
            Some(_) => Err(format!(
                "`{title}` may not take points; set its primary display to Score, and download the sheet in English"
            )),
        }
    }

    fn name_columns(&self, table: &Table) -> Vec<usize> {
        table.titled_or_first(&["Last Name", "First Name"])
    }
}

fn part<'a>(title: &'a str, name: &str) -> Option<&'a str> {
    Some(TITLE.captures(title)?.name(name)?.as_str())
}
