//! The progress bar, which is drawn on stderr and only on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::console::Console;
use crate::model::{Event, Listener};
use crate::text;

/// Calls `work` with a listener that shows its events.
pub fn shown<T>(work: impl FnOnce(Listener<'_>) -> T) -> T {
    let style = ProgressStyle::with_template("{bar:20} {pos}/{len} cases  {elapsed}  {prefix}{wide_msg}");
    let bar = ProgressBar::new(0)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(std::time::Duration::from_millis(200));
    }
    work(&|event| match event {
        Event::Step(step) => {
            bar.set_position(0);
            bar.set_length(0);
            bar.set_prefix(format!("{}  ", text::one_line(step.as_bytes())));
            bar.set_message("");
        }
        Event::Planned { cases } => bar.inc_length(cases as u64),
        Event::Started { submission } => bar.set_message(text::one_line(submission.as_bytes())),
        Event::Judged { cases } => bar.inc(cases as u64),
        Event::Warning(warning) => bar.suspend(|| warn(warning)),
    })
}

pub fn warn(warning: &str) {
    let style = anstyle::AnsiColor::Yellow.on_default().bold();
    let _ = Console::Stderr.print(&format!("{style}warning:{style:#} {}\n", text::printable(warning.as_bytes())));
}
