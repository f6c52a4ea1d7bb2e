//! Builds the tree from the parser's events, within limits on size, nesting and alias growth.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use saphyr_parser::{Event, Parser, ScalarStyle, ScanError};

use super::document::Fault;
use super::grid::{self, Proposal};
use super::node::{Kind, MapEntry, Node};
use super::view::{self, ByteOffsets, Replacement, View};
use crate::model::units::{MIB, show_size};

const DEEPEST: usize = 64;
/// Lines and list items, outside literal boards.
const MOST_ITEMS: usize = 4_000_000;
const MOST_ALIAS_GROWTH: u64 = 32 * MIB;
/// What a node counts for in alias growth, beside its text.
const NODE_WEIGHT: u64 = 16;

pub struct Tree {
    pub root: Node,
    /// Faults that did not stop the parse, such as a repeated key.
    pub faults: Vec<Fault>,
}

enum Failure {
    Syntax(Fault),
    TooManyItems,
    Limit(Fault),
}

/// Parses a document, taking the fast way for literal boards if `scan_grids` is set.
pub fn parse(text: &str, scan_grids: bool) -> Result<Tree, Fault> {
    let mut mendings = view::plain_spaces(text);
    let mut proposals = if scan_grids { grid::propose(text) } else { Vec::new() };
    let mut first_syntax_fault = None;
    for round in 0.. {
        match attempt(text, &mendings, &proposals) {
            Ok((tree, confirmed)) if confirmed.len() == proposals.len() => return Ok(tree),
            Ok((_, confirmed)) => proposals = if round < 2 { confirmed } else { Vec::new() },
            Err(Failure::Syntax(fault)) if round == 0 && fault.cause.contains("Unicode character escape") => {
                mendings.extend(view::whole_escapes(text));
            }
            // A stand-in in the wrong place may be to blame.
            Err(Failure::Syntax(fault)) if !proposals.is_empty() => {
                first_syntax_fault = Some(fault);
                proposals.clear();
            }
            Err(Failure::Syntax(fault) | Failure::Limit(fault)) => return Err(fault),
            Err(Failure::TooManyItems) => break,
        }
    }
    let advice = "split it, or move long inputs into files of their own";
    let too_many = || Fault::new(0, format!("the file is over the limit of {MOST_ITEMS} lines and items; {advice}"));
    Err(first_syntax_fault.unwrap_or_else(too_many))
}

/// The tree, and the proposals whose stand-ins turned out to be nodes.
fn attempt(text: &str, mendings: &[Replacement], proposals: &[Proposal]) -> Result<(Tree, Vec<Proposal>), Failure> {
    let stand_ins = proposals.iter().map(|proposal| (proposal.span.clone(), proposal.stand_in().into()));
    let view = View::new(text, mendings.iter().cloned().chain(stand_ins).collect());
    // The parser holds all of a flow collection's tokens before it yields one, so this cannot wait for events.
    if memchr::memchr3_iter(b',', b'\n', b':', view.text.as_bytes()).nth(MOST_ITEMS).is_some() {
        return Err(Failure::TooManyItems);
    }
    let mut builder = Builder {
        view: &view,
        proposals,
        confirmed: Vec::new(),
        open: Vec::new(),
        anchors: HashMap::new(),
        root: None,
        faults: Vec::new(),
        alias_growth: 0,
    };
    let mut offsets = ByteOffsets::new(&view.text);
    for (count, event) in Parser::new_from_str(&view.text).enumerate() {
        let (event, span) =
            event.map_err(|error| explain(text, view.original(offsets.of(error.marker().index())), &error))?;
        if count > 2 * MOST_ITEMS {
            return Err(Failure::TooManyItems);
        }
        builder.take(event, offsets.of(span.start.index())..offsets.of(span.end.index()))?;
    }
    let root = builder.root.unwrap_or(Node::new(0..0, Kind::Empty));
    Ok((Tree { root, faults: builder.faults }, builder.confirmed))
}

