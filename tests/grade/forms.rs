//! Every way to write a problem gives the same grades.

use crate::support::Desk;
use crate::{ECHO, utf16};

const CLEAN: &str = "\
# A comment
cases:
  - name: boxed-in
    board: [[1, 2], [1, 1]]
    expected: -1
  - name: rows
    board: |
      0 1 2
      0 1 0
      0 0 0
    expected: 3
  - name: far
    board: {size: 500, king: [499, 499], knights: [[0, 0]]}
    expected: 334
    hidden: true
";

#[track_caller]
fn grades_like_the_clean_file(label: &str, contents: impl AsRef<[u8]>) {
    let desk = Desk::new();
    let run = desk.write("p.yaml", contents).grade(&["p.yaml"]);
    assert_eq!(run.code, Some(0), "{label}: {}", run.stderr);
    let cases = run.json()["problems"][0]["cases"].as_array().unwrap().clone();
    let cases: Vec<_> = cases.iter().map(|case| (case["name"].as_str().unwrap(), case["hidden"] == true)).collect();
    assert_eq!(cases, [("boxed-in", false), ("rows", false), ("far", true)], "{label}");
    assert_eq!(run.verdicts("reference"), "AC AC AC", "{label}");
}

#[test]
fn a_file_as_people_save_it_grades_like_a_clean_one() {
    grades_like_the_clean_file("clean", CLEAN);
    grades_like_the_clean_file("BOM", format!("\u{FEFF}{CLEAN}"));
    grades_like_the_clean_file("CRLF", CLEAN.replace('\n', "\r\n"));
    grades_like_the_clean_file("CR", CLEAN.replace('\n', "\r"));
    grades_like_the_clean_file("UTF-16LE", utf16(&CLEAN.replace('\n', "\r\n"), false));
    grades_like_the_clean_file("UTF-16BE", utf16(CLEAN, true));
    grades_like_the_clean_file("Windows-1252", [b"# caf\xE9 \x93x\x94\n", CLEAN.as_bytes()].concat());
    grades_like_the_clean_file("no-break spaces", CLEAN.replace(' ', "\u{A0}"));
    grades_like_the_clean_file("one no-break space", CLEAN.replace("expected: 3\n", "expected:\u{A0}3\n"));
    grades_like_the_clean_file("a trailing no-break space", CLEAN.replace("|\n", "|\u{A0}\n"));
    grades_like_the_clean_file("trailing commas", CLEAN.replace("]]", ",],]").replace("]}", "],}"));
    grades_like_the_clean_file("document marks", format!("---\n{CLEAN}...\n---\n"));
    let quoted = CLEAN.replace("-1", "\"-1\"").replace("[1, 2]", "['1', \"2\"]").replace("500", "'500'");
    grades_like_the_clean_file("quoted scalars", quoted.replace("true", "\"true\""));
    let json = r#"{"name": "\ud83d\udc51", "cases": [
	{"name": "boxed-in", "board": [[1,2],[1,1]], "expected": -1},
	{"name": "rows", "board": ["012", "010", "000"], "expected": "3",},
	{"name": "far", "board": {"size": 500, "king": [499, 499], "knights": [[0, 0]]}, "expected": 334, "hidden": true},
]}"#;
    grades_like_the_clean_file("JSON", json);
}

#[test]
fn every_form_of_a_board_reaches_a_program_as_the_same_text() {
    let boards = [
        "[[0, 1, 2], [0, 1, 0], [0, 0, 0]]",
        "[\n  [0,1,2],\n  [0,1,0],\n  [0,0,0]\n]",
        "\n  - [0, 1, 2]\n  - [0, 1, 0] # a comment\n  - [0, 0, 0]",
        "\n  - - 0\n    - 1\n    - 2\n  - [0, 1, 0]\n  - 0 0 0",
        "[012, 010, 000]",
        "|\n    012\n    010\n    000",
        "\n    012\n    010\n    000",
        "{size: 3, king: [0, 2], knights: [[0, 1], [1, 1]]}",
    ];
    let desk = Desk::new();
    desk.script(
        "s",
        r#"read n; read a; read b; read c; read d || [ "$n/$a/$b/$c" != "3/0 1 2/0 1 0/0 0 0" ] || echo 3"#,
    );
    for board in boards {
        desk.write("p.yaml", format!("cases:\n- board: {board}\n  expected: 3\n"));
        assert_eq!(desk.grade(&["p.yaml", "s"]).exits(0).verdicts("s"), "AC", "{board}");
    }
}

