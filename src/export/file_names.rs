//! Names for files and folders that every system takes, and that the Kattis format allows.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const LONGEST_NAME: usize = 255;
/// Leaves room for a number before a name, and an extension after it.
const LONGEST_STEM: usize = 80;

/// Whether a judge would see the file at this relative path.
pub fn is_allowed(path: &str) -> bool {
    path.split('/').all(|name| {
        name.len() <= LONGEST_NAME
            && name.starts_with(is_plain)
            && name.chars().all(|c| is_plain(c) || c == '.' || c == '-')
    })
}

fn is_plain(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// An allowed name with no dots, as like `text` as can be. It is `otherwise` if nothing of that is left.
pub fn stem(text: &str, otherwise: &str) -> String {
    let unaccented: String = text.nfd().filter(|&c| !is_combining_mark(c)).collect();
    let mut stem = unaccented.split(|c| !is_plain(c)).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    stem.truncate(LONGEST_STEM);
    if stem.is_empty() { otherwise.to_owned() } else { stem }
}

/// An allowed name for a file, with the same extension.
pub fn of_file(name: &str) -> String {
    match name.rsplit_once('.') {
        _ if is_allowed(name) && !name.contains('/') => name.to_owned(),
        // `c++` is the one extension with other signs.
        Some((own, extension)) => format!("{}.{}", stem(own, "file"), stem(&extension.replace("++", "pp"), "txt")),
        None => stem(name, "file"),
    }
}

/// `name` after the number of its place, so that the order of the names is that of the places.
pub fn numbered(index: usize, count: usize, name: &str) -> String {
    format!("{:0width$}-{name}", index + 1, width = count.to_string().len())
}
