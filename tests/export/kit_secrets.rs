//! `export --student`: nothing hidden is in a kit. Each secret place has a marker, which is looked for everywhere.

use std::io::Read;

use crate::kits::{kit, same_verdicts};
use crate::support::{Desk, desk};
use crate::{finish, listing, need};

const MARKER: &str = "zq";
const RIGHT: &str = "# zq: doubling is all that it takes\nnumber = int(input())\nprint(number + number)\n";

/// Exports a folder and a zip, searches all their names and bytes, and gives the names.
#[track_caller]
fn export_and_search(desk: &Desk, problem: &str) -> Vec<String> {
    kit(desk, &[problem]).exits(0);
    finish(desk.command(&["export", problem, "--student", "kit.zip"])).exits(0);
    let names = listing(desk, "kit");
    let mut zip = zip::ZipArchive::new(std::fs::File::open(desk.path("kit.zip")).unwrap()).unwrap();
    assert_eq!(zip.len(), names.len());
    assert!(zip.comment().is_empty());
    for name in &names {
        let (bytes, mut zipped) = (std::fs::read(desk.path("kit").join(name)).unwrap(), Vec::new());
        zip.by_name(&format!("kit/{name}")).unwrap().read_to_end(&mut zipped).unwrap();
        assert_eq!(bytes, zipped, "{name}");
        let all = format!("{name}\n{}", String::from_utf8_lossy(&bytes));
        assert!(!all.to_lowercase().contains(MARKER) && !all.contains(desk.path("").to_str().unwrap()), "{all}");
    }
    names
}

#[test]
fn a_problem_file() {
    need!("python3");
    let problem = "# zq\nname: Twice # zq\nreference: zq.py\ngenerators: {zq: zq-make.py}\nvalidator: zq-valid.py\n\
        stress: [zq 7]\nx-zq: &zq {hint: zq, hidden: true}\nx-open: &zq2 {expected: 4}\nprovide: [words.txt]\ncases:\n\
        - {<<: *zq2, input: 2} # zq\n\
        - {<<: *zq, name: zq, input: 3 zq, expected: zq, argv: [zq], files: {zq: zq}, checker: {extract: '(zq)'}}\n\
        - {generate: zq 5, expected: 10}";
    let statement = "Double it.<!-- zq\nzq -->\n[//]: # (zq)\n![a](pictures/a.png) `<!-- stays -->`\n";
    let desk = desk(&[
        ("p/problem.yaml", problem),
        ("p/cases/zq.yaml", "hidden: true\ncases: [{input_file: zq.in, expected_file: zq.out}]"),
        ("p/cases/open.yaml", "# zq\n- {input: 1, expected: 2}\n- {input: zq, expected: zq, hidden: true}"),
        ("p/cases/zq.in", "zq in"),
        ("p/cases/zq.out", "zq out"),
        ("p/zq.py", RIGHT),
        ("p/zq-make.py", "import sys # zq\nprint(sys.argv[1])"),
        ("p/zq-valid.py", "pass # zq"),
        ("p/submissions/accepted/zq.py", "print(2 * int(input())) # zq"),
        ("p/submissions/wrong_answer/zq.py", "print(4) # zq"),
        ("p/statement.md", statement),
        ("p/pictures/a.png", "a picture"),
        ("p/pictures/zq.png", "zq"),
        ("p/README.md", "zq"),
        ("p/.git/zq", "zq"),
        ("p/words.txt", "words"),
    ]);
    let names = export_and_search(&desk, "p");
    assert_eq!(
        names,
        [".gitattributes", "README.md", "pictures/a.png", "problem.yaml", "provided/words.txt", "statement.md"]
    );
    assert_eq!(desk.read("kit/statement.md"), "Double it.\n![a](pictures/a.png) `<!-- stays -->`\n");
    assert_eq!(same_verdicts(&desk, "p", "kit.zip", &["p/submissions"]), "AC AC AC AC WA WA");
    desk.write("p/problem.yaml", problem.replace("words.txt", "cases/zq.yaml"));
    finish(desk.command(&["export", "p", "--student", "other"]))
        .exits(2)
        .says("zq.yaml, which is one of the problem's");
}

