//! The files that stand for a program's runs in an output-only problem.

use std::collections::HashMap;
use std::path::PathBuf;

use super::Outputs;
use crate::error::{Error, Result};
use crate::model::units::show_size;
use crate::model::{Candidate, CaseResult, Entry, Limits, Verdict};
use crate::{files, text};

/// By the names of their cases.
pub(super) struct HandedOutputs(HashMap<String, PathBuf>);

impl HandedOutputs {
    /// `None` for a candidate that is a program.
    pub fn of(candidate: &Candidate) -> Option<Self> {
        let Entry::Outputs { by_case, .. } = &candidate.entry else { return None };
        let paths: HashMap<_, _> = candidate.files.iter().map(|file| (&file.name, &file.path)).collect();
        Some(Self(
            by_case.iter().filter_map(|(case, name)| Some((case.clone(), (*paths.get(name)?).clone()))).collect(),
        ))
    }

    /// As after a run, an accepted result means only that the output is worth checking.
    pub fn read(&self, case: &str, limits: &Limits) -> Result<(CaseResult, Outputs<'static>)> {
        let failed = |verdict, cause| Ok((CaseResult::new(case, verdict, Some(cause)), Outputs::default()));
        let Some(path) = self.0.get(case) else {
            return failed(Verdict::WrongAnswer, format!("no output was handed in for it; name the file `{case}.out`"));
        };
        // As UTF-16 with CRs, which is what `>` writes in Windows PowerShell, text takes up to four times the room.
        let most = limits.output.saturating_mul(4);
        let size = path.metadata().map_err(|cause| Error::judge(Error::unreadable(path, cause)))?.len();
        let saved = (size <= most).then(|| files::read(path, most).map_err(Error::judge)).transpose()?;
        match saved.map(|saved| text::as_unix_text(&saved).into_owned()).filter(|it| it.len() as u64 <= limits.output) {
            Some(output) => Ok((
                CaseResult::new(case, Verdict::Accepted, None),
                Outputs { stdout: output.into(), ..Outputs::default() },
            )),
            None => {
                failed(Verdict::OutputLimitExceeded, format!("the file is larger than {}", show_size(limits.output)))
            }
        }
    }
}
