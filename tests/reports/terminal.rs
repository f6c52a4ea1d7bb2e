use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::runs::{self, class, large, mixed, report};
use crate::support::{Desk, Finished};

fn with_env(run: &Value, env: &[(&str, &str)], args: &[&str]) -> String {
    let desk = Desk::new();
    desk.write("run.json", run.to_string());
    Finished::of(desk.command(&["report", "run.json"]).args(args).envs(env.iter().copied())).stdout
}

#[test]
fn a_small_class_shows_every_row_and_each_mistake_once() {
    insta::assert_snapshot!(report(&Desk::new(), &mixed(), &[]).exits(3).stdout);
}

#[test]
fn examples_that_fail_as_expected_pass_and_still_show_a_failure() {
    let rows = [("accepted/a.py", "..."), ("accepted/b.java", "---"), ("wrong_answer/dfs.py", ".WW")];
    let mut run = class("vvv", &rows);
    for (result, verdict) in run["results"].as_array_mut().unwrap().iter_mut().zip(["AC", "AC", "WA"]) {
        result["expectation"] = json!({"verdict": verdict});
        result["expected_verdict"] = json!(verdict);
        result["passed"] = json!(true);
    }
    run["results"][1]["message"] = json!("javac is not installed");
    insta::assert_snapshot!(report(&Desk::new(), &run, &[]).exits(0).stdout);
}

#[test]
fn no_line_is_wider_than_the_window() {
    let mut run = mixed();
    run["results"][1]["submission"] = json!("学生".repeat(40));
    run["results"][1]["cases"][1]["diff"] = json!(format!("-{0}1\n+{0}2", "x".repeat(150)));
    run["notes"] = json!(["word ".repeat(50)]);
    for run in [run, large(3, 70), large(45, 400)] {
        for width in [36, 47, 60, 80, 120] {
            for args in [&[][..], &["--verbose"]] {
                let text = with_env(&run, &[("COLUMNS", &width.to_string())], args);
                let widest = text.lines().max_by_key(|line| line.width()).unwrap();
                assert!(widest.width() <= width, "at {width}: {widest}");
            }
        }
    }
}

#[test]
fn the_report_stays_short_for_a_large_class_or_many_cases() {
    let desk = Desk::new();
    let crowd = report(&desk, &large(300, 30), &[]).says("42 of 300 submissions passed").says("… and 290 more");
    assert!(crowd.stdout.lines().count() < 100, "{}", crowd.stdout);
    let everyone = report(&desk, &large(300, 30), &["--verbose"]).stdout;
    assert_eq!(everyone.lines().filter(|line| line.contains("/100")).count(), 300);
    let long = report(&desk, &large(2, 10_000), &[]).says("A mark is the first failure among");
    assert!(long.stdout.lines().count() < 60, "{}", long.stdout);
}

#[test]
fn colour_is_for_terminals_and_no_color_turns_it_off() {
    assert!(!with_env(&mixed(), &[], &[]).contains('\x1B'));
    assert!(with_env(&mixed(), &[("CLICOLOR_FORCE", "1")], &[]).contains("\x1B[31m"));
    assert!(!with_env(&mixed(), &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")], &[]).contains('\x1B'));
}

#[test]
fn a_partial_run_says_so() {
    let mut run = class("vv", &[("a", ".."), ("b", ".-")]);
    run["interrupted"] = json!(true);
    report(&Desk::new(), &run, &[]).exits(130).says("Interrupted with 1 of 2 submissions graded").says("no grade");
}

#[test]
fn long_timeouts_bring_a_hint_unless_a_stop_was_set() {
    let desk = Desk::new();
    let mut run = class("vvvvvv", &[("a", "TTTTTT")]);
    run["results"][0]["cases"][0]["rerun"] = json!(true);
    report(&desk, &run, &[]).says("--max-timeouts N").says("run again alone");
    run["policy"] = json!({"max_timeouts": 6});
    assert!(!report(&desk, &run, &[]).stdout.contains("--max-timeouts"));
}

#[test]
fn the_smallest_failing_input_comes_before_a_large_one() {
    let mut run = class("v", &[("a", "W")]);
    run["problems"][0]["cases"][0]["input"] = json!({"summary": "500 x 500 board"});
    let result = runs::result(&run["problems"][0], "a", "W")["cases"][0].clone();
    run["results"][0]["counterexample"] = json!({"input": {"summary": "2 x 2 board", "text": "N K"}, "result": result});
    let text = report(&Desk::new(), &run, &[]).says("smallest failing input found").stdout;
    assert!(text.find("2 x 2 board").unwrap() < text.find("500 x 500").unwrap());
}

#[test]
fn students_who_print_different_things_are_not_one_mistake() {
    let mut run = class("v", &[("a", "W"), ("b", "W"), ("c", "W")]);
    for (result, symptom) in run["results"].as_array_mut().unwrap().iter_mut().zip(["1", "2", "1"]) {
        result["cases"][0]["symptom"] = json!(symptom);
    }
    report(&Desk::new(), &run, &[]).says("2 submissions: wrong answer on 1 of 1 case (case-1)\n  a, c\n").says("\nb: ");
}
