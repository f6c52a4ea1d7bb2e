//! The flags that ask for reports, which `grade` and `report` share.

use std::path::PathBuf;

use crate::error::Result;
use crate::model::Run;
use crate::{files, report};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct Outputs {
    /// Save the run as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
}

impl Outputs {
    /// Refuses, before anything runs, flags that cannot work.
    pub fn check(&self) -> Result<()> {
        Ok(())
    }

    /// Writes every report that was asked for.
    pub fn write(&self, run: &Run) -> Result<()> {
        self.json.iter().try_for_each(|path| files::replace_with(path, |out| report::json::write(run, out)))
    }
}
