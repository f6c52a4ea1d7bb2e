//! Makes what compilers and runtimes say about a program read as if it had been built in the student's own folder.

mod cells;

use std::path::{MAIN_SEPARATOR, Path};
use std::sync::LazyLock;

use regex_lite::Regex;

use self::cells::CellNamer;
use super::driver::DRIVER;
use super::layout::{Layout, OUT, SRC};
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

/// Each way in which a message may start the path of a file in the folder `inner` of a build.
pub fn prefixes(build: &str, inner: &str) -> Vec<String> {
    let path = format!("{}/{inner}/", build.replace(MAIN_SEPARATOR, "/"));
    let url = format!("file://{}{}", if cfg!(windows) { "/" } else { "" }, path.replace(' ', "%20"));
    let mut prefixes = vec![url, path];
    if cfg!(windows) {
        prefixes.extend(['\\', '/'].map(|separator| format!("{build}\\{inner}{separator}")));
    }
    prefixes
}

#[derive(Debug, Clone)]
pub struct Tidier {
    replacements: Vec<(String, String)>,
    cells: CellNamer,
}

impl Tidier {
    /// For a program that was built from this layout in this folder.
    pub fn of(folder: &Path, layout: &Layout) -> Self {
        Self { cells: CellNamer::of(layout), ..Self::new(folder, &layout.renames) }
    }

    pub fn new(folder: &Path, renames: &[(String, String)]) -> Self {
        let folder = text::printable(folder.to_string_lossy().as_bytes());
        let places = [SRC, OUT].into_iter().flat_map(|inner| prefixes(&folder, inner));
        let mut replacements: Vec<_> = places.map(|place| (place, String::new())).collect();
        replacements.extend([format!("{folder}{MAIN_SEPARATOR}{SRC}"), folder].map(|place| (place, ".".to_owned())));
        replacements.extend(renames.iter().map(|(name, shown)| (name.clone(), text::one_line(shown.as_bytes()))));
        Self { replacements, cells: CellNamer::default() }
    }

    pub fn tidy(&self, output: &[u8]) -> String {
        // A compiler's temporary object files, and the thread id in a Rust panic.
        static CHANGING: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?:[A-Z]:\\[^:]*\\|/\S*/)(?:cc|rustc|[\w.]+-)\w{6}(?:\.o\b:? ?|/)|(thread '[^']*' )\(\d+\) ")
                .expect("a valid pattern")
        });
        let mut kept = String::new();
        let (mut is_in_frame, mut is_in_quote, mut removed) = (false, false, 0);
        let mut last_notebook = None;
        for line in text::printable(output).split_inclusive('\n') {
            // Java and Node point at a column from the line below, which must lose as much as the line above did.
            let is_pointer = line.trim().bytes().all(|byte| byte == b'^') && line.find('^') >= Some(removed);
            let line = if is_pointer { &line[removed..] } else { line };
            let is_completed = line.contains(&format!("/*{DRIVER}*/"));
            let (length, line) = (line.len(), self.replaced(line));
            removed = if is_completed { length.saturating_sub(line.len()) } else { 0 };
            let line = self.cells.with_cells(line, &mut last_notebook);
            let is_ours = line.contains(DRIVER) || DRIVER_FRAMES.iter().any(|frame| line.contains(frame));
            // Python follows a frame with its source, further indented. Compilers follow source with a pointer.
            let is_pointer = line.trim_start().starts_with('|');
            is_in_frame = is_ours && line.starts_with("  File ") || is_in_frame && line.starts_with("    ");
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
            let is_inside_word = first.is_alphanumeric() && line.ends_with(|c: char| c.is_alphanumeric() || c == '_');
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
