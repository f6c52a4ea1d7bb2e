//! Starts one program.

use std::convert::Infallible;
use std::ffi::{CStr, OsStr, c_char, c_int, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32};
use std::time::Duration;

use rustix::fs::{StatVfsMountFlags, statvfs};
use rustix::mm::{MapFlags, ProtFlags, mmap_anonymous};
use rustix::process::{self, Resource, Rlimit};
use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};

use super::filter::SignalFilter;
use super::{Launcher, checked, footprint, landlock};
use crate::sandbox::native::Doing;
use crate::sandbox::{backstop, posix};

/// A request to run a program, pointing into the frame that brought it.
pub struct Request<'a> {
    folder: &'a CStr,
    program: &'a CStr,
    argv: Vec<*const c_char>,
    env: Vec<*const c_char>,
}

impl<'a> Request<'a> {
    pub fn parse(frame: &'a [u8]) -> io::Result<Self> {
        let strings = frame.split_inclusive(|&byte| byte == 0).filter_map(|part| CStr::from_bytes_with_nul(part).ok());
        let strings: Vec<_> = strings.collect();
        let pointers = |strings: &[&CStr]| strings.iter().map(|it| it.as_ptr()).chain([std::ptr::null()]).collect();
        let parse = || {
            let ([count, folder], rest) = strings.split_first_chunk()?;
            let (argv, env) = rest.split_at_checked(count.to_str().ok()?.parse().ok()?)?;
            Some(Self { folder, program: argv.first()?, argv: pointers(argv), env: pointers(env) })
        };
        parse().ok_or_else(|| io::Error::other("a command is empty"))
    }

    fn program(&self) -> &Path {
        Path::new(OsStr::from_bytes(self.program.to_bytes()))
    }
}

pub enum Start {
    Running {
        pid: i32,
        pidfd: OwnedFd,
    },
    /// The file is at fault, with this error.
    NotExecutable(i32),
}

/// How far a child got. It lies in shared memory, so that a forked child can tell too.
pub struct Progress {
    reached_exec: AtomicBool,
    error: AtomicI32,
}

impl Progress {
    pub fn shared() -> io::Result<&'static Self> {
        let access = ProtFlags::READ | ProtFlags::WRITE;
        // SAFETY: the mapping is new, aligned and never removed, and zeros are valid atomics.
        Ok(unsafe { &*mmap_anonymous(std::ptr::null_mut(), size_of::<Self>(), access, MapFlags::SHARED)?.cast() })
    }
}

/// All that a child needs, worked out ahead: the less code it runs, the smaller it is when it becomes the program.
struct Plan<'a> {
    launcher: &'a Launcher,
    request: &'a Request<'a>,
    streams: [BorrowedFd<'a>; 3],
    cpu_limit: Rlimit,
    signal_filter: Option<SignalFilter>,
}

pub fn start(launcher: &Launcher, request: &Request<'_>, streams: [BorrowedFd<'_>; 3]) -> io::Result<Start> {
    let cpu_limit = posix::attainable(Resource::Cpu, backstop::cpu_seconds(&launcher.setup.limits));
    let mut plan = Plan { launcher, request, streams, cpu_limit, signal_filter: launcher.signal_filter.clone() };
    let mut retries = 0..1000;
    loop {
        let (pid, pidfd) = clone(&mut plan).doing("starting a process")?;
        let reached_exec = launcher.progress.reached_exec.swap(false, SeqCst);
        let failure = match launcher.progress.error.swap(0, SeqCst) {
            0 if reached_exec => return Ok(Start::Running { pid, pidfd }),
            0 => io::Error::other("the process died while it was being confined"),
            code => io::Error::from_raw_os_error(code),
        };
        posix::reap(pid, 0)?;
        match failure.raw_os_error() {
            // A file that was just written stays busy until every process forked meanwhile has reached its own exec.
            Some(libc::ETXTBSY) if retries.next().is_some() => std::thread::sleep(Duration::from_millis(5)),
            Some(
                code @ (libc::ENOEXEC | libc::ENOENT | libc::EACCES | libc::ELIBBAD | libc::ELOOP | libc::ENOTDIR),
            ) if reached_exec => {
                check_reach(launcher, request.program()).doing(request.program().display())?;
                return Ok(Start::NotExecutable(code));
            }
            _ => return Err(failure).doing(format_args!("starting {}", request.program().display())),
        }
    }
}

