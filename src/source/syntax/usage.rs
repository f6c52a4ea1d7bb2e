//! The pass over a syntax tree that finds its [`Usage`].

mod imports;

use tree_sitter::{Node, Tree};

use super::go;
use super::paths::{module_path, path_of};
use crate::names::among;
use crate::source::{Definition, Dialect, NameKind, Usage, Use, UseKind};

/// Longer callees are expressions, of which only the end matters.
const LONGEST_CALLEE: usize = 200;

// The kinds of node, in all the grammars.
pub(super) const FUNCTIONS: &str = "function_definition function_declaration generator_function_declaration function_expression \
                         arrow_function method_definition method_declaration constructor_declaration function_item \
                         lambda lambda_expression closure_expression func_literal local_function_statement \
                         anonymous_method_expression";
const TYPES: &str = "class_definition class_declaration interface_declaration enum_declaration record_declaration \
                     class_specifier struct_specifier struct_item enum_item trait_item impl_item struct_declaration \
                     abstract_class_declaration";
const MODULES: &str = "namespace_definition mod_item internal_module";
pub(super) const CALLS: &str = "call call_expression method_invocation object_creation_expression new_expression macro_invocation \
                     invocation_expression type_conversion_expression";
const FOR_LOOPS: &str = "for_statement for_in_statement for_in_clause for_range_loop enhanced_for_statement for_expression \
                         foreach_statement";
const WHILE_LOOPS: &str = "while_statement do_statement while_expression loop_expression";
/// Those in which an identifier is given a value, where it is not a part of that value.
const BINDINGS: &str = "parameters lambda_parameters formal_parameters typed_parameter default_parameter \
                        typed_default_parameter pattern_list tuple_pattern as_pattern_target parameter assignment \
                        for_statement for_in_clause variable_declarator let_declaration formal_parameter init_declarator \
                        parameter_declaration reference_declarator pointer_declarator declaration required_parameter \
                        optional_parameter";
/// The same in Go and C#, where it is the node's `name` or `left`.
const NAMED_BINDINGS: &str = "parameter parameter_declaration var_spec variable_declarator property_declaration \
                              foreach_statement declaration_pattern declaration_expression";

struct Walk<'t> {
    dialect: Dialect,
    text: &'t str,
    usage: Usage,
    /// Those of the node being visited, the root first.
    ancestors: Vec<Node<'t>>,
    /// Each function around it, with its end and its definition.
    functions: Vec<(usize, Option<usize>)>,
    types: Vec<(usize, String)>,
    program_end: usize,
    /// The name of the receiver in the last method of Go, with the end of that method.
    receiver: (&'t str, usize),
}

pub fn of(dialect: Dialect, tree: &Tree, text: &str) -> Usage {
    let usage = Usage { has_errors: tree.root_node().has_error(), ..Usage::default() };
    let (ancestors, functions, types) = Default::default();
    let mut walk = Walk { dialect, text, usage, ancestors, functions, types, program_end: 0, receiver: ("", 0) };
    let mut cursor = tree.walk();
    loop {
        let node = cursor.node();
        // What follows `#if 0` is as good as a comment, up to its `#else`.
        let parent = walk.ancestors.last().filter(|parent| parent.kind() == "preproc_if");
        let is_off =
            parent.is_some_and(|&it| walk.field(it, "condition") == "0") && !node.kind().starts_with("preproc_el");
        if node.is_named() && !is_off {
            walk.visit(node);
            if cursor.goto_first_child() {
                walk.ancestors.push(node);
                continue;
            }
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return walk.usage;
            }
            walk.ancestors.pop();
        }
    }
}

/// Whether a Rust attribute keeps its item out of every build but that of tests.
fn marks_a_test(attribute: &str) -> bool {
    among(&attribute.split_whitespace().collect::<String>(), "#[test] #[cfg(test)]")
}

