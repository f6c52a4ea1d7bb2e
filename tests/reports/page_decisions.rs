//! Deciding on the teacher's page, saving the overrides, and grading with them.

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::need;
use crate::page::NAMES;
use crate::runs::{self, class, report, student};
use crate::safety::MARKUP;
use crate::support::Desk;

const TITLE: &str = "#detail-title";

/// Three students on `king` and `mean`. `b` is late, and `b` and `c` need review.
fn late_class() -> Value {
    let mut run = class("vv", &[("a", ".."), ("b", ".W"), ("c", "WW")]);
    let mean = runs::problem("mean", "vv");
    for (name, marks) in [("a", ".W"), ("b", ".."), ("c", "..")] {
        run["results"].as_array_mut().unwrap().push(runs::result(&mean, name, marks));
    }
    run["problems"].as_array_mut().unwrap().push(mean);
    for (place, result) in run["results"].as_array_mut().unwrap().iter_mut().enumerate() {
        result["student"] = student("", "canvas", &format!("1{}", place % 3));
        result["student"]["late"] = json!(place % 3 == 1);
        result["hand_in"] = json!({"digest": format!("00{}", place % 3), "time": "2026-03-04T08:00"});
        if matches!(place, 1 | 2) {
            result["review"] = json!([{"kind": "entry-point", "message": "a doubt"}]);
        }
    }
    run
}

fn open_with(desk: &Desk, run: &Value, overrides: &str) -> Browser {
    report(desk.write("o.yaml", overrides), run, &["--overrides=o.yaml", "--html=r.html", "--json=before.json"]);
    let mut page = Browser::start();
    page.open(&desk.path("r.html"));
    page
}

/// Saves the page's overrides, applies them to the run, and gives its results. The page is made again too.
fn save_and_apply(desk: &Desk, page: &mut Browser) -> Vec<Value> {
    let _ = std::fs::remove_file(desk.path("overrides.yaml"));
    page.download(".save", &desk.path(""));
    let run = desk.run(&["report", "run.json", "--overrides=overrides.yaml", "--html=r.html", "--json=-"]);
    run.json()["results"].as_array().unwrap().clone()
}

fn scores(results: &[Value]) -> Vec<f64> {
    results.iter().map(|result| result["score"].as_f64().unwrap()).collect()
}

#[test]
fn edits_survive_a_reload_and_become_the_grades_that_the_page_showed() {
    need!("chromium");
    let desk = Desk::new();
    let mut page = open_with(&desk, &late_class(), "late: {penalty: 20%}");
    assert_eq!(page.texts(".review .name"), ["b (king)", "c (king)"]);
    page.click(".review .name");
    assert_eq!(page.texts(TITLE), ["b total: 120/200"]);
    assert_eq!(page.texts("dialog .scores .chip"), ["Problem king: 40/100", "Problem mean: 80/100"]);
    page.fill("[name=adjust]", "-2,5");
    assert_eq!(page.texts("output")[0], "tests: 50/100; late, 20% off: -10; adjusted: -2.5; final grade: 37.5/100");
    page.click("[name=excused]");
    assert_eq!(page.texts(TITLE), ["b total: 147.5/200"], "one hand-in is excused on both problems");
    page.fill("[name=note]", "see");
    page.press("n Alt+ArrowDown");
    assert_eq!(page.texts(TITLE), ["c total: 100/200"], "a letter in a field is text, and Alt steps from there");
    page.fill("[name=score]", "80%");
    page.press("Alt+ArrowUp Escape");
    assert!(page.texts("dialog[open] .fault")[0].contains("not a number"), "what cannot be read is not left behind");
    assert_eq!(page.texts(TITLE), ["c total: 100/200"]);
    page.fill("[name=score]", "80");
    page.press("Escape");

    page.open(&desk.path("r.html"));
    assert_eq!(page.texts(".edits .status"), ["3 edits are not saved."]);
    let totals = page.texts("#totals tbody td:last-child");
    assert_eq!(totals, ["150/200", "147.5/200", "180/200"]);
    page.click("#totals .name");
    page.press("n");
    assert_eq!(page.text("document.querySelector('[name=note]').value"), "seen");
    page.press("Escape");
    let results = save_and_apply(&desk, &mut page);
    assert_eq!(scores(&results), [100.0, 47.5, 80.0, 50.0, 100.0, 100.0]);
    assert_eq!(results[1]["adjustments"][0]["reason"], "seen");

    page.open(&desk.path("r.html"));
    assert_eq!(page.eval("document.querySelector('.edits').hidden"), true, "the new report has the edits in it");
    assert_eq!(page.texts("#totals tbody td:last-child"), totals);

    let mut resubmitted = late_class();
    resubmitted["results"][2]["hand_in"]["digest"] = json!("new");
    report(&desk, &resubmitted, &["--overrides=overrides.yaml", "--html=r.html"]).says("the work has changed");
    page.open(&desk.path("r.html"));
    page.click(".review [data-student=c]");
    page.fill("[name=note]", "a note confirms no points");
    assert_eq!(page.texts(".stale:not([hidden])").len(), 1);
    page.click(".confirm");
    assert!(!save_and_apply(&desk, &mut page)[2]["review"].to_string().contains("has changed"));
    page.assert_quiet();
}

