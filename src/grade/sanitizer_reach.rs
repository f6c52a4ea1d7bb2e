//! What the compilers' sanitizers have been seen to find on this machine.

use crate::sync::lock;
use std::collections::BTreeMap;
use std::sync::Mutex;

/// What the sanitizers of one language find on this machine.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Reach {
    Everything,
    /// Finding leaks takes tracing a process, which not every sandbox level or system allows.
    NoLeaks,
    /// With the cause.
    Nothing(String),
}

/// By language, for those that have been tried.
#[derive(Default)]
pub(super) struct Sanitizers(Mutex<BTreeMap<String, Reach>>);

impl Sanitizers {
    pub fn reach(&self, language: &str, examine: impl FnOnce() -> Reach) -> Reach {
        let mut known = lock(&self.0);
        known.entry(language.to_owned()).or_insert_with(examine).clone()
    }

    pub fn warnings(&self) -> Vec<String> {
        let warning = |(language, reach): (&String, &Reach)| match reach {
            Reach::Everything => None,
            Reach::NoLeaks => {
                Some(format!("leaks in {language} are not found here, since a program may not trace itself"))
            }
            Reach::Nothing(cause) => Some(format!("memory errors in {language} are not found here: {cause}")),
        };
        lock(&self.0).iter().filter_map(warning).collect()
    }
}
