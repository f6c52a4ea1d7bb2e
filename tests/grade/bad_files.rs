//! A bad problem file is exit 2, with the file, the line and the cause, before anything runs.

use crate::support::Desk;

#[track_caller]
fn refused(contents: impl AsRef<[u8]>, place: &str, cause: &str) {
    let run = Desk::new().write("p.yaml", contents).run(&["grade", "p.yaml"]).exits(2);
    let found = run.stderr.lines().any(|line| line.contains(&format!("p.yaml{place}")) && line.contains(cause));
    assert!(found && run.stdout.is_empty(), "no {cause:?} at {place} in\n{}", run.stderr);
}

fn board(text: &str) -> String {
    format!("cases:\n  - expected: 1\n    board: {text}\n")
}

#[test]
fn a_bad_board_is_refused_at_its_place() {
    refused(board("[[1, 0], [0, 0]]"), ":3:12:", "no king");
    refused(board("[[1, 2],\n      [2, 0]]"), ":4:8:", "king");
    refused(board("[[0, 2], [0, 0]]"), ":3:12:", "no knight");
    refused(board("\n      - [1, 2, 0]\n      - [0, 0]\n      - [0, 0, 0]"), ":5:9:", "row");
    refused(board("|\n      120\n      00\n      000"), ":5:7:", "row");
    refused(board("|\n      120\n      0x0\n      000"), ":5:7:", "x");
    refused(board("[[1, 2], [0, 7]]"), ":3:25:", "7");
    refused(board("[[1, 2], [0, -1]]"), ":3:25:", "not a cell");
    refused(board("[[2]]"), ":3:12:", "500");
    refused(board("[]"), ":3:12:", "");
    refused(board("{size: 501, king: [0, 0], knights: [[1, 1]]}"), ":3:19:", "500");
    refused(board("{size: 99999999999999, king: [0, 0], knights: [[1, 1]]}"), ":3:19:", "500");
    refused(board("{size: 5, king: [0, 5], knights: [[1, 1]]}"), ":3:28:", "(0, 5)");
    refused(board("{size: 5, king: [0, 0], knights: [1, 1]}"), ":3:46:", "[row, column]");
    refused(board("{size: 5, knights: [[1, 1]]}"), ":3:12:", "no king");
}

#[test]
fn bad_keys_and_values_are_refused_with_advice() {
    let case = "cases:\n  - board: [12, 11]\n";
    refused(format!("{case}    expectd: -1\n"), ":3:5:", "did you mean `expected`?");
    refused(format!("{case}    output: -1\n"), ":3:5:", "did you mean `expected`?");
    refused(case, ":2:5:", "`adjudge regen`");
    refused(format!("{case}    expected: soon\n"), ":3:15:", "not a whole number");
    refused(format!("{case}    expected: 1\n    expected: 2\n"), ":4:5:", "`expected` is repeated");
    refused(format!("{case}    input: x\n    expected: 1\n"), ":3:12:", "not both");
    refused(
        "cases:\n- {name: a, input: 1, expected: 1}\n- {name: a, input: 2, expected: 2}",
        ":3:10:",
        "`a` is repeated",
    );
    refused("cases:\n- input: #.#\n  expected: 1\n", ":2:", "needs quotes");
    refused("cases:\n- input: 1\n  expected: #.#\n", ":2:", "needs quotes");
    refused("cases:\n- {input: [1], expected: 1}", ":2:11:", "single value");
    refused("cases:\n- {input_file: 4.in, expected_file: 4.out}", ":2:37:", "4.out cannot be read");
    refused("cases:\n- {args: {a: 1}, expected: 1}", ":2:10:", "`signature`");
    refused("signature: \"f(a: int) -> int\"\ncases:\n- {args: {a: 3000000000}, expected: 1}", ":3:14:", "`long`");
    refused("builtin: capture-the-king\ncases:\n- {generate: board sise=5, expected: 1}", ":3:14:", "sise");
    let cases = "\ncases: [{input: 1, expected: 1}]";
    refused(format!("limits: {{time: soon}}{cases}"), ":1:16:", "`2s`");
    refused(format!("limits: {{memry: 1GiB}}{cases}"), ":1:10:", "did you mean `memory`?");
    refused(format!("checker: fuzzy{cases}"), ":1:10:", "tokens, lines, exact");
    refused(format!("checker: {{tolerance: -1}}{cases}"), ":1:22:", "0 or more");
    refused(format!("checker: {{program: p.yaml}}{cases}"), ":1:10:", "protocol");
    refused(format!("reference: gone.py{cases}"), ":1:12:", "gone.py cannot be read");
}

