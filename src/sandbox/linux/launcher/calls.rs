//! System calls by what they can do. Those after a semicolon exist on x86-64 alone.

/// The numbers of the calls. The `libc` crate leaves out three that ARM64 has, and that programs use there.
mod numbers {
    #![allow(non_upper_case_globals)]
    pub use libc::*;

    #[cfg(target_arch = "aarch64")]
    pub const SYS_renameat: c_long = 38;
    #[cfg(target_arch = "aarch64")]
    pub const SYS_getrlimit: c_long = 163;
    #[cfg(target_arch = "aarch64")]
    pub const SYS_setrlimit: c_long = 164;
}

macro_rules! calls {
    ($(#[$doc:meta])* $name:ident = $($call:ident)* $(; $($old:ident)*)?) => {
        $(#[$doc])*
        pub const $name: &[libc::c_long] = &[$(numbers::$call,)* $($(#[cfg(target_arch = "x86_64")] libc::$old,)*)?];
    };
}

calls! {
    /// They touch only the caller, what it has open, or paths that mounts and Landlock guard.
    HARMLESS =
    SYS_read SYS_readv SYS_pread64 SYS_preadv SYS_preadv2 SYS_write SYS_writev SYS_pwrite64 SYS_pwritev SYS_pwritev2
    SYS_lseek SYS_close SYS_close_range SYS_dup SYS_dup3 SYS_pipe2 SYS_sendfile SYS_splice SYS_copy_file_range
    SYS_fsync SYS_fdatasync SYS_ftruncate SYS_fadvise64 SYS_getdents64 SYS_fstat SYS_newfstatat SYS_statx SYS_statfs
    SYS_fstatfs SYS_faccessat SYS_faccessat2 SYS_readlinkat SYS_getcwd SYS_chdir SYS_fchdir SYS_umask SYS_mkdirat
    SYS_unlinkat SYS_renameat SYS_renameat2 SYS_linkat SYS_symlinkat

    SYS_brk SYS_munmap SYS_madvise SYS_msync SYS_mincore SYS_membarrier SYS_pkey_alloc SYS_pkey_free SYS_pkey_mprotect

    SYS_ppoll SYS_pselect6 SYS_epoll_create1 SYS_epoll_ctl SYS_epoll_pwait SYS_epoll_pwait2 SYS_eventfd2 SYS_futex
    SYS_set_robust_list SYS_set_tid_address SYS_rseq SYS_sched_yield SYS_restart_syscall

    SYS_clock_gettime SYS_clock_getres SYS_clock_nanosleep SYS_nanosleep SYS_gettimeofday SYS_times SYS_getitimer
    SYS_setitimer SYS_timer_create SYS_timer_settime SYS_timer_gettime SYS_timer_getoverrun SYS_timer_delete
    SYS_timerfd_create SYS_timerfd_settime SYS_timerfd_gettime

    SYS_rt_sigaction SYS_rt_sigprocmask SYS_rt_sigreturn SYS_rt_sigpending SYS_rt_sigsuspend SYS_rt_sigtimedwait
    SYS_sigaltstack SYS_signalfd4

    SYS_execve SYS_execveat SYS_exit SYS_exit_group SYS_wait4 SYS_waitid SYS_landlock_restrict_self

    SYS_getpid SYS_getppid SYS_gettid SYS_getpgid SYS_getsid SYS_getuid SYS_geteuid SYS_getresuid SYS_getgid
    SYS_getegid SYS_getresgid SYS_getgroups SYS_capget SYS_setuid SYS_setgid SYS_setreuid SYS_setregid SYS_setresuid
    SYS_setresgid SYS_getrusage SYS_getpriority SYS_getcpu SYS_getrandom SYS_uname SYS_sysinfo SYS_sched_getaffinity
    SYS_sched_getparam SYS_sched_getscheduler SYS_sched_get_priority_max SYS_sched_get_priority_min SYS_getrlimit
    SYS_setrlimit

    SYS_sendto SYS_recvfrom SYS_recvmsg SYS_shutdown SYS_getsockname SYS_getpeername SYS_getsockopt;

    SYS_access SYS_alarm SYS_arch_prctl SYS_creat SYS_dup2 SYS_epoll_create SYS_epoll_wait SYS_eventfd SYS_getdents
    SYS_getpgrp SYS_link SYS_lstat SYS_mkdir SYS_pause SYS_pipe SYS_poll SYS_readlink SYS_rename SYS_rmdir SYS_select
    SYS_signalfd SYS_stat SYS_symlink SYS_time SYS_unlink
}

calls! {
    /// The process namespace, Landlock or a filter of the program's own keeps these inside.
    SIGNALS = SYS_kill SYS_tkill SYS_tgkill SYS_rt_sigqueueinfo SYS_rt_tgsigqueueinfo
}

calls! {
    /// Landlock does not guard these.
    ATTRIBUTES = SYS_fchmod SYS_fchmodat SYS_utimensat; SYS_chmod
}

calls! { FORKS = SYS_clone; SYS_fork SYS_vfork }

/// Whether it would start a process rather than a thread.
pub fn is_fork(call: &libc::seccomp_notif) -> bool {
    match libc::c_long::from(call.data.nr) {
        libc::SYS_clone => call.data.args[0] & libc::CLONE_THREAD as u64 == 0,
        number => FORKS.contains(&number),
    }
}

calls! { MAPPINGS = SYS_mmap SYS_mremap SYS_mprotect }

calls! { OPENS = SYS_openat; SYS_open }

calls! { LINKS = SYS_linkat; SYS_link }

calls! { UNLINKS = SYS_unlinkat; SYS_unlink }

calls! {
    /// Callers expect a file system to lack these, and do without.
    UNSUPPORTED =
    SYS_fallocate SYS_getxattr SYS_lgetxattr SYS_fgetxattr SYS_listxattr SYS_llistxattr SYS_flistxattr SYS_setxattr
    SYS_lsetxattr SYS_fsetxattr SYS_removexattr SYS_lremovexattr SYS_fremovexattr
}

calls! {
    /// Unless an earlier rule lets them through, these are refused plainly instead of seeming not to exist.
    FORBIDDEN =
    SYS_socket SYS_socketpair SYS_connect SYS_bind SYS_clone SYS_setsid SYS_setpgid SYS_setpriority SYS_prlimit64
    SYS_sched_setaffinity SYS_ptrace SYS_fcntl SYS_truncate SYS_fchown SYS_fchownat SYS_mknodat;
    SYS_fork SYS_vfork SYS_chown SYS_lchown SYS_mknod
}

calls! {
    /// The launcher makes these with its key.
    KEYED = SYS_clone SYS_setpgid SYS_prctl SYS_seccomp SYS_fchmodat SYS_utimensat SYS_pidfd_open SYS_unlinkat
    SYS_connect SYS_landlock_add_rule
}

/// Whether a call that opens, links or unlinks a file takes a folder before each path.
pub fn takes_folder(call: libc::c_long) -> bool {
    [libc::SYS_openat, libc::SYS_linkat, libc::SYS_unlinkat].contains(&call)
}
