//! Starts a program as a copy of an interpreter that is already up, and has yet to open the program.
//!
//! ```text
//! launcher ── template ── intermediate ── copy
//! ```
//!
//! The template is confined like any program. It talks to the launcher only by making calls that the filter refers,
//! and waiting in them, so there is no descriptor for a copy to inherit or reach:
//!
//! 1. Once up, the template makes the [`HANDSHAKE`], and is given the Landlock ruleset.
//! 2. It forks. That call waits until there is a case.
//! 3. The intermediate process forks and ends, which makes the copy the launcher's own child.
//!    The template returns to step 2.
//! 4. The copy enters a Landlock domain below the template's, so that it can neither signal nor inspect it.
//! 5. The copy makes the handshake, and is given the case's streams. No other process ever holds them. If the case has
//!    arguments, it is also given a file that starts with them, and the call returns their length.
//!
//! Forks are let through only during these steps, when no program is running. Anything unexpected ends them, before the
//! input has been touched, and the case starts cold.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, FromRawFd, OwnedFd};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{ioctl_fionread, retry_on_intr};

use super::case::Case;
use super::listener::{Call, Listener, Reply};
use super::spawn::{self, Request, Start};
use super::{Launcher, calls, landlock, process_tree};
use crate::sandbox::native::wire::{Setup, Wire};
use crate::sandbox::posix;

/// An option of `prctl` that the kernel does not have.
pub const HANDSHAKE: u32 = 0x5741_524D;
/// The template and the intermediate process.
pub const EXTRA_PROCESSES: u64 = 2;
const RULESET: i32 = 3;
const ARGUMENTS: i32 = 3;
/// Ten seconds for each step. Polls are counted, not timed, so that a paused machine does not use them up.
const MOST_POLLS: u32 = 500;
const POLL_INTERVAL: Timespec = Timespec { tv_sec: 0, tv_nsec: 20_000_000 };

/// Only Landlock's scopes keep a copy's signals from the template, and a program's own children would be taken for it.
pub fn is_possible(setup: &Setup, abi: i64) -> bool {
    !setup.children && abi >= landlock::SCOPES_SIGNALS
}

#[derive(Default)]
pub struct WarmStarter {
    /// The request for a template that the next run, and only that one, may be copied from.
    offered: Option<Vec<u8>>,
    /// The request that starts a template, and whether its stdin can seek, which an interpreter notes as it comes up.
    kind: (Vec<u8>, bool),
    template: Option<Template>,
    /// A new template of this kind failed to make a copy, so later runs start cold without trying.
    has_failed: bool,
}

impl WarmStarter {
    pub fn offer(&mut self, request: Vec<u8>) {
        self.offered = Some(request);
    }

    /// A running copy with these streams, or `None` for a cold start.
    pub fn start(
        &mut self,
        launcher: &Launcher,
        streams: [BorrowedFd<'_>; 3],
        case: &Case,
        wire: &Wire,
    ) -> io::Result<Option<Start>> {
        let listener = launcher.listener.as_ref().filter(|_| launcher.can_start_warm);
        let (Some(request), Some(listener)) = (self.offered.take(), listener) else { return Ok(None) };
        let kind = (request, rustix::fs::tell(streams[0]).is_ok());
        if kind != self.kind {
            process_tree::end_orphans(|_| {})?;
            *self = Self { kind, ..Self::default() };
        }
        while !self.has_failed {
            let steps = Steps { launcher, listener, wire };
            let is_new = self.template.is_none();
            let template = self.template.take().map_or_else(|| steps.bring_up(&self.kind.0, self.kind.1), Ok);
            if let Ok((template, copy)) = template.and_then(|template| steps.copy(template, streams, case)) {
                self.template = Some(template);
                return Ok(Some(copy));
            }
            // An old one may simply have used up the CPU time that its copies inherit as their limit.
            self.has_failed = is_new;
            process_tree::end_orphans(|_| {})?;
            launcher.scratch.empty()?;
        }
        Ok(None)
    }
}

/// A template, held by the `fork` call in which it is waiting.
struct Template(Call);

struct Steps<'a> {
    launcher: &'a Launcher,
    listener: &'a Listener,
    wire: &'a Wire,
}

