//! The seccomp filter: an allow list that the launcher loads once and every program inherits.
//!
//! Denied calls fail instead of killing, because runtimes try things and do without.

use std::ffi::CStr;
use std::io::{self, Read};
use std::os::fd::{FromRawFd, OwnedFd};

use libc::{c_long, sock_filter};

use super::bpf::Action::{Allow, Fail, Kill, Pretend, Refer};
use super::bpf::Test::{Above, AnyBit, NoBit, OneOf};
use super::bpf::{Program, Test, high, low};
use super::{calls, checked, landlock, shared_memory, warm};
use crate::model::units::MIB;
use crate::sandbox::Level;
use crate::sandbox::native::Doing;
use crate::sandbox::native::wire::Setup;

const SOCKET_FLAGS: [i32; 4] = [0, libc::SOCK_CLOEXEC, libc::SOCK_NONBLOCK, libc::SOCK_CLOEXEC | libc::SOCK_NONBLOCK];

/// A secret that lets the launcher make a few calls which its programs may not, passed as an unused fifth argument.
///
/// Without it every program would need a second filter, and loading one costs a tenth of a process start. A program
/// cannot learn it: `execve` clears memory and registers, and the launcher can be neither traced nor read.
#[derive(Clone, Copy, Default)]
pub struct Key(pub usize);

impl Key {
    pub fn random() -> io::Result<Self> {
        let mut bytes = [0; size_of::<usize>()];
        std::fs::File::open("/dev/urandom")
            .and_then(|mut source| source.read_exact(&mut bytes))
            .doing("/dev/urandom")?;
        Ok(Self(usize::from_ne_bytes(bytes)))
    }

    /// # Safety
    /// The arguments must be valid for the call.
    pub unsafe fn call(self, call: c_long, [a, b, c, d]: [usize; 4]) -> io::Result<c_long> {
        // SAFETY: the caller vouches for four arguments, and these calls ignore a fifth.
        checked(unsafe { libc::syscall(call, a, b, c, d, self.0) })
    }

    pub fn chmod(self, path: &CStr, mode: u32) -> io::Result<()> {
        let arguments = [libc::AT_FDCWD as usize, path.as_ptr() as usize, mode as usize, 0];
        // SAFETY: the only pointer is to a C string.
        unsafe { self.call(libc::SYS_fchmodat, arguments) }.map(drop)
    }

    pub fn unlink(self, path: &CStr) -> io::Result<()> {
        // SAFETY: the only pointer is to a C string.
        unsafe { self.call(libc::SYS_unlinkat, [libc::AT_FDCWD as usize, path.as_ptr() as usize, 0, 0]) }.map(drop)
    }

    pub fn load(self, filter: &[sock_filter], flags: libc::c_ulong) -> io::Result<c_long> {
        let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_ptr().cast_mut() };
        let arguments = [libc::SECCOMP_SET_MODE_FILTER as usize, flags as usize, &raw const program as usize, 0];
        // SAFETY: the kernel only reads the program, which outlives the call.
        unsafe { self.call(libc::SYS_seccomp, arguments) }
    }

    fn load_with_listener(self, filter: &[sock_filter]) -> io::Result<OwnedFd> {
        let listener = self.load(filter, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER)?;
        // SAFETY: with that flag the result is a new descriptor.
        Ok(unsafe { OwnedFd::from_raw_fd(listener as i32) })
    }
}

/// Confines the caller. There is no listener where something outside already has one, as under WSL and LXD.
pub fn install(setup: &Setup, key: Key, abi: i64) -> io::Result<Option<OwnedFd>> {
    match key.load_with_listener(&allow_list(setup, key, abi, true)) {
        Err(_) if setup.level != Level::Landlock => key.load(&allow_list(setup, key, abi, false), 0).map(|_| None),
        listener => listener.map(Some),
    }
    .doing("loading the seccomp filter")
}

/// Denies nothing, but lets an unconfined program's huge allocations be seen, if the system allows.
pub fn observe(setup: &Setup) -> Option<OwnedFd> {
    let mut program = Program::new(Allow);
    refer_large_mappings(&mut program, setup);
    rustix::thread::set_no_new_privs(true).ok()?;
    Key::default().load_with_listener(&program.otherwise(Allow)).ok()
}

/// Whether neither a namespace nor Landlock keeps a program's signals inside, so that it needs a [`SignalFilter`].
pub fn filters_signals(setup: &Setup, abi: i64) -> bool {
    !setup.level.has_namespaces() && setup.level != Level::Off && abi < landlock::SCOPES_SIGNALS
}

