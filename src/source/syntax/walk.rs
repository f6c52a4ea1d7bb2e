//! The one pass over a syntax tree, and the facts that every language has in the same way.

use std::ops::Range;

use tree_sitter::{Node, Tree};

use crate::names::among;
use crate::source::{Facts, Function, Import};

const DEEPEST_OWNER: usize = 16;
const LONGEST_PATH: usize = 200;
/// The kinds of node that hold a string's text, in all the grammars.
const STRING_TEXT: &str = "string_content string_fragment multiline_string_fragment raw_string_content character \
                           character_literal char_literal regex_pattern interpreted_string_literal_content \
                           raw_string_literal_content rune_literal string_literal_content verbatim_string_literal";

/// What differs by language. Lists have spaces between their items.
pub struct Grammar {
    /// Code that reads stdin starts with one of these, spaces aside.
    pub reads: &'static str,
    /// A statement that starts with one of these only tunes stdin, or waits for a key to keep a window open.
    pub idle_reads: &'static str,
    /// The kinds of node in which nothing runs by itself and nothing can be reached from outside.
    pub bodies: &'static str,
    /// Sees each named node, outermost first.
    pub visit: for<'t> fn(&mut Walk<'t>, Node<'t>),
}

struct Owner {
    name: String,
    is_class: bool,
    end: usize,
}

pub struct Walk<'t> {
    pub text: &'t str,
    pub facts: Facts,
    /// Those of the node being visited, the root first.
    pub ancestors: Vec<Node<'t>>,
    /// Whether that node lies in a function.
    pub in_body: bool,
    /// No statement but imports has been seen yet.
    pub in_preamble: bool,
    /// How many more nodes a visitor may look back at, so that a generated file cannot make it slow.
    pub steps_left: usize,
    owners: Vec<Owner>,
}

pub fn facts<'t>(grammar: &Grammar, tree: &'t Tree, text: &'t str) -> Facts {
    let facts = Facts { has_errors: tree.root_node().has_error(), ..Facts::default() };
    let mut walk = Walk {
        text,
        facts,
        ancestors: Vec::new(),
        in_body: false,
        in_preamble: true,
        steps_left: 1 << 20,
        owners: Vec::new(),
    };
    let (mut body_end, mut idle_end, mut comments, mut strings) = (0, 0, Vec::new(), Vec::new());
    // A cursor, since recursion would overflow the stack on deeply nested source.
    let mut cursor = tree.walk();
    loop {
        let node = cursor.node();
        let (kind, at) = (node.kind(), node.start_byte());
        let starts_with = |patterns: &str| patterns.split(' ').any(|pattern| walk.has_at(node, pattern));
        let mut descends = false;
        if kind.ends_with("comment") {
            comments.push(node.byte_range());
        } else if kind.ends_with("identifier") && node.child_count() == 0 || kind == "preproc_arg" {
            let words = walk.text(node).split(|c: char| !c.is_alphanumeric() && c != '_');
            let is_read = starts_with(grammar.reads) || words.clone().skip(1).any(|word| among(word, grammar.reads));
            walk.facts.reads_input |= at >= idle_end && is_read;
            for word in words {
                if !walk.facts.names.contains(word) {
                    walk.facts.names.insert(word.into());
                }
            }
            walk.in_body = at < body_end;
            (grammar.visit)(&mut walk, node);
        } else if node.is_named() && kind.starts_with(['s', 'm', 'r', 'c', 'i', 'v']) && among(kind, STRING_TEXT) {
            strings.push(node.byte_range());
            walk.string(walk.text(node));
        } else if node.is_named() {
            if kind == "expression_statement" && starts_with(grammar.idle_reads) {
                idle_end = node.end_byte();
            }
            walk.owners.retain(|owner| at < owner.end);
            walk.in_body = at < body_end;
            (grammar.visit)(&mut walk, node);
            if !walk.in_body && among(kind, grammar.bodies) {
                body_end = node.end_byte();
            }
            descends = true;
        }
        if descends && cursor.goto_first_child() {
            walk.ancestors.push(node);
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return walk.finish(&comments, &strings);
            }
            walk.ancestors.pop();
        }
    }
}

fn skip_blanks(mut code: &[u8]) -> &[u8] {
    loop {
        code = code.trim_ascii_start();
        let end: &[u8] = match code {
            [b'/', b'*', ..] => b"*/",
            [b'/', b'/', ..] | [b'#', ..] => b"\n",
            _ => return code,
        };
        code = memchr::memmem::find(&code[1..], end).map_or(&[], |at| &code[1 + at + end.len()..]);
    }
}

