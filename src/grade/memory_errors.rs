//! Looks for memory errors in C and C++, in a further run of each case that is built with the compiler's sanitizers.
//!
//! Nothing of that run counts but an error that it reports at a line of the student's.

use std::collections::BTreeMap;
use std::fs;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::artifact::Artifact;
use super::launch::{self, CellSettings};
use super::{CaseRunner, Context, TestData, verdict};
use crate::error::{Error, Result};
use crate::language::{BuildError, MemoryError};
use crate::model::units::MIB;
use crate::model::{CaseResult, Ending, Invocation, Limits, MemoryErrors, Program, Verdict};
use crate::sandbox::{Cell, Stdin, Stdout};

/// The build is not optimised, and every access is checked.
const TIME_FACTOR: u32 = 15;
const MEMORY_FACTOR: u64 = 4;
const MORE_MEMORY: u64 = 512 * MIB;

/// It leaks, or with any input, writes past its block first.
const SAMPLE: &str = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n    int is_outside = getchar() != EOF;\n    \
                      for (int i = 0; i < 9; i++) ((char *)malloc(1))[is_outside] = 0;\n    return 0;\n}\n";

/// What the sanitizers of one language find on this machine.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Reach {
    Everything,
    /// Finding leaks takes tracing a process, which not every sandbox level or system allows.
    NoLeaks,
    /// With the cause.
    Nothing(String),
}

/// By language, for those that have been tried.
#[derive(Default)]
pub(super) struct Sanitizers(Mutex<BTreeMap<String, Reach>>);

impl Sanitizers {
    pub fn reach(&self, context: &Context, language: &str) -> Reach {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let examine = || try_out(context, language).unwrap_or_else(|error| Reach::Nothing(error.to_string()));
        known.entry(language.to_owned()).or_insert_with(examine).clone()
    }

    pub fn warnings(&self) -> Vec<String> {
        let warning = |(language, reach): (&String, &Reach)| match reach {
            Reach::Everything => None,
            Reach::NoLeaks => {
                Some(format!("leaks in {language} are not found here, since a program may not trace itself"))
            }
            Reach::Nothing(cause) => Some(format!("memory errors in {language} are not found here: {cause}")),
        };
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().filter_map(warning).collect()
    }
}

/// Runs a program whose errors are known.
fn try_out(context: &Context, language: &str) -> Result<Reach> {
    let folder = context.folder.subfolder()?;
    let path = folder.path().join(format!("sample.{language}"));
    fs::write(&path, SAMPLE).map_err(|cause| Error::unwritable(&path, cause))?;
    let unbuilt = |error| match error {
        BuildError::Fault(error) => error,
        BuildError::Rejected(said) | BuildError::MissingTool(said) => {
            let said = said.lines().next().unwrap_or_default().to_owned();
            Error::judge(format!("the compiler lacks its sanitizers; install libasan and libubsan ({said})"))
        }
    };
    let recipe = context.languages.plan(&Program { language: Some(language.to_owned()), ..Program::of_file(&path) });
    let recipe = recipe.map_err(unbuilt)?.with_sanitizers().ok_or_else(|| Error::judge("it has no sanitizers"))?;
    let mut run = SanitizedRun { context, artifact: &Artifact::new(recipe, Limits::default()), cell: &mut None };
    run.artifact.runnable(context).map_err(unbuilt)?;
    let mut finds = |stdin: &[u8], finds_leaks| {
        let test = TestData { invocation: Invocation::of_stdin(stdin.into()), ..TestData::default() };
        run.check(&test, &Limits::default(), &[], finds_leaks).map(|found| matches!(found, Found::Error(_)))
    };
    Ok(match (finds(b"x", false)?, finds(b"", true)?) {
        (true, true) => Reach::Everything,
        (true, false) => Reach::NoLeaks,
        _ => Reach::Nothing("the compiler's sanitizers name no line in a program that has an error".into()),
    })
}

enum Found {
    Nothing,
    Error(MemoryError),
    /// The run could not be made, or did not get to its end.
    Unknown,
}

