//! A case file of VPL, Moodle's Virtual Programming Lab: lines of `key = value`.

use std::path::Path;
use std::sync::Arc;

use crate::check;
use crate::error::{Error, Result};
use crate::files;
use crate::model::units::MIB;
use crate::model::{Answer, Case, Checker, Data, ExitCode, Group, Part, Problem, Scoring};
use crate::problem::case_io;
use crate::problem::findings::Findings;
use crate::text::Decoded;

const LARGEST_FILE: u64 = 256 * MIB;
/// The maximum grade is a setting of the activity, and not in the file. This is Moodle's default.
const MAX_GRADE: f64 = 100.0;
const KEYS: [&str; 11] = [
    "case",
    "input",
    "output",
    "gradereduction",
    "failmessage",
    "programtorun",
    "programarguments",
    "expectedexitcode",
    "variation",
    "inputend",
    "outputend",
];

/// One key with its value, which may span lines.
struct Setting {
    line: usize,
    key: String,
    value: String,
}

/// A line's key and the rest. Only the letters of a key count.
fn split(line: &str) -> Option<(String, &str)> {
    let (key, value) = line.split_once('=')?;
    Some((key.chars().filter(char::is_ascii_alphabetic).collect::<String>().to_ascii_lowercase(), value))
}

fn settings(text: &str) -> Vec<Setting> {
    let (mut found, mut lines) = (Vec::new(), text.lines().zip(1..).peekable());
    let (mut input_end, mut output_end) = (String::new(), String::new());
    while let Some((line, number)) = lines.next() {
        let Some((key, first)) = split(line) else { continue };
        let mut value = first.to_owned();
        match &*key {
            "inputend" => input_end = first.trim().to_owned(),
            "outputend" => output_end = first.trim().to_owned(),
            "input" | "output" => {
                let end = Some(if key == "input" { &input_end } else { &output_end }).filter(|end| !end.is_empty());
                let starts_a_setting = |line: &str| {
                    split(line).is_some_and(|(next, _)| KEYS.contains(&&*next) && (&*key, &*next) != ("input", "input"))
                };
                let mut line = first;
                value.clear();
                loop {
                    if let Some((last, _)) = end.and_then(|end| line.split_once(&**end)) {
                        value += last;
                        break;
                    }
                    value += line;
                    let next = lines.next_if(|(next, _)| end.is_some() || !starts_a_setting(next));
                    if next.is_some() || key == "input" {
                        value.push('\n');
                    }
                    let Some((next, _)) = next else { break };
                    line = next;
                }
            }
            _ => {}
        }
        found.push(Setting { line: number, key, value });
    }
    found
}

pub fn load(path: &Path) -> Result<Problem> {
    let text = Decoded::new(files::read(path, LARGEST_FILE)?).map_err(|cause| Error::input(cause).at(path))?.text;
    let text = if text.contains('\n') { text.replace('\r', "") } else { text.replace('\r', "\n") };
    let (mut problem, mut findings) = (Problem::default(), Findings::default());
    let settings = settings(&text);
    // What comes before the first `case` is a case of its own only if it has an input, an output or a reduction.
    let first = settings.iter().position(|it| ["case", "input", "output", "gradereduction"].contains(&&*it.key));
    let (before, rest) = settings.split_at(first.map_or(settings.len(), |first| first + 1));
    let second = rest.iter().position(|setting| setting.key == "case").unwrap_or(rest.len());
    let (opening, rest) = settings.split_at(before.len() + second);
    for settings in [opening].into_iter().filter(|_| first.is_some()).chain(rest.chunk_by(|_, next| next.key != "case"))
    {
        problem.cases.push(read_case(settings, path, &mut findings));
    }
    if problem.cases.is_empty() {
        findings.fault(path, "has no `case =`, `input =` or `output =` line, so there is nothing to grade");
    }
    findings.check()?;
    let in_points = |it: &&Setting| {
        it.key == "gradereduction" && !it.value.trim().ends_with('%') && reduction(&it.value).is_ok_and(|it| it > 0.0)
    };
    if let Some(setting) = settings.iter().find(in_points) {
        let advice =
            "a reduction in points is taken out of 100; if the activity has another maximum, write percentages";
        findings.warnings.push(format!("{}:{}: {advice}", path.display(), setting.line));
    }
    let share = MAX_GRADE / problem.cases.len() as f64;
    let scoring = if problem.cases.iter().any(|case| case.points.is_some()) { Scoring::Deduct } else { Scoring::Each };
    problem.cases.iter_mut().for_each(|case| case.points = case.points.or(Some(share)));
    problem.groups.push(Group { points: Some(MAX_GRADE), scoring, ..Group::default() });
    // VPL runs programs at a terminal.
    (problem.rules.checker, problem.rules.typed) = (Checker::Vpl(Vec::new()), true);
    super::make_names_unique(&mut problem);
    Ok(Problem { warnings: findings.warnings, ..problem })
}

