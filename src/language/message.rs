//! Makes what compilers and runtimes say about a program read as if it had been built in the student's own folder.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::driver::{DRIVER, Source, Start, c_class_fault};
use super::layout::{OUT, SRC};
use crate::model::{Entry, Signature};
use crate::source::Dialect;
use crate::text;

/// What a compiler or linker says of a program's own text comes with a place in it.
pub static DIAGNOSTIC: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r":\d+[:,]|, line \d|:\(\.\w|: warning: ").expect("a valid pattern"));

/// Frames of the machinery between a driver and the student's function.
const DRIVER_FRAMES: [&str; 5] = [
    "at java.base/jdk.internal.reflect.",
    "at java.base/java.lang.reflect.",
    "(node:internal/",
    "at node:internal/",
    "<frozen importlib",
];

#[derive(Debug, Clone)]
pub struct Tidier {
    replacements: Vec<(String, String)>,
}

impl Tidier {
    pub fn new(folder: &Path, renames: &[(String, String)]) -> Self {
        let folder = text::printable(folder.to_string_lossy().as_bytes());
        let url = format!("file://{}", folder.replace(' ', "%20"));
        let places = [format!("{url}/{SRC}/"), format!("{folder}/{SRC}/"), format!("{folder}/{OUT}/")];
        let mut replacements: Vec<_> = places.map(|place| (place, String::new())).into();
        replacements.extend([format!("{folder}/{SRC}"), folder].map(|place| (place, ".".to_owned())));
        replacements.extend(renames.iter().map(|(name, shown)| (name.clone(), text::one_line(shown.as_bytes()))));
        Self { replacements }
    }

    pub fn tidy(&self, output: &[u8]) -> String {
        // A compiler's temporary object files, and the thread id in a Rust panic.
        static CHANGING: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"/\S*/(?:cc|rustc|[\w.]+-)\w{6}(?:\.o\b:? ?|/)|(thread '[^']*' )\(\d+\) ")
                .expect("a valid pattern")
        });
        let mut kept = String::new();
        let (mut is_in_frame, mut is_in_quote, mut removed) = (false, false, 0);
        for line in text::printable(output).split_inclusive('\n') {
            // Java and Node point at a column from the line below, which must lose as much as the line above did.
            let is_pointer = line.trim().bytes().all(|byte| byte == b'^') && line.find('^') >= Some(removed);
            let line = if is_pointer { &line[removed..] } else { line };
            let is_completed = line.contains(&format!("/*{DRIVER}*/"));
            let (length, line) = (line.len(), self.replaced(line));
            removed = if is_completed { length.saturating_sub(line.len()) } else { 0 };
            let is_ours = line.contains(DRIVER) || DRIVER_FRAMES.iter().any(|frame| line.contains(frame));
            // Python follows a frame with its source, further indented. Compilers follow source with a pointer.
            let is_pointer = line.trim_start().starts_with('|');
            is_in_frame = if is_ours { line.starts_with("  File ") } else { is_in_frame && line.starts_with("    ") };
            is_in_quote = is_ours || is_in_quote && is_pointer;
            if let Some((_, cause)) = line.split_once("error: ").filter(|_| is_ours && !line.starts_with(' ')) {
                kept.push_str(&format!("error in the call to the function: {}", cause.replace(DRIVER, "")));
            } else if !is_in_frame && !is_in_quote {
                let may_change = line.contains(".o") || line.contains("thread '");
                kept.push_str(&if may_change { CHANGING.replace_all(&line, "$1") } else { line.as_str().into() });
            }
        }
        kept
    }

    /// Replaces in one pass, since one file's new name may be another's old one.
    fn replaced(&self, mut rest: &str) -> String {
        let mut line = String::with_capacity(rest.len());
        while let Some(first) = rest.chars().next() {
            let is_inside_word = first.is_alphanumeric() && line.ends_with(char::is_alphanumeric);
            match self.replacements.iter().find(|(from, _)| !is_inside_word && rest.starts_with(from)) {
                Some((from, to)) => {
                    line.push_str(to);
                    rest = &rest[from.len()..];
                }
                None => {
                    line.push(first);
                    rest = &rest[first.len_utf8()..];
                }
            }
        }
        line
    }
}

/// Names the first character outside strings and comments that came from a web page or a word processor.
pub fn pasted_character(dialect: Dialect, source: &Source) -> Option<String> {
    source.facts.unusual_characters.iter().find_map(|&(character, line)| {
        let (name, meant) = match character {
            _ if dialect == Dialect::JavaScript && character.is_whitespace() => return None,
            '\u{A0}' | '\u{202F}' => ("a non-breaking space", "an ordinary space"),
            '\u{2000}'..='\u{200A}' | '\u{3000}' => ("a typographic space", "an ordinary space"),
            '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => ("an invisible character", "nothing"),
            '‘' | '’' | '“' | '”' => ("a curly quote", "a straight one"),
            '–' | '—' | '−' => ("a typographic dash", "a minus sign"),
            _ => return None,
        };
        Some(format!("{}: line {line} has {name} (U+{:04X}); replace it with {meant}", source.name, character as u32))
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
        _ if dialect.is_script() => "no code that runs by itself was found",
        _ => "no main function was found",
    };
    let functions = || start.all.iter().flat_map(|source| &source.facts.functions);
    let typo = |meant: &str| {
        let guess =
            text::closest(meant, functions().map(|function| &*function.name)).filter(|&guess| guess != meant)?;
        Some(format!("; `{guess}` may be a typo for `{meant}`"))
    };
    let Some(signature) = signature else { return Some(format!("{main}{}", typo("main").unwrap_or_default())) };
    let main = if runs { "no program that reads its input was found" } else { main };
    if signature.is_class() {
        let name = &signature.name;
        let hint = match dialect {
            Dialect::C => c_class_fault(start, signature)
                .or_else(|| Some(format!("in C it starts from a function such as `{}_create`", name.to_lowercase()))),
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
        None => typo(&signature.name).or_else(|| typo("main")),
    };
    Some(format!("{main}, and no function `{signature}`{}", hint.unwrap_or_default()))
}
