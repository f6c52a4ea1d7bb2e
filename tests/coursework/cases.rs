//! Arguments, files, stderr, exit codes, points and hints.

use crate::{assert_refused, desk, field, need};

const LEVELS: [&str; 3] = ["auto", "landlock", "off"];

#[test]
fn arguments_reach_every_language_as_they_are_written() {
    need!("gcc", "python3", "javac", "node", "rustc");
    let desk = desk(&[
        (
            "p.yaml",
            "checker: exact\ncases:\n- {argv: ['a b', '', '$HOME', '*', é, -x, 010], expected: \"a \
             b||$HOME|*|é|-x|010|\"}\n- {argv: \"one 'two three'\", expected: \"one|two three|\"}\n- {argv: [], \
                 expected: ''}",
        ),
        (
            "class/a.c",
            "#include <stdio.h>\nint main(int n, char **v) { for (int i = 1; i < n; i++) printf(\"%s|\", v[i]); }",
        ),
        ("class/b.py", "import sys\nfor word in sys.argv[1:]: print(word, end='|')"),
        (
            "class/C.java",
            "class C { public static void main(String[] a) { for (String w : a) System.out.print(w + \"|\"); } }",
        ),
        ("class/d.js", "for (const w of process.argv.slice(2)) process.stdout.write(w + '|');"),
        ("class/e.rs", "fn main() { for w in std::env::args().skip(1) { print!(\"{w}|\"); } }"),
    ]);
    assert_eq!(desk.grade(&["p.yaml", "class"]).exits(0).json()["results"].as_array().unwrap().len(), 5);
}

#[test]
fn python_stays_warm_while_its_arguments_change() {
    need!("python3");
    let desk = desk(&[
        ("plain.yaml", "cases: [{input: a, expected: x}, {input: b, expected: x}]"),
        (
            "p.yaml",
            "cases: [{argv: [a], expected: x}, {argv: [b, c], files: {f: ''}, expected: x}, {argv: [d], expected: x}]",
        ),
        ("s.py", "import os, sys\nsys.exit(f'{id(sys.modules)} {sys.argv[1:]} {os.dup(0)}')"),
    ]);
    let addresses = |problem, cases: [usize; 2]| {
        let graded = desk.grade(&[problem, "s.py", "-j1"]);
        cases.map(|case| field(&graded, "s.py", case, "stderr"))
    };
    let is_one_interpreter = |[a, b]: &[String; 2]| a.split(' ').next() == b.split(' ').next();
    let with_arguments = addresses("p.yaml", [0, 1]);
    assert!(
        with_arguments[0].ends_with(" ['a'] 3") && with_arguments[1].ends_with(" ['b', 'c'] 3"),
        "{with_arguments:?}"
    );
    desk.write("p.yaml", "cases: [{argv: [e], expected: x}, {argv: [f, g], expected: x}]");
    assert_eq!(is_one_interpreter(&addresses("p.yaml", [0, 1])), is_one_interpreter(&addresses("plain.yaml", [0, 1])));
}

#[test]
fn each_case_starts_from_fresh_files_and_never_sees_an_answer() {
    need!("python3");
    let case = "- {files: {log.txt: \"a\\n\", in/big.txt: {from: big.txt}, empty/: ''}, input: N, \
        expected: \"empty in log.txt 300000\", expected_files: {log.txt: \"a\\nb\\n\", in/new.txt: {from: new.txt}}}\n";
    let problem = format!("limits: {{scratch: 4KiB}}\ncases:\n{}{}", case.replace('N', "1"), case.replace('N', "2"));
    let program = "import os\nprint(*sorted(os.listdir()), len(open('in/big.txt').read()))\nassert \
        os.listdir('in') == ['big.txt']\n\
                   open('log.txt', 'a').write('b\\n')\nos.remove('in/big.txt')\nopen('in/new.txt', 'w').write('done')";
    let desk = desk(&[
        ("p.yaml", &problem),
        ("big.txt", &"12\r\n".repeat(100_000)),
        ("new.txt", "done\r\n"),
        ("s.py", program),
    ]);
    for level in LEVELS {
        desk.grade(&["p.yaml", "s.py", "-j1", "--sandbox", level]).exits(0);
    }
}

