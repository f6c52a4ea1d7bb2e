//! Which languages work on this machine. Finding out runs their tools, so the worker goes on answering meanwhile.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::task::Poll;

use crate::language::Languages;
use crate::model::EXECUTABLE;
use crate::sync::lock;

/// Once the check has ended, what keeps the language from running, if anything does.
type Check = Arc<OnceLock<Option<String>>>;

pub struct Toolchains {
    languages: Arc<Languages>,
    checks: Mutex<HashMap<String, Check>>,
}

impl Toolchains {
    pub fn new(languages: Languages) -> Self {
        Self { languages: Arc::new(languages), checks: Mutex::default() }
    }

    /// The languages that have a tool on `PATH`. None is run.
    pub fn ids(&self) -> Vec<&str> {
        self.languages.on_path().into_iter().chain([EXECUTABLE]).collect()
    }

    /// What keeps a language from running here. The first call starts the check, and no call waits for it.
    pub fn lack(&self, id: &str) -> Poll<Option<String>> {
        if id == EXECUTABLE {
            return Poll::Ready(None);
        }
        // A call may name anything, and only a language in the table is worth a thread.
        if !self.languages.catalog.ids().contains(&id) {
            return Poll::Ready(self.languages.lack(id));
        }
        let mut checks = lock(&self.checks);
        let check = checks.entry(id.to_owned()).or_insert_with(|| self.start_check(id));
        check.get().cloned().map_or(Poll::Pending, Poll::Ready)
    }

    fn start_check(&self, id: &str) -> Check {
        let check = Check::default();
        let (languages, own_id, outcome) = (self.languages.clone(), id.to_owned(), check.clone());
        // Not one of the runtime's threads, which a worker that is told to stop would wait for.
        if std::thread::Builder::new().spawn(move || outcome.set(languages.lack(&own_id))).is_err() {
            check.get_or_init(|| self.languages.lack(id));
        }
        check
    }
}
