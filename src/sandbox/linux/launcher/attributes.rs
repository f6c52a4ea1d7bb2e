//! Changes a file's mode or times on a program's behalf, where no read-only mount guards the rest of the disk.
//!
//! The launcher opens the file, checks where it really lies and acts on that descriptor, so nothing that the program
//! changes meanwhile can redirect it.

use std::ffi::{CStr, CString, OsStr};
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags, open};

use super::Launcher;

pub fn change(launcher: &Launcher, call: &libc::seccomp_notif) -> io::Result<()> {
    let caller = Caller(format!("/proc/{}", call.pid).into());
    let number = libc::c_long::from(call.data.nr);
    let [a, b, c, d, ..] = call.data.args;
    let (file, value) = match number {
        libc::SYS_fchmod => (caller.open(a as i32, 0, true)?, b),
        libc::SYS_fchmodat => (caller.open(a as i32, b, true)?, c),
        libc::SYS_utimensat => (caller.open(a as i32, b, d as i32 & libc::AT_SYMLINK_NOFOLLOW == 0)?, c),
        // That leaves chmod.
        _ => (caller.open(libc::AT_FDCWD, a, true)?, b),
    };
    let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
    if !launcher.may_write(&fs::read_link(&handle)?) {
        return Err(io::Error::from_raw_os_error(libc::EPERM));
    }
    let handle = CString::new(handle)?;
    if number != libc::SYS_utimensat {
        return launcher.key.chmod(&handle, value as u32 & 0o777);
    }
    let mut times = [0; size_of::<[libc::timespec; 2]>()];
    let times = match value {
        0 => 0,
        address => caller.memory()?.read_exact_at(&mut times, address).map(|()| times.as_ptr() as usize)?,
    };
    // SAFETY: the pointers are to a C string and to two timespecs, or null for the present time.
    unsafe { launcher.key.call(libc::SYS_utimensat, [libc::AT_FDCWD as usize, handle.as_ptr() as usize, times, 0]) }
        .map(drop)
}

/// The calling thread's folder in /proc.
struct Caller(PathBuf);

impl Caller {
    fn memory(&self) -> io::Result<File> {
        File::open(self.0.join("mem"))
    }

    /// Opens what the caller means by a descriptor and the address of a path, which may be null.
    fn open(&self, descriptor: i32, address: u64, follow: bool) -> io::Result<OwnedFd> {
        let mut path =
            self.0.join(if descriptor == libc::AT_FDCWD { "cwd".into() } else { format!("fd/{descriptor}") });
        let mut flags = OFlags::PATH | OFlags::CLOEXEC;
        if address != 0 {
            let mut bytes = [0; libc::PATH_MAX as usize];
            let length = self.memory()?.read_at(&mut bytes, address)?;
            let name = CStr::from_bytes_until_nul(&bytes[..length]).map_err(io::Error::other)?;
            let name = Path::new(OsStr::from_bytes(name.to_bytes()));
            path = name.strip_prefix("/proc/self").map_or_else(|_| path.join(name), |rest| self.0.join(rest));
            flags.set(OFlags::NOFOLLOW, !follow);
        }
        Ok(open(&path, flags, Mode::empty())?)
    }
}
