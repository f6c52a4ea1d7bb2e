//! The built-in checkers, and the diffs that they give.

use serde_json::Value;

use crate::support::Desk;

/// Grades a program that prints each case's output, written for `printf`, against its answer, written for YAML.
fn cases(checker: &str, pairs: &[(&str, &str)]) -> Vec<Value> {
    let desk = Desk::new();
    let cases: String =
        pairs.iter().map(|(answer, output)| format!("- input: '{output}'\n  expected: \"{answer}\"\n")).collect();
    desk.write("p.yaml", format!("checker: {checker}\ncases:\n{cases}"))
        .script("s", "IFS= read -r format; printf -- \"$format\"");
    desk.grade(&["p.yaml", "s"]).result("s")["cases"].as_array().unwrap().clone()
}

#[track_caller]
fn verdicts(checker: &str, table: &[(&str, &str, &str)]) {
    let pairs: Vec<_> = table.iter().map(|&(answer, output, _)| (answer, output)).collect();
    for (case, row) in cases(checker, &pairs).iter().zip(table) {
        assert_eq!(case["verdict"], row.2, "{checker}: {row:?}");
    }
}

#[test]
fn tokens_ignore_whitespace_and_nothing_else() {
    let table = [
        (r"2\n", r"2\r\n", "AC"),
        (r"2\r\n", r"2\n", "AC"),
        (r"2\n", r"2 \n", "AC"),
        (r"-1\n", "-1", "AC"),
        ("3 4", r"\n3\n\t4", "AC"),
        ("", r"\n", "AC"),
        ("2", "", "WA"),
        ("2", "2 2", "WA"),
        ("2 2", "2", "WA"),
        ("2", "2.0", "WA"),
        ("12", "1 2", "WA"),
        ("yes", "YES", "WA"),
        ("2", r"2\0", "WA"),
    ];
    verdicts("tokens", &table);
    verdicts("{ignore_case: true}", &[("yes", "YES", "AC"), ("yes", "no", "WA")]);
}

#[test]
fn lines_keep_line_breaks_and_exact_keeps_every_byte() {
    let table = [
        ("3 4", r"3\n4", "WA"),
        ("3 4", "3  4", "WA"),
        (r"a\nb", r"a\n\nb", "WA"),
        (r"a\nb\n", r"a \r\nb\n\n", "AC"),
        (r"a\nb", "a", "WA"),
    ];
    verdicts("lines", &table);
    verdicts(
        "exact",
        &[
            (r"2\n", r"2\n", "AC"),
            (r"2\r\n", r"2\n", "AC"),
            (r"2\n", r"2\r\n", "WA"),
            (r"2\n", "2", "WA"),
            ("2", r"2\n", "WA"),
        ],
    );
}

#[test]
fn a_tolerance_takes_only_decimal_numbers() {
    let table = [
        ("2.5", "2.5000001", "AC"),
        ("2.5", "25e-1", "AC"),
        ("0.5", ".5", "AC"),
        ("0", "-0.0000001", "AC"),
        ("16", "016", "AC"),
        ("5000000", "5000001", "AC"),
        ("x 1", "x 1.0", "AC"),
        ("2.5", "2.51", "WA"),
        ("2.5", "nan", "WA"),
        ("2.5", "inf", "WA"),
        ("1e308", "1e999", "WA"),
        ("16", "0x10", "WA"),
        ("x", "y", "WA"),
    ];
    verdicts("{tolerance: 1e-6}", &table);
    verdicts("{absolute: 1e-6}", &[("5000000", "5000001", "WA")]);
    verdicts("{relative: 1e-6}", &[("0", "0.0000001", "WA")]);
}

#[test]
fn an_error_at_the_tolerance_is_printed_in_full() {
    let case = &cases("{absolute: 0.1}", &[("0.3", "0.4")])[0];
    assert_eq!(case["message"], "expected `0.3`, got `0.4`: off by 0.10000000000000003, and 0.1 is allowed");
}

#[test]
fn a_tolerance_that_accepts_everything_is_warned_of() {
    let desk = crate::echo_problem(1, "checker: {tolerance: 1e9}");
    desk.script("s", crate::ECHO).run(&["grade", "p.yaml", "s"]).exits(0).says("p.yaml:1:10: this tolerance accepts");
}

#[test]
fn a_diff_makes_the_invisible_visible() {
    let exact = cases("exact", &[(r"-1\n", "-1"), (r"a b\n", r"a\tb \r\n")]);
    assert_eq!(exact[0]["diff"], "--1⏎\n+-1");
    assert_eq!(exact[0]["message"], "the line break at the end is missing");
    assert_eq!(exact[1]["diff"], "-a·b⏎\n+a\\tb·\\r⏎");
    let tokens = cases("tokens", &[("2", r"2\376"), ("2", r"\357\273\2772"), ("2", r"\033[2J")]);
    assert_eq!(
        [&tokens[0]["diff"], &tokens[1]["diff"], &tokens[2]["diff"]],
        ["-2\n+2\\xFE", "-2\n+\\u{FEFF}2", "-2\n+\\x1B[2J"]
    );
}

#[test]
fn a_diff_of_long_output_shows_only_the_place_that_differs() {
    let lines: String = (1..=500).map(|n| format!(r"{n}\n")).collect();
    let wide = lines.replace(r"\n", " ");
    let found = cases("tokens", &[(&lines, &lines.replace("400", "x")), (&wide, &wide.replace("400", "x"))]);
    assert_eq!(found[0]["message"], "line 400: expected `400`, got `x`");
    assert_eq!(found[0]["diff"], "@@ from line 398 @@\n 398\n 399\n-400\n+x\n 401\n 402");
    let diff = found[1]["diff"].as_str().unwrap();
    assert!(diff.contains("399 400 401") && diff.contains("399 x 401") && diff.len() < 250, "{diff}");
}

#[test]
fn a_functions_result_is_compared_as_a_value() {
    let desk = Desk::new();
    let rows = [
        ("[[1, 2.0000001], []]", "[[1, 2], []]"),
        ("1 2\\n3", "[[1, 2], [3]]"),
        ("[[1], [2, 3]]", "[[1, 2], [3]]"),
        ("null", "[]"),
    ];
    let cases: String =
        rows.map(|(output, answer)| format!("- {{args: {{text: '{output}'}}, expected: {answer}}}\n")).concat();
    desk.write("p.yaml", format!("signature: 'f(text: string) -> float[][]'\ncases:\n{cases}"));
    let run = desk.script("s", "read -r length text; printf \"$text\"").grade(&["p.yaml", "s"]);
    assert_eq!(run.verdicts("s"), "AC AC WA WA");
    assert_eq!(run.result("s")["cases"][2]["message"], "at [0]: expected 2 items, got 1");
}

#[test]
fn a_function_must_return_the_signatures_type() {
    crate::need!("python3");
    let desk = Desk::new();
    desk.write("p.yaml", "signature: 'f(n: int) -> string'\ncases: [{args: {n: 12}, expected: 12}]");
    desk.write("c/text.py", "def f(n): return str(n)")
        .write("c/number.py", "def f(n): return n")
        .write("c/whole.py", "print(input())");
    let run = desk.grade(&["p.yaml", "c"]);
    assert_eq!(["text.py", "number.py", "whole.py"].map(|name| run.verdicts(name)), ["AC", "WA", "AC"]);
}
