//! Writes the settings that decide a verdict.

use super::yaml::{flow, list, map, quoted, size, time, word};
use super::{Attachment, Writer};
use crate::error::{Error, Result};
use crate::model::{Checker, Helper, Limits, Program, Protocol, Search, Signature, TokenRules, Tolerance};
use crate::problem::expression::FLOAT_TOLERANCE;

impl Writer<'_> {
    /// Only what differs from the defaults, so that the file can often serve as a group of cases too.
    pub fn settings(&mut self, checker: &Checker) -> Result<()> {
        let rules = &self.problem.rules;
        let usual = self.problem.builtin.map(|builtin| builtin.signature());
        if let Some(signature) = rules.signature.as_ref().filter(|&signature| Some(signature) != usual.as_ref()) {
            let first = signature.to_string().into();
            let all =
                if signature.is_class() { signature.routines().map(Signature::to_string).collect() } else { first };
            self.entry("signature", Some(flow(&all)));
        }
        let mode = self.problem.requirements.form.map(word).or(rules.is_output_only.then(|| "output".into()));
        self.entry("mode", mode);
        self.entry("implicit_imports", rules.needs_own_imports.then(|| "false".into()));
        self.entry("memory_errors", rules.memory_errors.map(word));
        let (limits, usual) = (rules.limits, Limits::default());
        let factors = rules.time_factors.iter().map(|(language, factor)| (quoted(language), Some(factor.to_string())));
        let limits = map([
            ("time", (limits.time != usual.time).then(|| time(limits.time))),
            ("wall", limits.wall.map(time)),
            ("memory", (limits.memory != usual.memory).then(|| size(limits.memory))),
            ("output", (limits.output != usual.output).then(|| size(limits.output))),
            ("scratch", (limits.scratch != usual.scratch).then(|| size(limits.scratch))),
            ("threads", (limits.threads != usual.threads).then(|| limits.threads.to_string())),
            ("time_factors", map(factors)),
        ]);
        self.entry("limits", limits);
        let paths: Vec<String> = rules.readable.iter().map(|path| path.to_string_lossy().into_owned()).collect();
        self.entry("sandbox", map([("children", rules.children.then(|| "true".into())), ("read", list(&paths))]));
        let key = if matches!(checker, Checker::Interactor(_)) { "interactor" } else { "checker" };
        let value = self.checker(checker)?;
        self.entry(key, value);
        if let Some(after) = &rules.after_interactor {
            let value = self.checker(after)?.unwrap_or("tokens".into());
            self.entry("checker", Some(value));
        } else if matches!(checker, Checker::Interactor(it) if it.protocol == Protocol::Testlib) {
            self.entry("checker", (!rules.guesses_after_interactor).then(|| "none".into()));
        }
        self.entry("passes", rules.passes.map(|passes| passes.to_string()));
        self.entry("typed", rules.typed.then(|| "true".into()));
        let flags = rules.flags.iter().map(|(language, flags)| (quoted(language), Some(flow(&flags[..].into()))));
        self.entry("flags", map(flags));
        Ok(())
    }

    /// The value of a `checker` or an `interactor`. `None` for the default.
    pub fn checker(&mut self, checker: &Checker) -> Result<Option<String>> {
        Ok(match checker {
            // The key cannot ask for exact spaces alone, so this is the nearest comparison that is as strict.
            Checker::Exact | Checker::Tokens(TokenRules { exact_spaces: true, .. }) => Some("exact".into()),
            Checker::Tokens(rules) => comparison(None, rules.tolerance, rules.ignore_case),
            Checker::Lines => Some("lines".into()),
            Checker::Partial(search, rules) => comparison(Some(search), rules.tolerance, rules.ignore_case),
            Checker::Value(_, tolerance) => {
                let has_floats = self.problem.rules.signature.as_ref().is_some_and(Signature::has_float_result);
                comparison(None, *tolerance, false).or(has_floats.then(|| "exact".into()))
            }
            Checker::Python(Tolerance { absolute: FLOAT_TOLERANCE, relative: FLOAT_TOLERANCE }) => None,
            Checker::Python(tolerance) => comparison(None, *tolerance, false).or(Some("exact".into())),
            Checker::Program(helper) => self.helper("checker", helper),
            Checker::Interactor(helper) => self.helper("interactor", helper),
            Checker::Vpl(_) | Checker::Classroom(_) => return Err(Error::input("a problem file has no such checker")),
        })
    }

    fn helper(&mut self, role: &str, helper: &Helper) -> Option<String> {
        map([
            ("program", Some(quoted(&self.program(role, &helper.program)))),
            ("protocol", Some(word(helper.protocol))),
            ("arguments", list(&helper.arguments)),
            ("time", helper.limits.time.map(time)),
        ])
    }

    /// Attaches a copy, since it may have come out of a zip, and gives its path.
    pub(super) fn program(&mut self, folder: &str, program: &Program) -> String {
        for file in &program.files {
            self.attach(&format!("{folder}/{}", file.name), Attachment::Copy(file.path.clone()));
        }
        // An entry is stated where the other files are its headers, which are found again.
        let only = program.files.first().filter(|_| program.files.len() == 1).map(|file| &file.name);
        let start = only.or(program.entry.as_ref()).map(|name| format!("/{name}")).unwrap_or_default();
        format!("{}{folder}{start}", self.folder)
    }
}

fn comparison(search: Option<&Search>, tolerance: Tolerance, ignore_case: bool) -> Option<String> {
    let search = match search {
        Some(Search::Extract(pattern)) => ("extract", Some(quoted(pattern))),
        search => ("match", search.map(word)),
    };
    map([
        search,
        ("absolute", tolerance.absolute.map(|bound| format!("{bound:e}"))),
        ("relative", tolerance.relative.map(|bound| format!("{bound:e}"))),
        ("ignore_case", ignore_case.then(|| "true".into())),
    ])
}