#[test]
fn a_file_that_is_no_problem_is_refused() {
    refused("", ":1:1:", "empty");
    refused("# only a comment\n", ":1:1:", "empty");
    refused("cases: []\n", ":1:8:", "nothing to grade");
    refused("name: x\n", ":1:1:", "nothing to grade");
    refused("just words\n", ":1:1:", "should be a map");
    refused("cases:\n\t- board: [12, 11]\n", ":2:1:", "tab");
    refused("cases:\n  - board: [12, 11]\n\texpected: -1\n", ":3:1:", "tab");
    refused("cases:\n  - name: a\n  \texpected: -1\n", ":3:3:", "tab");
    refused("```yaml\ncases: []\n```\n", ":1:1:", "Markdown code fence");
    refused("format: 2\nnovelty: 1\n", ":1:9:", "format 2 is newer");
    refused("cases: [\n  {input: 1\n", ":", "not valid YAML");
    refused("cases: []\n---\ncases: []\n", ":3:1:", "second document");
    refused([0xFF, 0xFE, b'a', 0, 0, 0xD8], ":", "UTF-16");
    refused([0, 1, 2, 0x80, 0xFF], ":1:", "");
    Desk::new().run(&["grade", "gone.yaml"]).exits(2).says("gone.yaml: cannot be read");
    Desk::new().run(&["grade"]).exits(2).says("name a problem");
}

#[test]
fn all_faults_of_all_files_are_reported_at_once() {
    let desk = Desk::new();
    desk.write("p/problem.yaml", "nmae: x\nlimits: {time: x, memory: y}\n").write("p/cases/b.yaml", "cases: [");
    desk.write(
        "p/cases/a.yaml",
        "cases:\n- {board: [10, 00], expected: 1, expected: 2}\n- {board: [12, 11], hiden: true}\n",
    );
    let run = desk.run(&["grade", "p"]).exits(2).says("8 faults");
    let places = [
        "problem.yaml:1:1",
        "problem.yaml:2:16",
        "problem.yaml:2:27",
        "a.yaml:2:11",
        "a.yaml:2:34",
        "a.yaml:3:3",
        "a.yaml:3:21",
        "b.yaml:",
    ];
    assert!(places.iter().all(|place| run.stderr.contains(place)), "{}", run.stderr);
}

#[test]
fn a_file_past_a_limit_is_refused() {
    refused(format!("cases: {}", "[".repeat(100_000)), ":1:", "64 levels");
    refused(format!("cases:\n{}x", "- ".repeat(100_000)), ":2:", "64 levels");
    let chain: String = (1..100).map(|n| format!("x-{n}: &a{n} [*a{}]\n", n - 1)).collect();
    refused(format!("x-0: &a0 1\n{chain}"), ":65:", "64 levels");
    let bomb: String = (1..30).map(|n| format!("x-{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1)).collect();
    refused(format!("x-0: &a0 1\n{bomb}"), ":", "32 MiB");
    refused(format!("x-0: &a {}\ncases: [{}]", "x".repeat(50_000), "*a, ".repeat(2000)), ":2:", "32 MiB");
    refused("cases: &a [*a]", ":1:12:", "its own anchor");
    refused(format!("cases: [{}]", "0,".repeat(4_100_000)), ":1:1:", "4000000");
    let desk = Desk::new();
    std::fs::File::create(desk.path("p.yaml")).unwrap().set_len(257 << 20).unwrap();
    desk.run(&["grade", "p.yaml"]).exits(2).says("limit of 256 MiB");
}

#[test]
fn a_files_text_cannot_act_on_the_terminal() {
    let run = Desk::new()
        .write("p.yaml", "\"\\e]0;x\\a\": 1 # \u{202E}\n")
        .run(&["grade", "p.yaml"])
        .exits(2)
        .says("\\x1B]0;x");
    assert!(!run.stderr.contains(['\x1B', '\x07', '\u{202E}']));
}

#[test]
fn nothing_to_grade_is_never_a_pass() {
    let desk = crate::echo_problem(1, "");
    desk.script("s", crate::ECHO).write("class/.DS_Store", "").write("empty/.keep", "");
    desk.run(&["grade", "p.yaml"]).exits(2).says("nothing to grade");
    desk.run(&["grade", "p.yaml", "class"]).exits(2).says("nothing to grade");
    desk.run(&["grade", "p.yaml", "s", "--case", "other*"]).exits(2).says("no case matches `other*`");
    desk.run(&["grade", "empty"]).exits(2).says("no problem");
    desk.write("examples/accepted/a.sml", "val () = ()");
    desk.run(&["grade", "p.yaml", "examples"]).exits(2).says("nothing was graded");
}

#[test]
fn a_submission_given_in_the_problems_place_is_told_apart() {
    let desk = crate::echo_problem(1, "");
    desk.write("a.py", "def f(x): return {x: 1}\nprint(1)")
        .run(&["grade", "a.py", "p.yaml"])
        .exits(2)
        .says("the problem comes first");
}
