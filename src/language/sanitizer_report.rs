//! Puts what AddressSanitizer, LeakSanitizer and UndefinedBehaviorSanitizer print into a sentence.

use std::path::Path;

use super::{Author, Recipe};
use crate::model::SourceLine;
use crate::text;

/// An error at a line of the student's.
#[derive(Debug)]
pub struct MemoryError {
    /// It names the place.
    pub sentence: String,
    pub line: SourceLine,
}

/// By the start of AddressSanitizer's name for it. `{access}` is `read` or `wrote`.
const KINDS: [(&str, &str); 15] = [
    ("heap-buffer-", "{access} outside a block of allocated memory"),
    ("stack-buffer-", "{access} outside a local array"),
    ("dynamic-stack-buffer-", "{access} outside a local array"),
    ("global-buffer-", "{access} outside a global array or a string constant"),
    ("heap-use-after-free", "{access} memory after it had been freed"),
    ("stack-use-after-return", "{access} a local variable after its function had returned"),
    ("stack-use-after-scope", "{access} a local variable after its block had ended"),
    ("attempting double-free", "freed the same memory twice"),
    ("attempting free", "freed memory that had not been allocated"),
    ("alloc-dealloc-mismatch", "freed memory in the wrong way, as with `delete` after `new[]` or `free` after `new`"),
    ("new-delete-type-mismatch", "deleted an object through another type; a base class needs a virtual destructor"),
    ("negative-size-param", "gave a negative size to a memory or string function"),
    ("SEGV", "used a null or invalid pointer"),
    ("BUS", "used a null or invalid pointer"),
    ("FPE", "divided by zero"),
];

impl Recipe {
    /// The first error in the stderr of its sanitized run that has a line of the student's in its traces.
    pub fn memory_error(&self, stderr: &str, built: &Path) -> Option<MemoryError> {
        let line_in = |trace: &str| self.line_in(trace, Author::Student, built);
        if let Some((_, leaks)) = stderr.rsplit_once("ERROR: LeakSanitizer: ") {
            let line = leaks.split(" leak of ").skip(1).find_map(line_in)?;
            let sentence = format!("memory leak: what was allocated at {} was never freed", line.place);
            return Some(MemoryError { sentence, line });
        }
        let (title, what, report) = match stderr.rsplit_once("ERROR: AddressSanitizer: ") {
            Some((before, report)) if report.starts_with("ABRT") => ("memory error", failed_check(before)?, report),
            Some((_, report)) => ("memory error", address_error(report)?, report),
            None => {
                let (before, report) = stderr.rsplit_once(": runtime error: ")?;
                let start = before.rfind('\n').map_or(0, |at| at + 1);
                let (title, what) = undefined_behaviour(report.lines().next()?);
                (title, what, &stderr[start..])
            }
        };
        // Traces of where the memory was freed and allocated follow that of the error itself.
        let (own, history) = report.split_once("\n\n").unwrap_or((report, ""));
        let (freed, allocated) = history.split_once("allocated by thread").unwrap_or(("", history));
        let freed = freed.split_once("freed by thread").and_then(|(_, trace)| line_in(trace));
        let allocated = line_in(allocated).filter(|_| history.contains("allocated by thread"));
        let (line, mut sentence) = match (line_in(own), freed.clone().or(allocated.clone())) {
            (Some(line), _) => (line.clone(), format!("{title} at {}: it {what}", line.place)),
            (None, Some(line)) => (line, format!("{title}: the calling code {what}")),
            (None, None) => return None,
        };
        match (freed, allocated) {
            (Some(freed), _) => sentence += &format!(" (freed at {})", freed.place),
            (None, Some(allocated)) => sentence += &format!(" (allocated at {})", allocated.place),
            (None, None) => {}
        }
        Some(MemoryError { sentence, line })
    }
}

/// `None` for what is no error in the use of memory, such as running out of it.
fn address_error(report: &str) -> Option<String> {
    let access = if report.contains("\nWRITE of size") { "wrote to" } else { "read" };
    if report.split(' ').next()?.ends_with("param-overlap:") {
        return Some("copied between places that overlap, which only `memmove` may".into());
    }
    let (_, what) = KINDS.iter().find(|(name, _)| report.starts_with(name))?;
    Some(what.replace("{access}", access).replace("wrote to outside", "wrote outside"))
}

/// The C++ library checks indices by itself, and aborts.
fn failed_check(before: &str) -> Option<String> {
    let check = before.lines().rev().take(6).find_map(|line| line.split_once("/c++/")?.1.split_once("Assertion '"))?.1;
    Some(match check {
        _ if check.contains("empty()") => "took an item from an empty container".into(),
        _ if check.contains("size()") => "used an index outside a container".into(),
        _ => "broke a condition of the C++ library".into(),
    })
}

fn undefined_behaviour(said: &str) -> (&'static str, String) {
    // Addresses differ from run to run.
    let words: Vec<_> = said.split(' ').filter(|word| !word.starts_with("0x")).collect();
    let said = text::clip(&text::one_line(words.join(" ").as_bytes()), 200);
    match () {
        _ if said.contains("null pointer") => ("memory error", "used a null pointer".into()),
        _ if said.contains("out of bounds") => ("memory error", format!("used an index outside an array ({said})")),
        _ if said.contains("without returning a value") => {
            ("undefined behaviour", "ended a function without returning a value".into())
        }
        _ if said.starts_with("division by zero") => ("undefined behaviour", "divided by zero".into()),
        _ => match said.strip_prefix("signed integer overflow: ") {
            Some(sum) => ("undefined behaviour", format!("overflowed a signed integer ({sum})")),
            None => ("undefined behaviour", format!("did what the language leaves undefined ({said})")),
        },
    }
}
