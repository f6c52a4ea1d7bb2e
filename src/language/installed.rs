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
    /// The entries that `runtime` names, by id.
    runtimes: BTreeMap<String, LanguageSpec>,
    /// The first of its ways whose tools are installed.
    chosen: OnceLock<Result<(LanguageSpec, Toolchain), String>>,
    /// The folder that `prepare` filled.
    pub prepared: OnceLock<Option<PathBuf>>,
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
        Self::in_table(id, spec, &[])
    }

    pub fn in_table(id: &str, spec: LanguageSpec, table: &[(String, LanguageSpec)]) -> Arc<Self> {
        let wanted: Vec<_> = spec.ways().map(|way| way.runtime).collect();
        Arc::new(Self {
            id: id.to_owned(),
            spec,
            runtimes: table.iter().filter(|(id, _)| wanted.contains(id)).cloned().collect(),
            chosen: OnceLock::new(),
            prepared: OnceLock::new(),
            health: Default::default(),
            shared: Default::default(),
            takes_hook: OnceLock::new(),
            frameworks: Mutex::default(),
        })
    }

    pub fn toolchain(&self) -> Result<&Toolchain, &str> {
        self.chosen.get_or_init(|| self.choose()).as_ref().map(|(_, toolchain)| toolchain).map_err(String::as_str)
    }

    /// Its entry as it holds for the tools that were found, if they have been looked for.
    pub fn spec_in_use(&self) -> Option<&LanguageSpec> {
        self.chosen.get()?.as_ref().ok().map(|(spec, _)| spec)
    }

    fn choose(&self) -> Result<(LanguageSpec, Toolchain), String> {
        let find = |way: &LanguageSpec| {
            let own = Toolchain::find(way)?;
            let Some(runtime) = self.runtimes.get(&way.runtime) else { return Ok(own) };
            let runtime = Toolchain::find(&LanguageSpec { name: way.name.clone(), ..runtime.clone() })?;
            Ok(own.running_on(runtime))
        };
        let mut first_trouble = None;
        for way in self.spec.ways() {
            match find(&way) {
                Ok(toolchain) => return Ok((way, toolchain)),
                Err(trouble) => first_trouble.get_or_insert(trouble),
            };
        }
        Err(first_trouble.unwrap_or_default())
    }

    pub fn self_test(&self) -> Option<SelfTest> {
        let file_name = format!("hello.{}", self.spec.extensions.first()?);
        (!self.spec.self_test.is_empty()).then(|| SelfTest { file_name, source: self.spec.self_test.clone() })
    }
}
