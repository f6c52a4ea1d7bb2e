//! VPL files, numbered tests and `autograding.json`, each by its own tool's rules.

use serde_json::json;

use crate::{assert_refused, desk, field, need};

const ECHO: &str =
    "import sys\nprint(open(0).read(), *sys.argv[1:], sep='|', end='')\nsys.exit(5 if 'exit' in sys.argv else 0)";

#[test]
fn a_vpl_file_is_read_and_judged_as_vpl_does() {
    need!("python3");
    let cases = [
        ("Case = lines\ninput=a\nb\noutput=\"a\nb\"\n", "AC"),
        ("case=lines\nINPUT=Sum: 3\nOut put=4\noutput=the end\noutput = 3\n", "AC"),
        ("case=\ninput=3.0\noutput=3\nfail message = Print a whole number.\n", "WA"),
        ("case=arguments\nprogram arguments=a \"b c\"\noutput=\"|a|b c\"\n", "AC"),
        ("case=any code\nprogram arguments=exit\noutput=EXIT\n", "AC"),
        ("case=code alone\nprogram arguments=exit\nexpected exit code=5\noutput=other\n", "AC"),
        ("case=output alone\nexpected exit code=5\ninput=hi\noutput=/^H/i\n", "AC"),
        ("case=neither\nexpected exit code=5\n", "WA"),
        (
            "case=marks\ninput end=END\noutput end=END\ninput=case=x\noutput=y END\noutput=\"case=x\noutput=y \"END\n",
            "AC",
        ),
    ];
    let file = cases.map(|case| case.0).join("\n");
    let desk = desk(&[
        ("sum/vpl_evaluate.cases", &file),
        ("saved.vpl", &format!("\u{FEFF}{}", file.replace('\n', "\r\n"))),
        ("s.py", ECHO),
    ]);
    for (problem, id) in [("sum/vpl_evaluate.cases", "sum"), ("sum", "sum"), ("saved.vpl", "saved")] {
        let graded = desk.grade(&[problem, "s.py"]);
        assert_eq!(graded.verdicts("s.py"), cases.map(|case| case.1).join(" "));
        assert_eq!(graded.result("s.py")["problem"], id);
        assert_eq!([1, 2].map(|case| field(&graded, "s.py", case, "name")), ["lines (2)", "case-3"]);
        assert_eq!(field(&graded, "s.py", 2, "hint"), "Print a whole number.");
    }
    desk.run(&["regen", "sum"]).exits(2).says("does not edit a VPL file");
}

#[test]
fn each_failed_vpl_case_reduces_the_grade_down_to_zero() {
    need!("python3");
    let desk = desk(&[("s.py", "print(1)")]);
    for (reductions, score) in
        [(["", "", ""], 25.0), (["10%", "5", ""], 60.0), (["100%", "0", "0"], 0.0), (["70%", "70%", ""], 0.0)]
    {
        let case = |reduction: &str| {
            format!("case=\noutput=2\n{}{reduction}\n", if reduction.is_empty() { "" } else { "grade reduction=" })
        };
        desk.write("p.cases", format!("case=\noutput=1\n{}", reductions.map(case).concat()));
        let graded = desk.grade(&["p.cases", "s.py", "--gradescope", "g.json"]);
        assert_eq!([&graded.result("s.py")["score"], &graded.result("s.py")["max_score"]], [score, 100.0]);
        assert_eq!(graded.stderr.contains("out of 100"), reductions.contains(&"5"));
        let tests = serde_json::from_str::<serde_json::Value>(&desk.read("g.json")).unwrap()["tests"].clone();
        assert_eq!(tests.as_array().unwrap().iter().filter_map(|test| test["max_score"].as_f64()).sum::<f64>(), 100.0);
    }
}

