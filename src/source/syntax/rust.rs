//! Rust.

use tree_sitter::Node;

use super::walk::{Grammar, Walk};

pub const GRAMMAR: Grammar = Grammar { reads: "stdin from_raw_fd", idle_reads: "", bodies: "block", visit };

fn visit<'t>(walk: &mut Walk<'t>, node: Node<'t>) {
    match node.kind() {
        _ if walk.in_body => {}
        "mod_item" if node.child_by_field_name("body").is_none() => walk.import(walk.field(node, "name"), 0, false),
        "mod_item" => walk.enter(node, walk.field(node, "name"), false),
        "impl_item" => walk.enter(node, walk.field(node, "type").split('<').next().unwrap_or_default(), true),
        "trait_item" => walk.enter(node, walk.field(node, "name"), true),
        "struct_item" | "enum_item" | "type_item" => walk.facts.types.push(walk.field(node, "name").to_owned()),
        "function_item" => {
            let Some(name) = node.child_by_field_name("name") else { return };
            let mut function = walk.function(name, node.child_by_field_name("parameters"));
            function.has_self = function.parameters.first().is_some_and(|tokens| tokens.iter().any(|it| it == "self"));
            function.parameters.drain(..usize::from(function.has_self));
            walk.facts.has_main |= function.name == "main" && function.owners.is_empty();
            walk.facts.functions.push(function);
        }
        _ => {}
    }
}
