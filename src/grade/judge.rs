//! One problem, ready to judge any number of submissions.

use super::artifact::Artifact;
use super::contestant::{Contestant, Entry};
use super::inputs::Inputs;
use super::referee::{Decision, Referee};
use super::{Trial, Workshop};
use crate::check::protocol::Award;
use crate::error::{Error, Result};
use crate::language::Refusal;
use crate::model::{CaseResult, Checker, Problem, Verdict, Work};
use crate::{check, function, text};

pub struct Judge<'w> {
    pub workshop: &'w Workshop,
    pub problem: &'w Problem,
    pub inputs: Inputs<'w>,
    pub(super) referee: Option<Referee<'w>>,
}

impl<'w> Judge<'w> {
    pub fn new(workshop: &'w Workshop, problem: &'w Problem) -> Self {
        Self {
            workshop,
            problem,
            inputs: Inputs::new(workshop, problem),
            referee: Referee::of(workshop, &problem.rules),
        }
    }

    /// Finds how to run what was handed in. Nothing is built yet.
    pub fn admit(&self, work: &Work) -> Result<Contestant<'_>, Refusal> {
        self.admit_as(work, 0)
    }

    /// `reading` is an index into the program's readings, of which the first is the likeliest.
    pub(super) fn admit_as(&self, work: &Work, reading: usize) -> Result<Contestant<'_>, Refusal> {
        let Problem { rules, reference, builtin, .. } = self.problem;
        let program = match (work, reference, builtin) {
            (Work::Program(program), ..) | (Work::Reference, Some(program), _) => program,
            (Work::Reference, None, Some(builtin)) => return Ok(Contestant::new(self, Entry::Builtin(*builtin))),
            (Work::Reference, None, None) => {
                let error = Error::input("has no `reference` solution; name one, as in `reference: solution.py`");
                return Err(Refusal::Fault(error.at(&self.problem.path)));
            }
            (Work::Unusable(cause), ..) => return Err(Refusal::Rejected(cause.clone())),
            (Work::Unreachable(cause), ..) => return Err(Refusal::Fault(Error::judge(cause))),
        };
        let artifact = Artifact::new(
            self.workshop.languages.plan_reading(program, rules.signature.as_ref(), reading)?,
            rules.limits,
        );
        Ok(Contestant::new(self, Entry::Program(Box::new(artifact))))
    }

    /// The reference, built, for the commands that cannot do without it.
    pub fn reference(&self) -> Result<Contestant<'_>> {
        self.admit(&Work::Reference).and_then(|reference| reference.build().map(|()| reference)).map_err(|refusal| {
            match refusal {
                Refusal::Rejected(message) => {
                    Error::judge(format!("the reference does not build:\n{message}")).at(&self.problem.path)
                }
                Refusal::MissingTool(message) => {
                    Error::judge(format!("the reference cannot run: {message}")).at(&self.problem.path)
                }
                Refusal::Fault(error) => error,
            }
        })
    }

    pub(super) fn checker<'t>(&'t self, trial: &'t Trial) -> &'t Checker {
        trial.checker.as_deref().unwrap_or(&self.problem.rules.checker)
    }

    /// Whether `output` is a right answer to the trial.
    pub fn accepts(&self, trial: &Trial, output: &[u8]) -> Result<bool> {
        let mut result = CaseResult::new(&trial.name, Verdict::Accepted, None);
        self.check(trial, output, &mut result).map(|()| result.verdict == Verdict::Accepted)
    }

    /// Makes `result` a wrong answer if `output` is one.
    pub(super) fn check(&self, trial: &Trial, output: &[u8], result: &mut CaseResult) -> Result<()> {
        let checker = self.checker(trial);
        let compare = || check::compare(checker, &trial.expected, output);
        let (decision, mismatch) = match (checker, &self.referee) {
            (Checker::Program(helper), Some(referee)) => {
                let decision = referee.check(helper, trial, output)?;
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
        let program = self.referee.as_ref().map(|referee| referee.tool.digest()).transpose()?;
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
