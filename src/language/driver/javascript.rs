//! JavaScript for Node, as a script or as a module.

use super::leftover;
use super::start::{DRIVER, NODE_TYPES, Start};
use crate::language::layout::Layout;
use crate::model::Signature;
use crate::names;
use crate::source::Function;

pub const TEACHER_MAIN: &str = include_str!("../drivers/teacher_main.cjs");
pub const RUNTIME: &str = include_str!("../drivers/driver.cjs");

pub fn arrange(start: &Start, layout: &mut Layout) {
    let entry = start.entry;
    // Node would otherwise look for this above the build folder, or guess differently by version.
    let is_module = entry.facts.is_module;
    let manifest = format!(r#"{{"type": "{}"}}"#, if is_module { "module" } else { "commonjs" });
    for folder in ["", names::folder(&entry.name)] {
        layout.write(&format!("{folder}package.json"), &manifest);
    }
    if ![".js", ".mjs", ".cjs"].iter().any(|ending| entry.name.ends_with(ending)) {
        layout.entry = format!("{}.js", entry.name);
        layout.write(&layout.entry.clone(), &entry.text);
        layout.shown_as(&layout.entry.clone(), &entry.name);
    }
    let file = layout.entry.clone();
    layout.attempts = vec![vec![file.clone()]];
    if let Some(call) = start.call {
        // Before any example that may throw, but after "use strict", and without moving a line.
        let (head, body) = entry.text.split_at(entry.facts.body_start);
        let hook = format!("/*{DRIVER}*/;globalThis.{DRIVER} = {};", places(call));
        layout.write(&file, format!("{head}{hook}{body}"));
        layout.renames.push((hook, String::new()));
        layout.entry = format!("{DRIVER}.cjs");
        layout.write(&layout.entry.clone(), RUNTIME);
        let kind = if is_module || file.ends_with(".mjs") { "module" } else { "script" };
        layout.arguments = vec![file, kind.to_owned()];
        layout.arguments.extend(start.routine_arguments());
    } else if let Some(arguments) =
        leftover::silenced_modules(start, |module| is_required_to_run(&entry.text, module)).filter(|_| !is_module)
    {
        layout.entry = format!("{DRIVER}.cjs");
        layout.write(&layout.entry.clone(), TEACHER_MAIN);
        layout.arguments = arguments;
    }
}

/// An object by which the driver reaches the function and the node types, which the file need not export.
pub fn places((function, signature): (&Function, &Signature)) -> String {
    let holder = function.owners.first().filter(|&owner| owner != "exports" && !signature.is_class());
    let holder = holder.cloned().unwrap_or_else(|| format!("({{ {} }})", function.name));
    let nodes: String = NODE_TYPES.iter().map(|(kind, name)| format!(", {kind}: () => {name}")).collect();
    format!("{{ holder: () => {holder}{nodes} }}")
}

/// Whether the teacher requires a module as a statement of its own, which can only be meant to run it.
pub fn is_required_to_run(teachers: &str, module: &str) -> bool {
    let is_bare = |line: &str| {
        line.starts_with("require(") && line.trim_end_matches(';').ends_with(')') && line.matches('(').count() == 1
    };
    teachers.lines().map(str::trim).any(|line| is_bare(line) && line.contains(module))
}
