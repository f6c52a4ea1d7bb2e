//! Python.

use super::leftover;
use super::start::{DRIVER, Start};
use crate::language::file::File;
use crate::language::layout::Layout;
use crate::language::warm;
use crate::names;

const CHECK: &str = include_str!("../drivers/check.py");
const CALL: &str = include_str!("../drivers/call.py");
const PACKAGE: &str = include_str!("../drivers/package.py");
const TEACHER_MAIN: &str = include_str!("../drivers/teacher_main.py");
const RUNTIME: &str = include_str!("../drivers/driver.py");

/// What the driver imports for itself, and the slowest of what it imports for a function.
fn driver_imports(start: &Start) -> Vec<String> {
    let is_used = |name| start.has_usual_imports && start.entry.facts.names.contains(name);
    let needs = [
        ("importlib.machinery", true),
        ("types", true),
        ("typing", ["List", "Optional"].into_iter().any(is_used)),
        ("collections", ["deque", "defaultdict", "Counter"].into_iter().any(is_used)),
    ];
    needs.into_iter().filter(|&(_, is_needed)| is_needed).map(|(module, _)| module.to_owned()).collect()
}

pub fn arrange(start: &Start, layout: &mut Layout) {
    layout.support.push(File::of_text("check.py", CHECK));
    warm::add_hook(layout);
    layout.imports =
        start.entry.facts.first_imports.iter().take_while(|module| warm::is_inert(module)).cloned().collect();
    let others = start.others().map(|source| &source.name);
    layout.attempts = vec![[&start.entry.name].into_iter().chain(others).cloned().collect()];
    if let Some((function, signature)) = start.call {
        // In a folder of its own, so that a student's `math.py` cannot stand in for what it imports.
        let [call, driver] = ["call", "driver"].map(|name| format!("{DRIVER}/{name}.py"));
        layout.write(&call, CALL);
        layout.write(&driver, RUNTIME);
        layout.entry = call;
        layout.attempts[0].push(driver);
        layout.imports.extend(driver_imports(start));
        let receiver = if function.has_self { "self" } else { "static" };
        let owner = function.owners.first().filter(|_| !signature.is_class()).map_or("", String::as_str);
        let imports = if start.has_usual_imports { "usual" } else { "own" };
        layout.arguments = [&start.entry.name, owner, receiver, imports].map(str::to_owned).into();
        layout.arguments.extend(start.routine_arguments());
    } else if let Some(arguments) =
        leftover::silenced_modules(start, |module| is_imported_to_run(&start.entry.text, module))
    {
        layout.entry = format!("{DRIVER}/teacher_main.py");
        layout.write(&layout.entry.clone(), TEACHER_MAIN);
        layout.arguments = arguments;
        layout.imports = ["ast", "importlib.machinery", "types"].map(str::to_owned).into();
    } else if let Some((top, module)) = module_in_package(start) {
        layout.entry = format!("{DRIVER}/package.py");
        layout.write(&layout.entry.clone(), PACKAGE);
        layout.arguments = vec![top.to_owned(), module];
    }
}

/// Whether the teacher has a bare `import module` and uses nothing of it, which can only be meant to run it.
fn is_imported_to_run(teachers: &str, module: &str) -> bool {
    let code = || teachers.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    code().any(|line| line.strip_prefix("import ") == Some(module))
        && !code().any(|line| line.contains(&format!("{module}.")) || line.contains(&format!("({module},")))
}

/// The folder that the program's imports start from and the entry's dotted name below it, if that is not the entry's own.
fn module_in_package<'a>(start: &Start<'a>) -> Option<(&'a str, String)> {
    let folder = names::folder(&start.entry.name);
    let top = start.candidate.search_folders.iter().find(|top| top.len() < folder.len() && folder.starts_with(*top))?;
    let path = start.entry.name[top.len()..].strip_suffix(".py").filter(|path| !path.contains('.'))?;
    Some((top, path.replace('/', ".")))
}