#[test]
fn only_a_plain_file_that_the_program_wrote_counts() {
    need!("python3");
    let desk = desk(&[
        ("p.yaml", "cases: [{files: {right/out.txt: done}, expected_files: {sub/out.txt: done}}]"),
        ("class/writes/s.py", "import os\nos.mkdir('sub')\nopen('sub/out.txt', 'w').write('done')"),
        ("class/link/s.py", "import os\nos.mkdir('sub')\nos.symlink('../right/out.txt', 'sub/out.txt')"),
        ("class/linked-folder/s.py", "import os\nos.symlink('right', 'sub')"),
        ("class/folder/s.py", "import os\nos.makedirs('sub/out.txt')"),
        ("class/handed-in/s.py", "print(open('right/out.txt').read())"),
        ("class/handed-in/sub/out.txt", "done"),
    ]);
    for level in LEVELS {
        let graded = desk.grade(&["p.yaml", "class", "--sandbox", level]).exits(1);
        assert_eq!(graded.verdicts("writes"), "AC");
        for (row, words) in [
            ("link", "symbolic link"),
            ("linked-folder", "symbolic link"),
            ("folder", "a folder or a pipe"),
            ("handed-in", "was not written"),
        ] {
            assert!(
                graded.verdicts(row) == "WA" && field(&graded, row, 0, "message").contains(words),
                "{row} at {level}"
            );
        }
    }
    // Only an unconfined program can make a pipe, and opening one would wait for ever.
    desk.write("pipe.py", "import os\nos.mkdir('sub')\nos.mkfifo('sub/out.txt')");
    desk.grade(&["p.yaml", "pipe.py", "--sandbox", "off"]).exits(1).says("a folder or a pipe is in its place");
}

#[test]
fn a_students_own_file_is_not_there_where_the_case_means_none_or_another() {
    need!("python3");
    desk(&[
        (
            "p.yaml",
            "cases: [{argv: [a.txt], files: {a.txt: case}, expected: case own}, {argv: [a.txt], \
            expected: none own}]",
        ),
        (
            "s/s.py",
            "import os, sys\nprint(open(sys.argv[1]).read() if os.path.exists('a.txt') else 'none', \
            open('b.txt').read())",
        ),
        ("s/a.txt", "stale"),
        ("s/b.txt", "own"),
    ])
    .grade(&["p.yaml", "--program", "s"])
    .exits(0);
}

#[test]
fn exit_codes_and_stderr_are_checked_where_a_case_names_them() {
    need!("python3");
    let rows = [
        ("0", "exit_code: 0", "AC"),
        ("1", "expected: out", "RE"),
        ("1", "exit_code: 1", "AC"),
        ("0", "exit_code: 1", "WA"),
        ("2", "exit_code: 1", "RE"),
        ("7", "exit_code: nonzero", "AC"),
        ("0", "exit_code: nonzero", "WA"),
        ("7", "exit_code: any, expected: out", "AC"),
        ("7", "exit_code: any, expected: other", "WA"),
        ("-9", "exit_code: any, expected: out", "RE"),
        ("-9", "exit_code: nonzero", "RE"),
        ("0", "expected_stderr: 'some err'", "AC"),
        ("0", "expected_stderr: err", "WA"),
        ("0", "expected_stderr: err, checker: contains", "AC"),
        ("0", "expected_stderr: '', checker: ending", "WA"),
    ];
    let cases: String = rows.iter().map(|(code, keys, _)| format!("- {{argv: [{code}], {keys}}}\n")).collect();
    let program = "import os, sys\nprint('out', flush=True)\nprint('some err', file=sys.stderr)\ncode = \
        int(sys.argv[1])\n\
                   sys.exit(code) if code >= 0 else os.kill(os.getpid(), -code)";
    let graded = desk(&[("p.yaml", &format!("cases:\n{cases}")), ("s.py", program)]).grade(&["p.yaml", "s.py"]);
    assert_eq!(graded.verdicts("s.py"), rows.map(|row| row.2).join(" "));
    assert_eq!(field(&graded, "s.py", 3, "message"), "it ended with exit code 0, and should end with 1");
}

#[test]
fn a_usage_message_names_the_program_alike_on_every_run() {
    need!("gcc");
    let program =
        "#include <stdio.h>\nint main(int n, char **v) { fprintf(stderr, \"usage: %s FILE\", v[0]); return 2; }";
    let problem = "cases: [{expected_stderr: 'usage: ./program FILE', exit_code: 2}]";
    desk(&[("p.yaml", problem), ("s.c", program)]).grade(&["p.yaml", "s.c"]).exits(0);
}

