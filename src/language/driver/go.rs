//! Go, where the driver joins the student's package, which becomes `main`.

use super::edits::Edits;
use super::start::{DRIVER, Source, Start};
use crate::language::layout::Layout;
use crate::model::{Signature, Type};
use crate::names;
use crate::source::{Function, libraries};

const RUNTIME: [(&str, &str); 4] = [
    ("", include_str!("../drivers/go/driver.go")),
    ("nodes", include_str!("../drivers/go/nodes.go")),
    ("read", include_str!("../drivers/go/read.go")),
    ("show", include_str!("../drivers/go/show.go")),
];
const LIST_NODE: &str = include_str!("../drivers/nodes/list.go");
const TREE_NODE: &str = include_str!("../drivers/nodes/tree.go");

/// Go would compile the entry's whole folder, so that is tried first, less any rival program. A draft in it need not
/// compile, so next come the files that the entry is seen to use.
pub fn arrange(start: &Start, layout: &mut Layout) {
    let (entry, folder) = (start.entry, names::folder(&start.entry.name));
    let belongs = |source: &&Source| {
        let is_alike = source.facts.package == entry.facts.package && !source.facts.clashes_with(&entry.facts);
        names::folder(&source.name) == folder && (source.is_used || is_alike && !source.name.ends_with("_test.go"))
    };
    let package: Vec<_> = [entry].into_iter().chain(start.others().filter(belongs)).collect();
    let declares = |name: &str| package.iter().any(|source| source.facts.declared.contains(name));
    let mut ours = Vec::new();
    let mut add = |layout: &mut Layout, name: &str, text: &str| {
        ours.push(format!("{folder}{DRIVER}{name}.go"));
        layout.write(&ours[ours.len() - 1], text);
    };
    for source in &package {
        layout.write(&source.name, completed(start, source, declares));
    }
    if start.is_library() {
        RUNTIME.into_iter().for_each(|(name, text)| add(layout, name, text));
        for name in start.wanted_nodes().filter(|name| !declares(name)) {
            add(layout, name, if name == "ListNode" { LIST_NODE } else { TREE_NODE });
        }
        // The compiler's complaints about the call are then all at one place, which messages give a name.
        let place = format!("/{DRIVER}call:1");
        let call = start.call.map_or("func main() {}".to_owned(), |call| main(start, call));
        add(layout, "call", &format!("package main\n\n//line {place}\n{call}\n"));
        layout.renames.push((format!("{place}:"), "error in the call to the function:".to_owned()));
        layout.renames.push(("main.main()\n".to_owned(), String::new()));
    }
    let with = |is_wanted: fn(usize, &Source) -> bool| {
        let own = package.iter().enumerate().filter(|(index, source)| is_wanted(*index, source));
        ours.iter().cloned().chain(own.map(|(_, source)| source.name.clone())).collect()
    };
    layout.attempts = vec![with(|_, _| true), with(|index, source| index == 0 || source.is_used)];
    layout.attempts.dedup();
}

/// The source in package `main`, with the usual imports, and with no `main` but the one that is to run.
fn completed(start: &Start, source: &Source, is_declared: impl Fn(&str) -> bool) -> String {
    let (facts, mut edits) = (&source.facts, Edits::of(&source.text));
    let is_imported =
        |name: &str| facts.imports.iter().any(|it| it.alias.as_deref().unwrap_or_else(|| own_name(&it.path)) == name);
    // An import that is not used is an error.
    let is_needed = |path: &&str| {
        let name = own_name(path);
        start.is_library()
            && start.has_usual_imports
            && facts.qualifiers.contains(name)
            && !is_imported(name)
            && !is_declared(name)
    };
    let imports: String =
        libraries::GO_PACKAGES.split(' ').filter(is_needed).map(|path| format!("; import {path:?}")).collect();
    if !facts.package.is_empty() {
        edits.replace(facts.body_start - facts.package.len()..facts.body_start, format!("main{imports}"));
    } else if start.is_library() || start.candidate.is_under_provided_main(&source.name) {
        // The directive keeps the columns of the first line.
        edits.insert(0, format!("package main{imports}; /*line :1:1*/"));
    }
    if start.is_library() || source.name != start.entry.name {
        let mains = facts.functions.iter().filter(|it| it.name == "main" && !it.is_method);
        mains.for_each(|main| edits.replace(main.name_at..main.name_at + "main".len(), "_   "));
    }
    edits.apply()
}