fn explain(text: &str, at: usize, error: &ScanError) -> Failure {
    if error.info().contains("recursion limit") {
        return too_deep(at);
    }
    if text[at..].starts_with("```") {
        return Failure::Syntax(Fault::new(at, "a Markdown code fence; remove the lines of backticks around the YAML"));
    }
    // The parser's mark is on the line with the tab, or at the start of the value before it.
    let mut start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    for line in text[start..].split_inclusive('\n').take(if error.info().contains("tab") { 1000 } else { 1 }) {
        let indentation = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
        if let Some(tab) = indentation.find('\t').filter(|_| !text.trim_start().starts_with('{')) {
            return Failure::Syntax(Fault::new(start + tab, "a tab in the indentation; YAML is indented with spaces"));
        }
        start += line.len();
    }
    Failure::Syntax(Fault::new(at, format!("this is not valid YAML: {}", error.info())))
}

fn too_deep(at: usize) -> Failure {
    Failure::Limit(Fault::new(at, format!("lists and maps are nested past the limit of {DEEPEST} levels")))
}

/// How large a node is with its aliases written out.
#[derive(Clone, Copy)]
struct Bulk {
    weight: u64,
    height: usize,
}

struct Open {
    start: usize,
    flow: bool,
    anchor: usize,
    children: Vec<Node>,
    bulk: Bulk,
}

struct Builder<'a> {
    view: &'a View<'a>,
    proposals: &'a [Proposal],
    confirmed: Vec<Proposal>,
    open: Vec<Open>,
    anchors: HashMap<usize, (Node, Bulk)>,
    root: Option<Node>,
    faults: Vec<Fault>,
    alias_growth: u64,
}

impl Builder<'_> {
    /// `span` is in bytes of the view.
    fn take(&mut self, event: Event<'_>, span: Range<usize>) -> Result<(), Failure> {
        let view = self.view;
        let original = |span: Range<usize>| view.original(span.start)..view.original(span.end);
        match event {
            Event::Scalar(text, style, anchor, _) => {
                let bulk = Bulk { weight: NODE_WEIGHT + text.len() as u64, height: 0 };
                let span = original(scalar_span(&view.text, span, style));
                let is_empty = text.is_empty() && style == ScalarStyle::Plain;
                let kind = if is_empty { Kind::Empty } else { Kind::Scalar(text.into(), style) };
                self.add(Node::new(span, kind), bulk, anchor)
            }
            Event::Alias(anchor) => {
                let span = original(span);
                let refuse = |cause: String| Failure::Limit(Fault::new(span.start, cause));
                let found = self.anchors.get(&anchor).cloned();
                let (node, bulk) = found.ok_or_else(|| refuse("this alias is inside its own anchor".into()))?;
                self.alias_growth += bulk.weight;
                if self.alias_growth > MOST_ALIAS_GROWTH {
                    return Err(refuse(format!(
                        "aliases grow the file past the limit of {}",
                        show_size(MOST_ALIAS_GROWTH)
                    )));
                }
                self.add(Node { span, kind: node.kind, is_alias: true }, bulk, 0)
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                let flow = view.text[span.start..span.end.max(span.start)].trim_end().ends_with(['[', '{']);
                let start = view.original(if flow { after_properties(&view.text, span.start) } else { span.start });
                if self.open.len() >= DEEPEST {
                    return Err(too_deep(start));
                }
                self.open.push(Open {
                    start,
                    flow,
                    anchor,
                    children: Vec::new(),
                    bulk: Bulk { weight: NODE_WEIGHT, height: 1 },
                });
                Ok(())
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some(Open { start, flow, anchor, children, mut bulk }) = self.open.pop() else { return Ok(()) };
                let span = match (children.first(), children.last()) {
                    (Some(first), Some(last)) if !flow => first.span.start..last.span.end,
                    _ => start..view.original((span.start + 1).min(view.text.len())),
                };
                let node = if event == Event::MappingEnd {
                    Node::new(span, Kind::Map { entries: self.entries(children).into(), flow })
                } else if let Some(proposal) = self.stood_in_for(&span, flow, &children) {
                    bulk = Bulk { weight: proposal.size.pow(2) as u64 / 8 + NODE_WEIGHT, height: 2 };
                    self.confirmed.push(proposal.clone());
                    Node::new(span, Kind::Grid(proposal))
                } else {
                    Node::new(span, Kind::List(children.into()))
                };
                self.add(node, bulk, anchor)
            }
            _ => Ok(()),
        }
    }

    fn stood_in_for(&self, span: &Range<usize>, flow: bool, items: &[Node]) -> Option<Proposal> {
        let proposal =
            &self.proposals[self.proposals.binary_search_by_key(&span.end, |proposal| proposal.span.end).ok()?];
        let matches = if proposal.dashed {
            !flow && items.len() == 1 && span.start == proposal.span.start + 2
        } else {
            flow && span.start == proposal.span.start
        };
        matches.then(|| proposal.clone())
    }

    fn add(&mut self, node: Node, bulk: Bulk, anchor: usize) -> Result<(), Failure> {
        if self.open.len() + bulk.height > DEEPEST {
            return Err(too_deep(node.span.start));
        }
        if anchor != 0 {
            self.anchors.insert(anchor, (node.clone(), bulk));
        }
        if let Some(parent) = self.open.last_mut() {
            parent.bulk =
                Bulk { weight: parent.bulk.weight + bulk.weight, height: parent.bulk.height.max(bulk.height + 1) };
            parent.children.push(node);
        } else if self.root.as_ref().is_none_or(Node::is_null) {
            self.root = Some(node);
        } else if !node.is_null() {
            return Err(Failure::Limit(Fault::new(node.span.start, "a second document starts here; a file holds one")));
        }
        Ok(())
    }

    fn entries(&mut self, children: Vec<Node>) -> Vec<MapEntry> {
        let (mut entries, mut merged, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        let mut children = children.into_iter();
        while let (Some(key), Some(value)) = (children.next(), children.next()) {
            let Kind::Scalar(name, _) = &key.kind else {
                self.faults.push(Fault::new(key.span.start, format!("a key is a word, not {}", key.shape())));
                continue;
            };
            if !seen.insert(name.clone()) {
                self.faults.push(Fault::new(key.span.start, format!("the key `{name}` is repeated")));
                continue;
            }
            if &**name == "<<" {
                let sources =
                    if let Kind::List(sources) = &value.kind { sources.to_vec() } else { vec![value.clone()] };
                if !sources.iter().all(Node::is_map) {
                    self.faults.push(Fault::new(value.span.start, "`<<` merges maps, and this is not one"));
                }
                merged.extend(sources);
            }
            entries.push(MapEntry { key: name.clone(), key_span: key.span, value, inherited: false });
        }
        let inherited = merged.iter().flat_map(Node::entries).filter(|entry| seen.insert(entry.key.clone()));
        entries.extend(inherited.map(|entry| MapEntry { inherited: true, ..entry.clone() }));
        entries
    }
}

