//! Reads the key `kit` of a problem and of a case.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::spec::kit::{FilesSpec, KitCaseSpec, KitComparison, KitSpec, ListedSpec, ScriptSpec, SuiteSpec};
use super::{case_io, headers, values};
use crate::language::Languages;
use crate::model::units::{parse_size, parse_time};
use crate::model::{
    Case, Checker, ExitCode, Helper, Problem, Program, ProgramFile, Provided, Scoring, Script, StatedLimits, Suite,
    Target, TestRunner, TokenRules, Tolerance, UnitTest,
};
use crate::yaml::{Kind, Node, Reader};
use crate::{names, submission};

/// Adds to a problem whose other settings have been read. Gives `deduct_from`, for [`deduct`].
pub fn read(reader: &mut Reader<'_>, root: &Node, problem: &mut Problem, languages: &Languages) -> Option<f64> {
    let node = root.get("kit")?;
    problem.is_kit = true;
    let spec: KitSpec = decode(reader, node)?;
    let (home, deduct_from) = (reader.document.path.parent().unwrap_or(Path::new("")), spec.deduct_from);
    reader.accept(node, add(spec, home, problem, languages)).and(deduct_from)
}

/// Makes the cases that are in no group lose their points from this total.
pub fn deduct(problem: &mut Problem, total: f64) {
    for group in problem.groups.iter_mut().filter(|group| group.name.is_empty()) {
        (group.points, group.scoring) = (Some(total), Scoring::Deduct);
    }
}

fn add(spec: KitSpec, home: &Path, problem: &mut Problem, languages: &Languages) -> Result<(), String> {
    let Problem { rules, requirements, .. } = problem;
    if let Checker::Program(helper) | Checker::Interactor(helper) = &mut rules.checker {
        (helper.limits.memory, helper.limits.output) = (size(spec.checker_memory)?, size(spec.checker_output)?);
    }
    if let Some(comparison) = spec.comparison {
        rules.checker = checker(comparison, &rules.checker)?;
    }
    for path in spec.further_checkers {
        let mut program: Program = submission::program_at(&home.join(path)).map_err(|error| error.to_string())?;
        headers::add(&mut program, home, &languages.catalog);
        rules.further_checkers.push(program);
    }
    for (language, provided) in spec.provided {
        let files = files(&provided.files, home)?;
        let is_there = |name: &String| provided.files.names.contains(name);
        if !provided.main.iter().all(is_there)
            || !provided.aliases.iter().all(|(alias, name)| names::stays_inside(alias) && is_there(name))
        {
            return Err("`main` and `aliases` must name provided files".into());
        }
        requirements.provided.insert(language, Provided { files, main: provided.main, aliases: provided.aliases });
    }
    for SuiteSpec { framework, command, report, files: tests, libraries } in spec.suites {
        let runner = match framework {
            Some(framework) => TestRunner::Framework(framework),
            None => TestRunner::Command { line: command, report: case_io::file_name(&report)? },
        };
        let (files, libraries) = (files(&tests, home)?, files(&libraries, home)?);
        rules.suites.push(Suite { runner, files, libraries, digest: String::new(), has_hidden: false, fault: None });
    }
    spec.tested.iter().try_for_each(|name| case_io::file_name(name).map(drop))?;
    (requirements.tested, requirements.has_only_tests) = (spec.tested, spec.only_tests);
    (requirements.repository, requirements.code_limit) = (spec.repository, spec.code_limit);
    (rules.tools, rules.package_format) = (spec.tools, spec.package_format);
    rules.counts_stderr_as_output = spec.stderr_counts_as_output;
    rules.build_limits = StatedLimits {
        time: time(spec.build_time)?,
        memory: size(spec.build_memory)?,
        output: size(spec.build_output)?,
    };
    Ok(())
}

/// The `kit` of a case. It is empty where the case has none.
pub fn of_case(reader: &mut Reader<'_>, node: &Node) -> KitCaseSpec {
    node.get("kit").and_then(|node| decode(reader, node)).unwrap_or_default()
}

