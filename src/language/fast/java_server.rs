//! Confined JVMs that each compile one program after another, which spares every build the compiler's start.
//!
//! They are shown no student's folder: sources go in through a pipe, and classes come back through another. The other
//! side is `SharedCompiler.java`, which describes the messages.

use std::ffi::OsString;
use std::io::{self, BufReader, PipeReader, PipeWriter, Read, Write};
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread::JoinHandle;
use std::time::Duration;

use crate::model::Limits;
use crate::model::units::GIB;
use crate::sandbox::{CaseSetup, Command, Confinement, Sandbox, Stdin, Stdout};

const SERVER: (&str, &[u8]) = ("SharedCompiler.java", include_bytes!("SharedCompiler.java"));
/// A server ends itself when it is idle or a build is slow. This bounds one that fails to, and another then starts.
const LONGEST_LIFE: Duration = Duration::from_secs(300);
/// A build that waits for this many others is still done sooner than a new compiler starts.
const BUILDS_A_SERVER: usize = 8;
const MOST_SERVERS: usize = 8;
/// After this many in a row have ended without an answer, this JDK is taken to be unable to run one.
const MOST_FAILED_STARTS: usize = 2;

/// A file's or a class's name, and its contents.
pub type Named = (String, Vec<u8>);

#[derive(Debug)]
pub struct Settings {
    /// The command that starts a JVM.
    pub java: Vec<OsString>,
    pub env: Vec<(String, OsString)>,
    pub readable: Vec<PathBuf>,
    /// Those of one build.
    pub limits: Limits,
    pub options: Vec<String>,
    pub jars: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Pool {
    was_asked: AtomicBool,
    builds_under_way: AtomicUsize,
    failed_starts: AtomicUsize,
    servers: [Mutex<Option<Server>>; MOST_SERVERS],
}

impl Pool {
    /// The classes of a program that compiles with no error and no warning.
    pub fn compile(&self, sandbox: &Sandbox, settings: &Settings, sources: &[Named]) -> Option<Vec<Named>> {
        // A single build is quicker without a server.
        if !self.was_asked.swap(true, Relaxed) {
            return None;
        }
        let place = self.builds_under_way.fetch_add(1, Relaxed) / BUILDS_A_SERVER % MOST_SERVERS;
        let slot = self.servers[place].lock().ok();
        let classes = slot.and_then(|mut slot| self.compile_in(&mut slot, sandbox, settings, sources));
        self.builds_under_way.fetch_sub(1, Relaxed);
        classes.filter(|classes| !classes.is_empty())
    }

    fn compile_in(
        &self,
        slot: &mut Option<Server>,
        sandbox: &Sandbox,
        settings: &Settings,
        sources: &[Named],
    ) -> Option<Vec<Named>> {
        let running = slot.take().filter(|server| !server.has_ended());
        let is_new = running.is_none();
        if is_new && self.failed_starts.load(Relaxed) >= MOST_FAILED_STARTS {
            return None;
        }
        let answered = running.map_or_else(|| Server::start(sandbox, settings), Ok);
        let Ok((classes, server)) = answered.and_then(|mut server| Ok((server.compile(sources)?, server))) else {
            self.failed_starts.fetch_add(is_new.into(), Relaxed);
            return None;
        };
        self.failed_starts.store(0, Relaxed);
        *slot = Some(server);
        Some(classes)
    }
}

/// The fields are dropped in this order: closing its input ends the JVM, and then the thread is waited for.
#[derive(Debug)]
struct Server {
    requests: PipeWriter,
    answers: BufReader<PipeReader>,
    runner: Runner,
}

/// The thread that waits for the JVM to end.
#[derive(Debug)]
struct Runner(Option<JoinHandle<()>>);

impl Drop for Runner {
    fn drop(&mut self) {
        let _ = self.0.take().map(JoinHandle::join);
    }
}

impl Server {
    fn start(sandbox: &Sandbox, settings: &Settings) -> io::Result<Self> {
        let limits = Limits { time: LONGEST_LIFE, wall: Some(LONGEST_LIFE), output: GIB, ..settings.limits };
        let confinement = Confinement { readable: settings.readable.clone(), limits, ..Confinement::default() };
        let mut cell = sandbox.cell(confinement).map_err(io::Error::other)?;
        let longest_build = settings.limits.time.as_millis().to_string();
        let class_path = std::env::join_paths(&settings.jars).map_err(io::Error::other)?;
        let mut argv = [&settings.java[..], &[SERVER.0.into(), longest_build.into(), class_path]].concat();
        argv.extend(settings.options.iter().map(OsString::from));
        let (env, (stdin, requests), (answers, stdout)) = (settings.env.clone(), io::pipe()?, io::pipe()?);
        let thread = std::thread::Builder::new().spawn(move || {
            let case = CaseSetup { files: &[SERVER], ..CaseSetup::default() };
            let (stdin, stdout) = (Stdin::Pipe(stdin), Stdout::Pipe(stdout));
            // However it ends, its pipes close, and that is all that a build needs to know.
            let _ = cell.run(Command { argv: &argv, env: &env, folder: None, stdin, stdout, case });
        })?;
        Ok(Self { requests, answers: BufReader::new(answers), runner: Runner(Some(thread)) })
    }

    fn has_ended(&self) -> bool {
        self.runner.0.as_ref().is_none_or(JoinHandle::is_finished)
    }

    fn compile(&mut self, sources: &[Named]) -> io::Result<Vec<Named>> {
        let mut request = (sources.len() as u32).to_be_bytes().to_vec();
        for part in sources.iter().flat_map(|(name, text)| [name.as_bytes(), text]) {
            request.extend((part.len() as u32).to_be_bytes());
            request.extend(part);
        }
        self.requests.write_all(&request)?;
        let classes = 0..self.read_number()?;
        let read = |_| Ok((String::from_utf8(self.read_part()?).map_err(io::Error::other)?, self.read_part()?));
        classes.map(read).collect()
    }

    /// Anything else on the JVM's stdout, such as a crash report, reads as a number that is far too large.
    fn read_number(&mut self) -> io::Result<usize> {
        let mut bytes = [0; 4];
        self.answers.read_exact(&mut bytes)?;
        match bytes {
            [0, ..] => Ok(u32::from_be_bytes(bytes) as usize),
            _ => Err(io::ErrorKind::InvalidData.into()),
        }
    }

    fn read_part(&mut self) -> io::Result<Vec<u8>> {
        let mut part = vec![0; self.read_number()?];
        self.answers.read_exact(&mut part).map(|()| part)
    }
}
