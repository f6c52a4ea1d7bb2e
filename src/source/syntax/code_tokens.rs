//! The pass over a syntax tree that finds its [`CodeTokens`]. The grammars name their nodes alike, so one set of rules
//! serves them all.

mod no_effect;

use std::collections::HashMap;

use tree_sitter::{Node, Tree};

use self::no_effect::{Form, Statement};
use super::highlight::{self, Token};
use super::usage::{CALLS, FUNCTIONS};
use crate::names::among;
use crate::source::{CodeToken, CodeTokenKind, CodeTokens, Dialect};

/// Imports, modifiers and annotations: every solution needs the same, or they can be changed at will.
const LEFT_OUT: &str = "import_statement import_from_statement future_import_statement import_declaration \
                        package_declaration package_clause using_directive using_declaration preproc_include \
                        use_declaration extern_crate_declaration modifiers modifier access_specifier \
                        storage_class_specifier type_qualifier visibility_modifier mutable_specifier \
                        accessibility_modifier type type_annotation throws attribute_item line_continuation \
                        pass_statement empty_statement";
/// These declare variables. Their `type` is left out, so that `int x = 0` is the same as `int x` and then `x = 0`.
const DECLARATIONS: &str = "declaration local_variable_declaration field_declaration variable_declaration";
/// Each of these is one variable, with its value.
const DECLARATORS: &str = "variable_declarator let_declaration var_spec short_var_declaration";
const SIMPLE_STATEMENTS: &str = "expression_statement assignment_statement inc_statement dec_statement";
const CONDITIONALS: &str = "if_statement if_expression preproc_if while_statement while_expression";
/// A stream of C++ or a channel of Go is written with `<<`, `>>` or `<-`.
const WITH_EFFECT: &str = "return break continue goto throw yield await delete del ? << >> <-";
const ASSIGNMENTS: &str = "= := += -= *= /= %= //= **= &= |= ^= <<= >>= ++ --";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Role {
    LeftOut,
    String,
    Name,
    TypeName,
    Function,
    Call,
    Arguments,
    Declaration,
    Declarator,
    SimpleStatement,
    Conditional,
    Block,
    Assignment,
    WithEffect,
    Other,
}

fn role_of(node: Node) -> Role {
    let kind = node.kind();
    match highlight::token_of(node) {
        _ if !node.is_named() && among(kind, ASSIGNMENTS) => Role::Assignment,
        _ if !node.is_named() && among(kind, WITH_EFFECT) => Role::WithEffect,
        _ if !node.is_named() => Role::Other,
        Some(Token::Comment) => Role::LeftOut,
        Some(Token::String) => Role::String,
        _ if among(kind, LEFT_OUT) => Role::LeftOut,
        _ if kind == "type_identifier" => Role::TypeName,
        _ if kind.contains("identifier")
            && !among(kind, "scoped_identifier scoped_type_identifier qualified_identifier") =>
        {
            Role::Name
        }
        _ if kind.contains("lambda") || among(kind, "arrow_function closure_expression func_literal") => Role::Block,
        _ if among(kind, FUNCTIONS) => Role::Function,
        _ if among(kind, CALLS) => Role::Call,
        _ if among(kind, "argument_list arguments token_tree") => Role::Arguments,
        _ if among(kind, DECLARATIONS) => Role::Declaration,
        _ if among(kind, DECLARATORS) => Role::Declarator,
        _ if among(kind, SIMPLE_STATEMENTS) => Role::SimpleStatement,
        _ if among(kind, CONDITIONALS) => Role::Conditional,
        _ if kind.ends_with("block") || kind == "compound_statement" => Role::Block,
        _ => Role::Other,
    }
}

/// A node that the walk is inside of.
struct Open {
    role: Role,
    first_token: usize,
    /// The counts of [`Walk::effects`] and [`Walk::assignments`] before it.
    effects: usize,
    assignments: usize,
    /// Its place in [`Walk::ends`].
    number: usize,
    /// For an `if`: where its condition ends, and whether that has an effect.
    condition: Option<(usize, bool)>,
}

struct Walk<'t> {
    text: &'t str,
    is_script: bool,
    roles: HashMap<u16, Role>,
    open: Vec<Open>,
    /// The functions among `open`, each with its first token and its number.
    functions: Vec<(usize, usize)>,
    tokens: Vec<CodeToken>,
    statements: Vec<Statement>,
    /// For each node that has been opened, the token at which it ends.
    ends: Vec<usize>,
    /// How many calls and the like have been seen.
    effects: usize,
    /// The places of the signs that assign.
    assignments: Vec<usize>,
    starts_part: bool,
    error_line: Option<usize>,
}

pub fn of(dialect: Dialect, tree: &Tree, text: &str) -> CodeTokens {
    let (roles, open, functions, tokens, statements, ends, assignments) = Default::default();
    let (is_script, effects, starts_part, error_line) = (dialect == Dialect::Python, 0, true, None);
    let mut walk = Walk {
        text,
        is_script,
        roles,
        open,
        functions,
        tokens,
        statements,
        ends,
        effects,
        assignments,
        starts_part,
        error_line,
    };
    let mut cursor = tree.walk();
    loop {
        if walk.enter(cursor.node(), cursor.field_name()) && cursor.goto_first_child() {
            continue;
        }
        loop {
            walk.leave(cursor.field_name());
            if cursor.goto_next_sibling() {
                break;
            } else if !cursor.goto_parent() {
                let effective = no_effect::without(&walk.tokens, &walk.statements, &walk.ends);
                return CodeTokens { all: walk.tokens, effective, error_line: walk.error_line };
            }
        }
    }
}

