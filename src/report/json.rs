//! The saved run.

use std::io::{self, Write};
use std::path::Path;

use crate::error::{Error, Result};
use crate::files;
use crate::model::{Run, units::GIB};

pub fn write(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, run)?;
    writeln!(out)
}

pub fn read(path: &Path) -> Result<Run> {
    serde_json::from_slice(&files::read(path, GIB)?).map_err(|cause| Error::input(cause).at(path))
}
