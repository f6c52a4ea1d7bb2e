//! The keeper and the launcher. All of this runs before `main`, in a process with one thread.
//!
//! A program's peak memory is at least the launcher's, so nothing here may hold much.

mod attributes;
mod bpf;
mod caller;
mod calls;
mod case;
mod filter;
mod footprint;
mod landlock;
mod listener;
mod namespaces;
mod process_tree;
mod scratch;
mod shared_memory;
mod sockets;
mod spawn;
mod streams;
mod supervisor;
mod warm;
mod watch;

use std::ffi::OsStr;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

use rustix::process::{self, DumpableBehavior, Resource, Signal};
use rustix::thread::{self, CapabilitySet, CapabilitySets};
pub use watch::longest_run;

use self::filter::{Key, SignalFilter};
use self::footprint::Footprint;
use self::listener::Listener;
use self::scratch::Scratch;
use self::spawn::Progress;
use self::warm::WarmStarter;
use super::Doing;
use super::wire::{self, CaseLayout, Setup, Wire};
use crate::sandbox::{Level, posix};

const MARKER: &str = "ADJUDGE_LAUNCHER";

/// Runs before `main` in any executable that links this crate, so a user's own tests can be launchers too.
#[used]
#[unsafe(link_section = ".init_array")]
static ENTRY: extern "C" fn() = enter;

/// The environment variable that turns this executable into a keeper.
pub fn marker() -> &'static str {
    // Whatever starts a launcher thereby keeps the entry from being dropped by the linker.
    std::hint::black_box(&ENTRY);
    MARKER
}

extern "C" fn enter() {
    // SAFETY: getauxval only reads a table of this process.
    if std::env::var_os(MARKER).is_none() || unsafe { libc::getauxval(libc::AT_SECURE) } != 0 {
        return;
    }
    if rustix::net::sockopt::socket_type(rustix::stdio::stdin()).is_err() {
        return;
    }
    // SAFETY: stdin is an open socket, and nothing else in this process will use it.
    let mut wire = Wire::new(unsafe { UnixStream::from_raw_fd(0) });
    let result = keep(&mut wire);
    if let Err(cause) = &result {
        wire.queue(wire::FAULT, cause.to_string().as_bytes());
        // If the grader has gone there is nobody to tell.
        let _ = wire.flush(&[]);
    }
    // SAFETY: ending the process here is what keeps `main` from running.
    unsafe { libc::_exit(result.is_err().into()) }
}

/// Forks the launcher, and outlives it.
fn keep(wire: &mut Wire) -> io::Result<()> {
    let Some((_, body)) = wire.receive(None)? else { return Ok(()) };
    let (scratch, setup) = body.split_at(body.iter().position(|&byte| byte == 0).unwrap_or(0));
    let scratch = PathBuf::from(OsStr::from_bytes(scratch));
    let setup: Setup = serde_json::from_slice(&setup[1..])?;
    drop_inherited_state()?;
    process_tree::adopt_orphans()?;
    if setup.level.has_namespaces() {
        namespaces::unshare()?;
    }
    // SAFETY: this process has one thread, so the child may do anything.
    match checked(unsafe { libc::fork() }.into()).doing("forking the launcher")? {
        0 => {
            let footprint = Footprint::open();
            Launcher::confine(setup, scratch)?.serve(wire, footprint)
        }
        launcher => {
            // With its copy of the socket gone, the grader hears at once if the launcher dies.
            rustix::stdio::dup2_stdin(rustix::stdio::stderr())?;
            posix::reap(launcher as i32, 0)?;
            process_tree::end_orphans(|_| {})?;
            if !setup.level.has_namespaces() {
                Scratch::new(scratch, Key::default(), &setup).remove()?;
            }
            Ok(())
        }
    }
}

/// Drops the open files and signal settings that came from whatever started the grader.
fn drop_inherited_state() -> io::Result<()> {
    // SAFETY: nothing here owns a descriptor above 2, there are no handlers yet, and a zeroed signal set is empty.
    unsafe {
        checked(libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0)).doing("closing inherited files")?;
        for signal in 1..=libc::SIGRTMAX() {
            libc::signal(signal, libc::SIG_DFL);
        }
        libc::sigprocmask(libc::SIG_SETMASK, &std::mem::zeroed(), std::ptr::null_mut());
    }
    process::umask(rustix::fs::Mode::from_raw_mode(0o022));
    Ok(thread::set_name(c"adjudge-cell")?)
}

/// Turns the C convention for failure into an error.
fn checked(result: libc::c_long) -> io::Result<libc::c_long> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