/// Adds to a case whose other keys have been read.
pub fn complete(spec: KitCaseSpec, case: &mut Case, problem: &Problem) -> Result<(), String> {
    let KitCaseSpec { comparison, time: own_time, script, test, exit_code_suffices } = spec;
    if let Some(comparison) = comparison {
        case.checker = Some(Arc::new(checker(comparison, &problem.rules.checker)?));
    }
    case.time = time(own_time)?;
    if let Some(ScriptSpec { text, shown, program }) = script {
        case_io::check_arguments(std::slice::from_ref(&text))?;
        let program = program.as_deref().map(case_io::file_name).transpose()?;
        case.invocation.script = Some(Box::new(Script { text, shown, program }));
    }
    if let Some(ListedSpec { suite, id, file }) = test {
        if suite >= problem.rules.suites.len() || !problem.is_kit {
            return Err(format!("the problem's `kit` has no suite {suite}"));
        }
        case.invocation.target = Target::Test(Box::new(UnitTest { suite, id, file }));
    }
    if let (true, ExitCode::Is(code)) = (exit_code_suffices, case.expected.exit_code) {
        case.expected.exit_code = ExitCode::Sufficient(code);
    }
    Ok(())
}

/// `usual` is the problem's.
fn checker(comparison: KitComparison, usual: &Checker) -> Result<Checker, String> {
    Ok(match (comparison, usual) {
        (KitComparison::Program { arguments }, Checker::Program(it)) => {
            Checker::Program(Helper { arguments, ..it.clone() })
        }
        (KitComparison::Program { arguments }, Checker::Interactor(it)) => {
            Checker::Interactor(Helper { arguments, ..it.clone() })
        }
        (KitComparison::Program { .. }, _) => {
            return Err("the problem has no program to give these arguments to".into());
        }
        (_, Checker::Interactor(_)) => return Err("beside an interactor there is no other comparison".into()),
        (KitComparison::Tokens { ignore_case, exact_spaces, absolute, relative }, _) => {
            Checker::Tokens(TokenRules { ignore_case, exact_spaces, tolerance: Tolerance { absolute, relative } })
        }
        (KitComparison::Vpl { others }, _) => Checker::Vpl(others),
        (KitComparison::Classroom(comparison), _) => Checker::Classroom(comparison),
    })
}

fn files(FilesSpec { folder, names }: &FilesSpec, home: &Path) -> Result<Vec<ProgramFile>, String> {
    let file = |name: &String| {
        let path = home.join(folder).join(case_io::file_name(name)?);
        values::start_of(&path).map(|_| ProgramFile { name: name.clone(), path })
    };
    names.iter().map(file).collect()
}

/// Within the range that any other key allows.
fn time(seconds: Option<f64>) -> Result<Option<Duration>, String> {
    seconds.map(|seconds| parse_time(&seconds.to_string())).transpose()
}

fn size(bytes: Option<u64>) -> Result<Option<u64>, String> {
    bytes.map(|bytes| parse_size(&format!("{bytes}B"))).transpose()
}

fn decode<T: DeserializeOwned>(reader: &mut Reader<'_>, node: &Node) -> Option<T> {
    let advice = "if the kit comes from a newer adjudge, upgrade yours";
    let decoded = serde_json::from_value(as_json(node)).map_err(|cause| format!("`kit`: {cause}; {advice}"));
    reader.accept(node, decoded)
}

/// A kit has all its text in quotes, so anything bare is a number or a boolean.
fn as_json(node: &Node) -> Value {
    match &node.kind {
        Kind::Scalar(text, saphyr_parser::ScalarStyle::Plain) => {
            serde_json::from_str(text).unwrap_or_else(|_| Value::from(&**text))
        }
        Kind::Scalar(text, _) => Value::from(&**text),
        Kind::List(items) => items.iter().map(as_json).collect(),
        Kind::Map { entries, .. } => entries.iter().map(|entry| (&*entry.key, as_json(&entry.value))).collect(),
        Kind::Empty | Kind::Grid(_) => Value::Null,
    }
}
