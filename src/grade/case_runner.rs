//! Runs a prepared program on one case, and gives the case its result.

use std::borrow::Cow;
use std::time::Instant;

use super::interact::{self, Dialogue};
use super::prepared::Implementation;
use super::{PreparedProgram, TestData, judge, verdict};
use crate::check::Follower;
use crate::error::{Error, ErrorKind, Result};
use crate::language::Runnable;
use crate::model::{CaseResult, Checker, Execution, Verdict};
use crate::sandbox::{Cell, Command, Confinement, Stdin, Stdout};

impl PreparedProgram<'_> {
    pub fn runner(&self) -> CaseRunner<'_> {
        CaseRunner { prepared: self, cell: None }
    }

    fn may_start_children(&self, runnable: &Runnable) -> bool {
        self.judge.problem.rules.children || runnable.children
    }
}

/// Runs a program on one case after another. Each thread has its own.
pub struct CaseRunner<'c> {
    prepared: &'c PreparedProgram<'c>,
    cell: Option<Cell>,
}

impl<'c> CaseRunner<'c> {
    /// The result of one case. A fault of the judge is a result too, so the only error is an interruption.
    pub fn judge(&mut self, test: &TestData) -> Result<CaseResult> {
        let outcome = self.try_judge(test);
        // What a program did while Ctrl-C was reaching it says nothing about the program.
        self.prepared.judge.context.check_cancelled()?;
        outcome.or_else(|error| match error.kind() {
            ErrorKind::Interrupted => Err(error),
            _ => Ok(CaseResult::new(&test.name, Verdict::JudgeError, Some(error.to_string()))),
        })
    }

    /// What it prints for an input, or else the result of its failure.
    pub fn answer(&mut self, name: &str, input: &[u8]) -> Result<Result<Vec<u8>, Box<CaseResult>>> {
        let (result, output) = self.run(name, input, b"")?;
        self.prepared.judge.context.check_cancelled()?;
        Ok(if result.verdict == Verdict::Accepted { Ok(output.into_owned()) } else { Err(Box::new(result)) })
    }

    fn try_judge(&mut self, test: &TestData) -> Result<CaseResult> {
        let judge = self.prepared.judge;
        let mut result = if let (Checker::Interactor(helper), Some(checker_program)) =
            (judge.checker(test), &judge.checker_program)
        {
            let runnable = self.runnable()?;
            let converse = |runner: &mut Self| {
                interact::converse(checker_program, helper, test, |stdin, stdout| {
                    runner.execute(runnable, Stdin::Pipe(stdin), Stdout::Pipe(stdout))
                })
            };
            let (dialogue, rerun) = self.rerun_if_loaded(converse, |dialogue| &dialogue.execution)?;
            blame(self.result(&test.name, &dialogue.execution, runnable, rerun)?, dialogue)?
        } else {
            let (mut result, output) = self.run(&test.name, &test.input, &test.expected)?;
            if result.verdict == Verdict::Accepted {
                let is_function = self.prepared.artifact().is_some_and(|artifact| artifact.recipe.is_function());
                judge.check(test, &output, &mut result)?;
                if is_function && result.verdict == Verdict::Accepted {
                    judge.check_type(&output, &mut result);
                }
            }
            result
        };
        if result.verdict == Verdict::Accepted {
            result.stderr = None;
        }
        Ok(result)
    }

