//! Final grades: the late penalty, `adjust` and `score`, through `grade` and `report`.

use serde_json::{Value, json};

use crate::runs::{class, mixed, report};
use crate::support::{Desk, Finished};

const RIGHT: &str = "#!/bin/sh\nread n\necho $((n * 2))\n";
const HALF: &str = "#!/bin/sh\necho 2\n";
const DECISIONS: &str = "
late: {penalty: 20%}
students:
  b: {adjust: -5, note: no comments}
  13: {late: excused}
  d: {score: 80, note: appeal granted}
  e: {note: well done}
";

/// A Canvas export in which all but `e` are late.
fn canvas() -> Desk {
    let desk = Desk::new();
    desk.write("p.yaml", "cases: [{input: 1, expected: 2}, {input: 2, expected: 4}]").write("o.yaml", DECISIONS);
    for (name, program) in
        [("a_LATE_11", RIGHT), ("b_LATE_12", HALF), ("c_LATE_13", RIGHT), ("d_LATE_14", HALF), ("e_15", RIGHT)]
    {
        desk.write(&format!("class/{name}_5{}_main.sh", &name[name.len() - 2..]), program);
    }
    desk
}

/// Each row as the tests' score, the changes, and the final grade.
fn sums(run: &Finished) -> Vec<String> {
    let sum = |result: &Value| {
        let changes = result["adjustments"].as_array().unwrap().iter();
        let changes: String = changes.map(|it| format!(" {} {}", it["kind"].as_str().unwrap(), it["points"])).collect();
        format!("{}{changes} = {}", result["auto_score"], result["score"]).replace(".0", "")
    };
    run.json()["results"].as_array().unwrap().iter().map(sum).collect()
}

fn review(run: &Finished, name: &str) -> String {
    run.result(name)["review"].to_string()
}

const SUMS: [&str; 5] =
    ["100 late -20 = 80", "50 late -10 adjust -5 = 35", "100 = 100", "50 score 30 = 80", "100 = 100"];

#[test]
#[cfg(unix)]
fn grade_report_and_shards_give_the_same_grades_and_apply_nothing_twice() {
    let desk = canvas();
    let graded = desk.grade(&["p.yaml", "class", "--overrides=o.yaml"]);
    assert_eq!(sums(&graded), SUMS);
    desk.write("with.json", &graded.stdout).write("without.json", desk.grade(&["p.yaml", "class"]).stdout);
    for shard in ["1/3", "2/3", "3/3"] {
        let part = desk.grade(&["p.yaml", "class", "--overrides=o.yaml", "--shard", shard]).exits(0);
        desk.write(&format!("{}.json", &shard[..1]), part.stdout);
    }
    for args in [
        "with.json",
        "with.json --overrides=o.yaml",
        "without.json --overrides=o.yaml",
        "1.json 2.json 3.json",
        "1.json 2.json 3.json --overrides=o.yaml",
    ] {
        let run = desk.run(&["report", "--json=-"].into_iter().chain(args.split(' ')).collect::<Vec<_>>());
        assert_eq!(sums(&run), SUMS, "{args}");
        assert!(!run.stderr.contains("review"), "{}", run.stderr);
    }
    let undone = desk.write("none.yaml", "").run(&["report", "with.json", "--overrides=none.yaml", "--json=-"]);
    assert_eq!(sums(&undone), ["100 = 100", "50 = 50", "100 = 100", "50 = 50", "100 = 100"]);
    desk.run(&["report", "with.json", "--overrides=o.yaml", "--csv=o.yaml"]).exits(2).says("would overwrite it");
}

