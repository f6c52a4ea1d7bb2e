//! The format's codes for languages.

/// Each of our ids that the format has a code for, and that code.
pub const CODES: [(&str, &str); 16] = [
    ("bash", "bash"),
    ("c", "c"),
    ("cpp", "cpp"),
    ("csharp", "csharp"),
    ("go", "go"),
    ("haskell", "haskell"),
    ("java", "java"),
    ("javascript", "javascript"),
    ("kotlin", "kotlin"),
    ("ocaml", "ocaml"),
    ("perl", "perl"),
    ("php", "php"),
    ("python", "python3"),
    ("ruby", "ruby"),
    ("rust", "rust"),
    ("typescript", "typescript"),
];

pub fn code(id: &str) -> Option<&'static str> {
    CODES.iter().find(|(own, _)| *own == id).map(|(_, code)| *code)
}
