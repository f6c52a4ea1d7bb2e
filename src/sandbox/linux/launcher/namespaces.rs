//! Isolates programs in namespaces: no network, no other process, and only the granted files.

use std::ffi::CString;
use std::fs;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use rustix::mount::{self, MountFlags, MountPropagationFlags, UnmountFlags};
use rustix::process::{getegid, geteuid, pivot_root};

use super::{checked, scratch, shared_memory};
use crate::sandbox::environment::reported_cores;
use crate::sandbox::native::Doing;
use crate::sandbox::native::view::Kind;
use crate::sandbox::native::wire::Setup;

/// Where the new root is put together. It is sure to exist, and covering it hides nothing that is granted.
const NEW_ROOT: &str = "/proc";
const STREAM_LINKS: [(&str, &str); 4] = [
    ("/dev/fd", "/proc/self/fd"),
    ("/dev/stdin", "/proc/self/fd/0"),
    ("/dev/stdout", "/proc/self/fd/1"),
    ("/dev/stderr", "/proc/self/fd/2"),
];

/// The caller's next child is process 1 of the new namespaces.
pub fn unshare() -> io::Result<()> {
    let kinds = libc::CLONE_NEWNS | libc::CLONE_NEWPID | libc::CLONE_NEWNET | libc::CLONE_NEWIPC | libc::CLONE_NEWUTS;
    // SAFETY: the file table is not among the things unshared, so no descriptor changes its meaning.
    let unshare = |kinds| checked(unsafe { libc::unshare(kinds) }.into());
    let (user, group) = (geteuid(), getegid());
    // A user namespace would cost root its access to other users' folders, where a runtime may lie.
    if user.is_root() && unshare(kinds).is_ok() {
        return Ok(());
    }
    unshare(kinds | libc::CLONE_NEWUSER).doing("creating namespaces")?;
    let same = |id| format!("{id} {id} 1");
    [("setgroups", "deny".to_owned()), ("uid_map", same(user.as_raw())), ("gid_map", same(group.as_raw()))]
        .iter()
        .try_for_each(|(file, text)| fs::write(Path::new("/proc/self").join(file), text))
        .doing("mapping the user into a namespace")
}

/// Before Linux 5.14 the limit on processes counted all of a user's, in any namespace.
pub fn count_their_own_processes() -> bool {
    let release = fs::read_to_string("/proc/sys/kernel/osrelease").unwrap_or_default();
    release.split('.').map_while(|number| number.parse::<u32>().ok()).take(2).ge([5, 14])
}

pub fn build_root(setup: &Setup, scratch: &Path) -> io::Result<()> {
    let plain = MountFlags::NOSUID | MountFlags::NODEV;
    mount::mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC).doing("detaching mounts")?;
    mount::mount("tmpfs", NEW_ROOT, "tmpfs", plain, c"mode=755").doing("mounting a new root")?;
    // Nothing is mounted until every mount point exists, so nothing can be created in a folder of the host.
    create_mount_points(setup, scratch).doing("laying out the new root")?;
    for (path, _) in setup.view.grants() {
        mount::mount_bind_recursive(path, in_new_root(path)).doing(format_args!("mounting {}", path.display()))?;
    }
    report_few_cores(setup).doing("setting the number of cores")?;
    mount::mount("proc", in_new_root("/proc"), "proc", plain | MountFlags::NOEXEC, None).doing("mounting /proc")?;
    let room = scratch::mount_options(setup);
    mount::mount("tmpfs", in_new_root(scratch), "tmpfs", plain, &*CString::new(room)?).doing("mounting scratch")?;

    let sealed = libc::MOUNT_ATTR_RDONLY | libc::MOUNT_ATTR_NOSUID;
    set_attributes(Path::new(NEW_ROOT), libc::AT_RECURSIVE, sealed, 0).doing("making the root read-only")?;
    for folder in setup.view.writable_folders().chain([scratch]) {
        set_attributes(&in_new_root(folder), 0, 0, libc::MOUNT_ATTR_RDONLY).doing(folder.display())?;
    }
    std::env::set_current_dir(NEW_ROOT)?;
    pivot_root(".", ".").doing("entering the new root")?;
    mount::unmount(".", UnmountFlags::DETACH).doing("leaving the old root")
}

/// Covers the list from which the C library counts the cores, and with it Python's and C++'s pools.
fn report_few_cores(setup: &Setup) -> io::Result<()> {
    let (real, ours) = (in_new_root("/sys/devices/system/cpu/online"), in_new_root("/adjudge-cores"));
    if real.exists() {
        fs::write(&ours, format!("0-{}\n", reported_cores(&setup.limits) - 1))?;
        mount::mount_bind(&ours, &real)?;
    }
    Ok(())
}

fn in_new_root(path: impl AsRef<Path>) -> PathBuf {
    Path::new(NEW_ROOT).components().chain(path.as_ref().components().skip(1)).collect()
}

fn create_mount_points(setup: &Setup, scratch: &Path) -> io::Result<()> {
    let place = |path: &Path| {
        let place = in_new_root(path);
        fs::create_dir_all(place.with_file_name("")).map(|()| place)
    };
    for (path, kind) in setup.view.grants().chain([(Path::new("/proc"), Kind::Folder), (scratch, Kind::Folder)]) {
        match kind {
            Kind::Folder | Kind::WritableFolder => fs::create_dir_all(in_new_root(path))?,
            Kind::File | Kind::Device => drop(fs::File::create(place(path)?)?),
        }
    }
    let streams = STREAM_LINKS.map(|(path, target)| (Path::new(path), Path::new(target)));
    let shared_memory = shared_memory::is_linked(setup).then_some((Path::new(shared_memory::FOLDER), scratch));
    setup.view.links().chain(streams).chain(shared_memory).try_for_each(|(path, target)| symlink(target, place(path)?))
}

fn set_attributes(path: &Path, flags: i32, attr_set: u64, attr_clr: u64) -> io::Result<()> {
    let path = CString::new(path.as_os_str().as_bytes())?;
    let change = libc::mount_attr { attr_set, attr_clr, propagation: 0, userns_fd: 0 };
    let size = size_of_val(&change);
    // SAFETY: the kernel reads a C string and a structure of the stated size, and both outlive the call.
    checked(unsafe { libc::syscall(libc::SYS_mount_setattr, libc::AT_FDCWD, path.as_ptr(), flags, &change, size) })
        .map(drop)
}
