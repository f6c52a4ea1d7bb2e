//! What a worker's machine has, and what its owner allows a job to ask for.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::task::Poll;
use std::time::Duration;

use super::toolchains::Toolchains;
use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::grade::{Context, RunOptions};
use crate::model::units::{GIB, show_size};
use crate::model::{Cancel, Rules, StatedLimits};
use crate::queue::link::Link;
use crate::queue::pack::Manifest;
use crate::queue::wire::{Needs, Obstacle, ObstacleKind};
use crate::sandbox::{Level, Mode};
use crate::text;
use crate::work_folder::WorkFolder;

const LONGEST_TIME: Duration = Duration::from_secs(3 * 86_400);
const MOST_MEMORY: u64 = 256 * GIB;
const MOST_PASSES: u32 = 1000;

pub struct WorkerOptions {
    pub setup: RunOptions,
    /// Start even where the sandbox cannot protect files.
    pub allows_unprotected: bool,
    /// The paths in which a problem may grant reads.
    pub readable: Vec<PathBuf>,
    /// The most bytes in one problem, one program, one output or one scratch folder.
    pub most_bytes: u64,
}

impl WorkerOptions {
    pub(super) fn slots(&self) -> NonZero<usize> {
        self.setup.jobs.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZero::<usize>::MIN)
    }
}

pub fn name() -> String {
    gethostname::gethostname().to_string_lossy().into_owned()
}

pub struct Host {
    pub link: Link,
    pub name: String,
    pub slots: usize,
    /// Runs the programs of all runs, so that they share the slots.
    pub pool: rayon::ThreadPool,
    pub cache: Cache,
    terms: WorkerOptions,
    level: Level,
    toolchains: Toolchains,
    private: Vec<PathBuf>,
    log: fn(&str),
}

impl Host {
    pub fn open(link: Link, mut terms: WorkerOptions, secrets: Vec<PathBuf>, log: fn(&str)) -> Result<Self> {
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
            name: name(),
            slots: context.pool.current_num_threads(),
            toolchains: Toolchains::new(context.languages),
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
        let ids = self.toolchains.ids();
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
        let of_language = |id: &String, kind, heading: &str| match self.toolchains.lack(id) {
            Poll::Pending => Some(Obstacle::new(ObstacleKind::Starting, &format!("it is checking its tools for {id}"))),
            Poll::Ready(lack) => lack.map(|cause| Obstacle::new(kind, &format!("{heading}{cause}"))),
        };
        let own = needs.language.iter().map(|id| of_language(id, ObstacleKind::Language, ""));
        let checkers =
            needs.checker_languages.iter().map(|id| of_language(id, ObstacleKind::Other, "the checker cannot run: "));
        // Every language is asked about, so that their checks run side by side.
        let obstacles: Vec<_> = own.chain(checkers).flatten().collect();
        let reads = || self.check_reads(&needs.readable).err().map(|cause| Obstacle::new(ObstacleKind::Other, &cause));
        obstacles.into_iter().next().or_else(reads)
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

    pub fn check_rules(&self, manifest: &Manifest) -> Result<()> {
        let rules = &manifest.rules;
        self.check_reads(&rules.readable).map_err(Error::input)?;
        self.check_size("the output limit", rules.limits.output)?;
        self.check_size("the scratch limit", rules.limits.scratch)?;
        for output in manifest.stated_limits().filter_map(|limits| limits.output) {
            self.check_size("the checker's output limit", output)?;
        }
        match are_in_range(rules) && manifest.stated_limits().all(is_in_range) {
            true => Ok(()),
            false => Err(Error::input("its limits are beyond what a problem may state")),
        }
    }
}

fn are_in_range(Rules { limits, time_factors, passes, .. }: &Rules) -> bool {
    limits.time.max(limits.wall.unwrap_or_default()) <= LONGEST_TIME
        && time_factors.values().all(|factor| (0.01..=100.0).contains(factor))
        && limits.memory <= MOST_MEMORY
        && !limits.sanitizers
        && passes.is_none_or(|passes| (1..=MOST_PASSES).contains(&passes))
}

fn is_in_range(StatedLimits { time, memory, .. }: StatedLimits) -> bool {
    time.is_none_or(|time| time <= LONGEST_TIME) && memory.is_none_or(|memory| memory <= MOST_MEMORY)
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
        assert!(changed(|rules| rules.passes = Some(MOST_PASSES)));
        assert!(!changed(|rules| rules.passes = Some(0)) && !changed(|rules| rules.passes = Some(u32::MAX)));

        let usual = StatedLimits::default();
        assert!(is_in_range(usual));
        assert!(!is_in_range(StatedLimits { time: Some(Duration::MAX), ..usual }));
        assert!(!is_in_range(StatedLimits { memory: Some(u64::MAX), ..usual }));
    }
}
