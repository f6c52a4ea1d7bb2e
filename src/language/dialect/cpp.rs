//! C++, and what C shares with it.

use std::fmt::Write;

use super::{DRIVER, Function, Outline, Start, braces, depth};
use crate::language::layout::Layout;
use crate::language::source::split_folder;
use crate::language::tokens::Code;
use crate::model::{Signature, Type};

const RUNTIME: &str = include_str!("../drivers/driver.hpp");
const USUAL_INCLUDES: &str = include_str!("../drivers/usual.hpp");

/// The text that goes before and after the student's. Each pair is tried in turn.
pub type Drivers = Vec<(String, String)>;

pub fn outline<'a>(code: &Code<'a>) -> Outline<'a> {
    let functions = braces::definitions(code).functions;
    let reads = |index| match code.word(index) {
        // Tuning the stream, or waiting for a key so that the window stays open, reads no problem.
        "cin" | "wcin" => {
            let is_pause = code.has_at(index + 1, &[".", "get", "(", ")", ";"]) && code.before(index) != "=";
            !is_pause && !["tie", "ignore", "sync", "sync_with_stdio", "exceptions"].contains(&code.word(index + 2))
        }
        "getchar" => !matches!(code.before(index), ";" | "{" | "}"),
        "scanf" | "scanf_s" | "getchar_unlocked" | "gets" | "stdin" | "STDIN_FILENO" | "\"/dev/stdin\"" => true,
        "read" | "fstat" => code.has_at(index + 1, &["(", "0", ","]),
        word => word.starts_with('#') && ["scanf", "cin>>", "cin >>", "getchar"].iter().any(|name| word.contains(name)),
    };
    Outline {
        has_main: functions.iter().any(|function| function.name == "main" && function.owners.is_empty()),
        reads_input: code.indices().any(reads),
        functions,
    }
}

pub fn arrange(start: &Start, layout: &mut Layout, drivers: fn(&Function, &Signature) -> Drivers) {
    let entry = start.entry;
    let mut units = Vec::new();
    if let Some((function, signature)) = start.call {
        for (number, (before, after)) in drivers(function, signature).into_iter().enumerate() {
            // Beside the student's file, so that its own includes are found.
            let name = format!("{}{DRIVER}{number}", split_folder(entry.name).0);
            let own = format!("#line 1 \"{}\"\n{}", escaped(entry.name), entry.text);
            let rename = format!("#define main {DRIVER}unused_main");
            layout.write(&name, format!("{before}\n{rename}\n{own}\n\n#line 1 \"{DRIVER}\"\n{after}\n"));
            units.push(name);
        }
    } else {
        units.push(entry.name.to_owned());
    }
    let files = start.all.iter().map(|(code, _)| code).chain(&start.headers);
    let directives = files.flat_map(|code| &code.tokens).filter(|token| token.text.starts_with('#'));
    let included: Vec<_> =
        directives.filter_map(|line| line.text.split('"').nth(1)).map(|name| split_folder(name).1).collect();
    let others = start.all.iter().filter(|(code, outline)| {
        code.name != entry.name && !outline.has_main && !included.contains(&split_folder(code.name).1)
    });
    let others: Vec<_> = others.map(|(code, _)| code.name.to_owned()).collect();
    layout.attempts = units.iter().map(|unit| [std::slice::from_ref(unit), &others].concat()).collect();
    if !others.is_empty() {
        // The others may be drafts or tests that were never meant to be linked in.
        layout.attempts.extend(units.into_iter().map(|unit| vec![unit]));
    }
}

fn escaped(name: &str) -> String {
    let escape =
        |c: char| if c.is_ascii_control() || "\"\\".contains(c) { format!("\\{:03o}", c as u32) } else { c.into() };
    name.chars().map(escape).collect()
}

/// The first has the usual includes. The second lacks them, for a file whose own names they clash with.
pub fn drivers(function: &Function, signature: &Signature) -> Drivers {
    let mut types = String::new();
    for parameter in &signature.parameters {
        let leaf = match parameter.kind.leaf() {
            Type::Int => "int",
            Type::Long => "long long",
            Type::Float => "double",
            Type::Bool => "bool",
            _ => "std::string",
        };
        let kind = (0..depth(&parameter.kind)).fold(leaf.to_owned(), |item, _| format!("std::vector<{item}>"));
        let separator = if types.is_empty() { "" } else { ", " };
        let _ = write!(types, "{separator}{DRIVER}::Parameter<{kind}, {}>", parameter.square);
    }
    let path: String = function.owners.iter().map(|owner| format!("::{owner}")).collect();
    let callee = if function.is_method { format!("(new {path}())->") } else { format!("{path}::") };
    let call = format!("{callee}{}(static_cast<decltype({DRIVER}a)>({DRIVER}a)...)", function.name);
    // The types are named before the student's macros, such as `#define int long long`, can change them.
    let before = format!("#line 1 \"{DRIVER}\"\n{RUNTIME}\nusing {DRIVER}signature = {DRIVER}::Signature<{types}>;");
    let after = format!(
        "void {DRIVER}start() {{ {DRIVER}signature::{DRIVER}run([](auto&&... {DRIVER}a) -> decltype({call}) {{ return {call}; }}); }}"
    );
    vec![(format!("{USUAL_INCLUDES}\n{before}\nusing namespace std;"), after.clone()), (before, after)]
}
