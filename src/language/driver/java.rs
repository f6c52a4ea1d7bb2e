//! Java, whose compiler minds what files are called though students do not.

use super::leftover;
use super::start::{DRIVER, Source, Start};
use crate::language::layout::Layout;
use crate::names;
use crate::source::Function;

const RUNTIME: [(&str, &str); 3] = [
    ("Driver", include_str!("../drivers/Driver.java")),
    ("Input", include_str!("../drivers/Input.java")),
    ("Nodes", include_str!("../drivers/Nodes.java")),
];
const LIST_NODE: &str = include_str!("../drivers/nodes/ListNode.java");
const TREE_NODE: &str = include_str!("../drivers/nodes/TreeNode.java");
const USUAL_IMPORTS: &str = "import java.io.*; import java.math.*; import java.util.*; import java.util.function.*; import java.util.stream.*; ";
/// A file whose `main` is in no class gives its name to one, so that name must be an identifier and not yet taken.
const UNNAMED: &str = "UnnamedProgram";
const WRAPPER: &str = "class Solution { ";

/// Only the files that the entry leads to are compiled. Drafts and unit tests beside them need not compile.
pub fn arrange(start: &Start, layout: &mut Layout) {
    let entry = start.entry;
    start.all.iter().for_each(|source| layout.remove(&source.name));
    let mains = entry.facts.main_classes();
    let is_compact = mains.iter().any(|main| main.owners.is_empty()) && !entry.facts.has_errors;
    let mut sources = Vec::new();
    for source in [entry].into_iter().chain(start.others().filter(|source| source.is_used)) {
        let is_entry = source.name == entry.name;
        let class = if is_entry && is_compact { UNNAMED } else { class_of(source) };
        let is_students = start.candidate.is_under_provided_main(&source.name);
        let text = leftover::beside_main_class(start, source);
        let mark =
            if is_students && class == class_of(entry) && text.contains(&format!("{class}_")) { "_" } else { "" };
        let name = format!("{}{class}{mark}.java", names::folder(&source.name));
        // The student's file must not take the place of the teacher's that has a class of the same name.
        if is_students && sources.contains(&name) {
            continue;
        }
        let is_bare = is_entry && start.call.is_some_and(|(function, _)| function.owners.is_empty());
        layout.write(
            &name,
            if start.call.is_some() { completed(source, is_bare, start.has_usual_imports) } else { text },
        );
        layout.shown_as(&name, &source.name);
        sources.push(name);
    }
    let class = |function: Option<&Function>, bare: &str| match function.map_or(&[][..], |it| &it.owners) {
        [] => format!("{}{bare}", entry.facts.package),
        owners => format!("{}{}", entry.facts.package, owners.join("$")),
    };
    if let Some((function, _)) = start.call {
        let package = entry.facts.package.strip_suffix('.').map(|name| format!("package {name}; ")).unwrap_or_default();
        let node = |name| (name, format!("{package}{}", if name == "ListNode" { LIST_NODE } else { TREE_NODE }));
        let runtime = RUNTIME.into_iter().map(|(class, text)| (class, text.to_owned()));
        for (class, text) in runtime.chain(start.missing_nodes().map(node)) {
            let name = format!("{DRIVER}/{class}.java");
            layout.write(&name, text);
            sources.push(name);
        }
        layout.class = format!("{DRIVER}.Driver");
        layout.arguments = vec![class(Some(function), "Solution")];
        layout.arguments.extend(start.routine_arguments());
        layout.renames.extend([USUAL_IMPORTS, WRAPPER].map(|added| (format!("/*{DRIVER}*/{added}"), String::new())));
    } else {
        layout.class = class(start.main_method(), if is_compact { UNNAMED } else { class_of(entry) });
    }
    layout.attempts = vec![sources];
    let jars = layout.files.iter().filter(|file| names::extension(&file.name) == "jar");
    layout.libraries = jars.map(|file| file.name.clone()).collect();
}

/// The name that the compiler demands of its file. Where the parser found no class, the file's own name is the best guess.
fn class_of(source: &Source) -> &str {
    let unparsed = if source.facts.has_errors { names::title(&source.name) } else { UNNAMED };
    source.facts.types.first().map_or(unparsed, String::as_str)
}

/// The source with the usual imports, and a class around bare methods, all without moving a line.
fn completed(source: &Source, is_bare: bool, has_usual_imports: bool) -> String {
    let (head, body) = source.text.split_at(source.facts.body_start);
    let (open, close) = if is_bare { (format!("/*{DRIVER}*/{WRAPPER}"), "\n}") } else { (String::new(), "") };
    let imports = if has_usual_imports { format!("/*{DRIVER}*/{USUAL_IMPORTS}") } else { String::new() };
    format!("{head}{imports}{open}{body}{close}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::toolchain::Toolchain;
    use crate::model::Candidate;
    use crate::source::{self, Dialect};

    /// Few installed JDKs are new enough to build one.
    #[test]
    fn a_file_whose_main_is_in_no_class_gets_a_name_that_a_class_can_have() {
        let (name, text) = ("hw-3.java".to_owned(), "record Point(int x) {}\nvoid main() { IO.println(IO.readln()); }");
        let facts = source::facts(Dialect::Java, text);
        assert!(facts.reads_input && facts.has_main);
        let all = [Source { name, text: text.to_owned(), facts, is_header: false, is_used: true }];
        let (candidate, toolchain) = (&Candidate::default(), &Toolchain::none());
        let mut layout = Layout::default();
        arrange(
            &Start { all: &all, entry: &all[0], call: None, has_usual_imports: true, candidate, toolchain },
            &mut layout,
        );
        assert_eq!((&*layout.class, &*layout.attempts[0][0]), ("UnnamedProgram", "UnnamedProgram.java"));
    }
}
