//! Reads the arguments of a referred call from the thread that is waiting in it.

use std::ffi::{CStr, OsStr};
use std::fs::{self, File};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags, open};

/// The calling thread's folder in /proc.
pub struct Caller(PathBuf);

impl Caller {
    pub fn of(call: &libc::seccomp_notif) -> Self {
        Self(format!("/proc/{}", call.pid).into())
    }

    pub fn read(&self, address: u64, bytes: &mut [u8]) -> io::Result<()> {
        File::open(self.0.join("mem"))?.read_exact_at(bytes, address)
    }

    pub fn path_at(&self, address: u64) -> io::Result<PathBuf> {
        let mut bytes = [0; libc::PATH_MAX as usize];
        let length = File::open(self.0.join("mem"))?.read_at(&mut bytes, address)?;
        let name = CStr::from_bytes_until_nul(&bytes[..length]).map_err(io::Error::other)?;
        Ok(OsStr::from_bytes(name.to_bytes()).into())
    }

    /// Opens what the caller means by a descriptor and the address of a path, which may be null.
    pub fn open(&self, descriptor: i32, address: u64, follow: bool) -> io::Result<OwnedFd> {
        match address {
            0 => Ok(open(self.descriptor(descriptor), OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?),
            _ => self.open_path(descriptor, &self.path_at(address)?, follow),
        }
    }

    /// Opens what the caller means by a path that starts from the folder `descriptor`.
    pub fn open_path(&self, descriptor: i32, name: &Path, follow: bool) -> io::Result<OwnedFd> {
        let path = match name.strip_prefix("/proc/self") {
            Ok(rest) => self.0.join(rest),
            Err(_) => self.descriptor(descriptor).join(name),
        };
        let mut flags = OFlags::PATH | OFlags::CLOEXEC;
        flags.set(OFlags::NOFOLLOW, !follow);
        Ok(open(&path, flags, Mode::empty())?)
    }

    /// The flags with which one of its descriptors is open.
    pub fn flags_of(&self, descriptor: i32) -> io::Result<OFlags> {
        let facts = fs::read_to_string(self.0.join(format!("fdinfo/{descriptor}")))?;
        let octal = facts.lines().find_map(|line| line.strip_prefix("flags:")).unwrap_or_default();
        u32::from_str_radix(octal.trim(), 8).map(OFlags::from_bits_retain).map_err(io::Error::other)
    }

    fn descriptor(&self, descriptor: i32) -> PathBuf {
        self.0.join(if descriptor == libc::AT_FDCWD { "cwd".into() } else { format!("fd/{descriptor}") })
    }
}
