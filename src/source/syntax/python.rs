//! Python, where any file is a program if its top level does something.

use tree_sitter::Node;

use super::walk::{Grammar, Walk};
use crate::names::among;
use crate::source::Function;

pub const GRAMMAR: Grammar = Grammar {
    reads: "input( raw_input stdin __stdin__ fileinput open(0 read(0 fstat(0 FileIO(0 fdopen(0",
    idle_reads: "input( input=sys.stdin.readline input=sys.stdin.buffer.readline input=stdin.readline",
    bodies: "function_definition lambda decorator",
    visit,
};

/// Calls that lead to no answer.
const SET_UP: &str = "sys.setrecursionlimit setrecursionlimit float int set dict list tuple range";

fn visit<'t>(walk: &mut Walk<'t>, node: Node<'t>) {
    let kind = node.kind();
    let is_import = matches!(kind, "import_statement" | "import_from_statement" | "future_import_statement");
    let is_docstring = kind == "expression_statement" && node.child(0).is_some_and(|child| child.kind() == "string");
    walk.in_preamble &= walk.ancestors.len() != 1 || is_import || is_docstring;
    match kind {
        _ if is_import => import(walk, node),
        "assignment" => walk.facts.reads_input |= walk.field(node, "right") == "input",
        _ if walk.in_body => {}
        "class_definition" => walk.enter(node, walk.field(node, "name"), true),
        "function_definition" => define(walk, node, node.child_by_field_name("name")),
        "lambda" => define(walk, node, walk.ancestors.last().and_then(|parent| parent.child_by_field_name("left"))),
        "call" if among(walk.field(node, "function"), SET_UP) => {}
        // A module sets up its constants with calls too.
        "call" | "print_statement" | "while_statement" | "raise_statement" | "assert_statement"
            if walk.is_outermost() =>
        {
            walk.found_main(!walk.lies_in("assignment"));
        }
        _ => {}
    }
}

fn import<'t>(walk: &mut Walk<'t>, node: Node<'t>) {
    let from = if node.kind() == "future_import_statement" { "__future__" } else { walk.field(node, "module_name") };
    let listed: Vec<_> = node.children_by_field_name("name", &mut node.walk()).collect();
    let listed: Vec<_> = listed.iter().map(|&it| walk.text(it.child_by_field_name("name").unwrap_or(it))).collect();
    let modules = if from.is_empty() { listed.clone() } else { vec![from] };
    if walk.in_preamble {
        walk.facts.first_imports.extend(modules.iter().map(|&module| module.to_owned()));
    }
    // In `from pkg import util`, `util` may be a file as well.
    let members = listed.iter().filter(|_| !from.is_empty()).map(|name| format!("{from}.{name}"));
    let dots = from.len() - from.trim_start_matches('.').len();
    for module in modules.iter().map(|&module| module.to_owned()).chain(members) {
        walk.import(&module.trim_start_matches('.').replace('.', "/"), dots, false);
    }
}

/// A method's first parameter may be `self` by another name, or `self` was forgotten, so it can be called in two ways.
fn define<'t>(walk: &mut Walk<'t>, node: Node<'t>, name: Option<Node<'t>>) {
    let Some(name) = name else { return };
    let function = walk.function(name, node.child_by_field_name("parameters"));
    let is_static = walk.ancestors.last().is_some_and(|&parent| walk.has_at(parent, "@staticmethod"));
    let ways: &[bool] = match function.parameters.first().map(|tokens| &*tokens[0]) {
        _ if function.owners.len() > 1 => &[],
        Some("self" | "cls") => &[true],
        Some(_) if function.is_method && !is_static => &[true, false],
        _ => &[false],
    };
    for &has_self in ways {
        let parameters = function.parameters[usize::from(has_self)..].to_vec();
        walk.facts.functions.push(Function { parameters, has_self, ..function.clone() });
    }
}
