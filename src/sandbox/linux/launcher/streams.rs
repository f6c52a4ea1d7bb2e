//! Collects a program's output, and passes it on without holding much of it.

use std::io;
use std::os::fd::OwnedFd;
use std::time::{Duration, Instant};

use rustix::fs::{OFlags, fcntl_setfl};
use rustix::io::{Errno, read};
use rustix::pipe::{PipeFlags, pipe_with};

use crate::model::Breach;
use crate::sandbox::native::wire::{self, Wire};
use crate::sandbox::transcript::Transcript;

/// The launcher keeps the writing end too, so a program that closes its own does not wake it.
pub struct Pipe {
    pub reader: OwnedFd,
    pub writer: OwnedFd,
}

impl Pipe {
    fn new() -> io::Result<Self> {
        let (reader, writer) = pipe_with(PipeFlags::CLOEXEC)?;
        fcntl_setfl(&reader, OFlags::NONBLOCK)?;
        Ok(Self { reader, writer })
    }

    fn take<'a>(&self, buffer: &'a mut [u8]) -> io::Result<&'a [u8]> {
        match read(&self.reader, &mut *buffer) {
            Err(Errno::AGAIN) => Ok(&[]),
            length => Ok(&buffer[..length?]),
        }
    }
}

pub struct Streams {
    pub stdout: Pipe,
    pub stderr: Pipe,
    /// How long the grader took to accept output, during which the program may have had to wait.
    pub held_up: Duration,
    /// Bytes of stdout so far.
    pub printed: u64,
    room: u64,
    overflowed: bool,
    transcript: Transcript,
}

impl Streams {
    pub fn new(room: u64) -> io::Result<Self> {
        let (stdout, stderr) = (Pipe::new()?, Pipe::new()?);
        Ok(Self {
            stdout,
            stderr,
            held_up: Duration::ZERO,
            printed: 0,
            room,
            overflowed: false,
            transcript: Transcript::default(),
        })
    }

    /// Reads each pipe once, and says whether there may be more.
    pub fn pump(&mut self, wire: &mut Wire, buffer: &mut [u8]) -> io::Result<bool> {
        let capacity = buffer.len();
        let piece = self.stdout.take(buffer)?;
        let more = !piece.is_empty();
        let kept = &piece[..piece.len().min(self.room as usize)];
        self.overflowed |= kept.len() < piece.len();
        self.room -= kept.len() as u64;
        self.printed += kept.len() as u64;
        if !kept.is_empty() {
            wire.queue(wire::STDOUT, kept);
        }
        if wire.queued() >= capacity {
            let started = Instant::now();
            wire.flush(&[])?;
            self.held_up += started.elapsed();
        }
        let piece = self.stderr.take(buffer)?;
        self.transcript.push(piece);
        Ok(more || !piece.is_empty())
    }

    pub fn breach(&self) -> Option<Breach> {
        self.overflowed.then_some(Breach::Stdout).or(self.transcript.is_over_limit().then_some(Breach::Stderr))
    }

    /// Takes what an ended program left in the pipes.
    pub fn finish(mut self, wire: &mut Wire, buffer: &mut [u8]) -> io::Result<Option<Breach>> {
        while self.pump(wire, buffer)? && self.breach().is_none() {}
        let breach = self.breach();
        let size = self.transcript.size().to_le_bytes();
        wire.queue(wire::STDERR, &[&size[..], &self.transcript.into_bytes()].concat());
        Ok(breach)
    }
}
