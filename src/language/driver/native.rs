//! What C and C++ share: the file that joins a function with its driver, and which other files are linked in.

use super::start::{DRIVER, Source, Start};
use crate::language::layout::Layout;
use crate::model::Signature;
use crate::names;
use crate::source::Function;

/// The code that is compiled with a student's function.
pub struct Driver {
    /// What practice sites include.
    pub usual: String,
    /// The definition of the node type of a name.
    pub node: fn(&str) -> &'static str,
    /// Must be out of reach of the student's macros.
    pub runtime: String,
    /// Calls the student's code, and so comes after it.
    pub call: String,
}

pub fn arrange(start: &Start, layout: &mut Layout, driver: fn(&Start, &Function, &Signature) -> Driver) {
    let entry = start.entry;
    let mut units = Vec::new();
    if let Some((function, signature)) = start.call {
        for (number, text) in joined(start, &driver(start, function, signature)).into_iter().enumerate() {
            // Beside the student's file, so that its own includes are found.
            let name = format!("{}{DRIVER}{number}", names::folder(&entry.name));
            layout.write(&name, text);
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

/// The student's file with the driver, in each of the ways that are tried in turn.
fn joined(start: &Start, driver: &Driver) -> Vec<String> {
    let Driver { usual, node, runtime, call } = driver;
    let ours = format!("#line 1 \"{DRIVER}\"");
    let (name, text) = (escaped(&start.entry.name), &start.entry.text);
    let own = format!("#define main {DRIVER}unused_main\n#line 1 \"{name}\"\n{text}\n\n{ours}");
    let join = |usual: &str, nodes: &[&str]| {
        let nodes: String = nodes.iter().map(|name| node(name)).collect();
        if start.has_usual_imports {
            return format!("{usual}\n{ours}\n{runtime}\n{nodes}\n{own}\n{call}\n");
        }
        // The runtime has includes of its own, so here it comes second, with the student's macros set aside.
        // Those that start with `_` are settings for the library.
        let macros = || start.used().flat_map(|source| &source.facts.macros).filter(|name| !name.starts_with('_'));
        let hide: String = macros().map(|name| format!("#pragma push_macro(\"{name}\")\n#undef {name}\n")).collect();
        let restore: String = macros().map(|name| format!("#pragma pop_macro(\"{name}\")\n")).collect();
        format!("{ours}\n{nodes}\n{own}\n#undef main\n{hide}{runtime}\n{restore}{call}\n")
    };
    let (missing, wanted): (Vec<_>, Vec<_>) = (start.missing_nodes().collect(), start.wanted_nodes().collect());
    // The usual includes may clash with the student's own names. Only the compiler knows for sure which nodes are
    // defined, since a definition may lie under `#ifdef` or come from a macro.
    let may_hide_some = start.used().any(|source| source.facts.has_errors || !source.facts.macros.is_empty());
    let fewest = if may_hide_some { &[] } else { &missing[..] };
    let mut texts = Vec::new();
    for text in [join(usual, &missing), join("", &missing), join(usual, &wanted), join(usual, fewest)] {
        if !texts.contains(&text) {
            texts.push(text);
        }
    }
    texts
}

/// Where the student's own build must have looked for headers: folders named `include`, and those that fit an include.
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