    fn run<'e>(&mut self, name: &str, input: &[u8], expected: &'e [u8]) -> Result<(CaseResult, Cow<'e, [u8]>)> {
        if let Implementation::Builtin(builtin) = self.prepared.implementation {
            let started = Instant::now();
            let output = builtin
                .solve(input)
                .map_err(|cause| Error::input(format!("the input of {name} is invalid: {cause}")))?;
            let time = verdict::milliseconds(started.elapsed());
            return Ok((
                CaseResult { cpu_ms: time, wall_ms: time, ..CaseResult::new(name, Verdict::Accepted, None) },
                output.into(),
            ));
        }
        let runnable = self.runnable()?;
        let run = |runner: &mut Self| {
            let mut output = Follower::of(expected);
            let execution = runner.execute(runnable, Stdin::Bytes(input), Stdout::Streamed(Box::new(&mut output)))?;
            Ok((execution, output))
        };
        let ((execution, output), rerun) = self.rerun_if_loaded(run, |(execution, _)| execution)?;
        Ok((self.result(name, &execution, runnable, rerun)?, output.into_output()))
    }

    fn runnable(&self) -> Result<&'c Runnable> {
        let artifact = self
            .prepared
            .artifact()
            .ok_or_else(|| Error::judge("the built-in reference cannot talk to an interactor"))?;
        artifact.runnable(self.prepared.judge.context).map_err(|_| Error::judge("the program has not been built"))
    }

    /// Runs once, and again alone if load may be what made it time out. Says whether it ran again.
    fn rerun_if_loaded<T>(
        &mut self,
        run: impl Fn(&mut Self) -> Result<T>,
        execution: impl Fn(&T) -> &Execution,
    ) -> Result<(T, bool)> {
        let context = self.prepared.judge.context;
        let first = context.among_others(|| run(self))?;
        if !verdict::may_be_load(execution(&first), &self.prepared.limits) {
            return Ok((first, false));
        }
        Ok((context.alone(|| run(self))?, true))
    }

    fn execute(&mut self, runnable: &Runnable, stdin: Stdin<'_>, stdout: Stdout<'_>) -> Result<Execution> {
        let PreparedProgram { judge, limits, .. } = self.prepared;
        let open = || {
            let rules = &judge.problem.rules;
            judge.context.sandbox.cell(Confinement {
                readable: [&runnable.readable[..], &rules.readable].concat(),
                writable: Vec::new(),
                working_files: runnable.data_files.clone(),
                children: self.prepared.may_start_children(runnable),
                limits: verdict::thresholds(limits, runnable),
            })
        };
        // A cell that has failed is not used again.
        let mut cell = self.cell.take().map_or_else(open, Ok)?;
        cell.start_warm(&runnable.warming);
        let execution = cell.run(Command { argv: &runnable.argv, env: &runnable.env, folder: None, stdin, stdout })?;
        self.cell = Some(cell);
        Ok(execution)
    }

    fn result(&self, name: &str, execution: &Execution, runnable: &Runnable, rerun: bool) -> Result<CaseResult> {
        let result = verdict::of_run(name, execution, &self.prepared.limits, runnable);
        let context = self.prepared.judge.context;
        match self.prepared.artifact().map(|artifact| &artifact.recipe) {
            Some(recipe) if execution.succeeded() => recipe.note_success(),
            // A runtime that is broken, or too old for the driver, fails every program in this way.
            Some(recipe) if result.verdict == Verdict::RunTimeError => {
                context.among_others(|| recipe.check_runtime(&context.sandbox))?;
            }
            _ => {}
        }
        // Where a program was stopped is a matter of chance, and the report is to be the same on every run.
        let is_repeatable =
            matches!(result.verdict, Verdict::Accepted | Verdict::RunTimeError) && !execution.stderr.is_empty();
        let stderr = is_repeatable.then(|| verdict::last_lines(&runnable.tidy(&execution.stderr))).flatten();
        let children = self.prepared.may_start_children(runnable);
        let hint = stderr
            .as_deref()
            .and_then(|stderr| verdict::hint(stderr, result.lacks_library, children))
            .unwrap_or_default();
        Ok(CaseResult { rerun, stderr, message: result.message.map(|message| message + hint), ..result })
    }
}

/// Gives an interactive run the verdict of whichever side failed first.
fn blame(mut result: CaseResult, dialogue: Dialogue) -> Result<CaseResult> {
    let stands =
        result.verdict != Verdict::Accepted && (!dialogue.interactor_first || matches!(dialogue.decision, Ok(Ok(_))));
    if !stands {
        // A crash on the silence that follows a rejection is no mistake of the student's.
        result.stderr = result.stderr.filter(|_| result.verdict == Verdict::Accepted);
        judge::apply(dialogue.decision?, b"", &mut result);
    }
    Ok(result)
}