#[test]
fn scalars_are_text_as_typed() {
    let desk = Desk::new();
    let cases: String = ["7", "010", "1.10", "no", "0x1F", "1e3", "2026-01-01"]
        .map(|text| format!("- {{input: {text}, expected: {text}}}\n"))
        .concat();
    desk.write(
        "p.yaml",
        format!("checker: exact\ncases:\n{cases}- {{input: \"010\", expected: 010}}\n- {{input: 010, expected: 10}}"),
    );
    desk.script("s", "read line; printf %s \"$line\"");
    assert_eq!(desk.grade(&["p.yaml", "s"]).exits(1).verdicts("s"), "AC AC AC AC AC AC AC AC WA");
}

#[test]
fn a_no_break_space_that_is_data_stays() {
    let desk = Desk::new();
    desk.write("p.yaml", "cases:\n- input: \"a,\u{A0}b\"\n  expected: \"a,\\u00A0b\"\n").script("s", ECHO);
    desk.grade(&["p.yaml", "s"]).exits(0);
}

#[test]
fn case_files_from_windows_give_clean_input_and_answers() {
    let desk = Desk::new();
    desk.write("in/a.txt", "\u{FEFF}5\r\n").write("in/a.ans", utf16("[5]\r\n", false));
    desk.write("in/b.txt", "6\r\r\n").write("in/b.ans", "[6]\r\n");
    desk.write("p.yaml", "checker: exact\ncases:\n- {input_file: in\\a.txt, expected_file: in/a.ans}\n- {input_file: in/b.txt, expected_file: in/b.ans}");
    desk.script("s", "read line; echo \"[$line]\"");
    desk.grade(&["p.yaml", "s"]).exits(0).says("in/b.txt has lines that end in CR CR LF");
}

#[test]
fn a_folder_has_a_group_for_each_case_file_in_natural_order() {
    let desk = Desk::new();
    desk.write("all/sums/problem.yaml", "name: Sums\nreference: ref.sh\n").script("all/sums/ref.sh", ECHO);
    desk.write("all/sums/cases/10.yaml", "cases: [{name: a, input: 1, expected: 1}]");
    desk.write("all/sums/cases/2.yml", "- {input_file: data/in, expected: 2}").write("all/sums/cases/data/in", "2");
    desk.write("all/sums/cases/._2.yaml", [0, 5, 22, 7]).write("all/README.md", "notes");
    desk.write("all/king/problem.yaml", "").write("all/king/cases/x.yaml", "cases: [{board: [12, 11], expected: -1}]");
    let run = desk.grade(&["all"]).exits(0).json();
    assert_eq!([&run["results"][0]["problem"], &run["results"][1]["problem"]], ["king", "sums"]);
    assert_eq!([&run["results"][1]["cases"][0]["name"], &run["results"][1]["cases"][1]["name"]], ["2/case-1", "10/a"]);
    assert_eq!(desk.grade(&["all/sums/problem.yaml"]).exits(0).verdicts("reference"), "AC AC");
}

#[test]
fn anchors_and_merges_work() {
    let desk = Desk::new();
    desk.write("p.yaml", "x-base: &base {board: &b [[1, 2], [1, 1]], expected: -1}\ncases:\n- *base\n- {<<: *base, expected: 5}\n- {board: *b, expected: -1}");
    assert_eq!(desk.grade(&["p.yaml"]).exits(1).verdicts("reference"), "AC WA AC");
}

#[test]
fn what_is_valid_but_likely_a_mistake_is_warned_of() {
    let desk = Desk::new();
    desk.write("p/problem.yaml", "limits: {time: 1000, memory: 262144}").script("s", ECHO);
    desk.write("p/cases/a.json", r#"{"cases": [{"input": "1", "expected": "1"}]}"#).write("p/cases/5.in", "5");
    desk.write("p/cases/b.yaml", "- input: 1\n    2\n  expected: 1 2\n- {input_file: data.json, expected: 7}")
        .write("p/cases/data.json", "7");
    let run = desk.grade(&["p", "s"]).exits(0);
    assert_eq!(run.verdicts("s"), "AC AC");
    let notes = run.json()["notes"].to_string();
    let warnings = [
        "bare time is in seconds",
        "bare size is in MiB",
        "b.yaml:1:10: YAML joins these lines",
        "no case uses 5.in, a.json;",
    ];
    assert!(warnings.iter().all(|warning| notes.contains(warning)), "{notes}");
}
