//! What holds for every format: hidden cases stay hidden, text stays text, and no saved run causes a panic.

use std::fs;

use serde_json::{Value, json};

use crate::runs::{SECRET, class, mixed, report, student};
use crate::support::Desk;

pub const MARKUP: &str = r#"</script></pre><!--"'><img src=x onerror=alert(1)><marquee>]]>&amp;"#;

const REPORTS: [&str; 8] = [
    "--verbose",
    "--json=r.json",
    "--html=r.html",
    "--junit=r.xml",
    "--markdown=r.md",
    "--csv=r.csv",
    "--canvas-csv=canvas.csv",
    "--feedback=pages",
];

/// A run in which every name, message and note holds `text`.
pub fn with_text_everywhere(text: &str) -> Value {
    fn add(value: &mut Value, text: &str) {
        const WORDS: &str = "id name problem submission language message diff stderr summary text sandbox host";
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| add(item, text)),
            Value::Object(fields) => fields.iter_mut().for_each(|(key, field)| match field {
                Value::String(old) if WORDS.split(' ').any(|word| word == key) => *old = format!("{text}{old}"),
                _ => add(field, text),
            }),
            _ => {}
        }
    }
    let mut run = class("vvv", &[("a", "WR."), ("b", "CCC"), ("c", ".J.")]);
    run["problems"][0]["cases"][0]["input"]["picture"] = Value::Null;
    run["results"][0]["student"] = student("Student A", "canvas", "1");
    run["results"][0]["machines"] = json!([{"host": "h", "toolchain": text, "sandbox": "off"}]);
    run["results"][0]["notes"] = json!([text]);
    run["notes"] = json!([text]);
    run["problems"][0]["cases"][0]["input"]["whole"] = json!(text);
    run["results"][0]["auto_score"] = run["results"][0]["score"].clone();
    run["results"][0]["adjustments"] = json!([{"kind": "adjust", "points": 0, "reason": text}]);
    run["results"][0]["review"] = json!([{"kind": "layout", "message": ""}]);
    for result in run["results"].as_array_mut().unwrap() {
        result["source"] = json!([{"name": "a.py", "syntax": "python", "graded": true, "text": "x = 1\n"}]);
    }
    add(&mut run, text);
    run
}

pub fn pages(desk: &Desk) -> String {
    fs::read_dir(desk.path("pages")).unwrap().map(|page| fs::read_to_string(page.unwrap().path()).unwrap()).collect()
}

#[test]
fn hidden_cases_show_only_their_verdict_wherever_a_student_can_look() {
    let desk = Desk::new();
    let run = class("vhhhh", &[("a", "WWRT~")]);
    let leaks = |text: &str| [SECRET, "777 ms", "0.777", "close to"].iter().any(|detail| text.contains(detail));
    let args = [&REPORTS[..], &["--gradescope=results.json"]].concat();
    let terminal = report(&desk, &run, &args).exits(1).says("RE case-3 (hidden)").stdout;
    for text in [terminal, pages(&desk), desk.read("r.xml"), desk.read("r.md"), desk.read("results.json")] {
        let has_cause = text.contains("got `-1`") || text.contains("got <code>-1</code>");
        assert!(text.contains("case-3") && has_cause && !leaks(&text), "{text}");
    }
    assert!(leaks(&desk.read("r.html")) && leaks(&desk.read("r.json")));

    let terminal = report(&desk, &run, &[&args[..], &["--show-hidden"]].concat()).stdout;
    assert!(leaks(&terminal) && leaks(&desk.read("r.xml")) && leaks(&desk.read("r.md")));
    assert!(!leaks(&pages(&desk)) && !leaks(&desk.read("results.json")));
}

#[test]
fn control_characters_reach_no_report() {
    let desk = Desk::new();
    let run = with_text_everywhere("\x1B]0;x\x07\0\u{9B}\u{202E}\u{FFFF}");
    let terminal = report(&desk, &run, &REPORTS).exits(3).says("\\x1B]0;x\\x07").stdout;
    let files = ["r.html", "r.xml", "r.md", "r.csv", "canvas.csv"].map(|name| desk.read(name));
    for text in files.iter().chain([&terminal, &pages(&desk)]) {
        assert!(!text.contains(['\x1B', '\x07', '\0', '\u{9B}', '\u{202E}', '\u{FFFF}']), "{text}");
    }
    roxmltree::Document::parse(&files[1]).unwrap();
}