impl<'t> Walk<'t> {
    fn text(&self, node: Node) -> &'t str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    fn field(&self, node: Node, name: &str) -> &'t str {
        node.child_by_field_name(name).map_or("", |child| self.text(child))
    }

    fn add(&mut self, node: Node, kind: UseKind) {
        let inside = self.functions.iter().rev().find_map(|&(_, definition)| definition);
        let top_level_runs = self.dialect.is_script() || self.dialect == Dialect::CSharp;
        let is_in_script = top_level_runs && self.functions.is_empty() && self.types.is_empty();
        let is_for_program =
            node.start_byte() < self.program_end || is_in_script && !matches!(kind, UseKind::Import { .. });
        self.usage.uses.push(Use { kind, line: node.start_position().row + 1, inside, is_for_program });
    }

    fn visit(&mut self, node: Node<'t>) {
        let (kind, at) = (node.kind(), node.start_byte());
        while self.functions.pop_if(|(end, _)| *end <= at).is_some() {}
        while self.types.pop_if(|(end, _)| *end <= at).is_some() {}
        match kind {
            "identifier" => self.identifier(node),
            "method_reference" => self.add(node, UseKind::Call { path: path_of(self.text(node)), arguments: None }),
            "import_declaration" if self.dialect == Dialect::Go => {}
            "import_spec" => self.go_import(node),
            "using_directive" => self.using(node),
            "package_identifier" if self.ancestors.last().is_some_and(|it| it.kind() == "package_clause") => {
                self.usage.names.push((self.text(node).to_owned(), NameKind::Type));
            }
            "type_spec" => self.usage.names.push((self.field(node, "name").to_owned(), NameKind::Type)),
            "method_declaration" if self.dialect == Dialect::Go => self.go_method(node),
            // Go writes every loop with `for`.
            "for_statement" if self.dialect == Dialect::Go => {
                let has_clause = node.named_children(&mut node.walk()).any(|it| it.kind().ends_with("_clause"));
                self.add(node, if has_clause { UseKind::For } else { UseKind::While });
            }
            // C# turns a query into calls.
            "order_by_clause" | "select_clause" | "where_clause" | "group_clause"
                if self.dialect == Dialect::CSharp =>
            {
                let method = match kind {
                    "order_by_clause" => "OrderBy",
                    "select_clause" => "Select",
                    "where_clause" => "Where",
                    _ => "GroupBy",
                };
                self.add(node, UseKind::Call { path: vec![String::new(), method.to_owned()], arguments: Some(1) });
            }
            // `new()` makes what the variable is declared as.
            "implicit_object_creation_expression" => {
                let declared = self.ancestors.iter().rev().take(2).find_map(|it| it.child_by_field_name("type"));
                let path = path_of(declared.map_or("", |it| self.text(it).trim_end_matches('?')));
                self.add(node, UseKind::Call { path, arguments: Some(0) });
            }
            "import_statement"
            | "import_from_statement"
            | "import_declaration"
            | "preproc_include"
            | "use_declaration" => self.import(node),
            "preproc_function_def" => self.define(node, self.field(node, "name")),
            "attribute_item" if marks_a_test(self.text(node)) => {
                let mut following = std::iter::successors(Some(node), Node::next_named_sibling);
                let item = following.find(|it| it.kind() != "attribute_item" && !it.is_extra());
                self.program_end = self.program_end.max(item.map_or(0, |item| item.end_byte()));
            }
            _ if among(kind, CALLS) => self.call(node),
            _ if among(kind, FOR_LOOPS) => self.add(node, UseKind::For),
            _ if among(kind, WHILE_LOOPS) => self.add(node, UseKind::While),
            _ if among(kind, FUNCTIONS) => self.define(node, self.name_of(node)),
            _ if (among(kind, TYPES) || among(kind, MODULES)) && node.child_by_field_name("body").is_some() => {
                let name = path_of(self.field(node, if kind == "impl_item" { "type" } else { "name" })).pop();
                self.types.extend(name.clone().filter(|_| among(kind, TYPES)).map(|name| (node.end_byte(), name)));
                self.usage.names.extend(name.map(|name| (name, NameKind::Type)));
            }
            _ => {}
        }
    }

