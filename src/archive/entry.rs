//! What every kind of archive tells of its entries.

use std::io::Read;

use unicode_normalization::UnicodeNormalization;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// With the size that the archive claims for it.
    File(u64),
    Folder,
    Link,
}

pub struct Entry {
    /// As the archive has it, so not yet safe to use as a path.
    pub raw_name: String,
    pub kind: Kind,
}

/// The bytes of a file, or the target of a link.
pub struct Contents<'a> {
    pub reader: Box<dyn Read + 'a>,
    /// As the archive claims it.
    pub size: u64,
    #[cfg_attr(not(unix), expect(dead_code, reason = "Windows has no executable bit"))]
    pub mode: u32,
}

/// An entry's name as a relative path that cannot leave its folder.
pub fn clean(raw: &str) -> String {
    let without_drive = match raw.as_bytes() {
        [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic() => &raw[2..],
        _ => raw,
    };
    let parts: Vec<_> = without_drive.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect();
    let forbidden = |c| c == '\0' || (cfg!(windows) && c == ':');
    parts.join("/").nfc().map(|c| if forbidden(c) { '_' } else { c }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_become_relative_paths() {
        let names = ["../../a", "/etc/a", "C:\\work\\a", "x/../../a", "./x//a\0", "e\u{301}", ".."];
        assert_eq!(names.map(clean), ["a", "etc/a", "work/a", "x/a", "x/a_", "é", ""]);
    }
}
