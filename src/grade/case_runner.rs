//! Runs a prepared program on one case, and gives the case its result.

use std::borrow::Cow;
use std::cell::RefCell;
use std::time::Instant;

use super::causes::{self, Evidence};
use super::judge::Outputs;
use super::launch::{self, CellSettings};
use super::pace::Allowance;
use super::prepared::Implementation;
use super::wording;
use super::{PreparedProgram, TestData, interact, passes, preview, verdict};
use crate::check::Follower;
use crate::check::protocol::{FeedbackFiles, NextPass};
use crate::error::{Error, ErrorKind, Result};
use crate::language::Runnable;
use crate::model::units::milliseconds;
use crate::model::{CaseResult, Checker, Ending, Execution, Limits, Target, Verdict};
use crate::sandbox::{Cell, Stdin, Stdout};
use crate::text;

impl PreparedProgram<'_> {
    pub fn runner(&self) -> CaseRunner<'_> {
        CaseRunner { prepared: self, cell: None, sanitized_cell: None, allowance: Allowance::Usual }
    }

    fn may_start_children(&self, runnable: &Runnable) -> bool {
        self.judge.problem.rules.children || runnable.children
    }

    pub(super) fn limits_for(&self, test: &TestData) -> Limits {
        let is_unit_test = matches!(test.invocation.target, Target::Test(_));
        let time = test.time.map(|time| time.mul_f64(self.time_factor));
        time.map_or(self.limits, |time| Limits { time, wall: (!is_unit_test).then_some(time), ..self.limits })
    }
}

/// Runs a program on one case after another. Each thread has its own.
pub struct CaseRunner<'c> {
    pub(super) prepared: &'c PreparedProgram<'c>,
    cell: Option<(Cell, CellSettings)>,
    pub(super) sanitized_cell: Option<(Cell, CellSettings)>,
    /// Where its next run is stopped. The verdict follows from the limits all the same.
    pub(super) allowance: Allowance,
}

impl<'c> CaseRunner<'c> {
    /// The result of one case. A fault of the judge is a result too, so the only error is an interruption.
    pub fn judge(&mut self, test: &TestData) -> Result<CaseResult> {
        let outcome = self.try_judge(test);
        // What a program did while Ctrl-C was reaching it says nothing about the program.
        self.prepared.judge.context.check_cancelled()?;
        outcome.or_else(|error| match error.kind() {
            ErrorKind::Interrupted => Err(error),
            _ => {
                let mut result = CaseResult::new(&test.name, Verdict::JudgeError, Some(error.to_string()));
                // It may quote a validator's stderr, and a student's output can be what made that crash.
                let rules = &self.prepared.judge.problem.rules;
                if rules.package_format.is_some() && rules.checker.helper().is_some() {
                    result.details_mut().is_message_private = true;
                }
                Ok(result)
            }
        })
    }

