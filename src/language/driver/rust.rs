//! Rust. The call goes after the student's code in the same file, where it can reach private functions.

use super::start::{DRIVER, Start};
use crate::language::layout::Layout;
use crate::names;

const RUNTIME: &str = include_str!("../drivers/driver.rs");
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
    let has_new = code
        .facts
        .functions
        .iter()
        .any(|it| it.name == "new" && it.owners == function.owners && it.parameters.is_empty());
    let callee = match (function.has_self, has_new) {
        (true, true) => format!("{owner}::new()."),
        (true, false) => format!("({owner} {{}})."),
        _ if owner.is_empty() => String::new(),
        _ => format!("{owner}::"),
    };
    // Practice sites declare the struct that the `impl` is for.
    let is_declared = code.facts.types.contains(&owner);
    let is_outermost = function.is_method && function.owners.len() == 1;
    let declaration = if is_outermost && !is_declared { format!("pub struct {owner};") } else { String::new() };
    let arguments =
        signature.parameters.iter().map(|parameter| format!("{DRIVER}input.argument({})", parameter.square));
    let call = format!("{callee}{}({})", function.name, arguments.collect::<Vec<_>>().join(", "));
    let main = format!("fn main() {{ {DRIVER}::run(|{DRIVER}input| {call}) }}");
    let module = format!("use {DRIVER}::usual::*; {declaration} mod {DRIVER};");
    layout.write(&code.name, format!("{text}\n{main} {module}\n"));
    // Edition 2024 demands a word that compilers before 1.82 refuse.
    let keyword = if start.toolchain.version() >= [1, 82] { "unsafe extern" } else { "extern" };
    layout.write(&format!("{}{DRIVER}.rs", names::folder(&code.name)), RUNTIME.replace("extern", keyword));
}