#[test]
fn every_report_shows_each_part_of_a_failure_and_nothing_of_a_hidden_one() {
    need!("python3");
    let case = "- {argv: ['MARK arg'], files: {MARK.txt: MARK-given}, expected: MARK-out, expected_stderr: MARK-err, \
                expected_files: {out.txt: MARK-file}, hint: \"MARK-hint <b>\\e[2J\", hidden: HIDDEN}\n";
    let crash = "- {argv: [MARK-crash], expected: x, hidden: HIDDEN}\n";
    let cases = [("SEEN", "false"), ("SECRET", "true")]
        .map(|(mark, hidden)| format!("{case}{crash}").replace("MARK", mark).replace("HIDDEN", hidden));
    let program = "import sys\nprint('so far', sys.argv[1])\nopen('out.txt', 'w').write('wrong')\nassert \
        'crash' not in sys.argv[1]";
    let desk = desk(&[("p.yaml", &format!("cases:\n{}", cases.concat())), ("s.py", program)]);
    let files =
        ["--junit", "j.xml", "--feedback", "pages", "--gradescope", "g.json", "--html", "t.html", "--json", "run.json"];
    let terminal = desk.run(&[&["grade", "p.yaml", "s.py", "--verbose"], &files[..]].concat()).exits(1).stdout;
    for report in [terminal, desk.read("j.xml"), desk.read("pages/s.py.html"), desk.read("g.json")] {
        for shown in [
            "./program",
            "SEEN arg",
            "SEEN.txt",
            "SEEN-given",
            "- SEEN-out",
            "- SEEN-err",
            "- SEEN-file",
            "+ wrong",
            "SEEN-hint",
            "so far SEEN-crash",
        ] {
            assert!(report.contains(shown), "{shown} in {report}");
        }
        assert!(!report.contains("SECRET") && !report.contains('\x1B'), "{report}");
    }
    assert!(!desk.read("pages/s.py.html").contains("hint <b>"));
    assert!(["SECRET-hint", "SECRET-given", "SECRET-file"].iter().all(|shown| desk.read("t.html").contains(shown)));
    desk.run(&["report", "run.json", "--markdown", "-"]).says("- SEEN-file");
}

#[test]
fn cases_have_their_own_points() {
    need!("python3");
    let desk = desk(&[("s.py", "print(1)")]);
    let (right, wrong) = ("input: a, expected: 1", "input: b, expected: 2");
    for (problem, score, most) in [
        (format!("cases: [{{{right}, points: 3}}, {{{wrong}, points: 1.5}}]"), 3.0, 4.5),
        (format!("groups: [{{points: 10, cases: [{{{right}, points: 6}}, {{{right}}}, {{{wrong}}}]}}]"), 8.0, 10.0),
        (
            format!(
                "groups: [{{points: 5, cases: [{{{right}}}]}}, {{scoring: all, cases: [{{{right}, points: 2}}, \
                 {{{wrong}, points: 2}}]}}]"
            ),
            5.0,
            9.0,
        ),
        (
            format!(
                "groups: [{{points: 10, scoring: deduct, cases: [{{{right}, points: 10}}, {{{wrong}, points: 3}}]}}]"
            ),
            7.0,
            10.0,
        ),
        (
            format!(
                "groups: [{{points: 10, scoring: deduct, cases: [{{{wrong}, points: 8}}, {{{wrong}, points: 8}}]}}]"
            ),
            0.0,
            10.0,
        ),
    ] {
        let result = desk.write("p.yaml", &problem).grade(&["p.yaml", "s.py"]).result("s.py");
        assert_eq!([&result["score"], &result["max_score"]], [score, most], "{problem}");
    }
    desk.write("p.yaml", format!("cases: [{{{right}, points: 3}}, {{{right}}}]"));
    desk.grade(&["p.yaml", "s.py"]).exits(0).says("worth nothing: `case-2`");
}

#[test]
fn a_bad_case_is_refused_with_its_place_and_cause() {
    let desk = desk(&[]);
    std::fs::File::create(desk.path("huge")).unwrap().set_len(257 << 20).unwrap();
    let many: Vec<_> = (0..1001).map(|number| format!("f{number}: x")).collect();
    assert_refused(
        &desk,
        "p.yaml",
        &[
            ("cases:\n- {files: {../a: x}, expected: 1}", "p.yaml:2:12: `../a` is not inside the working folder"),
            ("cases: [{expected_files: {/etc/passwd: x}}]", "is not inside the working folder"),
            ("cases: [{files: {'C:\\a.txt': x}, expected: 1}]", "is not inside the working folder"),
            ("cases: [{files: {a: x, a/b: y}, expected: 1}]", "clashes with an earlier name"),
            ("cases: [{files: {a: {from: absent}}, expected: 1}]", "absent cannot be read"),
            ("cases: [{files: {a: {from: huge}}, expected: 1}]", "at most 256 MiB"),
            (&format!("cases: [{{files: {{{}}}, expected: 1}}]", many.join(", ")), "up to 1000 names"),
            ("cases: [{files: [a], expected: 1}]", "should be a map"),
            ("cases: [{argv: [\"\\0\"], expected: 1}]", "NUL"),
            ("cases: [{argv: [a], exit_code: any}]", "no `expected` answer"),
            ("cases: [{exit_code: -1}]", "`exit(-1)` gives 255"),
            ("cases: [{exit_code: never}]", "is not an exit code"),
            ("cases:\n- expected_files:\n    out.txt:", "the answer for out.txt is missing"),
            (
                "signature: 'f(a: int) -> int'\ncases: [{args: {a: 1}, argv: [x], expected: 1}]",
                "`argv` has no place here",
            ),
            (
                "groups: [{points: 5, cases: [{input: 1, expected: 1, points: 6}]}]",
                "cases are worth 6, and the group 5",
            ),
        ],
    );
}
