//! A parsed file, and how a place in it is shown.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use saphyr_parser::ScalarStyle;
use unicode_width::UnicodeWidthStr;

use super::node::{Kind, Node};
use super::{grid, parse};
use crate::error::{Error, Result};
use crate::model::units::MIB;
use crate::text::{self, Decoded};

const LARGEST_FILE: u64 = 256 * MIB;
/// After this many faults, the rest are listed without their lines.
const MOST_SNIPPETS: usize = 20;
const MOST_FAULTS: usize = 1000;

/// Something wrong at a byte of a document's text.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    pub at: usize,
    pub cause: String,
}

impl Fault {
    pub fn new(at: usize, cause: impl Into<String>) -> Self {
        Self { at, cause: cause.into() }
    }
}

#[derive(Debug)]
pub struct Document {
    pub path: PathBuf,
    pub root: Node,
    pub(super) source: Decoded,
    pub(super) faults: Vec<Fault>,
}

impl Document {
    pub fn open(path: &Path) -> Result<Self> {
        Self::parse(path, crate::files::read(path, LARGEST_FILE)?)
    }

    pub fn parse(path: &Path, bytes: Vec<u8>) -> Result<Self> {
        Self::parse_with(path, bytes, true)
    }

    /// Without `scan_grids`, boards go through the YAML parser like everything else.
    pub fn parse_with(path: &Path, bytes: Vec<u8>, scan_grids: bool) -> Result<Self> {
        let source = Decoded::new(bytes).map_err(|cause| Error::input(cause).at(path))?;
        match parse::parse(&source.text, scan_grids) {
            Ok(tree) => Ok(Self { path: path.to_owned(), root: tree.root, source, faults: tree.faults }),
            Err(fault) => Err(Error::input(describe(path, &source.text, vec![fault], true).concat())),
        }
    }

    /// The items of a list; `None` for anything else.
    pub fn items(&self, node: &Node) -> Option<Rc<[Node]>> {
        match &node.kind {
            Kind::List(items) => Some(items.clone()),
            Kind::Grid(grid) => Some(grid::unfold(&self.source.text, &grid.span)),
            _ => None,
        }
    }

    /// Whether a scalar is written on several lines with nothing to say that its line breaks count.
    pub fn is_folded(&self, scalar: &Node) -> bool {
        matches!(scalar.kind, Kind::Scalar(_, ScalarStyle::Plain))
            && self.source.text[scalar.span.clone()].contains('\n')
    }

    /// Where line `number` of a block scalar's text is written. Other scalars have only their start.
    pub fn line_of(&self, scalar: &Node, number: usize) -> usize {
        let written = &self.source.text[scalar.span.clone()];
        let start = written.match_indices('\n').nth(number).filter(|_| written.starts_with('|'));
        start.map_or(scalar.span.start, |(at, _)| scalar.span.end - written[at..].trim_start().len())
    }
}

/// Each fault as `file:line:column: cause`, in the file's order, the first ones with their line if `snippets` is set.
pub(super) fn describe(path: &Path, text: &str, mut faults: Vec<Fault>, snippets: bool) -> Vec<String> {
    faults.sort();
    faults.dedup();
    let (mut line, mut line_start, mut counted) = (1, 0, 0);
    let mut described = Vec::new();
    for (index, Fault { at, cause }) in faults.iter().take(MOST_FAULTS).enumerate() {
        for end in memchr::memchr2_iter(b'\n', b'\r', &text.as_bytes()[counted..*at]).map(|offset| counted + offset) {
            line += usize::from(!text[end..].starts_with("\r\n"));
            line_start = end + 1;
        }
        counted = *at;
        let before = &text[line_start..*at];
        let cause = text::clip(&text::one_line(cause.as_bytes()), 400);
        let mut description = format!("{}:{line}:{}: {cause}", path.display(), before.chars().count() + 1);
        if snippets && index < MOST_SNIPPETS && !text.trim().is_empty() {
            description += &snippet(line, before, &text[*at..]);
        }
        described.push(description);
    }
    if faults.len() > MOST_FAULTS {
        described.push(format!("{}: and {} more", path.display(), faults.len() - MOST_FAULTS));
    }
    described
}

fn snippet(line: usize, before: &str, after: &str) -> String {
    let before = match before.char_indices().nth_back(40) {
        Some((start, _)) => format!("…{}", &before[start..]),
        None => before.to_owned(),
    };
    let before = text::one_line(before.as_bytes());
    let after: String = after.chars().take_while(|c| !matches!(c, '\n' | '\r')).take(61).collect();
    let after = text::one_line(text::clip(&after, 60).as_bytes());
    format!("\n{line:>6} | {before}{after}\n       | {}^", " ".repeat(before.width()))
}
