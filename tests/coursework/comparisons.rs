//! Comparisons for programs that print prompts.

use crate::{assert_refused, desk, need};

/// A checker, an answer, outputs that pass, and outputs that fail.
const TABLE: &[(&str, &str, &[&str], &[&str])] = &[
    ("ending", "1", &["1", "First: Second: Sum:1\n"], &["-1", "11", "0.1", "1 2", ""]),
    ("numbers", "1 2.5", &["a=1, b=2.50."], &["-1 2.5", "11 2.5", "2.5 1", "1 1 2.5", ""]),
    ("contains", "is 1", &["It is 1, I think"], &["is -1", "is 11", "this 1", "is 1.5", "is\n2 1"]),
    ("regex", r"^sum \d+$", &["Go\nsum 12\nBye\n"], &["sum -1", r"^sum \d+$", "SUM 1"]),
    (
        r"{extract: '(-?\d+) is the (\w+)'}",
        "1 is the median",
        &["Enter 3 > 1 is the median!"],
        &["-1 is the median", "1 is the mean", "1", "1 is the median 1 is the median"],
    ),
    ("{match: numbers, tolerance: 1e-2}", "0.333", &["x = 0.33"], &["x = 0.3"]),
    ("{match: ending, ignore_case: true}", "été", &["> ÉTÉ"], &["> ÉTÉS"]),
    ("{match: regex, ignore_case: true}", "yes", &["YES"], &["no"]),
    (r"{extract: '= (\S+)', tolerance: 0.1}", "a = 1.0", &["b = 1.05"], &["b = 1.5"]),
];

#[test]
fn each_comparison_passes_prompts_and_nothing_wrong() {
    need!("python3");
    let (mut problem, mut verdicts) = ("cases:\n".to_owned(), Vec::new());
    for (checker, answer, right, wrong) in TABLE {
        for (output, verdict) in right.iter().map(|it| (it, "AC")).chain(wrong.iter().map(|it| (it, "WA"))) {
            let [output, answer] = [output, answer].map(|text| serde_json::to_string(text).unwrap());
            problem += &format!("- {{input: {output}, expected: {answer}, checker: {checker}}}\n");
            verdicts.push(verdict);
        }
    }
    let desk = desk(&[("p.yaml", &problem), ("echo.py", "print(open(0).read(), end='')")]);
    assert_eq!(desk.grade(&["p.yaml", "echo.py"]).verdicts("echo.py"), verdicts.join(" "));
}

#[test]
fn a_case_has_its_own_checker_or_else_its_groups_or_the_problems() {
    need!("python3");
    let problem = "checker: contains\ngroups:\n- cases: [{input: a, expected: 3}]\n\
                   - {checker: ending, cases: [{input: a, expected: 3}, {input: a, expected: 3, checker: numbers}]}";
    assert_eq!(
        desk(&[("p.yaml", problem), ("s.py", "print('3 apples')")]).grade(&["p.yaml", "s.py"]).verdicts("s.py"),
        "AC WA AC"
    );
}

#[test]
fn a_file_is_compared_whole_whatever_passes_for_stdout() {
    need!("python3");
    let problem = "checker: ending\ncases: [{argv: [done], expected_files: {o: done}}, {argv: [not done], \
        expected_files: {o: done}}]";
    let desk =
        desk(&[("p.yaml", problem), ("s.py", "import sys\nprint(sys.argv[1], file=open('o', 'w'), flush=True)")]);
    assert_eq!(desk.grade(&["p.yaml", "s.py"]).verdicts("s.py"), "AC WA");
}

#[test]
fn a_bad_pattern_or_checker_is_refused() {
    assert_refused(
        &desk(&[("check.py", "")]),
        "p.yaml",
        &[
            (
                "checker: regex\ncases:\n- {input: 1, expected: '(a'}",
                "p.yaml:3:24: the pattern `(a` cannot be used: unclosed group",
            ),
            ("checker: {extract: 'a(?=b)'}\ncases: [{input: 1, expected: 1}]", "look-around"),
            ("checker: regex\ncases: [{input: 1, expected: '((a{999}){999}){999}'}]", "size limit"),
            ("checker: {extract: 'is (\\d+)'}\ncases: [{input: 1, expected: 5}]", "finds nothing in this answer"),
            ("checker: {match: exact, tolerance: 1e-3}\ncases: [{input: 1, expected: 1}]", "take no tolerance"),
            ("checker: {match: ending, extract: a}\ncases: [{input: 1, expected: 1}]", "not both"),
            (
                "cases: [{input: 1, expected: 1, checker: {program: check.py, protocol: testlib}}]",
                "only the problem can have",
            ),
        ],
    );
}

#[test]
fn verify_warns_of_a_case_that_no_work_would_pass() {
    let problem = "cases:\n- {name: words, input: x, expected: none, checker: numbers}\n\
                   - {name: last, input: 1 5, expected: 5, checker: ending}\n\
                   - {name: sound, input: 1 5, expected: 6, checker: ending}\n- {name: sorted, input: 1 2, \
                       expected: 1 2}";
    let desk = desk(&[("p.yaml", problem)]);
    desk.write("s.sh", "#!/bin/sh")
        .run(&["grade", "p.yaml", "s.sh"])
        .says("p.yaml:2:37: the checker finds nothing to look for");
    desk.run(&["verify", "p.yaml"])
        .says("an empty output would pass 1 case: words\n")
        .says("an echo of the input would pass 2 cases: words, last\n");
}
