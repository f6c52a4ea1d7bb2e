//! The solutions under a package's `submissions`, and the reference among them.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::listing::{file_name, listing};
use super::loader::Loader;
use super::rules::{self, Rule, Section};
use crate::model::units::MIB;
use crate::model::{Example, Expectation, ExpectedResult, Problem, Program, Submission, Verdict, Work};
use crate::problem::paths;
use crate::{files, submission};

pub fn read(loader: &mut Loader<'_>, problem: &mut Problem) {
    let root = loader.home.join("submissions");
    let file = root.join("submissions.yaml");
    let languages = loader.languages;
    let sections =
        loader.read_yaml(&file, |reader, root| rules::read(reader, root, problem, languages)).unwrap_or_default();
    let (mut right, mut names) = (Vec::new(), Vec::new());
    for folder in listing(&root).into_iter().filter(|path| *path != file) {
        if !folder.is_dir() {
            let note = format!("submissions/{} is skipped: it is in no folder for a verdict", file_name(&folder));
            loader.package.passed_over.push(note);
        }
        for path in listing(&folder) {
            let name = files::name_below(&root, &path);
            let own: Vec<&Section> = sections.iter().filter(|section| section.applies_to(&name)).collect();
            match example(loader, problem, &path, &name, &own) {
                Ok((example, program)) => {
                    if let (true, [candidate, ..]) =
                        (is_right(&example.submission), example.submission.work.candidates())
                    {
                        let is_script = candidate.files.iter().any(|file| file.name.ends_with(".py"));
                        // With the package's own files in it, a candidate would get them twice.
                        let program = if candidate.provided.is_empty() { candidate.as_program() } else { program };
                        right.push(((!own.iter().any(|section| section.is_model), is_script), program));
                    }
                    loader.package.examples.push(example);
                }
                Err(cause) => loader.package.passed_over.push(format!("submissions/{name} is skipped: {cause}")),
            }
            names.push(name);
        }
    }
    for section in &sections {
        if !names.iter().any(|name| section.applies_to(name)) {
            loader.package.unchecked.push(format!("`{}` in submissions.yaml matches no submission", section.pattern));
        } else if section.has_message {
            loader
                .package
                .unchecked
                .push(format!("`message` for `{}` in submissions.yaml is not checked", section.pattern));
        }
    }
    // The model solution, or else a quick one.
    right.sort_by_key(|(rank, _)| *rank);
    problem.reference = loader.languages.first_runnable(right.into_iter().map(|(_, program)| program).collect());
}

fn is_right(submission: &Submission) -> bool {
    let mut expected_results = submission.expectation.iter().flat_map(|expectation| &expectation.expected_results);
    expected_results
        .any(|expected_result| expected_result.scope.is_empty() && expected_result.permitted == [Verdict::Accepted])
}

/// The error says why it is not run.
fn example(
    loader: &Loader<'_>,
    problem: &Problem,
    path: &Path,
    name: &str,
    sections: &[&Section],
) -> Result<(Example, Program), String> {
    let folder = name.split('/').next().unwrap_or_default();
    let rules = rules_for(folder, sections, loader.settings.is_legacy);
    let expected_results: Vec<ExpectedResult> =
        rules.iter().map(|rule| rule.expected_result.clone()).filter(asks_something).collect();
    let expectation = match &expected_results[..] {
        [] => Expectation::of_folder(folder).ok_or_else(|| format!("nothing says what `{folder}` expects"))?,
        _ => Expectation { verdict: likeliest(&expected_results), expected_results },
    };
    if !loader.settings.is_scoring
        && expectation
            .expected_results
            .iter()
            .any(|expected_result| expected_result.partial || expected_result.score.is_some())
    {
        return Err("a score is expected of it, and the problem is pass-fail".into());
    }
    let program = submission::program_at(path).and_then(|program| loader.constants.fill(program, loader.work));
    let mut program = program.map_err(|_| "it is empty, too large or cannot be read")?;
    program.entry = sections.iter().rev().find_map(|section| section.entry.clone());
    program.language = sections.iter().rev().find_map(|section| section.language.clone());
    if program.language.is_none() && is_python_2(&program) {
        program.language = Some("python2".into());
    }
    let is_program = match path.is_dir() {
        true => loader.languages.identify(&program).is_some(),
        false => loader.languages.catalog.is_source(name),
    };
    if !is_program && program.language.is_none() || paths::has_extension(path, &["disabled"]) {
        return Err("it is not source in a known language".into());
    }
    let work = match submission::work_of(&program, problem, &loader.languages.catalog) {
        Work::Unusable(cause) | Work::Unreachable(cause) => return Err(cause),
        work => work,
    };
    // A solution that an interactor rejects may idle on, and that time says nothing about the problem.
    let is_timed = |rule: &&Rule| {
        let permitted = &rule.expected_result.permitted;
        rule.is_timed.unwrap_or(!permitted.is_empty() && !permitted.contains(&Verdict::TimeLimitExceeded))
            && (!loader.settings.is_interactive || *permitted == [Verdict::Accepted])
    };
    let timed_cases = (0..problem.cases.len())
        .filter(|&index| {
            rules.iter().filter(is_timed).any(|rule| rule.expected_result.covers(&problem.cases[index].name))
        })
        .collect();
    let submission = Submission { expectation: Some(expectation), ..Submission::new(name, work) };
    Ok((Example { submission, timed_cases }, program))
}