/// Whether the launcher decides on each `kill` but for SIGKILL, so that a pool can end its workers.
pub fn refers_signals(setup: &Setup, abi: i64) -> bool {
    setup.children && filters_signals(setup, abi)
}

/// Lets a process signal itself and its own group, and nothing else. It is compiled ahead, so that a child has only
/// its own number to fill in.
#[derive(Clone)]
pub struct SignalFilter {
    code: Box<[sock_filter]>,
    own: usize,
    group: usize,
}

impl SignalFilter {
    /// `are_referred` leaves to the launcher those calls that the main filter refers.
    pub fn new(are_referred: bool) -> Self {
        let blanks = [u32::MAX, u32::MAX - 1];
        let mut program = Program::new(Kill);
        program.rule(calls::SIGNALS, &[OneOf(low(0), &[blanks[0], blanks[1], 0])], Allow);
        if are_referred {
            program.rule(&[libc::SYS_kill], &[OneOf(low(1), &[libc::SIGKILL as u32])], Fail(libc::EPERM));
            program.rule(&[libc::SYS_kill], &[], Allow);
        }
        program.rule(calls::SIGNALS, &[], Fail(libc::EPERM));
        let code: Box<[_]> = program.otherwise(Allow).into();
        let [own, group] = blanks.map(|blank| code.iter().position(|step| step.k == blank).expect("it was put there"));
        Self { code, own, group }
    }

    pub fn load(&mut self, key: Key) -> io::Result<c_long> {
        // SAFETY: no memory is involved.
        let pid = unsafe { libc::getpid() };
        self.code[self.own].k = pid as u32;
        self.code[self.group].k = -pid as u32;
        key.load(&self.code, 0)
    }
}

fn allow_list(setup: &Setup, key: Key, abi: i64, listening: bool) -> Vec<sock_filter> {
    let mut program = Program::new(Kill);
    program.rule(calls::KEYED, &[OneOf(low(4), &[key.0 as u32]), OneOf(high(4), &[(key.0 >> 32) as u32])], Allow);
    // A referred call may go on unchanged, so these refusals come first.
    refuse_unguarded_truncation(&mut program, setup, abi);
    if listening && !shared_memory::is_linked(setup) {
        refer_shared_memory(&mut program);
    }
    program.rule(calls::HARMLESS, &[], Allow);
    if listening {
        refer_large_mappings(&mut program, setup);
    }
    program.rule(calls::MAPPINGS, &[], Allow);
    rule_files(&mut program, setup);
    rule_descriptors(&mut program);
    if listening && setup.children {
        rule_sockets(&mut program, setup);
    }
    if listening && refers_signals(setup, abi) {
        // The launcher itself sends only SIGKILL, and must not wait for its own answer.
        program.rule(&[libc::SYS_kill], &[OneOf(low(1), &[libc::SIGKILL as u32])], Allow);
        program.rule(&[libc::SYS_kill], &[], Refer);
    }
    if listening && warm::is_possible(setup, abi) {
        rule_warm_starts(&mut program);
    }
    if setup.limits.sanitizers && setup.level.protects_files() {
        rule_leak_search(&mut program);
    }
    rule_processes(&mut program, setup, listening);
    program.rule(calls::UNSUPPORTED, &[], Fail(libc::EOPNOTSUPP));
    program.rule(calls::FORBIDDEN, &[], Fail(libc::EPERM));
    program.otherwise(Fail(libc::ENOSYS))
}

fn refer_large_mappings(program: &mut Program, setup: &Setup) {
    // The launcher must stay below this itself, or it would wait for its own answer.
    let size = setup.limits.memory.max(16 * MIB);
    let (upper, lower) = ((size >> 32) as u32, size as u32);
    let mut refer = |calls: &[c_long], length, also: &[Test<'_>]| {
        program.rule(calls, &[&[Above(high(length), upper)], also].concat(), Refer);
        program.rule(calls, &[&[OneOf(high(length), &[upper]), Above(low(length), lower)], also].concat(), Refer);
    };
    refer(&[libc::SYS_mmap, libc::SYS_mprotect], 1, &[AnyBit(low(2), libc::PROT_WRITE as u32)]);
    refer(&[libc::SYS_mremap], 2, &[]);
}

