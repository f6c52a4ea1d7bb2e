//! Lets the processes of one program talk through Unix sockets, as Python's fork server and managers do.
//!
//! Neither read-only mounts nor Landlock stop a connection to someone else's socket. So the launcher checks where the
//! socket lies, connects to it itself, and hands the connection over. A program cannot change the address in between.

use std::ffi::OsStr;
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::{fs, io};

use rustix::fs::{OFlags, fcntl_setfl};
use rustix::io::Errno;
use rustix::net::{AddressFamily, SocketFlags, SocketType, socket_with};

use super::Launcher;
use super::caller::Caller;
use super::listener::{Call, Listener, Reply};

const FAMILY: [u8; 2] = (libc::AF_UNIX as u16).to_ne_bytes();

/// Without namespaces, an abstract name would be seen by the whole machine. Only a path is allowed there.
pub fn bind(call: &Call) -> io::Result<Reply> {
    path_in(&name_in(call)?).map(|_| Reply::Proceed).ok_or(Errno::PERM.into())
}

pub fn connect(launcher: &Launcher, listener: &Listener, call: &Call) -> io::Result<Reply> {
    let (caller, descriptor) = (Caller::of(call), call.data.args[0] as i32);
    let mut name = name_in(call)?;
    // It stays open until the connection is made, because the new address refers to it.
    let file;
    if let Some(path) = path_in(&name) {
        file = caller.open_path(libc::AT_FDCWD, path, true)?;
        let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
        if !fs::read_link(&handle)?.starts_with(launcher.scratch.path()) {
            return Err(Errno::PERM.into());
        }
        name = handle.into();
    } else if !launcher.setup.level.has_namespaces() {
        return Err(Errno::PERM.into());
    }
    // The launcher must never wait for the program to accept.
    let socket =
        socket_with(AddressFamily::UNIX, SocketType::STREAM, SocketFlags::NONBLOCK | SocketFlags::CLOEXEC, None)?;
    let address = [&FAMILY[..], &name].concat();
    let arguments = [socket.as_raw_fd() as usize, address.as_ptr() as usize, address.len(), 0];
    // SAFETY: the only pointer is to an address of the stated length.
    unsafe { launcher.key.call(libc::SYS_connect, arguments) }?;
    let flags = caller.flags_of(descriptor)?;
    fcntl_setfl(&socket, flags & OFlags::NONBLOCK)?;
    listener.add_file(call, socket.as_fd(), Some(descriptor), flags).map(|_| Reply::Return(0))
}

/// What follows the family in the address of a call to `bind` or `connect`.
fn name_in(call: &Call) -> io::Result<Vec<u8>> {
    let [_, address, length, ..] = call.data.args;
    let mut bytes = vec![0; (length as u32 as usize).min(size_of::<libc::sockaddr_un>())];
    Caller::of(call).read(address, &mut bytes)?;
    bytes.strip_prefix(&FAMILY).map(Vec::from).ok_or(Errno::INVAL.into())
}

/// `None` for an abstract name, which starts with a NUL.
fn path_in(name: &[u8]) -> Option<&Path> {
    let path = name.split(|&byte| byte == 0).next().filter(|path| !path.is_empty())?;
    Some(OsStr::from_bytes(path).as_ref())
}
