//! Gradescope's `results.json`, for one student.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use super::failure::Failure;
use super::phrases::figures;
use super::roster::Roster;
use super::section::Section;
use super::{Concealed, adjustments, rules};
use crate::model::UNKNOWN_LANGUAGE;
use crate::model::{CaseResult, Machine, Scoring, SubmissionResult, Verdict};

const NO_GRADE: &str = "The autograder could not finish, so this submission has no grade yet. \
                        That is not a zero. Please tell your course staff.";

#[derive(Serialize)]
struct Test {
    name: String,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_score: Option<f64>,
    output: String,
}

impl Test {
    fn new(name: String, passed: bool, points: Option<(f64, f64)>, output: String) -> Self {
        let (score, max_score) = points.map(|(score, max)| (rounded(score), rounded(max))).unzip();
        Self { name, status: if passed { "passed" } else { "failed" }, score, max_score, output }
    }
}

pub fn write(run: &Concealed, out: &mut dyn Write) -> io::Result<()> {
    let roster = Roster::of(run);
    let [entry] = &roster.entries[..] else {
        let found = roster.entries.len();
        let cause = format!("Gradescope's results are one student's, and this run has {found}; try --program DIR");
        return Err(io::Error::other(cause));
    };
    // Gradescope's default format for the top output renders HTML.
    let mut results = json!({
        "output_format": "text", "test_output_format": "text", "test_name_format": "text",
        "visibility": "visible", "stdout_visibility": "hidden",
    });
    if let Some(total) = entry.total() {
        let sections = Section::all(run);
        let (mut tests, mut output) = (Vec::new(), Vec::new());
        for (section, result) in sections.iter().flat_map(|section| section.results.iter().map(move |r| (section, r))) {
            let prefix = if sections.len() > 1 { format!("{}: ", section.title()) } else { String::new() };
            output.extend(overview(result).map(|text| format!("{prefix}{text}")));
            let named = |test: Test| Test { name: format!("{prefix}{}", test.name), ..test };
            tests.extend(tests_of(section, result).into_iter().map(named));
        }
        let wall_ms: f64 = entry.handed_in().flat_map(|result| &result.cases).map(|case| case.wall_ms).sum();
        results["score"] = json!(rounded(total));
        results["execution_time"] = json!((wall_ms / 1000.0).ceil() as u64);
        results["output"] = json!(output.join("\n\n"));
        results["tests"] = json!(tests);
    } else {
        // With neither a score nor tests, nothing here can be added up to a zero.
        let causes = entry.handed_in().filter(|result| result.score.is_none()).filter_map(toolchain_fault);
        results["output"] = json!([NO_GRADE.to_owned()].into_iter().chain(causes).collect::<Vec<_>>().join("\n\n"));
    }
    serde_json::to_writer_pretty(&mut *out, &results)?;
    writeln!(out)
}

/// What a student is told first about one problem.
fn overview(result: &SubmissionResult) -> Option<String> {
    let steps = adjustments::has_any(result).then(|| adjustments::lines(&adjustments::steps(result)));
    let smallest = result.counterexample.as_ref().map(|found| {
        let failure = Failure::new(&found.result, Some(&found.input));
        format!("The smallest failing input found: {}", failure.plain())
    });
    // What a broken judge says is for the teacher.
    let outcome = result.message.clone().or(smallest).filter(|_| result.auto_score.is_some());
    let parts: Vec<_> = [steps, outcome, toolchain_hint(result)].into_iter().flatten().collect();
    (!parts.is_empty()).then(|| parts.join("\n\n"))
}

/// Code that works at home fails like this where the autograder's image has an older compiler or runtime.
fn toolchain_hint(result: &SubmissionResult) -> Option<String> {
    let may_be_the_cause = |case: &CaseResult| matches!(case.verdict, Verdict::CompileError | Verdict::RunTimeError);
    let toolchain = &result.machines.first().filter(|_| result.cases.iter().any(may_be_the_cause))?.toolchain;
    toolchain.contains(|c: char| c.is_ascii_digit()).then(|| {
        format!(
            "This autograder uses {toolchain}. If your program works on your own computer, check whether it needs a \
             newer version of the language."
        )
    })
}

