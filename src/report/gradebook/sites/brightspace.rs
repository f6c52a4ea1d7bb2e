//! Brightspace's export of grades. Each grade item's title holds its maximum.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::layout::{Layout, Place, Table};
use crate::model::Site;
use crate::report::gradebook::cells::Row;

#[derive(Debug)]
pub struct Grades;

/// Such as `Homework 1 Points Grade <Numeric MaxPoints:100 Weight:5>`.
static TITLE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = concat!(
        r"(?is)^(?<item>(?<name>.*?)\s*Points Grade)\s*",
        r"(?:<\s*Numeric.*?Max\s*Points\s*:\s*(?<maximum>[^\s>]+).*>)?$",
    );
    Regex::new(pattern).expect("the pattern is valid")
});

impl Layout for Grades {
    fn site(&self) -> Site {
        Site::Brightspace
    }

    fn find(&self, top: &[Row]) -> Option<Place> {
        Place::of(top, |row| {
            let has_item = row.cells.iter().any(|cell| TITLE.is_match(&cell.text));
            let is_export = has_item || row.column("End-of-Line Indicator").is_some();
            row.column("Username").or(row.column("OrgDefinedId")).filter(|_| is_export)
        })
    }

    fn id_in<'a>(&self, cell: &'a str) -> Option<&'a str> {
        Some(cell.trim_start_matches('#')).filter(|id| !id.is_empty())
    }

    fn assignments(&self, table: &Table) -> Vec<usize> {
        table.columns(|_, title| TITLE.is_match(title))
    }

    fn short_titles<'a>(&self, title: &'a str) -> Vec<&'a str> {
        ["name", "item"].into_iter().filter_map(|name| Some(TITLE.captures(title)?.name(name)?.as_str())).collect()
    }

    fn maximum<'a>(&self, table: &'a Table, grade: usize) -> Result<Option<(usize, &'a str)>, String> {
        let title = table.header.text(grade);
        let parts = TITLE.captures(title).ok_or_else(|| {
            format!("`{title}` does not take points; export a numeric grade item with \"Points grade\" ticked")
        })?;
        Ok(parts.name("maximum").map(|maximum| (table.header.line, maximum.as_str())))
    }

    fn name_columns(&self, table: &Table) -> Vec<usize> {
        table.titled(&["Last Name", "First Name"])
    }
}
