//! `export --student`: a kit gives the verdicts that the teacher gets on the visible cases.

use std::collections::BTreeMap;

use crate::support::{Desk, Finished, desk, shipped};
use crate::{DOUBLE, finish, grade, listing, need};

#[track_caller]
pub fn kit(desk: &Desk, arguments: &[&str]) -> Finished {
    finish(desk.command(&[&["export", "--student", "kit"], arguments].concat()))
}

/// Each verdict, by its submission and its case.
fn verdicts(graded: &Finished) -> BTreeMap<(String, String), String> {
    let run = graded.json();
    let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    let results = run["results"].as_array().unwrap().iter();
    let cases = results.flat_map(|result| result["cases"].as_array().unwrap().iter().map(move |case| (result, case)));
    cases.map(|(result, case)| ((text(&result["submission"]), text(&case["name"])), text(&case["verdict"]))).collect()
}

/// Asserts that each verdict in `kit` is the problem's, and gives them in the order of submissions' and cases' names.
#[track_caller]
pub fn same_verdicts(desk: &Desk, problem: &str, kit: &str, submissions: &[&str]) -> String {
    let [teachers, students] = [problem, kit].map(|place| verdicts(&grade(desk, &[&[place], submissions].concat())));
    for (key, verdict) in &students {
        assert_eq!(teachers.get(key), Some(verdict), "{problem}: {key:?}");
    }
    students.into_values().collect::<Vec<_>>().join(" ")
}

/// Exports a shipped problem, whose examples must get some cases right and some wrong.
#[track_caller]
fn check_shipped(folder: &str) {
    let (desk, problem) = (Desk::new(), shipped(&format!("examples/{folder}")));
    kit(&desk, &[&problem]).exits(0);
    let found = same_verdicts(&desk, &problem, "kit", &[&format!("{problem}/submissions")]);
    assert!(found.contains("AC") && !found.contains("JE") && !found.contains("CE"), "{folder}: {found}");
}

#[test]
fn coursework_in_python() {
    need!("python3");
    for name in ["files", "tree", "class", "expressions", "rules", "unittest", "test-command"] {
        check_shipped(&format!("coursework/{name}"));
    }
}

#[test]
fn the_cases_of_other_tools() {
    need!("python3");
    for name in ["vpl", "numbered", "autograding"] {
        check_shipped(&format!("coursework/{name}"));
    }
    let cases = "case = either\ninput = 2\noutput = 5\noutput = 4\ngrade reduction = 70%\n\
                 case = by its code\ninput = 0\nexpected exit code = 3\ngrade reduction = 60%\n";
    let desk = desk(&[("p.cases", cases), ("a.py", DOUBLE), ("b.py", "raise SystemExit(3)")]);
    kit(&desk, &["p.cases"]).exits(0).says("not tried with a reference");
    assert_eq!(same_verdicts(&desk, "p.cases", "kit", &["a.py", "b.py"]), "WA AC AC WA");
    assert_eq!(grade(&desk, &["kit", "a.py"]).result("a.py")["score"], 40.0);
}

#[test]
fn the_teachers_main_and_flags() {
    need!("gcc");
    check_shipped("coursework/teacher-main");
}

#[test]
fn a_checker_goes_in_with_a_warning_unless_it_is_turned_down() {
    need!("python3");
    let checker = "import sys\nsys.exit(42 if int(input()) % 2 == 0 else 43)\n";
    let problem = "reference: a.py\nchecker: {program: even.py, protocol: kattis}\ncases: [{input: 2, expected: 4}]";
    let desk = desk(&[("p.yaml", problem), ("even.py", checker), ("a.py", DOUBLE), ("b.py", "print(8)")]);
    kit(&desk, &["p.yaml"]).exits(0).says("warning: students can read the checker (even.py)");
    assert_eq!(same_verdicts(&desk, "p.yaml", "kit", &["b.py"]), "AC");

    finish(desk.command(&["export", "p.yaml", "--student", "bare", "--without-checker"])).exits(0).says("no checker");
    assert_eq!(listing(&desk, "bare"), ["README.md", "problem.yaml"]);
    let graded = grade(&desk, &["bare", "a.py", "b.py"]);
    assert_eq!([graded.verdicts("a.py"), graded.verdicts("b.py")], ["AC", "WA"]);
}

#[test]
fn an_interactor_cannot_be_left_out() {
    need!("python3");
    let interactor =
        "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\nsys.exit(42 if input() == '4' else 43)";
    let problem = "reference: a.py\ninteractor: {program: ask.py, protocol: kattis}\ncases: [{input: 2}]";
    let desk = desk(&[("p.yaml", problem), ("ask.py", interactor), ("a.py", DOUBLE), ("b.py", "print(input())")]);
    kit(&desk, &["p.yaml", "--without-checker"]).exits(2).says("cannot work");
    kit(&desk, &["p.yaml"]).exits(0).says("students can read the interactor");
    assert_eq!(same_verdicts(&desk, "p.yaml", "kit", &["a.py", "b.py"]), "AC WA");
}