    /// A function's own name, or that of the variable which it is the value of.
    fn name_of(&self, node: Node<'t>) -> &'t str {
        let declarators = std::iter::successors(node.child_by_field_name("declarator"), |outer| {
            outer
                .child_by_field_name("declarator")
                .or_else(|| outer.named_child(0).filter(|_| outer.kind() == "reference_declarator"))
        });
        let own =
            node.child_by_field_name("name").or(declarators.last().filter(|_| node.kind() == "function_definition"));
        // Go assigns a list of values to a list of names.
        let (value, parent) = match self.ancestors[..] {
            [.., parent, list] if self.dialect == Dialect::Go && list.named_child_count() == 1 => (list, Some(parent)),
            _ => (node, self.ancestors.last().copied()),
        };
        let target = |parent: Node<'t>| {
            let is_value = ["value", "right"].iter().any(|field| parent.child_by_field_name(field) == Some(value))
                || self.dialect == Dialect::CSharp && parent.kind() == "variable_declarator";
            ["name", "left", "key", "declarator", "pattern"]
                .iter()
                .find_map(|it| parent.child_by_field_name(it))
                .filter(|_| is_value)
        };
        own.or_else(|| parent.and_then(target)).map_or("", |name| self.text(name))
    }

    fn go_method(&mut self, node: Node<'t>) {
        let receiver = node.child_by_field_name("receiver").and_then(|list| list.named_child(0));
        self.receiver = (receiver.map_or("", |it| self.field(it, "name")), node.end_byte());
        let owner = go::receiver_type(node).map_or("", |it| self.text(it));
        self.define(node, &format!("{owner}.{}", self.field(node, "name")));
    }

    fn define(&mut self, node: Node<'t>, written: &str) {
        let mut path = path_of(written);
        path.retain(|part| !among(part, "prototype exports module"));
        let definition = path.pop().map(|name| {
            let is_in_type =
                self.types.last().is_some_and(|(end, _)| self.functions.last().is_none_or(|it| it.0 > *end));
            let is_in_object = self.ancestors.last().is_some_and(|parent| among(parent.kind(), "object pair"));
            let around = self.types.last().filter(|_| is_in_type).map(|(_, name)| name.clone());
            let owner = path.pop().or(around).or(is_in_object.then(String::new));
            if name == if self.dialect == Dialect::CSharp { "Main" } else { "main" } && self.functions.is_empty() {
                self.program_end = self.program_end.max(node.end_byte());
            }
            self.usage.definitions.push(Definition { name, owner, arity: self.arity(node) });
            self.usage.definitions.len() - 1
        });
        self.functions.push((node.end_byte(), definition));
    }

    /// Only where functions of one name are told apart by their parameters.
    fn arity(&self, node: Node<'t>) -> (usize, usize) {
        let mut declarators = std::iter::successors(Some(node), |outer| outer.child_by_field_name("declarator"));
        let list = declarators.find_map(|node| node.child_by_field_name("parameters"));
        let is_fixed = |list: &Node| {
            let text = self.text(*list);
            match self.dialect {
                Dialect::Cpp | Dialect::Java => !text.contains("..."),
                Dialect::CSharp => {
                    list.kind() == "parameter_list" && !text.contains("params ") && !text.contains("this ")
                }
                _ => false,
            }
        };
        let Some(list) = list.filter(is_fixed) else { return (0, usize::MAX) };
        let all: Vec<_> =
            list.named_children(&mut list.walk()).filter(|it| !it.is_extra() && self.text(*it) != "void").collect();
        // A C++ default may be stated only where the function is declared.
        let is_declared_apart = self.name_of(node).contains("::");
        let is_optional =
            |it: &Node| it.kind().starts_with("optional") || it.children(&mut it.walk()).any(|part| part.kind() == "=");
        let required = all.iter().filter(|it| !is_optional(it) && !is_declared_apart).count();
        (required, all.len())
    }

