//! A program and its descendants: finding, measuring and ending them.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{self, Pid, Signal};

use super::checked;
use crate::sandbox::native::Doing;
use crate::sandbox::posix::{self, Reaped};

/// Makes the caller the parent of any descendant whose own parent ends.
pub fn adopt_orphans() -> io::Result<()> {
    let own = process::getpid();
    // Processes are ended by the numbers in /proc, so those must be the caller's numbers.
    if fs::read_link("/proc/self").doing("/proc")?.as_os_str() != own.as_raw_pid().to_string().as_str() {
        return Err(io::Error::other("/proc belongs to another process namespace"));
    }
    Ok(process::set_child_subreaper(Some(own))?)
}

/// Kills and reaps the caller's children, and theirs as they are adopted, until none is left.
pub fn end_orphans(mut count: impl FnMut(Reaped)) -> io::Result<()> {
    loop {
        match posix::reap(-1, libc::WNOHANG | libc::__WALL) {
            Err(cause) if cause.raw_os_error() == Some(libc::ECHILD) => return Ok(()),
            Err(cause) => return Err(cause),
            Ok(Some(reaped)) => count(reaped),
            Ok(None) => {
                kill_children();
                std::thread::sleep(Duration::from_micros(200));
            }
        }
    }
}

fn kill_children() {
    let own = process::getpid();
    if own.is_init() {
        // SAFETY: no memory is involved. For process 1, this reaches exactly its own namespace.
        unsafe { libc::kill(-1, libc::SIGKILL) };
        return;
    }
    for pid in numbers_in("/proc") {
        if Status::of(pid).is_some_and(|status| status.parent == own.as_raw_pid()) {
            kill(pid);
        }
    }
}

/// Kills an unreaped child, and any group that it leads.
fn kill(child: i32) {
    if let Some(child) = Pid::from_raw(child) {
        let _ = process::kill_process_group(child, Signal::KILL);
        let _ = process::kill_process(child, Signal::KILL);
    }
}

/// What all the processes are using now.
#[derive(Default)]
pub struct Usage {
    pub cpu: Duration,
    /// Pages that processes share count once for each.
    pub resident: u64,
    pub threads: u64,
    pub processes: usize,
}

/// Dropping it ends every member.
pub struct ProcessTree {
    leader: i32,
    may_grow: bool,
    /// The leader's wait status, once it has ended.
    pub status: Option<i32>,
    /// The total and the peak of the members reaped so far.
    pub cpu: Duration,
    pub memory: u64,
    /// How long each thread had waited for a core when it was last seen.
    waits: BTreeMap<i32, Duration>,
    ended: bool,
}

impl ProcessTree {
    pub fn new(leader: i32, may_grow: bool) -> Self {
        Self { leader, may_grow, status: None, cpu: Duration::ZERO, memory: 0, waits: BTreeMap::new(), ended: false }
    }

    /// Reaps the members that have ended, stopping at the leader.
    pub fn reap(&mut self) -> io::Result<()> {
        // Beside a lone program there may be a template, whose time is not the program's.
        let whom = if self.may_grow { -1 } else { self.leader };
        while self.status.is_none()
            && let Some(reaped) = posix::reap(whom, libc::WNOHANG | libc::__WALL)?
        {
            self.count(reaped);
        }
        Ok(())
    }

