//! A program that is built at most once, when it is first needed, or else taken from the cache.

use std::path::Path;
use std::sync::OnceLock;

use tempfile::TempDir;

use super::Workshop;
use crate::cache;
use crate::language::{Recipe, Refusal, Runnable};
use crate::model::Limits;

/// The first byte of a cached build says which of these the rest is.
const BUNDLE: u8 = 0;
const COMPILER_MESSAGE: u8 = 1;

pub(super) struct Artifact {
    pub recipe: Recipe,
    limits: Limits,
    built: OnceLock<Result<(TempDir, Runnable), Refusal>>,
}

impl Artifact {
    pub fn new(recipe: Recipe, limits: Limits) -> Self {
        Self { recipe, limits, built: OnceLock::new() }
    }

    pub fn runnable(&self, workshop: &Workshop) -> Result<&Runnable, Refusal> {
        let built = self.built.get_or_init(|| {
            let folder = self.build(workshop)?;
            let runnable = self.recipe.runnable(folder.path(), &self.limits).map_err(Refusal::Fault)?;
            Ok((folder, runnable))
        });
        built.as_ref().map(|(_, runnable)| runnable).map_err(Refusal::clone)
    }

    /// A digest of the program and of all else that decides what it does here.
    pub fn digest(&self, workshop: &Workshop, purpose: &str) -> blake3::Hasher {
        let mut digest = blake3::Hasher::new();
        // A build without confinement may have included files that a confined one could not.
        let context = format!("{purpose} {} {}", env!("CARGO_PKG_VERSION"), workshop.sandbox.level().layers());
        digest.update(self.recipe.digest().as_bytes()).update(context.as_bytes());
        digest
    }

    /// Tells the language of a build to come, and says whether that would share a precompiled header.
    pub fn announce(&self, workshop: &Workshop) -> bool {
        self.cached(workshop).is_none() && self.recipe.announce()
    }

    fn key(&self, workshop: &Workshop) -> blake3::Hash {
        self.digest(workshop, "build").finalize()
    }

    fn cached(&self, workshop: &Workshop) -> Option<Vec<u8>> {
        workshop.reuse.then(|| workshop.cache.get(&self.key(workshop))).flatten()
    }

    fn build(&self, workshop: &Workshop) -> Result<TempDir, Refusal> {
        let room = || workshop.go_on().and_then(|()| workshop.folder.room()).map_err(Refusal::Fault);
        match self.cached(workshop).as_deref() {
            Some([COMPILER_MESSAGE, message @ ..]) => {
                return Err(Refusal::Rejected(String::from_utf8_lossy(message).into()));
            }
            Some([BUNDLE, bundle @ ..]) => {
                let folder = room()?;
                if cache::unpack(bundle, folder.path()).is_ok() {
                    return Ok(folder);
                }
            }
            _ => {}
        }
        let folder = room()?;
        let store = workshop.cache.for_toolchains().unwrap_or_else(|| workshop.folder.path().join("toolchains"));
        let outcome = workshop.among_others(|| self.recipe.build(&workshop.sandbox, folder.path(), &store));
        // A compiler that Ctrl-C ended has said nothing about the source.
        workshop.go_on().map_err(Refusal::Fault)?;
        if let Some(record) = workshop.reuse.then(|| record(&outcome, folder.path())).flatten() {
            let key = self.key(workshop);
            workshop.cache.put(&key, &key, &record);
        }
        outcome.map(|()| folder)
    }
}

fn record(outcome: &Result<(), Refusal>, folder: &Path) -> Option<Vec<u8>> {
    match outcome {
        Ok(()) => Some([&[BUNDLE], &cache::pack(folder).ok()?[..]].concat()),
        Err(Refusal::Rejected(message)) => Some([&[COMPILER_MESSAGE], message.as_bytes()].concat()),
        Err(_) => None,
    }
}
