//! The solutions under a package's `submissions`, and the reference among them.

use std::path::Path;

use super::listing::listing;
use super::loader::Loader;
use super::python_2::{PYTHON_2, is_python_2};
use super::rules::{self, Bound, Rule, Section};
use super::tags;
use crate::model::Verdict::{Accepted, RunTimeError, TimeLimitExceeded, WrongAnswer};
use crate::model::{Example, Expectation, ExpectedResult, Problem, Program, Submission, Verdict, Work};
use crate::problem::paths;
use crate::{files, submission};

/// Why something under `submissions` is not run.
enum Skipped {
    /// It is no solution at all.
    Stray(&'static str),
    Solution(String),
}

pub fn read(loader: &mut Loader<'_>, problem: &mut Problem) {
    let root = loader.home.join("submissions");
    let file = root.join("submissions.yaml");
    let languages = loader.languages;
    let sections =
        loader.read_yaml(&file, |reader, root| rules::read(reader, root, problem, languages)).unwrap_or_default();
    let (mut right, mut names) = (Vec::new(), Vec::new());
    for folder in listing(&root).into_iter().filter(|path| *path != file) {
        if !folder.is_dir() {
            pass_over(loader, &folder, Skipped::Stray("it is in no folder for a verdict"));
        }
        for path in listing(&folder) {
            let name = files::name_below(&root, &path);
            let own: Vec<&Section> = sections.iter().filter(|section| section.applies_to(&name)).collect();
            let is_model = own.iter().any(|section| section.is_model);
            match example(loader, problem, &path, &name, &own) {
                Ok((example, program)) => {
                    match example.submission.work.candidates() {
                        [candidate, ..] if is_right(&example.submission) => {
                            let is_script = candidate.files.iter().any(|file| file.name.ends_with(".py"));
                            // With the package's own files in it, a candidate would get them twice.
                            let program = if candidate.provided.is_empty() { candidate.as_program() } else { program };
                            right.push(((!is_model, !name.starts_with("accepted/"), is_script), program));
                        }
                        [_, ..] if is_model => loader
                            .package
                            .unchecked
                            .push(format!("{name} is a `model_solution`, and its rules do not ask that it is right")),
                        _ => {}
                    }
                    loader.package.examples.push(example);
                }
                Err(skipped) => pass_over(loader, &path, skipped),
            }
            names.push(name);
        }
    }
    let unused = sections.iter().filter(|section| !names.iter().any(|name| section.applies_to(name)));
    let patterns: Vec<_> = unused.map(|section| format!("`{}`", section.pattern)).collect();
    if !patterns.is_empty() {
        let verb = if patterns.len() == 1 { "matches" } else { "match" };
        loader.package.unchecked.push(format!("{} in submissions.yaml {verb} no submission", patterns.join(", ")));
    }
    // The model solution, or else a quick one.
    right.sort_by_key(|(rank, _)| *rank);
    problem.reference = loader.languages.first_runnable(right.into_iter().map(|(_, program)| program).collect());
}

fn pass_over(loader: &mut Loader<'_>, path: &Path, skipped: Skipped) {
    let name = files::name_below(loader.home, path);
    let cause = match skipped {
        Skipped::Stray(cause) => {
            loader.package.strays.push(name.clone());
            cause.to_owned()
        }
        Skipped::Solution(cause) => cause,
    };
    loader.package.passed_over.push(format!("{name} is skipped: {cause}"));
}

fn is_right(submission: &Submission) -> bool {
    let mut expected_results = submission.expectation.iter().flat_map(|expectation| &expectation.expected_results);
    expected_results.any(|expected_result| expected_result.scope.is_empty() && expected_result.permitted == [Accepted])
}

fn example(
    loader: &mut Loader<'_>,
    problem: &Problem,
    path: &Path,
    name: &str,
    sections: &[&Section],
) -> Result<(Example, Program), Skipped> {
    let (program, work) = program(loader, problem, path, name, sections)?;
    let folder = name.split('/').next().unwrap_or_default();
    let rules = rules::combine(folder, sections, loader.settings.is_legacy);
    let expectation = expectation(loader, problem, name, &program, &rules, !sections.is_empty())?;

    let bounding = |side: Bound| {
        let is_interactive = loader.settings.is_interactive;
        rules.iter().enumerate().filter(move |(_, rule)| rule.bound(is_interactive) == side)
    };
    // Opting out with no verdicts beside it can only be meant for the folder's rule, which is the first.
    let counts = |(place, rule): (usize, &Rule), case: &str| {
        let opts_out = |other: &Rule| other.only_opts_out() && other.expected_result.covers(case);
        rule.expected_result.covers(case) && !(place == 0 && rules.iter().any(opts_out))
    };
    let names = || problem.cases.iter().map(|case| &case.name);
    let timed_cases = names().enumerate().filter(|(_, case)| bounding(Bound::Lower).any(|rule| counts(rule, case)));
    let slow_cases = bounding(Bound::Upper).map(|rule| names().filter(|case| counts(rule, case)).cloned().collect());
    let example = Example {
        submission: Submission { expectation: Some(expectation), ..Submission::new(name, work) },
        timed_cases: timed_cases.map(|(index, _)| index).collect(),
        slow_cases: slow_cases.collect(),
    };
    Ok((example, program))
}

fn program(
    loader: &mut Loader<'_>,
    problem: &Problem,
    path: &Path,
    name: &str,
    sections: &[&Section],
) -> Result<(Program, Work), Skipped> {
    let mut program =
        loader.read_program(path).map_err(|_| Skipped::Stray("it is empty, too large or cannot be read"))?;
    let mut stated = |key: &str, value: fn(&Section) -> &Option<String>| {
        let mut values = sections.iter().rev().filter_map(|section| value(section).clone());
        let last = values.next()?;
        if values.any(|other| other != last) {
            let warning = format!("submissions.yaml gives {name} more than one `{key}`; `{last}` is used");
            loader.package.unchecked.push(warning);
        }
        Some(last)
    };
    program.entry = stated("entrypoint", |section| &section.entry);
    program.language = stated("language", |section| &section.language);
    let catalog = &loader.languages.catalog;
    let mut work = submission::work_of(&program, problem, catalog);
    if program.language.is_none() && is_python_2(&program, work.candidates().first()) {
        program.language = Some(PYTHON_2.into());
        work = submission::work_of(&program, problem, catalog);
    }
    let is_program =
        if path.is_dir() { loader.languages.identify(&program).is_some() } else { catalog.is_source(name) };
    let has_outputs = problem.rules.is_output_only && matches!(work, Work::Program(_));
    if !is_program && !has_outputs && program.language.is_none() || paths::has_extension(path, &["disabled"]) {
        return Err(Skipped::Stray("it is not source in a known language"));
    }
    let size: u64 = program.files.iter().filter_map(|file| file.path.metadata().ok()).map(|file| file.len()).sum();
    match work {
        // Any judge would reject it, so it is graded as they would.
        Work::Unusable(_) if problem.requirements.code_limit.is_some_and(|limit| size > limit) => Ok((program, work)),
        Work::Unusable(cause) | Work::Unreachable(cause) => Err(Skipped::Solution(cause)),
        work => Ok((program, work)),
    }
}

/// `is_listed` says whether submissions.yaml names it at all.
fn expectation(
    loader: &mut Loader<'_>,
    problem: &Problem,
    name: &str,
    program: &Program,
    rules: &[Rule],
    is_listed: bool,
) -> Result<Expectation, Skipped> {
    let folder = name.split('/').next().unwrap_or_default();
    let stated = rules.iter().flat_map(|rule| [Some(rule.expected_result.clone()), rule.implied_result()]);
    let mut expected_results: Vec<ExpectedResult> = stated.flatten().collect();
    if !loader.settings.is_scoring && expected_results.iter().any(ExpectedResult::is_about_score) {
        return Err(Skipped::Solution("a score is expected of it, and the problem is pass-fail".into()));
    }
    let package = &mut loader.package;
    if let Some(cause) = rules::contradiction(&expected_results, problem) {
        package.contradictions.push(format!("the rules for {name} contradict each other: {cause}"));
    }
    if problem.rules.checker.helper().is_none() && expected_results.iter().any(|rule| rule.message.is_some()) {
        expected_results.iter_mut().for_each(|rule| rule.message = None);
        let cause = "only a package's own output validator writes judgemessage.txt";
        package.unchecked.push(format!("the `message` for {name} is not checked: {cause}"));
    }
    let tags = tags::read(program, folder, loader.settings.is_scoring);
    package.unchecked.extend(tags.warnings.iter().map(|warning| format!("{name}: {warning}")));
    expected_results.extend(tags.expected_results);
    expected_results.retain(asks_something);
    if expected_results.is_empty() {
        match Expectation::of_folder(folder) {
            Some(expectation) => return Ok(expectation),
            None if !is_listed => return Err(Skipped::Solution(format!("nothing says what `{folder}` expects"))),
            None => expected_results.push(ExpectedResult {
                permitted: vec![Accepted, WrongAnswer, TimeLimitExceeded, RunTimeError],
                ..ExpectedResult::default()
            }),
        }
    }
    Ok(Expectation { verdict: likeliest(&expected_results), expected_results, pacing: None })
}

fn asks_something(expected_result: &ExpectedResult) -> bool {
    !expected_result.permitted.is_empty()
        || !expected_result.required.is_empty()
        || expected_result.message.is_some()
        || expected_result.is_about_score()
}

fn likeliest(expected_results: &[ExpectedResult]) -> Verdict {
    let required = expected_results
        .iter()
        .flat_map(|expected_result| &expected_result.required)
        .copied()
        .find(|verdict| verdict.is_failure());
    let is_partial = expected_results.iter().any(|expected_result| expected_result.partial);
    required.unwrap_or(if is_partial { WrongAnswer } else { Accepted })
}
