//! Limits on size, count and depth, and the ways in which reading files can fail.

use std::{fmt, io};

use crate::model::units::show_size;
use crate::text;

/// The longest name that common file systems take, in bytes.
const LONGEST_NAME: usize = 255;

/// Why files could not be read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fault {
    /// The archive is damaged, encrypted, or of a kind that cannot be opened.
    Broken(String),
    /// A limit was exceeded.
    TooLarge(String),
    /// The machine failed: permissions, a full disk.
    Machine(String),
}

impl Fault {
    pub(super) fn unreadable(cause: io::Error) -> Self {
        Self::Machine(format!("the archive cannot be read: {cause}"))
    }

    pub fn unwritable(cause: io::Error) -> Self {
        Self::Machine(format!("files cannot be unpacked: {cause}"))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Broken(cause) | Self::TooLarge(cause) | Self::Machine(cause)) = self;
        f.write_str(cause)
    }
}

/// How much may be read, and how much has been.
#[derive(Debug, Clone)]
pub struct Budget {
    bytes: u64,
    files: usize,
    depth: usize,
    bytes_spent: u64,
    files_spent: usize,
}

impl Budget {
    /// Allows `bytes` in all, in `files` files and folders, at most `depth` folders deep.
    pub const fn new(bytes: u64, files: usize, depth: usize) -> Self {
        Self { bytes, files, depth, bytes_spent: 0, files_spent: 0 }
    }

    pub fn files(&self) -> usize {
        self.files
    }

    pub fn bytes_spent(&self) -> u64 {
        self.bytes_spent
    }

    pub(super) fn allow_bytes(&self, bytes: u64) -> Result<(), Fault> {
        let within = bytes <= self.bytes - self.bytes_spent;
        require(within, || format!("the files are over the limit of {}", show_size(self.bytes)))
    }

    pub fn spend_bytes(&mut self, bytes: u64) -> Result<(), Fault> {
        self.allow_bytes(bytes)?;
        self.bytes_spent += bytes;
        Ok(())
    }

    pub fn spend_file(&mut self, name: &str) -> Result<(), Fault> {
        self.files_spent += 1;
        require(self.files_spent <= self.files, || too_many(self.files))?;
        require(name.len() <= LONGEST_NAME, || {
            format!("the name `{}` is over the limit of {LONGEST_NAME} bytes", text::clip(name, 40))
        })
    }

    pub fn allow_depth(&self, depth: usize) -> Result<(), Fault> {
        require(depth <= self.depth, || format!("folders are nested over the limit of {} deep", self.depth))
    }
}

pub(super) fn too_many(limit: usize) -> String {
    format!("the files and folders are over the limit of {limit}")
}

fn require(within: bool, limit: impl FnOnce() -> String) -> Result<(), Fault> {
    if within { Ok(()) } else { Err(Fault::TooLarge(limit())) }
}
