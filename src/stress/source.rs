//! Where a problem's inputs come from, and how one is made simpler.

use std::sync::Arc;

use super::arguments::TypedInputs;
use super::rng::Rng;
use super::template::{self, Template};
use super::{calls, lines};
use crate::error::{Error, Result};
use crate::grade::Judge;
use crate::model::{Call, Case, Data, Pass};

/// How many draws in a row come from one generator call, before the next has its turn.
const TURN: usize = 20;

/// An input that may be worth a run.
#[derive(Debug, Clone)]
pub struct TrialInput {
    pub origin: Origin,
    /// `None` where the origin's generator is still to print it.
    pub input: Option<Arc<[u8]>>,
    /// What it takes from the case that it was made from, or is modelled on.
    pub template: Option<Arc<Template>>,
}

#[derive(Debug, Clone)]
pub enum Origin {
    /// The problem's case with this index.
    Case(usize),
    Call(Call, u64),
    /// Made here, with no program's help.
    Made,
}

impl TrialInput {
    pub fn made(input: impl Into<Arc<[u8]>>) -> Self {
        Self { origin: Origin::Made, input: Some(input.into()), template: None }
    }

    pub fn call(call: Call, seed: u64) -> Self {
        Self { origin: Origin::Call(call, seed), input: None, template: None }
    }

    /// Equal for candidates that are known to be the same without running anything.
    pub fn key(&self) -> blake3::Hash {
        let mut key = blake3::Hasher::new();
        key.update(self.template.as_ref().map_or(&[][..], |template| template.digest.as_bytes())).update(b"\0");
        match &self.input {
            Some(input) => key.update(b"input").update(input),
            None => key.update(format!("{:?}", self.origin).as_bytes()),
        };
        key.finalize()
    }
}

pub struct Source<'j> {
    judge: &'j Judge<'j>,
    /// The indices of the cases that may be used.
    cases: Vec<usize>,
    calls: Vec<&'j Call>,
    typed: Option<TypedInputs>,
    /// What drawn inputs are modelled on, where no case is only an input and its answer.
    template: Option<Arc<Template>>,
    obstacle: Option<&'static str>,
}

impl<'j> Source<'j> {
    /// Nothing that it offers depends on a case for which `may_use` is false.
    pub fn new(judge: &'j Judge<'j>, may_use: impl Fn(&Case) -> bool) -> Result<Self> {
        let problem = judge.problem;
        let cases: Vec<usize> = (0..problem.cases.len()).filter(|&index| may_use(&problem.cases[index])).collect();
        let mut calls: Vec<&Call> = problem.stress.iter().collect();
        if calls.is_empty() && problem.builtin.is_none() {
            for &index in &cases {
                if let Data::Generated(call) = &problem.cases[index].invocation.stdin
                    && calls::is_seeded(call)
                    && !calls.contains(&call)
                {
                    calls.push(call);
                }
            }
        }
        let typed = match &problem.rules.signature {
            Some(signature) if problem.builtin.is_none() => {
                let inputs = cases.iter().map(|&index| Ok(judge.inputs.test(index)?.stdin().clone()));
                let inputs: Vec<_> = inputs.collect::<Result<_>>()?;
                Some(TypedInputs::like(signature, &inputs, !problem.validators.is_empty()))
            }
            _ => None,
        };
        let is_bare = |case: &Case| case.checker.is_none() && template::is_simple(&case.invocation, &case.expected);
        let needs_template = problem.package.is_none() && !cases.iter().any(|&index| is_bare(&problem.cases[index]));
        let has_no_stdin =
            |&&index: &&usize| matches!(&problem.cases[index].invocation.stdin, Data::Bytes(it) if it.is_empty());
        let model = cases
            .iter()
            .min_by_key(has_no_stdin)
            .filter(|_| needs_template)
            .map(|&index| judge.inputs.test(index))
            .transpose()?;
        let obstacle = template::obstacle(model.as_ref().map_or(&problem.rules.checker, |test| judge.checker(test)));
        let template = model.and_then(|test| Template::of(&test));
        Ok(Self { judge, cases, calls, typed, template, obstacle })
    }

