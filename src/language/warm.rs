//! Decides whether a Python program may start warm, and what its interpreter may import ahead of it.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;

use super::file::File;
use super::installed::Language;
use super::layout::{Layout, OUT, SRC};
use super::toolchain;
use crate::names;
use crate::source::Dialect;

const HOOK: &str = include_str!("drivers/warm.py");
const HOOK_FOLDER: &str = "warm";
const HOOK_NAME: &str = "sitecustomize.py";
const RUN: [&str; 4] = ["{tool}", "-B", "-s", "{entry}"];

/// Modules whose import does nothing that depends on the case, or on when it happens.
const INERT: &str = "__future__ abc array bisect cmath collections collections.abc copy dataclasses decimal enum \
    fractions functools heapq io itertools json math operator os random re statistics string sys time types typing";

pub fn is_inert(module: &str) -> bool {
    INERT.split(' ').any(|known| known == module)
}

pub fn add_hook(layout: &mut Layout) {
    layout.support.push(File::of_text(hook_file(), HOOK));
}

fn hook_file() -> String {
    format!("{HOOK_FOLDER}/{HOOK_NAME}")
}

/// The variables that turn a program's command into a template for warm starts, if it can have one.
pub fn variables(language: &Language, layout: &Layout, built: &Path) -> Option<Vec<(String, OsString)>> {
    let spec = &language.spec;
    // Copies share their template's hash seed, and other settings may change how the interpreter comes up.
    let settings = spec.env.iter().filter(|(name, _)| name.starts_with("PYTHON") && *name != "PYTHONUTF8");
    let is_usual =
        spec.run.words() == RUN && settings.map(|(name, value)| (&**name, &**value)).eq([("PYTHONHASHSEED", "0")]);
    // Without the hook, the template would run the program itself.
    let has_hook = layout.support.iter().any(|file| file.name == hook_file());
    if !(cfg!(target_os = "linux") && spec.warm && spec.dialect == Dialect::Python && is_usual && has_hook) {
        return None;
    }
    let is_hooked =
        *language.takes_hook.get_or_init(|| language.toolchain().is_ok_and(|it| takes_hook(&it.tool).is_some()));
    let program = built.join(SRC).join(names::folder(layout.attempts.first()?.first()?));
    let hook = built.join(OUT).join(HOOK_FOLDER);
    // A colon would cut the search path in two.
    (is_hooked && !hook.as_os_str().as_encoded_bytes().contains(&b':'))
        .then(|| hook_variables(&hook, &program, &layout.imports))
}

fn hook_variables(hook: &Path, program: &Path, imports: &[String]) -> Vec<(String, OsString)> {
    let mut preload = program.as_os_str().to_owned();
    preload.push(format!(":{}", imports.join(" ")));
    vec![("PYTHONPATH".to_owned(), hook.into()), ("ADJUDGE_PRELOAD".to_owned(), preload)]
}

/// An interpreter that passed over the hook would run a student's program as the template, so it is tried without one.
fn takes_hook(tool: &Path) -> Option<()> {
    let folder = crate::work_folder::WorkFolder::create().ok()?;
    fs::write(folder.path().join(HOOK_NAME), HOOK).ok()?;
    let mut probe = Command::new(tool);
    probe.args(["-B", "-s", "-c", "raise SystemExit(1)"]).current_dir(folder.path());
    probe.env_clear().envs(hook_variables(folder.path(), folder.path(), &[]));
    toolchain::answer(probe).ok().map(drop)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;
    use crate::language::table;

    #[test]
    fn a_build_without_the_hook_starts_cold() {
        let (id, spec) = table::load(None).unwrap().into_iter().find(|(id, _)| id == "python").unwrap();
        let python = &Language::new(&id, spec);
        let mut layout = Layout::new(Vec::new(), "main.py");
        layout.attempts = vec![vec!["main.py".to_owned()]];
        assert_eq!(variables(python, &layout, Path::new("/build")), None);
        add_hook(&mut layout);
        assert!(variables(python, &layout, Path::new("/build")).is_some());
    }
}
