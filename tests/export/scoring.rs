//! Groups and points give the same scores in a package, in adjudge and in problemtools.

use crate::support::{Desk, desk};
use crate::{DOUBLE, ONLY_GRADING, export, grade, listing, need, same_grades, verifyproblem};

/// A program that doubles its input, and is wrong on these.
fn wrong_on(inputs: &str) -> String {
    format!("n = int(input())\nprint(0 if n in [{inputs}] else 2 * n)\n")
}

fn cases(inputs: &[u32]) -> String {
    let cases: Vec<_> = inputs.iter().map(|n| format!("{{input: \"{n}\\n\", expected: {}}}", 2 * n)).collect();
    format!("[{}]", cases.join(", "))
}

fn problem(text: &str) -> Desk {
    desk(&[("p/problem.yaml", &format!("reference: double.py\n{text}")), ("p/double.py", DOUBLE)])
}

#[test]
fn every_way_of_scoring_gives_the_same_scores() {
    need!("python3", "verifyproblem", "pypy3");
    let desk = problem(&format!(
        "groups:
  - {{name: visible, points: 10, cases: {}}}
  - {{name: whole, points: 20.5, scoring: all, hidden: true, cases: {}}}
  - name: weighted
    cases: [{{input: 6, expected: 12, points: 1}}, {{input: 7, expected: 14, points: 4, checker: {{tolerance: 0.1}}}}]
  - {{name: deducted, points: 6, scoring: deduct, cases: {}}}
  - name: strict
    points: 2
    scoring: deduct
    cases: [{{input: 10, expected: 20, points: 2}}, {{input: 11, expected: 22, points: 5}}]",
        cases(&[1, 2, 3]),
        cases(&[4, 5]),
        cases(&[8, 9])
    ));
    for (name, inputs) in [("a", "1"), ("b", "5"), ("c", "7, 8"), ("d", "10"), ("e", "*range(99)")] {
        desk.write(&format!("p/submissions/wrong_answer/{name}.py"), wrong_on(inputs));
    }
    export(&desk, "p");
    let expected = ["WA 40.166667/43.5", "WA 23/43.5", "WA 36.5/43.5", "WA 41.5/43.5", "WA 0/43.5"];
    assert_eq!(same_grades(&desk, "p", &["p/submissions"]), expected);
    grade(&desk, &["out"]).exits(0);
    let checked = verifyproblem(&desk, &ONLY_GRADING).says("wrong_answer/e.py (Python 3 (w/PyPy3)) OK: WA");
    // It shows scores as whole numbers.
    for (name, score) in [("double", 44), ("a", 40), ("b", 23), ("c", 36), ("d", 42)] {
        let line = checked.stdout.lines().find(|line| line.contains(&format!("accepted/{name}.py"))).unwrap();
        assert!(line.contains(&format!("AC ({score})")), "{line}");
    }
}

#[test]
fn an_all_or_nothing_group_needs_no_stated_points() {
    need!("python3");
    let desk = problem(&format!(
        "groups: [{{name: a, scoring: all, cases: {}}}, {{name: b, cases: {}}}]",
        cases(&[1, 2]),
        cases(&[3])
    ));
    desk.write("x.py", wrong_on("2")).write("y.py", wrong_on("3"));
    export(&desk, "p");
    assert_eq!(same_grades(&desk, "p", &["x.py", "y.py"]), ["WA 33.333333/100", "WA 66.666667/100"]);
}

#[test]
fn the_first_failure_stays_first_where_a_visible_case_follows_a_hidden_one() {
    need!("python3");
    let desk = problem(
        "cases: [{input: 1, expected: 2}, {input: 2, expected: 4, hidden: true},
  {input: 3, expected: 6, hint: Three?}]",
    );
    desk.write("x.py", "n = int(input())\nprint({1: 2, 2: 0}[n])\n");
    desk.write("p/submissions/wrong_answer/x.py", desk.read("x.py"));
    export(&desk, "p");
    assert_eq!(same_grades(&desk, "p", &["x.py"]), ["WA 33.333333/100"]);
    let graded = grade(&desk, &["out"]).exits(0).json();
    let hidden: Vec<_> =
        graded["problems"][0]["cases"].as_array().unwrap().iter().map(|it| it["hidden"] == true).collect();
    assert_eq!(hidden, [false, true, false]);
    assert_eq!(listing(&desk, "out/data/sample"), ["1-case-1.ans", "1-case-1.in", "testdata.yaml"]);
    assert!(desk.read("out/data/secret/3-case-3.yaml").contains("hint: Three?"));
}

#[test]
fn a_score_from_an_earlier_pass_counts_in_the_package_too() {
    need!("python3");
    let check = "import sys\nif open(sys.argv[1]).read() == 'first\\n':
    open(sys.argv[3] + 'score_multiplier.txt', 'w').write('0.5')\n    open(sys.argv[3] + 'nextpass.in', 'w').write('second\\n')\nsys.exit(42)";
    let problem = "passes: 2\nchecker: {program: check.py, protocol: kattis}\ncases: [{input: \"first\\n\"}]";
    let desk = crate::support::desk(&[("p.yaml", problem), ("check.py", check), ("s.py", "print(1)")]);
    export(&desk, "p.yaml");
    assert_eq!(same_grades(&desk, "p.yaml", &["s.py"]), ["AC 50/100"]);

    let cases = "cases: [{input: a, expected: a, points: 2}, {input: b, expected: b, points: 2}]";
    let problem = format!(
        "checker: {{program: check.py, protocol: kattis}}\ngroups: [{{name: g, points: 2, scoring: deduct, {cases}}}]"
    );
    desk.write("p.yaml", problem)
        .run(&["export", "p.yaml", "--kattis", "other"])
        .exits(2)
        .says("`scoring: deduct` with partial credit");
}
