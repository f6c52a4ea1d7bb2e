//! Writes the whole problem file of a student's kit.
//!
//! The patterns name every field of the model, so that a new one does not compile until it is written or left out here.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use super::yaml::{self, flow, list, map, quoted, word};
use super::{Attachment, Writer};
use crate::error::Result;
use crate::model::units::rounded_score;
use crate::model::{
    Case, Checker, CodeRules, Construct, ExitCode, Expected, Group, Invocation, Limits, Penalty, Problem, ProgramFile,
    Provided, Requirements, Rules, Scoring, Script, StatedLimits, Suite, Target, TestRunner, TokenRules, UnitTest,
};
use crate::problem::spec::FORMAT;
use crate::problem::spec::kit::{
    FilesSpec, KitCaseSpec, KitComparison, KitSpec, ListedSpec, ProvidedSpec, ScriptSpec, SuiteSpec,
};

const LONGEST_INLINE: usize = 2 << 10;

/// Writes the settings when it is made, and then one case at a time.
pub struct KitWriter<'p> {
    pub writer: Writer<'p>,
    /// By folder, the files that were put there and where each came from.
    folders: BTreeMap<String, BTreeMap<String, PathBuf>>,
    /// That of the last case.
    group: Option<usize>,
}

impl<'p> KitWriter<'p> {
    /// All of `problem` is written, so it must hold nothing that is hidden. Each group's cases must be side by side.
    pub fn new(problem: &'p Problem) -> Result<Self> {
        // A student needs the inputs of an output-only problem as files.
        let longest_inline = if problem.rules.is_output_only { 0 } else { LONGEST_INLINE };
        let writer = Writer::new(problem, String::new(), longest_inline);
        let mut kit = Self { writer, folders: BTreeMap::new(), group: None };
        kit.settings(problem).map(|()| kit)
    }

    fn settings(&mut self, problem: &Problem) -> Result<()> {
        let Rules {
            checker,
            further_checkers,
            counts_stderr_as_output,
            package_format,
            build_limits: StatedLimits { time: build_time, memory: build_memory, output: build_output },
            tools,
            suites,
            code_rules,
            // `Writer::settings` has these.
            limits: Limits { time: _, wall: _, memory: _, output: _, scratch: _, threads: _, sanitizers: _ },
            after_interactor: _,
            guesses_after_interactor: _,
            passes: _,
            is_output_only: _,
            signature: _,
            time_factors: _,
            children: _,
            readable: _,
            typed: _,
            flags: _,
            needs_own_imports: _,
            memory_errors: _,
        } = &problem.rules;
        // Loading works out `test_language` and `evaluated` again, and `Writer::settings` has `form`.
        let Requirements {
            languages,
            code_limit,
            submit,
            provided,
            repository,
            tested,
            has_only_tests,
            test_language: _,
            evaluated: _,
            form: _,
        } = &problem.requirements;
        self.writer.entry("format", Some(FORMAT.to_string()));
        self.writer.entry("name", Some(quoted(&problem.name)));
        self.writer.entry("builtin", problem.builtin.map(|builtin| builtin.id().into()));
        let comparison = special_comparison(checker, problem);
        self.writer.settings(&if comparison.is_some() { Checker::default() } else { checker.clone() })?;
        self.writer.list("languages", languages);
        self.writer.list("submit", submit);
        self.writer.entry("rules", rules(code_rules));

        let further = further_checkers.iter().zip(2..);
        let further_checkers =
            further.map(|(it, number)| self.writer.program(&format!("checker-{number}"), it)).collect();
        let provided = provided.iter().map(|(language, Provided { files, main, aliases })| {
            let files = self.files("provided", files);
            (language.clone(), ProvidedSpec { files, main: main.clone(), aliases: aliases.clone() })
        });
        let provided = provided.collect();
        let ungrouped = problem.groups.iter().find(|group| group.name.is_empty() && group.scoring == Scoring::Deduct);
        let spec = KitSpec {
            comparison,
            provided,
            suites: suites.iter().map(|suite| self.suite(suite)).collect(),
            tested: tested.clone(),
            only_tests: *has_only_tests,
            tools: tools.clone(),
            repository: repository.clone(),
            deduct_from: ungrouped.and_then(|group| group.points),
            package_format: *package_format,
            further_checkers,
            checker_memory: checker.helper().and_then(|helper| helper.limits.memory),
            checker_output: checker.helper().and_then(|helper| helper.limits.output),
            build_time: build_time.map(|time| time.as_secs_f64()),
            build_memory: *build_memory,
            build_output: *build_output,
            code_limit: *code_limit,
            stderr_counts_as_output: *counts_stderr_as_output,
        };
        let entries: String = stated(&spec).iter().map(|(key, value)| format!("\n  {key}: {}", flow(value))).collect();
        self.writer.text += &format!("kit:{}\n", if entries.is_empty() { " {}" } else { &entries });
        Ok(())
    }