    pub fn end(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.ended, true) {
            return Ok(());
        }
        if self.status.is_none() {
            kill(self.leader);
        }
        match self.may_grow {
            true => end_orphans(|reaped| self.count(reaped)),
            false if self.status.is_some() => Ok(()),
            false => posix::reap(self.leader, 0).map(|reaped| reaped.into_iter().for_each(|it| self.count(it))),
        }
    }

    fn count(&mut self, reaped: Reaped) {
        self.cpu += reaped.cpu;
        self.memory = self.memory.max(reaped.memory);
        if reaped.pid == self.leader {
            self.status = Some(reaped.status);
        }
    }

    fn members(&self) -> Vec<i32> {
        if !self.may_grow {
            return vec![self.leader];
        }
        let own = process::getpid();
        // The launcher leads a session, which only an unconfined process can leave unseen.
        let belongs = |&pid: &i32| {
            // SAFETY: no memory is involved.
            pid == self.leader || own.is_init() || unsafe { libc::getsid(pid) } == own.as_raw_pid()
        };
        numbers_in("/proc").filter(|&pid| pid != own.as_raw_pid()).filter(belongs).collect()
    }

    /// Whether a member may `kill` this process or group, at a level without namespaces.
    pub fn check_target(&self, target: i32) -> io::Result<()> {
        if target == 0 || target == -self.leader {
            return Ok(());
        }
        let launcher = process::getpid().as_raw_pid();
        // SAFETY: no memory is involved.
        let session = (target > 0 && target != launcher).then(|| checked(unsafe { libc::getsid(target) }.into()));
        match session.transpose()? {
            Some(session) if session == libc::c_long::from(launcher) => Ok(()),
            _ => Err(io::Error::from_raw_os_error(libc::EPERM)),
        }
    }

    pub fn usage(&self) -> Usage {
        let mut usage = Usage { cpu: self.cpu, ..Usage::default() };
        for pid in self.members() {
            let Some(status) = Status::of(pid) else { continue };
            usage.cpu += status.cpu_of_children + cpu_clock(pid).unwrap_or_default();
            usage.threads += status.threads;
            usage.processes += 1;
            usage.resident += match status.resident {
                // Once the first thread has ended, only the others show the memory.
                0 => threads_of(pid).filter_map(Status::of).map(|thread| thread.resident).max().unwrap_or(0),
                resident => resident,
            };
        }
        usage
    }

    /// Whether every thread is asleep, as one is that waits for input.
    pub fn is_idle(&self) -> bool {
        self.members().into_iter().flat_map(threads_of).filter_map(Status::of).all(|thread| !thread.is_busy)
    }

    /// Resident bytes, with shared pages split among their users. This is slow.
    pub fn proportional_memory(&self) -> u64 {
        let share = |thread| number_after("Pss:", &format!("/proc/{thread}/smaps_rollup"));
        let of = |pid| threads_of(pid).find_map(share).map(|kib| kib * 1024).or(Some(Status::of(pid)?.resident));
        self.members().into_iter().filter_map(of).sum()
    }

    /// How long all threads have waited for a core. Those that have ended count as they were at an earlier call.
    pub fn starvation(&mut self) -> Option<Duration> {
        for thread in self.members().into_iter().flat_map(threads_of) {
            let times = fs::read_to_string(format!("/proc/{thread}/schedstat")).unwrap_or_default();
            if let Some(Ok(nanoseconds)) = times.split(' ').nth(1).map(str::parse) {
                self.waits.insert(thread, Duration::from_nanos(nanoseconds));
            }
        }
        (!self.waits.is_empty()).then(|| self.waits.values().sum())
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

/// The bytes of a process that count against its limit on writable memory.
pub fn mapped_data(pid: u32) -> u64 {
    number_after("VmData:", &format!("/proc/{pid}/status")).unwrap_or(0) * 1024
}

fn number_after(label: &str, path: &str) -> Option<u64> {
    let text = fs::read(path).ok()?;
    let text = String::from_utf8_lossy(&text);
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

fn numbers_in(folder: &str) -> impl Iterator<Item = i32> + use<> {
    fs::read_dir(folder).into_iter().flatten().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}

fn threads_of(pid: i32) -> impl Iterator<Item = i32> {
    numbers_in(&format!("/proc/{pid}/task"))
}

fn cpu_clock(pid: i32) -> Option<Duration> {
    let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
    // SAFETY: each call writes only to the local that it is given.
    let read = unsafe { libc::clock_getcpuclockid(pid, &mut clock) == 0 && libc::clock_gettime(clock, &mut time) == 0 };
    read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

struct Status {
    /// It is running, waiting for a core, or waiting for a disk.
    is_busy: bool,
    parent: i32,
    cpu_of_children: Duration,
    threads: u64,
    resident: u64,
}

impl Status {
    fn of(pid: i32) -> Option<Self> {
        let mut line = [0; 1024];
        let length = File::open(format!("/proc/{pid}/stat")).ok()?.read(&mut line).ok()?;
        // The second field is a name in brackets, which the program chooses and which may hold anything.
        let after_name = line[..length].rsplit(|&byte| byte == b')').next()?;
        let fields: Vec<_> = str::from_utf8(after_name).ok()?.split_ascii_whitespace().collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            is_busy: matches!(*fields.first()?, "R" | "D"),
            parent: field(4)? as i32,
            cpu_of_children: Duration::from_millis((field(16)? + field(17)?) * 1000 / clock_ticks_per_second()),
            threads: field(20)?,
            resident: field(24)? * page_size() as u64,
        })
    }
}
