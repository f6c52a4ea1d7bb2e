//! The descriptor at which referred system calls wait for the launcher's answer.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};

use rustix::fs::OFlags;

use super::checked;

pub type Call = libc::seccomp_notif;

pub enum Reply {
    /// The kernel makes the call as it was asked.
    Proceed,
    Return(i32),
    Fail(i32),
}

pub struct Listener(pub OwnedFd);

impl Listener {
    /// To be called when the descriptor is readable. `None` if the caller has meanwhile been interrupted or killed.
    pub fn receive(&self) -> io::Result<Option<Call>> {
        // SAFETY: the structure is plain integers, and the kernel wants it zeroed.
        let mut call: Call = unsafe { std::mem::zeroed() };
        // SAFETY: this request fills exactly that structure.
        let result = unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut call) };
        Ok(heard(result)?.then_some(call))
    }

    /// False if the caller is no longer waiting.
    pub fn reply(&self, call: &Call, reply: Reply) -> io::Result<bool> {
        let mut response = libc::seccomp_notif_resp { id: call.id, val: 0, error: 0, flags: 0 };
        match reply {
            Reply::Proceed => response.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
            Reply::Return(value) => response.val = value.into(),
            Reply::Fail(error) => response.error = -error,
        }
        // SAFETY: this request reads exactly that structure.
        heard(unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &raw mut response) })
    }

    /// Opens a file in the waiting caller, in place of any that has this number there.
    pub fn give(&self, call: &Call, file: BorrowedFd<'_>, number: i32) -> io::Result<()> {
        self.add_file(call, file, Some(number), OFlags::empty()).map(drop)
    }

    /// Opens a file in the waiting caller, under `number` or else the lowest free one. Of `flags`, only `CLOEXEC` counts.
    pub fn add_file(&self, call: &Call, file: BorrowedFd<'_>, number: Option<i32>, flags: OFlags) -> io::Result<i32> {
        let request = libc::seccomp_notif_addfd {
            id: call.id,
            flags: number.map_or(0, |_| libc::SECCOMP_ADDFD_FLAG_SETFD as u32),
            srcfd: file.as_raw_fd() as u32,
            newfd: number.unwrap_or(0) as u32,
            newfd_flags: (flags & OFlags::CLOEXEC).bits(),
        };
        // SAFETY: this request reads exactly that structure.
        let result = unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_ADDFD, &raw const request) };
        checked(result.into()).map(|_| result)
    }
}

impl AsFd for Listener {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

fn heard(result: i32) -> io::Result<bool> {
    match checked(result.into()) {
        Err(cause) if matches!(cause.raw_os_error(), Some(libc::ENOENT | libc::EINTR)) => Ok(false),
        result => result.map(|_| true),
    }
}
