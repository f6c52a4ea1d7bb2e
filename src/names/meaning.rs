//! What a name says of a file: whether it is a test or a draft, whose it is, and which problem it is named after.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::{among, base};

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

#[cfg(test)]
mod tests {
    use super::*;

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