/// The name of a package, which for `math/rand/v2` is `rand`.
fn own_name(path: &str) -> &str {
    names::base(path.strip_suffix("/v2").unwrap_or(path))
}

/// The function that makes an object of the class, by the names that practice sites and Go's own style give it.
pub fn constructor<'a>(start: &'a Start, class: &Signature) -> Option<&'a Function> {
    let name = &class.name;
    let usual =
        [format!("new_{name}"), format!("{name}_constructor"), format!("constructor_{name}"), format!("make_{name}")];
    usual.iter().map(String::as_str).chain(["constructor", "new"]).find_map(|name| {
        let folder = names::folder(&start.entry.name);
        let mut functions =
            start.used().filter(|it| names::folder(&it.name) == folder).flat_map(|it| &it.facts.functions);
        functions.find(|it| !it.is_method && it.is_called(name) && it.parameters.len() == class.parameters.len())
    })
}

/// The declarations that call the function or the class, in one line.
fn main(start: &Start, (function, signature): (&Function, &Signature)) -> String {
    let routines: Vec<_> = signature.routines().map(routine).collect();
    let routines = format!("[]{DRIVER}routine{{{}}}", routines.join(", "));
    if !signature.is_class() {
        let callee = match function.owners.first() {
            Some(owner) => format!("(&[1]{owner}{{}})[0].{}", function.name),
            None => instance(start, &function.name, signature),
        };
        return format!("func main() {{ {DRIVER}instance.callFunction({routines}[0], {callee}) }}");
    }
    let create = match constructor(start, signature) {
        Some(constructor) => instance(start, &constructor.name, signature),
        None => format!("func() (zero {}) {{ return }}", instance(start, &function.name, signature)),
    };
    // Only the compiler knows which type the constructor returns.
    let types: Vec<_> = (0..signature.parameters.len()).map(|index| format!("P{index}, ")).collect();
    let more = if constructor(start, signature).is_some_and(|it| it.result_count > 1) { ", E" } else { "" };
    let zero = format!(
        "func {DRIVER}zero[{0}R{more} interface{{}}](func({0}) (R{more})) (zero R) {{ return }}",
        types.concat()
    );
    let case = |(index, method)| format!("case {}: return object.{}; ", index + 1, start.method_name(method));
    let cases: String = signature.methods.iter().enumerate().map(case).collect();
    let method = format!("func(index int) interface{{}} {{ switch index {{ {cases}}}; return nil }}");
    format!(
        "{zero}; func main() {{ object := {DRIVER}zero({create}); \
         {DRIVER}instance.makeCalls({routines}, {create}, &object, {method}) }}"
    )
}

/// A generic function or type is used with the items of the first argument, for a class that of a method.
fn instance(start: &Start, name: &str, signature: &Signature) -> String {
    let Some(&count) = start.used().find_map(|source| source.facts.generics.get(name)) else { return name.to_owned() };
    let first = signature.methods.iter().chain([signature]).find_map(|routine| routine.parameters.first());
    let item = match first.map_or(&Type::Int, |first| first.kind.leaf()) {
        Type::Long => "int64",
        Type::Float => "float64",
        Type::Bool => "bool",
        Type::Char => "byte",
        Type::String => "string",
        _ => "int",
    };
    format!("{name}[{}]", vec![item; count].join(", "))
}

fn routine(routine: &Signature) -> String {
    let shape = |kind: &Type, is_square: bool| {
        let leaf = if *kind.leaf() == Type::Char { &Type::String } else { kind.leaf() };
        format!("{DRIVER}shape{{\"{leaf}\", {}, {is_square}}}", kind.depth())
    };
    let parameters: Vec<_> = routine.parameters.iter().map(|it| shape(&it.kind, it.square)).collect();
    format!("{{{:?}, {}, []{DRIVER}shape{{{}}}}}", routine.name, shape(&routine.returns, false), parameters.join(", "))
}
