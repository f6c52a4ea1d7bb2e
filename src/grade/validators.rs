//! A problem's input validators.

use std::path::Path;

use super::tool::Tool;
use super::{Bytes, Context};
use crate::check::protocol;
use crate::error::{Error, Result};
use crate::model::{CHECKTESTDATA, Ending, Execution, Helper, Invocation, Problem, Program};
use crate::text;

/// A made-up input is tried with at most this many of the sets of arguments that a package's cases have.
const MOST_ARGUMENT_SETS: usize = 8;

pub struct Validators<'w> {
    problem: &'w Problem,
    all: Vec<Validator<'w>>,
}

struct Validator<'w> {
    helper: &'w Helper,
    tool: Tool<'w>,
    is_checktestdata: bool,
}

impl<'w> Validators<'w> {
    pub(super) fn new(context: &'w Context, problem: &'w Problem) -> Self {
        let validator = |helper: &'w Helper| Validator {
            helper,
            tool: Tool::within(context, &role(&helper.program), &helper.program, helper.limits),
            is_checktestdata: helper.program.files.iter().any(|file| file.name.ends_with(".ctd"))
                && context.languages.identify(&helper.program).as_deref() == Some(CHECKTESTDATA),
        };
        Self { problem, all: problem.validators.iter().map(validator).collect() }
    }

    /// Why the input of the case or self-test of this name is invalid, if any validator finds it so.
    pub fn flaw_of_case(&self, name: &str, invocation: &Invocation<Bytes>) -> Result<Option<String>> {
        let arguments = self.problem.package.as_ref().and_then(|package| package.validator_arguments.get(name));
        self.flaw_with(invocation, arguments.map_or(&[], |arguments| arguments))
    }

    /// The same for an input that is in no group. It is valid if it would be in any of them.
    pub fn flaw(&self, invocation: &Invocation<Bytes>) -> Result<Option<String>> {
        let mut sets: Vec<&[Vec<String>]> = Vec::new();
        // Later groups tend to allow more.
        for case in self.problem.cases.iter().rev() {
            let own = self.problem.package.as_ref().and_then(|package| package.validator_arguments.get(&case.name));
            let own = own.map_or(&[][..], |own| own);
            sets.extend((sets.len() < MOST_ARGUMENT_SETS && !sets.contains(&own)).then_some(own));
        }
        let flaw = self.flaw_with(invocation, sets.first().copied().unwrap_or_default())?;
        for arguments in sets.iter().skip(1).filter(|_| flaw.is_some()) {
            if self.flaw_with(invocation, arguments)?.is_none() {
                return Ok(None);
            }
        }
        Ok(flaw)
    }

    /// `arguments` has a package's own for each validator.
    fn flaw_with(&self, invocation: &Invocation<Bytes>, arguments: &[Vec<String>]) -> Result<Option<String>> {
        if let Some(Err(cause)) = self.problem.builtin.map(|builtin| builtin.validate(&invocation.stdin)) {
            return Ok(Some(cause));
        }
        for (index, validator) in self.all.iter().enumerate() {
            let arguments = match self.problem.package {
                // A script would take an argument for the name of the file to check.
                Some(_) if validator.is_checktestdata => Vec::new(),
                Some(_) => arguments.get(index).into_iter().flatten().chain(&invocation.arguments).cloned().collect(),
                None => validator.helper.arguments.clone(),
            };
            if let Some(flaw) = validator.flaw(&arguments, invocation)? {
                return Ok(Some(flaw));
            }
        }
        Ok(None)
    }
}

/// A package may have several validators, and one of several files is known by its folder.
fn role(program: &Program) -> String {
    let folder = match (&program.files[..], &program.entry) {
        ([first, _, ..], None) => first.path.ancestors().nth(first.name.split('/').count()).and_then(Path::file_name),
        _ => None,
    };
    folder.map_or("validator".into(), |folder| format!("validator {}", folder.display()))
}

impl Validator<'_> {
    fn flaw(&self, arguments: &[String], invocation: &Invocation<Bytes>) -> Result<Option<String>> {
        if self.is_checktestdata && !arguments.is_empty() {
            return Err(Error::input("a .ctd validator takes no `arguments`"));
        }
        let is_own = |name: &&String| self.helper.program.files.iter().any(|own| own.name == **name);
        if let Some(name) = invocation.files.iter().map(|(name, _)| name).find(is_own) {
            return Ok(Some(format!("its file `{name}` has the name of one of the validator's own")));
        }
        let execution = self.tool.run_with(arguments, &invocation.stdin, &invocation.files)?;
        match self.validity(&execution) {
            Some(true) => Ok(None),
            Some(false) => {
                let said = text::excerpt(&execution.stdout, 4, 200);
                Ok(Some(self.tool.describe_ending("rejects it", &execution, &said)))
            }
            None => Err(self.tool.failure(&execution, "")),
        }
    }

    fn validity(&self, execution: &Execution) -> Option<bool> {
        match execution.ending {
            _ if !self.is_checktestdata => protocol::validity(self.helper.protocol, execution),
            // Both programs for such scripts end with 2 at a fault in the script, and Python with 1 if it lacks a module.
            Ending::Exited(0) => Some(true),
            Ending::Exited(1) => protocol::validity(self.helper.protocol, execution),
            _ => None,
        }
    }
}