fn read_case(settings: &[Setting], path: &Path, findings: &mut Findings) -> Case {
    let (mut case, mut input, mut outputs) = (Case::default(), String::new(), Vec::new());
    // VPL looks at the exit code only where a case expects one.
    case.expected.exit_code = ExitCode::Any;
    let mut fault = |line: usize, cause: String| {
        findings.faults.push(format!("{}:{line}: {}", path.display(), crate::text::one_line(cause.as_bytes())))
    };
    for Setting { line, key, value } in settings {
        let trimmed = value.trim();
        let outcome = match &**key {
            "case" => {
                case.name = trimmed.to_owned();
                Ok(())
            }
            "input" => {
                input += value;
                Ok(())
            }
            "output" => check::pattern_fault(&Checker::Vpl(Vec::new()), value)
                .map_or(Ok(()), Err)
                .map(|()| outputs.push(value.clone())),
            "gradereduction" => reduction(value).map(|points| case.points = Some(points)),
            "failmessage" => {
                case.hint = Some(trimmed.to_owned()).filter(|hint| !hint.is_empty());
                Ok(())
            }
            "programarguments" => {
                case.invocation.arguments = arguments(trimmed);
                case_io::check_arguments(&case.invocation.arguments)
            }
            "expectedexitcode" => match trimmed.parse() {
                Ok(code @ 0..=255) => Ok(ExitCode::Sufficient(code)),
                _ => Err(format!("`{trimmed}` is not an exit code from 0 to 255")),
            }
            .map(|code| case.expected.exit_code = code),
            "inputend" | "outputend" => Ok(()),
            "programtorun" | "variation" if trimmed.is_empty() => Ok(()),
            "programtorun" => {
                Err(format!("`program to run` is not supported: only the student's program is run, not `{trimmed}`"))
            }
            "variation" => {
                Err("`variation` is not supported: only Moodle knows who has which; make a file for each".to_owned())
            }
            _ => Err("this line has a `=` but no key of VPL's, which VPL refuses too".to_owned()),
        };
        outcome.unwrap_or_else(|cause| fault(*line, cause));
    }
    if !settings.iter().any(|setting| ["output", "expectedexitcode"].contains(&&*setting.key)) {
        fault(
            settings[0].line,
            "this case has no `output` and no `expected exit code`, so nothing could pass it".to_owned(),
        );
    }
    case.invocation.stdin = Data::text(&input);
    if let Some((first, others)) = outputs.split_first() {
        case.expected.add(Part::Stdout, Answer::fixed(Data::text(first)));
        case.checker = (!others.is_empty()).then(|| Arc::new(Checker::Vpl(others.to_vec())));
    }
    case
}

/// A percentage and a number of points come to the same. VPL reads an empty value as 0.
fn reduction(value: &str) -> Result<f64, String> {
    let number = value.trim().trim_end_matches('%').trim_end();
    if number.is_empty() { Ok(0.0) } else { crate::problem::spec::parse_amount(number) }
}

/// Words between spaces. Quotes count only at the start of a word, and nothing escapes them.
fn arguments(mut line: &str) -> Vec<String> {
    let mut words = Vec::new();
    while let Some(first) = line.chars().next() {
        let (end, rest) = if matches!(first, '\'' | '"') { (first, &line[1..]) } else { (' ', line) };
        let (word, rest) = rest.split_once(end).unwrap_or((rest, ""));
        words.push(word.to_owned());
        line = rest.trim_start_matches(' ');
    }
    words
}