#[test]
fn saving_keeps_every_decision_that_the_page_did_not_change() {
    need!("chromium");
    let overrides = "
late: {due: 2026-03-02T23:59, penalty: 10%, per: day, max: 50%}
students:
  a: {due: 2026-03-03, note: for both, members: [x, y], problems: {mean: {adjust: 3}, later: {score: 7, entry: a.py}}}
  b: {late: excused, encoding: gbk, problems: {later: {adjust: 1}}}
  c: {problems: {king: {score: 12.5, late: {penalty: 5%}, work: '002'}}}
";
    let desk = Desk::new();
    let mut page = open_with(&desk, &late_class(), overrides);
    let before: Value = serde_json::from_str(&desk.read("before.json")).unwrap();
    for (after, before) in save_and_apply(&desk, &mut page).iter().zip(before["results"].as_array().unwrap()) {
        for field in ["/score", "/adjustments", "/note", "/review", "/overrides/late", "/overrides/student/members"] {
            assert_eq!(after.pointer(field), before.pointer(field), "{field} of {}", after["submission"]);
        }
        let others = "/overrides/student/problems/later";
        assert_eq!(after.pointer(others), before.pointer(others));
    }

    page.click("#totals .name");
    page.click("[name=excused]");
    page.click("[name=excused]");
    assert_eq!(page.eval("document.querySelector('.edits').hidden"), true, "the extension holds again");
    page.fill("[name=note]", " ");
    page.press("Alt+ArrowDown");
    page.click("[name=excused]");
    let results = save_and_apply(&desk, &mut page);
    assert_eq!(scores(&results), [90.0, 40.0, 12.5, 48.0, 80.0, 80.0]);
    assert_eq!([&results[0]["note"], &results[3]["note"]], [&Value::Null, &json!("for both")]);
    assert_eq!(results[1]["overrides"]["student"]["problems"]["later"]["late"], "excused");
    page.assert_quiet();
}

#[test]
fn names_and_notes_stay_text_in_the_saved_file() {
    need!("chromium");
    let names = [MARKUP, "a: {score: 100} #", "__proto__", "null", "007", "line\nbreak\u{1B}\u{2028}", " é\\ "];
    let note = format!("{MARKUP}\n  other: {{score: 100}}\n\t\"\\n\u{85}\u{2028}\u{7F}\u{FFFE} 𝄞");
    let desk = Desk::new();
    let mut page = open_with(&desk, &class("v", &names.map(|name| (name, "W"))), "");
    page.click(NAMES);
    for _ in names {
        page.fill("[name=score]", "7");
        // Typing would drop the control characters, which pasting keeps.
        page.eval(&format!("document.querySelector('[name=note]').value = {}", json!(note)));
        page.eval("document.querySelector('.decision').dispatchEvent(new Event('input'))");
        page.press("Alt+ArrowDown");
    }
    let results = save_and_apply(&desk, &mut page);
    assert_eq!(scores(&results), [7.0; 7]);
    assert!(results.iter().all(|result| result["note"] == note), "{}", desk.read("overrides.yaml"));
    page.open(&desk.path("r.html"));
    assert_eq!(page.texts("img, marquee").len(), 0);
    page.assert_quiet();
}

