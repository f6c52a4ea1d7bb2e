//! Explains faults that a compiler reports unclearly or not at all.

use super::driver::{Source, Start, c_class_fault};
use crate::model::{Entry, Signature};
use crate::source::{Cells, Dialect};
use crate::text;

/// Names the first character outside strings and comments that came from a web page or a word processor.
pub fn pasted_character(dialect: Dialect, source: &Source) -> Option<String> {
    source.facts.unusual_characters.iter().find_map(|&(character, line)| {
        let (name, meant) = match character {
            _ if matches!(dialect, Dialect::CSharp | Dialect::JavaScript | Dialect::TypeScript)
                && character.is_whitespace() =>
            {
                return None;
            }
            '\u{A0}' | '\u{202F}' => ("a non-breaking space", "an ordinary space"),
            '\u{2000}'..='\u{200A}' | '\u{3000}' => ("a typographic space", "an ordinary space"),
            '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => ("an invisible character", "nothing"),
            '‘' | '’' | '“' | '”' => ("a curly quote", "a straight one"),
            '–' | '—' | '−' => ("a typographic dash", "a minus sign"),
            _ => return None,
        };
        let place = match Cells::of(&source.text).place_of(line).filter(|_| dialect == Dialect::Python) {
            Some(cell) => format!("{}, {cell}", source.name),
            None => format!("{}: line {line}", source.name),
        };
        Some(format!("{place} has {name} (U+{:04X}); replace it with {meant}", character as u32))
    })
}

/// Says that there is nothing to start from, if that is so.
pub fn missing_start(dialect: Dialect, start: &Start, signature: Option<&Signature>) -> Option<String> {
    let facts = &start.entry.facts;
    let runs = facts.has_main || dialect.is_script() && (signature.is_none() || facts.reads_input);
    if start.call.is_some() || runs && !matches!(start.candidate.entry, Entry::Function { .. }) {
        return None;
    }
    let main = match dialect {
        Dialect::Java => "no main method was found",
        Dialect::CSharp => "no Main method or top-level statement was found",
        _ if dialect.is_script() => "no code that runs by itself was found",
        _ => "no main function was found",
    };
    let functions = || start.all.iter().flat_map(|source| &source.facts.functions);
    let typo = |meant: &str| {
        // Neither case nor underscores make a name less alike.
        let plain = |name: &str| name.replace('_', "").to_lowercase();
        let names: Vec<_> = functions().map(|function| (plain(&function.name), &function.name)).collect();
        let closest = text::closest(&plain(meant), names.iter().map(|(plain, _)| &**plain))?;
        let (_, guess) = names.iter().find(|(plain, own)| plain == closest && *own != meant)?;
        Some(format!("; `{guess}` may be a typo for `{meant}`"))
    };
    let main_typo = || typo(if dialect == Dialect::CSharp { "Main" } else { "main" });
    let Some(signature) = signature else { return Some(format!("{main}{}", main_typo().unwrap_or_default())) };
    let main = if runs { "no program that reads its input was found" } else { main };
    if signature.is_class() {
        let name = &signature.name;
        let hint = match dialect {
            Dialect::C => c_class_fault(start, signature)
                .or_else(|| Some(format!("in C it starts from a function such as `{}_create`", name.to_lowercase()))),
            Dialect::Go if facts.function_for(signature, dialect).is_some() => {
                Some(format!("in Go a function `Constructor` or `New{name}` must take these arguments"))
            }
            _ => text::closest(name, functions().filter_map(|function| Some(&**function.owners.last()?)))
                .map(|guess| format!("`{guess}` may be a typo for `{name}`")),
        };
        return Some(format!(
            "{main}, and no class `{signature}`{}",
            hint.map(|it| format!("; {it}")).unwrap_or_default()
        ));
    }
    let hint = match functions().find(|function| function.is_called(&signature.name)) {
        Some(function) => Some(format!("; `{}` takes other parameters", function.name)),
        None => typo(&signature.name).or_else(main_typo),
    };
    Some(format!("{main}, and no function `{signature}`{}", hint.unwrap_or_default()))
}