/// A filter cannot see a path, so this refers every call that has the flags which `sem_open` and `shm_open` use.
fn refer_shared_memory(program: &mut Program) {
    let here = [libc::AT_FDCWD as u32];
    for call in [calls::OPENS, calls::LINKS, calls::UNLINKS].concat() {
        let takes_folder = calls::takes_folder(call);
        let mut tests = Vec::from_iter(takes_folder.then_some(OneOf(low(0), &here)));
        let flags = low(if takes_folder { 2 } else { 1 });
        if calls::OPENS.contains(&call) {
            tests.push(AnyBit(flags, (libc::O_EXCL | libc::O_NOFOLLOW) as u32));
            tests.push(NoBit(flags, (libc::O_PATH | libc::O_DIRECTORY) as u32));
        } else if call == libc::SYS_unlinkat {
            tests.push(NoBit(flags, libc::AT_REMOVEDIR as u32));
        }
        program.rule(&[call], &tests, Refer);
    }
}

/// Stream sockets alone, which can send only to what they are connected to.
fn rule_sockets(program: &mut Program, setup: &Setup) {
    let kinds = SOCKET_FLAGS.map(|flags| (libc::SOCK_STREAM | flags) as u32);
    program.rule(&[libc::SYS_socket], &[OneOf(low(0), &[libc::AF_UNIX as u32]), OneOf(low(1), &kinds)], Allow);
    program.rule(&[libc::SYS_bind], &[], if setup.level.has_namespaces() { Allow } else { Refer });
    program.rule(&[libc::SYS_connect], &[], Refer);
    program.rule(&[libc::SYS_listen, libc::SYS_accept, libc::SYS_accept4, libc::SYS_sendmsg], &[], Allow);
    // Servers set it out of habit, and it means nothing for a Unix socket.
    let reuse = [OneOf(low(1), &[libc::SOL_SOCKET as u32]), OneOf(low(2), &[libc::SO_REUSEADDR as u32])];
    program.rule(&[libc::SYS_setsockopt], &reuse, Pretend);
}

fn refuse_unguarded_truncation(program: &mut Program, setup: &Setup, abi: i64) {
    if setup.level == Level::Landlock && abi < landlock::GUARDS_TRUNCATION {
        for &call in calls::OPENS {
            let flags = low(if call == libc::SYS_openat { 2 } else { 1 });
            let (truncates, [read, write]) = (AnyBit(flags, libc::O_TRUNC as u32), [libc::O_RDWR, libc::O_WRONLY]);
            // Neither bit opens for reading, and both open for nothing: Landlock asks for no right to write.
            program.rule(&[call], &[truncates, NoBit(flags, (read | write) as u32)], Fail(libc::EACCES));
            program.rule(&[call], &[AnyBit(flags, read as u32), AnyBit(flags, write as u32)], Fail(libc::EACCES));
        }
        program.rule(&[libc::SYS_truncate], &[], Fail(libc::EPERM));
    }
}

fn rule_files(program: &mut Program, setup: &Setup) {
    program.rule(&[libc::SYS_truncate], &[], Allow);
    program.rule(calls::OPENS, &[], Allow);
    let attributes = match setup.level {
        Level::Landlock => Refer,
        Level::Seccomp if !setup.children => Fail(libc::EPERM),
        _ => Allow,
    };
    program.rule(calls::ATTRIBUTES, &[], attributes);
}

fn rule_descriptors(program: &mut Program) {
    use libc::{F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_GETFL, F_GETLK, F_GETPIPE_SZ, F_OFD_GETLK, F_SETFD, F_SETFL};
    let plain = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_OFD_GETLK, F_GETPIPE_SZ];
    program.rule(&[libc::SYS_fcntl], &[OneOf(low(1), &plain.map(|command| command as u32))], Allow);
    // A real lock on a shared file would let one program hold up another, or talk to it.
    let locks = [libc::F_SETLK, libc::F_SETLKW, libc::F_OFD_SETLK, libc::F_OFD_SETLKW];
    program.rule(&[libc::SYS_fcntl], &[OneOf(low(1), &locks.map(|command| command as u32))], Pretend);
    program.rule(&[libc::SYS_flock], &[], Pretend);

    use libc::{FIOCLEX, FIONBIO, FIONCLEX, FIONREAD};
    let answers = [libc::SECCOMP_IOCTL_NOTIF_RECV, libc::SECCOMP_IOCTL_NOTIF_SEND, libc::SECCOMP_IOCTL_NOTIF_ADDFD];
    let requests = [FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].into_iter().chain(answers);
    program.rule(&[libc::SYS_ioctl], &[OneOf(low(1), &Vec::from_iter(requests.map(|request| request as u32)))], Allow);
    program.rule(&[libc::SYS_ioctl], &[], Fail(libc::ENOTTY));

    // A connected pair is as private as a pipe. Datagram sockets are not: they can send to any address.
    let kinds = SOCKET_FLAGS.map(|flags| [libc::SOCK_STREAM, libc::SOCK_SEQPACKET].map(|kind| (kind | flags) as u32));
    let local_pair = [OneOf(low(0), &[libc::AF_UNIX as u32]), OneOf(low(1), kinds.as_flattened())];
    program.rule(&[libc::SYS_socketpair], &local_pair, Allow);
}

