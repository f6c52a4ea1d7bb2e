//! Gives a program its input a line at a time, as a terminal does.
//!
//! A line goes into the pipe only once the one before has been read, so no read ever gets two. That alone decides what
//! the program does. Waiting until the program is idle only serves to tell which output came before which line.

use std::fs::File;
use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::time::{Duration, Instant};

use crate::model::TYPED_LINES;

/// How soon to look again whether the program wants a line.
pub const INTERVAL: Duration = Duration::from_micros(250);
/// A program that stays busy gets its line after this long, and every later line after [`SHORT_WAIT`].
const LONG_WAIT: Duration = Duration::from_secs(1);
const SHORT_WAIT: Duration = Duration::from_millis(2);
/// An empty pipe always takes this much without blocking.
const PIECE: usize = 4096;

pub struct TypedInput {
    input: BufReader<File>,
    /// Also ours, so that a program which closes its input cannot make a write fail.
    pub reader: PipeReader,
    /// `None` once all is written, so that the program sees the end.
    writer: Option<PipeWriter>,
    /// For each line so far, how many bytes the program had printed before it read that line.
    typed_at: Vec<u64>,
    is_inside_line: bool,
    /// Since when the pipe has been empty, and whether the program was idle at the last look.
    empty: Option<(Instant, bool)>,
    longest_wait: Duration,
    /// A thread that ends once the pipe is empty.
    #[cfg(windows)]
    flush: Option<std::thread::JoinHandle<io::Result<()>>>,
}

impl TypedInput {
    pub fn new(input: File) -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        Ok(Self {
            input: BufReader::new(input),
            reader,
            writer: Some(writer),
            typed_at: Vec::new(),
            is_inside_line: false,
            empty: None,
            longest_wait: LONG_WAIT,
            #[cfg(windows)]
            flush: None,
        })
    }

    pub fn is_finished(&self) -> bool {
        self.writer.is_none()
    }

    /// Writes more input if it is time to. `printed` must first take in all that the program has printed.
    pub fn advance(
        &mut self,
        is_idle: impl FnOnce() -> bool,
        printed: impl FnOnce() -> io::Result<u64>,
    ) -> io::Result<()> {
        if self.input.fill_buf()?.is_empty() {
            self.writer = None;
        }
        if self.is_finished() || self.has_unread_input()? {
            return Ok(());
        }
        let is_paced = self.typed_at.len() < TYPED_LINES;
        if is_paced && !self.is_inside_line {
            let (since, was_idle) = self.empty.unwrap_or((Instant::now(), false));
            // One look can miss a thread that is just handing over to another.
            let is_idle = is_idle();
            self.empty = Some((since, is_idle));
            if since.elapsed() > self.longest_wait {
                self.longest_wait = SHORT_WAIT;
            } else if !(is_idle && was_idle) {
                return Ok(());
            }
            self.empty = None;
            self.typed_at.push(printed()?);
        }
        let ahead = self.input.fill_buf()?;
        let ahead = &ahead[..ahead.len().min(PIECE)];
        let line_end = memchr::memchr(b'\n', ahead).filter(|_| is_paced);
        let piece = &ahead[..line_end.map_or(ahead.len(), |end| end + 1)];
        self.writer.iter_mut().try_for_each(|writer| writer.write_all(piece))?;
        self.is_inside_line = line_end.is_none();
        let length = piece.len();
        self.input.consume(length);
        #[cfg(windows)]
        self.start_flush()?;
        Ok(())
    }

    /// Where in the output each line that the program read belongs.
    pub fn finish(mut self) -> Vec<u64> {
        // A program that was only asleep was given a line that it may never have asked for.
        if self.typed_at.len() < TYPED_LINES && self.has_unread_input().unwrap_or(false) {
            self.typed_at.pop();
        }
        self.typed_at
    }

    #[cfg(unix)]
    fn has_unread_input(&self) -> io::Result<bool> {
        Ok(rustix::io::ioctl_fionread(&self.reader)? > 0)
    }

    #[cfg(windows)]
    fn has_unread_input(&self) -> io::Result<bool> {
        Ok(self.flush.as_ref().is_some_and(|flush| !flush.is_finished()))
    }

    /// Windows would hold up a look into the pipe for as long as the program waits to read from it. But flushing the
    /// other end returns once all has been read, or nobody is left to read.
    #[cfg(windows)]
    fn start_flush(&mut self) -> io::Result<()> {
        use std::os::windows::io::AsHandle;
        if let Some(writer) = &self.writer {
            let pipe = File::from(writer.as_handle().try_clone_to_owned()?);
            self.flush = Some(std::thread::Builder::new().spawn(move || pipe.sync_all())?);
        }
        Ok(())
    }
}