impl Walk<'_> {
    /// Says whether the node's children are to be visited.
    fn enter(&mut self, node: Node, field: Option<&str>) -> bool {
        let parent = self.open.last().map(|parent| parent.role);
        let role = match (*self.roles.entry(node.kind_id()).or_insert_with(|| role_of(node)), parent, field) {
            (_, Some(Role::Declaration | Role::Declarator), Some("type")) => Role::LeftOut,
            (Role::Conditional, ..) if self.never_runs(node) => Role::LeftOut,
            (_, Some(Role::Declaration), Some("declarator")) => Role::Declarator,
            // A loop that does nothing may never end, so only an `if` can be without effect.
            (Role::Conditional, ..) if node.kind().starts_with("while") => Role::Other,
            (role, ..) => role,
        };
        if node.is_error() || node.is_missing() {
            self.error_line.get_or_insert(node.start_position().row + 1);
        }
        let (first_token, number) = (self.tokens.len(), self.ends.len());
        let (effects, assignments) = (self.effects, self.assignments.len());
        self.open.push(Open { role, first_token, effects, assignments, number, condition: None });
        self.ends.push(0);
        match role {
            Role::Function => {
                self.functions.push((first_token, number));
                (self.starts_part, self.effects) = (true, effects + 1);
            }
            Role::Call | Role::Block | Role::WithEffect => self.effects += 1,
            Role::Assignment => self.assignments.push(first_token),
            Role::Arguments if parent == Some(Role::Call) => {
                let callee = self.tokens.last_mut().filter(|token| token.kind == CodeTokenKind::Name);
                callee.into_iter().for_each(|callee| callee.kind = CodeTokenKind::UsedName);
                self.add("()", CodeTokenKind::Fixed, node);
            }
            _ => {}
        }
        let text = self.text.get(node.byte_range()).unwrap_or_default();
        match role {
            Role::LeftOut => {}
            Role::String => self.add(CodeToken::STRING, CodeTokenKind::Fixed, node),
            Role::TypeName if !matches!(field, Some("name" | "declarator")) => {
                self.add(text, CodeTokenKind::UsedName, node)
            }
            Role::Name | Role::TypeName => self.add(text, CodeTokenKind::Name, node),
            _ if node.child_count() > 0 => return true,
            // C has no node around the `x` of `int x;`.
            Role::Declarator => self.add(text, CodeTokenKind::Name, node),
            // The value of a macro is one node, with its blanks.
            _ if node.kind() == "preproc_arg" => self.add(CodeToken::STRING, CodeTokenKind::Fixed, node),
            _ if CodeToken::is_layout(text.trim()) => {}
            _ => self.add(if text == ":=" { "=" } else { text }, CodeTokenKind::Fixed, node),
        }
        false
    }

    fn never_runs(&self, conditional: Node) -> bool {
        let condition = conditional.child_by_field_name("condition").and_then(|it| self.text.get(it.byte_range()));
        let is_false = |text: &str| among(text.trim_matches(['(', ')', ' ']), "false False 0");
        condition.is_some_and(is_false) && conditional.child_by_field_name("alternative").is_none()
    }

    fn add(&mut self, text: &str, kind: CodeTokenKind, node: Node) {
        let token = CodeToken::new(text, kind, node.start_position().row + 1);
        self.tokens.push(CodeToken { starts_part: std::mem::take(&mut self.starts_part), ..token });
    }

    fn leave(&mut self, field: Option<&str>) {
        let Some(node) = self.open.pop() else { return };
        let (tokens, assignments) = (node.first_token..self.tokens.len(), &self.assignments[node.assignments..]);
        let is_pure = self.effects == node.effects;
        self.ends[node.number] = tokens.end;
        if let Some(parent) = self.open.last_mut().filter(|_| field == Some("condition")) {
            parent.condition = Some((tokens.end, !is_pure || !assignments.is_empty()));
        }
        let is_name = |place: usize| tokens.contains(&place) && self.tokens[place].kind == CodeTokenKind::Name;
        let (form, tokens) = match (node.role, assignments) {
            (Role::Function, _) => {
                self.functions.pop();
                return self.starts_part = true;
            }
            (Role::Conditional, _) => match node.condition {
                Some((end, false)) => (Form::If { number: node.number }, tokens.start..end),
                _ => return,
            },
            (Role::Declarator, _) if tokens.len() == 1 => (Form::Nothing, tokens),
            (Role::Declarator, [] | [_]) if is_pure => {
                let Some(name) = tokens.clone().find(|&place| is_name(place)) else { return };
                let is_around = |open: &&Open| open.role == Role::Block;
                let block = self.open.iter().rev().take(8).find(is_around).map(|block| block.number);
                (Form::Declares { name, block }, tokens)
            }
            (Role::SimpleStatement, []) if is_pure => (Form::Nothing, tokens),
            // Either `x = ...` or `++x`.
            (Role::SimpleStatement, &[sign]) if is_pure && (sign == tokens.start + 1 || tokens.len() == 2) => {
                let Some(name) = tokens.clone().take(2).find(|&place| is_name(place)) else { return };
                (Form::Assigns { name, declares: self.is_script }, tokens)
            }
            _ => return,
        };
        self.statements.push(Statement { form, tokens, function: self.functions.last().copied() });
    }
}
