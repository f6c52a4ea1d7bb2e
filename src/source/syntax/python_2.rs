//! Tells Python 2 from Python 3. The grammar parses both.

use tree_sitter::{Node, Tree};

const REMOVED_FUNCTIONS: [&str; 2] = ["raw_input", "xrange"];
/// A program that has one of these names finds out which version runs it.
const VERSION_TESTS: [&str; 3] = ["NameError", "version_info", "PY2"];

/// What the `#!` line says, if it names a version.
pub fn by_first_line(text: &str) -> Option<bool> {
    let line = text.lines().next()?.strip_prefix("#!")?;
    let names = |version: char| ["python", "pypy"].iter().any(|tool| line.contains(&format!("{tool}{version}")));
    (names('2') || names('3')).then(|| !names('3'))
}

/// Whether it has syntax that only Python 2 allows, or uses a function that only Python 2 has and does not define it.
pub fn by_syntax(tree: &Tree, text: &str) -> bool {
    let (mut is_used, mut is_defined, mut tests_version) = ([false; 2], [false; 2], false);
    // A cursor, since recursion would overflow the stack on deeply nested source.
    let (mut cursor, mut ancestors) = (tree.walk(), Vec::new());
    loop {
        let node = cursor.node();
        let code = text.get(node.byte_range()).unwrap_or_default();
        let parent = ancestors.last().copied().unwrap_or_default();
        if is_old_syntax(node, parent, code) {
            return true;
        }
        if node.kind() == "identifier" {
            tests_version |= VERSION_TESTS.contains(&code);
            if let Some(which) = REMOVED_FUNCTIONS.iter().position(|name| *name == code) {
                match (parent, cursor.field_name()) {
                    ("call", Some("function")) | ("assignment", Some("right")) => is_used[which] = true,
                    ("attribute" | "keyword_argument" | "argument_list", _) => {}
                    _ => is_defined[which] = true,
                }
            }
        }
        if cursor.goto_first_child() {
            ancestors.push(node.kind());
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return !tests_version && is_used.into_iter().zip(is_defined).any(|(used, defined)| used && !defined);
            }
            ancestors.pop();
        }
    }
}

fn is_old_syntax(node: Node<'_>, parent: &str, code: &str) -> bool {
    match node.kind() {
        // `print (a), b` is an expression in Python 3 too.
        "print_statement" => !code.trim_start_matches("print").trim_start().starts_with('('),
        "exec_statement" | "<>" => true,
        "expression_list" => parent == "raise_statement",
        "string_start" => code == "`" || code.to_ascii_lowercase().starts_with("ur"),
        "integer" => {
            let is_octal = code.starts_with('0') && code.bytes().all(|digit| digit.is_ascii_digit());
            code.ends_with(['l', 'L']) || is_octal && code.bytes().any(|digit| digit != b'0')
        }
        _ => false,
    }
}