#[test]
fn a_package() {
    need!("python3");
    let desk = desk(&[
        ("p/problem.yaml", "name: Twice # zq\nsource: zq\nvalidation: custom\nvalidator_flags: one"),
        ("p/problem_statement/problem.en.tex", "100\\% sure % zq\n\\iffalse zq \\fi\\includegraphics{a}\n"),
        ("p/problem_statement/a.png", "a picture"),
        ("p/problem_statement/solution.en.tex", "zq"),
        ("p/attachments/try.txt", "for solvers"),
        ("p/data/sample/1.in", "2\n"),
        ("p/data/sample/1.ans", "4\n"),
        ("p/data/sample/1.desc", "zq"),
        ("p/data/sample/testdata.yaml", "output_validator_flags: two # zq"),
        ("p/data/secret/zq/testdata.yaml", "output_validator_flags: zq"),
        ("p/data/secret/zq/1.in", "3\nzq\n"),
        ("p/data/secret/zq/1.ans", "6\nzq\n"),
        ("p/data/secret/zq/1.hint", "zq"),
        ("p/output_validators/a.py", "import sys\nsys.exit(42 if 'one' in sys.argv else 43)"),
        (
            "p/output_validators/b.py",
            "import sys\nsys.exit(42 if input() == open(sys.argv[2]).read().split()[0] else 43)",
        ),
        ("p/input_validators/zq.py", "raise SystemExit(42) # zq"),
        ("p/submissions/accepted/zq.py", RIGHT),
        ("wrong.py", "print(5)"),
    ]);
    let names = export_and_search(&desk, "p").join(" ");
    assert_eq!(
        names,
        ".gitattributes README.md a.png attachments/try.txt checker/a.py checker-2/b.py problem.yaml statement.en.tex"
    );
    assert_eq!(desk.read("kit/statement.en.tex"), "100\\% sure %\n\\includegraphics{a}\n");
    assert_eq!(same_verdicts(&desk, "p", "kit", &["p/submissions/accepted/zq.py", "wrong.py"]), "AC WA");
}

#[test]
fn a_plain_folder_whose_readme_is_the_teachers() {
    need!("python3");
    let desk = desk(&[
        ("p/solution.py", RIGHT),
        ("p/README.md", "zq"),
        ("p/open/1.in", "2"),
        ("p/open/1.out", "4"),
        ("p/secret/zq.in", "zq in"),
        ("p/secret/zq.out", "zq out"),
    ]);
    assert_eq!(export_and_search(&desk, "p"), ["README.md", "problem.yaml"]);
    finish(desk.command(&["export", "p", "--student", "other", "--allow", "p/README.md"])).exits(0);
    assert_eq!(desk.read("other/statement.md"), "zq\n");
}

fn test_file(tests: &[&str]) -> String {
    let test = |name: &&str| format!("    def {name}(self):\n        self.assertEqual(work.twice(2), FOUR)\n");
    let tests: String = tests.iter().map(test).collect();
    format!("import unittest, work\nfrom shared import FOUR\nclass T(unittest.TestCase):\n{tests}")
}

fn desk_with_tests(groups: &str) -> Desk {
    let desk = desk(&[
        ("p/right/zq.py", "def twice(n): # zq\n    return n + n\n"),
        ("p/shared.py", "FOUR = 4\n"),
        ("p/zq.txt", "zq"),
        ("work.py", "def twice(n):\n    return n\n"),
    ]);
    let groups = groups.replace("FILES", "framework: unittest, files");
    desk.write("p/problem.yaml", format!("reference: right/zq.py\nsubmit: [work.py]\ngroups:\n{groups}"));
    desk.write("p/test_open.py", test_file(&["test_open"])).write("p/test_zq.py", test_file(&["test_zq_edge"]));
    desk.write("p/test_both.py", test_file(&["test_plain", "test_zq_mixed"]));
    desk
}

