//! `adjudge grade --watch`.

mod saves;

use std::path::{Component, Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use self::saves::Saves;
use super::console::{Console, is_stdout};
use super::exit::Exit;
use super::machine;
use super::outputs::Outputs;
use crate::error::{Error, Result};
use crate::model::{Cancel, Problem, Run};
use crate::work_folder::WorkFolder;

/// The first thing printed. A file that has it is this command's own log.
const BANNER: &str = "adjudge is watching these files, and grades again after each save:";
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";
/// Under a report: an empty line, the line that says what happens next, and the cursor's.
const LINES_BELOW: usize = 3;
/// How soon Ctrl-C, or the end of a run, is noticed.
const TICK: Duration = Duration::from_millis(50);
/// How long the files must stay as they are before a save counts as finished.
const QUIET: Duration = Duration::from_millis(100);
/// How long a file that was named may be away, as while an editor replaces it, before that is reported.
const ABSENCE: Duration = Duration::from_secs(1);
/// A file that never stops changing must not put grading off for ever.
const LONGEST_SAVE: Duration = Duration::from_secs(3);

/// Grades until Ctrl-C. `given` are the files and folders on the command line.
pub fn run(
    given: &[PathBuf],
    outputs: &Outputs,
    load: impl Fn() -> Result<(Vec<Problem>, WorkFolder)>,
    grade: impl Fn(Vec<Problem>, WorkFolder, &Cancel) -> Result<Run> + Sync,
) -> Result<Exit> {
    if let Some((flag, _)) = outputs.targets().find(|(_, path)| is_stdout(path)) {
        return Err(Error::input(format!("--watch prints its own report to stdout, so {flag} needs a file")));
    }
    // At the start, a missing file is a mistake in the command, which no save would mend.
    given.iter().try_for_each(|path| path.metadata().map(drop).map_err(|cause| Error::unreadable(path, cause)))?;
    let stop = machine::cancel_on_signal();
    let names: Vec<_> = given.iter().map(|path| crate::text::one_line(path.to_string_lossy().as_bytes())).collect();
    Console::Stdout.print(&format!("{BANNER} {}\n", names.join(", ")))?;
    let reports = outputs.targets().map(|(_, path)| path.to_owned());
    let written: Vec<PathBuf> = reports.chain(crate::cache::folder()).chain([std::env::temp_dir()]).collect();
    let mut saves = Saves::new(given, &written, BANNER);
    let mut number = 0;
    while !stop.is_requested() {
        let outcome = match load() {
            Ok((problems, folder)) => {
                saves.also_watch(problems.iter().flat_map(|problem| paths_elsewhere(problem, &folder)));
                unless_saved(&mut saves, &stop, |cancel| grade(problems, folder, cancel))
            }
            Err(error) => (!saves.have_changed()).then_some(Err(error)),
        };
        if let Some(outcome) = outcome {
            number += 1;
            show(number, outcome, outputs, &stop)?;
            while !stop.is_requested() && !saves.have_changed_by_now() {
                thread::sleep(TICK);
            }
            if !stop.is_requested() {
                Console::Stdout.print("A file has changed, so the result above is out of date. Grading again…\n")?;
            }
        }
        wait_for_end_of_save(&mut saves, given, &stop);
    }
    Ok(Exit::Interrupted)
}

/// What a problem reads outside its own folder, but for what loading put into `work`, which goes when the run ends.
fn paths_elsewhere<'a>(problem: &'a Problem, work: &'a WorkFolder) -> impl Iterator<Item = &'a Path> {
    let is_own = |path: &Path| {
        path.strip_prefix(&problem.path).is_ok_and(|rest| rest.components().all(|part| part != Component::ParentDir))
    };
    problem
        .paths()
        .chain(problem.examples.as_deref())
        .filter(move |path| !is_own(path) && !path.starts_with(work.path()))
}

/// What `work` gives, or `None` if a save or Ctrl-C comes first. Either of those cancels it.
fn unless_saved<T: Send>(saves: &mut Saves, stop: &Cancel, work: impl FnOnce(&Cancel) -> T + Send) -> Option<T> {
    let cancel = Cancel::default();
    let outcome = thread::scope(|scope| {
        let worker = scope.spawn(|| work(&cancel));
        while !worker.is_finished() {
            if !cancel.is_requested() && (stop.is_requested() || saves.have_changed_by_now()) {
                cancel.request();
            }
            thread::sleep(TICK);
        }
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    (!cancel.is_requested() && !stop.is_requested() && !saves.have_changed()).then_some(outcome)
}

fn wait_for_end_of_save(saves: &mut Saves, given: &[PathBuf], stop: &Cancel) {
    let start = Instant::now();
    while !stop.is_requested() && start.elapsed() < LONGEST_SAVE {
        thread::sleep(QUIET);
        let may_come_back = start.elapsed() < ABSENCE && given.iter().any(|path| !path.exists());
        if !saves.have_changed() && !may_come_back {
            break;
        }
    }
}

/// An error is shown as a report is, since the next save may mend it.
fn show(number: usize, outcome: Result<Run>, outputs: &Outputs, stop: &Cancel) -> Result<()> {
    let (console, dim) = (Console::Stdout, anstyle::Style::new().dimmed());
    let height = console.height();
    // The line break remains where escape codes are left out, as under `NO_COLOR`.
    console.print(&format!("\n{}", if height.is_some() { CLEAR_SCREEN } else { "" }))?;
    let room = height.map(|height| height.saturating_sub(LINES_BELOW));
    if let Err(error) = outcome.and_then(|run| outputs.write_brief(&run, stop, room)) {
        console.print_error(&error)?;
    }
    console.print(&format!("\n{dim}Run {number} is done. Save to grade again, or press Ctrl-C to stop.{dim:#}\n"))
}
