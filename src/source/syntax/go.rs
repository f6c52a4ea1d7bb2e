//! Go.

use tree_sitter::Node;

use super::walk::{Grammar, Walk};
use crate::names;
use crate::source::{Import, libraries};

pub const GRAMMAR: Grammar = Grammar {
    reads: "Stdin fmt.Scan Scan(& Scanf Scanln NewFile(0 Read(0",
    idle_reads: "fmt.Scanln()",
    bodies: "block",
    visit,
};

fn visit<'t>(walk: &mut Walk<'t>, node: Node<'t>) {
    match node.kind() {
        "selector_expression" | "qualified_type" => {
            let name = node.named_child(0).filter(|it| it.child_count() == 0).map_or("", |it| walk.text(it));
            let is_usual = libraries::GO_PACKAGES.split(' ').any(|path| names::base(path) == name);
            if is_usual && !walk.facts.qualifiers.contains(name) && !is_variable(walk, node, name) {
                walk.facts.qualifiers.insert(name.to_owned());
            }
        }
        _ if walk.in_body => {}
        "type_parameter_list" => {
            let name = walk.ancestors.last().map_or("", |&generic| walk.field(generic, "name"));
            walk.facts.generics.insert(name.to_owned(), count(node));
        }
        "package_clause" => {
            let name = node.named_children(&mut node.walk()).find(|child| child.kind() == "package_identifier");
            let Some(name) = name else { return };
            (walk.facts.package, walk.facts.body_start) = (walk.text(name).to_owned(), name.end_byte());
        }
        "import_spec" => {
            let path = walk.field(node, "path").trim_matches(['"', '`']).to_owned();
            let alias = node.child_by_field_name("name").map(|name| walk.text(name).to_owned());
            walk.facts.imports.push(Import { is_system: libraries::is_go_standard(&path), path, dots: 0, alias });
        }
        "type_spec" | "type_alias" => {
            walk.facts.types.push(walk.field(node, "name").to_owned());
            declare(walk, walk.field(node, "name"));
        }
        "var_spec" | "const_spec" => {
            let names: Vec<_> = node.children_by_field_name("name", &mut node.walk()).filter(Node::is_named).collect();
            names.iter().for_each(|&name| declare(walk, walk.text(name)));
            let value = node.child_by_field_name("value").and_then(|values| values.named_child(0));
            if let (&[name], Some(literal)) = (&names[..], value.filter(|value| value.kind() == "func_literal")) {
                define(walk, literal, name, None);
            }
        }
        "function_declaration" => {
            let Some(name) = node.child_by_field_name("name") else { return };
            walk.facts.has_main |= walk.text(name) == "main";
            declare(walk, walk.text(name));
            define(walk, node, name, None);
        }
        "method_declaration" => {
            let Some((name, owner)) = node.child_by_field_name("name").zip(receiver_type(node)) else { return };
            // A program needs the methods of each type that it uses, also those that only a library calls.
            let full_name = format!("{}.{}", walk.text(owner), walk.text(name));
            walk.facts.exports.push((full_name.clone(), walk.text(owner).to_owned()));
            walk.facts.declared.insert(full_name);
            define(walk, node, name, Some(owner));
        }
        _ => {}
    }
}

fn declare(walk: &mut Walk, name: &str) {
    // A package may have any number of these.
    if !matches!(name, "_" | "init") {
        walk.facts.exports.push((String::new(), name.to_owned()));
        walk.facts.declared.insert(name.to_owned());
    }
}

/// The `Stack` in `func (s *Stack[T]) Push`.
pub fn receiver_type(method: Node) -> Option<Node> {
    let written = method.child_by_field_name("receiver")?.named_child(0)?.child_by_field_name("type");
    std::iter::successors(written, |outer| outer.named_child(0)).last()
}

fn define<'t>(walk: &mut Walk<'t>, node: Node<'t>, name: Node<'t>, owner: Option<Node<'t>>) {
    let mut function = walk.function(name, None);
    function.owners.extend(owner.map(|owner| walk.text(owner).to_owned()));
    function.is_method = owner.is_some();
    let Some(list) = node.child_by_field_name("parameters") else { return };
    // Nothing needs the types, since the driver finds them as it runs.
    function.parameters = vec![vec![String::new()]; count(list)];
    let results = node.child_by_field_name("result");
    function.result_count = results.map_or(0, |it| if it.kind() == "parameter_list" { count(it) } else { 1 });
    walk.facts.functions.push(function);
}

/// How many parameters a list has. `a, b int` is two.
fn count(list: Node) -> usize {
    let names = |group: Node| group.children_by_field_name("name", &mut group.walk()).count().max(1);
    list.named_children(&mut list.walk()).filter(|group| !group.is_extra()).map(names).sum()
}

/// Whether a parameter or a local declaration has given `name` a meaning at `node`, as in `list := list.New()` from
/// the next statement on.
fn is_variable(walk: &mut Walk, node: Node, name: &str) -> bool {
    let mut pending = Vec::new();
    for outer in walk.ancestors.iter().skip(1).take(walk.steps_left.min(256)) {
        if outer.kind() == "type_switch_statement" && walk.field(*outer, "alias") == name {
            return true;
        }
        let mut cursor = outer.walk();
        // The types of a function's parameters and results do not see its parameters.
        let is_in_signature = outer.child_by_field_name("result").is_some_and(|it| it.end_byte() >= node.end_byte());
        if outer.kind() != "parameter_list" && !is_in_signature {
            pending.extend(outer.named_children(&mut cursor).take_while(|child| child.end_byte() <= node.start_byte()));
        }
    }
    while let Some(earlier) = pending.pop() {
        let is_declared = match earlier.kind() {
            "parameter_declaration" | "variadic_parameter_declaration" | "var_spec" | "const_spec" | "type_spec" => {
                earlier.children_by_field_name("name", &mut earlier.walk()).any(|it| walk.text(it) == name)
            }
            "short_var_declaration" | "range_clause" | "receive_statement" => {
                walk.field(earlier, "left").split(',').any(|it| it.trim() == name)
            }
            "parameter_list" | "var_declaration" | "var_spec_list" | "const_declaration" | "type_declaration"
            | "for_clause" => {
                pending.extend(earlier.named_children(&mut earlier.walk()));
                false
            }
            _ => false,
        };
        walk.steps_left = walk.steps_left.saturating_sub(earlier.child_count() + 1);
        if is_declared {
            walk.steps_left = walk.steps_left.saturating_sub(pending.len());
            return true;
        }
    }
    walk.steps_left == 0
}
