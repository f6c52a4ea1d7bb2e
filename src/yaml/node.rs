//! The tree. Scalars keep their text as typed; what they mean is for the reader to say.

use std::ops::Range;
use std::rc::Rc;

use saphyr_parser::ScalarStyle;

use super::grid::Grid;

/// Cheap to clone: an alias shares its anchor's contents.
#[derive(Debug, Clone)]
pub struct Node {
    /// Bytes of the document's text, without any anchor or tag before or comment after.
    pub span: Range<usize>,
    pub kind: Kind,
    pub is_alias: bool,
}

#[derive(Debug, Clone)]
pub enum Kind {
    /// Nothing was written, as after `key:`.
    Empty,
    Scalar(Rc<str>, ScalarStyle),
    List(Rc<[Node]>),
    Map {
        entries: Rc<[MapEntry]>,
        flow: bool,
    },
    /// A list of lists that was read straight into bits.
    Grid(Rc<Grid>),
}

#[derive(Debug, Clone)]
pub struct MapEntry {
    pub key: Rc<str>,
    pub key_span: Range<usize>,
    pub value: Node,
    /// It came through a `<<` merge, and is written elsewhere.
    pub inherited: bool,
}

impl Node {
    pub(super) fn new(span: Range<usize>, kind: Kind) -> Self {
        Self { span, kind, is_alias: false }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.kind {
            Kind::Scalar(text, _) => Some(text),
            _ => None,
        }
    }

    /// Whether it is empty, or one of YAML's unquoted words for nothing.
    pub fn is_null(&self) -> bool {
        match &self.kind {
            Kind::Empty => true,
            Kind::Scalar(text, ScalarStyle::Plain) => matches!(&**text, "~" | "null" | "Null" | "NULL"),
            _ => false,
        }
    }

    pub fn is_map(&self) -> bool {
        matches!(self.kind, Kind::Map { .. })
    }

    /// Empty for what is no map.
    pub fn entries(&self) -> &[MapEntry] {
        match &self.kind {
            Kind::Map { entries, .. } => entries,
            _ => &[],
        }
    }

    /// The entries that are data. A `<<` is not one, though the entries that it brings in are.
    pub fn pairs(&self) -> impl Iterator<Item = &MapEntry> {
        self.entries().iter().filter(|entry| &*entry.key != "<<")
    }

    pub fn entry(&self, key: &str) -> Option<&MapEntry> {
        self.entries().iter().find(|entry| &*entry.key == key)
    }

    /// The value of a key, unless it is missing or null.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|entry| &entry.value).filter(|value| !value.is_null())
    }

    /// Where to point for a fault in a key's value: at the value, else at the map.
    pub fn at(&self, key: &str) -> &Node {
        self.entry(key).map_or(self, |entry| &entry.value)
    }

    /// What it is, for a message.
    pub fn shape(&self) -> &'static str {
        match self.kind {
            Kind::Empty => "nothing",
            Kind::Scalar(..) => "a single value",
            Kind::List(_) | Kind::Grid(_) => "a list",
            Kind::Map { .. } => "a map",
        }
    }

    /// Whether both hold the same data, however it is written, leaving out every `ignored` key.
    pub fn same_data(&self, other: &Self, ignored: &str) -> bool {
        match (&self.kind, &other.kind) {
            (Kind::Empty, Kind::Empty) => true,
            (Kind::Scalar(a, _), Kind::Scalar(b, _)) => a == b,
            (Kind::Grid(a), Kind::Grid(b)) => (a.two, &a.ones) == (b.two, &b.ones),
            (Kind::List(a), Kind::List(b)) => {
                a.len() == b.len() && a.iter().zip(&**b).all(|(a, b)| a.same_data(b, ignored))
            }
            (Kind::Map { entries: a, .. }, Kind::Map { entries: b, .. }) => {
                let kept = |entry: &&MapEntry| &*entry.key != ignored;
                let (a, b) = (a.iter().filter(kept), b.iter().filter(kept));
                a.clone().count() == b.clone().count()
                    && a.zip(b).all(|(a, b)| a.key == b.key && a.value.same_data(&b.value, ignored))
            }
            _ => false,
        }
    }
}