/// What stays the same from run to run.
struct Launcher {
    setup: Setup,
    scratch: Scratch,
    key: Key,
    /// Each program is put under this afresh, so that it cannot reach the launcher.
    ruleset: Option<OwnedFd>,
    /// For each program, where nothing else keeps its signals inside.
    signal_filter: Option<SignalFilter>,
    /// Where the calls that the filter refers to the launcher arrive.
    listener: Option<Listener>,
    can_start_warm: bool,
    progress: &'static Progress,
}

impl Launcher {
    fn confine(setup: Setup, scratch: PathBuf) -> io::Result<Self> {
        let level = setup.level;
        process::setsid()?;
        // The first call may read /proc or use prctl, and neither is certain to work later.
        let _ = rustix::param::page_size();
        let abi = if level.has_landlock() { landlock::abi(level)? } else { 0 };
        if level.has_namespaces() {
            namespaces::build_root(&setup, &scratch)?;
        }
        process_tree::adopt_orphans()?;
        let ruleset = level.has_landlock().then(|| landlock::ruleset(&setup, &scratch)).transpose()?;
        let can_start_warm = warm::is_possible(&setup, abi);
        limit_resources(&setup, can_start_warm)?;
        let key = Key::random()?;
        if level != Level::Off {
            give_up_privileges().doing("giving up privileges")?;
        }
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
        let listener = if level == Level::Off { filter::observe(&setup) } else { filter::install(&setup, key, abi)? };
        let progress = Progress::shared()?;
        let are_signals_referred = listener.is_some() && filter::refers_signals(&setup, abi);
        let signal_filter = filter::filters_signals(&setup, abi).then(|| SignalFilter::new(are_signals_referred));
        let (scratch, listener) = (Scratch::new(scratch, key, &setup), listener.map(Listener));
        Ok(Self { scratch, setup, key, ruleset, signal_filter, listener, can_start_warm, progress })
    }

    /// Returns only with an error, which is usually that the grader has closed the socket.
    fn serve(&self, wire: &mut Wire, mut footprint: Footprint) -> io::Result<()> {
        let mut buffer = vec![0; 1 << 16];
        let mut warm_starter = WarmStarter::default();
        let mut layout = CaseLayout::default();
        wire.queue(wire::READY, b"");
        loop {
            wire.flush(&[])?;
            match wire.receive(None)? {
                Some((wire::TEMPLATE, request)) => warm_starter.offer(request),
                Some((wire::CASE, body)) => layout = serde_json::from_slice(&body)?,
                Some((_, request)) => {
                    let request = spawn::Request::parse(&request)?;
                    let layout = std::mem::take(&mut layout);
                    footprint.before_run();
                    let outcome = watch::run(self, &request, layout, &mut warm_starter, wire, &mut buffer)?;
                    wire.queue(wire::OUTCOME, &serde_json::to_vec(&outcome)?);
                }
                None => {}
            }
        }
    }

    fn may_have_children(&self) -> bool {
        self.setup.children || self.setup.level == Level::Off
    }

    fn may_write(&self, path: &Path) -> bool {
        self.setup.view.writable_folders().chain([self.scratch.path()]).any(|folder| path.starts_with(folder))
    }
}

/// Sets the limits that programs can simply inherit. That leaves CPU time, of which the launcher uses some itself.
fn limit_resources(setup: &Setup, can_start_warm: bool) -> io::Result<()> {
    let limits = &setup.limits;
    let file_size = limits.scratch + setup.working_files.largest_file() + 1;
    let mut wanted = vec![(Resource::Fsize, file_size), (Resource::Nofile, if setup.children { 4096 } else { 256 })];
    if setup.level.has_namespaces() && namespaces::count_their_own_processes() {
        // The keeper and the launcher count too.
        let ours = 2 + if can_start_warm { warm::EXTRA_PROCESSES } else { 0 };
        wanted.push((Resource::Nproc, u64::from(limits.threads) + ours));
    }
    let wanted = wanted.into_iter().map(|(resource, value)| (resource, posix::attainable(resource, value)));
    for (resource, limit) in wanted.chain(posix::backstops(limits)).filter(|(resource, _)| *resource != Resource::Cpu) {
        process::setrlimit(resource, limit).doing("setting limits")?;
    }
    Ok(())
}

/// Root keeps its user id, so that its own files stay within reach, but none of its capabilities.
fn give_up_privileges() -> io::Result<()> {
    let none = CapabilitySet::empty();
    thread::set_no_new_privs(true)?;
    thread::set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    // This closes the launcher's memory and files under /proc to programs with the same user id.
    Ok(process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?)
}