    fn call(&mut self, node: Node<'t>) {
        let callee =
            ["function", "constructor", "macro", "type", "name"].iter().find_map(|it| node.child_by_field_name(it));
        let Some(mut callee) = callee else { return };
        // Go's `f[int](n)` is a call of `f`.
        if self.dialect == Dialect::Go && among(callee.kind(), "index_expression generic_type") {
            callee = callee.named_child(0).unwrap_or(callee);
        }
        let start = if node.kind() == "method_invocation" { node.start_byte() } else { callee.start_byte() };
        let start =
            (start.max(callee.end_byte().saturating_sub(LONGEST_CALLEE))..).find(|&at| self.text.is_char_boundary(at));
        let mut path = path_of(&self.text[start.unwrap_or(0)..callee.end_byte()]);
        let list = node.child_by_field_name("arguments");
        let arguments: Vec<_> =
            list.map_or(Vec::new(), |list| list.named_children(&mut list.walk()).filter(|it| !it.is_extra()).collect());
        let first = arguments.first().map_or("", |&first| self.text(first));
        match (self.dialect, &mut path[..]) {
            (Dialect::Go, [holder, _]) if node.start_byte() < self.receiver.1 && holder == self.receiver.0 => {
                *holder = "self".to_owned();
            }
            (Dialect::CSharp, [holder, _]) if holder == "base" => *holder = "super".to_owned(),
            _ => {}
        }
        if path == ["require"] || path == ["import"] {
            let local = self.ancestors.last().map_or("", |&parent| self.field(parent, "name")).to_owned();
            return self.add(node, UseKind::Import { path: module_path(first), local });
        }
        // A C++ lambda calls itself through a parameter, as in `self(self, n - 1)`.
        if let Some(inside) = self.functions.last().and_then(|it| it.1).filter(|_| path == [first]) {
            path = vec![self.usage.definitions[inside].name.clone()];
        }
        self.add(callee, UseKind::Call { path, arguments: Some(arguments.len()) });
    }

    fn identifier(&mut self, node: Node<'t>) {
        let Some(&parent) = self.ancestors.last() else { return };
        let is_value = ["value", "right"].iter().any(|field| parent.child_by_field_name(field) == Some(node));
        let name = self.text(node).to_owned();
        let is_field = |holder: Node, child: Node| {
            ["name", "left"]
                .iter()
                .any(|it| holder.children_by_field_name(it, &mut holder.walk()).any(|own| own == child))
        };
        match parent.kind() {
            // The arguments of a Rust macro are only tokens.
            "token_tree" if self.text[node.end_byte()..].trim_start_matches('!').starts_with('(') => {
                let before = &self.text[parent.start_byte()..node.start_byte()];
                let start = before.trim_end_matches(|c: char| c.is_alphanumeric() || "_:.".contains(c)).len();
                let path = path_of(&format!("{}{name}", &before[start..]));
                self.add(node, UseKind::Call { path, arguments: Some(0) });
            }
            "argument_list" | "arguments" => self.add(node, UseKind::Call { path: vec![name], arguments: None }),
            "keyword_argument" if is_value => self.add(node, UseKind::Call { path: vec![name], arguments: None }),
            "argument" => self.add(node, UseKind::Call { path: vec![name], arguments: None }),
            kind if matches!(self.dialect, Dialect::Go | Dialect::CSharp) => {
                let is_bound = match self.ancestors[..] {
                    [.., outer, list] if kind == "expression_list" => is_field(outer, list),
                    _ => among(kind, NAMED_BINDINGS) && is_field(parent, node),
                };
                self.usage.names.extend(is_bound.then_some((name, NameKind::Variable)));
            }
            kind if among(kind, BINDINGS) && !is_value => self.usage.names.push((name, NameKind::Variable)),
            _ => {}
        }
    }
}