#[test]
fn generated_inputs_and_missing_answers_are_written_out() {
    need!("python3");
    let problem = "reference: a.py\ngenerators: {g: g.py}\ncases: [{name: made, generate: g 21, expected: , exit_code: }, {input: 1}]";
    let desk = desk(&[("p.yaml", problem), ("g.py", "import sys\nprint(sys.argv[1])"), ("a.py", DOUBLE)]);
    kit(&desk, &["p.yaml"]).exits(0).says("the kit has the reference's");
    assert!(desk.read("kit/problem.yaml").contains("input: |\n      21\n    expected: |\n      42\n"));
    assert_eq!(grade(&desk, &["kit", "a.py"]).exits(0).verdicts("a.py"), "AC AC");
}

#[test]
fn capture_the_king_keeps_its_boards() {
    need!("python3");
    let problem = "cases:\n- {board: [[1, 0, 0], [0, 0, 2], [0, 0, 0]], expected: 1}\n\
                   - {board: {size: 40, king: [0, 0], knights: [[1, 2]]}, expected: 1}\n\
                   - {board: [[1, 0], [0, 2]], expected: -1, hidden: true}";
    let desk = desk(&[("p.yaml", problem), ("a.py", "def solve(board):\n    return len(board) // 3\n")]);
    kit(&desk, &["p.yaml"]).exits(0).says("2 of 3 cases");
    assert_eq!(desk.read("kit/problem.yaml").matches("board:").count(), 2);
    assert_eq!(same_verdicts(&desk, "p.yaml", "kit", &["a.py"]), "AC WA");
}

#[test]
fn any_bytes_arrive_as_they_are() {
    need!("python3");
    let problem = r#"checker: exact
provide: [lists/words.txt]
cases:
  - {name: "con", input: "a\r\nb\u00A0\\ud83d\\ude00 #\n", expected: "a\r\nb\u00A0\\ud83d\\ude00 #\n"}
  - {name: "A/b", input_file: binary, expected_file: binary}
  - {name: "a/B", input_file: binary, expected_file: binary}
  - {name: "null", input: "", argv: ["~", x], files: {x: {from: latin, verbatim: true}, d/: ""}, expected_file: latin}"#;
    let echo = "import sys\nopen('lists/words.txt')\n\
                sys.stdout.buffer.write(open(sys.argv[2], 'rb').read() if sys.argv[1:] else sys.stdin.buffer.read())";
    let desk = desk(&[("p.yaml", problem), ("lists/words.txt", "w"), ("a.py", echo)]);
    desk.write("binary", b"\0\xFF\r\n").write("latin", b"caf\xE9\r\n");
    kit(&desk, &["p.yaml"]).exits(0);
    assert_eq!(same_verdicts(&desk, "p.yaml", "kit", &["a.py"]), "AC AC AC AC");
    assert!(listing(&desk, "kit").contains(&"data/a/B-2.in".to_owned()));
}

#[test]
fn visible_cases_keep_their_worth_and_their_hints() {
    need!("python3");
    let problem = "groups:\n\
        - {name: a, points: 30, cases: [{input: 1, expected: 2}, {input: 2, expected: 4, hidden: true}, {input: 3, expected: 6}]}\n\
        - {name: b, points: 50, scoring: all, cases: [{input: 1, expected: 2}, {input: 5, expected: 10, hint: Odd}]}\n\
        - {name: c, points: 20, hidden: true, cases: [{input: 1, expected: 2}]}";
    let desk = desk(&[("p.yaml", problem), ("a.py", "print(2)")]);
    kit(&desk, &["p.yaml"]).exits(0).says("4 of 6 cases").says("left out: 2 hidden cases");
    let result = grade(&desk, &["kit", "a.py"]).says("Odd").result("a.py");
    assert_eq!([&result["score"], &result["max_score"]], [10.0, 70.0]);
}

#[test]
fn a_package_keeps_its_comparison_and_its_included_files() {
    need!("python3");
    let settings = "problem_format_version: 2025-09\nname: Twice\nlimits: {time_limit: 3, code: 1}";
    let desk = desk(&[
        ("p/problem.yaml", settings),
        ("p/data/sample/1.in", "2\n"),
        ("p/data/sample/1.ans", "4 X\n"),
        ("p/data/sample/2.in", "2\n"),
        ("p/data/sample/2.ans", "4  X\n"),
        ("p/data/sample/2.yaml", "output_validator_args: [space_change_sensitive]"),
        ("p/data/secret/1.in", "3\n"),
        ("p/data/secret/1.ans", "6 X\n"),
        ("p/include/python3/main.py", "import work\nprint(work.twice(int(input())), 'x')\n"),
        ("work.py", "def twice(n):\n    return 2 * n\n"),
    ]);
    desk.write("long/work.py", format!("def twice(n):\n    return 2 * n\n#{}\n", "-".repeat(2000)));
    kit(&desk, &["p"]).exits(0).says("2 of 3 cases");
    assert_eq!(same_verdicts(&desk, "p", "kit", &["work.py", "long/work.py"]), "CE CE AC WA");
}