    fn suite(&mut self, Suite { runner, files, libraries, digest: _, has_hidden: _, fault: _ }: &Suite) -> SuiteSpec {
        let (files, libraries) = (self.files("unit-tests", files), self.files("libraries", libraries));
        match runner.clone() {
            TestRunner::Framework(it) => SuiteSpec { framework: Some(it), files, libraries, ..SuiteSpec::default() },
            TestRunner::Command { line, report } => {
                SuiteSpec { framework: None, command: line, report, files, libraries }
            }
        }
    }

    /// Puts the files into the folder `usual`, or into a numbered one if another file has one of their names there.
    fn files(&mut self, usual: &str, files: &[ProgramFile]) -> FilesSpec {
        if files.is_empty() {
            return FilesSpec::default();
        }
        let has_room = |folder: &String| {
            let there = |file: &ProgramFile| self.folders.get(folder)?.get(&file.name);
            files.iter().all(|file| there(file).is_none_or(|path| *path == file.path))
        };
        let numbered = (2..).map(|number| format!("{usual}-{number}"));
        let folder = [usual.to_owned()].into_iter().chain(numbered).find(has_room).unwrap_or_default();
        for ProgramFile { name, path } in files {
            if self.folders.entry(folder.clone()).or_default().insert(name.clone(), path.clone()).is_none() {
                self.writer.attach(&format!("{folder}/{name}"), Attachment::Copy(path.clone()));
            }
        }
        FilesSpec { folder, names: files.iter().map(|file| file.name.clone()).collect() }
    }

    /// `invocation` and `expected` are the case's, as bytes. The names of its files start with `stem`.
    pub fn case(
        &mut self,
        case: &Case,
        stem: &str,
        invocation: &Invocation<Arc<[u8]>>,
        expected: &Expected<Arc<[u8]>>,
    ) -> Result<()> {
        let Case {
            name,
            group,
            checker,
            time,
            points,
            hint,
            hidden: _,
            invocation: _,
            expected: _,
            exit_code_home: _,
            lacks_exit_code: _,
        } = case;
        let Invocation { script, target, stdin: _, arguments: _, files: _ } = invocation;
        let problem = self.writer.problem;
        let group_name = &problem.groups[*group].name;
        self.begin_group(*group);
        let own_name = name.strip_prefix(&format!("{group_name}/")).filter(|_| !group_name.is_empty());
        let mut entries = vec![format!("name: {}", quoted(own_name.unwrap_or(name)))];
        let mut spec = KitCaseSpec {
            comparison: None,
            time: time.map(|time| time.as_secs_f64()),
            script: script.clone().map(|script| {
                let Script { text, shown, program } = *script;
                ScriptSpec { text, shown, program }
            }),
            test: None,
            exit_code_suffices: matches!(expected.exit_code, ExitCode::Sufficient(_)),
        };
        match target {
            Target::Program | Target::Expression => entries.extend(self.writer.case(stem, invocation, expected)),
            Target::Test(test) => {
                let UnitTest { suite, id, file } = UnitTest::clone(test);
                spec.test = Some(ListedSpec { suite, id, file });
            }
        }
        let mut own_checker = None;
        if let Some(checker) = checker {
            let arguments = checker.helper().map(|it| KitComparison::Program { arguments: it.arguments.clone() });
            spec.comparison = arguments.or_else(|| special_comparison(checker, problem));
            if spec.comparison.is_none() {
                let is_implied = *target == Target::Expression && problem.rules.checker == Checker::default();
                own_checker = self.writer.checker(checker)?.or((!is_implied).then(|| "tokens".into()));
            }
        }
        let spec = stated(&spec);
        entries.extend(yaml::entries([
            ("checker", own_checker),
            ("points", points.map(|points| points.to_string())),
            ("hint", hint.as_deref().map(quoted)),
            ("kit", (!spec.is_empty()).then(|| flow(&spec.into()))),
        ]));
        self.writer.item(if group_name.is_empty() { 2 } else { 6 }, &entries);
        Ok(())
    }

