//! The pass over a syntax tree that finds its [`CodeTokens`]. The grammars name their nodes alike, so one set of rules
//! serves them all.

mod no_effect;

use std::collections::HashMap;

use tree_sitter::{Node, Tree};

use self::no_effect::{Scope, Statement};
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
const DECLARATIONS: &str = "declaration local_variable_declaration field_declaration variable_declaration \
                            lexical_declaration var_declaration const_declaration";
/// Each of these is one variable, with its value.
const DECLARATORS: &str = "variable_declarator let_declaration var_spec const_spec short_var_declaration";
const CONDITIONALS: &str = "if_statement if_expression preproc_if while_statement while_expression";
const JUMPS: &str = "return break continue goto throw raise yield await delete del print ? <- match_arm";
const ASSIGNMENTS: &str = "= := += -= *= /= %= //= **= &= |= ^= <<= >>= ++ --";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Role {
    LeftOut,
    String,
    Name,
    TypeName,
    Function,
    /// A call, or the `<<` of a stream.
    Call,
    Arguments,
    Declaration,
    Declarator,
    Statement,
    Block,
    Assignment,
    /// A `return` or the like, which has an effect wherever it stands.
    Jump,
    Other,
}

fn role_of(node: Node) -> Role {
    let kind = node.kind();
    match highlight::token_of(node) {
        _ if !node.is_named() && among(kind, ASSIGNMENTS) => Role::Assignment,
        _ if among(kind.trim_end_matches("_statement"), JUMPS) => Role::Jump,
        _ if among(kind, "<< >>") => Role::Call,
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
        _ if kind.contains("lambda") || among(kind, "arrow_function closure_expression func_literal") => Role::Other,
        _ if among(kind, FUNCTIONS) => Role::Function,
        _ if among(kind, CALLS) => Role::Call,
        _ if among(kind, "argument_list arguments token_tree") => Role::Arguments,
        _ if among(kind, DECLARATIONS) => Role::Declaration,
        _ if among(kind, DECLARATORS) => Role::Declarator,
        _ if kind.ends_with("block") || among(kind, "compound_statement statement_list") => Role::Block,
        _ if kind.ends_with("_statement") => Role::Statement,
        _ => Role::Other,
    }
}

/// A node that the walk is inside of.
struct Open {
    role: Role,
    first_token: usize,
    /// The count of [`Walk::effects`] before it.
    effects: usize,
    /// Its place in [`Walk::ends`].
    number: usize,
    /// It is, or has got to, a value that is being assigned.
    is_in_value: bool,
    /// The number of the block that it is in.
    block: Option<usize>,
}

#[derive(Default)]
struct Walk<'t> {
    text: &'t str,
    is_python: bool,
    roles: HashMap<u16, Role>,
    open: Vec<Open>,
    /// The functions among `open`.
    functions: Vec<Scope>,
    tokens: Vec<CodeToken>,
    statements: Vec<Statement>,
    /// For each node that has been opened, the token at which it ends.
    ends: Vec<usize>,
    /// How many calls and the like have been seen.
    effects: usize,
    /// The places of the tokens that belong to none of `statements` yet, and of those among them that are assigned to.
    unclaimed: Vec<usize>,
    targets: Vec<usize>,
    starts_part: bool,
    error_line: Option<usize>,
}

