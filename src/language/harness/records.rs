//! What an adapter tells of a run: records of `key=value` fields. A NUL ends each field, and a second one the record.

/// The file in the working folder that a run's records are read from.
pub const RECORDS: &str = ".adjudge-tests";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Event {
    Start,
    Passed,
    /// An assertion failed.
    Failed,
    /// Any other exception ended the test.
    Error,
    /// The framework's own time limit ended the test.
    Timeout,
    Skipped,
    /// Something failed outside any test, such as an import.
    Problem,
    #[default]
    Done,
}

impl Event {
    pub fn ends_a_test(self) -> bool {
        !matches!(self, Self::Start | Self::Problem | Self::Done)
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Record {
    pub event: Event,
    pub id: String,
    /// For people. Empty if the id serves.
    pub name: String,
    /// See [`crate::model::UnitTest::file`].
    pub file: String,
    /// Seconds that the process had used by then, where tests share one.
    pub cpu: Option<f64>,
    pub message: String,
    /// Text with places such as `list.py:12` in it, the innermost first.
    pub trace: String,
    /// What the test printed, where the framework kept it.
    pub output: String,
    pub points: Option<f64>,
    pub hidden: bool,
}

/// A record that was cut short, or whose event is unknown, is left out.
pub fn parse(written: &[u8]) -> Vec<Record> {
    let text = String::from_utf8_lossy(written);
    text.split_inclusive("\0\0").filter(|record| record.ends_with("\0\0")).filter_map(parse_one).collect()
}

fn parse_one(text: &str) -> Option<Record> {
    let field = |key: &str| text.split('\0').find_map(|field| field.strip_prefix(key)?.strip_prefix('='));
    let own = |key: &str| field(key).unwrap_or_default().to_owned();
    let number = |key: &str| field(key)?.parse().ok().filter(|number| (0.0..1e9).contains(number));
    let event = match field("event")? {
        "start" => Event::Start,
        "passed" => Event::Passed,
        "failed" => Event::Failed,
        "error" => Event::Error,
        "timeout" => Event::Timeout,
        "skipped" => Event::Skipped,
        "problem" => Event::Problem,
        "done" => Event::Done,
        _ => return None,
    };
    let [id, name, file, message, trace, output] = ["id", "name", "file", "message", "trace", "output"].map(own);
    let (cpu, points, hidden) = (number("cpu"), number("points"), field("hidden").is_some());
    Some(Record { event, id, name, file, cpu, message, trace, output, points, hidden })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_that_was_cut_short_does_not_count() {
        let records = parse(b"event=start\0id=a=b\0cpu=NaN\0\0event=passed\0id=a");
        assert_eq!(records, [Record { event: Event::Start, id: "a=b".into(), ..Record::default() }]);
    }
}
