//! Makes a test case of a candidate: generates it, validates it, and asks the reference for the answer.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use blake3::Hash;

use super::source::{Origin, TrialInput};
use super::subject::{RunnerPool, cost_of};
use super::template;
use crate::error::{Error, Result};
use crate::grade::{Judge, PreparedProgram, TestData};
use crate::model::{CaseResult, Part, Verdict};
use crate::sync::lock;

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
fn words_digest(test: &TestData) -> Hash {
    let words: Vec<&[u8]> = test.stdin().split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).collect();
    let mut test = test.clone();
    test.invocation.stdin = words.join(&b' ').into();
    test.invocation_digest()
}

impl<'j> Oracle<'j> {
    pub fn new(judge: &'j Judge<'j>, reference: &'j PreparedProgram<'j>) -> Result<Self> {
        let problem = judge.problem;
        if problem.rules.is_output_only {
            return Err(Error::input("is output-only, so there is no program to try on other inputs").at(&problem.path));
        }
        if !problem.rules.needs_answers() {
            for index in 0..problem.cases.len() {
                if !judge.inputs.test(index)?.answer().trim_ascii().is_empty() {
                    let cause = "the answers of its cases are data for its interactor or checker, and no program can write one for a new input";
                    return Err(Error::input(cause).at(&problem.path));
                }
            }
        }
        Ok(Self { judge, reference: RunnerPool::new(reference), barred: HashSet::new(), held: Mutex::default() })
    }

    /// Rules out any input that equals a hidden case, which a small drawn input may do by chance.
    pub fn bar_hidden_cases(&mut self) -> Result<()> {
        for (index, _) in self.judge.problem.cases.iter().enumerate().filter(|(_, case)| case.hidden) {
            self.barred.insert(words_digest(&*self.judge.inputs.test(index)?));
        }
        Ok(())
    }

    pub fn rule(&self, candidate: &TrialInput, key: Hash) -> Result<Ruling> {
        let held = || lock(&self.held);
        if let Some(ruling) = held().0.get(&key) {
            return Ok(ruling.clone());
        }
        let ruling = self.rule_anew(candidate);
        // What a program did while Ctrl-C was reaching it means nothing.
        self.judge.context.check_cancelled()?;
        let ruling = ruling?;
        let size = if let Ruling::Valid(test) = &ruling { test.size() } else { 0 };
        let (rulings, bytes) = &mut *held();
        if *bytes + size < HELD_BYTES {
            *bytes += size + 256;
            rulings.insert(key, ruling.clone());
        }
        Ok(ruling)
    }

    fn rule_anew(&self, candidate: &TrialInput) -> Result<Ruling> {
        let inputs = &self.judge.inputs;
        let test = match (&candidate.input, &candidate.origin) {
            (None, Origin::Case(index)) => TestData { name: NAME.into(), ..TestData::clone(&*inputs.test(*index)?) },
            (None, Origin::Call(call, seed)) => {
                let started = Instant::now();
                let input = match inputs.generate(call, *seed) {
                    Ok(input) => input,
                    Err(error) => return Ok(Ruling::Ungenerated { error, hung: started.elapsed() > HUNG }),
                };
                // Small calls often print what another has printed.
                let printed = TrialInput { template: candidate.template.clone(), ..TrialInput::made(input) };
                return self.rule(&printed, printed.key());
            }
            (input, _) => template::with_input(candidate.template.as_deref(), NAME, input.clone().unwrap_or_default()),
        };
        if !self.barred.is_empty() && self.barred.contains(&words_digest(&test)) {
            return Ok(Ruling::Unusable { cause: "it is a hidden case".into(), cost: 0 });
        }
        if let Some(cause) = inputs.validators.flaw(&test.invocation)? {
            return Ok(Ruling::Unusable { cause, cost: cost_of(Verdict::Accepted, test.stdin()) });
        }
        self.answer(test, matches!(candidate.origin, Origin::Case(_)))
    }

    fn answer(&self, mut test: TestData, is_a_case: bool) -> Result<Ruling> {
        let failed = |result: &CaseResult, test: &TestData| Ruling::Unusable {
            cause: format!("the reference gets {}: {}", result.verdict, result.message.as_deref().unwrap_or_default()),
            cost: cost_of(result.verdict, test.stdin()),
        };
        let unusable = |cause: String| Ok(Ruling::Unusable { cause, cost: 1 });
        let checker = self.judge.checker(&test).clone();
        // The teacher's answer says which part of the output counts, and the reference's output cannot.
        if !self.judge.problem.rules.needs_answers() || is_a_case && checker.is_partial() {
            let result = self.reference.judge(&test)?;
            return Ok(if result.verdict == Verdict::Accepted {
                Ruling::Valid(Arc::new(test))
            } else {
                failed(&result, &test)
            });
        }
        if let Some(obstacle) = template::obstacle(&checker) {
            return unusable(obstacle.into());
        }
        let answers = match self.reference.with_runner(|runner| runner.outputs(&test))? {
            Ok(outputs) => template::answers(&test, &checker, &outputs),
            Err(result) => return Ok(failed(&result, &test)),
        };
        match answers {
            Ok(expected) => test.expected = expected,
            Err(cause) => return unusable(cause),
        }
        if let Some(answer) = test.expected.stdout()
            && !self.judge.accepts(&test, &Part::Stdout, answer, answer)?
        {
            return unusable("the checker rejects the reference's output".into());
        }
        Ok(Ruling::Valid(Arc::new(test)))
    }
}
