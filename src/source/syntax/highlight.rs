//! The parts of a text that a page colours. The grammars name their nodes alike, so one set of rules serves them all.

use std::ops::Range;

use tree_sitter::{Node, Tree};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Keyword,
    Type,
    String,
    /// A number, a truth value or a null.
    Constant,
    Comment,
}

/// In order, and never overlapping.
pub fn tokens(tree: &Tree) -> Vec<(Range<usize>, Token)> {
    let (mut tokens, mut cursor) = (Vec::new(), tree.walk());
    loop {
        let token = token_of(cursor.node());
        tokens.extend(token.map(|token| (cursor.node().byte_range(), token)));
        if token.is_none() && cursor.goto_first_child() {
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return tokens;
            }
        }
    }
}

pub(super) fn token_of(node: Node) -> Option<Token> {
    let kind = node.kind();
    if !node.is_named() {
        return kind.starts_with(|c: char| c.is_ascii_alphabetic() || c == '#').then_some(Token::Keyword);
    }
    match kind {
        "comment" | "line_comment" | "block_comment" | "documentation_comment" | "hash_bang_line" | "shebang" => {
            Some(Token::Comment)
        }
        "string"
        | "string_literal"
        | "raw_string_literal"
        | "template_string"
        | "system_lib_string"
        | "regex"
        | "char_literal"
        | "character_literal"
        | "interpreted_string_literal"
        | "rune_literal"
        | "verbatim_string_literal"
        | "interpolated_string_expression" => Some(Token::String),
        "true" | "false" | "none" | "null" | "undefined" | "null_literal" | "boolean_literal" | "number"
        | "number_literal" | "integer" | "float" | "float_literal" | "int_literal" | "real_literal" | "nil"
        | "iota" => Some(Token::Constant),
        _ if kind.ends_with("integer_literal") || kind.ends_with("floating_point_literal") => Some(Token::Constant),
        "type_identifier"
        | "primitive_type"
        | "integral_type"
        | "floating_point_type"
        | "boolean_type"
        | "void_type"
        | "predefined_type"
        | "auto" => Some(Token::Type),
        "this" | "self" | "super" | "mutable_specifier" | "modifier" | "implicit_type" => Some(Token::Keyword),
        _ => None,
    }
}