#[test]
#[cfg(unix)]
fn every_report_gives_the_reasons_and_a_student_sees_only_their_own() {
    let desk = canvas();
    let reports = ["--markdown=r.md", "--junit=r.xml", "--csv=r.csv", "--html=r.html", "--feedback=pages"];
    let run = desk.run(&[&["grade", "p.yaml", "class", "--overrides=o.yaml"], &reports[..]].concat());
    let run = run.says("b: tests: 50/100; late, 20% off: -10; adjusted by the teacher (no comments): -5; final");
    assert!(!run.stdout.contains("with nothing deducted"), "{}", run.stdout);
    for file in ["r.md", "r.xml", "r.csv", "r.html"] {
        for reason in ["20% off", "no comments", "excused", "appeal granted", "well done"] {
            assert!(desk.read(file).contains(reason), "{file} lacks {reason}");
        }
    }
    let page = desk.read("pages/b.html");
    assert!(["50/100", "-10", "no comments", "35/100"].iter().all(|text| page.contains(text)));
    assert!(!page.contains("appeal granted") && !page.contains("well done"));
}

#[test]
#[cfg(unix)]
fn an_override_for_work_that_has_since_changed_needs_review_until_it_is_confirmed() {
    let desk = canvas();
    let grade = || desk.grade(&["p.yaml", "class", "--overrides=o.yaml"]);
    let first = grade().result("d")["hand_in"]["digest"].as_str().unwrap().to_owned();
    desk.write("class/d_LATE_14_514_main.sh", RIGHT).write("class/c_LATE_13_513_main.sh", HALF);
    let run = grade().says("the work has changed since its override was made");
    assert_eq!((run.result("d")["score"].as_f64(), &*review(&run, "c")), (Some(80.0), "[]"));
    let now = run.result("d")["hand_in"]["digest"].as_str().unwrap().to_owned();
    assert!(review(&run, "d").contains(&format!("work: {now}")));
    desk.write("o.yaml", format!("students: {{d: {{score: 80, note: appeal granted, work: '{now}'}}}}"));
    assert_eq!(review(&grade(), "d"), "[]");
    desk.write("o.yaml", format!("students: {{d: {{score: 80, work: '{first}'}}}}"));
    let uncached = desk.grade(&["p.yaml", "class", "--overrides=o.yaml", "--no-cache"]);
    assert!(review(&uncached, "d").contains("has changed"));
}

#[test]
#[cfg(unix)]
fn report_says_that_it_cannot_apply_another_entry() {
    let desk = canvas();
    desk.write("run.json", desk.grade(&["p.yaml", "class"]).stdout).write("o.yaml", "students: {a: {entry: b.sh}}");
    let run = desk.run(&["report", "run.json", "--overrides=o.yaml", "--json=-"]);
    assert!(review(&run, "a").contains("grade again"));
}

fn with_overrides(run: &Value, overrides: &str) -> Finished {
    let desk = Desk::new();
    report(desk.write("o.yaml", overrides), run, &["--overrides=o.yaml", "--json=-"])
}

fn handed_in_at(times: &[Option<&str>]) -> Value {
    let mut run = class("v", &[("a", "."), ("b", "."), ("c", "."), ("d", ".")][..times.len()]);
    for (place, time) in times.iter().enumerate() {
        run["results"][place]["hand_in"] = json!({"digest": "0", "time": time});
    }
    run
}

#[test]
fn a_due_date_costs_each_started_day_up_to_the_maximum_and_can_be_extended() {
    let run =
        handed_in_at(&["2026-03-02T23:59:40", "2026-03-04T08:00", "2026-03-20T08:00", "2026-03-06T08:00"].map(Some));
    let rule = "late: {due: 2026-03-02T23:59, penalty: 10%, per: day, max: 50%}\n";
    for extension in ["{due: 2026-03-05T23:59}", "{late: {due: 2026-03-05}}"] {
        let run = with_overrides(&run, &format!("{rule}students: {{d: {extension}}}"));
        assert_eq!(sums(&run), ["100 = 100", "100 late -20 = 80", "100 late -50 = 50", "100 late -10 = 90"]);
        run.says("2 days late (handed in 2026-03-04 08:00, due 2026-03-02 23:59), 20% off");
    }
}

#[test]
fn a_due_date_that_may_not_fit_the_times_needs_review() {
    let run = handed_in_at(&[Some("2026-03-03T02:00Z"), Some("2026-03-01T02:00Z"), None]);
    let naive = with_overrides(&run, "late: {due: 2026-03-02T23:59, penalty: 10%}");
    assert!(review(&naive, "a").contains("UTC") && review(&naive, "b") == "[]");
    assert!(review(&naive, "c").contains("no time for this work"));
    let exact = with_overrides(&run, "late: {due: 2026-03-02T23:59-05:00, penalty: 10%}");
    assert_eq!((&*review(&exact, "a"), &*sums(&exact)[0]), ("[]", "100 = 100"));
}

