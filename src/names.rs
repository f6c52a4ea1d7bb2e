//! File names: their parts, what they say of a file, and which problem they are named after.

use std::ffi::OsStr;
use std::ops::Range;
use std::path::{Component, Path};

use unicode_normalization::UnicodeNormalization;

use crate::text::{self, Decoded};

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

/// Whether a path is that of a student's own tests.
pub fn is_test(path: &str) -> bool {
    has_word(path, "test tests tester testing spec conftest")
}

/// Whether a name is that of an input that a student tried the program on, such as `input.txt` or `1.in`.
pub fn is_input(path: &str) -> bool {
    has_word(base(path), "in inp input sample example test")
}

/// Whether a path marks a file as a test, a tool or a draft.
pub fn is_aside(path: &str) -> bool {
    is_test(path) || has_word(path, "gen generate generator old backup copy draft scratch setup bench benches examples")
}

/// Whether a name is that of something written to go with programs, such as a README.
pub fn is_paperwork(path: &str) -> bool {
    const WORDS: &str = "readme notes note license licence copying changelog todo rubric instructions statement \
                         syllabus roster grades gradebook requirements";
    let first_word = base(path).split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    among(&first_word.to_lowercase(), WORDS)
}

/// The letters and digits of a name, in lower case.
pub fn slug(name: &str) -> String {
    name.nfc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Where the words of a name are: `twoSum_v2` has `two`, `Sum`, `v` and `2`.
fn words(name: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut previous = ' ';
    for (at, c) in name.char_indices() {
        let continues = previous.is_alphanumeric()
            && previous.is_numeric() == c.is_numeric()
            && !(previous.is_lowercase() && c.is_uppercase());
        match words.last_mut() {
            _ if !c.is_alphanumeric() => {}
            Some(word) if continues => word.end = at + c.len_utf8(),
            _ => words.push(at..at + c.len_utf8()),
        }
        previous = c;
    }
    words
}

/// Whether a name has one of these lower-case words in it.
pub fn has_word(name: &str, wanted: &str) -> bool {
    words(name).into_iter().any(|word| wanted.split(' ').any(|wanted| name[word.clone()].eq_ignore_ascii_case(wanted)))
}

/// Whether a name is one of `kinds` and then only a number or a short label.
fn is_labelled(name: &str, kinds: &str) -> bool {
    let slug = slug(name);
    let is_label = |rest: &str| rest.chars().filter(|c| !c.is_numeric()).count() <= 1;
    has_word(name, kinds) && kinds.split(' ').filter_map(|kind| slug.strip_prefix(kind)).any(is_label)
}

/// Whether a name is like `student-01` or `Team B`, and not like `Student Work`.
pub fn is_one_student(name: &str) -> bool {
    is_labelled(name, "student team")
}

/// Whether a name is like `section-a` or `Period 3`.
pub fn is_section(name: &str) -> bool {
    is_labelled(name, "section period cohort")
}

/// The problem whose id is `name`, give or take case and punctuation.
pub fn problem_called(name: &str, problems: &[&str]) -> Option<usize> {
    let wanted = slug(name);
    let loosely = || problems.iter().position(|id| !wanted.is_empty() && slug(id) == wanted);
    problems.iter().position(|id| *id == name).or_else(loosely)
}

/// The problem whose id stands among the words of `name`, and the rest of the name. The longest id wins.
pub fn problem_within(name: &str, problems: &[&str]) -> Option<(usize, String)> {
    let words = words(name);
    let find = |id: &str| {
        let id = slug(id);
        words.iter().enumerate().find_map(|(first, start)| {
            let mut spans =
                words[first..].iter().map(|last| start.start..last.end).map(|span| (slug(&name[span.clone()]), span));
            spans.by_ref().take_while(|(joined, _)| id.starts_with(joined)).find(|(joined, _)| *joined == id)
        })
    };
    let found = problems.iter().enumerate().filter_map(|(problem, id)| Some((problem, find(id)?)));
    let (problem, (_, span)) = found.max_by_key(|(_, (id, _))| id.len())?;
    let gap = |c: char| !c.is_alphanumeric();
    let rest = format!("{} {}", name[..span.start].trim_matches(gap), name[span.end..].trim_matches(gap));
    Some((problem, rest.trim().to_owned()))
}

/// A short list for a message.
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    const SHOWN: usize = 8;
    let mut items = items.into_iter();
    let shown: Vec<_> = items.by_ref().take(SHOWN).map(|item| text::clip(&item, 300)).collect();
    match items.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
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

    #[test]
    fn a_problem_is_found_by_whole_words_and_the_longest_id_wins() {
        let problems = ["sum", "two-sum", "part-1"];
        let within = |name| problem_within(name, &problems);
        assert_eq!(within("student-01_TwoSum"), Some((1, "student-01".into())));
        assert_eq!(within("sum - student 2"), Some((0, "student 2".into())));
        assert_eq!(within("Part1"), Some((2, String::new())));
        assert_eq!([within("summary"), within("part-10")], [None, None]);
    }
}
