//! Builds, results and generated inputs, stored by digest of everything they depend on.
//!
//! The cache only ever saves time. Whatever goes wrong with it is a miss and a warning, never a failed run.

mod bundle;
mod store;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use blake3::Hash;
use etcetera::BaseStrategy;

pub use self::bundle::{pack, unpack};
use self::store::Store;
use crate::error::{Error, Result};
use crate::model::units::{self, GIB};
use crate::sync::lock;

const DEFAULT_BOUND: u64 = GIB;
/// The part of the bound that is set aside for what toolchains keep.
const TOOLCHAIN_SHARE: u64 = GIB / 4;

/// Where the cache lives: `ADJUDGE_CACHE_DIR`, or the user's cache folder.
pub fn folder() -> Option<PathBuf> {
    let stated = std::env::var_os("ADJUDGE_CACHE_DIR").filter(|path| !path.is_empty()).map(PathBuf::from);
    let folder = stated.or_else(|| Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("adjudge")))?;
    std::path::absolute(folder).ok()
}

/// The most bytes that it keeps: `ADJUDGE_CACHE_SIZE`, or 1 GiB.
pub fn bound() -> Result<u64> {
    let Ok(text) = std::env::var("ADJUDGE_CACHE_SIZE") else { return Ok(DEFAULT_BOUND) };
    units::parse_size(&text).map_err(|cause| Error::input(format!("ADJUDGE_CACHE_SIZE: {cause}")))
}

fn toolchains(folder: &Path) -> PathBuf {
    folder.join("toolchains")
}

/// The cache's own files and folders. The user may have pointed it at a folder that holds other things.
fn parts(folder: &Path) -> impl Iterator<Item = PathBuf> {
    store::files(folder).into_iter().chain([toolchains(folder)]).filter(|path| path.exists())
}

/// The bytes that it takes on disk.
pub fn size(folder: &Path) -> u64 {
    let entries = parts(folder).flat_map(walkdir::WalkDir::new).flatten().filter(|entry| entry.file_type().is_file());
    entries.filter_map(|entry| entry.metadata().ok()).map(|metadata| metadata.len()).sum()
}

pub fn clear(folder: &Path) -> Result<()> {
    parts(folder).try_for_each(|path| {
        let removed = if path.is_dir() { std::fs::remove_dir_all(&path) } else { std::fs::remove_file(&path) };
        removed.map_err(|cause| Error::judge(format!("cannot be removed: {cause}")).at(&path))
    })
}

/// Values under a key, in buckets that are used and evicted whole, such as one submission's results.
pub struct Cache {
    folder: Option<PathBuf>,
    bound: u64,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    store: Option<Store>,
    rebuilt: bool,
    /// Set once the cache has been given up for this run.
    failure: Option<String>,
}

impl Cache {
    /// Nothing is opened until it is used.
    pub fn new() -> Result<Self> {
        Ok(Self { folder: folder(), bound: bound()?, state: Mutex::default() })
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The folder for what toolchains keep between runs, such as a precompiled header, unless the cache is too small.
    pub fn for_toolchains(&self) -> Option<PathBuf> {
        self.folder().filter(|_| self.bound >= 2 * TOOLCHAIN_SHARE).map(toolchains)
    }

    /// Everything in a bucket, by key.
    pub fn bucket(&self, bucket: &Hash) -> HashMap<Hash, Vec<u8>> {
        self.with_store(|store| store.bucket(bucket)).unwrap_or_default()
    }

    /// A value that has a bucket to itself.
    pub fn get(&self, key: &Hash) -> Option<Vec<u8>> {
        self.bucket(key).remove(key)
    }

    /// Stores a value at once, so that it outlasts a kill.
    pub fn put(&self, bucket: &Hash, key: &Hash, value: &[u8]) {
        if (value.len() as u64) < self.bound / 4 {
            self.with_store(|store| store.put(bucket, key, value));
        }
    }

    /// What the user should know of trouble with the cache.
    pub fn warning(&self) -> Option<String> {
        let state = lock(&self.state);
        let folder = self.folder.as_ref()?.display();
        match &state.failure {
            Some(cause) => Some(format!("the cache in {folder} could not be used: {cause}")),
            None => state.rebuilt.then(|| format!("the cache in {folder} was damaged, and has been started anew")),
        }
    }

    fn with_store<T>(&self, action: impl Fn(&mut Store) -> Result<T, store::Failure>) -> Option<T> {
        let folder = self.folder.as_ref()?;
        let state = &mut *lock(&self.state);
        while state.failure.is_none() {
            let outcome = match &mut state.store {
                Some(store) => action(store),
                None => Store::open(folder, self.bound - self.for_toolchains().map_or(0, |_| TOOLCHAIN_SHARE))
                    .and_then(|store| action(state.store.insert(store))),
            };
            match outcome {
                Ok(value) => return Some(value),
                Err(failure) if failure.is_damage && !state.rebuilt => {
                    (state.store, state.rebuilt) = (None, true);
                    store::files(folder).iter().for_each(|path| drop(std::fs::remove_file(path)));
                }
                Err(failure) => state.failure = Some(failure.cause),
            }
        }
        None
    }
}
