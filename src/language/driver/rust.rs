//! Rust. The call goes after the student's code in the same file, where it can reach private functions.

use super::start::{DRIVER, NODE_TYPES, Source, Start};
use crate::language::layout::Layout;
use crate::model::{Signature, Type};
use crate::names;
use crate::source::Function;

const RUNTIME: &str = include_str!("../drivers/driver.rs");
const NODES: &str = include_str!("../drivers/nodes.rs");
/// As long as `main`, so that columns in messages stay right.
const UNUSED_MAIN: &str = "ma1n";

pub fn arrange(start: &Start, layout: &mut Layout) {
    let code = start.entry;
    layout.attempts = vec![vec![code.name.to_owned()]];
    let Some((function, signature)) = start.call else { return };
    let mut text = code.text.to_owned();
    for main in code.facts.functions.iter().filter(|function| function.name == "main" && function.owners.is_empty()) {
        text.replace_range(main.name_at..main.name_at + UNUSED_MAIN.len(), UNUSED_MAIN);
    }
    layout.renames.push((format!("fn {UNUSED_MAIN}"), "fn main".to_owned()));
    let owner = function.owners.join("::");
    // Practice sites declare the struct that the `impl` is for.
    let is_outermost = function.is_method && function.owners.len() == 1 && !signature.is_class();
    let mut items =
        Vec::from_iter((is_outermost && !code.facts.types.contains(&owner)).then(|| format!("pub struct {owner};")));
    // These imports are globs, so that the student's own names come before them.
    let modules = start.missing_nodes().map(str::to_lowercase).chain(start.has_usual_imports.then(|| "usual".into()));
    items.extend(modules.map(|module| format!("#[allow(unused_imports)] use {DRIVER}::{module}::*;")));
    let statements = match signature.is_class() {
        true => class_statements(start, &owner, signature),
        false => shown_call(&callee(start, function), None, signature),
    };
    let main = format!("fn main() {{ {DRIVER}::run(|{DRIVER}io| {{ {statements} }}) }}");
    layout.write(&code.name, format!("{text}\n{main} {} mod {DRIVER};\n", items.join(" ")));
    // Edition 2024 demands a word that compilers before 1.82 refuse.
    let keyword = if start.toolchain.version() >= [1, 82] { "unsafe extern" } else { "extern" };
    let runtime = RUNTIME.replace("extern", keyword) + &node_support(start, signature);
    layout.write(&format!("{}{DRIVER}.rs", names::folder(&code.name)), runtime);
}

fn has_new(source: &Source, owners: &[String], parameters: usize) -> bool {
    let mut functions = source.facts.functions.iter();
    functions.any(|it| it.name == "new" && it.owners == owners && it.parameters.len() == parameters)
}

fn callee(start: &Start, function: &Function) -> String {
    let (owner, name) = (function.owners.join("::"), &function.name);
    match function.has_self {
        true if has_new(start.entry, &function.owners, 0) => format!("{owner}::new().{name}"),
        true => format!("({owner} {{}}).{name}"),
        false if owner.is_empty() => name.clone(),
        false => format!("{owner}::{name}"),
    }
}

fn class_statements(start: &Start, class: &str, signature: &Signature) -> String {
    let (object, io) = (format!("{DRIVER}object"), format!("{DRIVER}io"));
    let create = call(&format!("{class}::new"), None, signature, false);
    // With a dot, a method such as `max` could be taken for that of a trait.
    let arm = |method: &Signature| {
        let call = shown_call(&format!("{class}::{}", start.method_name(method)), Some(&object), method);
        format!("\"{}\" => {{ {call} }} ", method.name)
    };
    let arms: String = signature.methods.iter().map(arm).collect();
    let calls = format!("while {io}.next_call() {{ match {io}.called() {{ {arms}_ => {{}} }} }}");
    format!("{io}.next_call(); let mut {object} = {create}; {io}.show(()); {calls} ::std::mem::forget({object});")
}

/// The statements that call a function, or a method of `object`, and print what is judged.
fn shown_call(callee: &str, object: Option<&str>, routine: &Signature) -> String {
    let is_in_place = routine.returns == Type::Void && object.is_none();
    let (call, result) = (call(callee, object, routine, is_in_place), format!("{DRIVER}result"));
    match routine.returns {
        Type::Void if is_in_place => format!("let _ = {call}; {DRIVER}io.show_watched();"),
        Type::Void => format!("let _ = {call}; {DRIVER}io.show(());"),
        _ => format!("let {result} = {call}; {DRIVER}io.show({});", checked(&routine.returns, result.clone())),
    }
}

fn call(callee: &str, object: Option<&str>, routine: &Signature, watches_first: bool) -> String {
    let arguments = routine.parameters.iter().enumerate().map(|(number, parameter)| {
        let read = if watches_first && number == 0 { "watched" } else { "argument" };
        checked(&parameter.kind, format!("{DRIVER}io.{read}({})", parameter.square))
    });
    let arguments: Vec<_> = object.map(|object| format!("&mut {object}")).into_iter().chain(arguments).collect();
    format!("{callee}({})", arguments.join(", "))
}

/// A list has the same text as an array, so only the compiler can refuse a `Vec` in its place.
fn checked(kind: &Type, expression: String) -> String {
    if kind.has_nodes() { format!("{DRIVER}::made_of_nodes({expression})") } else { expression }
}

/// Our node types, and the code that reads and prints those of the signature, be they ours or the student's.
fn node_support(start: &Start, signature: &Signature) -> String {
    let support = |(kind, name): &(Type, &str)| {
        let definer = start.definer(name);
        let path = match definer {
            None => format!("{}::{name}", name.to_lowercase()),
            Some(source) if source.name == start.entry.name => format!("super::{name}"),
            Some(source) => format!("super::{}::{name}", names::title(source.name.trim_end_matches("/mod.rs"))),
        };
        let is_shared = *kind == Type::Tree && definer.is_none_or(|source| source.facts.names.contains("RefCell"));
        let pointer = if is_shared { format!("Shared<{path}>") } else { format!("Box<{path}>") };
        let (links, empty) =
            if *kind == Type::Tree { ("left right", "left: None, right: None") } else { ("next", "next: None") };
        // A node with further fields can only be made by its `new`.
        let make = match definer.is_some_and(|source| has_new(source, &[(*name).to_owned()], 1)) {
            true => format!("{path}::new"),
            false => format!("|val| {path} {{ val, {empty} }}"),
        };
        format!("nodes!({pointer}, [{links}], {make});\n")
    };
    let supported: String = NODE_TYPES.iter().filter(|(kind, _)| signature.uses(kind)).map(support).collect();
    if start.wanted_nodes().next().is_some() { format!("\n{NODES}\n{supported}") } else { String::new() }
}
