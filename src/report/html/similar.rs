//! The pairs that share code, side by side: as a part of the teacher's page, and as a page of its own.

use std::collections::HashMap;
use std::io::{self, Write};

use askama::Template;
use rayon::prelude::*;

use super::source::highlighted_lines;
use crate::model::{Lines, SimilarPair, Similarity, SourceFile};
use crate::report::similar::{self, CAUTION, percent};

pub const STYLE: &str = include_str!("similar.css");
/// A row is in the page whether or not it is scrolled to, so a longer list would be slow to open.
const MOST_ROWS: usize = 2000;

/// Each program is in the page once, and a script copies it into a pair when that is opened.
#[derive(Template)]
#[template(path = "similar.html")]
pub struct Part<'a> {
    found: &'a Similarity,
    /// By the name of each submission, the place of its program.
    places: HashMap<&'a str, usize>,
    /// Each file with its lines as markup.
    programs: Vec<Vec<(&'a SourceFile, Vec<String>)>>,
}

#[derive(Template)]
#[template(path = "similar_page.html")]
struct Page<'a> {
    part: Part<'a>,
}

impl<'a> Part<'a> {
    /// The text of `found` must be escaped already.
    pub fn new(found: &'a Similarity) -> Self {
        let places = found.sources.keys().enumerate().map(|(place, name)| (&**name, place)).collect();
        let program = |files: &&'a Vec<SourceFile>| files.iter().map(|file| (file, highlighted_lines(file))).collect();
        Self { found, places, programs: found.sources.values().collect::<Vec<_>>().par_iter().map(program).collect() }
    }

    /// What the script needs to draw a pair, as JSON. `None` for a pair whose programs are not in the page.
    fn sides(&self, pair: &SimilarPair) -> Option<String> {
        let side = |name: &String, lines: Vec<&Lines>| {
            let files = self.found.sources.get(name)?;
            let place = |it: &&Lines| (files.iter().position(|file| file.name == it.file), it.first, it.last);
            let passages: Vec<_> = lines.iter().map(place).collect();
            Some(serde_json::json!({"name": name, "program": self.places.get(&**name)?, "passages": passages}))
        };
        let (a, b) = pair.passages.iter().map(|passage| (&passage.a, &passage.b)).unzip();
        (!pair.passages.is_empty()).then_some(serde_json::json!([side(&pair.a, a)?, side(&pair.b, b)?]).to_string())
    }
}

/// It runs in a module of its own, so it shares no names with the rest of the teacher's page.
pub fn script() -> String {
    super::parts::joined_scripts(&[include_str!("scripts/dom.js"), include_str!("scripts/similar.js")])
}

pub fn write_similar(found: &Similarity, out: &mut dyn Write) -> io::Result<()> {
    Page { part: Part::new(&similar::escaped(found)) }.write_into(out)
}