#[test]
fn unit_tests_go_in_a_whole_suite_at_a_time() {
    need!("python3");
    let desk = desk_with_tests(
        "- {name: zq, hidden: true, tests: {FILES: [test_zq.py, shared.py, zq.txt]}}\n\
         - {name: marked, tests: {FILES: [test_both.py, shared.py], cases: {test_zq_mixed: {hidden: true, hint: zq}}}}\n\
         - {name: picked, tests: {FILES: [test_both.py, shared.py], only: [test_plain]}}\n\
         - {name: open, tests: {FILES: [test_open.py, shared.py], cases: {test_open: {time: 3s, hint: Double it}}}}",
    );
    let names = export_and_search(&desk, "p");
    assert_eq!(
        names,
        [".gitattributes", "README.md", "problem.yaml", "unit-tests/shared.py", "unit-tests/test_open.py"]
    );
    assert_eq!(same_verdicts(&desk, "p", "kit", &["work.py"]), "WA");
    finish(desk.command(&["grade", "kit", "work.py"])).exits(1).says("test_open.py:5").says("Double it");
    finish(desk.command(&["export", "p", "--student", "again"]))
        .says("the kit lacks 1 visible test in test_both.py, shared.py, because `T.test_zq_mixed`");
}

#[test]
fn a_visible_suite_must_not_hold_or_name_a_hidden_test() {
    need!("python3");
    let hidden = "- {name: h, hidden: true, tests: {FILES: [test_zq.py, shared.py]}}\n";
    let desk = desk_with_tests(&format!("{hidden}- {{name: v, tests: {{FILES: ['*.py']}}}}"));
    kit(&desk, &["p"]).exits(2).says("test_zq.py, which is test_zq.py, a file of the hidden tests");

    let desk = desk_with_tests(&format!("{hidden}- {{name: v, tests: {{FILES: [test_open.py, shared.py]}}}}"));
    desk.write("p/test_open.py", test_file(&["test_open"]) + "# test_zq_edge is harder\n");
    kit(&desk, &["p"]).exits(2).says("test_open.py, which names `test_zq_edge`, a hidden test");

    let desk = desk_with_tests("- {tests: {FILES: [test_both.py, shared.py], cases: {test_zq_mixed: {hidden: true}}}}");
    kit(&desk, &["p"]).exits(2).says("no visible case").says("a file and a group of their own");
}

#[cfg(unix)]
#[test]
fn a_secret_among_the_files_that_students_get_is_refused_by_name() {
    need!("python3");
    let desk = desk(&[
        ("right/a.py", RIGHT),
        ("right/solve.h", "int solve(int n) { return 2 * n; }"),
        ("submissions/p/wrong_answer/b.py", "print(7)"),
        ("hidden.in", "31"),
        ("make.py", "print(9)"),
        ("copied/b.txt", "print(7)"),
        ("lists/big.txt", "many words"),
        ("check.c", "#include \"right/solve.h\"\nint main(void) { return 42; }"),
        ("linked/other.txt", "fine"),
    ]);
    desk.write("quoting.py", format!("def solve():\n    {}\nraise SystemExit(42)", RIGHT.replace('\n', "\n    ")));
    for (name, target) in [("linked/x.txt", "hidden.in"), ("cases.txt", "p.yaml"), ("tool.txt", "make.py")] {
        std::os::unix::fs::symlink(desk.path(target), desk.path(name)).unwrap();
    }
    let write = |settings: &str, visible: &str| {
        let cases = format!(
            "[{{input: 2, expected: 4, {visible}}}, {{input_file: hidden.in, argv: [lists/big.txt], expected: 62, hidden: true}}]"
        );
        desk.write("p.yaml", format!("reference: right\ngenerators: {{g: make.py}}\n{settings}\ncases: {cases}"))
    };
    let table = [
        ("provide: [right]", "", "right/a.py, which is a.py of the reference"),
        ("provide: [right/a.py]", "", "right/a.py, which is a.py of the reference"),
        ("provide: [linked]", "", "linked/x.txt, which is a file of the hidden case case-2"),
        ("provide: [copied]", "", "copied/b.txt, which is the example solution wrong_answer/b.py"),
        ("provide: [cases.txt]", "", "cases.txt, which is one of the problem's own files"),
        ("provide: [tool.txt]", "", "tool.txt, which is the generator `g`"),
        ("provide: [lists]", "", "lists/big.txt, which is named only by hidden cases"),
        ("checker: {program: check.c, protocol: kattis}", "", "right/solve.h, which is solve.h of the reference"),
        ("checker: {program: quoting.py, protocol: kattis}", "", "quoting.py, which holds a.py of the reference"),
        ("", "files: {x: {from: right/a.py}}", "right/a.py, which is a.py of the reference"),
    ];
    for (settings, visible, words) in table {
        kit(write(settings, visible), &["p.yaml"]).exits(2).says(words).says("--allow");
        assert!(!desk.path("kit").exists());
    }
    write("", "").write("statement.md", format!("Like this:\n\n```python\n{RIGHT}```\n"));
    kit(&desk, &["p.yaml"]).exits(2).says("statement.md, which holds a.py of the reference");
    kit(&desk, &["p.yaml", "--allow", "statement.md"]).exits(0);
}