/// A section named exactly for the folder changes the folder's rule. Any other adds to it.
fn rules_for(folder: &str, sections: &[&Section], is_legacy: bool) -> Vec<Rule> {
    let mut usual = rules::of_folder(folder, is_legacy).unwrap_or_default();
    let mut added = Vec::new();
    for section in sections {
        let mut stated = section.rules.iter().cloned();
        if section.pattern == folder
            && let Some(Rule { expected_result, is_timed }) = stated.next()
        {
            let or_usual = |stated: Vec<Verdict>, usual| if stated.is_empty() { usual } else { stated };
            usual.expected_result.permitted = or_usual(expected_result.permitted, usual.expected_result.permitted);
            usual.expected_result.required = or_usual(expected_result.required, usual.expected_result.required);
            (usual.expected_result.score, usual.is_timed) = (expected_result.score, is_timed.or(usual.is_timed));
        }
        added.extend(stated);
    }
    // Opting out for a whole solution, with no verdicts beside it, can only be meant for the folder's rule.
    if added.iter().any(|rule| rule.is_timed == Some(false) && rule.expected_result == ExpectedResult::default()) {
        usual.is_timed = Some(false);
    }
    [usual].into_iter().chain(added).collect()
}

fn asks_something(expected_result: &ExpectedResult) -> bool {
    !expected_result.permitted.is_empty()
        || !expected_result.required.is_empty()
        || expected_result.score.is_some()
        || expected_result.partial
}

fn likeliest(expected_results: &[ExpectedResult]) -> Verdict {
    let required = expected_results
        .iter()
        .flat_map(|expected_result| &expected_result.required)
        .copied()
        .find(|verdict| verdict.is_failure());
    let is_partial = expected_results.iter().any(|expected_result| expected_result.partial);
    required.unwrap_or(if is_partial { Verdict::WrongAnswer } else { Verdict::Accepted })
}

/// Older packages have Python 2 under the same extension, and Python 3 would misjudge it.
fn is_python_2(program: &Program) -> bool {
    static SIGNS: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r#"\A#!.*(python2|pypy2)|(?m:^\s*print +["'\w])|[^\w.](raw_input|xrange)\("#).ok());
    static DENIALS: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"\A#!.*(python3|pypy3)|(raw_input|xrange) *=|def (raw_input|xrange)").ok());
    program.files.iter().any(|file| {
        let has = |pattern: &Option<Regex>| {
            let bytes = files::read(&file.path, 8 * MIB).unwrap_or_default();
            // A docstring's words are no code.
            let code: String =
                String::from_utf8_lossy(&bytes).replace("'''", "\"\"\"").split("\"\"\"").step_by(2).collect();
            pattern.as_ref().is_some_and(|pattern| pattern.is_match(&code))
        };
        file.name.ends_with(".py2") || file.name.ends_with(".py") && has(&SIGNS) && !has(&DENIALS)
    })
}
