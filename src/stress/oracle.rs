//! Makes a test case of a candidate: generates it, validates it, and asks the reference for the answer.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use blake3::Hash;

use super::source::{Candidate, Origin};
use super::subject::{RunnerPool, cost_of};
use crate::error::{Error, Result};
use crate::grade::{Judge, PreparedProgram, TestData};
use crate::model::{CaseResult, Checker, Verdict};

/// Test cases are kept for the next submission up to this many bytes in all.
const HELD_BYTES: usize = 128 << 20;
/// A generator that fails after this long has run into its time limit.
const HUNG: Duration = Duration::from_secs(30);
const NAME: &str = "input";

#[derive(Debug, Clone)]
pub enum Ruling {
    Valid(Arc<TestData>),
    /// It proves nothing about a submission.
    Unusable {
        cause: String,
        cost: usize,
    },
    /// The generator failed. That is to be expected of a call that shrinking made up, and of no other.
    Ungenerated {
        error: Error,
        hung: bool,
    },
}

pub struct Oracle<'j> {
    pub judge: &'j Judge<'j>,
    reference: RunnerPool<'j>,
    /// Inputs that must not be found, by [`words_digest`].
    barred: HashSet<Hash>,
    /// Rulings by their candidate's key, and their size in all.
    held: Mutex<(HashMap<Hash, Ruling>, usize)>,
}

/// Equal for inputs that differ only in their blanks.
fn words_digest(input: &[u8]) -> Hash {
    let words: Vec<&[u8]> = input.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).collect();
    blake3::hash(&words.join(&b' '))
}

impl<'j> Oracle<'j> {
    pub fn new(judge: &'j Judge<'j>, reference: &'j PreparedProgram<'j>) -> Result<Self> {
        let problem = judge.problem;
        if matches!(problem.rules.checker, Checker::Interactor(_)) {
            for index in 0..problem.cases.len() {
                if !judge.inputs.test(index)?.expected.trim_ascii().is_empty() {
                    let cause = "its cases give the interactor answers, and no program can write one for a new input";
                    return Err(Error::input(cause).at(&problem.path));
                }
            }
        }
        Ok(Self { judge, reference: RunnerPool::new(reference), barred: HashSet::new(), held: Mutex::default() })
    }

    /// Rules out any input that equals a hidden case, which a small drawn input may do by chance.
    pub fn bar_hidden_cases(&mut self) -> Result<()> {
        for (index, _) in self.judge.problem.cases.iter().enumerate().filter(|(_, case)| case.hidden) {
            self.barred.insert(words_digest(&self.judge.inputs.test(index)?.input));
        }
        Ok(())
    }

    pub fn rule(&self, candidate: &Candidate, key: Hash) -> Result<Ruling> {
        let held = || self.held.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(ruling) = held().0.get(&key) {
            return Ok(ruling.clone());
        }
        let ruling = self.rule_anew(candidate);
        // What a program did while Ctrl-C was reaching it means nothing.
        self.judge.context.check_cancelled()?;
        let ruling = ruling?;
        let size = if let Ruling::Valid(test) = &ruling { test.input.len() + test.expected.len() } else { 0 };
        let (rulings, bytes) = &mut *held();
        if *bytes + size < HELD_BYTES {
            *bytes += size + 256;
            rulings.insert(key, ruling.clone());
        }
        Ok(ruling)
    }

    fn rule_anew(&self, candidate: &Candidate) -> Result<Ruling> {
        let inputs = &self.judge.inputs;
        let input: Arc<[u8]> = match (&candidate.input, &candidate.origin) {
            (None, Origin::Case(index)) => inputs.test(*index)?.input.clone(),
            (None, Origin::Call(call, seed)) => {
                let started = Instant::now();
                let input = match inputs.generate(call, *seed) {
                    Ok(input) => input,
                    Err(error) => return Ok(Ruling::Ungenerated { error, hung: started.elapsed() > HUNG }),
                };
                // Small calls often print what another has printed.
                let printed = Candidate::made(input);
                return self.rule(&printed, printed.key());
            }
            (input, _) => input.clone().unwrap_or_default(),
        };
        if !self.barred.is_empty() && self.barred.contains(&words_digest(&input)) {
            return Ok(Ruling::Unusable { cause: "it is a hidden case".into(), cost: 0 });
        }
        if let Some(cause) = inputs.flaw(&input)? {
            return Ok(Ruling::Unusable { cause, cost: cost_of(Verdict::Accepted, &input) });
        }
        let test = TestData { name: NAME.into(), input, expected: Arc::default(), checker: candidate.checker.clone() };
        self.answer(test)
    }

    fn answer(&self, mut test: TestData) -> Result<Ruling> {
        let failed = |result: &CaseResult, test: &TestData| Ruling::Unusable {
            cause: format!("the reference gets {}: {}", result.verdict, result.message.as_deref().unwrap_or_default()),
            cost: cost_of(result.verdict, &test.input),
        };
        if matches!(self.judge.problem.rules.checker, Checker::Interactor(_)) {
            let result = self.reference.judge(&test)?;
            if result.verdict != Verdict::Accepted {
                return Ok(failed(&result, &test));
            }
        } else {
            match self.reference.with_runner(|runner| runner.answer(NAME, &test.input))? {
                Ok(output) => test.expected = output.into(),
                Err(result) => return Ok(failed(&result, &test)),
            }
            if !self.judge.accepts(&test, &test.expected)? {
                return Ok(Ruling::Unusable { cause: "the checker rejects the reference's output".into(), cost: 1 });
            }
        }
        Ok(Ruling::Valid(Arc::new(test)))
    }
}
