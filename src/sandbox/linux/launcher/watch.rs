//! Watches one program from its start to its end, and stops it at a limit.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;

use super::Launcher;
use super::case::Case;
use super::process_tree::ProcessTree;
use super::spawn::{self, Request, Start};
use super::streams::Streams;
use super::supervisor::{self, DeniedRequests};
use super::warm::WarmStarter;
use crate::model::units::GIB;
use crate::model::{Breach, Limits};
use crate::sandbox::native::wire::{CaseLayout, End, Outcome, Wire};
use crate::sandbox::stopwatch::Stopwatch;
use crate::sandbox::typed_input::{self, TypedInput};

/// The time between checks of CPU time and memory.
const TICK: Duration = Duration::from_millis(5);
/// For limits as wide as a build's, which take far longer to overshoot.
const WIDE_TICK: Duration = Duration::from_millis(25);
/// Costlier checks are made once in this many ticks.
const SLOW_TICK: u32 = 10;

/// The wall limit leaves out time spent waiting for a core, but only up to this.
pub fn longest_run(limits: &Limits) -> Duration {
    limits.wall_time() * 8
}

pub fn run(
    launcher: &Launcher,
    request: &Request<'_>,
    layout: CaseLayout,
    warm_starter: &mut WarmStarter,
    wire: &mut Wire,
    buffer: &mut [u8],
) -> io::Result<Outcome> {
    let mut files = wire.take_files();
    let case = &Case::new(layout, &mut files);
    let stdin = files.first().ok_or_else(|| io::Error::other("too many files are open"))?;
    let typed = case.layout.is_typed.then(|| TypedInput::new(stdin.try_clone()?.into())).transpose()?;
    let streams = Streams::new(launcher.setup.limits.output)?;
    let stdout = files.get(1).unwrap_or(&streams.stdout.writer);
    let stdin = typed.as_ref().map_or(stdin.as_fd(), |typed| typed.reader.as_fd());
    let standard = [stdin, stdout.as_fd(), streams.stderr.writer.as_fd()];
    let copy = warm_starter.start(launcher, standard, case, wire)?;
    if copy.is_none() {
        case.place_files(launcher)?;
    }
    let stopwatch = Stopwatch::start();
    let (pid, pidfd) = match copy.map_or_else(|| spawn::start(launcher, request, standard), Ok)? {
        Start::Running { pid, pidfd } => (pid, pidfd),
        Start::NotExecutable(code) => {
            launcher.scratch.empty()?;
            return Ok(Outcome { end: End::NotExecutable(code), ..Outcome::default() });
        }
    };
    drop(files);
    let tree = ProcessTree::new(pid, launcher.may_have_children());
    let (denied, outcome) = Default::default();
    let mut watch =
        Watch { launcher, case, typed, tree, streams, denied, outcome, stopwatch, ticks: 0, was_over_memory: false };
    let breach = watch.until_the_end(&pidfd, wire, buffer)?;
    watch.conclude(breach, wire, buffer)
}

struct Watch<'a> {
    launcher: &'a Launcher,
    case: &'a Case,
    typed: Option<TypedInput>,
    tree: ProcessTree,
    streams: Streams,
    denied: DeniedRequests,
    /// What the checks have seen so far.
    outcome: Outcome,
    stopwatch: Stopwatch,
    ticks: u32,
    /// Whether several processes were together over the memory limit at the last check.
    was_over_memory: bool,
}

