//! The environment variables of a program. None comes from the grader's own, except those that Windows needs.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::model::Limits;

/// The variables from which pools take their size, in place of the number of cores.
const POOL_SIZES: [&str; 4] = ["OMP_NUM_THREADS", "PYTHON_CPU_COUNT", "RAYON_NUM_THREADS", "GOMAXPROCS"];

/// The variables that name the scratch folder.
const SCRATCH: &[&str] =
    if cfg!(windows) { &["HOME", "TMPDIR", "USERPROFILE", "TMP", "TEMP"] } else { &["HOME", "TMPDIR"] };
/// They say where Windows and its programs are installed. Many tools cannot start without them.
const OF_WINDOWS: [&str; 9] = [
    "SystemRoot",
    "SystemDrive",
    "windir",
    "ComSpec",
    "PATHEXT",
    "ProgramData",
    "ProgramFiles",
    "ProgramFiles(x86)",
    "PROCESSOR_ARCHITECTURE",
];

pub type Variable = (String, OsString);

/// The folders in which every program looks for commands. Windows has no usual ones, so there they are the grader's.
pub fn system_path() -> Vec<PathBuf> {
    match cfg!(windows) {
        true => std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect(),
        false => ["/usr/local/bin", "/usr/bin", "/bin"].map(PathBuf::from).into(),
    }
}

/// How many cores a program is told of: the same on every grader, and so few that a pool fits in the thread limit.
pub fn reported_cores(limits: &Limits) -> u32 {
    (limits.threads / 16).max(1)
}

/// What every run of a cell gets, unless its command says otherwise.
pub fn defaults(limits: &Limits, locale: &[Variable]) -> Vec<Variable> {
    let path = std::env::join_paths(system_path()).unwrap_or_default();
    let inherit = |name: &str| Some((name.to_owned(), std::env::var_os(name)?));
    let inherited = OF_WINDOWS.into_iter().filter(|_| cfg!(windows)).filter_map(inherit);
    let pool_sizes = POOL_SIZES.map(|name| (name.to_owned(), reported_cores(limits).to_string().into()));
    [("PATH".to_owned(), path)].into_iter().chain(inherited).chain(pool_sizes).chain(locale.iter().cloned()).collect()
}

/// The whole environment of one run.
pub fn whole<'a>(
    scratch: &'a Path,
    defaults: &'a [Variable],
    added: &'a [Variable],
) -> impl Iterator<Item = (&'a str, &'a OsStr)> {
    let borrowed = |(name, value): &'a Variable| (name.as_str(), value.as_os_str());
    let usual = defaults.iter().map(borrowed).chain(SCRATCH.iter().map(|&name| (name, scratch.as_os_str())));
    usual.filter(|(name, _)| added.iter().all(|(other, _)| other != name)).chain(added.iter().map(borrowed))
}
