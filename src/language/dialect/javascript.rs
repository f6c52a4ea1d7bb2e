//! JavaScript for Node, as a script or as a module.

use super::{DRIVER, Function, Outline, Start, shape};
use crate::language::layout::Layout;
use crate::language::source::split_folder;
use crate::language::table::extension;
use crate::language::tokens::Code;

const RUNTIME: &str = include_str!("../drivers/driver.cjs");

pub fn outline<'a>(code: &Code<'a>) -> Outline<'a> {
    let reads = |index| match code.word(index) {
        "readFileSync" | "readSync" | "readFile" => code.has_at(index + 1, &["(", "0"]),
        word => word == "stdin" || word.contains("/dev/stdin") || word.contains("/dev/fd/0"),
    };
    let reads_input = code.indices().any(reads);
    let mut functions = Vec::new();
    // The outermost bracket that is open, and the class or object that it belongs to.
    let mut owner = None;
    let mut acts = false;
    for (index, token) in code.tokens.iter().enumerate() {
        if token.depth == 0 && token.span > 0 {
            owner = owner_of(code, index);
            let is_call = token.text == "(" && !matches!(code.word(code.after(index)), "{" | "=");
            acts |= is_call && !matches!(code.before(index), "require" | "function");
            acts |= matches!(code.before(index), "if" | "for" | "while" | "try" | "do");
        }
        let is_visible = token.depth == 0 || (token.depth == 1 && owner.is_some());
        if let Some(parameters) = (is_visible && token.is_word()).then(|| parameters(code, index)).flatten() {
            let holder = match index.checked_sub(2).filter(|_| code.before(index) == ".") {
                Some(holder) if code.word(holder) == "prototype" => Some(code.word(holder.wrapping_sub(2))),
                Some(holder) => Some(code.word(holder)),
                None => owner.filter(|_| token.depth == 1),
            };
            let owners: Vec<_> = holder.into_iter().collect();
            functions.push(Function {
                name: token.text,
                is_method: !owners.is_empty(),
                owners,
                parameters,
                has_self: false,
            });
        }
    }
    Outline { has_main: acts, reads_input, functions }
}

fn owner_of<'a>(code: &Code<'a>, open: usize) -> Option<&'a str> {
    let back = |steps: usize| code.word(open.wrapping_sub(steps));
    match (back(4), back(2), back(1), code.word(open)) {
        (_, "class", name, "{") | (_, name, "=", "{") => Some(name),
        ("class", "extends", _, "{") | (_, "=", "class", "{") => Some(back(3)),
        (_, "export", "default", "{") => Some("exports"),
        _ => None,
    }
}

/// The parameters of the function that the name at `index` is given to, in any of the ways to write that.
fn parameters<'a>(code: &Code<'a>, index: usize) -> Option<Vec<Vec<&'a str>>> {
    let mut at = index + 1;
    if code.word(at) == "(" {
        return (code.word(code.after(at)) == "{").then(|| code.items(at));
    }
    if !matches!(code.word(at), "=" | ":") {
        return None;
    }
    at += 1;
    at += usize::from(code.word(at) == "async");
    if code.word(at) == "function" {
        return (at + 1..at + 3).find(|&list| code.word(list) == "(").map(|list| code.items(list));
    }
    let is_arrow = code.has_at(code.after(at), &["=", ">"]);
    is_arrow.then(|| if code.word(at) == "(" { code.items(at) } else { vec![vec![code.word(at)]] })
}

fn is_module(code: &Code) -> bool {
    let is_outermost = |index: usize| code.tokens[index].depth == 0 && code.before(index) != ".";
    let declares = |index| matches!(code.word(index), "import" | "export") && code.word(index + 1) != "(";
    let may_await = !code.has(&["require", "("]);
    code.indices().any(|index| is_outermost(index) && (declares(index) || may_await && code.word(index) == "await"))
}

pub fn arrange(start: &Start, layout: &mut Layout) {
    let entry = start.entry;
    // Node would otherwise look for this above the build folder, or guess differently by version.

    let is_module = is_module(entry);
    let manifest = format!(r#"{{"type": "{}"}}"#, if is_module { "module" } else { "commonjs" });
    for folder in ["", split_folder(entry.name).0] {
        layout.write(&format!("{folder}package.json"), &manifest);
    }
    if !["js", "mjs", "cjs"].contains(&extension(entry.name)) {
        layout.entry = format!("{}.js", entry.name);
        layout.write(&layout.entry.clone(), entry.text);
        layout.shown_as(&layout.entry.clone(), entry.name);
    }
    let file = layout.entry.clone();
    layout.attempts = vec![vec![file.clone()]];
    if let Some((function, signature)) = start.call {
        let holder = function.owners.first().copied().filter(|&owner| owner != "exports");
        let holder = holder.map_or_else(|| format!("({{ {} }})", function.name), str::to_owned);
        // Before any example that may throw, but after "use strict", and without moving a line.
        let first = entry.tokens.iter().find(|token| !token.text.starts_with(['"', '\'', ';']));
        let (head, body) = entry.text.split_at(first.map_or(0, |token| token.at));
        let hook = format!("/*{DRIVER}*/;globalThis.{DRIVER} = () => {holder};");
        layout.write(&file, format!("{head}{hook}{body}"));
        layout.renames.push((hook, String::new()));
        layout.entry = format!("{DRIVER}.cjs");
        layout.write(&layout.entry.clone(), RUNTIME);
        let kind = if is_module || extension(&file) == "mjs" { "module" } else { "script" };
        layout.arguments = vec![file, kind.to_owned(), function.name.to_owned()];
        layout.arguments.extend(signature.parameters.iter().map(shape));
    }
}
