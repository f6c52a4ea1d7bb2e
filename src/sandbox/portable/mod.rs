//! The runner for any system: limits and measurement, with no confinement.
//!
//! The streams are unnamed files, so that no thread has to feed them and a leftover child cannot hold up the result.

#[cfg(windows)]
mod job;
mod line_ends;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Stdio};
use std::thread::sleep;
use std::time::Duration;

use super::stopwatch::Stopwatch;
use super::transcript::{STDERR_LIMIT, Transcript};
use super::typed_input::{self, TypedInput};
use super::working_files::WorkingFiles;
use super::{Launch, Stdin, case_files, charge_overtime, environment};
use crate::error::{Error, Result};
use crate::model::{Breach, Cancel, Ending, Execution, Limits, NoFile};

pub struct Cell {
    limits: Limits,
    working_files: WorkingFiles,
    /// Where scratch folders are made.
    work: PathBuf,
    cancel: Cancel,
}

/// What the system tells of a process that has ended.
struct Exit {
    ending: Ending,
    cpu: Duration,
    memory: u64,
}

/// What a running program has used so far. A figure that the system does not tell is zero.
#[derive(Default, Clone, Copy)]
struct Usage {
    cpu: Duration,
    memory: u64,
    processes: u32,
}

impl Usage {
    fn breach(self, limits: &Limits) -> Option<Breach> {
        let exceeded = [
            (self.memory > limits.memory, Breach::Memory),
            (self.cpu > limits.time, Breach::Cpu),
            (self.processes > limits.threads, Breach::Threads),
        ];
        exceeded.into_iter().find_map(|(is_exceeded, breach)| is_exceeded.then_some(breach))
    }
}

impl Cell {
    pub fn new(limits: Limits, working_files: WorkingFiles, work: &Path, cancel: Cancel) -> Self {
        Self { limits, working_files, work: work.to_owned(), cancel }
    }

    pub fn run(&mut self, command: Launch<'_>, sink: &mut dyn Write) -> Result<Execution> {
        let (program, execution) = (&command.argv[0], self.attempt(command, sink));
        if self.cancel.is_requested() {
            return Err(Error::interrupted());
        }
        let name = Path::new(program).file_name().unwrap_or(program);
        execution.map_err(|cause| Error::judge(format_args!("cannot run `{}`: {cause}", name.display())))
    }

