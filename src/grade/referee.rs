//! A problem's checker program or interactor, and the files that it is given.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::time::Duration;

use super::tool::{Station, Tool, USUAL_TIME};
use super::{Trial, Workshop};
use crate::check::protocol::{self, Award, Papers, Ruling};
use crate::error::{Error, Result};
use crate::model::units::MIB;
use crate::model::{Checker, Execution, Helper, Protocol, Rules};
use crate::sandbox::{Stdin, Stdout};
use crate::{files, text};

/// Credit for an accepted output, or why it was rejected.
pub(super) type Decision = Result<Option<Award>, String>;

pub(super) struct Referee<'w> {
    workshop: &'w Workshop,
    pub tool: Tool<'w>,
}

impl<'w> Referee<'w> {
    /// `None` for a problem whose outputs are compared without a program.
    pub fn of(workshop: &'w Workshop, rules: &'w Rules) -> Option<Self> {
        let helper = rules.checker.helper()?;
        let (role, waiting) = match rules.checker {
            // It must outlast the slowest submission, or its own timeout would be blamed on the judge.
            Checker::Interactor(_) => {
                ("interactor", rules.limits.wall_time().mul_f64(rules.time_factors.values().fold(1.0, |a, b| b.max(a))))
            }
            _ => ("checker", Duration::ZERO),
        };
        Some(Self {
            workshop,
            tool: Tool::new(workshop, role, &helper.program, helper.time.unwrap_or(USUAL_TIME) + waiting),
        })
    }

    pub fn check(&self, helper: &Helper, trial: &Trial, output: &[u8]) -> Result<Decision> {
        self.tool.at_station(|station| {
            let (on_stdin, in_file) =
                if helper.protocol == Protocol::Kattis { (output, &[][..]) } else { (&[][..], output) };
            let arguments = lay_out(station, helper, trial, in_file)?;
            let execution = self
                .workshop
                .among_others(|| self.tool.run_at(station, &arguments, Stdin::Bytes(on_stdin), Stdout::Kept))?;
            self.decision(station, helper, &execution)
        })
    }

    pub fn decision(&self, station: &Station, helper: &Helper, execution: &Execution) -> Result<Decision> {
        let folder = Papers(station.folder()).feedback();
        let feedback = |name: &str| {
            let path = folder.join(name);
            fs::symlink_metadata(&path)
                .ok()
                .filter(fs::Metadata::is_file)
                .and_then(|_| files::read(&path, 16 * MIB).ok())
        };
        let tidy = |message: &str| message.replace(&format!("{}/", station.folder().display()), "");
        match protocol::ruling(helper.protocol, execution, feedback) {
            Ruling::Accepted(award) => Ok(Ok(award.map(|award| Award { message: tidy(&award.message), ..award }))),
            Ruling::Rejected(message) if message.is_empty() => {
                Ok(Err("the output was rejected, with no reason given".into()))
            }
            Ruling::Rejected(message) => Ok(Err(tidy(&message))),
            Ruling::Broken(remark) => Err(self.tool.failure(execution, &remark)),
        }
    }
}

/// Replaces the last call's files with this one's, and gives the program's arguments.
pub(super) fn lay_out(station: &Station, helper: &Helper, trial: &Trial, output: &[u8]) -> Result<Vec<OsString>> {
    let papers = Papers(station.folder());
    let write = || -> io::Result<()> {
        for entry in fs::read_dir(station.folder())? {
            let entry = entry?;
            if entry.file_type()?.is_dir() { fs::remove_dir_all(entry.path()) } else { fs::remove_file(entry.path()) }?;
        }
        fs::create_dir(papers.feedback())?;
        fs::write(papers.input(), &trial.input)?;
        fs::write(papers.answer(), text::as_unix_text(&trial.expected))?;
        fs::write(papers.output(), output)?;
        // The program may run as another user. The work folder above keeps everyone else out.
        #[cfg(unix)]
        for path in [papers.feedback(), papers.input(), papers.answer(), papers.output()] {
            fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o777))?;
        }
        Ok(())
    };
    write().map_err(|cause| Error::unwritable(station.folder(), cause))?;
    Ok(papers.arguments(helper.protocol).into_iter().chain(helper.arguments.iter().map(OsString::from)).collect())
}
