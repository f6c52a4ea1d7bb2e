//! Turns a problem's cases into bytes, once for a whole class: reads, renders or generates them.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use blake3::Hash;

use super::tool::Tool;
use super::validators::Validators;
use super::{Context, TestData, preview};
use crate::error::{Error, Result};
use crate::model::units::MIB;
use crate::model::{Call, Case, Data, Preview, Problem};
use crate::sync::lock;
use crate::{files, function, text};

/// Cases past this many bytes in all are read anew for each run.
const HELD_BYTES: u64 = 256 * MIB;
const GENERATOR_TIME: Duration = Duration::from_secs(60);

#[derive(Default)]
struct Slot {
    test: Mutex<Option<Arc<TestData>>>,
    digest: OnceLock<Hash>,
}

pub struct Inputs<'w> {
    context: &'w Context,
    problem: &'w Problem,
    generators: BTreeMap<&'w str, Tool<'w>>,
    pub validators: Validators<'w>,
    slots: Vec<Slot>,
    held: AtomicU64,
}

impl<'w> Inputs<'w> {
    pub(super) fn new(context: &'w Context, problem: &'w Problem) -> Self {
        Self {
            context,
            problem,
            generators: problem
                .generators
                .iter()
                .map(|(name, program)| (name.as_str(), Tool::new(context, "generator", program, GENERATOR_TIME)))
                .collect(),
            validators: Validators::new(context, problem),
            slots: problem.cases.iter().map(|_| Slot::default()).collect(),
            held: AtomicU64::new(0),
        }
    }

    /// The case at `index`, kept for the next submission while there is room.
    pub fn test(&self, index: usize) -> Result<Arc<TestData>> {
        let mut slot = lock(&self.slots[index].test);
        if let Some(test) = &*slot {
            return Ok(test.clone());
        }
        let test = Arc::new(self.read(&self.problem.cases[index])?);
        let size = test.size() as u64;
        if self.held.fetch_add(size, Ordering::Relaxed) + size <= HELD_BYTES {
            *slot = Some(test.clone());
        }
        Ok(test)
    }

    /// A digest of all that a case contributes to a verdict, which its name does not.
    pub fn digest(&self, index: usize) -> Result<Hash> {
        if let Some(digest) = self.slots[index].digest.get() {
            return Ok(*digest);
        }
        let test = self.test(index)?;
        Ok(*self.slots[index].digest.get_or_init(|| test.digest()))
    }

    /// A case for one use. An answer that is missing is empty.
    pub fn read(&self, case: &Case) -> Result<TestData> {
        let expected = case.expected.try_map(|_, answer| match &answer.data {
            // The comparison needs to know the answer as it was saved.
            Some(Data::File(path)) => Ok(files::read(path, Data::LARGEST_FILE).map_err(Error::judge)?.into()),
            Some(data) => self.bytes(data),
            None => Ok(Arc::default()),
        })?;
        let invocation = case.invocation.try_map(|data| self.bytes(data))?;
        Ok(TestData { name: case.name.clone(), invocation, expected, checker: case.checker.clone(), time: case.time })
    }

    fn bytes(&self, data: &Data) -> Result<Arc<[u8]>> {
        Ok(match data {
            Data::Bytes(bytes) => bytes.clone(),
            Data::File(path) => {
                text::as_unix_text(&files::read(path, Data::LARGEST_FILE).map_err(Error::judge)?).into()
            }
            Data::Verbatim(path) => files::read(path, Data::LARGEST_FILE).map_err(Error::judge)?.into(),
            Data::Rendered(value) => value.render().into(),
            Data::Generated(call) => self.generate_cached(call)?.into(),
        })
    }

    fn generate_cached(&self, call: &Call) -> Result<Vec<u8>> {
        let tool = self.generators.get(&*call.generator).filter(|_| self.context.reuse);
        let Some(tool) = tool else { return self.generate(call, call.seed()) };
        let arguments = format!("input {:?}", call.arguments_with(call.seed()));
        let key = blake3::keyed_hash(tool.digest()?.as_bytes(), arguments.as_bytes());
        let cache = &self.context.cache;
        cache
            .get(&key)
            .map_or_else(|| self.generate(call, call.seed()).inspect(|input| cache.put(&key, &key, input)), Ok)
    }

    /// What a generator prints for a call, with `seed` in place of `{seed}`.
    pub fn generate(&self, call: &Call, seed: u64) -> Result<Vec<u8>> {
        let arguments = call.arguments_with(seed);
        let input = match (self.generators.get(&*call.generator), self.problem.builtin) {
            (Some(tool), _) => {
                let execution = tool.run(&arguments, b"")?;
                if !execution.succeeded() {
                    return Err(tool.failure(&execution, &format!("it was called with `{}`", arguments.join(" "))));
                }
                text::as_unix_text(&execution.stdout).into_owned()
            }
            (None, Some(builtin)) => return builtin.generate(&arguments, seed).map_err(Error::input),
            (None, None) => return Err(Error::input(format!("there is no generator `{}`", call.generator))),
        };
        match &self.problem.rules.signature {
            Some(signature) if self.problem.builtin.is_none() => {
                function::from_generator(signature, input).map_err(|cause| {
                    Error::judge(format!(
                        "the generator `{}` printed no arguments of `{}`: {cause}",
                        call.generator, signature.name
                    ))
                })
            }
            _ => Ok(input),
        }
    }

    /// A case's input as reports show it.
    pub fn preview(&self, test: &TestData) -> Preview {
        preview::of_invocation(self.problem, &test.invocation)
    }
}
