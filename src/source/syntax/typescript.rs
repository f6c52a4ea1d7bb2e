//! TypeScript, which is JavaScript and a few more kinds of node.

use tree_sitter::Node;

use super::javascript;
use super::walk::{Grammar, Walk};

pub const GRAMMAR: Grammar = Grammar { visit, ..javascript::GRAMMAR };

fn visit<'t>(walk: &mut Walk<'t>, node: Node<'t>) {
    let name = || walk.field(node, "name").to_owned();
    match node.kind() {
        "import_require_clause" => javascript::import(walk, walk.field(node, "source")),
        "class_declaration" | "abstract_class_declaration" | "interface_declaration" | "type_alias_declaration"
            if walk.is_outermost() =>
        {
            walk.facts.types.push(name());
        }
        "internal_module" => walk.enter(node, &name(), false),
        _ => {}
    }
    javascript::visit(walk, node);
}
