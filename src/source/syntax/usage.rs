//! The pass over a syntax tree that finds its [`Usage`].

use tree_sitter::{Node, Tree};

use super::paths::{module_path, path_of};
use crate::model::Construct;
use crate::names::among;
use crate::source::{Definition, Dialect, NameKind, Usage, Use, UseKind};

/// Longer callees are expressions, of which only the end matters.
const LONGEST_CALLEE: usize = 200;

// The kinds of node, in all the grammars.
const FUNCTIONS: &str = "function_definition function_declaration generator_function_declaration function_expression \
                         arrow_function method_definition method_declaration constructor_declaration function_item \
                         lambda lambda_expression closure_expression";
const TYPES: &str = "class_definition class_declaration interface_declaration enum_declaration record_declaration \
                     class_specifier struct_specifier struct_item enum_item trait_item impl_item";
const MODULES: &str = "namespace_definition mod_item";
const CALLS: &str = "call call_expression method_invocation object_creation_expression new_expression macro_invocation";
const FOR_LOOPS: &str =
    "for_statement for_in_statement for_in_clause for_range_loop enhanced_for_statement for_expression";
const WHILE_LOOPS: &str = "while_statement do_statement while_expression loop_expression";
/// Those in which an identifier is given a value, where it is not a part of that value.
const BINDINGS: &str = "parameters lambda_parameters formal_parameters typed_parameter default_parameter \
                        typed_default_parameter pattern_list tuple_pattern as_pattern_target parameter assignment \
                        for_statement for_in_clause variable_declarator let_declaration formal_parameter init_declarator \
                        parameter_declaration reference_declarator pointer_declarator declaration";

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
}

pub fn of(dialect: Dialect, tree: &Tree, text: &str) -> Usage {
    let usage = Usage { has_errors: tree.root_node().has_error(), ..Usage::default() };
    let (ancestors, functions, types) = Default::default();
    let mut walk = Walk { dialect, text, usage, ancestors, functions, types, program_end: 0 };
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

impl<'t> Walk<'t> {
    fn text(&self, node: Node) -> &'t str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    fn field(&self, node: Node, name: &str) -> &'t str {
        node.child_by_field_name(name).map_or("", |child| self.text(child))
    }

    fn add(&mut self, node: Node, kind: UseKind) {
        let inside = self.functions.iter().rev().find_map(|&(_, definition)| definition);
        let is_in_script = self.dialect.is_script() && self.functions.is_empty() && self.types.is_empty();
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
            "import_statement"
            | "import_from_statement"
            | "import_declaration"
            | "preproc_include"
            | "use_declaration" => self.import(node),
            "preproc_function_def" => self.define(node, self.field(node, "name")),
            "attribute_item" if self.text(node).contains("test") => {
                self.program_end = self.program_end.max(node.next_named_sibling().map_or(0, |item| item.end_byte()));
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
        let target = |parent: &Node<'t>| {
            let is_value = ["value", "right"].iter().any(|field| parent.child_by_field_name(field) == Some(node));
            ["name", "left", "key", "declarator", "pattern"]
                .iter()
                .find_map(|it| parent.child_by_field_name(it))
                .filter(|_| is_value)
        };
        own.or_else(|| self.ancestors.last().and_then(target)).map_or("", |name| self.text(name))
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
            if name == "main" && self.functions.is_empty() {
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
        let Some(list) = list
            .filter(|list| matches!(self.dialect, Dialect::Cpp | Dialect::Java) && !self.text(*list).contains("..."))
        else {
            return (0, usize::MAX);
        };
        let all: Vec<_> =
            list.named_children(&mut list.walk()).filter(|it| !it.is_extra() && self.text(*it) != "void").collect();
        // A C++ default may be stated only where the function is declared.
        let is_declared_apart = self.name_of(node).contains("::");
        let required = all.iter().filter(|it| !it.kind().starts_with("optional") && !is_declared_apart).count();
        (required, all.len())
    }

    fn call(&mut self, node: Node<'t>) {
        let callee =
            ["function", "constructor", "macro", "type", "name"].iter().find_map(|it| node.child_by_field_name(it));
        let Some(callee) = callee else { return };
        let start = if node.kind() == "method_invocation" { node.start_byte() } else { callee.start_byte() };
        let start =
            (start.max(callee.end_byte().saturating_sub(LONGEST_CALLEE))..).find(|&at| self.text.is_char_boundary(at));
        let mut path = path_of(&self.text[start.unwrap_or(0)..callee.end_byte()]);
        let list = node.child_by_field_name("arguments");
        let arguments: Vec<_> =
            list.map_or(Vec::new(), |list| list.named_children(&mut list.walk()).filter(|it| !it.is_extra()).collect());
        let first = arguments.first().map_or("", |&first| self.text(first));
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
            kind if among(kind, BINDINGS) && !is_value => self.usage.names.push((name, NameKind::Variable)),
            _ => {}
        }
    }

    fn import(&mut self, node: Node<'t>) {
        let text = self.text(node);
        // Each item with what leads to it: `from a import b as c` and `use a::{b as c}` both give `a`, and `b as c`.
        let (from, items) = match (node.kind(), self.dialect) {
            ("preproc_include", _) => ("", self.field(node, "path")),
            ("use_declaration", _) => {
                self.field(node, "argument").split_once('{').unwrap_or(("", self.field(node, "argument")))
            }
            (_, Dialect::JavaScript) => {
                let clause =
                    node.named_child(0).filter(|child| child.kind() == "import_clause").map_or("", |it| self.text(it));
                let local = clause.rsplit(' ').next().unwrap_or_default().to_owned();
                return self.add(node, UseKind::Import { path: module_path(self.field(node, "source")), local });
            }
            _ => (self.field(node, "module_name"), text.split_once("import").map_or("", |(_, items)| items)),
        };
        for item in
            items.split([',', '{', '}', '(', ')', ';']).map(|item| item.split('#').next().unwrap_or_default().trim())
        {
            let (name, alias) = item
                .trim_start_matches("static ")
                .split_once(" as ")
                .unwrap_or((item.trim_start_matches("static "), ""));
            let path = [Construct::parts_of(from), module_path(name)].concat();
            let own = if name.ends_with('*') { Some("*") } else { path.last().map(String::as_str) };
            let local = Some(alias.trim()).filter(|alias| !alias.is_empty()).or(own).unwrap_or_default().to_owned();
            if !name.is_empty() {
                self.add(node, UseKind::Import { path, local });
            }
        }
    }
}