/// A copy of a template does without the key. None of this gives a program anything: its forks are refused a moment
/// later, and it cannot leave its group or outlive the launcher by asking for what it already has.
fn rule_warm_starts(program: &mut Program) {
    let plain_fork = (libc::SIGCHLD | libc::CLONE_CHILD_SETTID | libc::CLONE_CHILD_CLEARTID) as u32;
    program.rule(&[libc::SYS_clone], &[NoBit(low(0), !plain_fork)], Refer);
    #[cfg(target_arch = "x86_64")]
    program.rule(&[libc::SYS_fork], &[], Refer);
    program.rule(&[libc::SYS_prctl], &[OneOf(low(0), &[warm::HANDSHAKE])], Refer);
    program.rule(&[libc::SYS_setpgid], &[OneOf(low(0), &[0]), OneOf(low(1), &[0])], Allow);
    let (option, signal) = ([libc::PR_SET_PDEATHSIG as u32], [libc::SIGKILL as u32]);
    program.rule(&[libc::SYS_prctl], &[OneOf(low(0), &option), OneOf(low(1), &signal)], Allow);
}

/// LeakSanitizer stops the program's threads and reads their registers. The process namespace or Landlock keeps that to
/// the program's own processes, and nothing here changes another's memory or registers.
fn rule_leak_search(program: &mut Program) {
    // PTRACE_CONT, GETREGS, ATTACH, DETACH and GETREGSET, whose type differs between C libraries.
    const REQUESTS: [u32; 5] = [7, 12, 16, 17, 0x4204];
    program.rule(&[libc::SYS_ptrace], &[OneOf(low(0), &REQUESTS)], Allow);
    let options = [libc::PR_SET_PTRACER as u32, libc::PR_SET_DUMPABLE as u32];
    program.rule(&[libc::SYS_prctl], &[OneOf(low(0), &options)], Allow);
}

fn rule_processes(program: &mut Program, setup: &Setup, listening: bool) {
    use libc::{CLONE_NEWCGROUP, CLONE_NEWIPC, CLONE_NEWNET, CLONE_NEWNS, CLONE_NEWPID, CLONE_NEWUSER, CLONE_NEWUTS};
    let namespaces =
        CLONE_NEWCGROUP | CLONE_NEWIPC | CLONE_NEWNET | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWUSER | CLONE_NEWUTS;
    program.rule(&[libc::SYS_clone], &[AnyBit(low(0), (namespaces | libc::CLONE_PARENT) as u32)], Fail(libc::EPERM));
    // Allowed forks are never referred: a signal would make the wait fail, and only thread libraries block signals first.
    program.rule(
        &[libc::SYS_clone],
        &[AnyBit(low(0), libc::CLONE_THREAD as u32)],
        if listening { Refer } else { Allow },
    );
    if setup.children {
        program.rule(calls::FORKS, &[], Allow);
    }
    // Without a namespace, the session and the group are how a program's children are found and ended.
    if setup.level.has_namespaces() {
        program.rule(&[libc::SYS_setsid, libc::SYS_setpgid], &[], Allow);
    }
    program.rule(calls::SIGNALS, &[], Allow);
    program.rule(&[libc::SYS_prlimit64, libc::SYS_sched_setaffinity], &[OneOf(low(0), &[0])], Allow);
    // Mono sets each thread's priority, and complains on stdout if it cannot.
    program.rule(&[libc::SYS_sched_setscheduler], &[], Pretend);
    const PR_GET_AUXV: i32 = 0x4155_5856;
    let options = [PR_GET_AUXV, libc::PR_SET_NAME, libc::PR_GET_NAME, libc::PR_GET_DUMPABLE, libc::PR_CAPBSET_READ];
    program.rule(&[libc::SYS_prctl], &[OneOf(low(0), &options.map(|option| option as u32))], Allow);
    // PR_SVE_SET_VL and PR_SVE_GET_VL: the length of the caller's own vector registers, which the JVM asks for.
    #[cfg(target_arch = "aarch64")]
    program.rule(&[libc::SYS_prctl], &[OneOf(low(0), &[50, 51])], Allow);
    program.rule(&[libc::SYS_prctl], &[], Fail(libc::EINVAL));
}