#[test]
fn markup_stays_text_in_junit_and_markdown() {
    let desk = Desk::new();
    let text = format!("{MARKUP} [link](x) | *b* ````");
    report(&desk, &with_text_everywhere(&text), &REPORTS).exits(3);
    let xml = desk.read("r.xml");
    let junit = roxmltree::Document::parse(&xml).unwrap();
    let failure = junit.descendants().find(|node| node.has_tag_name("failure")).unwrap();
    assert!(failure.text().unwrap().contains(&text));

    let markdown = desk.read("r.md");
    let outside: String = markdown.split("\n`````").step_by(2).collect();
    assert!(!outside.contains('<') && !outside.contains("[link]") && !outside.contains("*b*"), "{outside}");
    for row in outside.lines().filter(|line| line.starts_with('|')) {
        assert_eq!(row.replace("\\|", "").matches('|').count(), 7, "{row}");
    }
}

/// The JSON pointer of every number and list.
#[cfg(unix)]
fn places(value: &Value, here: String, found: &mut Vec<String>) {
    match value {
        Value::Object(fields) => fields.iter().for_each(|(key, field)| places(field, format!("{here}/{key}"), found)),
        Value::Array(items) => {
            items.iter().take(1).for_each(|item| places(item, format!("{here}/0"), found));
            found.push(here);
        }
        Value::Number(_) => found.push(here),
        _ => {}
    }
}

#[test]
#[cfg(unix)]
fn no_number_or_list_in_a_saved_run_causes_a_panic() {
    let desk = Desk::new();
    desk.write("sheet.csv", "Student,ID,HW (1)\nPoints Possible,,10\na,1,\n");
    let mut run = class("vh", &[("a", "WT")]);
    run["results"][0]["groups"] = json!([{"name": "", "score": 0, "max_score": 100}]);
    run["results"][0]["cases"][0]["credit"] = json!({"fraction": 0.5});
    let mut found = Vec::new();
    places(&run, String::new(), &mut found);
    let formats = ["html", "junit", "markdown", "csv", "canvas-csv", "gradescope", "gradebook-out"];
    let discarded = formats.map(|format| format!("--{format}=/dev/null"));
    let mut args = vec!["--verbose", "--feedback=pages", "--gradebook=sheet.csv"];
    args.extend(discarded.iter().map(String::as_str));
    let mut rendered = 0;
    for place in found {
        let replacements = match run.pointer(&place).unwrap() {
            Value::Array(items) => vec![json!([]), json!([items.clone(), items.clone()].concat())],
            _ => vec![json!(0), json!(u64::MAX), json!(-1.7e308), json!(1.7e308)],
        };
        for replacement in replacements {
            let mut changed = run.clone();
            *changed.pointer_mut(&place).unwrap() = replacement.clone();
            let finished = report(&desk, &changed, &args);
            assert!(matches!(finished.code, Some(0..=3)), "{place} = {replacement}: {}", finished.stderr);
            rendered += usize::from(finished.code == Some(1));
        }
    }
    assert!(rendered > 40, "{rendered}");
}

#[test]
fn a_run_whose_parts_disagree_is_refused() {
    let desk = Desk::new();
    for (place, value, cause) in [
        ("/problems/0/cases/0/group", json!(7), "case `case-1` is in group 7"),
        ("/problems/0/cases/1/name", json!("case-1"), "lists case `case-1` twice"),
        ("/results/0/cases/0/name", json!("other"), "case `other`, which `king` lacks"),
        ("/results/0/problem", json!("other"), "not among its problems"),
        ("/results/0/submission", json!("student-02"), "`student-02` has two results"),
        ("/results", json!([]), "holds no results"),
    ] {
        let mut run = mixed();
        *run.pointer_mut(place).unwrap() = value;
        report(&desk, &run, &[]).exits(2).says("run.json: ").says(cause);
    }
}
