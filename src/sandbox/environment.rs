//! The environment variables of a program. None comes from the grader's own.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use crate::model::Limits;

/// The variables from which pools take their size, in place of the number of cores.
const POOL_SIZES: [&str; 4] = ["OMP_NUM_THREADS", "PYTHON_CPU_COUNT", "RAYON_NUM_THREADS", "GOMAXPROCS"];

pub type Variable = (String, OsString);

/// How many cores a program is told of: the same on every grader, and so few that a pool fits in the thread limit.
pub fn reported_cores(limits: &Limits) -> u32 {
    (limits.threads / 16).max(1)
}

/// What every run of a cell gets, unless its command says otherwise.
pub fn defaults(limits: &Limits, locale: &[Variable]) -> Vec<Variable> {
    let path = match cfg!(unix) {
        true => "/usr/local/bin:/usr/bin:/bin".into(),
        false => std::env::var_os("PATH").unwrap_or_default(),
    };
    let pool_sizes = POOL_SIZES.map(|name| (name.to_owned(), reported_cores(limits).to_string().into()));
    [("PATH".to_owned(), path)].into_iter().chain(pool_sizes).chain(locale.iter().cloned()).collect()
}

/// The whole environment of one run.
pub fn whole<'a>(
    scratch: &'a Path,
    defaults: &'a [Variable],
    added: &'a [Variable],
) -> impl Iterator<Item = (&'a str, &'a OsStr)> {
    let borrowed = |(name, value): &'a Variable| (name.as_str(), value.as_os_str());
    let usual = defaults.iter().map(borrowed).chain(["HOME", "TMPDIR"].map(|name| (name, scratch.as_os_str())));
    usual.filter(|(name, _)| added.iter().all(|(other, _)| other != name)).chain(added.iter().map(borrowed))
}
