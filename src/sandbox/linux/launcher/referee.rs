//! Answers the system calls that the filter refers to the launcher.

use std::io;
use std::os::fd::AsRawFd;

use super::family::{self, Family};
use super::{Launcher, attributes, calls, checked};
use crate::sandbox::posix;

/// What a program asked for in vain, which may explain why it then failed.
#[derive(Default)]
pub struct Refusals {
    pub memory: bool,
    pub thread: bool,
}

pub fn answer(launcher: &Launcher, family: &Family, refusals: &mut Refusals) -> io::Result<()> {
    let Some(listener) = &launcher.listener else { return Ok(()) };
    // SAFETY: the structure is plain integers, and the kernel wants it zeroed.
    let mut call: libc::seccomp_notif = unsafe { std::mem::zeroed() };
    // SAFETY: this request fills exactly that structure.
    if !heard(unsafe { libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut call) })? {
        return Ok(());
    }
    let limits = &launcher.setup.limits;
    let [_, second, third, ..] = call.data.args;
    let result = match libc::c_long::from(call.data.nr) {
        libc::SYS_clone if family.usage().threads >= limits.threads.into() => {
            refusals.thread = true;
            Some(Err(io::Error::from_raw_os_error(libc::EAGAIN)))
        }
        number if calls::MAPPINGS.contains(&number) => {
            // The kernel does the refusing. A block that it grants is no reason for a later crash.
            let growth = if number == libc::SYS_mremap { third.saturating_sub(second) } else { second };
            refusals.memory |= family::mapped_data(call.pid).saturating_add(growth) > posix::data_backstop(limits);
            None
        }
        libc::SYS_clone => None,
        _ => Some(attributes::change(launcher, &call)),
    };
    let mut reply = libc::seccomp_notif_resp { id: call.id, val: 0, error: 0, flags: 0 };
    match result {
        None => reply.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
        Some(Ok(())) => {}
        Some(Err(cause)) => reply.error = -cause.raw_os_error().unwrap_or(libc::EPERM),
    }
    // SAFETY: this request reads exactly that structure.
    heard(unsafe { libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &raw mut reply) }).map(drop)
}

/// False if the caller has meanwhile been interrupted or killed.
fn heard(result: i32) -> io::Result<bool> {
    match checked(result.into()) {
        Err(cause) if matches!(cause.raw_os_error(), Some(libc::ENOENT | libc::EINTR)) => Ok(false),
        result => result.map(|_| true),
    }
}
