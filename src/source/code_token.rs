//! A file's code as it is compared with another's: without layout, comments, or anything else that does not run.

/// One word or sign of the code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CodeToken {
    /// A hash of its text. All strings have the same, since their wording is easily changed.
    pub text: u32,
    pub kind: CodeTokenKind,
    /// From 1.
    pub line: u32,
    /// A function starts or has just ended here, so what comes before could as well stand elsewhere.
    pub starts_part: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CodeTokenKind {
    /// A keyword, a sign or a literal.
    Fixed,
    /// A name that is called or used as a type. Unless the program defines it, it is a library's and cannot be changed.
    UsedName,
    /// Any other name.
    Name,
}

impl CodeToken {
    /// What stands for every string.
    pub(super) const STRING: &str = "\"";

    pub(super) fn new(text: &str, kind: CodeTokenKind, line: usize) -> Self {
        // FNV-1a, which is the same on every machine.
        let text = text.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        Self { text, kind, line: line as u32, starts_part: false }
    }

    /// Whether a word or sign can be added or left out with little or no change to what a program does.
    pub(super) fn is_layout(text: &str) -> bool {
        matches!(text, "" | "{" | "}" | "(" | ")" | "]" | ";" | "," | ":" | "let" | "var" | "const" | "static")
    }
}

/// The tokens of a file that has a grammar.
#[derive(Debug, Default)]
pub struct CodeTokens {
    pub all: Vec<CodeToken>,
    /// Without the statements that do nothing.
    pub effective: Vec<CodeToken>,
    /// The first line that does not parse.
    pub error_line: Option<usize>,
}
