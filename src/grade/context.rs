//! What one command shares among all its runs: languages, sandbox, cache, work folder and threads.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::{PoisonError, RwLock};

use super::sanitizer_reach::Sanitizers;
use crate::cache::Cache;
use crate::error::{Error, Result};
use crate::language::Languages;
use crate::model::{Cancel, Case, Problem, Submission};
use crate::sandbox::{Mode, Sandbox};
use crate::submission;
use crate::work_folder::WorkFolder;

/// Held for reading by every running program, and for writing by one that is to run alone. A process may have several
/// contexts, and they share its cores.
static RUN_LOCK: RwLock<()> = RwLock::new(());

/// The choices that every command which runs programs has.
#[derive(Debug, Clone)]
pub struct RunOptions {
    /// One for each core, if not given.
    pub jobs: Option<NonZero<usize>>,
    pub sandbox: Mode,
    /// Whether builds and results are taken from the cache, and put there.
    pub reuse: bool,
    /// A further table of languages.
    pub languages: Option<PathBuf>,
    pub cancel: Cancel,
}

impl Default for RunOptions {
    fn default() -> Self {
        Self { jobs: None, sandbox: Mode::Auto, reuse: true, languages: None, cancel: Cancel::default() }
    }
}

pub struct Context {
    pub languages: Languages,
    pub sandbox: Sandbox,
    pub folder: WorkFolder,
    pub pool: rayon::ThreadPool,
    pub cancel: Cancel,
    pub(super) cache: Cache,
    pub(super) reuse: bool,
    pub(super) host: String,
    pub(super) sanitizers: Sanitizers,
}

impl Context {
    /// No program will be able to read `problems`' files, or the paths in `private`.
    pub fn open(setup: &RunOptions, folder: WorkFolder, problems: &[Problem], private: &[PathBuf]) -> Result<Self> {
        let languages = Languages::load(setup.languages.as_deref())?;
        let cache = Cache::new()?;
        let own = [Some(folder.path()), cache.folder()].into_iter().flatten().map(PathBuf::from);
        let secrets = problems.iter().flat_map(secrets).chain(private.iter().cloned()).chain(own);
        let secrets =
            secrets.filter_map(|path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok()).collect();
        let sandbox = Sandbox::open(setup.sandbox, secrets, setup.cancel.clone())?;
        let pool = thread_pool(setup.jobs)?;
        let host = gethostname::gethostname().to_string_lossy().into_owned();
        Ok(Self {
            languages,
            sandbox,
            folder,
            pool,
            cancel: setup.cancel.clone(),
            cache,
            reuse: setup.reuse,
            host,
            sanitizers: Sanitizers::default(),
        })
    }

    /// What the user should know about this machine, once the work is done.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let of_tools = self.sanitizers.warnings().into_iter().chain(self.languages.caveats());
        self.sandbox.warning().into_iter().chain(self.cache.warning()).chain(of_tools)
    }

    /// A problem's example solutions, and notes on the files among them that were passed over.
    pub fn examples(&self, problem: &Problem) -> Result<(Vec<Submission>, Vec<String>)> {
        submission::examples(problem, &self.languages.catalog, &self.folder)
    }

    pub fn check_cancelled(&self) -> Result<()> {
        if self.cancel.is_requested() { Err(Error::interrupted()) } else { Ok(()) }
    }

    /// Runs a program beside the others. Calls must not nest.
    pub(super) fn among_others<T>(&self, run: impl FnOnce() -> T) -> T {
        let _lock = RUN_LOCK.read().unwrap_or_else(PoisonError::into_inner);
        run()
    }

    /// Runs a program once all others have ended, and lets none start meanwhile.
    pub(super) fn alone<T>(&self, run: impl FnOnce() -> T) -> T {
        let _lock = RUN_LOCK.write().unwrap_or_else(PoisonError::into_inner);
        run()
    }
}

/// With one thread for each core, unless `jobs` says.
pub fn thread_pool(jobs: Option<NonZero<usize>>) -> Result<rayon::ThreadPool> {
    let jobs = jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build();
    pool.map_err(|cause| Error::judge(format!("cannot start {jobs} threads: {cause}")))
}

/// The paths that hold a problem's answers or solutions.
fn secrets(problem: &Problem) -> impl Iterator<Item = PathBuf> {
    let case_files = problem.cases.iter().flat_map(Case::paths);
    let reference = problem.reference.iter().flat_map(|program| &program.files).map(|file| file.path.as_path());
    let tests = problem.rules.suites.iter().flat_map(|suite| &suite.files).map(|file| file.path.as_path());
    let elsewhere = case_files.chain(reference).chain(tests).filter(|path| !path.starts_with(&problem.path));
    [&problem.path]
        .into_iter()
        .chain(&problem.archive)
        .chain(&problem.examples)
        .cloned()
        .chain(elsewhere.map(PathBuf::from))
}