impl Steps<'_> {
    fn bring_up(&self, request: &[u8], can_seek: bool) -> io::Result<Template> {
        let stdin: OwnedFd = if can_seek { File::open("/dev/null")?.into() } else { io::pipe()?.0.into() };
        let (said, output) = io::pipe()?;
        spawn::start(self.launcher, &Request::parse(request)?, [stdin.as_fd(), output.as_fd(), output.as_fd()])?;
        let handshake = self.next_call()?;
        expect(is_handshake(&handshake))?;
        let ruleset = self.launcher.ruleset.as_ref().ok_or(io::ErrorKind::Unsupported)?;
        self.listener.give(&handshake, ruleset.as_fd(), RULESET)?;
        expect(self.listener.reply(&handshake, Reply::Return(RULESET))?)?;
        let fork = self.next_call()?;
        // What a cold start would print or write for every case, a template does only once.
        expect(calls::is_fork(&fork) && ioctl_fionread(said)? == 0 && self.launcher.scratch.is_empty()?)?;
        Ok(Template(fork))
    }

    fn copy(
        &self,
        Template(fork): Template,
        streams: [BorrowedFd<'_>; 3],
        case: &Case,
    ) -> io::Result<(Template, Start)> {
        case.place_files(self.launcher)?;
        expect(self.listener.reply(&fork, Reply::Proceed)?)?;
        let second_fork = self.next_call()?;
        expect(calls::is_fork(&second_fork) && second_fork.pid != fork.pid)?;
        expect(self.listener.reply(&second_fork, Reply::Proceed)?)?;
        let mut both = [self.next_call()?, self.next_call()?];
        both.sort_by_key(is_handshake);
        let [next_fork, handshake] = both;
        expect(calls::is_fork(&next_fork) && next_fork.pid == fork.pid && is_handshake(&handshake))?;

        let pid = handshake.pid as i32;
        // SAFETY: the call takes no pointer, and its result is a new descriptor.
        let pidfd = unsafe {
            OwnedFd::from_raw_fd(self.launcher.key.call(libc::SYS_pidfd_open, [pid as usize, 0, 0, 0])? as i32)
        };
        (0..).zip(streams).try_for_each(|(number, stream)| self.listener.give(&handshake, stream, number))?;
        let argument_bytes = case.layout.argument_bytes as i32;
        if let Some(attachment) = case.attachment.as_ref().filter(|_| argument_bytes > 0) {
            self.listener.give(&handshake, attachment.as_fd(), ARGUMENTS)?;
        }
        expect(self.listener.reply(&handshake, Reply::Return(argument_bytes))?)?;
        Ok((Template(next_fork), Start::Running { pid, pidfd }))
    }

    fn next_call(&self) -> io::Result<Call> {
        for _ in 0..MOST_POLLS {
            let mut sources = [self.listener.as_fd(), self.wire.socket().as_fd()]
                .map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN));
            retry_on_intr(|| poll(&mut sources, Some(&POLL_INTERVAL)))?;
            let [referred, abandoned] = sources.map(|source| !source.revents().is_empty());
            if referred && let Some(call) = self.listener.receive()? {
                return Ok(call);
            }
            expect(!abandoned && posix::reap(-1, libc::WNOHANG)?.is_none())?;
        }
        Err(io::ErrorKind::TimedOut.into())
    }
}

pub fn is_handshake(call: &Call) -> bool {
    libc::c_long::from(call.data.nr) == libc::SYS_prctl
}

fn expect(holds: bool) -> io::Result<()> {
    if holds { Ok(()) } else { Err(io::ErrorKind::InvalidData.into()) }
}
