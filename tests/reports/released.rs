//! Runs that a release saved keep opening, whole. The files in `released/` are that release's own output: never edit them.

use serde_json::Value;

use crate::need;
use crate::support::{Desk, shipped};

fn released(name: &str) -> String {
    shipped(&format!("tests/reports/released/{name}"))
}

fn read_json(path: &str) -> Value {
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

/// Asserts that `now` has every value of `saved`. It may have further fields.
fn assert_keeps(saved: &Value, now: &Value, place: &str) {
    match (saved, now) {
        (Value::Object(saved), Value::Object(now)) => {
            for (key, value) in saved {
                assert_keeps(value, now.get(key).unwrap_or_else(|| panic!("{place}.{key} is lost")), key);
            }
        }
        (Value::Array(saved), Value::Array(now)) if saved.len() == now.len() => {
            saved.iter().zip(now).for_each(|(saved, now)| assert_keeps(saved, now, place));
        }
        _ => assert_eq!(saved, now, "{place}"),
    }
}

#[test]
fn a_released_run_opens_whole_and_gives_the_same_grades() {
    for (name, exit_code) in [("class", 1), ("package", 0)] {
        let (desk, path) = (Desk::new(), released(&format!("{name}.json")));
        let reports = ["--json=-", "--csv=a.csv", "--html=a.html", "--junit=a.xml", "--markdown=a.md", "--feedback=f"];
        let run = desk.run(&[&["report", &path], &reports[..]].concat()).exits(exit_code);
        assert_keeps(&read_json(&path), &run.json(), name);
        assert_eq!(desk.read("a.csv"), std::fs::read_to_string(released(&format!("{name}.csv"))).unwrap());
    }
}

#[test]
fn a_released_run_of_a_package_compares_equal_to_a_fresh_one() {
    need!("python3");
    let fresh = Desk::new().grade(&[&released("package")]).exits(0).json();
    let saved = read_json(&released("package.json"));
    assert_keeps(&saved["problems"], &fresh["problems"], "problems");
    for (saved, fresh) in saved["results"].as_array().unwrap().iter().zip(fresh["results"].as_array().unwrap()) {
        for field in ["submission", "language", "verdict", "score", "groups", "expectation"] {
            assert_keeps(&saved[field], &fresh[field], field);
        }
    }
}
