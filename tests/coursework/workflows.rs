//! `regen`, the cache, shards and `stress` on cases that have every part.

use crate::support::without_figures;
use crate::{desk, need};

const COPY: &str = "import sys\ntext = open(sys.argv[1]).read()\nopen('out.txt', 'w').write(text.upper())\n\
                    print(len(text))\nprint('copied', file=sys.stderr)\nsys.exit(0 if text else 3)";

#[test]
fn regen_writes_every_part_that_a_case_names_and_no_other() {
    need!("python3");
    let before = "reference: copy.py\ncases:\n  - argv: [a]   # all parts\n    files: {a: \"x\\n\"}\n    \
        expected: 9\n    expected_stderr:\n    \
                  expected_files:\n      ./out.txt: stale\n  - {argv: [a], files: {a: ''}, exit_code: 0}\n  - \
                      {argv: [a], files: {a: ''}, exit_code: nonzero}\n  \
                  - {argv: [a], files: {a: y}, expected_files: {out.txt: {from: answers/y.txt}}, exit_code: \
                      }\n  - {argv: [a], files: {a: z}}\n";
    let desk = desk(&[("p.yaml", before), ("copy.py", COPY)]);
    desk.run(&["regen", "--check", "p.yaml"])
        .exits(1)
        .says("case-1 (out.txt) is stale")
        .says("case-4 (exit code) is missing");
    assert_eq!(desk.read("p.yaml"), before);
    desk.run(&["regen", "p.yaml"]).exits(0);
    let mut after = before.to_owned();
    for (old, new) in [
        ("expected: 9", "expected: 2"),
        ("stderr:", "stderr: \"copied\\n\""),
        ("stale", "\"X\\n\""),
        ("code: 0", "code: 3"),
        ("code: }", "code: 0 }"),
        ("z}}", "z}, expected: 1}"),
    ] {
        after = after.replace(old, new);
    }
    assert_eq!([desk.read("p.yaml"), desk.read("answers/y.txt")], [after, "Y".into()]);
    desk.run(&["regen", "--check", "p.yaml"]).exits(0);
    desk.grade(&["p.yaml"]).exits(0);
}

#[test]
fn regen_writes_nothing_that_it_cannot_be_sure_of() {
    need!("python3");
    let desk = desk(&[("copy.py", COPY)]);
    for (case, words) in [
        ("{argv: [absent], exit_code: 0}", "uncaught exception"),
        ("{argv: [a], files: {a: ''}, expected: 5}", "the reference gets RE"),
        ("{argv: [a], files: {a: x}, expected_files: {other.txt: x}}", "leaves no `other.txt`"),
        ("{argv: [a], files: {a: x}, expected: '^[2-9]', checker: regex}", "does not match the pattern"),
        ("{argv: [a], files: &same {a: x, out.txt: old}, expected_files: *same}", "the file is as it was"),
    ] {
        let problem = format!("reference: copy.py\ncases: [{case}]");
        assert_ne!(desk.write("p.yaml", &problem).run(&["regen", "p.yaml"]).says(words).code, Some(0));
        assert_eq!(desk.read("p.yaml"), problem);
    }
}

#[test]
fn regen_keeps_the_references_prompts_out_of_the_answers() {
    need!("gcc");
    let reference = "#include <stdio.h>\nint main(void) { int a, b; puts(\"Welcome\"); scanf(\"%d\", &a); \
        puts(\"And the second:\");\n\
                     scanf(\"%d\", &b); printf(\"Sum: %d\\n\", a + b); }";
    let problem = |answers: [&str; 3]| {
        format!(
            "reference: r.c\nchecker: ending\ncases:\n{}",
            answers.map(|it| format!("- {{input: \"1\\n2\"{it}}}\n")).concat()
        )
    };
    let desk = desk(&[("r.c", reference), ("p.yaml", &problem([", expected: 3", ", expected: 4", ""]))]);
    desk.run(&["regen", "p.yaml"]).exits(0);
    assert_eq!(desk.read("p.yaml"), problem([", expected: 3", ", expected: 3", ", expected: \"Sum: 3\""]));
    desk.write("r.c", "#include <stdio.h>\nint main(void) { printf(\"n? \"); getchar(); puts(\"not prime\"); }");
    desk.write("p.yaml", problem([", expected: composite"; 3])).run(&["regen", "p.yaml"]).exits(0);
    assert_eq!(desk.read("p.yaml"), problem([", expected: not prime"; 3]));
}

