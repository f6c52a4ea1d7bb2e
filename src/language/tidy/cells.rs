//! Makes a message name a notebook's cell and the line in it, and not the line of the script that was built.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::language::driver::DRIVER;
use crate::language::layout::Layout;
use crate::names;
use crate::source::Cells;

#[derive(Debug, Clone, Default)]
pub struct CellNamer(Vec<Notebook>);

#[derive(Debug, Clone)]
pub struct Notebook {
    /// In the build, where unit tests may know it as `solution.py`.
    name: String,
    shown: String,
    cells: Cells,
}

impl CellNamer {
    pub fn of(layout: &Layout) -> Self {
        let notebooks = layout.files.iter().filter_map(|file| {
            let cells = Some(Cells::of(file.text()?))
                .filter(|it| !it.is_empty() && file.text().is_some_and(|text| text.contains(DRIVER)))?;
            let rename =
                layout.renames.iter().find(|(name, _)| name.strip_suffix(':') == Some(names::base(&file.name)));
            let base = rename.map_or(names::base(&file.name), |(_, shown)| shown.trim_end_matches(':'));
            Some(Notebook { name: file.name.clone(), shown: format!("{}{base}", names::folder(&file.name)), cells })
        });
        Self(notebooks.collect())
    }

    /// `last` is the notebook that the message has named last, since a syntax error may name further lines of it.
    pub fn with_cells<'a>(&'a self, line: String, last: &mut Option<&'a Notebook>) -> String {
        static NUMBER: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r#"(?:("?), line |:)([0-9]{1,7})"#).expect("a valid pattern"));
        static FURTHER: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\b(?:on|at) line ([0-9]{1,7})").expect("a valid pattern"));
        if self.0.is_empty() {
            return line;
        }
        let (mut named, mut done) = (String::new(), 0);
        for found in NUMBER.captures_iter(&line) {
            let whole = found.get(0).expect("a match has a whole");
            let Some((before, notebook)) = self.named_at_end(&line[done..whole.start()]) else { continue };
            let quote = found.get(1).map_or("", |it| it.as_str());
            // Above the first cell there is only our own code, and the mark has such a frame left out.
            let place = notebook.place_of(&found[2]).unwrap_or_else(|| DRIVER.to_owned());
            named += &format!("{before}{}{quote}, {place}", notebook.shown);
            (done, *last) = (whole.end(), Some(notebook));
        }
        named += &line[done..];
        match last.filter(|_| line.starts_with("SyntaxError") || line.starts_with("IndentationError")) {
            Some(notebook) => {
                let in_cell = |found: &Captures| {
                    notebook.place_of(&found[1]).map_or(found[0].to_owned(), |it| format!("in {it}"))
                };
                FURTHER.replace_all(&named, in_cell).into_owned()
            }
            None => named,
        }
    }

    /// The notebook whose whole name a text ends with, and the text before that.
    fn named_at_end<'t>(&self, text: &'t str) -> Option<(&'t str, &Notebook)> {
        let is_whole = |before: &&str| !before.ends_with(|c: char| c.is_alphanumeric() || "/_-.".contains(c));
        self.0.iter().find_map(|notebook| {
            let mut before = [&notebook.name, &notebook.shown].into_iter().filter_map(|name| text.strip_suffix(name));
            Some((before.find(is_whole)?, notebook))
        })
    }
}

impl Notebook {
    fn place_of(&self, line: &str) -> Option<String> {
        self.cells.place_of(line.parse().ok()?)
    }
}
