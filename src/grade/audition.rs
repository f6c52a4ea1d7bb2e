//! Settles how to read a submission that could start in several ways, by trying them on the first few cases.
//!
//! Which file is the entry point, and whether a file is a whole program or a function beside some leftover code, is a
//! guess from its text. A wrong guess must not cost a student the grade.

use super::submission_run::SubmissionRun;
use super::{Judge, PreparedProgram};
use crate::error::Error;
use crate::language::BuildError;
use crate::model::{CaseResult, Policy, Verdict, Work};

const CASES: usize = 4;

pub struct Choice<'j> {
    pub prepared: PreparedProgram<'j>,
    /// Its results on the first cases, if it was tried.
    pub(super) heard: Vec<CaseResult>,
    /// Says what was chosen, where that is not plain.
    pub(super) note: Option<String>,
}

impl Judge<'_> {
    /// The likeliest reading of `work`, unless that fails and another clearly does better. Call it on the pool.
    pub fn choose(&self, work: &Work) -> Result<Choice<'_>, BuildError> {
        let prepared = self.admit(work)?;
        let readings = match work {
            Work::Program(program) => self.context.languages.readings(program, self.problem.rules.signature.as_ref()),
            _ => Vec::new(),
        };
        let [likeliest, _, ..] = &readings[..] else { return Ok(Choice { prepared, heard: Vec::new(), note: None }) };
        let heard = self.hear(&prepared)?;
        let (is_blind, mut chosen) = (ignores_input(&heard), 0);
        // A program for another task passes a case only by luck.
        let is_astray = is_blind || 2 * passes(&heard) < heard.len();
        let mut choice = Choice { prepared, heard, note: None };
        for (index, reading) in readings.iter().enumerate().skip(1) {
            // A program whose output follows its input is what the student meant to hand in, mistakes and all.
            let is_worth_trying =
                passes(&choice.heard) < self.cases_heard() && (is_blind || reading.file != likeliest.file);
            if is_worth_trying && let Ok(prepared) = self.admit_as(work, index) {
                let heard = match self.hear(&prepared) {
                    Err(BuildError::MissingTool(_)) => continue,
                    heard => heard?,
                };
                if passes(&heard) == self.cases_heard() || is_astray && passes(&heard) > passes(&choice.heard) {
                    (choice, chosen) = (Choice { prepared, heard, note: None }, index);
                }
            }
        }
        let mut others: Vec<&str> =
            readings.iter().map(|reading| &*reading.file).filter(|file| **file != readings[chosen].file).collect();
        others.dedup();
        choice.note = match chosen {
            0 if others.is_empty() => None,
            0 => Some(format!("graded {likeliest}; it also has {}", others.join(", "))),
            _ => Some(format!("graded {}, since {likeliest} did worse on the first cases", readings[chosen])),
        };
        Ok(choice)
    }

    fn cases_heard(&self) -> usize {
        self.problem.cases.len().min(CASES)
    }

    /// Empty for one that does not build. A judge error ends the audition, which could otherwise choose by chance.
    fn hear(&self, prepared: &PreparedProgram<'_>) -> Result<Vec<CaseResult>, BuildError> {
        let submission_run = SubmissionRun::new(self, prepared, 0..self.cases_heard(), Policy::default());
        let heard = match submission_run.run(Vec::new(), &|_| {}) {
            Err(BuildError::Rejected(_)) => Vec::new(),
            heard => heard?,
        };
        self.context.check_cancelled()?;
        match heard.iter().find(|case| case.verdict == Verdict::JudgeError) {
            Some(case) => Err(Error::judge(case.message.as_deref().unwrap_or_default()).into()),
            None => Ok(heard),
        }
    }
}

fn passes(heard: &[CaseResult]) -> usize {
    heard.iter().filter(|case| case.verdict == Verdict::Accepted).count()
}

/// Whether it does not build, always crashes, or mostly fails with one and the same output, as an example's is.
fn ignores_input(heard: &[CaseResult]) -> bool {
    let failures: Vec<_> = heard.iter().filter(|case| case.verdict.is_failure()).collect();
    let is_constant = failures.iter().all(|case| case.symptom.is_some() && case.symptom == failures[0].symptom);
    heard.iter().all(|case| case.verdict == Verdict::RunTimeError) || is_constant && 2 * failures.len() >= heard.len()
}
