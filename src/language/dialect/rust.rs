//! Rust. The call goes after the student's code in the same file, where it can reach private functions.

use super::{DRIVER, Outline, Start, braces};
use crate::language::layout::Layout;
use crate::language::source::split_folder;
use crate::language::tokens::Code;

const RUNTIME: &str = include_str!("../drivers/driver.rs");
/// As long as `main`, so that columns in messages stay right.
const UNUSED_MAIN: &str = "ma1n";

pub fn outline<'a>(code: &Code<'a>) -> Outline<'a> {
    let functions = braces::definitions(code).functions;
    Outline {
        has_main: functions.iter().any(|function| function.name == "main" && function.owners.is_empty()),
        reads_input: ["stdin", "\"/dev/stdin\"", "from_raw_fd"].iter().any(|word| code.has(&[word])),
        functions,
    }
}

pub fn arrange(start: &Start, layout: &mut Layout) {
    let code = start.entry;
    layout.attempts = vec![vec![code.name.to_owned()]];
    let Some((function, signature)) = start.call else { return };
    let mut text = code.text.to_owned();
    for index in code.indices().filter(|&index| code.has_at(index, &["fn", "main"]) && code.tokens[index].depth == 0) {
        let at = code.tokens[index + 1].at;
        text.replace_range(at..at + UNUSED_MAIN.len(), UNUSED_MAIN);
    }
    layout.renames.push((format!("fn {UNUSED_MAIN}"), "fn main".to_owned()));
    let owner = function.owners.join("::");
    let callee = match (function.has_self, code.has(&["fn", "new", "(", ")"])) {
        (true, true) => format!("{owner}::new()."),
        (true, false) => format!("({owner} {{}})."),
        _ if owner.is_empty() => String::new(),
        _ => format!("{owner}::"),
    };
    // Practice sites declare the struct that the `impl` is for.
    let is_declared = ["struct", "enum", "type"].iter().any(|keyword| code.has(&[keyword, &owner]));
    let is_outermost = function.is_method && function.owners.len() == 1;
    let declaration = if is_outermost && !is_declared { format!("pub struct {owner};") } else { String::new() };
    let arguments =
        signature.parameters.iter().map(|parameter| format!("{DRIVER}input.argument({})", parameter.square));
    let call = format!("{callee}{}({})", function.name, arguments.collect::<Vec<_>>().join(", "));
    let main = format!("fn main() {{ {DRIVER}::run(|{DRIVER}input| {call}) }}");
    let module = format!("use {DRIVER}::usual::*; {declaration} mod {DRIVER};");
    layout.write(code.name, format!("{text}\n{main} {module}\n"));
    // Edition 2024 demands a word that compilers before 1.82 refuse.
    let keyword = if start.flags.iter().any(|flag| flag.ends_with("2024")) { "unsafe extern" } else { "extern" };
    layout.write(&format!("{}{DRIVER}.rs", split_folder(code.name).0), RUNTIME.replace("extern", keyword));
}
