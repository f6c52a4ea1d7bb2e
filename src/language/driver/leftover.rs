//! Puts a student's own `main` out of the way of the teacher's, without moving a line.

use regex::Regex;

use super::native::escaped;
use super::start::{DRIVER, Source, Start};
use crate::language::layout::Layout;
use crate::names;

fn students<'a>(start: &Start<'a>) -> impl Iterator<Item = &'a Source> {
    let candidate = start.candidate;
    start.all.iter().filter(|source| candidate.is_under_provided_main(&source.name))
}

/// Renames `main` in the student's C and C++.
pub fn rename_main(start: &Start, layout: &mut Layout) {
    for (number, source) in students(start).filter(|source| source.facts.names.contains("main")).enumerate() {
        let (mut text, renamed) = (source.text.clone(), format!("{DRIVER}main_{number}_"));
        // Only a real `main` may end without a value, and `-Werror` would hold that against the renamed one.
        let ending = format!("/*{DRIVER}*/ {{}} return 0; ");
        for main in source.facts.functions.iter().rev().filter(|it| it.name == "main" && it.owners.is_empty()) {
            if let Some(end) = main.end.filter(|&end| !main.returns_void && source.text[..end].ends_with('}')) {
                text.insert_str(end - 1, &ending);
            }
            text.replace_range(main.name_at..main.name_at + "main".len(), &renamed);
        }
        // A macro reaches one that the parser missed, but has the compiler quote the wrong lines.
        if text == source.text && (source.facts.has_main || source.facts.has_errors) {
            text = format!("#define main {renamed}\n#line 1 \"{}\"\n{text}\n\n#undef main\n", escaped(&source.name));
        }
        layout.write(&source.name, text);
        layout.renames.extend([(renamed, "main".to_owned()), (ending, String::new())]);
    }
}

/// The arguments for a script language's `teacher_main` driver: the entry, and the student's files whose code outside
/// functions must not take over. `is_run` says that the teacher imports a module in order to run it.
pub fn silenced_modules(start: &Start, is_run: impl Fn(&str) -> bool) -> Option<Vec<String>> {
    let aliases = start.candidate.aliases.iter().filter(|(_, file)| students(start).any(|own| own.name == *file));
    let files = students(start).map(|source| &*source.name).chain(aliases.map(|(alias, _)| &**alias));
    let files: Vec<_> = files.collect();
    // A script that is run may import its own helpers as it likes.
    let is_wanted = !files.is_empty() && !files.iter().any(|file| is_run(names::title(file)));
    is_wanted.then(|| vec![start.entry.name.clone(), files.join("\n")])
}

/// A student's Java file as the teacher's `main` needs it: in that one's package unless it imports the student's, and
/// with no class that has its name.
pub fn beside_main_class(start: &Start, source: &Source) -> String {
    let (teachers, mut text) = (&start.entry.facts, source.text.clone());
    if !start.candidate.is_under_provided_main(&source.name) {
        return text;
    }
    let package = source.facts.package.trim_end_matches('.');
    let is_imported = |package: &str| {
        let last = package.rsplit('.').next().unwrap_or_default();
        start
            .all
            .iter()
            .filter(|it| it.is_used)
            .any(|it| it.facts.package != source.facts.package && it.facts.names.contains(last))
    };
    let is_moved = source.facts.package != teachers.package && !is_imported(package);
    if is_moved {
        let declaration = Regex::new(r"(?m)^[ \t]*package\s[\w\s.]+;").expect("a valid pattern");
        let wanted = teachers.package.strip_suffix('.').map(|name| format!("package {name}; ")).unwrap_or_default();
        text = format!("{wanted}{}", if package.is_empty() { text.into() } else { declaration.replace(&text, "") });
    }
    let clashing = teachers
        .types
        .first()
        .filter(|class| (is_moved || source.facts.package == teachers.package) && source.facts.types.contains(class));
    match clashing.and_then(|class| Some((class, Regex::new(&format!(r"\b{}\b", regex::escape(class))).ok()?))) {
        Some((class, name)) => name.replace_all(&text, regex::NoExpand(&format!("{class}_"))).into_owned(),
        None => text,
    }
}