impl<'t> Walk<'t> {
    pub fn text(&self, node: Node) -> &'t str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// The text of a node's field, or nothing.
    pub fn field(&self, node: Node, name: &str) -> &'t str {
        node.child_by_field_name(name).map_or("", |child| self.text(child))
    }

    /// Whether the code from `node` on starts with `pattern`, spaces and comments aside, and no word goes on past its end.
    pub fn has_at(&self, node: Node, pattern: &str) -> bool {
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        let mut rest = self.text.as_bytes().get(node.start_byte()..).unwrap_or_default();
        for byte in pattern.as_bytes() {
            let Some(after) = skip_blanks(rest).strip_prefix(&[*byte]) else { return false };
            rest = after;
        }
        pattern.as_bytes().last().is_some_and(|last| !is_word(last) || !rest.first().is_some_and(is_word))
    }

    /// Whether the node being visited lies in no function, class or module.
    pub fn is_outermost(&self) -> bool {
        !self.in_body && self.owners.is_empty()
    }

    /// Whether one of the nearest nodes around the one being visited is of a kind that starts so.
    pub fn lies_in(&self, kind: &str) -> bool {
        self.ancestors.iter().rev().take(DEEPEST_OWNER).any(|ancestor| ancestor.kind().starts_with(kind))
    }

    /// Records a `main`, or code that runs by itself.
    pub fn found_main(&mut self, is_certain: bool) {
        self.facts.may_be_library = !is_certain && (self.facts.may_be_library || !self.facts.has_main);
        self.facts.has_main = true;
    }

    pub fn in_class(&self) -> bool {
        self.owners.last().is_some_and(|owner| owner.is_class)
    }

    /// The modules and classes around the node being visited, outermost first.
    pub fn owners(&self) -> Vec<String> {
        self.owners.iter().map(|owner| owner.name.clone()).filter(|name| !name.is_empty()).collect()
    }

    /// Makes `name` an owner of what lies in `node`.
    pub fn enter(&mut self, node: Node, name: &str, is_class: bool) {
        if !self.in_body && self.owners.len() < DEEPEST_OWNER {
            self.owners.push(Owner { name: name.to_owned(), is_class, end: node.end_byte() });
        }
    }

    pub fn import(&mut self, path: &str, dots: usize, is_system: bool) {
        self.facts.imports.push(Import { path: path.to_owned(), dots, is_system, alias: None });
    }

    /// The function with this name and parameter list, in the place being visited.
    pub fn function(&self, name: Node, parameters: Option<Node>) -> Function {
        let listed = parameters.map_or(Vec::new(), |list| match list.child_count() {
            0 => vec![list],
            _ => list.named_children(&mut list.walk()).collect(),
        });
        Function {
            name: self.text(name).to_owned(),
            name_at: name.start_byte(),
            owners: self.owners(),
            is_method: self.in_class(),
            parameters: listed.into_iter().map(|one| self.tokens(one)).filter(|tokens| !tokens.is_empty()).collect(),
            ..Function::default()
        }
    }

    fn tokens(&self, node: Node) -> Vec<String> {
        let (mut tokens, mut pending) = (Vec::new(), vec![node]);
        while let Some(node) = pending.pop() {
            match node.child_count() {
                _ if node.is_extra() && !node.is_error() || node.is_missing() => {}
                0 => tokens.push(self.text(node).to_owned()),
                _ => pending.extend(node.children(&mut node.walk()).collect::<Vec<_>>().into_iter().rev()),
            }
        }
        tokens
    }

    fn string(&mut self, text: &str) {
        self.facts.reads_input |= matches!(text, "/dev/stdin" | "/dev/fd/0");
        if text.len() <= LONGEST_PATH && text.contains('.') && !text.contains('\n') {
            self.facts.paths.insert(text.into());
        }
    }

    fn finish(mut self, comments: &[Range<usize>], strings: &[Range<usize>]) -> Facts {
        let is_in = |ranges: &[Range<usize>], at: usize| {
            ranges.get(ranges.partition_point(|range| range.end <= at)).is_some_and(|range| range.contains(&at))
        };
        let mut line = 1;
        for (at, character) in self.text.char_indices() {
            line += usize::from(character == '\n');
            if !character.is_ascii() && !is_in(comments, at) {
                self.facts.depends_on_encoding = true;
                let unusual = &mut self.facts.unusual_characters;
                if !is_in(strings, at) && unusual.len() < 64 && unusual.iter().all(|&(seen, _)| seen != character) {
                    unusual.push((character, line));
                }
            }
        }
        self.facts
    }
}