/// For work without a grade: that the autograder lacks the tools for its language or they do not work, or else which
/// tools it used.
fn toolchain_fault(result: &SubmissionResult) -> Option<String> {
    let language = Some(&result.language).filter(|it| result.has_judge_error() && *it != UNKNOWN_LANGUAGE)?;
    let cause = match result.machines.first() {
        // No toolchain was found, and the message says which to install.
        None => result.message.as_ref()?,
        Some(Machine { toolchain, .. }) => {
            // The judge puts a toolchain's name first when it blames it. A hidden case's message is not here to show.
            let mut messages = result.message.iter().chain(result.cases.iter().flat_map(|case| &case.message));
            match messages.find(|message| message.starts_with(toolchain)) {
                Some(message) => message,
                None => return Some(format!("For your program's language, {language}, it uses {toolchain}.")),
            }
        }
    };
    Some(format!(
        "The cause lies with its tools for your program's language, {language}.\n\
         For your course staff: {}\n\
         If your course does not accept that language, hand in a program in one that it does.",
        cause.lines().next()?
    ))
}

/// A test for each case. Where a group's score is not the sum of its cases', one more test carries it. So
/// does one for each change by the teacher, and the tests then add up to the final grade.
fn tests_of<'a>(section: &Section<'a>, result: &'a SubmissionResult) -> Vec<Test> {
    let change =
        |step: adjustments::Step, points| Test::new(step.label, points >= 0.0, Some((points, 0.0)), String::new());
    let changes = adjustments::changes(result).into_iter().filter(|step| !step.figure.is_empty());
    let changes = changes.zip(&result.adjustments).map(|(step, adjustment)| change(step, adjustment.points));
    if result.auto_score.is_none() {
        return changes.collect();
    }
    let mut groups = vec![Vec::new(); section.problem.groups.len()];
    for (case, outline) in result.cases.iter().filter_map(|case| Some((case, section.outline(case)?))) {
        if let Some(group) = groups.get_mut(outline.group) {
            group.push((case, (outline.points * case.share_of(outline.points), outline.points)));
        }
    }
    let mut tests = Vec::new();
    for (place, (group, cases)) in section.problem.groups.iter().zip(groups).enumerate() {
        let sum: f64 = cases.iter().map(|(_, (earned, _))| earned).sum();
        let whole = result.groups.get(place).and_then(|group| Some((group.score?, group.max_score)));
        let whole = whole.filter(|(score, _)| group.scoring != Scoring::Each || (score - sum).abs() > 1e-4);
        if let Some((score, max)) = whole {
            let name = if group.name.is_empty() { "all cases" } else { &group.name };
            let output = "These points are for the group as a whole.".into();
            tests.push(Test::new(name.into(), score >= max - 1e-9, whole, output));
        }
        for (case, points) in cases {
            let failed = case.verdict.is_failure() && result.ran() || case.details().memory_error.is_some();
            let outcome =
                if failed { section.failure_of(result, case).plain() } else { case.verdict.words().to_owned() };
            let output = format!("{outcome}\n\n{}", figures(case)).trim_end().to_owned();
            let points = whole.is_none().then_some(points);
            tests.push(Test::new(case.name.clone(), case.verdict == Verdict::Accepted, points, output));
        }
    }
    if let Some(rules) = rules::in_full(result) {
        tests.push(Test::new("rules".into(), false, Some((-result.rule_penalty.unwrap_or(0.0), 0.0)), rules));
    }
    tests.extend(changes);
    tests
}

/// Gradescope shows every digit that it is given.
fn rounded(points: f64) -> f64 {
    (points * 1e4).round() / 1e4
}
