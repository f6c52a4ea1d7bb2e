//! What the grader and a launcher say to each other: frames of a tag, a length and a body.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags,
    recvmsg, send, sendmsg,
};
use serde::{Deserialize, Serialize};

use super::view::View;
use crate::model::{Breach, Limits, NoFile};
use crate::sandbox::Level;
use crate::sandbox::working_files::WorkingFiles;

/// To the launcher: the host's scratch folder, a NUL, and a [`Setup`].
pub const SETUP: u8 = b'S';
/// To the launcher: the number of arguments, the folder, the arguments and the environment, each ended by a NUL.
/// Stdin comes with it, then stdout unless that is to be captured, and then the attachment of any [`CASE`].
pub const RUN: u8 = b'R';
/// To the launcher, in the same form and just before a [`RUN`]: a template of which that run may be a copy.
pub const TEMPLATE: u8 = b'T';
/// To the launcher, just before a [`RUN`] that needs one: a [`CaseLayout`].
pub const CASE: u8 = b'C';
/// From the launcher: it is confined and waiting.
pub const READY: u8 = b'r';
/// From the launcher: a piece of stdout.
pub const STDOUT: u8 = b'1';
/// From the launcher: the size of stderr in eight bytes, and then all that is kept of it.
pub const STDERR: u8 = b'2';
/// From the launcher: a piece of the collected files, which follow one another.
pub const FILE: u8 = b'f';
/// From the launcher: an [`Outcome`], which ends a run.
pub const OUTCOME: u8 = b'o';
/// From the launcher: the error that is about to end it.
pub const FAULT: u8 = b'!';

const HEADER: usize = 5;

#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub level: Level,
    pub view: View,
    pub children: bool,
    pub own_maps: bool,
    pub limits: Limits,
    pub working_files: WorkingFiles,
}

/// The contents travel in an attached file in memory, since a program's peak memory is at least the launcher's.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct CaseLayout {
    pub is_typed: bool,
    /// The attachment starts with the case's arguments, each ended by a NUL, for a copy of a template to read.
    pub argument_bytes: u64,
    /// The name and size of each file that follows them.
    pub files: Vec<(String, u64)>,
    pub collect: Vec<String>,
}

impl CaseLayout {
    pub fn has_attachment(&self) -> bool {
        self.argument_bytes > 0 || !self.files.is_empty()
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Outcome {
    pub end: End,
    pub cpu: Duration,
    pub wall: Duration,
    pub starved: Option<Duration>,
    pub memory: u64,
    pub refused_memory: bool,
    /// The size of each collected file.
    pub files: Vec<Result<u64, NoFile>>,
    pub typed_at: Vec<u64>,
}

#[derive(Default, Serialize, Deserialize)]
pub enum End {
    #[default]
    Success,
    /// Any other wait status.
    Failure(i32),
    Stopped(Breach),
    /// The error of `execve`.
    NotExecutable(i32),
}

/// One end of the socket. Frames are queued and sent together, so that a short run wakes each side once.
pub struct Wire {
    socket: UnixStream,
    outgoing: Vec<u8>,
    incoming: Vec<u8>,
    chunk: Box<[u8]>,
    files: Vec<OwnedFd>,
}

impl Wire {
    pub fn new(socket: UnixStream) -> Self {
        Self { socket, outgoing: Vec::new(), incoming: Vec::new(), chunk: vec![0; 1 << 16].into(), files: Vec::new() }
    }

    pub fn socket(&self) -> &UnixStream {
        &self.socket
    }

    pub fn queue(&mut self, tag: u8, body: &[u8]) {
        self.outgoing.push(tag);
        self.outgoing.extend((body.len() as u32).to_ne_bytes());
        self.outgoing.extend_from_slice(body);
    }

    pub fn queued(&self) -> usize {
        self.outgoing.len()
    }

    /// Sends what is queued, with at most three open files.
    pub fn flush(&mut self, files: &[BorrowedFd<'_>]) -> io::Result<()> {
        let mut sent = 0;
        if !files.is_empty() {
            let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
            let mut control = SendAncillaryBuffer::new(&mut space);
            control.push(SendAncillaryMessage::ScmRights(files));
            let bytes = [IoSlice::new(&self.outgoing)];
            sent = retry_on_intr(|| sendmsg(&self.socket, &bytes, &mut control, SendFlags::NOSIGNAL))?;
        }
        while sent < self.outgoing.len() {
            sent += retry_on_intr(|| send(&self.socket, &self.outgoing[sent..], SendFlags::NOSIGNAL))?;
        }
        self.outgoing.clear();
        Ok(())
    }

    /// The next frame, or `None` after `timeout` without one. A closed socket is an error.
    pub fn receive(&mut self, timeout: Option<&Timespec>) -> io::Result<Option<(u8, Vec<u8>)>> {
        loop {
            if let Some((&[tag, length @ ..], rest)) = self.incoming.split_first_chunk::<HEADER>()
                && let Some(body) = rest.get(..u32::from_ne_bytes(length) as usize)
            {
                let body = body.to_vec();
                self.incoming.drain(..HEADER + body.len());
                return Ok(Some((tag, body)));
            }
            // A blocking read would also be woken, for nothing, whenever the peer takes what we sent.
            match poll(&mut [PollFd::new(&self.socket, PollFlags::IN)], timeout) {
                Ok(0) | Err(Errno::INTR) => return Ok(None),
                ready => ready?,
            };
            self.fill()?;
        }
    }

    /// The open files that came with the frames so far.
    pub fn take_files(&mut self) -> Vec<OwnedFd> {
        std::mem::take(&mut self.files)
    }

    fn fill(&mut self) -> io::Result<()> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let mut bytes = [IoSliceMut::new(&mut self.chunk)];
        let read = recvmsg(self.socket.as_fd(), &mut bytes, &mut control, RecvFlags::CMSG_CLOEXEC)?.bytes;
        for message in control.drain() {
            if let RecvAncillaryMessage::ScmRights(files) = message {
                self.files.extend(files);
            }
        }
        self.incoming.extend_from_slice(&self.chunk[..read]);
        if read == 0 { Err(io::ErrorKind::UnexpectedEof.into()) } else { Ok(()) }
    }
}