#[test]
fn a_saved_edit_gives_way_to_a_later_decision_and_an_unsaved_one_does_not() {
    need!("chromium");
    let (desk, run) = (Desk::new(), class("v", &[("a", "W"), ("b", "W")]));
    let mut page = open_with(&desk, &run, "");
    page.click(NAMES);
    page.fill("[name=score]", "10");
    save_and_apply(&desk, &mut page);
    page.press("Alt+ArrowDown");
    page.fill("[name=score]", "20");
    desk.write("o.yaml", "students: {a: {score: 11}, b: {score: 21, note: kept}}");
    report(&desk, &run, &["--overrides=o.yaml", "--html=r.html"]);
    page.open(&desk.path("r.html"));
    let results = save_and_apply(&desk, &mut page);
    assert_eq!((scores(&results), &results[1]["note"]), (vec![11.0, 20.0], &json!("kept")));
    page.eval("confirm = () => true");
    page.click(".discard");
    assert_eq!(page.texts(".grid tbody td:nth-child(3)"), ["11/100", "21/100"]);
    page.assert_quiet();
}

#[test]
fn stepping_from_a_field_stays_on_its_problem_and_undoing_a_saved_edit_is_unsaved() {
    need!("chromium");
    let desk = Desk::new();
    let mut page = open_with(&desk, &late_class(), "late: {penalty: 20%}");
    page.click(NAMES);
    page.fill(".work:nth-child(2) [name=score]", "7");
    page.press("Alt+ArrowDown 6");
    page.click("[name=excused]");
    assert_eq!(scores(&save_and_apply(&desk, &mut page)), [100.0, 50.0, 0.0, 7.0, 6.0, 100.0]);
    assert!(desk.read("overrides.yaml").contains("\"11\": # b\n"), "a site's id outlasts a row's name");
    page.click(".work:nth-child(2) .undo");
    assert_eq!(page.texts(".edits .status"), ["2 edits are not saved."]);
    page.open(&desk.path("r.html"));
    assert_eq!(scores(&save_and_apply(&desk, &mut page)), [100.0, 40.0, 0.0, 7.0, 80.0, 100.0]);
    page.assert_quiet();
}

#[test]
fn a_tab_with_an_older_report_loses_no_decision() {
    need!("chromium");
    let desk = Desk::new();
    let mut page = open_with(&desk, &class("v", &[("a", "W"), ("b", "W")]), "");
    page.click(NAMES);
    page.fill("[name=score]", "10");
    save_and_apply(&desk, &mut page);
    page.open_in_another_tab_and_await_reload(&desk.path("r.html"));
    page.click(".grid tbody tr:nth-child(2) th");
    page.fill("[name=score]", "20");
    assert_eq!(scores(&save_and_apply(&desk, &mut page)), [10.0, 20.0]);

    let mut other = class("v", &[("a", "."), ("b", ".")]);
    other = serde_json::from_str(&other.to_string().replace("king", "other")).unwrap();
    let run = report(&desk, &other, &["--overrides=overrides.yaml", "--json=-"]).says("not among the problems");
    assert_eq!(run.result("a")["score"], 100.0, "a saved score is for its own problem alone");
}

#[test]
fn merged_runs_keep_their_own_rules_for_late_work() {
    need!("chromium");
    let (desk, mut run) = (Desk::new(), late_class());
    run["results"][1]["overrides"] = json!({"late": {"penalty": 20}, "student": {"late": "excused"}});
    report(&desk, &run, &["--html=r.html"]);
    let mut page = Browser::start();
    page.open(&desk.path("r.html"));
    page.click(".review .name");
    page.click("[name=excused]");
    assert_eq!(page.texts(TITLE), ["b total: 140/200"]);
    assert_eq!(scores(&save_and_apply(&desk, &mut page)), [100.0, 40.0, 0.0, 50.0, 100.0, 100.0]);
    page.assert_quiet();
}

#[test]
fn a_shards_page_offers_no_decisions_since_it_lacks_the_other_students() {
    need!("chromium");
    let desk = Desk::new();
    desk.write("p.yaml", "cases: [{input: 1, expected: 2}]").write("a.sh", "#!/bin/sh\necho 2\n");
    desk.run(&["grade", "p.yaml", "a.sh", "--shard=1/1", "--html=r.html"]);
    let mut page = Browser::start();
    page.open(&desk.path("r.html"));
    page.click(NAMES);
    let shown = "['.code', '.save', '.decision'].map(it => document.querySelector(it).checkVisibility())";
    assert_eq!(page.eval(shown), json!([true, false, false]));
}