impl Watch<'_> {
    fn until_the_end(&mut self, pidfd: &OwnedFd, wire: &mut Wire, buffer: &mut [u8]) -> io::Result<Option<Breach>> {
        let limits = &self.launcher.setup.limits;
        let tick = if limits.memory >= GIB && limits.time >= Duration::from_secs(10) { WIDE_TICK } else { TICK };
        let mut next_check = Instant::now() + TICK;
        loop {
            let is_typing = self.typed.as_ref().is_some_and(|typed| !typed.is_finished());
            let until = if is_typing { next_check.min(Instant::now() + typed_input::INTERVAL) } else { next_check };
            let [ended, abandoned, referred, stdout, stderr] = self.wait(pidfd, wire, until)?;
            if abandoned {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            if stdout || stderr {
                self.streams.pump(wire, buffer)?;
            }
            let due = Instant::now() >= next_check;
            if ended || due {
                self.tree.reap()?;
            }
            if self.tree.status.is_some() || self.streams.breach().is_some() {
                return Ok(self.streams.breach());
            }
            if referred {
                supervisor::answer(self.launcher, &self.tree, &mut self.denied)?;
            } else if is_typing {
                self.type_input(wire, buffer)?;
            }
            if due {
                if let Some(breach) = self.check() {
                    return Ok(Some(breach));
                }
                next_check = Instant::now() + tick;
            }
        }
    }

    fn type_input(&mut self, wire: &mut Wire, buffer: &mut [u8]) -> io::Result<()> {
        let Self { typed: Some(typed), tree, streams, .. } = self else { return Ok(()) };
        let printed = || {
            // The program has been kept waiting for two looks.
            streams.held_up += 2 * typed_input::INTERVAL;
            streams.pump(wire, buffer).map(|_| streams.printed)
        };
        typed.advance(|| tree.is_idle(), printed)
    }

    fn wait(&self, pidfd: &OwnedFd, wire: &Wire, until: Instant) -> io::Result<[bool; 5]> {
        let listener = self.launcher.listener.as_ref().map_or(pidfd.as_fd(), AsFd::as_fd);
        // Most programs end within the first tick with their output still in the pipes, at the cost of one wake-up.
        let output = if self.ticks == 0 { PollFlags::empty() } else { PollFlags::IN };
        let mut sources = [
            PollFd::new(pidfd, PollFlags::IN),
            PollFd::new(wire.socket(), PollFlags::IN),
            PollFd::new(&listener, PollFlags::IN),
            PollFd::new(&self.streams.stdout.reader, output),
            PollFd::new(&self.streams.stderr.reader, output),
        ];
        let timeout =
            Timespec { tv_sec: 0, tv_nsec: until.saturating_duration_since(Instant::now()).subsec_nanos().into() };
        retry_on_intr(|| poll(&mut sources, Some(&timeout)))?;
        Ok(sources.map(|source| !source.revents().is_empty()))
    }

    fn check(&mut self) -> Option<Breach> {
        let limits = &self.launcher.setup.limits;
        self.ticks += 1;
        let slow = self.ticks.is_multiple_of(SLOW_TICK);
        let usage = self.tree.usage();
        let mut memory = usage.resident;
        if usage.processes > 1 {
            // A child that has yet to exec shows all its parent's memory as its own,
            // so the limit must be exceeded at two checks in a row.
            memory = if memory > limits.memory { self.tree.proportional_memory() } else { 0 };
            if !std::mem::replace(&mut self.was_over_memory, memory > limits.memory) {
                memory = 0;
            }
        }
        if memory > limits.memory {
            self.outcome.memory = memory;
            Some(Breach::Memory)
        } else if usage.cpu > limits.time {
            self.outcome.cpu = usage.cpu;
            Some(Breach::Cpu)
        } else if usage.threads > limits.threads.into() {
            Some(Breach::Threads)
        } else if slow && let Some(breach) = self.launcher.scratch.breach_so_far() {
            Some(breach)
        } else {
            self.is_out_of_time(slow).then_some(Breach::Wall)
        }
    }

    fn is_out_of_time(&mut self, slow: bool) -> bool {
        let limits = &self.launcher.setup.limits;
        let elapsed = self.stopwatch.read(self.streams.held_up);
        if elapsed <= limits.wall_time() {
            if slow {
                // Threads that end before the limit have waited too.
                self.tree.starvation();
            }
            return false;
        }
        self.outcome.starved = self.tree.starvation().map(|waited| waited.min(elapsed));
        elapsed - self.outcome.starved.unwrap_or_default() > limits.wall_time() || elapsed > longest_run(limits)
    }

    fn conclude(mut self, breach: Option<Breach>, wire: &mut Wire, buffer: &mut [u8]) -> io::Result<Outcome> {
        let wall = self.stopwatch.read(self.streams.held_up) + self.streams.held_up;
        self.tree.end()?;
        let late_breach = self.streams.finish(wire, buffer)?;
        let files = self.case.send_files(self.launcher, wire, buffer)?;
        let typed_at = self.typed.map(TypedInput::finish).unwrap_or_default();
        let scratch_breach = self.launcher.scratch.empty()?;
        let status = self.tree.status.ok_or_else(|| io::Error::other("a program was lost"))?;
        let end = match breach.or(late_breach).or(scratch_breach) {
            Some(breach) => End::Stopped(breach),
            None if libc::WIFSIGNALED(status) && libc::WTERMSIG(status) == libc::SIGXFSZ => {
                End::Stopped(Breach::Scratch)
            }
            None if status == 0 => End::Success,
            None if self.denied.thread => End::Stopped(Breach::Threads),
            None => End::Failure(status),
        };
        let (cpu, memory) = (self.tree.cpu.max(self.outcome.cpu), self.tree.memory.max(self.outcome.memory));
        Ok(Outcome {
            end,
            cpu,
            wall,
            memory,
            starved: self.outcome.starved,
            refused_memory: self.denied.memory,
            files,
            typed_at,
        })
    }
}
