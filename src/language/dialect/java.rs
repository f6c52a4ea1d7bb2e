//! Java, whose compiler minds what files are called though students do not.

use std::collections::HashSet;

use super::{DRIVER, Function, Outline, Start, braces, shape};
use crate::language::layout::Layout;
use crate::language::source::split_folder;
use crate::language::tokens::Code;

const RUNTIME: &str = include_str!("../drivers/Driver.java");
const USUAL_IMPORTS: &str = "import java.io.*; import java.math.*; import java.util.*; import java.util.function.*; import java.util.stream.*; ";
/// A file whose `main` is in no class gives its name to one, so that name must be an identifier and not yet taken.
const UNNAMED: &str = "UnnamedProgram";
const WRAPPER: &str = "class Solution { ";

fn is_main(function: &Function) -> bool {
    function.name == "main"
        && function.parameters.len() <= 1
        && function.parameters.iter().all(|words| words.contains(&"String"))
}

pub fn outline<'a>(code: &Code<'a>) -> Outline<'a> {
    let functions = braces::definitions(code).functions;
    let reads = |index| match code.word(index) {
        "in" | "*" => matches!(code.word(index.wrapping_sub(2)), "System" | "FileDescriptor"),
        word => word == "StdIn" || word == "readln" || word == "\"/dev/stdin\"",
    };
    let mut uses = code.indices().filter(|&index| reads(index));
    let reads_input = uses.next().is_some_and(|first| uses.next().is_some() || !is_unused(code, first));
    Outline { has_main: functions.iter().any(is_main), reads_input, functions }
}

/// Whether the `System.in` that ends at `index` only makes a scanner that is never read, as an editor's template does.
fn is_unused(code: &Code, index: usize) -> bool {
    let Some(name) = index.checked_sub(7).filter(|&name| code.has_at(name + 1, &["=", "new", "Scanner", "("])) else {
        return false;
    };
    let uses = |other| {
        ![name, index].contains(&other)
            && code.word(other) == code.word(name)
            && !code.has_at(other + 1, &[".", "close"])
    };
    // A field may be read from another file.
    code.tokens[name].depth > 1 && !code.indices().any(uses)
}

pub fn arrange(start: &Start, layout: &mut Layout) {
    let needed = needed(start);
    for (code, _) in &start.all {
        layout.remove(code.name);
    }
    let mut sources = Vec::new();
    for code in needed {
        let types = braces::definitions(code).types;
        let class = types.iter().find(|(_, is_public)| *is_public).or(types.first()).map(|&(name, _)| name);
        let is_compact = code.name == start.entry.name
            && start.outline.functions.iter().any(|function| is_main(function) && function.owners.is_empty());
        let class = class.filter(|_| !is_compact).unwrap_or(UNNAMED);
        let name = format!("{}{class}.java", split_folder(code.name).0);
        let is_bare =
            start.call.is_some_and(|(function, _)| function.owners.is_empty()) && code.name == start.entry.name;
        layout.write(&name, if start.call.is_some() { completed(code, is_bare) } else { code.text.to_owned() });
        layout.shown_as(&name, code.name);
        sources.push(name);
    }
    let mains = || start.outline.functions.iter().filter(|function| is_main(function));
    let is_named =
        |main: &&Function| start.named.and_then(|name| name.rsplit('.').next()) == main.owners.last().copied();
    let is_usual =
        |main: &&Function| main.owners.first().is_some_and(|&class| sources[0].ends_with(&format!("{class}.java")));
    let main = mains().find(is_named).or_else(|| mains().find(is_usual)).or_else(|| mains().next());
    let class = |function: &Function, bare: &str| match function.owners.as_slice() {
        [] => format!("{}{bare}", package(start.entry)),
        owners => format!("{}{}", package(start.entry), owners.join("$")),
    };
    if let Some((function, signature)) = start.call {
        let driver = format!("{DRIVER}/Driver.java");
        layout.write(&driver, RUNTIME);
        sources.push(driver);
        layout.class = format!("{DRIVER}.Driver");
        layout.arguments = vec![class(function, "Solution"), function.name.to_owned()];
        layout.arguments.extend(signature.parameters.iter().map(shape));
        layout.renames.extend([USUAL_IMPORTS, WRAPPER].map(|added| (format!("/*{DRIVER}*/{added}"), String::new())));
    } else if let Some(main) = main {
        layout.class = class(main, UNNAMED);
    }
    layout.attempts = vec![sources];
}

/// The entry and the files whose types it leads to. Drafts and unit tests beside them need not compile.
fn needed<'a>(start: &Start<'a>) -> Vec<&'a Code<'a>> {
    let types = |code: &Code<'a>| -> Vec<(String, &'a str)> {
        braces::definitions(code).types.into_iter().map(|(name, _)| (package(code), name)).collect()
    };
    let mut waiting: Vec<_> = start.all.iter().map(|&(code, _)| (code, types(code))).collect();
    waiting.retain(|(code, _)| code.name != start.entry.name);
    let mut defined: HashSet<_> = types(start.entry).into_iter().collect();
    let mut needed = vec![start.entry];
    let mut done = 0;
    while let Some(user) = needed.get(done) {
        let words: HashSet<&str> = user.tokens.iter().map(|token| token.text).collect();
        waiting.retain(|(code, types)| {
            let is_needed = types.iter().any(|kind| words.contains(kind.1) && !defined.contains(kind));
            if is_needed {
                defined.extend(types.iter().cloned());
                needed.push(code);
            }
            !is_needed
        });
        done += 1;
    }
    needed
}

/// The file's package with a dot after it, or nothing.
fn package(code: &Code) -> String {
    let name = code.tokens.iter().map(|token| token.text).skip(1).take_while(|&word| word != ";");
    if code.word(0) == "package" { name.chain(["."]).collect() } else { String::new() }
}

/// The source with the usual imports, and a class around bare methods, all without moving a line.
fn completed(code: &Code, is_bare: bool) -> String {
    let (mut index, mut end) = (0, 0);
    while matches!(code.word(index), "package" | "import") {
        let Some(length) = code.tokens[index..].iter().position(|token| token.text == ";") else { break };
        end = code.tokens[index + length].at + 1;
        index += length + 1;
    }
    let (head, body) = code.text.split_at(end);
    let (open, close) = if is_bare { (format!("/*{DRIVER}*/{WRAPPER}"), "\n}") } else { (String::new(), "") };
    format!("{head}/*{DRIVER}*/{USUAL_IMPORTS}{open}{body}{close}")
}

#[cfg(test)]
mod tests {
    use crate::language::source::File;
    use crate::language::{Languages, start};

    use super::*;

    /// Few installed JDKs are new enough to build one.
    #[test]
    fn a_file_whose_main_is_in_no_class_gets_a_name_that_a_class_can_have() {
        let languages = Languages::of(None).unwrap();
        let files = [File::of_text("hw-3.java", "record Point(int x) {}\nvoid main() { IO.println(IO.readln()); }")];
        let candidates = start::candidates(&languages, &files, None);
        let (_, start) = start::choose(&candidates, None, None).unwrap();
        let mut layout = Layout::new(files.to_vec(), "hw-3.java");
        arrange(&start, &mut layout);
        assert!(start.outline.reads_input);
        assert_eq!((&*layout.class, &*layout.attempts[0][0]), ("UnnamedProgram", "UnnamedProgram.java"));
    }
}
