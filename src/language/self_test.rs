//! Shows that a language's tools work, before a program is blamed for failing with them.

use std::path::Path;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::file::File;
use super::recipe::{self, Recipe};
use super::tidy::{DIAGNOSTIC, Tidier};
use super::{driver, plan};
use crate::error::Error;
use crate::model::{Candidate, Entry, Limits, Signature};
use crate::sandbox::{Command, Confinement, Sandbox};
use crate::source::Catalog;
use crate::text;
use crate::work_folder::WorkFolder;

impl Recipe {
    /// Checks that the compiler can build a right program of this one's kind: a whole program, or a function.
    pub(super) fn check_compiler(&self, sandbox: &Sandbox) -> Result<(), Error> {
        let builds = &self.language.health[usize::from(self.is_function)].builds;
        if !builds.load(Ordering::Relaxed) {
            self.with_sample(sandbox, &[], |_, _| Ok(()))?;
            builds.store(true, Ordering::Relaxed);
        }
        Ok(())
    }

    /// Checks that the problem's flags are not what the compiler complains of in `said`.
    pub(super) fn check_flags(&self, sandbox: &Sandbox, said: &str) -> Result<(), Error> {
        let is_named = |flag: &String| said.contains(flag.trim_start_matches('-'));
        if said.lines().take(3).any(|line| DIAGNOSTIC.is_match(line)) || !self.flags.iter().any(is_named) {
            return Ok(());
        }
        self.with_sample(sandbox, &self.flags, |_, _| Ok(()))
            .map_err(|error| Error::judge(format!("with the problem's `flags`, {error}")))
    }

    /// Checks that such a program also runs, unless one has.
    pub fn check_runtime(&self, sandbox: &Sandbox) -> Result<(), Error> {
        let run = |sample: &Self, built: &Path| {
            let mut limits = Limits { time: Duration::from_secs(20), ..Limits::default() };
            let runnable = sample.runnable(built, &limits)?;
            limits.memory += runnable.memory_allowance;
            let (readable, children, own_maps) = (runnable.readable.clone(), runnable.children, runnable.own_maps);
            let mut cell =
                sandbox.cell(Confinement { readable, children, own_maps, limits, ..Confinement::default() })?;
            let execution = cell.run(Command::new(&runnable.argv, &runnable.env, b"1\n"))?;
            match execution.succeeded() {
                true => Ok(()),
                false => {
                    Err(self.broken("run", &text::printable(&execution.stderr).replace(&*built.to_string_lossy(), "")))
                }
            }
        };
        self.language.health[usize::from(self.is_function)]
            .runs
            .get_or_init(|| self.with_sample(sandbox, &[], run))
            .clone()
    }

    /// Records that a program of this one's kind has run to its end, which makes the check needless.
    pub fn note_success(&self) {
        let runs = &self.language.health[usize::from(self.is_function)].runs;
        if self.project.is_none() && runs.get().is_none() {
            let _ = runs.set(Ok(()));
        }
    }

    fn broken(&self, step: &str, said: &str) -> Error {
        let what = if self.is_function { "function with its driver; is it too old?" } else { "program" };
        let said = text::excerpt(said.as_bytes(), 10, 240);
        Error::judge(format!("{} cannot {step} even the smallest {what}\n{said}", self.toolchain.label).trim_end())
    }

    /// Builds the language's self-test, or a function with its driver, and hands it to `then`.
    fn with_sample(
        &self,
        sandbox: &Sandbox,
        flags: &[String],
        then: impl FnOnce(&Self, &Path) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Some(test) = self.language.self_test() else { return Ok(()) };
        let (function, signature) = driver::sample_function(self.spec.dialect);
        let signature = signature.parse::<Signature>().ok().filter(|_| self.is_function);
        let file = test.file_name;
        let (source, entry) = match &signature {
            Some(signature) => (function, Entry::Function { file: file.clone(), name: signature.name.clone() }),
            None => (&*test.source, Entry::Main { file: file.clone(), class: None }),
        };
        let candidate = Candidate { entry, used: vec![file.clone()], ..Candidate::default() };
        let files = vec![File::of_text(file, source)];
        let rules = signature.as_ref().map(|signature| plan::FunctionRules { signature, has_usual_imports: true });
        let Ok(sample) = plan::from_source(&self.language, &Catalog(Vec::new()), &candidate, files, rules) else {
            return Ok(());
        };
        let sample = Self { flags: flags.to_vec(), ..sample };
        let folder = WorkFolder::create()?;
        let into = recipe::real_path(folder.path())?;
        sample.write_files(&into)?;
        match sample.attempt_all(sandbox, &into)? {
            Some(failure) => {
                Err(self.broken("build", &Tidier::new(&into, &[]).tidy(&[failure.stderr, failure.stdout].concat())))
            }
            None => then(&sample, &into),
        }
    }
}
