//! Puts one problem's files into the kit. Each file of the teacher's passes the search for secrets on its way.

use std::collections::HashSet;
use std::path::Path;

use super::secrets::{Secrets, data_files};
use crate::error::Result;
use crate::export::draft::Draft;
use crate::export::file_names;
use crate::grade::{Context, Judge};
use crate::model::Problem;
use crate::problem::write::Attachment;
use crate::problem::write::kit::KitWriter;
use crate::{names, text};

/// Windows takes these for devices, whatever extension follows.
const DEVICES: &str = "con prn aux nul com1 com2 com3 com4 lpt1 lpt2 lpt3";
/// The extensions of the earlier versions that editors and merge tools keep.
const BACKUPS: &str = "bak backup old orig rej swp swo";
const LONGEST_NAME: usize = 100;

pub struct Contents<'a> {
    pub draft: &'a mut Draft,
    /// The problem's folder in the kit. It is empty, or ends with `/`.
    pub folder: String,
    pub secrets: &'a Secrets,
    /// Each file that students must not have, with the reason.
    pub refusals: &'a mut Vec<String>,
}

impl Contents<'_> {
    /// Gives whether the problem has any file besides problem.yaml.
    pub fn write_problem(&mut self, problem: &Problem, context: &Context) -> Result<bool> {
        let (judge, mut kit) = (Judge::new(context, problem), KitWriter::new(problem)?);
        let (mut stems, mut searched) = (HashSet::new(), HashSet::new());
        let mut has_files = false;
        for case in &problem.cases {
            context.check_cancelled()?;
            data_files(case).filter(|path| searched.insert(*path)).try_for_each(|path| self.search(path, None))?;
            let test = judge.inputs.read(case)?;
            kit.case(case, &stem(&case.name, &mut stems), &test.invocation, &test.expected)?;
            has_files |= !kit.writer.attached.is_empty();
            for (name, attachment) in kit.writer.attached.drain(..) {
                match attachment {
                    Attachment::Bytes(bytes) => self.draft.write(&format!("{}{name}", self.folder), bytes)?,
                    Attachment::Copy(path) => self.copy(&name, &path)?,
                }
            }
        }
        self.draft.write(&format!("{}problem.yaml", self.folder), kit.writer.text).map(|()| has_files)
    }

    pub fn has(&self, name: &str) -> bool {
        self.draft.has(&format!("{}{name}", self.folder))
    }

    pub fn copy(&mut self, name: &str, from: &Path) -> Result<()> {
        self.search(from, None)?;
        let is_backup = names::among(&names::extension(name), BACKUPS) || name.ends_with('#');
        if is_backup && !self.secrets.is_allowed(from) {
            self.refuse(from, "which seems to be a backup, and may still hold what you took out");
        }
        self.draft.copy(&format!("{}{name}", self.folder), from)
    }

    /// Writes `text`, which was made of the file `from`.
    pub fn write(&mut self, name: &str, text: &str, from: &Path) -> Result<()> {
        self.search(from, Some(text.as_bytes()))?;
        self.draft.write(&format!("{}{name}", self.folder), text)
    }

    fn search(&mut self, path: &Path, text: Option<&[u8]>) -> Result<()> {
        self.secrets.find_in(path, text)?.into_iter().for_each(|reason| self.refuse(path, &reason));
        Ok(())
    }

    fn refuse(&mut self, path: &Path, reason: &str) {
        let refusal = text::one_line(format!("{}, {reason}", path.display()).as_bytes());
        if !self.refusals.contains(&refusal) {
            self.refusals.push(refusal);
        }
    }
}

/// The start of the names of a case's files. It differs from all those `taken`, also where letter case does not count.
fn stem(case: &str, taken: &mut HashSet<String>) -> String {
    // An output-only hand-in is named after these files, so they keep the case's name wherever every system takes it.
    let is_portable = |part: &str| {
        part.len() <= LONGEST_NAME
            && part.starts_with(char::is_alphanumeric)
            && !part.ends_with([' ', '.'])
            && part.chars().all(|c| c.is_alphanumeric() || " ._-+()".contains(c))
    };
    let portable = |part: &str| {
        let name = if is_portable(part) { part.to_owned() } else { file_names::stem(part, "case") };
        let is_device = names::among(&name.split('.').next().unwrap_or_default().to_lowercase(), DEVICES);
        if is_device { format!("_{name}") } else { name }
    };
    let usual = format!("data/{}", case.split('/').map(portable).collect::<Vec<_>>().join("/"));
    let numbered = (2..).map(|number| format!("{usual}-{number}"));
    [usual.clone()].into_iter().chain(numbered).find(|stem| taken.insert(stem.to_lowercase())).unwrap_or_default()
}
