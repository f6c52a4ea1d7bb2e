//! The lines of a student's source that a traceback, a compiler's message or a broken rule points at.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use crate::model::{CaseResult, SourceFile, SubmissionResult, Verdict};
use crate::source::Cells;
use crate::text::{clip, count};

/// A file's place in a result's `source`, and a line's number from 1.
pub type Place = (usize, usize);

const LONGEST_REASON: usize = 200;

#[derive(Default)]
pub struct Mark<'a> {
    /// What the compiler or a rule says of the line.
    remarks: Vec<String>,
    /// The cases that went wrong at it.
    pub cases: Vec<&'a CaseResult>,
}

impl Mark<'_> {
    pub fn reason(&self) -> String {
        let cases = self.cases.split_first().map(|(first, rest)| {
            let what = first.details().memory_error.as_ref().map_or(first.verdict.words(), |_| "memory error");
            let others =
                if rest.is_empty() { String::new() } else { format!(" and {}", count(rest.len(), "more case")) };
            format!("{what} in {}{others}", first.name)
        });
        clip(&cases.into_iter().chain(self.remarks.iter().cloned()).collect::<Vec<_>>().join("; "), LONGEST_REASON)
    }
}

/// It reads only the result, so a concealed one gives no line of a hidden case away.
pub fn of(result: &SubmissionResult) -> BTreeMap<Place, Mark<'_>> {
    let (files, mut marks) = (&result.source[..], BTreeMap::<Place, Mark>::new());
    let mut seen = HashSet::new();
    let mut remark = |place: Place, remark: &str| {
        if seen.insert((place, remark.to_owned())) {
            marks.entry(place).or_default().remarks.push(remark.to_owned());
        }
    };
    let message = result.message.as_ref().filter(|_| result.verdict == Verdict::CompileError);
    for line in message.into_iter().chain(&result.warnings).flat_map(|text| text.lines()) {
        if let Some((place, rest)) = mention(files, line) {
            let words = rest.trim_start_matches(|c: char| !c.is_alphabetic());
            remark(place, if words.is_empty() { "the compiler's message names this line" } else { words });
        }
    }
    for broken in &result.broken_rules {
        if let Some((place, _)) = broken.line.as_ref().and_then(|line| mention(files, &line.place)) {
            remark(place, &broken.rule);
        }
    }
    for case in result.cases.iter().filter(|case| case.verdict != Verdict::JudgeError) {
        if let Some(place) = place_of_failure(files, case) {
            marks.entry(place).or_default().cases.push(case);
        }
    }
    marks
}

/// The innermost of the student's lines in a traceback. Python prints that one last, and the others first.
fn place_of_failure(files: &[SourceFile], case: &CaseResult) -> Option<Place> {
    if let Some(line) = &case.details().student_line {
        return Some(mention(files, &line.place)?.0);
    }
    let stderr = case.stderr.as_deref()?;
    // A notebook's statement that was skipped is not where the case went wrong.
    let lines = stderr.lines().filter(|line| !line.contains(" failed and was skipped: "));
    let mut places = lines.filter_map(|line| mention(files, line)).map(|(place, _)| place);
    if stderr.contains("File \"") { places.next_back() } else { places.next() }
}

/// The first of the graded files that a line of a message names with a line number, and the text after that number.
fn mention<'a>(files: &[SourceFile], line: &'a str) -> Option<(Place, &'a str)> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?:[:(]|"?, cell ([0-9]{1,7}), line |",? line |:? (?:on )?line )([0-9]{1,7})"#)
            .expect("a valid pattern")
    });
    NUMBER.captures_iter(line).find_map(|found| {
        let (before, after) = (&line[..found.get(0)?.start()], &line[found.get(0)?.end()..]);
        let graded = files.iter().enumerate().filter(|(_, file)| file.graded);
        let fits = graded.filter_map(|(place, file)| Some((fit(before, &file.name)?, file.name.len(), place)));
        // Of two files with that ending, the one with fewer folders before it is meant.
        let (.., place) = fits.max_by_key(|&(fit, length, _)| (fit, Reverse(length)))?;
        let line = match (found.get(1), found[2].parse().ok()?) {
            (Some(cell), line) => Cells::of(&files[place].text).line_of(cell.as_str().parse().ok()?, line)?,
            (None, line) => line,
        };
        Some(((place, line), after))
    })
}

/// How much of a file's path `text` ends with. A program is built in the folder that has its files, so a message
/// may lack the first folders of the path. One with other folders before it is about a library's file of that name.
fn fit(text: &str, path: &str) -> Option<usize> {
    let endings = [path].into_iter().chain(path.match_indices('/').map(|(at, _)| &path[at + 1..]));
    let is_whole = |before: &str| {
        let before = before.strip_suffix("./").unwrap_or(before);
        !before.ends_with(|c: char| c.is_alphanumeric() || "/_-.".contains(c))
    };
    endings.filter(|ending| text.strip_suffix(ending).is_some_and(is_whole)).map(str::len).next()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_names_a_file_by_the_end_of_its_path() {
        let file = |name: &str| SourceFile {
            name: name.into(),
            syntax: "plain".into(),
            graded: true,
            text: String::new(),
            cut: false,
        };
        let files = ["hw 1/main.py", "hw 1/lib/main.py", "my list.c", "src/app/Main.java"].map(file);
        for (line, place) in [
            (r#"  File "lib/main.py", line 12, in f"#, Some((1, 12))),
            (r#"  File "main.py", line 3"#, Some((0, 3))),
            (r#"  File "/usr/lib/python3/unittest/main.py", line 3"#, None),
            ("./my list.c:7:2: error: 3:4", Some((2, 7))),
            ("\tat app.Main.main(Main.java:9)", Some((3, 9))),
            ("\tat app.MyMain.main(MyMain.java:9)", None),
            ("main.py: line 4: x: command not found", Some((0, 4))),
            ("Died at main.py line 5.", Some((0, 5))),
        ] {
            assert_eq!(mention(&files, line).map(|found| found.0), place, "{line}");
        }
    }
}
