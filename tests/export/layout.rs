//! What a package holds: names, the statement, provided files, and other layouts than a problem file.

use crate::support::desk;
use crate::{DOUBLE, ONLY_GRADING, export, listing, need, same_grades, verifyproblem};

/// One white pixel.
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\0\0\0\0\x3a\x7e\x9b\x55\
    \0\0\0\nIDAT\x78\x9c\x63\xf8\x0f\0\x01\x01\x01\0\xb1\x38\xf6\x14\0\0\0\0IEND\xae\x42\x60\x82";

#[test]
fn odd_names_and_a_statement_with_code_and_an_image_pass_verifyproblem() {
    need!("python3", "verifyproblem", "pypy3", "pandoc", "lualatex");
    let problem = r#"name: "No"
reference: my solution (1).py
groups:
  - name: große Zahlen
    cases: [{name: -a b, input: "1", expected: 2}, {name: a?b, input: "2", expected: 4},
      {name: 数, input: 3, expected: 6}]"#;
    let statement = "\u{feff}# No\r\n\r\n![A dot](pictures/a%20dot.png)\r\n\r\n```python\r\nprint(1)\r\n```\r\n";
    let desk = desk(&[("p/problem.yaml", problem), ("p/my solution (1).py", DOUBLE), ("p/statement.md", statement)]);
    desk.write("p/pictures/a dot.png", PNG);
    export(&desk, "p").says("so these have none: 1-a-b.in, 2-a-b.in, 3-case.in").says("there is no `validator`");
    assert_eq!(desk.read("out/data/sample/1-a-b.in"), "1");
    assert_eq!(desk.read("out/statement/problem.en.md"), "![A dot](1-a-dot.png)\n\n```\nprint(1)\n```\n");
    verifyproblem(&desk, &[&ONLY_GRADING[..], &["statement"]].concat()).says("accepted/my-solution-1.py");
}

#[test]
fn provided_files_and_a_teachers_main_are_included() {
    need!("python3", "verifyproblem", "pypy3");
    let desk = desk(&[
        ("p/problem.yaml", "main: main.py\nprovide: [factor.txt]\ncases: [{input: 2, expected: 6}]"),
        ("p/main.py", "from lib import times\nprint(times(int(input()), int(open('factor.txt').read())))\n"),
        ("p/factor.txt", "3\n"),
        ("p/submissions/accepted/right/lib.py", "def times(a, b):\n    return a * b\n"),
        ("p/submissions/wrong_answer/adds/lib.py", "def times(a, b):\n    return a + b\n"),
        ("other.c", "int main(void) { return 0; }"),
    ]);
    export(&desk, "p");
    assert_eq!(listing(&desk, "out/include"), ["python3/factor.txt", "python3/main.py"]);
    assert_eq!(same_grades(&desk, "p", &["p/submissions"]), ["AC 100/100", "WA 0/100"]);
    assert_eq!(same_grades(&desk, "p", &["other.c"]), ["CE 0/100"]);
    verifyproblem(&desk, &ONLY_GRADING).says("Checking 2 submissions");
}

#[test]
fn a_plain_folder_becomes_a_whole_package() {
    need!("python3", "verifyproblem", "pypy3");
    let desk = desk(&[
        ("p/2.in", "2\r\n"),
        ("p/2.out", "4\r\n"),
        ("p/10.in", "10\n"),
        ("p/10.ans", "20\n"),
        ("p/secret/1.in", "1\n"),
        ("p/secret/1.out", "2\n"),
        ("p/solution.py", DOUBLE),
        ("four.py", "print(4)"),
    ]);
    export(&desk, "p").says("there is no statement");
    assert_eq!(listing(&desk, "out/data/sample"), ["1-2.ans", "1-2.in", "2-10.ans", "2-10.in", "testdata.yaml"]);
    assert_eq!(same_grades(&desk, "p", &["four.py"]), ["WA 33.333333/100"]);
    verifyproblem(&desk, &ONLY_GRADING);
}

#[test]
fn a_package_is_copied_with_what_adjudge_does_not_read() {
    need!("python3");
    let kept = [
        (".timelimit", "1\n"),
        ("attachments/tool.txt", "A tool.\n"),
        ("data/secret/1.ans", "2\n"),
        ("data/secret/1.in", "1\n"),
        ("problem.yaml", "name: Double\nlicense: cc0\nsource: A contest\n"),
        ("submissions/accepted/double.py", DOUBLE),
    ];
    let desk = desk(&[("p/.git/HEAD", ""), ("p/my notes.txt", "")]);
    for (name, text) in kept {
        desk.write(&format!("p/{name}"), text);
    }
    export(&desk, "p").says("copied in its own version").says("ignores such names: my notes.txt");
    assert_eq!(listing(&desk, "out"), kept.map(|(name, _)| name));
    kept.iter().for_each(|(name, text)| assert_eq!(desk.read(&format!("out/{name}")), *text));
    desk.write("p/data/secret/1.ans", "3\n").run(&["export", "p", "--kattis", "second"]).exits(2).says("stale");
}
