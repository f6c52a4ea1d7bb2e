//! Jupyter notebooks, graded as their Python cells.

#![cfg(unix)]

#[path = "../support/mod.rs"]
mod support;

mod cells;
mod files;
mod functions;
mod messages;
#[cfg(feature = "nats")]
mod queue;

use serde_json::{Value, json};
use support::{Desk, Finished};

const DOUBLING: &str = "limits: {time: 20s}\ncases: [{input: 21, expected: 42}, {input: 0, expected: 0}]\n";
const DOUBLES: &str = "print(2 * int(input()))";

/// A notebook as Jupyter saves it. A cell that starts with `md:` is Markdown.
fn document(cells: &[&str]) -> Value {
    let cell = |text: &&str| match text.strip_prefix("md:") {
        Some(text) => json!({"cell_type": "markdown", "metadata": {}, "source": [text]}),
        None => {
            let lines: Vec<_> = text.split_inclusive('\n').collect();
            json!({"cell_type": "code", "execution_count": null, "metadata": {}, "outputs": [], "source": lines})
        }
    };
    let kernel = json!({"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"});
    json!({"cells": Vec::from_iter(cells.iter().map(cell)), "metadata": {"kernelspec": kernel}, "nbformat": 4})
}

fn notebook(cells: &[&str]) -> String {
    format!("{:#}\n", document(cells))
}

/// A desk with `p.yaml`, and these files in the folder `class`.
fn class(problem: &str, files: &[(&str, String)]) -> Desk {
    let desk = Desk::new();
    desk.write("p.yaml", problem);
    for (name, text) in files {
        desk.write(&format!("class/{name}"), text);
    }
    desk
}

fn grade(desk: &Desk) -> Finished {
    desk.grade(&["p.yaml", "class"])
}

/// A row as `verdict entry`, and then the kind of each reason for review.
#[track_caller]
fn outcome(run: &Finished, submission: &str) -> String {
    let result = run.result(submission);
    let kinds = result["review"].as_array().unwrap().iter().map(|review| &review["kind"]);
    let words = [&result["verdict"], &result["program"]["entry"]].into_iter().chain(kinds);
    words.filter_map(Value::as_str).collect::<Vec<_>>().join(" ")
}

/// Asserts that a row has this text somewhere other than in its source.
#[track_caller]
fn assert_told(run: &Finished, submission: &str, text: &str) {
    let mut result = run.result(submission);
    result["source"].take();
    assert!(result.to_string().contains(json!(text).to_string().trim_matches('"')), "no {text:?} in {result:#}");
}
