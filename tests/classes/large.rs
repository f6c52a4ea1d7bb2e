//! A large and untidy class.

use crate::fixtures::*;

/// What a student uploads, and the verdict that it deserves.
fn uploads(number: usize) -> (Vec<(&'static str, Vec<u8>)>, &'static str) {
    let own = |program: &[u8]| [program, format!("# {number}\n").as_bytes()].concat();
    let (right, wrong) = (own(RIGHT), own(WRONG));
    match number % 13 {
        0 => (vec![("x.sh", wrong)], "WA"),
        1 => (vec![("x.sh", wrong), ("x-1.sh", right)], "AC"),
        2 => (vec![("my answer (1).sh", right), ("report.pdf", PDF.into())], "AC"),
        3 => (vec![("répondre", right)], "AC"),
        4 => (vec![("hw.zip", zip(&[("hw/x.sh", right), ("__MACOSX/hw/._x.sh", wrong)]))], "AC"),
        5 => (vec![("hw.zip", zip(&[("inner.zip", zip(&[("a\\b\\x.sh", wrong)]))]))], "WA"),
        6 => (vec![("repo.zip", zip(&[("repo/double/x.sh", right), ("repo/other/main.sh", wrong)]))], "AC"),
        7 => (vec![("answer.pdf", PDF.into())], "CE"),
        8 => (vec![("hw.zip", zip(&[("x.sh", right)])[..70].into())], "CE"),
        9 => (vec![("hw.7z", b"7z".into())], "CE"),
        10 => (vec![("x.sh", own(b"#!/bin/sh\nexit 1\n"))], "RE"),
        11 => (vec![("hw.zip", zip(&[("x.sh", wrong)])), ("hw-1.zip", zip(&[("x.sh", right)]))], "AC"),
        _ => (vec![("x.sh", right)], "AC"),
    }
}

#[test]
fn nobody_is_missing_from_a_class_of_300() {
    let (mut entries, mut rows) = (Vec::new(), Vec::new());
    for number in 1..=300 {
        // The last twenty share their names with the first twenty.
        let (name, id) = (format!("student{:03}", (number - 1) % 280), 1000 + number);
        let late = if number % 7 == 0 { "_LATE" } else { "" };
        let (files, verdict) = uploads(number);
        for (file, contents) in files {
            entries.push((format!("{name}{late}_{id}_{}_{file}", 50_000 + entries.len()), contents));
        }
        rows.push(if (21..=280).contains(&number) {
            format!("{name} {verdict}")
        } else {
            format!("{name} ({id}) {verdict}")
        });
    }
    let run = grade(desk().write("submissions.zip", zip(&entries)), &["submissions.zip"]).exits(1);
    assert_rows(&run, "double", &rows);
}
