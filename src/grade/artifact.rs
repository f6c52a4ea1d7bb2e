//! A program that is built at most once, when it is first needed, or else taken from the cache.

use std::path::Path;
use std::sync::OnceLock;

use tempfile::TempDir;

use super::{Context, verdict};
use crate::cache;
use crate::language::{BuildError, Recipe, Runnable};
use crate::model::Limits;

/// The first byte of a cached build says which of these the rest is.
const BUNDLE: u8 = 0;
const COMPILER_MESSAGE: u8 = 1;

pub(super) struct Artifact {
    pub recipe: Recipe,
    limits: Limits,
    built: OnceLock<Result<(TempDir, Runnable), BuildError>>,
}

impl Artifact {
    pub fn new(recipe: Recipe, limits: Limits) -> Self {
        Self { recipe, limits, built: OnceLock::new() }
    }

    pub fn runnable(&self, context: &Context) -> Result<&Runnable, BuildError> {
        let built = self.built.get_or_init(|| {
            let folder = self.build(context)?;
            let runnable = self.recipe.runnable(folder.path(), &self.limits).map_err(BuildError::Fault)?;
            Ok((folder, runnable))
        });
        built.as_ref().map(|(_, runnable)| runnable).map_err(BuildError::clone)
    }

    /// A digest of the program and of all else that decides what it does here.
    pub fn digest(&self, context: &Context, purpose: &str) -> blake3::Hasher {
        let mut digest = blake3::Hasher::new();
        // A build without confinement may have included files that a confined one could not.
        let context = format!("{purpose} {} {}", env!("CARGO_PKG_VERSION"), context.sandbox.level().layers());
        digest.update(self.recipe.digest().as_bytes()).update(context.as_bytes());
        digest
    }

    /// Tells the language of a build to come, and says whether that would share a precompiled header.
    pub fn announce(&self, context: &Context) -> bool {
        self.cached(context).is_none() && self.recipe.announce()
    }

    fn key(&self, context: &Context) -> blake3::Hash {
        self.digest(context, "build").finalize()
    }

    fn cached(&self, context: &Context) -> Option<Vec<u8>> {
        context.reuse.then(|| context.cache.get(&self.key(context))).flatten()
    }

    fn build(&self, context: &Context) -> Result<TempDir, BuildError> {
        let subfolder =
            || context.check_cancelled().and_then(|()| context.folder.subfolder()).map_err(BuildError::Fault);
        match self.cached(context).as_deref() {
            Some([COMPILER_MESSAGE, message @ ..]) => {
                return Err(BuildError::Rejected(String::from_utf8_lossy(message).into()));
            }
            Some([BUNDLE, bundle @ ..]) => {
                let folder = subfolder()?;
                if cache::unpack(bundle, folder.path()).is_ok() {
                    return Ok(folder);
                }
            }
            _ => {}
        }
        let folder = subfolder()?;
        let store = context.cache.for_toolchains().unwrap_or_else(|| context.folder.path().join("toolchains"));
        let outcome = context.among_others(|| self.recipe.build(&context.sandbox, folder.path(), &store));
        // A compiler that Ctrl-C ended has said nothing about the source.
        context.check_cancelled().map_err(BuildError::Fault)?;
        if let Some(record) = context.reuse.then(|| record(&outcome, folder.path())).flatten() {
            let key = self.key(context);
            context.cache.put(&key, &key, &record);
        }
        outcome.map(|()| folder)
    }
}

fn record(outcome: &Result<(), BuildError>, folder: &Path) -> Option<Vec<u8>> {
    match outcome {
        Ok(()) => Some([&[BUNDLE], &cache::pack(folder).ok()?[..]].concat()),
        // The same source may build once a library is installed, or on a quieter machine.
        Err(BuildError::Rejected(message))
            if verdict::names_missing_library(message) || message.contains("time limit") =>
        {
            None
        }
        Err(BuildError::Rejected(message)) => Some([&[COMPILER_MESSAGE], message.as_bytes()].concat()),
        Err(_) => None,
    }
}