#[test]
fn output_only_answers_that_earn_points_go_in_only_when_asked_for() {
    let problem =
        "mode: output\ncases: [{name: small, input: 2, expected: 4}, {name: too large, input: 9, expected: 18}]";
    let desk = desk(&[("p.yaml", problem), ("mine/small.out", "4"), ("mine/too large.out", "17")]);
    kit(&desk, &["p.yaml"]).exits(2).says("earn the points of small, too large").says("--with-answers");
    kit(&desk, &["p.yaml", "--with-answers"]).exits(0);
    assert_eq!(desk.read("kit/data/too large.in"), "9");
    assert_eq!(same_verdicts(&desk, "p.yaml", "kit", &["--program", "mine"]), "AC WA");
}

#[test]
fn a_folder_of_problems_becomes_a_folder_of_kits() {
    need!("python3");
    let desk = desk(&[
        ("all/twice.yaml", "cases: [{input: 2, expected: 4}]"),
        ("all/twice.md", "Double it."),
        ("all/same/solution.py", "print(input())"),
        ("all/same/1.in", "2"),
        ("all/same/1.out", "2"),
        ("a.py", DOUBLE),
    ]);
    kit(&desk, &["all"]).exits(0).says("in 2 problems");
    assert_eq!(listing(&desk, "kit"), ["README.md", "same/problem.yaml", "twice/problem.yaml", "twice/statement.md"]);
    assert_eq!(same_verdicts(&desk, "all", "kit", &["a.py"]), "WA AC");
}

#[test]
fn the_readme_has_three_lines_and_its_command_works() {
    need!("python3");
    let desk = desk(&[("p.yaml", "name: \"Two\\nlines\"\ncases: [{input: 2, expected: 4}]")]);
    kit(&desk, &["p.yaml"]).exits(0);
    let readme = desk.write("kit/mine.py", DOUBLE).read("kit/README.md");
    assert_eq!(readme.lines().count(), 3, "{readme}");
    let command = readme.split('`').nth(1).unwrap().replace("YOUR_FILE", "mine.py");
    let mut command = desk.command(&command.split(' ').skip(1).collect::<Vec<_>>());
    command.current_dir(desk.path("kit"));
    finish(command).exits(0).says("1 of 1 submission passed");
}

#[test]
fn a_kit_for_cargo_has_only_what_the_tests_need_of_the_references_manifest() {
    need!("rustc");
    let manifest = "# SECRET\n[package]\nname = \"twice\" # SECRET\nedition = \"2021\"\ndescription = \"SECRET\"\n";
    let desk = desk(&[
        ("p.yaml", "reference: right\ntests: {framework: cargo, files: [tests/t.rs]}"),
        ("right/Cargo.toml", manifest),
        ("right/src/lib.rs", "pub fn twice(n: i32) -> i32 { 2 * n }"),
        ("tests/t.rs", "#[test]\nfn two() { assert_eq!(twice::twice(2), 4); }"),
    ]);
    kit(&desk, &["p.yaml"]).exits(0);
    assert_eq!(desk.read("kit/unit-tests/Cargo.toml"), "[package]\nname = \"twice\"\nedition = \"2021\"\n");
}

#[test]
fn what_would_be_a_useless_kit_is_refused_and_nothing_is_left() {
    need!("python3");
    let desk = desk(&[("a.py", DOUBLE)]);
    let table = [
        ("cases: [{input: 2, expected: 4, hidden: true}]", "no visible case"),
        ("reference: a.py\ncases: [{input: 2, expected: 5}]", "the reference gets WA on case-1"),
        ("sandbox: {read: [a.py]}\ncases: [{input: 2, expected: 4}]", "`sandbox.read`"),
        ("cases: [{input: 2}]", "no `reference`"),
    ];
    for (problem, words) in table {
        kit(desk.write("p.yaml", problem), &["p.yaml"]).exits(2).says("p.yaml: ").says(words);
        assert_eq!(listing(&desk, ""), ["a.py", "p.yaml"]);
    }
}

#[test]
fn a_kit_that_was_edited_wrongly_is_refused() {
    let case = "cases: [{input: 1, expected: 1}]";
    let table = [
        (format!("kit: {{newer: 1}}\n{case}"), "upgrade"),
        (format!("kit: {{provided: {{default: {{files: {{names: [gone.h]}}}}}}}}\n{case}"), "gone.h cannot be read"),
        (format!("kit: {{tested: [../a.py]}}\n{case}"), "not inside"),
        (format!("kit: {{build_time: -1}}\n{case}"), "out of range"),
        ("kit: {}\ncases: [{kit: {test: {suite: 3}}}]".into(), "no suite 3"),
    ];
    let table: Vec<_> = table.iter().map(|(problem, words)| (problem.as_str(), *words)).collect();
    crate::support::assert_refused(&Desk::new(), "p.yaml", &table);
}
