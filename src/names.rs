//! File names and their parts.

mod meaning;

use std::ffi::OsStr;
use std::path::{Component, Path};

use unicode_normalization::UnicodeNormalization;

pub use self::meaning::*;
use crate::text::Decoded;

/// A name from disk as composed Unicode. Bytes that are not UTF-8 are read as Windows-1252.
pub fn decode(name: &OsStr) -> String {
    match Decoded::new(name.as_encoded_bytes().to_vec()) {
        Ok(decoded) => decoded.text.nfc().collect(),
        Err(_) => name.to_string_lossy().into_owned(),
    }
}

/// The last part of a path.
pub fn base(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The path of `name` in `folder`, where the top folder is the empty string.
pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

/// Whether a name is a relative path that cannot leave the folder it is joined to.
pub fn stays_inside(name: &str) -> bool {
    !name.is_empty() && Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}

/// The folder of a path, with its final `/`. Empty at the top.
pub fn folder(path: &str) -> &str {
    &path[..path.len() - base(path).len()]
}

/// A path's folder and each one around it, the innermost first and the top last.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder(path)), |inner| inner.strip_suffix('/').map(folder))
}

/// The innermost folder that holds all these paths.
pub fn common_folder<'a>(paths: impl IntoIterator<Item = &'a str>) -> &'a str {
    let shared = |a: &'a str, b: &'a str| ancestors(a).find(|folder| b.starts_with(folder)).unwrap_or_default();
    paths.into_iter().map(folder).reduce(shared).unwrap_or_default()
}

/// A file name without its extension.
pub fn stem(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, extension))
            if !stem.is_empty() && extension.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'+') =>
        {
            stem
        }
        _ => name,
    }
}

/// A file name's extension in lower case, or nothing.
pub fn extension(name: &str) -> String {
    name[stem(name).len()..].trim_start_matches('.').to_ascii_lowercase()
}

/// The last part of a path, without its extension.
pub fn title(path: &str) -> &str {
    stem(base(path))
}

/// The name without the `.txt` that an editor or an upload form put after its real extension.
pub fn without_txt(name: &str) -> &str {
    if extension(name) == "txt" && !extension(stem(name)).is_empty() { stem(name) } else { name }
}

/// A name without what a browser or a course site adds to a copy, as in `a (1).py`, `a-2.py` and `a-UUID.py`, and the
/// numbers that were added. Whether it really is a copy is for the caller to decide: `base-64.js` is none.
pub fn original(name: &str) -> (String, Vec<u8>) {
    let name = without_txt(name);
    let (mut rest, ending) = name.split_at(stem(name).len());
    let is_uuid = |text: &str| {
        text.split('-').map(str::len).eq([0, 8, 4, 4, 4, 12]) && text.chars().all(|c| c == '-' || c.is_ascii_hexdigit())
    };
    if let Some((before, _)) = rest.split_at_checked(rest.len().saturating_sub(37)).filter(|(_, end)| is_uuid(end)) {
        rest = before;
    }
    let mut numbers = Vec::new();
    while let Some((before, digits)) = rest.strip_suffix(')').map_or(rest.rsplit_once('-'), |it| it.rsplit_once('('))
        && let Ok(number @ 1..=99) = digits.parse()
        && !digits.starts_with(['0', '+'])
        && !base(before.trim_end()).is_empty()
    {
        numbers.insert(0, number);
        rest = before.trim_end();
    }
    (format!("{rest}{ending}"), numbers)
}

/// Whether `word` is in a list of words with spaces between them.
pub fn among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_copys_mark_is_taken_off() {
        let uuid = "mean-4f1c2a7e-1b2c-4d5e-8f90-1234567890ab.py";
        let copies = ["Knights-12.java", "v-2/knight (1)-2.cpp", "Makefile-1", uuid, "a.py.txt"];
        assert_eq!(
            copies.map(|name| original(name).0),
            ["Knights.java", "v-2/knight.cpp", "Makefile", "mean.py", "a.py"]
        );
        for name in ["a-01.py", "a-2024.py", "x/(1).py", "-1.py", "v-2/a", "a.txt"] {
            assert_eq!(original(name), (name.to_owned(), Vec::new()));
        }
    }
}
