//! The rules that turn the facts of a run into a verdict, before any output is looked at.

use super::TestData;
use super::wording::{ending_in_words, other_exit_code};
use crate::language::Runnable;
use crate::model::units::{KIB, milliseconds};
use crate::model::{Breach, CaseResult, Ending, Execution, ExitCode, Limits, Verdict};

/// A program may run on to this share of its time limit, which tells a narrow miss from a clear one.
const GRACE: f64 = 1.25;
const CLOSE_TIME: f64 = 0.8;
const CLOSE_MEMORY: f64 = 0.9;
/// A wall timeout counts as disturbed if the program waited this share of the time for a core.
const BUSY: f64 = 0.1;

/// Where the runner ends a program that is judged by `limits`.
pub(super) fn thresholds(limits: &Limits, runnable: &Runnable) -> Limits {
    Limits {
        time: limits.time.mul_f64(GRACE),
        wall: Some(limits.wall_time()),
        memory: limits.memory + runnable.memory_allowance,
        ..*limits
    }
}

/// Whether other work on the machine could be what made this a timeout.
pub(super) fn may_be_load(execution: &Execution, limits: &Limits) -> bool {
    match execution.ending {
        Ending::Stopped(Breach::Wall) => execution.starved.is_none_or(|starved| starved > execution.wall.mul_f64(BUSY)),
        Ending::Stopped(_) => false,
        _ => execution.cpu > limits.time,
    }
}

/// The result of a run by its figures and its ending. Accepted means only that its output is worth checking.
pub(super) fn of_run(test: &TestData, execution: &Execution, limits: &Limits, runnable: &Runnable) -> CaseResult {
    let memory_limit = limits.memory + runnable.memory_allowance;
    let ending = || format!("it {}", ending_in_words(&execution.ending, limits));
    let failed = !execution.succeeded();
    let (verdict, message) = match execution.ending {
        Ending::Stopped(Breach::Cpu | Breach::Wall) => (Verdict::TimeLimitExceeded, Some(ending())),
        Ending::Stopped(Breach::Memory) => (Verdict::MemoryLimitExceeded, Some(ending())),
        Ending::Stopped(Breach::Stdout | Breach::Stderr | Breach::Scratch | Breach::ScratchFiles) => {
            (Verdict::OutputLimitExceeded, Some(ending()))
        }
        Ending::Stopped(Breach::Threads) => (Verdict::RunTimeError, Some(ending())),
        _ if runnable.failed_for_sanitizer(execution) => {
            let cause =
                "it was built with a sanitizer, which cannot run under the usual limits; build it without `-fsanitize`";
            (Verdict::JudgeError, Some(cause.into()))
        }
        _ if execution.memory > memory_limit
            || failed && (execution.oversized_allocation || runnable.ran_out_of_memory(execution)) =>
        {
            (
                Verdict::MemoryLimitExceeded,
                Some(format!("it {}", ending_in_words(&Ending::Stopped(Breach::Memory), limits))),
            )
        }
        _ if execution.cpu > limits.time => {
            (Verdict::TimeLimitExceeded, Some(format!("it {}", ending_in_words(&Ending::Stopped(Breach::Cpu), limits))))
        }
        // Ending with 0 is no crash, whatever the case wants. That is left to the comparison.
        Ending::Exited(code) if code == 0 || test.expected.exit_code.allows(code) => (Verdict::Accepted, None),
        Ending::Exited(code) if test.expected.exit_code != ExitCode::default() => {
            (Verdict::RunTimeError, Some(other_exit_code(code, test.expected.exit_code)))
        }
        _ => (Verdict::RunTimeError, Some(ending())),
    };
    // A command that runs in a repository may need a module, a hidden file or an empty folder that is not here.
    let is_in_repository = test.invocation.script.as_ref().is_some_and(|script| script.program.is_none());
    let lacks_something = |said: &str| {
        names_missing_library(said)
            || is_in_repository
                && ["No module named", "No such file or directory", "command not found"]
                    .iter()
                    .any(|sign| said.contains(sign))
    };
    let is_close = execution.cpu >= limits.time.mul_f64(CLOSE_TIME)
        || execution.memory as f64 >= memory_limit as f64 * CLOSE_MEMORY;
    CaseResult {
        cpu_ms: milliseconds(execution.cpu),
        wall_ms: milliseconds(execution.wall),
        memory_kib: execution.memory / KIB,
        close: is_close && !matches!(execution.ending, Ending::Stopped(_)),
        lacks_library: failed
            && matches!(verdict, Verdict::RunTimeError | Verdict::Accepted)
            && lacks_something(&String::from_utf8_lossy(&execution.stderr)),
        is_wall_timeout: execution.ending == Ending::Stopped(Breach::Wall),
        ..CaseResult::new(&test.name, verdict, message)
    }
}

/// Fails a run that has not failed otherwise, if what it `printed` to stdout and stderr together is over the limit.
pub(super) fn limit_all_output(result: &mut CaseResult, printed: u64, limits: &Limits) {
    if result.verdict == Verdict::Accepted && printed > limits.output {
        let cause = format!("it {}, counting stderr", ending_in_words(&Ending::Stopped(Breach::Stdout), limits));
        (result.verdict, result.message) = (Verdict::OutputLimitExceeded, Some(cause));
    }
}

/// Whether a runtime or a compiler says that a library is missing. A student can print these words too, so they never
/// change a verdict: they only keep a result out of the cache, and have the teacher look.
pub(super) fn names_missing_library(said: &str) -> bool {
    const SIGNS: [&str; 15] = [
        "ModuleNotFoundError",
        "ImportError",
        "Cannot find module",
        "ERR_MODULE_NOT_FOUND",
        "NoClassDefFoundError",
        "error while loading shared libraries",
        "error: package ",
        "' file not found",
        "cannot find -l",
        "no required module provides package",
        "missing go.sum entry",
        "Could not find module",
        "cannot load such file",
        "you may need to install the",
        "there is no package called",
    ];
    let lacks_header = |line: &str| line.contains("fatal error: ") && line.ends_with("No such file or directory");
    // Python finds the module then, and it is mostly the student's own.
    let has_sign =
        |line: &str| SIGNS.into_iter().any(|sign| line.contains(sign)) && !line.contains("cannot import name");
    said.lines().any(|line| has_sign(line) || lacks_header(line))
}

/// See [`CaseResult::symptom`].
pub(super) fn symptom(cause: &str) -> String {
    blake3::hash(cause.as_bytes()).to_hex()[..12].to_owned()
}
