//! Stands in for the Linux sandbox on systems that get only the portable runner.

use std::ffi::OsString;
use std::path::PathBuf;

use super::{Command, Confinement, Level};
use crate::error::{Error, Result};
use crate::model::{Cancel, Execution};

const UNSUPPORTED: &str = "confinement needs Linux on x86-64 or ARM64";

pub struct Host;

impl Host {
    pub fn new(_secrets: &[PathBuf], _cancel: Cancel) -> Self {
        Self
    }

    pub fn try_level(&self, _level: Level) -> Result<()> {
        Err(Error::judge(UNSUPPORTED))
    }

    pub fn cell(&self, _level: Level, _policy: Confinement) -> Result<Cell> {
        Err(Error::judge(UNSUPPORTED))
    }
}

pub enum Cell {}

impl Cell {
    pub fn start_warm(&mut self, _warming: &[(String, OsString)]) {
        match *self {}
    }

    pub fn run(&mut self, _command: Command<'_>) -> Result<Execution> {
        match *self {}
    }
}
