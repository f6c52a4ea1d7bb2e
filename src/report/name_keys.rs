//! People's names in a form that is equal however a site or a teacher writes them.

use unicode_normalization::UnicodeNormalization;

use crate::model::Student;

/// Lower-case words without accents.
pub fn words(name: &str) -> Vec<String> {
    let plain: String = name.nfkd().filter(|c| !matches!(c, '\u{300}'..='\u{36F}')).collect();
    let is_break = |c: char| !c.is_alphanumeric() && !unicode_normalization::char::is_combining_mark(c);
    plain.to_lowercase().split(is_break).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// A name's words run together as they stand, and sorted. None for a name without a word.
pub fn of(name: &str) -> Vec<String> {
    let mut words = words(name);
    let as_written = words.concat();
    words.sort();
    if words.is_empty() { Vec::new() } else { vec![as_written, words.concat()] }
}

/// The same, and with the last name moved to the other end, to be found by a name whose words are run together.
pub fn either_way(name: &str) -> Vec<String> {
    let turned = name.split_once(',').or(name.rsplit_once(' ')).map(|(front, back)| format!("{back} {front}"));
    [of(name), of(&turned.unwrap_or_default())].concat()
}

/// The keys by which a teacher may name a row: its student's ids, and its own name.
pub fn of_row(name: &str, student: Option<&Student>) -> impl Iterator<Item = String> {
    student.into_iter().flat_map(Student::ids).flat_map(of).chain(of(name)).chain(of_path(name))
}

/// The keys of a row that is named after a file or a folder.
pub fn of_path(path: &str) -> Vec<String> {
    let name = crate::names::base(path);
    // In `first.last` what follows the dot is no file type, and `first` may be somebody else.
    let is_file = crate::names::among(&crate::names::extension(name), "c cc cpp cxx java js py rs sh zip pdf txt exe");
    of(if is_file { crate::names::stem(name) } else { name })
}
