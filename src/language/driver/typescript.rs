//! TypeScript, which is compiled to JavaScript beside its source, and then has JavaScript's drivers.

use super::javascript::{self, RUNTIME, TEACHER_MAIN};
use super::leftover;
use super::start::{DRIVER, Start};
use crate::language::layout::Layout;
use crate::names;

const LIST_NODE: &str = include_str!("../drivers/nodes/ListNode.d.ts");
const TREE_NODE: &str = include_str!("../drivers/nodes/TreeNode.d.ts");

pub fn arrange(start: &Start, layout: &mut Layout) {
    let entry = start.entry;
    // The compiler finds what is imported by itself, but not what is named to `require`.
    let used = start.used().skip(1).chain(start.all.iter().filter(|it| it.name.ends_with(".d.ts") && !it.is_used));
    let is_wanted = |name: &&String| name.ends_with(".ts") && !name.contains("node_modules/");
    let mut sources: Vec<_> = used.map(|source| &source.name).filter(is_wanted).cloned().collect();
    for name in start.missing_nodes().filter(|_| start.is_library()) {
        sources.push(format!("{DRIVER}{name}.d.ts"));
        layout.write(&sources[sources.len() - 1], if name == "ListNode" { LIST_NODE } else { TREE_NODE });
    }
    let mut file = entry.name.clone();
    if let Some(call) = start.call {
        if !file.ends_with(".ts") || file.starts_with(['-', '@', '+']) {
            file = format!("{}{DRIVER}solution.ts", names::folder(&file));
            layout.renames.push((names::base(&file).to_owned(), names::base(&entry.name).to_owned()));
        }
        // The function is hoisted. It stands apart so that the compiler can be told that its names may be no values.
        let hook = format!("/*{DRIVER}*/;(globalThis as any).{DRIVER} = {DRIVER}();");
        let (head, body) = entry.text.split_at(entry.facts.body_start);
        let places = javascript::places(call);
        layout.write(
            &file,
            format!("{head}{hook}{body}\n// @ts-ignore\nfunction {DRIVER}(): any {{ return {places}; }}\n"),
        );
        layout.renames.push((hook, String::new()));
        layout.arguments = vec![compiled(&file), "script".to_owned()];
        layout.arguments.extend(start.routine_arguments());
        launch(layout, RUNTIME, r#"process.argv[3] = "module";"#);
    } else if let Some(arguments) = leftover::silenced_modules(start, |module| is_imported_to_run(&entry.text, module))
    {
        layout.arguments =
            arguments.iter().map(|files| files.lines().map(compiled).collect::<Vec<_>>().join("\n")).collect();
        launch(layout, TEACHER_MAIN, "");
    }
    sources.insert(0, file);
    layout.attempts = vec![sources];
}

fn compiled(name: &str) -> String {
    format!("{}.js", name.strip_suffix(".ts").unwrap_or(name))
}

/// Starts from `driver`. Only the build finds out whether `.js` files are ES modules, and `if_module` runs if they are.
fn launch(layout: &mut Layout, driver: &str, if_module: &str) {
    let name = format!("{DRIVER}.cjs");
    layout.write(&name, driver);
    layout.entry = format!("{DRIVER}.js");
    let text = format!(
        r#"if (typeof require === "function") require("./{name}"); else {{ {if_module} import("./{name}"); }}"#
    );
    layout.write(&layout.entry.clone(), text);
}

/// Whether the teacher imports a module and takes nothing from it, which can only be meant to run it.
fn is_imported_to_run(teachers: &str, module: &str) -> bool {
    let is_bare = |line: &str| line.strip_prefix("import ").is_some_and(|path| path.starts_with(['"', '\'']));
    teachers.lines().map(str::trim).any(|line| is_bare(line) && line.contains(module))
        || javascript::is_required_to_run(teachers, module)
}
