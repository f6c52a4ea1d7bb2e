//! C and C++.

use tree_sitter::Node;

use super::walk::{Grammar, Walk};

pub const GRAMMAR: Grammar = Grammar {
    reads: "cin wcin scanf scanf_s getchar getchar_unlocked gets stdin STDIN_FILENO read(0 fstat(0 fdopen(0",
    idle_reads: "getchar(); cin.get(); cin.tie cin.ignore cin.sync cin.sync_with_stdio cin.exceptions std::cin.get(); \
                 std::cin.tie std::cin.ignore",
    bodies: "compound_statement",
    visit,
};

fn visit<'t>(walk: &mut Walk<'t>, node: Node<'t>) {
    match node.kind() {
        "preproc_include" => {
            let path = walk.field(node, "path");
            walk.import(path.trim_matches(['"', '<', '>']), 0, path.starts_with('<'));
        }
        "preproc_def" | "preproc_function_def" => walk.facts.macros.push(walk.field(node, "name").to_owned()),
        _ if walk.in_body => {}
        // By its tokens, since the grammar does not know a `main` that has no return type.
        "identifier" | "type_identifier" if walk.is_outermost() && walk.has_at(node, "main(") => {
            walk.found_main(!walk.lies_in("preproc_"));
        }
        "class_specifier" | "struct_specifier" if node.child_by_field_name("body").is_some() => {
            walk.facts.structs.push(walk.field(node, "name").to_owned());
            walk.enter(node, walk.field(node, "name"), true);
        }
        "type_definition" | "alias_declaration" => {
            let name = walk.field(node, if node.kind() == "type_definition" { "declarator" } else { "name" });
            // `typedef struct A A;` only names a type that is defined elsewhere.
            if node.child_by_field_name("type").is_none_or(|target| walk.field(target, "name") != name) {
                walk.facts.structs.push(name.to_owned());
            }
        }
        "namespace_definition" => walk.enter(node, walk.field(node, "name"), false),
        "function_declarator" => define(walk, node),
        _ => {}
    }
}

fn define<'t>(walk: &mut Walk<'t>, declarator: Node<'t>) {
    let holder = walk.ancestors.iter().rev().take(8).find(|node| !node.kind().ends_with("_declarator"));
    let Some(&definition) = holder.filter(|node| node.kind() == "function_definition" || node.is_error()) else {
        return;
    };
    let Some(name) = declarator.child_by_field_name("declarator") else { return };
    let mut function = walk.function(name, declarator.child_by_field_name("parameters"));
    function.parameters.retain(|tokens| tokens != &["void"]);
    function.end = (!definition.has_error()).then(|| definition.end_byte());
    function.returns_void = walk.field(definition, "type") == "void";
    if let Some((scope, name)) = walk.text(name).rsplit_once("::") {
        function.owners.extend(scope.split("::").map(|owner| owner.trim().to_owned()));
        (function.name, function.is_method) = (name.trim().to_owned(), true);
    }
    if !walk.in_class() && !walk.has_at(definition, "static") && function.name != "main" {
        walk.facts.exports.push((function.owners.join("::"), function.name.clone()));
    }
    walk.facts.functions.push(function);
}