    /// What it prints and writes for a case, or else the result of its failure to end as the case allows.
    pub fn outputs<'t>(&mut self, test: &'t TestData) -> Result<Result<Outputs<'t>, Box<CaseResult>>> {
        let (result, outputs) = match self.interact(test, &FeedbackFiles::new())? {
            Some((result, outputs, _)) => (result, outputs),
            None => self.run(test)?,
        };
        self.prepared.judge.context.check_cancelled()?;
        Ok(if result.verdict == Verdict::Accepted { Ok(outputs) } else { Err(Box::new(result)) })
    }

    fn try_judge(&mut self, test: &TestData) -> Result<CaseResult> {
        let most = self.prepared.judge.problem.rules.passes;
        let mut result = passes::judge_all(test, most, |test, feedback| self.judge_pass(test, feedback))?;
        result.lacks_library &= result.verdict != Verdict::Accepted;
        if result.verdict == Verdict::Accepted || result.details().diffs.iter().any(|diff| diff.part == "stderr") {
            result.stderr = None;
        }
        Ok(result)
    }

    fn judge_pass(&mut self, test: &TestData, feedback: &FeedbackFiles) -> Result<(CaseResult, Option<NextPass>)> {
        let judge = self.prepared.judge;
        if let Some((mut result, outputs, next_pass)) = self.interact(test, feedback)? {
            let rules = &judge.problem.rules;
            let is_guess = rules.guesses_after_interactor && !outputs.stdout.trim_ascii().is_empty();
            if result.verdict == Verdict::Accepted {
                if rules.after_interactor.is_some() || is_guess && !test.answer().trim_ascii().is_empty() {
                    judge.check(test, feedback, &outputs, &mut result)?;
                }
                if is_guess && (result.verdict != Verdict::Accepted || test.answer().trim_ascii().is_empty()) {
                    result.details_mut().is_checker_guessed = true;
                }
            }
            return Ok((result, next_pass));
        }
        let ((mut result, outputs), mut next_pass) = (self.run(test)?, None);
        let is_function = self.prepared.artifact().is_some_and(|artifact| artifact.recipe.is_function());
        if result.verdict == Verdict::Accepted {
            next_pass = judge.check(test, feedback, &outputs, &mut result)?;
            if is_function && result.verdict == Verdict::Accepted {
                judge.check_type(&outputs.stdout, &mut result);
            }
        } else if is_function && result.verdict == Verdict::RunTimeError {
            judge.name_crashed_call(test, &outputs.stdout, &mut result);
        }
        if result.verdict != Verdict::Accepted {
            self.explain(test, &outputs, &mut result);
            show_output(test, &outputs, &mut result);
        }
        self.look_for_memory_errors(test, &mut result)?;
        Ok((result, next_pass))
    }

    /// `None` unless the problem has an interactor. What that wrote to its output file stands for stdout.
    fn interact(
        &mut self,
        test: &TestData,
        feedback: &FeedbackFiles,
    ) -> Result<Option<(CaseResult, Outputs<'static>, Option<NextPass>)>> {
        let judge = self.prepared.judge;
        let (Checker::Interactor(helper), Some(interactor)) =
            (judge.problem.rules.checker_for(&test.checker), &judge.interactor)
        else {
            return Ok(None);
        };
        let runnable = self.runnable()?;
        let converse = |runner: &mut Self| {
            interact::converse(interactor, helper, test, feedback, |stdin, stdout| {
                runner.execute(test, runnable, Stdin::Pipe(stdin), Stdout::Pipe(stdout))
            })
        };
        let (mut dialogue, rerun) = self.rerun_if_loaded(test, converse, |dialogue| &dialogue.execution)?;
        let mut result = self.result(test, &dialogue.execution, runnable, rerun)?;
        self.explain(test, &Outputs::default(), &mut result);
        let outputs = Outputs { stdout: std::mem::take(&mut dialogue.written).into(), ..Outputs::default() };
        let next_pass = dialogue.blame(&mut result)?;
        Ok(Some((result, outputs, next_pass)))
    }

    fn run<'t>(&mut self, test: &'t TestData) -> Result<(CaseResult, Outputs<'t>)> {
        if let Implementation::Outputs(outputs) = &self.prepared.implementation {
            return outputs.read(&test.name, &self.prepared.limits);
        }
        if let Implementation::Builtin(builtin) = self.prepared.implementation {
            let (started, name) = (Instant::now(), &test.name);
            let output = builtin
                .solve(test.stdin())
                .map_err(|cause| Error::input(format!("the input of {name} is invalid: {cause}")))?;
            let time = milliseconds(started.elapsed());
            let result = CaseResult { cpu_ms: time, wall_ms: time, ..CaseResult::new(name, Verdict::Accepted, None) };
            return Ok((result, Outputs { stdout: output.into(), ..Outputs::default() }));
        }
        let runnable = self.runnable()?;
        let run = |runner: &mut Self| runner.execute_on_input(test, runnable, runner.prepared.is_typed);
        let ((execution, stdout), rerun) = self.rerun_if_loaded(test, run, |(execution, _)| execution)?;
        let mut result = self.result(test, &execution, runnable, rerun)?;
        let rules = &self.prepared.judge.problem.rules;
        if rules.counts_stderr_as_output {
            verdict::limit_all_output(&mut result, stdout.len() as u64 + execution.stderr_size, &rules.limits);
        }
        let Execution { ending, stderr, files, typed_at, .. } = execution;
        let steady = |output: Vec<u8>| runnable.without_build_folder(&output).unwrap_or(output);
        let stdout = if let Cow::Owned(stdout) = stdout { steady(stdout).into() } else { stdout };
        let exit_code = if let Ending::Exited(code) = ending { code } else { 0 };
        Ok((result, Outputs { stdout, stderr: steady(stderr), files, exit_code, typed_at }))
    }

    pub(super) fn runnable(&self) -> Result<&'c Runnable> {
        let artifact = self
            .prepared
            .artifact()
            .ok_or_else(|| Error::judge("the built-in reference cannot talk to an interactor"))?;
        artifact.runnable(self.prepared.judge.context).map_err(|_| Error::judge("the program has not been built"))
    }

    /// Runs once, and again alone if load may be what made it time out. Says whether it ran again.
    fn rerun_if_loaded<T>(
        &mut self,
        test: &TestData,
        run: impl Fn(&mut Self) -> Result<T>,
        execution: impl Fn(&T) -> &Execution,
    ) -> Result<(T, bool)> {
        let context = self.prepared.judge.context;
        let first = context.among_others(|| run(self))?;
        if !verdict::may_be_load(execution(&first), &self.prepared.limits_for(test)) {
            return Ok((first, false));
        }
        Ok((context.alone(|| run(self))?, true))
    }

    /// Also gives stdout.
    fn execute_on_input<'t>(
        &mut self,
        test: &'t TestData,
        runnable: &Runnable,
        is_typed: bool,
    ) -> Result<(Execution, Cow<'t, [u8]>)> {
        let (input, mut output) = (test.stdin(), Follower::of(test.answer()));
        // At a terminal even the last line ends with the Enter key.
        let completed =
            (is_typed && input.last().is_some_and(|&last| last != b'\n')).then(|| [input, &b"\n"[..]].concat());
        let stdin = if is_typed { Stdin::Typed(completed.as_deref().unwrap_or(input)) } else { Stdin::Bytes(input) };
        let execution = self.execute(test, runnable, stdin, Stdout::Streamed(Box::new(&mut output)))?;
        Ok((execution, output.into_output()))
    }

    fn execute(
        &mut self,
        test: &TestData,
        runnable: &Runnable,
        stdin: Stdin<'_>,
        stdout: Stdout<'_>,
    ) -> Result<Execution> {
        let limits = self.prepared.limits_for(test);
        let limits = self.allowance.thresholds(&limits, verdict::thresholds(&limits, runnable));
        self.in_cell(test, runnable, limits, |cell| launch::run(cell, test, runnable, stdin, stdout))
    }

    /// One run that is stopped at exactly these limits, and whose stdout is kept.
    pub(super) fn execute_within(&mut self, test: &TestData, runnable: &Runnable, limits: Limits) -> Result<Execution> {
        self.in_cell(test, runnable, limits, |cell| {
            launch::run(cell, test, runnable, Stdin::Bytes(test.stdin()), Stdout::Kept)
        })
    }

    fn in_cell(
        &mut self,
        test: &TestData,
        runnable: &Runnable,
        limits: Limits,
        run: impl FnOnce(&mut Cell) -> Result<Execution>,
    ) -> Result<Execution> {
        let judge = self.prepared.judge;
        let settings = CellSettings::new(test, runnable, limits, self.prepared.may_start_children(runnable));
        launch::in_cell(judge.context, &mut self.cell, settings, runnable, &judge.problem.rules.readable, run)
    }

    fn result(&self, test: &TestData, execution: &Execution, runnable: &Runnable, rerun: bool) -> Result<CaseResult> {
        let result = verdict::of_run(test, execution, &self.prepared.limits_for(test), runnable);
        let context = self.prepared.judge.context;
        match self.prepared.artifact().map(|artifact| &artifact.recipe) {
            Some(recipe) if execution.succeeded() => recipe.note_success(),
            // A runtime that is broken, or too old for the driver, fails every program in this way.
            Some(recipe) if matches!(result.verdict, Verdict::RunTimeError | Verdict::Accepted) => {
                context.among_others(|| recipe.check_runtime(&context.sandbox))?;
            }
            _ => {}
        }
        // Where a program was stopped is a matter of chance, and the report is to be the same on every run.
        let is_repeatable =
            matches!(result.verdict, Verdict::Accepted | Verdict::RunTimeError) && !execution.stderr.is_empty();
        let stderr = is_repeatable.then(|| wording::last_lines(&runnable.tidy(&execution.stderr))).flatten();
        Ok(CaseResult { rerun, stderr, ..result })
    }

    /// Adds to the message of a failure its well-known cause, if it has one.
    fn explain(&mut self, test: &TestData, outputs: &Outputs, result: &mut CaseResult) {
        let prepared = self.prepared;
        let (Some(artifact), Ok(runnable)) = (prepared.artifact(), self.runnable()) else { return };
        let (runner, checker) = (RefCell::new(self), prepared.judge.checker(test));
        let works_if_typed = || {
            let run = || runner.borrow_mut().execute_on_input(test, runnable, true);
            prepared.judge.context.among_others(run).is_ok_and(|(execution, _)| execution.succeeded())
        };
        let could_be_typed =
            !prepared.is_typed && prepared.judge.interactor.is_none() && test.stdin().trim_ascii().contains(&b'\n');
        let is_compared = checker.helper().is_none()
            && prepared.judge.interactor.is_none()
            && test.invocation.target == Target::Program
            && !artifact.recipe.is_function()
            && (result.diff.is_some() || result.verdict != Verdict::WrongAnswer);
        let given =
            test.invocation.files.iter().map(|(name, _)| name).chain(runnable.data_files.iter().map(|it| &it.0));
        let evidence = Evidence {
            messages: result.stderr.as_deref().unwrap_or_default(),
            sources: artifact.recipe.sources().collect(),
            stdout: &outputs.stdout,
            answer: test
                .expected
                .stdout()
                .filter(|_| is_compared && result.details().diffs.is_empty())
                .map(|answer| (&**answer, checker)),
            files: given.map(String::as_str).collect(),
            lacks_library: result.lacks_library,
            may_start_children: prepared.may_start_children(runnable) || test.invocation.script.is_some(),
            works_if_typed: could_be_typed.then_some(&works_if_typed),
        };
        if let Some((sentence, message)) = causes::explain(result.verdict, &evidence).zip(result.message.as_mut()) {
            *message += &format!("; {sentence}");
            // Crashes with different causes are different mistakes.
            result.symptom.get_or_insert_with(|| verdict::symptom(&sentence));
        }
    }
}

/// Gives a failure the dialogue, or else what the program had printed when it crashed.
fn show_output(test: &TestData, outputs: &Outputs, result: &mut CaseResult) {
    let was_stopped = !matches!(result.verdict, Verdict::WrongAnswer | Verdict::RunTimeError);
    if let Some(dialogue) = preview::dialogue(test.stdin(), &outputs.stdout, &outputs.typed_at, was_stopped) {
        result.details_mut().dialogue = Some(dialogue);
    } else if result.verdict == Verdict::RunTimeError && test.invocation.target == Target::Program {
        let end = &outputs.stdout[outputs.stdout.len().saturating_sub(16 << 10)..];
        result.details_mut().stdout = wording::last_lines(&text::printable(end));
    }
}
