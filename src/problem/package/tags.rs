//! DOMjudge's `@EXPECTED_RESULTS@` and `@EXPECTED_SCORE@`, by which an example's own source says what it should get.

use crate::files;
use crate::model::Verdict::{self, Accepted, RunTimeError, TimeLimitExceeded, WrongAnswer};
use crate::model::{Expectation, ExpectedResult, Program};
use crate::source::LARGEST_SOURCE;

const RESULTS: &str = "@EXPECTED_RESULTS@";
const SCORE: &str = "@EXPECTED_SCORE@";
/// In these folders DOMjudge and BAPCtools go by the folder alone.
const STANDARD_FOLDERS: [&str; 4] = ["accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"];

#[derive(Debug, Default)]
pub struct Tags {
    pub expected_results: Vec<ExpectedResult>,
    /// What is not checked, and why.
    pub warnings: Vec<String>,
}

/// The tags in any of a program's files.
pub fn read(program: &Program, folder: &str, is_scoring: bool) -> Tags {
    let upper_case = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).to_ascii_uppercase();
    let texts: Vec<String> =
        program.files.iter().filter_map(|file| files::read(&file.path, LARGEST_SOURCE).ok().map(upper_case)).collect();
    let mut tags = Tags::default();
    for tag in [RESULTS, SCORE] {
        let start = format!("{tag}:");
        let mut values = texts.iter().flat_map(|text| text.split(&start).skip(1)).map(rest_of_line);
        let Some(value) = values.next() else { continue };
        let expected_result = match value.parse::<f64>().ok().filter(|score| tag == SCORE && score.is_finite()) {
            _ if values.any(|other| other != value) => Err("there are several, and they differ".to_owned()),
            Some(score) if is_scoring => Ok(Some(ExpectedResult { score: Some([score; 2]), ..Default::default() })),
            Some(_) => Err("the problem is pass-fail".to_owned()),
            // DOMjudge takes verdicts after either tag.
            None => verdicts(value).and_then(|listed| of_verdicts(listed, folder)),
        };
        match expected_result {
            Ok(expected_result) => tags.expected_results.extend(expected_result),
            Err(cause) => tags.warnings.push(format!("its {tag} is not checked: {cause}")),
        }
    }
    tags
}

/// Without the marks that may close a comment or a string there.
fn rest_of_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default().trim_end_matches(|c: char| !c.is_alphanumeric()).trim_start()
}

fn verdicts(list: &str) -> Result<Vec<Verdict>, String> {
    let mut listed = Vec::new();
    for word in list.split(',').map(str::trim) {
        let meant: &[Verdict] = match &*word.replace('_', "-") {
            "CORRECT" | "ACCEPTED" => &[Accepted],
            "WRONG-ANSWER" | "NO-OUTPUT" => &[WrongAnswer],
            "TIMELIMIT" | "TIME-LIMIT-EXCEEDED" => &[TimeLimitExceeded],
            "RUN-ERROR" | "RUN-TIME-ERROR" => &[RunTimeError],
            "MEMORY-LIMIT" => &[Verdict::MemoryLimitExceeded],
            "OUTPUT-LIMIT" => &[Verdict::OutputLimitExceeded],
            "COMPILER-ERROR" => &[Verdict::CompileError],
            "CHECK-MANUALLY" => &[Accepted, WrongAnswer, TimeLimitExceeded, RunTimeError],
            _ => return Err(format!("`{}` is not a verdict such as CORRECT", crate::text::clip(word, 40))),
        };
        for verdict in meant {
            listed.extend((!listed.contains(verdict)).then_some(verdict));
        }
    }
    Ok(listed)
}

/// The final verdict is one of those listed, so any other case is accepted.
fn of_verdicts(listed: Vec<Verdict>, folder: &str) -> Result<Option<ExpectedResult>, String> {
    if let Some(usual) = Expectation::of_folder(folder).filter(|_| STANDARD_FOLDERS.contains(&folder)) {
        let cause = format!("in `{folder}` the folder decides; move it to one such as `mixed`");
        return if listed == [usual.verdict] { Ok(None) } else { Err(cause) };
    }
    let ends_with_grading = listed != [Accepted];
    let (permitted, required) =
        if listed.contains(&Accepted) { (listed, Vec::new()) } else { ([&[Accepted], &listed[..]].concat(), listed) };
    Ok(Some(ExpectedResult { permitted, required, ends_with_grading, ..ExpectedResult::default() }))
}
