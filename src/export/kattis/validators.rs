//! The package's input validators, and its output validator.

use std::sync::LazyLock;

use regex::bytes::Regex;
use serde_json::json;

use super::comparison;
use super::programs::{self, Commands};
use crate::error::{Error, Result};
use crate::export::draft::Draft;
use crate::grade::Judge;
use crate::model::units::MIB;
use crate::model::{Case, Checker, Helper, Program, Protocol, Rules};
use crate::{files, names};

const ADAPTER: (&str, &str) = ("adapter.py", include_str!("scripts/adapter.py"));
const STEPS_FILE: &str = "steps.json";
const KNOWN_INPUTS: (&str, &str) = ("known_inputs.py", include_str!("scripts/known_inputs.py"));
const KNOWN_INPUTS_PLACE: &str = "KNOWN: set[tuple[int, int]] = set()";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OutputValidator {
    /// The format's own, with flags.
    Default,
    /// Our `compare.py`, with flags.
    Comparison,
    /// The setter's one file, as it is.
    Own,
    /// Our `adapter.py`, which calls the setter's programs in their own protocols.
    Adapter,
}

impl OutputValidator {
    pub fn of(judge: &Judge<'_>, gives_credit: bool) -> Self {
        let (rules, cases) = (&judge.problem.rules, &judge.problem.cases);
        let mut checkers = cases.iter().map(|case| rules.checker_for(&case.checker));
        let Some(helper) = rules.checker.helper() else {
            let has_flags = checkers.all(|checker| comparison::default_flags(checker).is_some());
            return if has_flags { Self::Default } else { Self::Comparison };
        };
        let is_fit = helper.protocol == Protocol::Kattis
            && !gives_credit
            && rules.checker_programs().count() == 1
            && checkers.all(|checker| *checker == rules.checker)
            && helper.arguments.iter().all(|argument| is_one_flag(argument))
            && Commands::of(&helper.program, &judge.context.languages.catalog).is_ok_and(|it| it.is_self_evident);
        if is_fit { Self::Own } else { Self::Adapter }
    }

    /// In a scoring problem, `points` are what the case is worth to a checker and what it scores in the package.
    pub fn flags(self, rules: &Rules, case: &Case, points: Option<(f64, f64)>) -> Vec<String> {
        let checker = rules.checker_for(&case.checker);
        match (self, checker.helper()) {
            (Self::Default, _) => comparison::default_flags(checker).unwrap_or_default(),
            (Self::Own, Some(helper)) => helper.arguments.clone(),
            (Self::Adapter, Some(_)) => points
                .map(|(worth, score)| vec!["credit".into(), worth.to_string(), score.to_string()])
                .unwrap_or_default(),
            _ => comparison::script_flags(checker, rules.signature.as_ref()).unwrap_or_default(),
        }
    }

    pub fn write(self, judge: &Judge<'_>, draft: &mut Draft, notes: &mut Vec<String>) -> Result<()> {
        const FOLDER: &str = "output_validator";
        match (self, judge.problem.rules.checker.helper()) {
            (Self::Own, Some(helper)) => commands(judge, &helper.program, notes)?.copy_files(FOLDER, draft),
            // problemtools takes each entry of this folder for a program, so one of several files needs a further one.
            (Self::Adapter, Some(helper)) => write_adapter(judge, helper, &format!("{FOLDER}/checker"), draft, notes),
            (Self::Comparison, _) => draft.write(&format!("{FOLDER}/{}", comparison::SCRIPT.0), comparison::SCRIPT.1),
            _ => Ok(()),
        }
    }
}

/// Flags are one line, which is split at its blanks.
fn is_one_flag(argument: &str) -> bool {
    !argument.is_empty() && !argument.contains(char::is_whitespace)
}

/// Whether a checker's source has the words with which either protocol gives a part of the points.
///
/// A pass-fail package takes no partial credit. If this misses some, the checker fails there, and no grade is wrong.
pub fn mentions_partial_credit(rules: &Rules) -> bool {
    static SIGNS: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(
            r#"score(_multiplier)?\.txt|score_multiplier|\b(quitp|_pc|_points)\b|["']points[ "']|partially correct"#,
        )
        .ok()
    });
    let own = rules.checker_programs().flat_map(|program| &program.files);
    own.filter(|file| names::base(&file.name) != "testlib.h").any(|file| {
        let text = files::read(&file.path, 16 * MIB).unwrap_or_default();
        SIGNS.as_ref().is_some_and(|signs| signs.is_match(&text))
    })
}

fn commands(judge: &Judge<'_>, program: &Program, notes: &mut Vec<String>) -> Result<Commands> {
    let commands = Commands::of(program, &judge.context.languages.catalog).map_err(Error::input)?;
    if let (Some(tool), Some(file)) = (commands.further_tool, commands.files.first()) {
        notes.push(format!("{} needs {tool}, which the format does not promise that a judge has", file.name));
    }
    Ok(commands)
}