    fn makes_inputs(&self) -> bool {
        // Without a validator, a generator knows better than the types which arguments are allowed.
        let may_invent = self.calls.is_empty() || self.has_validator();
        self.judge.problem.builtin.is_some() || may_invent && self.typed.as_ref().is_some_and(TypedInputs::can_draw)
    }

    /// Whether something knows which inputs are valid.
    pub fn has_validator(&self) -> bool {
        self.judge.problem.builtin.is_some() || !self.judge.problem.validators.is_empty()
    }

    /// An error if there is nothing to try but the problem's cases.
    pub fn require_draws(&self) -> Result<()> {
        if let Some(obstacle) = self.obstacle {
            return Err(
                Error::input(format!("its own cases show no fault, and {obstacle}")).at(&self.judge.problem.path)
            );
        }
        if self.makes_inputs() || !self.calls.is_empty() {
            return Ok(());
        }
        let cause = "has nothing to draw new inputs from, and its own cases show no fault; name a program under \
                     `generators` and its calls under `stress`, as in `stress: [\"random 10 {seed}\"]`";
        Err(Error::input(cause).at(&self.judge.problem.path))
    }

    /// The first `runs` inputs of a hunt, small ones first.
    pub fn draws(&self, seed: u64, runs: usize) -> impl Iterator<Item = TrialInput> + Send {
        let ways = usize::from(self.makes_inputs()) + usize::from(!self.calls.is_empty());
        let drawn = (0..if ways == 0 || self.obstacle.is_some() { 0 } else { runs }).filter_map(move |number| {
            let (mut rng, step) = (Rng::new(seed, number), number / ways);
            if number % ways == 0 && !self.calls.is_empty() {
                let call = self.calls[step / TURN % self.calls.len()];
                let is_seeded = calls::is_seeded(call) || !self.judge.problem.generators.contains_key(&call.generator);
                return Some(TrialInput::call(call.clone(), if is_seeded { rng.seed() } else { 0 }));
            }
            match self.judge.problem.builtin {
                Some(builtin) => Some(TrialInput::made(builtin.explore(step, rng.seed()))),
                None => self.typed.as_ref()?.draw(step, &mut rng).map(TrialInput::made),
            }
        });
        drawn.map(|candidate| TrialInput { template: self.template.clone(), ..candidate })
    }

    /// Those of the cases for which `wanted` is true, the shortest first.
    pub fn cases(&self, wanted: impl Fn(&Case) -> bool) -> Result<impl Iterator<Item = TrialInput> + Send> {
        let Judge { problem, inputs, .. } = self.judge;
        let indices = self.cases.iter().copied().filter(|&index| wanted(&problem.cases[index]));
        let lengths =
            indices.map(|index| Ok((inputs.test(index)?.invocation.data().map(|it| it.len()).sum::<usize>(), index)));
        let mut lengths: Vec<_> = lengths.collect::<Result<_>>()?;
        lengths.sort_unstable();
        Ok(lengths.into_iter().map(|(_, index)| TrialInput {
            origin: Origin::Case(index),
            input: None,
            template: None,
        }))
    }

    /// Calls like the one that printed an input, with smaller numbers.
    pub fn simpler_calls(&self, origin: &Origin) -> Vec<Box<dyn Iterator<Item = TrialInput> + Send>> {
        let problem = self.judge.problem;
        let (call, seed) = match origin {
            _ if problem.builtin.is_some() => return Vec::new(),
            Origin::Call(call, seed) => (call, *seed),
            Origin::Case(index) => match &problem.cases[*index].invocation.stdin {
                Data::Generated(call) => (call, call.seed()),
                _ => return Vec::new(),
            },
            Origin::Made => return Vec::new(),
        };
        // A size of 0 is against the rules of most problems, and only a validator can tell.
        calls::passes(call, seed, i64::from(!self.has_validator()))
    }

    pub fn simpler_inputs(&self, input: &[u8]) -> Vec<Pass> {
        match (self.judge.problem.builtin, &self.typed) {
            (Some(builtin), _) => builtin.simpler(input),
            (None, Some(typed)) => typed.passes(input),
            (None, None) if self.has_validator() => lines::passes(input),
            (None, None) => Vec::new(),
        }
    }
}
