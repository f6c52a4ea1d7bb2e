//! The grader's side of a run.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};

use super::elf;
use super::link::Link;
use super::wire::{self, CaseLayout, End, Outcome, Setup};
use crate::error::{Error, Result};
use crate::model::units::MIB;
use crate::model::{Cancel, Ending, Execution};
use crate::sandbox::{Launch, Stdin, backstop, charge_overtime, environment, posix};

pub struct Cell {
    setup: Setup,
    work: PathBuf,
    cancel: Cancel,
    /// Empty after a fault, so that the next run gets a new launcher.
    link: Option<Link>,
    warming: Vec<(String, OsString)>,
}

impl Cell {
    pub(super) fn new(setup: Setup, work: &Path, cancel: Cancel) -> Result<Self> {
        let mut cell = Self { setup, work: work.to_owned(), cancel, link: None, warming: Vec::new() };
        cell.link = Some(cell.take_link().map_err(|cause| cell.to_error(cause))?);
        Ok(cell)
    }

    pub fn start_warm(&mut self, warming: &[(String, OsString)]) {
        self.warming = warming.to_vec();
    }

    pub fn run(&mut self, command: Launch<'_>, sink: &mut dyn Write) -> Result<Execution> {
        let execution = self.attempt(command, sink);
        self.setup.view.writable_folders().for_each(crate::files::restore_permissions);
        execution.map_err(|cause| self.to_error(cause))
    }

    fn take_link(&mut self) -> io::Result<Link> {
        match self.link.take() {
            _ if self.cancel.is_requested() => Err(io::ErrorKind::Interrupted.into()),
            Some(link) => Ok(link),
            None => Link::start(&self.setup, &self.work, self.cancel.clone()),
        }
    }

    fn to_error(&self, cause: io::Error) -> Error {
        match self.cancel.is_requested() {
            true => Error::interrupted(),
            false => Error::judge(format_args!("the sandbox failed: {cause}")),
        }
    }

    fn attempt(&mut self, command: Launch<'_>, sink: &mut dyn Write) -> io::Result<Execution> {
        let mut link = self.take_link()?;
        let sealed;
        let mut files = vec![match &command.stdin {
            Stdin::Pipe(pipe) => pipe.as_fd(),
            Stdin::Bytes(bytes) | Stdin::Typed(bytes) => {
                sealed = seal([*bytes])?;
                sealed.as_fd()
            }
        }];
        files.extend(command.stdout.as_ref().map(AsFd::as_fd));
        let (layout, attachment) = attach(&command)?;
        files.extend(attachment.as_ref().map(AsFd::as_fd));
        if layout != CaseLayout::default() {
            link.queue(wire::CASE, &serde_json::to_vec(&layout)?);
        }
        if !self.warming.is_empty() {
            link.queue(wire::TEMPLATE, &request(&command, &[], &self.warming, link.scratch())?);
        }
        link.send(wire::RUN, &request(&command, command.case.arguments, &[], link.scratch())?, &files)?;
        drop((command.stdin, command.stdout));

        let (mut stderr, mut collected) = (Vec::new(), Vec::new());
        let outcome: Outcome = loop {
            match link.receive()? {
                (wire::STDOUT, piece) => sink.write_all(&piece)?,
                (wire::STDERR, kept) => stderr = kept,
                (wire::FILE, piece) => collected.extend(piece),
                (_, outcome) => break serde_json::from_slice(&outcome)?,
            }
        };
        self.link = Some(link);

        let (stderr_size, stderr) = stderr.split_first_chunk().unwrap_or((&[0; 8], &[]));
        let failed = matches!(outcome.end, End::Failure(_));
        let mut rest = &collected[..];
        let mut next_file = |size: u64| rest.split_off(..size as usize).unwrap_or_default().to_vec();
        let mut execution = Execution {
            ending: match outcome.end {
                End::Success => Ending::Exited(0),
                End::Failure(status) => posix::ending(status),
                End::Stopped(breach) => Ending::Stopped(breach),
                End::NotExecutable(libc::ENOENT) => Ending::NotExecutable("its interpreter was not found".to_owned()),
                End::NotExecutable(code) => Ending::NotExecutable(io::Error::from_raw_os_error(code).to_string()),
            },
            cpu: outcome.cpu,
            wall: outcome.wall,
            starved: outcome.starved,
            memory: outcome.memory,
            oversized_allocation: outcome.refused_memory || failed && self.is_too_big_to_load(command.argv[0].as_ref()),
            stdout: Vec::new(),
            stderr: stderr.to_vec(),
            stderr_size: u64::from_le_bytes(*stderr_size),
            files: outcome.files.into_iter().map(|size| size.map(&mut next_file)).collect(),
            typed_at: outcome.typed_at,
        };
        charge_overtime(&mut execution, &self.setup.limits);
        Ok(execution)
    }

    /// Such a program dies of a bare SIGSEGV, or in its loader if there is just no room left for libraries.
    fn is_too_big_to_load(&self, program: &Path) -> bool {
        elf::writable_bytes(program).is_some_and(|bytes| bytes > backstop::memory(&self.setup.limits) - 16 * MIB)
    }
}

fn attach(command: &Launch<'_>) -> io::Result<(CaseLayout, Option<File>)> {
    let case = command.case;
    let arguments: Vec<u8> = case.arguments.iter().flat_map(|argument| argument.bytes().chain([0])).collect();
    let layout = CaseLayout {
        is_typed: matches!(command.stdin, Stdin::Typed(_)),
        argument_bytes: arguments.len() as u64,
        files: case.files.iter().map(|&(name, contents)| (name.to_owned(), contents.len() as u64)).collect(),
        collect: case.collect.iter().map(|&name| name.to_owned()).collect(),
    };
    let pieces = [&arguments[..]].into_iter().chain(case.files.iter().map(|&(_, contents)| contents));
    let attachment = layout.has_attachment().then(|| seal(pieces)).transpose()?;
    Ok((layout, attachment))
}

/// A file in memory: the program never waits for it, and cannot change it.
fn seal<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> io::Result<File> {
    let file = File::from(memfd_create(c"input", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?);
    let mut length = 0;
    for piece in pieces {
        file.write_all_at(piece, length)?;
        length += piece.len() as u64;
    }
    fcntl_add_seals(&file, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK | SealFlags::SEAL)?;
    Ok(file)
}

fn request(
    command: &Launch<'_>,
    more_arguments: &[String],
    more_env: &[(String, OsString)],
    scratch: &Path,
) -> io::Result<Vec<u8>> {
    let mut body = Vec::with_capacity(512);
    let mut put = |parts: &[&[u8]]| {
        if parts.iter().any(|part| part.contains(&0)) {
            return Err(io::Error::other("a command contains a NUL byte"));
        }
        parts.iter().for_each(|part| body.extend_from_slice(part));
        body.push(0);
        Ok(())
    };
    put(&[(command.argv.len() + more_arguments.len()).to_string().as_bytes()])?;
    put(&[command.folder.unwrap_or(scratch).as_os_str().as_bytes()])?;
    for argument in command.argv.iter().map(|word| word.as_bytes()).chain(more_arguments.iter().map(String::as_bytes)) {
        put(&[argument])?;
    }
    let more_env = more_env.iter().map(|(name, value)| (name.as_str(), value.as_os_str()));
    for (name, value) in environment::whole(scratch, command.default_env, command.env).chain(more_env) {
        put(&[name.as_bytes(), b"=", value.as_bytes()])?;
    }
    Ok(body)
}
