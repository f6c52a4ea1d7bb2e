//! Keeps a program's named semaphores and shared memory in its scratch folder, where they are private, limited and
//! removed after the run. The C library keeps them in /dev/shm, and even Python's thread pool needs one.
//!
//! With namespaces, /dev/shm is simply a link to the scratch folder. Without, the filter refers the few calls that the
//! library makes on those files, and the launcher makes them on the program's behalf. A referred call about any other
//! path goes on as it was, under the program's own confinement.

use std::ffi::OsString;
use std::io;
use std::os::fd::AsFd;
use std::path::Path;

use rustix::fs::{AtFlags, Mode, OFlags, linkat, open, openat, unlinkat};

use super::caller::Caller;
use super::calls;
use super::listener::{Call, Listener, Reply};
use crate::sandbox::native::wire::Setup;

pub const FOLDER: &str = "/dev/shm";

/// The link cannot be made if something that the program may read lies in the real /dev/shm.
pub fn is_linked(setup: &Setup) -> bool {
    let mut paths = setup.view.grants().map(|(path, _)| path).chain(setup.view.links().map(|(path, _)| path));
    setup.level.has_namespaces() && !paths.any(|path| path.starts_with(FOLDER) || Path::new(FOLDER).starts_with(path))
}

/// Answers a call that opens, links or unlinks a file.
pub fn answer(scratch: &Path, listener: &Listener, call: &Call) -> io::Result<Reply> {
    let (caller, number) = (Caller::of(call), libc::c_long::from(call.data.nr));
    let skip = usize::from(calls::takes_folder(number));
    let arguments = &call.data.args[skip..];
    let Some(name) = private_name(&caller, arguments[0]) else { return Ok(Reply::Proceed) };
    let folder = open(scratch, OFlags::PATH | OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty())?;
    if calls::UNLINKS.contains(&number) {
        unlinkat(&folder, name, AtFlags::empty())?;
    } else if calls::LINKS.contains(&number) {
        let Some(new_name) = private_name(&caller, arguments[1 + skip]) else { return Ok(Reply::Proceed) };
        linkat(&folder, name, &folder, new_name, AtFlags::empty())?;
    } else {
        let asked = OFlags::from_bits_retain(arguments[1] as u32);
        let kept = asked & (OFlags::ACCMODE | OFlags::CREATE | OFlags::EXCL | OFlags::TRUNC);
        // The launcher may open any file, so it must not follow a link that the program has put here.
        let file = openat(&folder, name, kept | OFlags::NOFOLLOW | OFlags::CLOEXEC, Mode::RUSR | Mode::WUSR)?;
        return listener.add_file(call, file.as_fd(), None, asked).map(Reply::Return);
    }
    Ok(Reply::Return(0))
}

/// The name in the scratch folder for the path at `address`, if that is a file directly in /dev/shm.
fn private_name(caller: &Caller, address: u64) -> Option<OsString> {
    let path = caller.path_at(address).ok().filter(|path| path.parent() == Some(FOLDER.as_ref()))?;
    Some([".shm-".as_ref(), path.file_name()?].into_iter().collect())
}
