//! Changes a file's mode or times on a program's behalf, where no read-only mount guards the rest of the disk.
//!
//! The launcher opens the file, checks where it really lies and acts on that descriptor, so nothing that the program
//! changes meanwhile can redirect it.

use std::ffi::CString;
use std::fs;
use std::io;
use std::os::fd::AsRawFd;

use super::Launcher;
use super::caller::Caller;

pub fn change(launcher: &Launcher, call: &libc::seccomp_notif) -> io::Result<()> {
    let caller = Caller::of(call);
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
        address => caller.read(address, &mut times).map(|()| times.as_ptr() as usize)?,
    };
    // SAFETY: the pointers are to a C string and to two timespecs, or null for the present time.
    unsafe { launcher.key.call(libc::SYS_utimensat, [libc::AT_FDCWD as usize, handle.as_ptr() as usize, times, 0]) }
        .map(drop)
}
