//! What a worker's machine has, and what its owner allows a job to ask for.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::grade::{Context, RunOptions};
use crate::language::Languages;
use crate::model::units::{GIB, show_size};
use crate::model::{Cancel, Checker, Rules};
use crate::queue::link::Link;
use crate::queue::wire::{Needs, Obstacle};
use crate::sandbox::{Level, Mode};
use crate::text;
use crate::work_folder::WorkFolder;

/// What a program that needs no compiler is said to be written in.
const EXECUTABLE: &str = "executable";
const LONGEST_TIME: Duration = Duration::from_secs(3 * 86_400);

pub struct Terms {
    pub setup: RunOptions,
    /// Start even where the sandbox cannot protect files.
    pub allows_unprotected: bool,
    /// The paths in which a problem may grant reads.
    pub readable: Vec<PathBuf>,
    /// The most bytes in one problem, one program, one output or one scratch folder.
    pub most_bytes: u64,
}

pub struct Host {
    pub link: Link,
    /// Tells apart the workers on one machine.
    pub id: String,
    pub name: String,
    pub slots: usize,
    /// Runs the programs of all runs, so that they share the slots.
    pub pool: rayon::ThreadPool,
    pub cache: Cache,
    terms: Terms,
    level: Level,
    languages: Languages,
    private: Vec<PathBuf>,
    log: fn(&str),
}

impl Host {
    pub fn open(link: Link, mut terms: Terms, secrets: Vec<PathBuf>, log: fn(&str)) -> Result<Self> {
        let context = Context::open(&terms.setup, WorkFolder::create()?, &[], &secrets)?;
        let level = context.sandbox.level();
        if !level.protects_files() && terms.setup.sandbox != Mode::Off && !terms.allows_unprotected {
            return Err(Error::judge(format!(
                "files are unprotected at sandbox level `{}`, so jobs could read this machine's files and \
                 credentials; `adjudge doctor` says how to fix that, and --allow-unprotected starts all the same",
                level.name()
            )));
        }
        for path in &mut terms.readable {
            *path = path.canonicalize().map_err(|cause| Error::unreadable(path, cause))?;
        }
        let cache = Cache::new()?;
        let private = secrets.into_iter().chain(cache.folder().map(Path::to_owned));
        Ok(Self {
            id: link.fresh_name(),
            name: gethostname::gethostname().to_string_lossy().into_owned(),
            slots: context.pool.current_num_threads(),
            languages: context.languages,
            private: private.map(|path| path.canonicalize().unwrap_or(path)).collect(),
            pool: context.pool,
            link,
            cache,
            terms,
            level,
            log,
        })
    }

    pub fn log(&self, line: &str) {
        (self.log)(&text::one_line(line.as_bytes()));
    }

    pub fn summary(&self) -> String {
        let ids: Vec<&str> = self.languages.on_path().into_iter().chain([EXECUTABLE]).collect();
        format!("{}, sandbox {}, languages {}", text::count(self.slots, "slot"), self.level.name(), ids.join(" "))
    }

    pub fn is_told_to_stop(&self) -> bool {
        self.terms.setup.cancel.is_requested()
    }

    pub fn reuses(&self) -> bool {
        self.terms.setup.reuse
    }

    /// The grading context for one run. It looks at the compilers anew, which may have changed since the last.
    pub fn context(&self, reuse: bool, cancel: Cancel) -> Result<Context> {
        let setup = RunOptions { jobs: Some(NonZero::<usize>::MIN), reuse, cancel, ..self.terms.setup.clone() };
        let context = Context::open(&setup, WorkFolder::create()?, &[], &self.private)?;
        match context.sandbox.level() {
            level if level > self.level => Err(Error::judge(format!("the sandbox has fallen to {}", level.layers()))),
            _ => Ok(context),
        }
    }

    /// What the teacher should know about this worker.
    pub fn warnings(&self, context: &Context) -> Vec<String> {
        context.warnings().map(|warning| format!("on the worker {}: {warning}", self.name)).collect()
    }

    pub fn obstacle(&self, needs: &Needs) -> Option<Obstacle> {
        let lack = |id: &Option<String>| self.languages.lack(id.as_ref().filter(|id| *id != EXECUTABLE)?);
        let own = lack(&needs.language).map(|cause| Obstacle { cause, is_language: true });
        let checker = || lack(&needs.checker_language).map(|cause| format!("the checker cannot run: {cause}"));
        let other = || checker().or_else(|| self.check_reads(&needs.readable).err());
        own.or_else(|| other().map(|cause| Obstacle { cause, is_language: false }))
    }

    fn check_reads(&self, paths: &[PathBuf]) -> Result<(), String> {
        let is_below = |path: &Path, roots: &[PathBuf]| roots.iter().any(|root| path.starts_with(root));
        let is_allowed = |path: &&PathBuf| {
            let real = path.canonicalize().ok().filter(|_| path.is_absolute());
            real.is_some_and(|real| is_below(&real, &self.terms.readable) && !is_below(&real, &self.private))
        };
        // One message for a path that is missing and one that is forbidden, so that a job learns nothing of the disk.
        paths.iter().find(|path| !is_allowed(path)).map_or(Ok(()), |path| {
            Err(format!("the problem reads {}, which is not in a path given to --allow-read", path.display()))
        })
    }

    pub fn check_size(&self, what: &str, bytes: u64) -> Result<()> {
        if bytes <= self.terms.most_bytes {
            return Ok(());
        }
        let (size, most) = (show_size(bytes), show_size(self.terms.most_bytes));
        Err(Error::input(format!("{what} is {size}, over the worker's --max-size of {most}")))
    }

    pub fn check_rules(&self, rules: &Rules) -> Result<()> {
        self.check_reads(&rules.readable).map_err(Error::input)?;
        self.check_size("the output limit", rules.limits.output)?;
        self.check_size("the scratch limit", rules.limits.scratch)?;
        if are_in_range(rules) { Ok(()) } else { Err(Error::input("its limits are beyond what a problem may state")) }
    }
}

fn are_in_range(Rules { limits, checker, time_factors, .. }: &Rules) -> bool {
    let times = [Some(limits.time), limits.wall, Checker::helper(checker).and_then(|helper| helper.limits.time)];
    times.into_iter().flatten().all(|time| time <= LONGEST_TIME)
        && time_factors.values().all(|factor| (0.01..=100.0).contains(factor))
        && limits.memory <= 256 * GIB
        && !limits.sanitizers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_that_would_overflow_are_out_of_range() {
        let changed = |change: fn(&mut Rules)| {
            let mut rules = Rules::default();
            change(&mut rules);
            are_in_range(&rules)
        };
        assert!(changed(|_| ()));
        assert!(!changed(|rules| rules.limits.time = Duration::MAX));
        assert!(!changed(|rules| rules.limits.memory = u64::MAX));
        assert!(!changed(|rules| rules.time_factors.extend([("c".into(), -1.0)])));
    }
}
