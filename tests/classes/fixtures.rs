//! Problems, programs and zips for the tests to put together.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::support::{Desk, Finished};

/// Solves the problem `double`. Like all programs here, it is saved without an executable bit.
pub const RIGHT: &[u8] = b"#!/bin/sh\nread n\necho $((n * 2))\n";
/// Solves the problem `square`, and not `double`.
pub const WRONG: &[u8] = b"#!/bin/sh\nread n\necho $((n * n))\n";
pub const PDF: &[u8] = b"%PDF-1.4\n";

/// A desk with the problems `problems/double` and `problems/square`.
pub fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("problems/double/problem.yaml", "cases:\n  - {input: \"3\\n\", expected: 6}\n");
    desk.write("problems/square/problem.yaml", "cases:\n  - {input: \"3\\n\", expected: 9}\n");
    desk
}

/// Grades on `double` alone.
pub fn grade(desk: &Desk, args: &[&str]) -> Finished {
    desk.grade(&[&["problems/double"], args].concat())
}

/// Grades files on `double` as the folder `given`, and as `given.zip`.
pub fn both_ways(files: &[(&str, &[u8])]) -> [Finished; 2] {
    let desk = desk();
    desk.write("given.zip", zip(files));
    for (name, contents) in files {
        desk.write(&format!("given/{name}"), contents);
    }
    ["given", "given.zip"].map(|class| grade(&desk, &[class]))
}

/// A desk whose `p.yaml` asks to double each of 1 to 10, with these files in the folder `class`.
pub fn ten_cases(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    let cases: String = (1..=10).map(|n| format!("- {{input: {n}, expected: {}}}\n", 2 * n)).collect();
    desk.write("p.yaml", format!("limits: {{time: 20s}}\ncases:\n{cases}"));
    for (name, text) in files {
        desk.write(&format!("class/{name}"), text);
    }
    desk
}

/// A Python program that doubles the numbers in `range`, such as `1, 4`, and no others.
pub fn right_in(range: &str) -> String {
    format!("n = int(input())\nprint(2 * n if n in range({range}) else 0)\n")
}

/// A row as `score entry`, and then the kind of each reason for review.
#[track_caller]
pub fn outcome(run: &Finished, submission: &str) -> String {
    let result = run.result(submission);
    let score = result["score"].as_f64().map(|score| score.to_string());
    let kinds = result["review"].as_array().unwrap().iter().map(|review| review["kind"].as_str().unwrap());
    let words = score.as_deref().into_iter().chain(result["program"]["entry"].as_str()).chain(kinds);
    words.collect::<Vec<_>>().join(" ")
}

/// A gzipped tar archive with these files.
pub fn tar_gz(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    for (name, contents) in entries {
        let mut header = tar::Header::new_gnu();
        header.set_size(contents.len() as u64);
        tar.append_data(&mut header, name, *contents).unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}

/// A zip with these entries as they are named. Contents that start with `->` make a link.
pub fn zip(entries: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    zip_with(CompressionMethod::Deflated, entries)
}

pub fn zip_with(method: CompressionMethod, entries: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(method);
    for (name, contents) in entries {
        let (name, contents) = (name.as_ref(), contents.as_ref());
        if let Some(target) = contents.strip_prefix(b"->") {
            zip.add_symlink(name, str::from_utf8(target).unwrap(), options).unwrap();
        } else {
            zip.start_file(name, options).unwrap();
            zip.write_all(contents).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

/// Overwrites the bytes at `offset` from every occurrence of `mark`, to make what no zip writer would.
pub fn patch(mut bytes: Vec<u8>, mark: &[u8], offset: usize, with: &[u8]) -> Vec<u8> {
    let places: Vec<_> = memchr::memmem::find_iter(&bytes, mark).collect();
    assert!(!places.is_empty());
    for place in places {
        bytes[place + offset..][..with.len()].copy_from_slice(with);
    }
    bytes
}

/// Asserts that the rows for one problem are exactly these, each written `name verdict`, in any order.
#[track_caller]
pub fn assert_rows(run: &Finished, problem: &str, expected: &[impl AsRef<str>]) {
    let json = run.json();
    let results = json["results"].as_array().unwrap().iter().filter(|result| result["problem"] == problem);
    let show = |result: &serde_json::Value| {
        format!("{} {}", result["submission"].as_str().unwrap(), result["verdict"].as_str().unwrap())
    };
    let mut rows: Vec<_> = results.map(show).collect();
    let mut expected: Vec<_> = expected.iter().map(AsRef::as_ref).collect();
    rows.sort();
    expected.sort();
    assert_eq!(rows, expected, "\n{}", run.stderr);
}

/// Asserts that a row's message, notes or reasons for review have this text.
#[track_caller]
pub fn assert_told(run: &Finished, submission: &str, text: &str) {
    let result = run.result(submission);
    let told = format!("{} {} {}", result["message"], result["notes"], result["review"]);
    assert!(told.contains(text), "no {text:?} for {submission} in {told}");
}
