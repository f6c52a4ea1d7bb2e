//! One problem, ready to judge any number of submissions.

use super::checker_program::{CheckerProgram, Decision};
use super::inputs::Inputs;
use super::{Context, TestData, score};
use crate::check::protocol::Award;
use crate::error::Result;
use crate::model::{CaseResult, Checker, Outline, Problem, Verdict};
use crate::{check, function, text};

pub struct Judge<'w> {
    pub context: &'w Context,
    pub problem: &'w Problem,
    pub inputs: Inputs<'w>,
    /// The cases and groups with their points, as results are scored against them.
    pub outline: Outline,
    pub(super) checker_program: Option<CheckerProgram<'w>>,
}

impl<'w> Judge<'w> {
    pub fn new(context: &'w Context, problem: &'w Problem) -> Self {
        Self {
            context,
            problem,
            outline: score::outline(problem),
            inputs: Inputs::new(context, problem),
            checker_program: CheckerProgram::of(context, &problem.rules),
        }
    }

    pub(super) fn checker<'t>(&'t self, test: &'t TestData) -> &'t Checker {
        test.checker.as_deref().unwrap_or(&self.problem.rules.checker)
    }

    /// Whether `output` is a right answer to the case.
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
        let program = self.checker_program.as_ref().map(|checker| checker.tool.digest()).transpose()?;
        Ok(blake3::hash(format!("{}{program:?}", self.problem.rules.key()).as_bytes()))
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
