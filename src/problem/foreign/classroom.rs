//! GitHub Classroom's `autograding.json`, whose tests are shell commands that run in the student's repository.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;

use super::shell;
use crate::check;
use crate::error::Result;
use crate::model::units::{GIB, LONGEST_TIME, MIB};
use crate::model::{Answer, Case, Checker, ClassroomComparison, Data, Group, Limits, Part, Problem, Script};
use crate::names::among;
use crate::problem::spec::{Amount, Text};
use crate::problem::{case_io, points};
use crate::yaml::{Document, Node, Reader, Walked};

const USUAL_TIMEOUT: Duration = Duration::from_secs(60);
const BUILD_TOOLS: &str = "gcc g++ cc c++ clang clang++ javac rustc make cmake chmod";

#[derive(Default, Deserialize)]
#[serde(default)]
struct FileSpec {
    #[serde(rename = "tests")]
    _tests: Option<Walked<()>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TestSpec {
    name: Option<Text>,
    setup: Option<Text>,
    run: Option<Text>,
    input: Option<Text>,
    output: Option<Text>,
    comparison: Option<Text>,
    /// In minutes.
    timeout: Option<Amount>,
    points: Option<Amount>,
}

pub fn load(path: &Path) -> Result<Problem> {
    let document = Document::open(path)?;
    let (mut reader, root) = (Reader::new(&document), &document.root);
    reader.allows_unknown_keys = true;
    let _: FileSpec = reader.fields(root, "autograding.json");
    let tests = root.get("tests").and_then(|tests| reader.list(tests, "`tests`")).unwrap_or_default();
    if tests.is_empty() && reader.is_clean() {
        reader.fault(root.at("tests"), "there are no `tests`, so there is nothing to grade");
    }
    let (mut problem, mut earlier) = (Problem::default(), Vec::new());
    problem.cases = tests.iter().map(|test| read_test(&mut reader, test, &mut earlier)).collect();
    super::make_names_unique(&mut problem);
    let mut group = Group::default();
    if let Ok(Some(warning)) = points::settle(&mut group, &mut problem.cases) {
        reader.warn(root.at("tests"), warning);
    }
    let (faults, warnings) = reader.finish();
    crate::problem::findings::Findings { faults, ..Default::default() }.check()?;

    let words = super::scripts(&problem).flat_map(|script| shell::commands(&script.text).concat());
    let file_names = words.filter_map(|word| case_io::file_name(&word).ok()).filter(|word| word.contains('.'));
    problem.requirements.repository = Some(file_names.collect::<BTreeSet<_>>().into_iter().collect());
    problem.rules.tools = super::tools(&problem);
    problem.rules.checker = Checker::Classroom(ClassroomComparison::Included);
    // A test's commands compile as well as run.
    let time = problem.cases.iter().filter_map(|case| case.time).max().unwrap_or(USUAL_TIMEOUT);
    problem.rules.limits =
        Limits { time, wall: Some(time), memory: 2 * GIB, scratch: 512 * MIB, threads: 256, ..Limits::default() };
    Ok(Problem { groups: vec![group], warnings, ..problem })
}

/// Classroom runs all tests in one folder, so a test may rely on what an earlier one built. Here each starts afresh,
/// and first repeats the `earlier` steps that build.
fn read_test(reader: &mut Reader<'_>, node: &Node, earlier: &mut Vec<String>) -> Case {
    let spec: TestSpec = reader.fields(node, "a test");
    let text = |value: Option<Text>| value.map(|text| text.0).unwrap_or_default();
    let command = |value| text(value).replace("\r\n", "\n").trim().to_owned();
    let (setup, run, input, output) = (command(spec.setup), command(spec.run), text(spec.input), text(spec.output));
    if run.is_empty() && node.is_map() {
        reader.fault(node.at("run"), "this test has no `run` command");
    }
    for (key, command) in [("setup", &setup), ("run", &run)] {
        reader.accept(node.at(key), shell::obstacle(command).map_or(Ok(()), Err));
        let is_hidden = |word: &String| {
            word.split('/').any(|part| part.starts_with('.') && part[1..].starts_with(char::is_alphabetic))
        };
        if let Some(word) = shell::commands(command).concat().into_iter().find(is_hidden) {
            reader.fault(
                node.at(key),
                format!("`{word}` is a hidden file or lies in a hidden folder, and those are not read from a hand-in"),
            );
        }
    }
    let comparison = match text(spec.comparison).trim() {
        "" | "included" => ClassroomComparison::Included,
        "exact" => ClassroomComparison::Exact,
        "regex" => ClassroomComparison::Regex,
        other => {
            reader.fault(node.at("comparison"), format!("`{other}` is not a comparison: included, exact or regex"));
            ClassroomComparison::Included
        }
    };
    let checker = Checker::Classroom(comparison);
    reader.accept(node.at("output"), check::pattern_fault(&checker, &output).map_or(Ok(()), Err));

    earlier.retain(|step| *step != setup);
    let mut script: String = earlier.iter().map(|step| format!("( {step}\n) </dev/null >/dev/null 2>&1\n")).collect();
    if !setup.is_empty() {
        script += &format!("( {setup}\n) </dev/null >&2 || exit\n");
    }
    script += &run;
    reader.accept(node.at("run"), case_io::check_arguments(std::slice::from_ref(&script)));
    let shown = if setup.is_empty() { run.clone() } else { format!("{setup}\n{run}") };
    let is_compared = !input.is_empty() || !output.is_empty();
    let builds = shell::tools(&run).iter().any(|tool| among(tool, BUILD_TOOLS));
    for step in [setup].into_iter().chain(builds.then_some(run)).filter(|step| !step.is_empty()) {
        earlier.retain(|other| *other != step);
        earlier.push(step);
    }

    let minutes = spec.timeout.map(|minutes| minutes.0).filter(|&minutes| minutes > 0.0);
    let time = minutes.map_or(USUAL_TIMEOUT, |minutes| Duration::from_secs_f64(minutes * 60.0)).min(LONGEST_TIME);
    let points = spec.points.map(|points| points.0).filter(|&points| points > 0.0);
    let mut case =
        Case { name: text(spec.name), checker: Some(Arc::new(checker)), time: Some(time), points, ..Case::default() };
    case.invocation.stdin = Data::text(&input);
    case.invocation.script = Some(Box::new(Script { text: script, shown, program: None }));
    if is_compared {
        case.expected.add(Part::Stdout, Answer::fixed(Data::text(&output)));
    }
    case
}
