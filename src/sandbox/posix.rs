//! What every Unix runner needs: resource limits, and the meaning of a wait status.

use std::io;
use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit};

use super::backstop;
use crate::model::{Ending, Limits};

/// Limits that the kernel enforces, each a little past the one that the runner does.
pub fn backstops(limits: &Limits) -> Vec<(Resource, Rlimit)> {
    [
        (Resource::Cpu, backstop::cpu_seconds(limits)),
        (Resource::Data, if limits.sanitizers { u64::MAX } else { backstop::memory(limits) }),
        // glibc sizes every thread's stack from a finite value, so the memory limit alone bounds the stack.
        (Resource::Stack, u64::MAX),
        (Resource::Core, 0),
    ]
    .map(|(resource, value)| (resource, attainable(resource, value)))
    .into()
}

/// A fixed limit of `value`, or of the most that this process may grant.
pub fn attainable(resource: Resource, value: u64) -> Rlimit {
    let value = getrlimit(resource).maximum.unwrap_or(u64::MAX).min(value);
    let value = (value != u64::MAX).then_some(value);
    Rlimit { current: value, maximum: value }
}

/// A process that has been waited for.
pub struct Reaped {
    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only the launcher has several children"))]
    pub pid: i32,
    pub status: i32,
    pub cpu: Duration,
    pub memory: u64,
}

/// Waits as `wait4` does. `None` means that nothing has ended yet.
pub fn reap(pid: i32, flags: i32) -> io::Result<Option<Reaped>> {
    let mut status = 0;
    // SAFETY: rusage is plain integers, for which zero is a value.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    let pid = loop {
        // SAFETY: both pointers are to live locals.
        match unsafe { libc::wait4(pid, &mut status, flags, &mut usage) } {
            0 => return Ok(None),
            -1 if io::Error::last_os_error().kind() == io::ErrorKind::Interrupted => {}
            -1 => return Err(io::Error::last_os_error()),
            pid => break pid,
        }
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    let cpu = time(usage.ru_utime) + time(usage.ru_stime);
    Ok(Some(Reaped { pid, status, cpu, memory: usage.ru_maxrss as u64 * unit }))
}

pub fn ending(status: i32) -> Ending {
    if libc::WIFEXITED(status) {
        return Ending::Exited(libc::WEXITSTATUS(status));
    }
    macro_rules! named {
        ($($name:ident)*) => {
            match libc::WTERMSIG(status) {
                $(libc::$name => stringify!($name).to_owned(),)*
                other => format!("signal {other}"),
            }
        };
    }
    Ending::Signalled(named!(SIGABRT SIGALRM SIGBUS SIGFPE SIGHUP SIGILL SIGINT SIGKILL SIGPIPE SIGPROF SIGQUIT SIGSEGV
        SIGSYS SIGTERM SIGTRAP SIGUSR1 SIGUSR2 SIGVTALRM SIGXCPU SIGXFSZ))
}