#[test]
fn the_cache_knows_every_part_of_a_case() {
    need!("python3");
    let case = "{argv: [a], files: {a: x, b: yy}, expected: 1, expected_stderr: copied, expected_files: \
        {out.txt: X}, exit_code: 0, hint: h}";
    let desk = desk(&[("copy.py", COPY)]);
    let grade = |case: &str| {
        desk.write("p.yaml", format!("cases: [{case}]")).grade(&["p.yaml", "copy.py"]).result("copy.py")["cases"][0]
            .clone()
    };
    assert_eq!(grade(case)["verdict"], "AC");
    assert_eq!(grade(&case.replace("hint: h", "hint: other, points: 2"))["cached"], true);
    for (old, new) in [
        ("[a]", "[b]"),
        ("a: x", "a: z"),
        ("a: x, b: yy", "b: x, a: yy"),
        ("copied", "no"),
        (": X", ": Y"),
        ("out.txt", "o.txt"),
        ("code: 0", "code: 1"),
    ] {
        assert_eq!(grade(&case.replace(old, new))["verdict"], "WA", "{new}");
    }
}

#[test]
fn shards_add_up_to_the_whole_run() {
    need!("gcc");
    let desk = desk(&[]);
    desk.run(&["init", "p", "--example", "teacher-main"]).exits(0);
    let whole = without_figures(desk.grade(&["p"]).exits(0).json());
    for shard in 1..=3 {
        desk.run(&["grade", "p", "--shard", &format!("{shard}/3"), "--json", &format!("{shard}.json")]);
    }
    assert_eq!(without_figures(desk.run(&["report", "1.json", "2.json", "3.json", "--json", "-"]).json()), whole);
}

#[test]
fn stress_keeps_a_cases_arguments_and_saves_a_problem_that_stands_alone() {
    need!("python3");
    let problem = "reference: right.py\nmain: run.py\nsubmit: [work.py]\nchecker: ending\ngenerators: {g: \
        g.py}\nstress: ['g {seed}']\n\
                   cases: [{argv: [10], files: {unit: kg}, input: 1, expected: 11, expected_files: {log: 11 \
                       kg}, exit_code: 4}]";
    let desk = desk(&[
        ("p/problem.yaml", problem),
        ("p/g.py", "import sys\nprint(int(sys.argv[1]) % 9)"),
        (
            "p/run.py",
            "import sys, work\nn = work.add(int(sys.argv[1]), int(input(work.PROMPT)))\nprint(n)\nopen('log', \
             'w').write(f\"{n} {open('unit').read()}\")\nsys.exit(4)",
        ),
        ("p/right.py", "PROMPT = 'n? '\ndef add(a, b): return a + b"),
        ("reworded/work.py", "PROMPT = 'Number: '\ndef add(a, b): return b + a"),
        ("wrong/work.py", "PROMPT = ''\ndef add(a, b): return a + min(b, 5)"),
    ]);
    desk.run(&["stress", "p", "reworded/work.py", "--runs", "30"]).exits(0);
    desk.run(&["stress", "p", "wrong/work.py", "--save", "found.yaml"]).exits(1).says("./program 10");
    desk.write("p/problem.yaml", problem.replace("ending", "contains"));
    desk.run(&["stress", "p", "wrong/work.py"]).exits(2).says("only a person can write the answer");
    std::fs::remove_dir_all(desk.path("p")).unwrap();
    desk.grade(&["found.yaml", "reworded/work.py"]).exits(0);
    desk.grade(&["found.yaml", "wrong/work.py"]).exits(1).says("the file `log`");
}
