//! One language of the table, and what has been learnt about its tools on this machine.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock};

use super::fast;
use super::table::LanguageSpec;
use super::toolchain::Toolchain;
use crate::error::Error;

#[derive(Debug)]
pub struct Language {
    pub id: String,
    pub spec: LanguageSpec,
    toolchain: OnceLock<Result<Toolchain, String>>,
    /// For whole programs, and then for functions.
    pub health: [Health; 2],
    pub shared: fast::Shared,
    /// Whether its interpreter can be made to wait for warm starts.
    pub takes_hook: OnceLock<bool>,
    /// Its test frameworks that have been looked for, by name.
    pub frameworks: Mutex<BTreeMap<&'static str, Option<Found>>>,
}

/// What is known to work, so that a failure at that step is the student's own.
#[derive(Debug, Default)]
pub struct Health {
    pub builds: AtomicBool,
    pub runs: OnceLock<Result<(), Error>>,
}

/// A test framework as this machine has it.
#[derive(Debug, Clone, Default)]
pub struct Found {
    pub version: String,
    /// Its jars or its folders, where the toolchain does not look by itself.
    pub paths: Vec<PathBuf>,
}

/// A program that prints `ok`.
#[derive(Debug, Clone)]
pub struct SelfTest {
    pub file_name: String,
    pub source: String,
}

impl Language {
    pub fn new(id: &str, spec: LanguageSpec) -> Arc<Self> {
        Arc::new(Self {
            id: id.to_owned(),
            spec,
            toolchain: OnceLock::new(),
            health: Default::default(),
            shared: Default::default(),
            takes_hook: OnceLock::new(),
            frameworks: Mutex::default(),
        })
    }

    pub fn toolchain(&self) -> Result<&Toolchain, &str> {
        self.toolchain.get_or_init(|| Toolchain::find(&self.spec)).as_ref().map_err(String::as_str)
    }

    pub fn self_test(&self) -> Option<SelfTest> {
        let file_name = format!("hello.{}", self.spec.extensions.first()?);
        (!self.spec.self_test.is_empty()).then(|| SelfTest { file_name, source: self.spec.self_test.clone() })
    }
}