#[test]
fn data_that_only_hidden_tests_name_is_refused() {
    need!("python3");
    let desk = desk_with_tests(
        "- {name: h, hidden: true, tests: {FILES: [test_zq.py, shared.py, lists]}}\n\
         - {name: v, tests: {FILES: [test_open.py, shared.py, lists]}}",
    );
    desk.write("p/lists/both.txt", "1").write("p/lists/long.txt", "2");
    desk.write("p/test_open.py", test_file(&["test_open"]) + "LIST = 'lists/both.txt'\n");
    desk.write("p/test_zq.py", test_file(&["test_zq_edge"]) + "LISTS = ['both.txt', 'long.txt']\n");
    let refused = kit(&desk, &["p"]).exits(2).says("long.txt, which is named only by hidden cases");
    assert!(!refused.stderr.contains("both.txt"), "{}", refused.stderr);
}

#[test]
fn data_that_only_a_hidden_input_names_is_refused_until_it_is_allowed() {
    let desk = desk(&[("lists/a.txt", "1"), ("lists/b.txt", "2"), ("b.in", "lists/b.txt lists/a.txt")]);
    for input in ["input: lists/b.txt", "input_file: b.in", "argv: [lists/b.txt]"] {
        let cases = format!("[{{input: lists/a.txt, expected: 1}}, {{{input}, expected: 2, hidden: true}}]");
        desk.write("p.yaml", format!("provide: [lists]\ncases: {cases}"));
        let refused = kit(&desk, &["p.yaml"]).exits(2).says("b.txt, which is named only by hidden cases");
        assert!(!refused.says("if visible ones need it too, --allow it").stderr.contains("a.txt"));
    }
    kit(&desk, &["p.yaml", "--allow", "lists/b.txt"]).exits(0);
}

#[test]
fn a_part_of_the_reference_and_backups_go_in_only_if_allowed() {
    need!("python3");
    let desk = desk(&[
        ("p.yaml", "reference: right\nprovide: [right/calc.py, lib]\ncases: [{input: 2, expected: 4}]"),
        ("right/main.py", "from calc import twice\nprint(twice(int(input())))\n"),
        ("right/calc.py", "def twice(n):\n    return 2 * n\n"),
        ("lib/util.py.bak", "earlier"),
        ("lib/util.py.orig", "earlier still"),
    ]);
    let refused = kit(&desk, &["p.yaml"]).exits(2).says("calc.py, which is a part of the reference");
    refused.says("util.py.bak, which seems to be a backup").says("util.py.orig, which seems to be a backup");
    kit(&desk, &["p.yaml", "--allow", "right/calc.py", "--allow", "lib"])
        .exits(0)
        .says("the reference (except calc.py)");
}

#[test]
fn cases_that_may_have_been_meant_to_be_hidden_get_a_warning() {
    let desk = Desk::new();
    for name in ["public/1", "public/hidden_1", "private/2", "public/secretary"] {
        desk.write(&format!("p/{name}.in"), name).write(&format!("p/{name}.out"), "1");
    }
    kit(&desk, &["p"]).exits(0).says("no case is hidden").says("get private/2, public/hidden_1, whose names suggest");
    desk.write("q.yaml", "cases: [{input: 1, expected: 1}, {input: 2, expected: 2, hidden: true}]");
    let exported = finish(desk.command(&["export", "q.yaml", "--student", "other"])).exits(0);
    assert!(!exported.stderr.contains("students get"), "{}", exported.stderr);
}