/// A program that the sandbox itself keeps from running is the judge's fault.
fn check_reach(launcher: &Launcher, program: &Path) -> io::Result<()> {
    let real = program.canonicalize()?;
    if launcher.setup.level.protects_files() && !launcher.setup.view.grants().any(|(path, _)| real.starts_with(path)) {
        return Err(io::Error::other("it lies outside the folders that programs may read"));
    }
    if statvfs(&real)?.f_flag.contains(StatVfsMountFlags::NOEXEC) {
        return Err(io::Error::other("its file system is mounted `noexec`"));
    }
    Ok(())
}

/// Returns once the child has called `execve` or given up.
fn clone(plan: &mut Plan<'_>) -> io::Result<(i32, OwnedFd)> {
    extern "C" fn child(plan: *mut c_void) -> c_int {
        // SAFETY: this is the plan passed below, and its owner is suspended.
        let plan = unsafe { &mut *plan.cast::<Plan<'_>>() };
        let Err(failure) = become_program(plan);
        plan.launcher.progress.error.store(failure.raw_os_error().unwrap_or(libc::EIO), SeqCst);
        127
    }
    let mut stack = MaybeUninit::<[u128; 2048]>::uninit();
    let mut pidfd: c_int = -1;
    let memory = if footprint::is_small() { libc::CLONE_VM } else { 0 };
    let flags = memory | libc::CLONE_VFORK | libc::CLONE_PIDFD | libc::SIGCHLD;
    // The last two arguments swap places between architectures, and these flags use neither.
    let key = plan.launcher.key.0;
    // SAFETY: the child has a stack of its own, and the only other thread sleeps until the child leaves this memory.
    // So the child may even allocate.
    unsafe {
        let top = stack.as_mut_ptr().add(1).cast();
        let pid = checked(libc::clone(child, top, flags, (&raw mut *plan).cast(), &raw mut pidfd, key, key).into())?;
        Ok((pid as i32, OwnedFd::from_raw_fd(pidfd)))
    }
}

fn become_program(plan: &mut Plan<'_>) -> io::Result<Infallible> {
    let Plan { launcher, request, streams: [stdin, stdout, stderr], cpu_limit, .. } = *plan;
    dup2_stdin(stdin)?;
    dup2_stdout(stdout)?;
    dup2_stderr(stderr)?;
    process::chdir(request.folder)?;
    process::setrlimit(Resource::Cpu, cpu_limit)?;
    if !launcher.setup.level.has_namespaces() {
        // SAFETY: neither call takes a pointer.
        unsafe {
            launcher.key.call(libc::SYS_setpgid, [0; 4])?;
            launcher.key.call(libc::SYS_prctl, [libc::PR_SET_PDEATHSIG as usize, libc::SIGKILL as usize, 0, 0])?;
        }
    }
    if let Some(ruleset) = &launcher.ruleset {
        if launcher.setup.own_maps && !launcher.setup.level.has_namespaces() {
            landlock::allow_own_maps(ruleset, launcher.key)?;
        }
        // SAFETY: it takes a descriptor and flags.
        checked(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) })?;
    }
    if let Some(filter) = &mut plan.signal_filter {
        filter.load(launcher.key)?;
    }
    launcher.progress.reached_exec.store(true, SeqCst);
    // SAFETY: both lists end in a null pointer, and point to C strings in the request's frame.
    unsafe { libc::execve(request.program.as_ptr(), request.argv.as_ptr(), request.env.as_ptr()) };
    Err(io::Error::last_os_error())
}
