//! The words for how a run ended, and the part of its output that a message quotes.

use crate::model::units::{show_size, show_time};
use crate::model::{Breach, Ending, ExitCode, Limits};
use crate::text;

const LAST_LINES: usize = 12;

/// What follows "it" in a message. It has no measured figure, so it is the same on every run.
pub(super) fn ending_in_words(ending: &Ending, limits: &Limits) -> String {
    match ending {
        Ending::Exited(code) => format!("ended with exit code {code}"),
        Ending::Signalled(signal) => {
            let meaning = match signal.as_str() {
                "SIGSEGV" | "SIGBUS" | "exception 0xC0000005" => {
                    " (it used memory that is not its own, as with an index out of range)"
                }
                "SIGABRT" | "exception 0xC0000409" => {
                    " (it aborted, as after a failed assertion or an uncaught exception)"
                }
                "SIGFPE" | "exception 0xC0000094" | "exception 0xC0000095" => {
                    " (an arithmetic fault, such as a division by zero)"
                }
                "SIGILL" | "SIGTRAP" | "exception 0xC000001D" | "exception 0x80000003" => {
                    " (an illegal instruction, as when a function ends without returning its value)"
                }
                "exception 0xC00000FD" => " (its stack overflowed, as in a recursion that is too deep)",
                "exception 0xC0000374" => " (it damaged the heap, as by freeing a block twice)",
                _ => "",
            };
            format!("was killed by {signal}{meaning}")
        }
        Ending::NotExecutable(cause) => format!("could not be started: {cause}"),
        Ending::Stopped(Breach::Cpu) => format!("used more than {} of CPU time", show_time(limits.time)),
        Ending::Stopped(Breach::Wall) => {
            format!(
                "was still running after {} by the wall clock; is it asleep or waiting?",
                show_time(limits.wall_time())
            )
        }
        Ending::Stopped(Breach::Memory) => format!("needed more than {} of memory", show_size(limits.memory)),
        Ending::Stopped(Breach::Stdout) => format!("printed more than {}", show_size(limits.output)),
        Ending::Stopped(Breach::Stderr) => "printed without end to stderr".into(),
        Ending::Stopped(Breach::Scratch) => format!("wrote more than {} to files", show_size(limits.scratch)),
        Ending::Stopped(Breach::ScratchFiles) => {
            format!("created more than {} files", crate::sandbox::MOST_SCRATCH_FILES)
        }
        Ending::Stopped(Breach::Threads) => format!("started more than {} threads", limits.threads),
    }
}

pub(super) fn other_exit_code(code: i32, wanted: ExitCode) -> String {
    match wanted {
        ExitCode::Nonzero => "it ended with exit code 0, and should end with another".to_owned(),
        _ => format!("it ended with exit code {code}, and should end with {wanted}"),
    }
}

/// The end of an output, unless it is empty.
pub(super) fn last_lines(output: &str) -> Option<String> {
    let shorten = |line: &str| match line.char_indices().nth_back(100) {
        Some((end, _)) if end > 400 => text::clip(line, 100) + &line[end..],
        _ => line.to_owned(),
    };
    let mut lines: Vec<String> = output.trim_end().lines().rev().take(LAST_LINES).map(shorten).collect();
    lines.reverse();
    (!lines.is_empty()).then(|| lines.join("\n"))
}
