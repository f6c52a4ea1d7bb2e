//! A shell command that runs the tests, and the JUnit XML that it writes.

use quick_xml::events::{BytesStart, Event as Xml};

use super::records::{Event, RECORDS, Record};

const ALONE: &str = "{test}";

/// `alone` is the id of the one test that is wanted, or nothing. A report that was handed in is removed first.
pub fn script(line: &str, report: &str, alone: &str) -> String {
    let quote =
        |text: &str| if text.is_empty() { String::new() } else { shlex::try_quote(text).unwrap_or_default().into() };
    let report = report.split('*').map(quote).collect::<Vec<_>>().join("*");
    let line = line.replace(ALONE, &quote(alone.rsplit('\t').next().unwrap_or_default()));
    format!("rm -f -- {report}\n(\n{line}\n) >&2\ncode=$?\ncat -- {report} >{RECORDS} 2>/dev/null\nexit $code\n")
}

/// Reads any number of reports, one after another. One that was cut short gives nothing.
pub fn records(xml: &[u8], line: &str) -> Vec<Record> {
    let text = String::from_utf8_lossy(xml);
    let mut reader = quick_xml::Reader::from_str(&text);
    let mut records: Vec<Record> = Vec::new();
    let mut is_in_failure = false;
    loop {
        let event = reader.read_event();
        let last = records.last_mut();
        match (&event, last) {
            (Ok(Xml::Start(tag) | Xml::Empty(tag)), _) if tag.name().as_ref() == b"testcase" => {
                let (class, name) = (attribute(tag, "classname"), attribute(tag, "name"));
                let id = format!("{class}\t{name}");
                // Without a way to run one test, all fail to start together.
                let file = if line.contains(ALONE) { id.clone() } else { String::new() };
                let name = format!("{}.{name}", class.rsplit('.').next().unwrap_or_default())
                    .trim_start_matches('.')
                    .to_owned();
                let record = Record { id, name, file, ..Record::default() };
                records.extend([Event::Start, Event::Passed].map(|event| Record { event, ..record.clone() }));
            }
            (Ok(Xml::Start(tag) | Xml::Empty(tag)), Some(last)) if last.event == Event::Passed => {
                last.event = match tag.name().as_ref() {
                    b"failure" => Event::Failed,
                    b"error" => Event::Error,
                    b"skipped" => Event::Skipped,
                    _ => continue,
                };
                (last.message, is_in_failure) = (attribute(tag, "message"), matches!(event, Ok(Xml::Start(_))));
            }
            (Ok(Xml::Text(text)), Some(last)) if is_in_failure => last.trace += &String::from_utf8_lossy(text),
            (Ok(Xml::CData(text)), Some(last)) if is_in_failure => last.trace += &String::from_utf8_lossy(text),
            (Ok(Xml::GeneralRef(name)), Some(last)) if is_in_failure => {
                let written = format!("&{};", String::from_utf8_lossy(name));
                last.trace += &quick_xml::escape::unescape(&written).unwrap_or_default();
            }
            (Ok(Xml::End(_)), _) => is_in_failure = false,
            (Ok(Xml::Eof), _) => break,
            (Err(_), _) => return Vec::new(),
            _ => {}
        }
    }
    for record in records.iter_mut().filter(|record| record.message.is_empty()) {
        record.message = record.trace.trim().to_owned();
    }
    records.push(Record { event: Event::Done, ..Record::default() });
    let is_whole = ["</testsuite>", "</testsuites>"].iter().any(|end| text.trim_end().ends_with(end));
    if is_whole { records } else { Vec::new() }
}

fn attribute(tag: &BytesStart, name: &str) -> String {
    let value = tag.try_get_attribute(name).ok().flatten().map(|it| String::from_utf8_lossy(&it.value).into_owned());
    let value = value.unwrap_or_default();
    quick_xml::escape::unescape(&value).map_or(value.clone(), Into::into)
}
