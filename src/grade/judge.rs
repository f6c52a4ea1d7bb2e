//! One problem, ready to judge any number of submissions.

use super::artifact::Artifact;
use super::checker_program::{CheckerProgram, Decision};
use super::inputs::Inputs;
use super::prepared::{Implementation, PreparedProgram};
use super::{Context, TestData};
use crate::check::protocol::Award;
use crate::error::{Error, Result};
use crate::language::BuildError;
use crate::model::{CaseResult, Checker, Problem, Verdict, Work};
use crate::{check, function, text};

pub struct Judge<'w> {
    pub context: &'w Context,
    pub problem: &'w Problem,
    pub inputs: Inputs<'w>,
    pub(super) checker_program: Option<CheckerProgram<'w>>,
}

impl<'w> Judge<'w> {
    pub fn new(context: &'w Context, problem: &'w Problem) -> Self {
        Self {
            context,
            problem,
            inputs: Inputs::new(context, problem),
            checker_program: CheckerProgram::of(context, &problem.rules),
        }
    }

    /// Finds how to run what was handed in. Nothing is built yet.
    pub fn admit(&self, work: &Work) -> Result<PreparedProgram<'_>, BuildError> {
        self.admit_as(work, 0)
    }

    /// `reading` is an index into the program's readings, of which the first is the likeliest.
    pub(super) fn admit_as(&self, work: &Work, reading: usize) -> Result<PreparedProgram<'_>, BuildError> {
        let Problem { rules, reference, builtin, .. } = self.problem;
        let program = match (work, reference, builtin) {
            (Work::Program(program), ..) | (Work::Reference, Some(program), _) => program,
            (Work::Reference, None, Some(builtin)) => {
                return Ok(PreparedProgram::new(self, Implementation::Builtin(*builtin)));
            }
            (Work::Reference, None, None) => {
                let error = Error::input("has no `reference` solution; name one, as in `reference: solution.py`");
                return Err(BuildError::Fault(error.at(&self.problem.path)));
            }
            (Work::Unusable(cause), ..) => return Err(BuildError::Rejected(cause.clone())),
            (Work::Unreachable(cause), ..) => return Err(BuildError::Fault(Error::judge(cause))),
        };
        let artifact = Artifact::new(
            self.context.languages.plan_reading(program, rules.signature.as_ref(), reading)?,
            rules.limits,
        );
        Ok(PreparedProgram::new(self, Implementation::Program(Box::new(artifact))))
    }

    /// The reference, built, for the commands that cannot do without it.
    pub fn reference(&self) -> Result<PreparedProgram<'_>> {
        self.admit(&Work::Reference).and_then(|reference| reference.build().map(|()| reference)).map_err(
            |build_error| match build_error {
                BuildError::Rejected(message) => {
                    Error::judge(format!("the reference does not build:\n{message}")).at(&self.problem.path)
                }
                BuildError::MissingTool(message) => {
                    Error::judge(format!("the reference cannot run: {message}")).at(&self.problem.path)
                }
                BuildError::Fault(error) => error,
            },
        )
    }

    pub(super) fn checker<'t>(&'t self, test: &'t TestData) -> &'t Checker {
        test.checker.as_deref().unwrap_or(&self.problem.rules.checker)
    }

    /// Whether `output` is a right answer to the trial.
    pub fn accepts(&self, test: &TestData, output: &[u8]) -> Result<bool> {
        let mut result = CaseResult::new(&test.name, Verdict::Accepted, None);
        self.check(test, output, &mut result).map(|()| result.verdict == Verdict::Accepted)
    }

    /// Makes `result` a wrong answer if `output` is one.
    pub(super) fn check(&self, test: &TestData, output: &[u8], result: &mut CaseResult) -> Result<()> {
        let checker = self.checker(test);
        let compare = || check::compare(checker, &test.expected, output);
        let (decision, mismatch) = match (checker, &self.checker_program) {
            (Checker::Program(helper), Some(checker_program)) => {
                let decision = checker_program.check(helper, test, output)?;
                let hint = decision.is_err().then(compare).flatten();
                (decision, hint)
            }
            _ => compare().map_or((Ok(None), None), |mismatch| (Err(mismatch.message.clone()), Some(mismatch))),
        };
        result.diff = mismatch.map(|mismatch| mismatch.diff).filter(|diff| !diff.is_empty());
        apply(decision, output, result);
        Ok(())
    }

    /// A whole program may print its result as plain words, but a function must return the signature's type.
    pub(super) fn check_type(&self, output: &[u8], result: &mut CaseResult) {
        if self
            .problem
            .rules
            .signature
            .as_ref()
            .is_some_and(|signature| !function::is_json_of(&signature.returns, output))
        {
            let returned = text::excerpt(output, 1, 40);
            apply(Err(format!("it returned `{returned}`, which is not of the signature's type")), output, result);
        }
    }

    /// A digest of the rules, and of the checker program's files. It is the same wherever the problem lies.
    pub(super) fn rules_digest(&self) -> Result<blake3::Hash> {
        let rules = &self.problem.rules;
        let program = self.checker_program.as_ref().map(|checker_program| checker_program.tool.digest()).transpose()?;
        let settings =
            (rules.limits, rules.checker.settings(), &rules.signature, &rules.time_factors, rules.children, program);
        Ok(blake3::hash(format!("{settings:?}").as_bytes()))
    }
}

pub(super) fn apply(decision: Decision, output: &[u8], result: &mut CaseResult) {
    match decision {
        Ok(None) => {}
        Ok(Some(Award { credit, message })) => {
            (result.credit, result.message) = (Some(credit), Some(message).filter(|message| !message.is_empty()));
        }
        Err(message) => {
            let mut symptom = blake3::Hasher::new();
            for word in output.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
                symptom.update(word).update(b" ");
            }
            result.symptom = Some(symptom.finalize().to_hex()[..12].to_owned());
            (result.verdict, result.message) = (Verdict::WrongAnswer, Some(message));
        }
    }
}