fn write_adapter(
    judge: &Judge<'_>,
    first: &Helper,
    folder: &str,
    draft: &mut Draft,
    notes: &mut Vec<String>,
) -> Result<()> {
    let rules = &judge.problem.rules;
    let after = rules.after_interactor.as_ref();
    let further = rules.further_checkers.iter().map(|program| (program, first));
    let calls: Vec<_> =
        [first].into_iter().chain(after.and_then(Checker::helper)).map(|it| (&it.program, it)).chain(further).collect();
    let parts = calls.iter().map(|(program, _)| commands(judge, program, notes)).collect::<Result<Vec<_>>>()?;
    let run = |_: &[String]| format!("exec python3 -B \"${{0%/*}}/{}\" \"$@\"\n", ADAPTER.0);
    let places = programs::write_wrapped(folder, &parts, &[ADAPTER.0, comparison::SCRIPT.0, STEPS_FILE], draft, run)?;
    let step = |folder: &str, command: &[String], protocol: Protocol, arguments: &[String], is_optional: bool| {
        json!({
            "folder": folder,
            "command": command,
            "protocol": protocol,
            "arguments": arguments,
            "is_optional": is_optional,
        })
    };
    let mut steps: Vec<_> = (calls.iter().zip(&parts).zip(&places))
        .map(|(((_, helper), part), place)| step(place, &part.run, helper.protocol, &helper.arguments, false))
        .collect();
    let is_guess = rules.guesses_after_interactor
        && judge.problem.cases.iter().any(|case| !case.lacks_an_answer() && case.expected.stdout().is_some());
    let comparison = after.filter(|checker| checker.helper().is_none()).cloned().or(is_guess.then(Checker::default));
    steps.extend(comparison.as_ref().map(|checker| {
        let arguments = comparison::script_flags(checker, rules.signature.as_ref()).unwrap_or_default();
        step(".", &["python3".into(), comparison::SCRIPT.0.into()], Protocol::Kattis, &arguments, is_guess)
    }));
    let settings = json!({"interactive": matches!(rules.checker, Checker::Interactor(_)), "steps": steps});
    draft.write(&format!("{folder}/{STEPS_FILE}"), format!("{settings:#}\n"))?;
    let compares = |case: &Case| rules.checker_for(&case.checker).helper().is_none();
    if comparison.is_some() || judge.problem.cases.iter().any(compares) {
        draft.write(&format!("{folder}/{}", comparison::SCRIPT.0), comparison::SCRIPT.1)?;
    }
    draft.write(&format!("{folder}/{}", ADAPTER.0), ADAPTER.1)
}

pub fn write_for_inputs(judge: &Judge<'_>, draft: &mut Draft, notes: &mut Vec<String>) -> Result<()> {
    let problem = judge.problem;
    if let Some(builtin) = problem.builtin {
        let (name, text) = builtin.sources().validator;
        draft.write(&format!("input_validators/board_{name}"), text)?;
    } else if problem.validators.is_empty() {
        notes.push(
            "there is no `validator`, and a package needs one, so it has one that accepts only its own inputs".into(),
        );
        return draft.write(&format!("input_validators/{}", KNOWN_INPUTS.0), known_inputs(judge)?);
    }
    for (index, helper) in problem.validators.iter().enumerate() {
        let commands = commands(judge, &helper.program, notes)?;
        let number = if problem.validators.len() > 1 { format!("_{}", index + 1) } else { String::new() };
        match &commands.files[..] {
            [file]
                if commands.is_self_evident && helper.protocol == Protocol::Kattis && helper.arguments.is_empty() =>
            {
                draft.copy(&format!("input_validators/validator{number}.{}", extension(&file.name)), &file.path)?;
            }
            _ => {
                let words = commands.run.iter().chain(&helper.arguments).map(String::as_str);
                let call = shlex::try_join(words)
                    .map_err(|cause| Error::input(format!("the validator's arguments: {cause}")))?;
                let body = match helper.protocol {
                    Protocol::Kattis => format!("exec {call} \"$@\""),
                    Protocol::Testlib => {
                        format!(
                            "# It exits with 0 for a valid input, and the format asks for 42.\n\
                             {call} \"$@\" && exit 42\nexit 43"
                        )
                    }
                };
                let run = |places: &[String]| format!("cd \"${{0%/*}}/{}\" || exit\n{body}\n", places[0]);
                programs::write_wrapped(&format!("input_validators/validator{number}"), &[commands], &[], draft, run)?;
            }
        }
    }
    Ok(())
}

/// With its case, since `.C` is C++ and `.c` is not.
fn extension(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or_default()
}

fn known_inputs(judge: &Judge<'_>) -> Result<String> {
    let mut lines = String::new();
    for index in 0..judge.problem.cases.len() {
        let (test, mut checksum) = (judge.inputs.test(index)?, flate2::Crc::new());
        checksum.update(test.stdin());
        lines += &format!("    ({}, {:#010x}),\n", test.stdin().len(), checksum.sum());
    }
    Ok(KNOWN_INPUTS.1.replace(KNOWN_INPUTS_PLACE, &format!("KNOWN = {{\n{lines}}}")))
}
