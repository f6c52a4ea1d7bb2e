//! Puts a student's own `main` out of the way of the teacher's, without moving a line.

use regex::Regex;

use super::cpp::escaped;
use super::start::{DRIVER, Source, Start};
use crate::language::layout::Layout;

fn students<'a>(start: &Start<'a>) -> impl Iterator<Item = &'a Source> {
    let candidate = start.candidate;
    start.all.iter().filter(|source| candidate.has_provided_main() && !candidate.provided.contains(&source.name))
}

/// Renames `main` in the student's C and C++. A macro does it, since that also reaches one that the parser missed.
pub fn rename_main(start: &Start, layout: &mut Layout) {
    for (number, source) in students(start).filter(|source| source.facts.names.contains("main")).enumerate() {
        let (mut text, renamed) = (source.text.clone(), format!("{DRIVER}main_{number}_"));
        // Only a real `main` may end without a value, and `-Werror` would hold that against the renamed one.
        let mains =
            source.facts.functions.iter().filter(|it| it.name == "main" && it.owners.is_empty() && !it.returns_void);
        let ends = mains.filter_map(|main| main.end).filter(|&end| source.text[..end].ends_with('}'));
        let ending = format!("/*{DRIVER}*/ {{}} return 0; ");
        ends.rev().for_each(|end| text.insert_str(end - 1, &ending));
        if source.facts.has_main || source.facts.has_errors {
            let line = format!("#line 1 \"{}\"", escaped(&source.name));
            layout.write(&source.name, format!("#define main {renamed}\n{line}\n{text}\n\n#undef main\n"));
            layout.renames.extend([(renamed, "main".to_owned()), (ending, String::new())]);
        }
    }
}

/// The text of a student's Java file, in which no class has the name of the teacher's main class.
pub fn without_main_class(start: &Start, source: &Source) -> Option<String> {
    let class = start.entry.facts.types.first()?;
    let clashes = students(start).any(|own| own.name == source.name)
        && source.facts.package == start.entry.facts.package
        && source.facts.types.contains(class);
    let name = Regex::new(&format!(r"\b{}\b", regex::escape(class))).ok().filter(|_| clashes)?;
    Some(name.replace_all(&source.text, regex::NoExpand(&format!("{class}_"))).into_owned())
}