struct SanitizedRun<'a> {
    context: &'a Context,
    artifact: &'a Artifact,
    cell: &'a mut Option<(Cell, CellSettings)>,
}

impl SanitizedRun<'_> {
    fn check(
        &mut self,
        test: &TestData,
        limits: &Limits,
        readable: &[std::path::PathBuf],
        finds_leaks: bool,
    ) -> Result<Found> {
        let runnable = match self.artifact.runnable(self.context) {
            Ok(runnable) => runnable.sanitized(finds_leaks),
            Err(BuildError::Fault(error)) => return Err(error),
            Err(_) => return Ok(Found::Unknown),
        };
        let time = limits.time * TIME_FACTOR + Duration::from_secs(2);
        let memory = limits.memory * MEMORY_FACTOR + MORE_MEMORY;
        let limits = Limits { time, wall: None, memory, threads: limits.threads + 2, sanitizers: true, ..*limits };
        // Leaks are found by a process of the sanitizer's own.
        let settings = CellSettings::new(test, &runnable, limits, true);
        let execution = self.context.among_others(|| {
            launch::in_cell(self.context, self.cell, settings, &runnable, readable, |cell| {
                launch::run(
                    cell,
                    test,
                    &runnable,
                    Stdin::Bytes(test.stdin()),
                    Stdout::Streamed(Box::new(std::io::sink())),
                )
            })
        })?;
        let stderr = String::from_utf8_lossy(&execution.stderr);
        Ok(match self.artifact.recipe.memory_error(&stderr, &runnable.built) {
            Some(error) => Found::Error(error),
            None if matches!(execution.ending, Ending::Stopped(_)) => Found::Unknown,
            None if stderr.contains("Sanitizer has encountered a fatal error")
                || stderr.contains("Sanitizer failed to") =>
            {
                Found::Unknown
            }
            None => Found::Nothing,
        })
    }
}

impl CaseRunner<'_> {
    /// Adds to a result what a sanitized run of the same call finds. A run that was stopped at a limit gets none.
    pub(super) fn look_for_memory_errors(&mut self, test: &TestData, result: &mut CaseResult) -> Result<()> {
        let (prepared, judge) = (self.prepared, self.prepared.judge);
        let Some(policy) = judge.problem.rules.memory_errors else { return Ok(()) };
        if !matches!(result.verdict, Verdict::Accepted | Verdict::WrongAnswer | Verdict::RunTimeError) {
            return Ok(());
        }
        let found = match (&prepared.sanitized, prepared.sanitizers_reach()) {
            (_, Some(Reach::Nothing(cause))) if policy == MemoryErrors::Fail => {
                return Err(Error::judge(format!("memory errors cannot be looked for: {cause}")));
            }
            (Some(artifact), Some(reach @ (Reach::Everything | Reach::NoLeaks))) => {
                // A test that fails, or a program that crashes, ends before it would have freed its memory.
                let finds_leaks = reach == Reach::Everything && result.verdict == Verdict::Accepted;
                let mut run = SanitizedRun { context: judge.context, artifact, cell: &mut self.sanitized_cell };
                run.check(test, &prepared.limits_for(test), &judge.problem.rules.readable, finds_leaks)?
            }
            // What is handed in as machine code or with scripts of its own may be C too.
            _ if prepared.language() == crate::model::EXECUTABLE => Found::Unknown,
            _ => Found::Nothing,
        };
        judge.context.check_cancelled()?;
        match found {
            Found::Nothing => {}
            Found::Unknown => result.details_mut().is_memory_unchecked = true,
            Found::Error(MemoryError { sentence, line }) => {
                result.details_mut().student_line = Some(line);
                if policy == MemoryErrors::Fail {
                    result.symptom = Some(verdict::symptom(sentence.split(" at ").next().unwrap_or_default()));
                    (result.verdict, result.message, result.credit) =
                        (Verdict::RunTimeError, Some(sentence.clone()), None);
                }
                result.details_mut().memory_error = Some(sentence);
            }
        }
        Ok(())
    }
}