/// Where a node's own text starts, past any `&anchor` and `!tag`.
fn after_properties(text: &str, mut at: usize) -> usize {
    while text[at..].starts_with(['&', '!']) {
        let rest = text[at..].trim_start_matches(|c: char| !c.is_whitespace() && !"[]{},".contains(c));
        at = text.len() - rest.trim_start().len();
    }
    at
}

/// The parser's span of a scalar can take in properties before it, and blanks and a comment after it.
fn scalar_span(text: &str, span: Range<usize>, style: ScalarStyle) -> Range<usize> {
    let end = span.end.max(span.start);
    let start = after_properties(text, span.start).min(end);
    let own = &text[start..end];
    let length = match style {
        ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted => quoted_length(own.as_bytes()),
        ScalarStyle::Literal | ScalarStyle::Folded => {
            let last_character = own.trim_end().len();
            own[last_character..].find(['\r', '\n']).map_or(own.len(), |rest| last_character + rest)
        }
        ScalarStyle::Plain if own.starts_with([',', '}', ']']) => 0,
        ScalarStyle::Plain => own.len(),
    };
    start..start + length
}

fn quoted_length(text: &[u8]) -> usize {
    let mut at = 1;
    while at < text.len() {
        match (text[0], text[at], text.get(at + 1)) {
            (b'"', b'\\', _) | (b'\'', b'\'', Some(b'\'')) => at += 2,
            (quote, byte, _) if byte == quote => return at + 1,
            _ => at += 1,
        }
    }
    text.len()
}