#[test]
fn what_vpl_alone_can_do_is_refused_by_name() {
    assert_refused(
        &desk(&[]),
        "p.cases",
        &[
            ("case=a\nprogram to run=/bin/cat\noutput=1", "p.cases:2: `program to run` is not supported"),
            ("case=a\nvariation=b\noutput=1", "`variation` is not supported"),
            ("case=a\noutput=/(a/", "cannot be used"),
            ("case=a\noutput=/a/x", "`x` is not a flag"),
            (r"output=/(a)\1/", "cannot refer back"),
            ("case=a\nouptut=1", "no key of VPL's"),
            ("case=a\ninput=1", "nothing could pass it"),
            ("case=a\noutput=1\ngrade reduction=much", "is not a number"),
            ("no cases", "nothing to grade"),
        ],
    );
}

const CAT: &str = "import sys\ntry: sys.stdout.write(''.join(open(name).read() for name in sys.argv[1:]) if \
    sys.argv[1:] else sys.stdin.read())\n\
                   except OSError: sys.exit('cannot open')";

#[test]
fn numbered_tests_run_their_commands_on_a_program_in_any_language() {
    need!("python3", "gcc");
    let desk = desk(&[
        ("cat/tests/1.in", "one\n"),
        ("cat/tests/2a.in", "two\n"),
        ("cat/tests/4.pre", "echo made > tests-out/4.in"),
        ("cat/tests/4.post", "rm tests-out/4.in; false"),
        ("cat/tests/4.other", "made\n"),
        ("cat/solution.py", CAT),
        ("spaced.py", &CAT.replace("''.join", "' '.join")),
        ("crash.c", "#include <stdlib.h>\nint main(void) { abort(); }"),
        ("peek.py", "import glob\nprint(*sorted(glob.glob('**', recursive=True)))"),
    ]);
    for (number, run) in (1..).zip([
        "./cat tests/1.in",
        "./cat tests/2a.in\n tests/1.in | sort",
        "./cat < tests/1.in; ./cat absent",
        "./cat tests-out/4.in > tests-out/4.other",
    ]) {
        desk.write(&format!("cat/tests/{number}.run"), run);
    }
    desk.run(&["grade", "cat"]).exits(2).says("has no answer file 1.out");
    desk.run(&["regen", "cat"]).exits(0);
    assert_eq!(
        ["2.out", "3.err", "3.rc", "4.rc"].map(|name| desk.read(&format!("cat/tests/{name}"))),
        ["one\ntwo\n", "cannot open\n", "1\n", "0\n"]
    );
    for problem in ["cat", "cat/tests"] {
        let graded = desk.grade(&[problem, "cat/solution.py", "spaced.py", "crash.c", "peek.py"]);
        assert_eq!(["cat/solution.py", "spaced.py"].map(|row| graded.verdicts(row)), ["AC AC AC AC", "AC WA AC AC"]);
        assert!(field(&graded, "crash.c", 0, "message").contains("SIGABRT"));
        assert!(field(&graded, "peek.py", 0, "diff").ends_with("+cat·tests·tests-out·tests/1.in⏎"));
        assert_eq!(graded.result("peek.py")["problem"], "cat");
    }
    let large = "a line\n".repeat(1_500_000);
    desk.write("cat/tests/1.in", &large).write("cat/tests/1.out", &large).grade(&["cat", "--case", "1"]).exits(0);
    for (file, text, words) in [
        ("1.pre", "date > tests/1.out", "the test's own answer"),
        ("1.pre", "no-such-tool", "`no-such-tool` is not installed"),
        ("5.run", "./other", "has no answer file"),
        ("pre", "make data", "runs once before all tests"),
    ] {
        let file = format!("cat/tests/{file}");
        desk.write(&file, text).run(&["grade", "cat"]).exits(2).says(&file).says(words);
        std::fs::remove_file(desk.path(&file)).unwrap();
    }
}

