//! Java.

use tree_sitter::Node;

use super::walk::{Grammar, Walk};

pub const GRAMMAR: Grammar = Grammar {
    reads: "System.in System.* FileDescriptor.in StdIn readln",
    idle_reads: "",
    bodies: "block constructor_body object_creation_expression",
    visit,
};

fn visit<'t>(walk: &mut Walk<'t>, node: Node<'t>) {
    match node.kind() {
        _ if walk.in_body => {}
        "package_declaration" => {
            let name = node.named_children(&mut node.walk()).find(|child| child.kind().ends_with("identifier"));
            walk.facts.package = name.map_or("", |name| walk.text(name)).split_whitespace().chain(["."]).collect();
            walk.facts.body_start = node.end_byte();
        }
        "import_declaration" => walk.facts.body_start = node.end_byte(),
        "class_declaration"
        | "interface_declaration"
        | "enum_declaration"
        | "record_declaration"
        | "annotation_type_declaration" => {
            let name = walk.field(node, "name");
            if walk.is_outermost() {
                let modifiers = node.child(0).filter(|child| child.kind() == "modifiers");
                let is_public = modifiers.is_some_and(|it| it.children(&mut it.walk()).any(|it| it.kind() == "public"));
                let types = &mut walk.facts.types;
                types.insert(if is_public { 0 } else { types.len() }, name.to_owned());
                walk.facts.exports.push((walk.facts.package.clone(), name.to_owned()));
            }
            walk.enter(node, name, true);
        }
        "method_declaration" if node.child_by_field_name("body").is_some() => {
            let Some(name) = node.child_by_field_name("name") else { return };
            let mut function = walk.function(name, node.child_by_field_name("parameters"));
            let takes_strings = |tokens: &Vec<String>| tokens.iter().any(|token| token == "String");
            function.is_main = function.name == "main"
                && function.parameters.len() <= 1
                && function.parameters.iter().all(takes_strings);
            walk.facts.has_main |= function.is_main;
            walk.facts.functions.push(function);
        }
        _ => {}
    }
}
