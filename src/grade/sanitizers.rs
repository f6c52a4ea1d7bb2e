//! Runs a C or C++ program that was built with the compiler's sanitizers, and finds out whether those work here.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use super::artifact::Artifact;
use super::launch::{self, CellSettings};
use super::sanitizer_reach::Reach;
use super::{Context, TestData};
use crate::error::{Error, Result};
use crate::language::{BuildError, MemoryError};
use crate::model::units::MIB;
use crate::model::{Ending, Invocation, Limits, Program};
use crate::sandbox::{Cell, Stdin, Stdout};

/// The build is not optimised, and every access is checked.
const TIME_FACTOR: u32 = 15;
const MEMORY_FACTOR: u64 = 4;
const MORE_MEMORY: u64 = 512 * MIB;

/// It leaks, or with any input, writes past its block first.
const SAMPLE: &str = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n    int is_outside = getchar() != EOF;\n    \
                      for (int i = 0; i < 9; i++) ((char *)malloc(1))[is_outside] = 0;\n    return 0;\n}\n";

pub(super) fn reach(context: &Context, language: &str) -> Reach {
    let examine = || try_out(context, language).unwrap_or_else(|error| Reach::Nothing(error.to_string()));
    context.sanitizers.reach(language, examine)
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

pub(super) enum Found {
    Nothing,
    Error(MemoryError),
    /// The run could not be made, or did not get to its end.
    Unknown,
}

pub(super) struct SanitizedRun<'a> {
    pub context: &'a Context,
    pub artifact: &'a Artifact,
    pub cell: &'a mut Option<(Cell, CellSettings)>,
}

impl SanitizedRun<'_> {
    pub fn check(
        &mut self,
        test: &TestData,
        limits: &Limits,
        readable: &[PathBuf],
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
