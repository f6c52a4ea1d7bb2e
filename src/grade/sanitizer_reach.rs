//! What the compilers' sanitizers have been seen to find on this machine.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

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
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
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
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().filter_map(warning).collect()
    }
}
