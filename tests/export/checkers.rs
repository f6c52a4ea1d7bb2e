//! Comparisons, checkers and interactors give the same verdicts in a package.

use crate::support::{Desk, desk};
use crate::{DOUBLE, ONLY_GRADING, export, grade, need, same_grades, verifyproblem};

/// Prints its input, so each case holds the output that is to be judged.
const ECHO: &str = "import sys\nsys.stdout.write(sys.stdin.read())\n";

/// Each row is a comparison, an answer, an output and its verdict.
fn check_rows(rows: &[(&str, &str, &str, &str)]) -> Desk {
    let case = |(checker, answer, output, _): &(&str, &str, &str, &str)| {
        format!("  - {{checker: {checker}, expected: {answer:?}, input: {output:?}}}\n")
    };
    let desk =
        desk(&[("p.yaml", &format!("cases:\n{}", rows.iter().map(case).collect::<String>())), ("echo.py", ECHO)]);
    export(&desk, "p.yaml");
    let expected = rows.iter().map(|row| row.3).collect::<Vec<_>>().join(" ");
    for problem in ["p.yaml", "out"] {
        assert_eq!(grade(&desk, &[problem, "echo.py"]).verdicts("echo.py"), expected, "{problem}");
    }
    desk
}

const OF_DEFAULT_VALIDATOR: [(&str, &str, &str, &str); 11] = [
    ("tokens", "Yes 1", "Yes\n 1", "AC"),
    ("tokens", "Yes", "yes", "WA"),
    ("tokens", "1", "1.0", "WA"),
    ("{ignore_case: true}", "Yes", "yES", "AC"),
    ("exact", "a b\n", "a b\n", "AC"),
    ("exact", "a b", "a b\n", "WA"),
    ("exact", "a b\n", "a  b\n", "WA"),
    ("{tolerance: 1e-3}", "1000 0 x", "1000.9 .0009 x", "AC"),
    ("{tolerance: 1e-3}", "1", "nan", "WA"),
    ("{absolute: 1e-3}", "1000", "1000.9", "WA"),
    ("{relative: 1e-3}", "0", "0.0009", "WA"),
];

#[test]
fn the_default_validator_makes_the_comparisons_that_it_can() {
    need!("python3");
    assert!(!check_rows(&OF_DEFAULT_VALIDATOR).path("out/output_validator").exists());
}

#[test]
fn a_validator_of_our_own_compares_lines_and_whatever_stands_beside_them() {
    need!("python3");
    let lines =
        [("lines", "a b\nc", "a b \nc\n\n", "AC"), ("lines", "a b\nc", "a b c", "WA"), ("lines", "a", " a", "WA")];
    assert!(check_rows(&[&lines[..], &OF_DEFAULT_VALIDATOR].concat()).path("out/output_validator/compare.py").exists());
}

/// Does what the output says: its words are the exit code and the message.
const OBEDIENT: &str = r#"#include <stdio.h>
#include <string.h>
#include "codes.h"
int main(int count, char **words) {
    char line[100] = "";
    int code = WRONG, length = 0;
    if (count != 5 || strcmp(words[4], "two words")) return 3;
    if (fgets(line, sizeof line, fopen(words[2], "r")) && sscanf(line, "say %d %n", &code, &length) < 1) return WRONG;
    fputs(line + length, stderr);
    return code;
}
"#;

#[test]
fn a_testlib_checker_keeps_its_verdicts_its_arguments_and_its_partial_credit() {
    need!("python3", "gcc", "verifyproblem", "pypy3");
    let problem = "checker: {program: check.c, protocol: testlib, arguments: [two words]}
groups:
  - {name: each, points: 8, cases: [{input: 1, expected: say 0}, {input: 2, expected: say 0}]}
  - {name: all, points: 20, scoring: all, cases: [{input: 3, expected: say 0}, {input: 4, expected: say 0}]}
  - {name: compared, points: 1, checker: lines, cases: [{input: 5, expected: say 0}]}";
    let desk = desk(&[("p/problem.yaml", problem), ("p/check.c", OBEDIENT), ("p/codes.h", "#define WRONG 1\n")]);
    let said =
        ["0", "1 wrong", "2 wrong", "3 FAIL", "7 points 0", "7 points 2", "7 points 99", "25 partially correct (25)"];
    for (index, words) in said.iter().enumerate() {
        desk.write(&format!("class/s{index}.py"), format!("print('say {words}')"));
    }
    desk.write("p/submissions/accepted/full.py", "print('say 0')");
    desk.write("p/submissions/wrong_answer/some.py", "print('say 7 points 2')");
    export(&desk, "p");
    let expected = ["AC 29", "WA 0", "WA 0", "JE none", "WA 0", "WA 8", "WA 28", "WA 7"];
    assert_eq!(same_grades(&desk, "p", &["class"]), expected.map(|grade| format!("{grade}/29")));
    verifyproblem(&desk, &ONLY_GRADING).says("partially_accepted/some.py (Python 3 (w/PyPy3)) OK: AC (8)");
}