    fn attempt(&self, command: Launch<'_>, sink: &mut dyn Write) -> io::Result<Execution> {
        let scratch = tempfile::Builder::new().prefix("scratch-").tempdir_in(&self.work)?;
        self.working_files.place_in(scratch.path())?;
        for (name, contents) in command.case.files {
            case_files::place(scratch.path(), name, *contents, |path| std::fs::remove_file(path))?;
        }
        let (mut stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let mut process = process::Command::new(&command.argv[0]);
        process
            .args(&command.argv[1..])
            .args(command.case.arguments)
            .current_dir(command.folder.unwrap_or(scratch.path()));
        process.env_clear().envs(environment::whole(scratch.path(), command.default_env, command.env));
        let (stdin, mut typed) = input(command.stdin)?;
        process.stdin(stdin).stderr(stderr.try_clone()?);
        match command.stdout {
            Some(pipe) => process.stdout(pipe),
            None => process.stdout(stdout.try_clone()?),
        };

        let mut stopwatch = Stopwatch::start();
        let exit = match system::Process::start(process, &self.limits) {
            Ok(process) => self.watch(process, &mut stopwatch, &mut typed, &stdout, &stderr)?,
            Err(cause) if system::is_the_file_s_fault(&cause) && Path::new(&command.argv[0]).exists() => {
                Exit { ending: Ending::NotExecutable(cause.to_string()), cpu: Duration::ZERO, memory: 0 }
            }
            Err(cause) => return Err(cause),
        };
        let wall = stopwatch.read(Duration::ZERO);
        stdout.rewind()?;
        let mut stdout = stdout.take(self.limits.output);
        let stderr = read_ends(stderr)?;
        let mut room = self.limits.scratch;
        let mut collect = |name: &&str| {
            let (mut file, mut contents) = (case_files::open_left(scratch.path(), name, &mut room)?, Vec::new());
            file.read_to_end(&mut contents).map(|_| contents).map_err(|_| NoFile::Unreadable)
        };
        let mut execution = Execution {
            ending: exit.ending,
            cpu: exit.cpu,
            wall,
            starved: None,
            memory: exit.memory,
            oversized_allocation: false,
            stdout: Vec::new(),
            stderr_size: stderr.size(),
            stderr: stderr.into_bytes(),
            files: command.case.collect.iter().map(&mut collect).collect(),
            typed_at: typed.map(TypedInput::finish).unwrap_or_default(),
        };
        if cfg!(windows) {
            stdout.read_to_end(&mut execution.stdout)?;
            line_ends::undo_text_mode(&mut execution);
            sink.write_all(&std::mem::take(&mut execution.stdout))?;
        } else {
            io::copy(&mut stdout, sink)?;
        }
        charge_overtime(&mut execution, &self.limits);
        Ok(execution)
    }

    fn watch(
        &self,
        mut process: system::Process,
        stopwatch: &mut Stopwatch,
        typed: &mut Option<TypedInput>,
        stdout: &File,
        stderr: &File,
    ) -> io::Result<Exit> {
        loop {
            let elapsed = stopwatch.read(Duration::ZERO);
            let exit = process.poll()?;
            let breach = if stdout.metadata()?.len() > self.limits.output {
                Some(Breach::Stdout)
            } else if stderr.metadata()?.len() > STDERR_LIMIT {
                Some(Breach::Stderr)
            } else if exit.is_some() {
                None
            } else {
                let is_late = elapsed > self.limits.wall_time() || self.cancel.is_requested();
                process.usage()?.breach(&self.limits).or(is_late.then_some(Breach::Wall))
            };
            match (exit, breach) {
                (None, None) => match typed.as_mut().filter(|typed| !typed.is_finished()) {
                    Some(typed) => {
                        // Nothing tells here whether the program waits, so it gets each line once it has read the last.
                        typed.advance(|| true, || Ok(stdout.metadata()?.len()))?;
                        sleep(typed_input::INTERVAL);
                    }
                    None => sleep((elapsed / 8).min(Duration::from_millis(5))),
                },
                (Some(exit), None) => return Ok(exit),
                (Some(exit), Some(breach)) => return Ok(Exit { ending: Ending::Stopped(breach), ..exit }),
                (None, Some(breach)) => return Ok(Exit { ending: Ending::Stopped(breach), ..process.stop()? }),
            }
        }
    }
}

fn input(stdin: Stdin<'_>) -> io::Result<(Stdio, Option<TypedInput>)> {
    let stored = |bytes: &[u8]| {
        let mut file = tempfile::tempfile()?;
        file.write_all(bytes)?;
        file.rewind().map(|()| file)
    };
    Ok(match stdin {
        Stdin::Pipe(pipe) => (pipe.into(), None),
        Stdin::Bytes(bytes) => (stored(bytes)?.into(), None),
        Stdin::Typed(bytes) => {
            let typed = TypedInput::new(stored(bytes)?)?;
            (typed.reader.try_clone()?.into(), Some(typed))
        }
    })
}

fn read_ends(mut file: File) -> io::Result<Transcript> {
    file.rewind()?;
    let (mut reader, mut transcript) = (BufReader::new(file), Transcript::default());
    while !reader.fill_buf()?.is_empty() && !transcript.is_over_limit() {
        transcript.push(reader.buffer());
        reader.consume(reader.buffer().len());
    }
    Ok(transcript)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn run(script: &str, limits: Limits, cancel: Cancel) -> Result<Execution> {
        let argv = ["/bin/sh", "-c", script].map(Into::into);
        let launch = Launch {
            argv: &argv,
            default_env: &[],
            env: &[],
            folder: None,
            stdin: Stdin::Bytes(b"7\n"),
            stdout: None,
            case: Default::default(),
        };
        let (mut cell, mut stdout) =
            (Cell::new(limits, WorkingFiles::default(), &std::env::temp_dir(), cancel), Vec::new());
        cell.run(launch, &mut stdout).map(|execution| Execution { stdout, ..execution })
    }

    fn ending(script: &str, limits: Limits) -> Ending {
        run(script, limits, Cancel::default()).unwrap().ending
    }

    #[test]
    fn streams_and_the_exit_code_come_back_though_a_child_is_left() {
        let script = "read n; ls; echo $n; echo note >&2; (sleep 20; echo late) & exit 3";
        let execution = run(script, Limits::default(), Cancel::default()).unwrap();
        assert_eq!(execution.ending, Ending::Exited(3));
        assert_eq!((&execution.stdout[..], &execution.stderr[..]), (&b"7\n"[..], &b"note\n"[..]));
        assert!(execution.memory > 0);
    }

    #[test]
    fn each_limit_stops_the_program() {
        let limits = Limits { wall: Some(Duration::from_secs(20)), memory: 1 << 33, ..Limits::default() };
        let brief = Duration::from_millis(1);
        assert_eq!(ending("sleep 20", Limits { wall: Some(brief), ..limits }), Ending::Stopped(Breach::Wall));
        assert_eq!(ending("echo 12345", Limits { output: 5, ..limits }), Ending::Stopped(Breach::Stdout));
        let count = "n=0; while [ $n -lt 20000 ]; do n=$((n+1)); done";
        assert_eq!(ending(count, Limits { time: brief, ..limits }), Ending::Stopped(Breach::Cpu));
        assert_eq!(ending("kill -SEGV $$", limits), Ending::Signalled("SIGSEGV".into()));
    }

    #[test]
    fn an_interrupted_run_has_no_result() {
        let cancel = Cancel::default();
        cancel.request();
        assert_eq!(
            run("sleep 20", Limits::default(), cancel).unwrap_err().kind(),
            crate::error::ErrorKind::Interrupted
        );
    }
}
