//! Stands in for the Linux sandbox on systems that get only the portable runner.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::working_files::WorkingFiles;
use super::{Confinement, Launch, Level};
use crate::error::{Error, Result};
use crate::model::{Cancel, Execution};

const UNSUPPORTED: &str = "confinement needs Linux on x86-64 or ARM64";

pub struct Host;

impl Host {
    pub fn new(_secrets: &[PathBuf], _work: &Path, _cancel: Cancel) -> Self {
        Self
    }

    pub fn try_level(&self, _level: Level) -> Result<()> {
        Err(Error::judge(UNSUPPORTED))
    }

    pub fn cell(&self, _level: Level, _confinement: &Confinement, _files: WorkingFiles) -> Result<Cell> {
        Err(Error::judge(UNSUPPORTED))
    }
}

pub enum Cell {}

impl Cell {
    pub fn start_warm(&mut self, _warming: &[(String, OsString)]) {
        match *self {}
    }

    pub fn run(&mut self, _launch: Launch<'_>, _sink: &mut dyn Write) -> Result<Execution> {
        match *self {}
    }
}