#[test]
fn classroom_tests_run_in_the_students_repository() {
    need!("gcc", "make", "python3");
    let test = |setup: &str, run: &str, input: &str, output: &str, comparison: &str, points: Option<u32>| {
        json!({
            "name": run, "setup": setup, "run": run, "input": input, "output": output, "comparison": comparison,
            "timeout": 1, "points": points,
        })
    };
    let tests = [
        test("", "gcc src/twice.c -o twice", "", "", "exact", None),
        test("", "./twice", "4\r\n", "\r\nn? 8\r\n", "exact", Some(1)),
        test("make -s", "./made", "4", "8", "included", Some(2)),
        test("", "./made", "5", r"^n\? \d0$", "regex", Some(4)),
        test("", "python3 note.py", "", "", "included", Some(8)),
    ];
    let twice = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"n? %d\\n\", 2 * n); }";
    let desk = desk(&[("lab/.github/classroom/autograding.json", &json!({ "tests": tests }).to_string())]);
    for (top, source) in [
        ("right", twice),
        ("wrapped/lab-main", twice),
        ("wrong", &twice.replace("2 *", "3 *")),
        ("broken", "int main("),
    ] {
        desk.write(&format!("class/{top}/src/twice.c"), source)
            .write(&format!("class/{top}/note.py"), "print('anything')");
        desk.write(&format!("class/{top}/Makefile"), "made: src/twice.c\n\tgcc -o made src/twice.c\n");
    }
    // An executable that is left over must not keep `make` from building the source.
    desk.write("class/right/made", std::fs::read("/bin/false").unwrap());
    desk.write("class/essay/essay.pdf", "%PDF-1.4");
    let graded = desk.grade(&["lab", "class"]).exits(1);
    let rows = ["right", "wrapped", "wrong", "broken", "essay"];
    assert_eq!(rows.map(|row| graded.result(row)["score"].as_f64().unwrap()), [15.0, 15.0, 8.0, 8.0, 0.0]);
    assert_eq!([graded.verdicts("wrong"), graded.verdicts("broken")], ["AC WA WA WA AC", "RE RE RE RE AC"]);
    assert!(field(&graded, "broken", 2, "stderr").contains("src/twice.c:1"));
    assert_eq!(graded.result("essay")["verdict"], "CE");

    let slow = json!({"tests": [{"run": "sleep 1", "timeout": 0.002}, {"run": "sleep 0.2", "extra": true}]});
    assert_eq!(
        desk.write("autograding.json", slow.to_string())
            .grade(&["autograding.json", "class/right/note.py"])
            .verdicts("class/right/note.py"),
        "TLE AC"
    );
}

#[test]
fn each_classroom_problem_runs_in_the_folder_that_is_named_after_it() {
    need!("python3");
    let desk = desk(&[]);
    for name in ["first", "second"] {
        let tests = json!({"tests": [{"run": "python3 main.py", "output": name}]});
        desk.write(&format!("labs/{name}/autograding.json"), tests.to_string());
        for student in ["student1", "student2"] {
            desk.write(&format!("class/{student}/{name}/main.py"), format!("print('{name}')"));
        }
    }
    assert_eq!(desk.grade(&["labs", "class"]).exits(0).json()["results"].as_array().unwrap().len(), 4);
}

#[test]
fn what_classroom_alone_can_do_is_refused_by_name() {
    let desk = desk(&[]);
    for (test, words) in [
        (
            json!({"setup": "sudo -H pip3 install pytest", "run": "true"}),
            "`sudo -H pip3 install pytest` needs the network",
        ),
        (json!({"setup": "cd app && npm ci", "run": "true"}), "`npm ci` needs the network"),
        (json!({"run": "./gradlew test"}), "needs the network"),
        (json!({"run": "no-such-tool a.py"}), "`no-such-tool` is not installed"),
        (json!({"run": "true", "output": "a(?!b)", "comparison": "regex"}), "look-around"),
        (json!({"run": "true", "comparison": "fuzzy"}), "is not a comparison"),
        (json!({"run": "bash .github/check.sh"}), "hidden folder"),
        (json!({"name": "a"}), "has no `run`"),
    ] {
        assert_refused(&desk, "autograding.json", &[(&json!({ "tests": [test] }).to_string(), words)]);
    }
}