#[test]
fn a_grade_stays_at_least_zero_and_only_a_set_score_replaces_a_judge_error() {
    let adjusted = with_overrides(&mixed(), "students: {student-06: {adjust: -5}, student-07: {adjust: 5}}").exits(3);
    assert_eq!(sums(&adjusted)[5..7], ["0 adjust 0 = 0", "null = null"]);
    let set = with_overrides(&mixed(), "students: {student-07: {score: 70, adjust: -5}, student-01: {score: 800}}");
    assert_eq!(sums(&set)[6], "null score 70 = 70");
    set.exits(1).says("800, which is above the maximum of 100");
}

#[test]
fn the_pass_mark_is_for_the_final_grade() {
    let mut run = class("vv", &[("a", ".W")]);
    run["policy"] = json!({"fail_under": 60});
    with_overrides(&run, "students: {a: {adjust: 10}}").exits(0);
    with_overrides(&run, "students: {a: {adjust: 9}}").exits(1);
}

#[test]
fn with_several_problems_a_score_names_its_problem() {
    let mut run = class("v", &[("a", ".")]);
    let second = crate::runs::problem("mean", "v");
    run["results"].as_array_mut().unwrap().push(crate::runs::result(&second, "a", "W"));
    run["problems"].as_array_mut().unwrap().push(second);
    let set = with_overrides(&run, "students: {a: {problems: {Mean: {score: 50}}}}");
    assert_eq!(sums(&set), ["100 = 100", "0 score 50 = 50"]);
    with_overrides(&run, "students: {a: {adjust: -5}}").exits(2).says("`problems: {PROBLEM: {adjust: …}}`");
}

#[test]
fn a_mistake_in_the_file_is_named_with_its_place() {
    for (overrides, fault) in [
        ("late: {due: 2026-03-02T23:59, penalty: 10%}", "o.yaml:1:13: a due date needs the times of the hand-ins"),
        ("students: {103: {due: 2026-03-02}}", "this export has no times"),
        ("late: {due: 2 March}", "`2 March` is not a date and time"),
        ("late: {due: 2026-02-30}", "is not a date and time"),
        ("late: {penalty: 0.2}", "write it like `20%`"),
        ("late: {penalty: 120%}", "from 0% to 100%"),
        ("late: {penalty: 10%, per: day}", "add `due`"),
        ("late: {penalty: 10%, per: week}", "unknown choice `week`"),
        ("late: {penalty: }", "`penalty` has no value"),
        ("late: 20%", "`late` should be a map"),
        ("students: {student-01: {late: exused}}", "not `exused`"),
        ("students: {student-01: {score: -1}}", "at least 0"),
        ("students: {student-01: {score: 80%}}", "not a number of points"),
        ("students: {student-01: {adjust: nan}}", "not a number of points"),
        ("students: {student-01: {members: x}}", "should be a list"),
        ("students: {student-01: {problems: {king: {}, King: {}}}}", "`king` is named twice"),
        ("students: {studnet-01: {score: 1}}", "the nearest is `student-01`"),
    ] {
        with_overrides(&mixed(), overrides).exits(2).says(fault);
    }
    with_overrides(&class("v", &[("a", ".")]), "late: {penalty: 20%}").exits(0).says("marks no work as late");
}

#[test]
fn a_note_keeps_its_typography_and_loses_its_control_characters() {
    let desk = Desk::new();
    desk.write("o.yaml", "students: {a: {adjust: 1, note: \"bien\u{A0}! می\u{200C}شود \\e[2J\"}}");
    report(&desk, &class("v", &[("a", "W")]), &["--overrides=o.yaml", "--feedback=pages"]).says("\\x1B[2J");
    assert!(desk.read("pages/a.html").contains("bien\u{A0}! می\u{200C}شود \\x1B[2J"));
}
