//! C#, whose compiler must be told where to start if there is a choice.

use regex::Regex;

use super::edits::Edits;
use super::start::{DRIVER, Source, Start};
use crate::language::layout::Layout;
use crate::names;
use crate::source::{Function, Statement, libraries};

const RUNTIME: [(&str, &str); 5] = [
    ("Driver", include_str!("../drivers/csharp/Driver.cs")),
    ("Input", include_str!("../drivers/csharp/Input.cs")),
    ("Nodes", include_str!("../drivers/csharp/Nodes.cs")),
    ("Output", include_str!("../drivers/csharp/Output.cs")),
    ("Routine", include_str!("../drivers/csharp/Routine.cs")),
];
const LIST_NODE: &str = include_str!("../drivers/nodes/ListNode.cs");
const TREE_NODE: &str = include_str!("../drivers/nodes/TreeNode.cs");
/// What a project of the .NET SDK has without a `using`.
const SDK_NAMESPACES: &str =
    "System System.Collections.Generic System.IO System.Linq System.Net.Http System.Threading System.Threading.Tasks";

/// The files that the entry is seen to use are tried first, since drafts and unit tests beside them need not compile.
/// Then come all that could be in one program with it.
pub fn arrange(start: &Start, layout: &mut Layout) {
    let entry = start.entry;
    // A build of the student's own leaves generated source in these.
    let is_generated = |source: &Source| names::folder(&source.name).split('/').any(|it| names::among(it, "obj bin"));
    let may_belong = |source: &&Source| {
        let is_rival = source.facts.has_main && !source.facts.has_errors || source.facts.clashes_with(&entry.facts);
        source.is_used || !is_rival && !is_generated(source) && !names::is_test(&source.name)
    };
    let own: Vec<_> = [entry].into_iter().chain(start.others().filter(may_belong)).collect();
    for source in &own {
        let text = completed(start, source, &mut layout.renames);
        layout.write(&source.name, text);
    }
    let mut ours = Vec::new();
    let mut add = |layout: &mut Layout, name: &str, text: &str| {
        ours.push(format!("{DRIVER}/{name}.cs"));
        // The problem's flags may make errors of warnings, such as those about null.
        layout.write(&ours[ours.len() - 1], format!("#pragma warning disable\n{text}"));
    };
    let mut main = main_class(start);
    if start.is_library() {
        RUNTIME.into_iter().for_each(|(name, text)| add(layout, name, text));
        start
            .missing_nodes()
            .for_each(|name| add(layout, name, if name == "ListNode" { LIST_NODE } else { TREE_NODE }));
        main = (!is_local(start)).then(|| format!("{DRIVER}.Program"));
        if main.is_some() {
            let class = "static class Program { static void Main() { Driver.Start(); Driver.Run(null); } }";
            add(layout, "Program", &format!("namespace {DRIVER} {{ {class} }}\n"));
        }
        layout.arguments.extend(start.call.map(|(function, _)| owner(function)));
        layout.arguments.extend(start.routine_arguments());
        layout.renames.push((owner(&Function::default()), "Solution".to_owned()));
    }
    // Both compilers take an option that starts with a slash anywhere among the sources.
    ours.extend(main.map(|class| format!("/main:{class}")));
    let is_used = |source: &Source| {
        let is_above = entry.name.starts_with(names::folder(&source.name));
        source.name == entry.name || source.is_used || source.facts.has_global_using && is_above
    };
    let with_ours = |own: Vec<&&Source>| own.iter().map(|source| source.name.clone()).chain(ours.clone()).collect();
    layout.attempts = vec![with_ours(own.iter().filter(|it| is_used(it)).collect()), with_ours(own.iter().collect())];
    layout.attempts.dedup();
    if start.has_usual_imports && has_sdk(start) {
        add_global_usings(start, layout);
    }
}

fn has_sdk(start: &Start) -> bool {
    start.toolchain.label.starts_with("dotnet")
}

/// They can make a name ambiguous in a program that was written without them, so that is tried too. It gets an empty
/// file in their place, since the failure with the fewest files is the one that is shown.
fn add_global_usings(start: &Start, layout: &mut Layout) {
    let [usings, empty] = ["Usings", "Empty"].map(|name| format!("{DRIVER}/{name}.cs"));
    let text: String = SDK_NAMESPACES.split(' ').map(|name| format!("global using global::{name};\n")).collect();
    layout.write(&usings, text);
    layout.write(&empty, "");
    let without = [&layout.attempts[0][..], &[empty]].concat();
    layout.attempts.iter_mut().for_each(|sources| sources.push(usings.clone()));
    layout.attempts.extend(
        start.used().any(|source| !source.facts.usings.is_empty() || source.facts.has_errors).then_some(without),
    );
}

/// The full name of a function's class.
fn owner(function: &Function) -> String {
    if function.owners.is_empty() { format!("{DRIVER}Solution") } else { function.owners.join(".") }
}

/// The class that a whole program starts from, if it has another `Main` too.
fn main_class(start: &Start) -> Option<String> {
    let main = start.main_method()?;
    let has_choice = start.used().flat_map(|it| &it.facts.functions).filter(|it| it.is_main).count() > 1;
    (has_choice && !runs_statements(start.entry)).then(|| owner(main))
}

fn runs_statements(source: &Source) -> bool {
    source.facts.statements.iter().any(|(_, kind)| *kind != Statement::Member)
}