pub fn of(dialect: Dialect, tree: &Tree, text: &str) -> CodeTokens {
    let mut walk = Walk { text, is_python: dialect == Dialect::Python, starts_part: true, ..Walk::default() };
    let mut cursor = tree.walk();
    loop {
        if walk.enter(cursor.node(), cursor.field_name()) && cursor.goto_first_child() {
            continue;
        }
        loop {
            walk.leave();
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
            (Role::Statement | Role::Other, ..) if self.never_runs(node) => Role::LeftOut,
            (_, Some(Role::Declaration), Some("declarator")) => Role::Declarator,
            (role, ..) => role,
        };
        if node.is_error() || node.is_missing() {
            self.error_line.get_or_insert(node.start_position().row + 1);
        }
        if role == Role::Assignment {
            self.note_assignment();
        }
        let (first_token, number) = (self.tokens.len(), self.ends.len());
        let (is_in_value, block) = match self.open.last().filter(|_| !matches!(role, Role::Block | Role::Function)) {
            // The `right` of a `for` gives its variable the values.
            Some(parent) => {
                (parent.is_in_value || parent.role == Role::Statement && field == Some("right"), parent.block)
            }
            None => (false, Some(number)),
        };
        self.open.push(Open { role, first_token, effects: self.effects, number, is_in_value, block });
        self.ends.push(0);
        // What stands in a block and is no statement is the block's value, as in Rust, or a definition.
        let is_value = parent == Some(Role::Block)
            && node.is_named()
            && !matches!(role, Role::LeftOut | Role::Statement | Role::Declaration | Role::Declarator | Role::Block);
        // A call whose result goes only to a variable that nobody reads is padding, such as `tmp = list()`.
        self.effects +=
            usize::from(is_value || matches!(role, Role::Function | Role::Jump) || role == Role::Call && !is_in_value);
        if role == Role::Function {
            self.functions.push(Scope { start: first_token, node: number });
            self.starts_part = true;
        } else if role == Role::Arguments && parent == Some(Role::Call) {
            let callee = self.tokens.last_mut().filter(|token| token.kind == CodeTokenKind::Name);
            callee.into_iter().for_each(|callee| callee.kind = CodeTokenKind::UsedName);
            self.add("()", CodeTokenKind::Fixed, node);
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

    fn never_runs(&self, node: Node) -> bool {
        let condition = node.child_by_field_name("condition").and_then(|it| self.text.get(it.byte_range()));
        let is_false = |text: &str| among(text.trim_matches(['(', ')', ' ']), "false False 0");
        condition.is_some_and(is_false)
            && among(node.kind(), CONDITIONALS)
            && node.child_by_field_name("alternative").is_none()
    }

    /// Notes what the sign that comes next assigns to: the names before it but for an index, or the one after a `++`.
    fn note_assignment(&mut self) {
        const LONGEST_TARGET: usize = 16;
        let Some(parent) = self.open.last_mut() else { return };
        parent.is_in_value = true;
        let (before, index) =
            (parent.first_token..self.tokens.len(), CodeToken::new("[", CodeTokenKind::Fixed, 0).text);
        self.targets.extend(before.is_empty().then_some(before.end + 1));
        let places = before.take(LONGEST_TARGET).take_while(|&place| self.tokens[place].text != index);
        self.targets.extend(places.filter(|&place| self.tokens[place].kind == CodeTokenKind::Name));
    }

    fn add(&mut self, text: &str, kind: CodeTokenKind, node: Node) {
        let token = CodeToken::new(text, kind, node.start_position().row + 1);
        self.unclaimed.push(self.tokens.len());
        self.tokens.push(CodeToken { starts_part: std::mem::take(&mut self.starts_part), ..token });
    }

    fn leave(&mut self) {
        let Some(node) = self.open.pop() else { return };
        let span = node.first_token..self.tokens.len();
        self.ends[node.number] = span.end;
        if node.role == Role::Function {
            self.functions.pop();
            self.starts_part = true;
        }
        if !matches!(node.role, Role::Statement | Role::Declarator) || self.effects > node.effects {
            return;
        }
        let take_own = |places: &mut Vec<usize>| {
            let earlier = places.iter().rposition(|&place| place < span.start).map_or(0, |last| last + 1);
            places.split_off(earlier)
        };
        let (tokens, mut targets) = (take_own(&mut self.unclaimed), take_own(&mut self.targets));
        targets.retain(|place| span.contains(place));
        let function = self.functions.last().copied();
        let declared_in = match node.role {
            Role::Declarator => {
                targets.extend(span.clone().find(|&place| self.tokens[place].kind == CodeTokenKind::Name));
                function.and(node.block).map(|block| Scope { start: span.start, node: block })
            }
            // In Python, to assign is to declare.
            _ => function.filter(|_| self.is_python),
        };
        let is_bare = node.role == Role::Declarator && span.len() == 1;
        self.statements.push(Statement { span, tokens, targets, function, declared_in, is_bare });
    }
}