    /// The cases that are in no group come first.
    fn begin_group(&mut self, index: usize) {
        let groups = &self.writer.problem.groups;
        let earlier = self.group.replace(index);
        // A package's nested groups score the cases that a kit lacks.
        let Group { name, points, scoring, test_groups: _ } = &groups[index];
        if earlier == Some(index) {
            return;
        } else if name.is_empty() {
            return self.writer.text += "cases:\n";
        } else if earlier.is_none_or(|earlier| groups[earlier].name.is_empty()) {
            self.writer.text += "groups:\n";
        }
        let mut entries = yaml::entries([
            ("name", Some(quoted(name))),
            ("points", points.map(|points| rounded_score(points).to_string())),
            ("scoring", (*scoring != Scoring::default()).then(|| word(scoring))),
        ]);
        entries.push("cases:".into());
        self.writer.item(2, &entries);
    }
}

/// The comparison, if the key `checker` cannot state it.
fn special_comparison(checker: &Checker, problem: &Problem) -> Option<KitComparison> {
    // Beside a signature, the key would make this a comparison of values.
    let has_signature = problem.rules.signature.is_some() && problem.builtin.is_none();
    match checker {
        &Checker::Tokens(TokenRules { ignore_case, exact_spaces, tolerance }) if exact_spaces || has_signature => {
            let (absolute, relative) = (tolerance.absolute, tolerance.relative);
            Some(KitComparison::Tokens { ignore_case, exact_spaces, absolute, relative })
        }
        Checker::Vpl(others) => Some(KitComparison::Vpl { others: others.clone() }),
        Checker::Classroom(comparison) => Some(KitComparison::Classroom(*comparison)),
        Checker::Tokens(_)
        | Checker::Lines
        | Checker::Exact
        | Checker::Partial(..)
        | Checker::Value(..)
        | Checker::Python(_)
        | Checker::Program(_)
        | Checker::Interactor(_) => None,
    }
}

fn rules(rules: &CodeRules) -> Option<String> {
    let CodeRules { forbid, require, penalty } = rules;
    let written = |construct: &Construct| match construct {
        Construct::Call(parts) => format!("{}()", parts.join(".")),
        Construct::Import(parts) => format!("import {}", parts.join(".")),
        Construct::Loops | Construct::For | Construct::While | Construct::Recursion => word(construct),
    };
    let [forbid, require] = [forbid, require].map(|all| list(&all.iter().map(written).collect::<Vec<_>>()));
    let stated = match penalty {
        Penalty::Percent(share) => format!("{share}%"),
        Penalty::Points(points) => points.to_string(),
    };
    map([("forbid", forbid), ("require", require), ("penalty", (*penalty != Penalty::default()).then_some(stated))])
}

/// The entries of `spec` that differ from the default.
fn stated<T: Serialize + Default>(spec: &T) -> serde_json::Map<String, Value> {
    let [mut own, usual] =
        [spec, &T::default()].map(|it| serde_json::json!(it).as_object().cloned().unwrap_or_default());
    own.retain(|key, value| usual.get(key) != Some(value));
    own.values_mut().for_each(remove_blanks);
    own
}

/// Removes, at any depth, the entries that are what a missing one stands for.
fn remove_blanks(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(remove_blanks),
        Value::Object(entries) => {
            entries.values_mut().for_each(remove_blanks);
            let is_blank =
                |value: &Value| value.is_null() || value == false || value == "" || *value == Value::Array(Vec::new());
            entries.retain(|_, value| !is_blank(value));
        }
        _ => {}
    }
}
