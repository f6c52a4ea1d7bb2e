//! The log of Rust's test harness.

use super::records::{Event, Record};
use crate::language::driver::DRIVER;
use crate::model::Execution;

/// The log has a line for each test, such as `ok NAME` or `failed: MESSAGE NAME`.
pub fn records(log: &[u8], execution: &Execution, test_files: &[String]) -> Vec<Record> {
    let (mut records, printed) = (Vec::new(), String::from_utf8_lossy(&execution.stderr));
    for line in String::from_utf8_lossy(log).lines() {
        let Some((outcome, id)) = line.rsplit_once(' ') else { continue };
        let Some((number, name)) = id.split_once(DRIVER).and_then(|(_, rest)| rest.split_once("::")) else { continue };
        let file = number.parse().ok().and_then(|number: usize| test_files.get(number)).cloned().unwrap_or_default();
        let mut record = Record { id: id.to_owned(), name: name.to_owned(), file, ..Record::default() };
        records.push(Record { event: Event::Start, ..record.clone() });
        // The last panic is the one that ended the test.
        let panic = printed.rsplit_once(" panicked at ").and_then(|(_, rest)| rest.split_once('\n'));
        let (place, message) = panic.unwrap_or(("", printed.rsplit_once("Error: ").map_or("", |(_, error)| error)));
        let message = message.split("note: run with `RUST_BACKTRACE").next().unwrap_or_default();
        let is_teachers = place.is_empty() || test_files.iter().any(|file| place.contains(&format!("{file}:")));
        record.event = match outcome.split([':', ' ']).next() {
            Some("ok") => Event::Passed,
            Some("ignored") => Event::Skipped,
            _ if is_teachers => Event::Failed,
            _ => Event::Error,
        };
        let stated = outcome.strip_prefix("failed: ").map(|words| words.split(" at ").next().unwrap_or(words));
        record.message = stated.filter(|_| panic.is_none()).unwrap_or(message).trim().to_owned();
        record.trace = place.rsplit("../").next().unwrap_or_default().to_owned();
        records.push(record);
    }
    let is_done = memchr::memmem::rfind(&execution.stdout, b"\ntest result: ").is_some();
    records.extend(is_done.then(|| Record { event: Event::Done, ..Record::default() }));
    records
}
