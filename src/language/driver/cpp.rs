//! C++, and what C shares with it.

use std::fmt::Write;

use super::start::{DRIVER, Source, Start, depth};
use crate::language::layout::Layout;
use crate::model::{Signature, Type};
use crate::names;
use crate::source::Function;

const RUNTIME: &str = include_str!("../drivers/driver.hpp");
const USUAL_INCLUDES: &str = include_str!("../drivers/usual.hpp");

/// The text that goes before and after the student's. Each pair is tried in turn.
pub type Drivers = Vec<(String, String)>;

pub fn arrange(start: &Start, layout: &mut Layout, drivers: fn(&Function, &Signature) -> Drivers) {
    let entry = start.entry;
    let mut units = Vec::new();
    if let Some((function, signature)) = start.call {
        for (number, (before, after)) in drivers(function, signature).into_iter().enumerate() {
            // Beside the student's file, so that its own includes are found.
            let name = format!("{}{DRIVER}{number}", names::folder(&entry.name));
            let own = format!("#line 1 \"{}\"\n{}", escaped(&entry.name), entry.text);
            let rename = format!("#define main {DRIVER}unused_main");
            layout.write(&name, format!("{before}\n{rename}\n{own}\n\n#line 1 \"{DRIVER}\"\n{after}\n"));
            units.push(name);
        }
    } else {
        units.push(entry.name.to_owned());
    }
    let imports = start.all.iter().flat_map(|source| &source.facts.imports);
    let included: Vec<_> = imports.map(|import| names::base(&import.path)).collect();
    let is_included = |source: &Source| {
        let has_alias = start.candidate.aliases.iter().any(|(_, file)| *file == source.name);
        has_alias || included.contains(&names::base(&source.name))
    };
    let has_no_rival_main = |source: &Source| {
        !source.facts.has_main
            || source.facts.may_be_library && source.is_used
            || start.candidate.is_under_provided_main(&source.name)
    };
    let linkable: Vec<_> = start.others().filter(|source| has_no_rival_main(source) && !is_included(source)).collect();
    let is_draft = |source: &Source| {
        source.facts.has_main || names::is_aside(&source.name) || !names::original(&source.name).1.is_empty()
    };
    let without_drafts = linkable.iter().copied().filter(|source| source.is_used || !is_draft(source)).collect();
    let used = linkable.iter().copied().filter(|source| source.is_used).collect();
    // A file that nothing is seen to use may still hold an operator or a global. It may also be a draft that cannot
    // be linked in, and even a name in common may be chance.
    let mut sets: Vec<Vec<&Source>> = vec![linkable, without_drafts, used, Vec::new()];
    sets.dedup_by_key(|set| set.len());
    let with =
        |unit: &String, set: &[&Source]| [unit].into_iter().chain(set.iter().map(|it| &it.name)).cloned().collect();
    layout.attempts = sets.iter().flat_map(|set| units.iter().map(move |unit| with(unit, set))).collect();
    layout.header_folders = header_folders(start, layout);
}

/// Where the student's own build must have looked for headers: folders named `include`, and those that fit its includes.
fn header_folders(start: &Start, layout: &Layout) -> Vec<String> {
    let named = layout.files.iter().flat_map(|file| names::ancestors(&file.name));
    let named = named.filter(|folder| names::base(folder.trim_end_matches('/')) == "include");
    let fitting = start.candidate.search_folders.iter().map(String::as_str).filter(|folder| !folder.is_empty());
    let mut folders: Vec<String> = Vec::new();
    for folder in fitting.chain(named).map(|folder| folder.trim_end_matches('/')) {
        if !folder.contains(':') && folders.iter().all(|known| known != folder) {
            folders.push(folder.to_owned());
        }
    }
    folders
}

pub fn escaped(name: &str) -> String {
    let escape =
        |c: char| if c.is_ascii_control() || "\"\\".contains(c) { format!("\\{:03o}", c as u32) } else { c.into() };
    name.chars().map(escape).collect()
}

/// The first has the usual includes. The second lacks them, for a file whose own names they clash with.
pub fn drivers(function: &Function, signature: &Signature) -> Drivers {
    let mut types = String::new();
    for parameter in &signature.parameters {
        let leaf = match parameter.kind.leaf() {
            Type::Int => "int",
            Type::Long => "long long",
            Type::Float => "double",
            Type::Bool => "bool",
            _ => "std::string",
        };
        let kind = (0..depth(&parameter.kind)).fold(leaf.to_owned(), |item, _| format!("std::vector<{item}>"));
        let separator = if types.is_empty() { "" } else { ", " };
        let _ = write!(types, "{separator}{DRIVER}::Parameter<{kind}, {}>", parameter.square);
    }
    let path: String = function.owners.iter().map(|owner| format!("::{owner}")).collect();
    let callee = if function.is_method { format!("(new {path}())->") } else { format!("{path}::") };
    let call = format!("{callee}{}(static_cast<decltype({DRIVER}a)>({DRIVER}a)...)", function.name);
    // The types are named before the student's macros, such as `#define int long long`, can change them.
    let before = format!("#line 1 \"{DRIVER}\"\n{RUNTIME}\nusing {DRIVER}signature = {DRIVER}::Signature<{types}>;");
    let after = format!(
        "void {DRIVER}start() {{ {DRIVER}signature::{DRIVER}run([](auto&&... {DRIVER}a) -> decltype({call}) {{ return {call}; }}); }}"
    );
    vec![(format!("{USUAL_INCLUDES}\n{before}\nusing namespace std;"), after.clone()), (before, after)]
}
