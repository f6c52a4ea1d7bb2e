//! JavaScript for Node.

use tree_sitter::Node;

use super::walk::{Grammar, Walk};
use crate::names::among;

const FUNCTIONS: &str = "function_declaration generator_function_declaration function_expression generator_function \
                         arrow_function method_definition";

pub const GRAMMAR: Grammar =
    Grammar { reads: "stdin readFileSync(0 readSync(0 readFile(0", idle_reads: "", bodies: FUNCTIONS, visit };

pub fn visit<'t>(walk: &mut Walk<'t>, node: Node<'t>) {
    let kind = node.kind();
    let is_directive = kind == "expression_statement" && node.child(0).is_some_and(|child| child.kind() == "string");
    if walk.in_preamble && walk.ancestors.len() == 1 && !is_directive && kind != "hash_bang_line" {
        (walk.facts.body_start, walk.in_preamble) = (node.start_byte(), false);
    }
    match kind {
        "import_statement" | "export_statement" => {
            walk.facts.is_module = true;
            import(walk, walk.field(node, "source"));
        }
        "call_expression" if matches!(walk.field(node, "function"), "require" | "import") => {
            import(walk, walk.field(node, "arguments"));
        }
        _ if walk.in_body => {}
        // A module sets up its constants with calls too.
        "call_expression" if walk.is_outermost() => walk.found_main(!walk.lies_in("variable_declarator")),
        "await_expression" | "for_in_statement" if walk.has_at(node, "await") || walk.has_at(node, "forawait") => {
            walk.facts.is_module |= !walk.facts.names.contains("require");
        }
        "class_declaration" | "abstract_class_declaration" | "class" | "object" => {
            let own = || node.child_by_field_name("name");
            let name = named_target(walk).or_else(own).map_or("exports", |name| walk.text(name));
            walk.enter(node, name.rsplit('.').next().unwrap_or(name), true);
        }
        _ if among(kind, FUNCTIONS) => define(walk, node),
        _ => {}
    }
}

/// Only a path is a file of the student's.
pub fn import(walk: &mut Walk, written: &str) {
    let path = written.trim_matches(['(', ')', '"', '\'', '`', ' ']);
    if path.starts_with('.') {
        walk.import(path, 0, false);
    }
}

/// The variable or property that the node being visited is the value of.
fn assigned_to<'t>(walk: &Walk<'t>) -> Option<Node<'t>> {
    let parent = walk.ancestors.last()?;
    parent.child_by_field_name(match parent.kind() {
        "variable_declarator" | "public_field_definition" => "name",
        "assignment_expression" => "left",
        "pair" => "key",
        "field_definition" => "property",
        _ => return None,
    })
}

/// `module.exports = function solve() {}` goes by its own name, and so does a class.
fn named_target<'t>(walk: &Walk<'t>) -> Option<Node<'t>> {
    assigned_to(walk).filter(|&target| walk.text(target) != "module.exports")
}

fn define<'t>(walk: &mut Walk<'t>, node: Node<'t>) {
    let Some(target) = named_target(walk).or_else(|| node.child_by_field_name("name")) else { return };
    let parameters = node.child_by_field_name("parameters").or_else(|| node.child_by_field_name("parameter"));
    let mut function = walk.function(target.child_by_field_name("property").unwrap_or(target), parameters);
    // As in `Solution.prototype.solve = ...` and `exports.solve = ...`.
    let holder = walk.field(target, "object").trim_end_matches(".prototype").rsplit('.').next().unwrap_or_default();
    if !holder.is_empty() {
        (function.owners, function.is_method) = (vec![holder.to_owned()], true);
    }
    if function.owners.len() <= 1 {
        walk.facts.functions.push(function);
    }
}
