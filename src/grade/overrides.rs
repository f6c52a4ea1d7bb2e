//! Applies an overrides file to a saved run, and remembers which work each override was first applied to.

use std::path::Path;

use super::score;
use crate::cache::Cache;
use crate::error::Result;
use crate::model::{Run, SubmissionResult};
use crate::submission::OverridesFile;

/// Replaces whatever overrides the run was graded with.
pub fn apply_overrides(path: &Path, run: &mut Run) -> Result<()> {
    let file = OverridesFile::open(path)?;
    file.replace_in(run)?;
    if let Some(identity) = file.identity() {
        recall_work(&identity, &mut run.results, &Cache::new()?);
    }
    run.results.iter_mut().for_each(|result| score::settle_overrides(result, run.policy));
    Ok(())
}

/// A teacher who writes an override by hand states no `work`. Such an override gets the digest of the work that it was
/// first applied to, for as long as its keys stay the same.
pub(super) fn recall_work(file: &Path, results: &mut [SubmissionResult], cache: &Cache) {
    let bucket = blake3::hash(format!("overrides {file:?}").as_bytes());
    let known = cache.bucket(&bucket);
    for result in results {
        let decided = result.overrides.on(&result.problem);
        let Some(digest) = result.work_digest().filter(|_| decided.work.is_none() && decided.is_about_the_work())
        else {
            continue;
        };
        let about = (&result.problem, &result.submission, &decided.stated.entry, decided.score, decided.adjust);
        let key = blake3::hash(format!("{:?}", (about, &decided.note)).as_bytes());
        let first = known.get(&key).map(|first| String::from_utf8_lossy(first).into_owned()).unwrap_or_else(|| {
            cache.put(&bucket, &key, digest.as_bytes());
            digest.to_owned()
        });
        result.overrides.student.problems.entry(result.problem.clone()).or_default().work = Some(first);
    }
}
