//! How a built suite of unit tests is asked for its tests, and how its answer is read.

mod junit_xml;
mod libtest;
mod records;

use std::time::Duration;

pub use self::records::{Event, RECORDS, Record};
use super::driver::DRIVER;
use crate::model::{Execution, Invocation, Script, UnitTest};

/// How a run is told which tests are wanted, and how it answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    /// Ids on stdin, and records.
    Adapter,
    Gtest,
    /// Rust's test harness, which has a log of its own.
    Libtest,
    Node,
}

/// How the tests of a built suite are run.
#[derive(Debug, Clone)]
pub struct Harness {
    pub(super) protocol: Protocol,
    /// Whether one process runs many tests. Otherwise each has its own, which is quick to start.
    pub shares_process: bool,
    /// CPU time for the framework to start and to load the tests, on top of a test's own.
    pub start_time: Duration,
    /// The files that hold tests.
    pub(super) test_files: Vec<String>,
    /// A shell command, and its report.
    pub(super) command: Option<(String, String)>,
    pub(super) has_hidden: bool,
}

impl Harness {
    /// The calls that together run every test.
    pub fn listing(&self, source_folder: &str) -> Vec<Invocation<Vec<u8>>> {
        match self.protocol {
            Protocol::Node => {
                let call =
                    |file| Invocation { arguments: vec![format!("{source_folder}/{file}")], ..Invocation::default() };
                self.test_files.iter().map(call).collect()
            }
            _ => vec![self.invocation(&[], source_folder)],
        }
    }

    /// The call that runs these tests, of which there is one unless they share a process.
    pub fn invocation(&self, tests: &[&UnitTest], source_folder: &str) -> Invocation<Vec<u8>> {
        let ids: String = tests.iter().map(|test| format!("{}\n", test.id)).collect();
        let mut call = Invocation::default();
        match (self.protocol, tests, &self.command) {
            (_, _, Some((line, report))) => {
                let alone = if let [only] = tests { &*only.id } else { "" };
                let text = junit_xml::script(line, report, alone);
                call.script = Some(Box::new(Script { text, shown: line.clone(), program: None }));
            }
            (Protocol::Gtest, [test], _) => call.arguments = vec![format!("--gtest_filter={}", test.id)],
            (Protocol::Libtest, [test], _) => call.arguments = vec!["--exact".into(), test.id.clone()],
            (Protocol::Libtest, ..) => call.arguments = vec![DRIVER.into()],
            (Protocol::Node, [test], _) => {
                call.arguments = vec![node_selection(&test.id), format!("{source_folder}/{}", test.file)];
                call.stdin = ids.into();
            }
            _ => call.stdin = ids.into(),
        }
        call
    }

    /// `written` is what the run left in [`RECORDS`].
    pub fn records(&self, written: &[u8], execution: &Execution) -> Vec<Record> {
        match (self.protocol, &self.command) {
            (_, Some((line, _))) => junit_xml::records(written, line),
            (Protocol::Libtest, _) => libtest::records(written, execution, &self.test_files),
            _ => records::parse(written),
        }
    }

    /// Whether a run that left no record may still have printed something of a hidden test.
    pub fn may_have_run_hidden_tests(&self) -> bool {
        self.is_command() && self.has_hidden
    }

    /// Whether all that a run prints to stdout comes from the test and the student's code.
    pub fn prints_nothing(&self) -> bool {
        self.protocol != Protocol::Libtest
    }

    /// Whether one run's time is that of the whole suite, with no figure for each test.
    pub fn is_command(&self) -> bool {
        self.command.is_some()
    }
}

/// The option that has Node run the tests of one name. An id is a number, and then that name as JSON.
fn node_selection(id: &str) -> String {
    let name = id.split_once(' ').and_then(|(_, name)| serde_json::from_str::<String>(name).ok()).unwrap_or_default();
    let pattern: String = name.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect();
    format!("--test-name-pattern=^{pattern}$")
}