/// Whether the function lies among top-level statements.
fn is_local(start: &Start) -> bool {
    let is_bare = start.call.is_some_and(|(function, _)| function.owners.is_empty());
    is_bare && runs_statements(start.entry) && !start.entry.facts.has_errors
}

/// The source with the usings that it may leave out, a class around bare methods, and no top-level statements but
/// those that are to run.
fn completed(start: &Start, source: &Source, renames: &mut Vec<(String, String)>) -> String {
    let (facts, mut edits) = (&source.facts, Edits::of(&source.text));
    let is_entry = source.name == start.entry.name;
    let needs_statements = is_local(start) || !start.is_library() && runs_statements(source) && !facts.has_errors;
    if is_entry && needs_statements && !has_sdk(start) {
        // Mono cannot build them. By this line the table tells that from a fault of the student's.
        return format!("{}\n// This has top-level statements.\n", source.text);
    }
    let mut insert = |edits: &mut Edits, at: usize, code: &str| {
        renames.push((format!("/*{DRIVER}*/{code}"), String::new()));
        edits.insert(at, format!("/*{DRIVER}*/{code}"));
    };
    let usings: String = namespaces(start, source).iter().map(|name| format!("using {name}; ")).collect();
    // Where the parser lost track there may be no place for more, and a program with any most likely has them all.
    let is_left_alone = facts.has_errors && !start.is_library() && source.text.contains("using System");
    if !usings.is_empty() && !is_left_alone {
        insert(&mut edits, facts.usings_start, &usings);
    }
    let is_bare = start.call.map_or(!facts.statements.is_empty(), |(function, _)| function.owners.is_empty());
    match start.call {
        Some((function, _)) if is_entry && is_local(start) => {
            let of_function = facts.statements.iter().find(|(range, _)| range.contains(&function.name_at));
            let is_static = of_function.is_some_and(|(range, _)| source.text[range.start..].starts_with("static"));
            let first_return = facts.statements.iter().find(|(_, kind)| *kind == Statement::Return);
            let end =
                first_return.map(|(range, _)| range.start).or(facts.statements.last().map(|(range, _)| range.end));
            // Unless it is static it may use the variables of the statements, so they run first.
            let call_at = end.filter(|_| !is_static).unwrap_or(facts.body_start);
            insert(&mut edits, facts.body_start, &format!("{DRIVER}.Driver.Start(); "));
            insert(&mut edits, call_at, &format!("{DRIVER}.Driver.Run({}); ", function.name));
        }
        _ if is_entry && start.is_library() && is_bare => {
            insert(&mut edits, facts.body_start, &format!("class {} {{ ", owner(&Function::default())));
            edits.insert(source.text.len(), "\n}");
        }
        _ if (!is_entry || start.is_library()) && !facts.has_errors => {
            facts.statements.iter().for_each(|(range, _)| edits.blank(range.clone()));
        }
        _ => {}
    }
    apart_from_teachers_types(start, source, edits.apply())
}

/// A student's `Program` beside the teacher's becomes `Program_`.
fn apart_from_teachers_types(start: &Start, source: &Source, mut text: String) -> String {
    let shared = source.facts.declared.intersection(&start.entry.facts.declared);
    for name in shared.filter(|_| start.candidate.is_under_provided_main(&source.name)) {
        let class = name.rsplit('.').next().unwrap_or(name);
        if start.entry.facts.has_main_in(class)
            && let Ok(word) = Regex::new(&format!(r"\b{}\b", regex::escape(class)))
        {
            text = word.replace_all(&text, regex::NoExpand(&format!("{class}_"))).into_owned();
        }
    }
    text
}

/// Those that a source is given a `using` for.
fn namespaces(start: &Start, source: &Source) -> Vec<String> {
    let names = &source.facts.names;
    let is_imported =
        |scope: &str| scope.rsplit_once('.').is_some_and(|(it, _)| source.facts.usings.iter().any(|own| own == it));
    let is_own = |name: &&str| {
        start.used().flat_map(|it| &it.facts.exports).any(|(scope, own)| own == name && is_imported(scope))
    };
    // Mono has no global usings, so a whole program gets the SDK's in this way.
    let is_offered = |namespace| start.is_library() || !has_sdk(start) && names::among(namespace, SDK_NAMESPACES);
    // A namespace that is not needed could make a name ambiguous that a `using` of the student's own brings in.
    let is_needed = |namespace, members: &str| {
        let (own, others): (Vec<_>, Vec<_>) = members.split(' ').filter(|it| names.contains(*it)).partition(is_own);
        !others.is_empty() || own.is_empty() && names::among(namespace, "System System.Linq")
    };
    let usual = libraries::CSHARP_NAMESPACES.into_iter().filter(|&(namespace, members)| {
        start.has_usual_imports && is_offered(namespace) && is_needed(namespace, members)
    });
    let mut all: Vec<_> = usual.map(|(namespace, _)| namespace.to_owned()).collect();
    // An IDE puts a student's classes in a namespace of its own choice, which the teacher cannot know.
    if start.candidate.has_provided_main() && !start.candidate.is_under_provided_main(&source.name) {
        let students = start.used().filter(|it| start.candidate.is_under_provided_main(&it.name));
        let exports = students
            .flat_map(|it| &it.facts.exports)
            .filter(|(_, name)| names.contains(&**name) && !source.facts.types.contains(name));
        all.extend(exports.filter_map(|(scope, _)| Some(scope.rsplit_once('.')?.0.to_owned())));
    }
    all.sort();
    all.dedup();
    all.retain(|namespace| !source.facts.usings.contains(namespace));
    all
}
