//! C#, where a program starts from a `Main` or from statements outside any class.

use tree_sitter::Node;

use super::walk::{Grammar, Walk};
use crate::names::among;
use crate::source::Statement;

pub const GRAMMAR: Grammar = Grammar {
    reads: "ReadLine Console.Read Console.In OpenStandardInput",
    idle_reads: "Console.ReadLine(); Console.Read(); System.Console.ReadLine();",
    bodies: "block arrow_expression_clause lambda_expression",
    visit,
};

const TYPES: &str = "class_declaration struct_declaration record_declaration interface_declaration enum_declaration \
                     delegate_declaration";

/// The text with spaces for the lines of `#if`, `#else` and the like, and for what lies under `#if false`. The grammar
/// would otherwise see only the first branch of each.
pub fn with_every_branch(text: &str) -> String {
    // How many `#if`s lie around the line, and which of them has turned it off.
    let (mut depth, mut off_at) = (0_usize, None);
    let shown = |line: &str| {
        let mut words = directive(line).unwrap_or_default().split_whitespace();
        let first = words.next().and_then(|word| word.split(['(', '!', '/']).next()).unwrap_or_default();
        let is_false = words.eq(["false"]);
        depth += usize::from(first == "if");
        if among(first, "if elif else endif") {
            off_at = off_at.filter(|&outer| outer < depth).or(is_false.then_some(depth));
        } else if off_at.is_none() {
            return line.to_owned();
        }
        depth = depth.saturating_sub(usize::from(first == "endif"));
        line.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
    };
    text.split_inclusive('\n').map(shown).collect()
}

/// What follows the `#` of a line for the preprocessor.
fn directive(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix('#').map(str::trim_start)
}

fn visit<'t>(walk: &mut Walk<'t>, node: Node<'t>) {
    match node.kind() {
        _ if walk.in_body => {}
        "compilation_unit" => find_places(walk, node),
        "using_directive" => walk.facts.has_global_using |= walk.has_at(node, "global"),
        "namespace_declaration" | "file_scoped_namespace_declaration" => {
            walk.enter(node, &walk.field(node, "name").split_whitespace().collect::<String>(), false);
        }
        "global_statement" => statement(walk, node),
        // It may also be the value of a field beside bare methods.
        "invocation_expression" if walk.is_outermost() => walk.found_main(false),
        "method_declaration" | "constructor_declaration" | "local_function_statement" => define(walk, node),
        kind if among(kind, TYPES) => declare(walk, node),
        _ => {}
    }
}

/// The compiler may skip the lines under an `#if`, so a `using` there counts for nothing and is no place for more.
fn find_places(walk: &mut Walk, root: Node) {
    let (mut usings_start, mut depth, mut counted) = (None, 0_usize, 0);
    let is_code = |item: &Node| !item.kind().ends_with("comment") && !item.kind().starts_with("preproc");
    for item in root.named_children(&mut root.walk()).filter(is_code) {
        let before = walk.text.get(counted..item.start_byte()).unwrap_or_default();
        for directive in before.lines().filter_map(directive) {
            depth += usize::from(directive.starts_with("if"));
            depth = depth.saturating_sub(usize::from(directive.starts_with("endif")));
        }
        counted += before.len();
        let is_import = among(item.kind(), "using_directive extern_alias_directive shebang_directive");
        let comes_first = is_import && (item.kind() != "using_directive" || walk.has_at(item, "global"));
        if !comes_first && (depth == 0 || !is_import) {
            usings_start.get_or_insert(item.start_byte());
        }
        if is_import && depth == 0 {
            walk.facts
                .usings
                .extend(walk.text(item).strip_prefix("using ").map(|it| it.trim_end_matches(';').to_owned()));
        }
        if !is_import {
            (walk.facts.usings_start, walk.facts.body_start) = (usings_start.unwrap_or(0), item.start_byte());
            return;
        }
    }
}

fn has_modifier(walk: &Walk, node: Node, word: &str) -> bool {
    node.children(&mut node.walk()).any(|child| child.kind() == "modifier" && walk.text(child) == word)
}

fn statement(walk: &mut Walk, node: Node) {
    let Some(inner) = node.named_child(0) else { return };
    let kind = match inner.kind() {
        "local_function_statement" | "empty_statement" => Statement::Member,
        "local_declaration_statement" if !walk.has_at(inner, "var") && !walk.has_at(inner, "using") => {
            Statement::Member
        }
        "return_statement" => Statement::Return,
        _ => Statement::Other,
    };
    if kind != Statement::Member {
        walk.found_main(true);
    }
    walk.facts.statements.push((node.byte_range(), kind));
}

fn declare(walk: &mut Walk, node: Node) {
    let name = walk.field(node, "name");
    if !walk.in_class() {
        let namespace = namespace(&walk.owners());
        walk.facts.types.push(name.to_owned());
        if has_modifier(walk, node, "partial") {
            // Each part has a scope of its own, so that a program gets them all.
            let part = blake3::hash(walk.text(node).as_bytes());
            walk.facts.exports.push((format!("{namespace}{part}"), name.to_owned()));
        } else {
            // `Node` and `Node<T>` are two types.
            let generic = node.children(&mut node.walk()).find(|child| child.kind() == "type_parameter_list");
            let arity = generic.map(|list| format!("`{}", list.named_child_count())).unwrap_or_default();
            walk.facts.declared.insert(format!("{namespace}{name}{arity}"));
            walk.facts.exports.push((format!("{namespace}{arity}"), name.to_owned()));
        }
    }
    walk.enter(node, name, true);
}

/// With a dot after it, or nothing.
fn namespace(parts: &[String]) -> String {
    parts.iter().map(|part| format!("{part}.")).collect()
}

fn define<'t>(walk: &mut Walk<'t>, node: Node<'t>) {
    let Some(name) = node.child_by_field_name("name").filter(|_| node.child_by_field_name("body").is_some()) else {
        return;
    };
    let list = node.child_by_field_name("parameters");
    let mut function = walk.function(name, list);
    // The grammar lays the type and the name of a `params` array side by side.
    if list.is_some_and(|list| list.child_by_field_name("name").is_some()) {
        function.parameters.pop();
    }
    let takes_strings = |tokens: &Vec<String>| tokens.iter().any(|token| token.eq_ignore_ascii_case("string"));
    function.is_main = function.name == "Main"
        && function.is_method
        && has_modifier(walk, node, "static")
        && function.parameters.len() <= 1
        && function.parameters.iter().all(takes_strings);
    if function.is_main {
        walk.found_main(true);
    }
    // An extension method is used without the name of its class.
    let is_extension = function.parameters.first().is_some_and(|tokens| tokens[0] == "this");
    if let Some((class, around)) = function.owners.split_last().filter(|_| is_extension) {
        walk.facts.exports.push((format!("{}{class}", namespace(around)), function.name.clone()));
    }
    walk.facts.functions.push(function);
}