#[test]
fn partial_credit_makes_a_scoring_package_of_a_problem_without_points() {
    need!("python3");
    let checker = "import sys\nopen(sys.argv[3] + 'score_multiplier.txt', 'w').write(input())\nsys.exit(42)\n";
    let problem =
        "checker: {program: check.py, protocol: kattis}\ncases: [{input: 1, expected: 1}, {input: 2, expected: 1}]";
    let desk = desk(&[("p/problem.yaml", problem), ("p/check.py", checker), ("x.py", "print(int(input()) / 4)")]);
    export(&desk, "p");
    assert_eq!(same_grades(&desk, "p", &["x.py"]), ["AC 37.5/100"]);
}

#[test]
fn what_a_testlib_interactor_wrote_is_judged_after_it() {
    need!("python3");
    let relay = "import sys\nprint(open(sys.argv[1]).read(), flush=True)\nopen(sys.argv[2], 'w').write(input())\n";
    let checker = "import sys\nsys.exit(open(sys.argv[2]).read().strip() != open(sys.argv[3]).read().strip())\n";
    for (after, wrong) in [
        ("", "WA 0/100"),
        ("checker: {program: check.py, protocol: testlib}", "WA 0/100"),
        ("checker: {absolute: 2}", "AC 100/100"),
        ("checker: none", "AC 100/100"),
    ] {
        let problem = format!(
            "interactor: {{program: relay.py, protocol: testlib}}\n{after}\ncases: [{{input: 2, expected: 4}}]"
        );
        let desk = desk(&[("p/problem.yaml", &problem), ("p/relay.py", relay), ("p/check.py", checker)]);
        desk.write("right.py", DOUBLE).write("wrong.py", "input()\nprint(5)");
        export(&desk, "p");
        assert_eq!(same_grades(&desk, "p", &["right.py", "wrong.py"]), ["AC 100/100", wrong], "{after}");
    }
}

#[test]
fn a_problem_with_passes_becomes_multi_pass() {
    need!("python3", "verifyproblem", "pypy3");
    let checker = "import sys
step, word = open(sys.argv[1]).read().split()
said = sys.stdin.buffer.read().split()
if len(said) != 1 or not said[0].isalpha():
    sys.exit(43)
if step == 'encode':
    open(sys.argv[3] + 'nextpass.in', 'wb').write(b'decode ' + said[0] + b'\\n')
    sys.exit(42)
sys.exit(42 if said == open(sys.argv[2], 'rb').read().split() else 43)
";
    let problem =
        "passes: 2\nchecker: {program: check.py, protocol: kattis}\ncases: [{input: encode ab, expected: ab}]";
    let desk = desk(&[
        ("p/problem.yaml", problem),
        ("p/check.py", checker),
        ("p/submissions/accepted/mirror.py", "print(input().split()[1][::-1])"),
        ("p/submissions/wrong_answer/forgets.py", "print('x')"),
    ]);
    export(&desk, "p");
    assert!(desk.read("out/problem.yaml").contains("type: multi-pass"));
    assert_eq!(same_grades(&desk, "p", &["p/submissions"]), ["AC 100/100", "WA 0/100"]);
    verifyproblem(&desk, &ONLY_GRADING);
}

#[test]
fn an_output_only_problem_keeps_the_names_that_files_are_handed_in_under() {
    need!("python3");
    let problem = "mode: output
groups:
  - {name: small, points: 1, cases: [{name: a, input: 1, expected: 2}]}
  - {name: large, points: 2, cases: [{name: a, input: 2, expected: 4}]}";
    let desk = desk(&[("p/problem.yaml", problem), ("one/small/a.out", "2"), ("one/large/a.out", "2")]);
    desk.write("p/submissions/accepted/all/small/a.txt", "2").write("p/submissions/accepted/all/large/a.txt", "4");
    export(&desk, "p").says("1 solution");
    assert!(desk.read("out/problem.yaml").contains("submit-answer"));
    assert_eq!(same_grades(&desk, "p", &["--program", "one"]), ["WA 1/3"]);
    assert_eq!(grade(&desk, &["out"]).exits(0).verdicts("accepted/all"), "AC AC");
}

#[test]
fn a_validator_that_exits_with_0_still_rejects_a_bad_input() {
    need!("python3");
    let problem = "reference: double.py
validator: {program: v.py, protocol: testlib, arguments: ['up to', 5]}
cases: [{input: 5, expected: 10}]";
    let validator = "import sys\nsys.exit(int(input()) > int(sys.argv[2]))";
    let desk = desk(&[("p/problem.yaml", problem), ("p/double.py", DOUBLE), ("p/v.py", validator)]);
    export(&desk, "p");
    desk.run(&["verify", "out"]).exits(0);
    desk.write("out/data/secret/6.in", "6\n").write("out/data/secret/6.ans", "12\n");
    desk.run(&["verify", "out"]).exits(1).says("secret/6");
}
