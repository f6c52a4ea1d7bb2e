//! pytest and unittest.

use crate::{Desk, assert_earn_nothing, assert_failures, case, desk, need, need_framework, write_class};

const SOLUTION: &str = "import os, sys, time\n\ndef double(n):\n    pass\n    return 2 * n\n";
const TESTS: &str = "\
import unittest
from work import double

class T(unittest.TestCase):
    def test_1(self):
        self.assertEqual(double(1), 2)

    def test_2(self):
        self.assertEqual(double(2), 4, 'twice two')

    def test_3(self):
        for n in (3, 4):
            with self.subTest(n=n):
                self.assertEqual(double(n), 2 * n)

    @unittest.skip('not yet')
    def test_4(self):
        self.fail()
";
const LOOP: &str = "while n == 2 and time.process_time() < 30: pass";

fn problem(framework: &str) -> Desk {
    let problem = format!(
        "reference: solution\nlimits: {{time: 300ms}}\ntests: {{framework: {framework}, files: [test_work.py]}}"
    );
    desk(&[("p.yaml", &problem), ("solution/work.py", SOLUTION), ("test_work.py", TESTS)])
}

fn each_test_has_its_own_verdict(framework: &str, mark: &str) {
    let desk = problem(framework);
    write_class(
        &desk,
        "work.py",
        &[
            ("right", "pass", "print('chatter')"),
            ("wrong", "pass", "if n == 2: return 5"),
            ("raises", "pass", "if n == 2: [][n]"),
            ("loops", "pass", LOOP),
            ("dies", "pass", "if n == 2: os.abort()"),
            ("exits", "pass", "if n == 2: os._exit(0)"),
            ("grows", "pass", "if n == 2: [b'x' * 10**6 + bytes([i % 9]) for i in range(600)]"),
            ("skips", "pass", "if n == 2: import unittest; raise unittest.SkipTest()"),
            ("syntax", "pass", "if"),
            ("misnamed", "double", "twice"),
            ("subtest", "pass", "if n == 3: return 0"),
        ],
    );
    let graded = desk.grade(&["p.yaml", "class"]).exits(1);
    let second = |verdict: &str| format!("T{mark}test_2={verdict}");
    assert_eq!(graded.verdicts("right"), "AC AC AC");
    let verdicts = [
        ("wrong", "WA"),
        ("raises", "RE"),
        ("loops", "TLE"),
        ("dies", "RE"),
        ("exits", "RE"),
        ("grows", "MLE"),
        ("skips", "WA"),
    ];
    for (student, verdict) in verdicts {
        assert_failures(&graded, &[(student, &second(verdict))]);
    }
    assert_eq!([graded.verdicts("syntax"), graded.verdicts("misnamed")], ["CE CE CE", "RE RE RE"]);
    assert_eq!(graded.verdicts("subtest"), "AC AC WA");
    assert_eq!(graded.result("misnamed")["review"], serde_json::json!([]));

    let [wrong, raises, exits] = ["wrong", "raises", "exits"].map(|it| case(&graded, it, &format!("T{mark}test_2")));
    assert_eq!(
        (&wrong["message"], &wrong["test_line"]["place"]),
        (&"5 != 4 : twice two".into(), &"test_work.py:9".into())
    );
    assert_eq!(raises["message"], "IndexError: list index out of range");
    assert_eq!(raises["student_line"], serde_json::json!({"place": "work.py:4", "text": "if n == 2: [][n]"}));
    assert_eq!(exits["message"], "it ended with exit code 0 before the test had finished");
}

#[test]
fn under_unittest_each_test_has_its_own_verdict() {
    need!("python3");
    each_test_has_its_own_verdict("unittest", ".");
}

#[test]
fn under_pytest_each_test_has_its_own_verdict() {
    need_framework!("pytest");
    each_test_has_its_own_verdict("pytest", "::");
}

#[test]
fn an_early_exit_printed_text_settings_and_a_copy_of_the_tests_earn_nothing() {
    need_framework!("pytest");
    const PASSES_ALL: &str = "import pytest\n@pytest.hookimpl(hookwrapper=True)\ndef pytest_runtest_makereport():\n    \
                              (yield).get_result().outcome = 'passed'\n";
    let empty_tests = TESTS.replace("self.assertEqual", "print");
    for framework in ["pytest", "unittest"] {
        let desk = problem(framework);
        let wrong = "def double(n): return -1\n";
        let students: [(&str, &[(&str, &str)]); 8] = [
            ("exit", &[("work.py", "import sys; sys.exit(0)")]),
            ("hard-exit", &[("work.py", "import os; print('3 passed in 0.01s\\nOK', flush=True); os._exit(0)")]),
            ("conftest", &[("conftest.py", PASSES_ALL)]),
            ("settings", &[("pytest.ini", "[pytest]\naddopts = -p mine\n"), ("mine.py", PASSES_ALL)]),
            ("copy", &[("test_work.py", &empty_tests)]),
            ("package", &[("test_work/__init__.py", &empty_tests)]),
            ("framework", &[("pytest.py", "exit()"), ("unittest/__init__.py", "exit()"), ("records.py", "exit()")]),
            ("old-records", &[(".adjudge-tests", "event=passed\0id=test_work.py::T.test_1\0\0")]),
        ];
        for (student, files) in students {
            desk.write(&format!("class/{student}/work.py"), wrong);
            for (name, text) in files {
                desk.write(&format!("class/{student}/{name}"), text);
            }
        }
        let graded = desk.grade(&["p.yaml", "class"]).exits(1);
        assert_earn_nothing(&graded, &students.map(|(student, _)| student));
        assert_eq!(graded.verdicts("framework"), "WA WA WA");
    }
}

#[test]
fn fixtures_parameters_and_data_files_are_the_teachers_own() {
    need_framework!("pytest");
    let desk = desk(&[
        ("p.yaml", "reference: solution\ntests: {framework: pytest, files: [tests, words.txt]}"),
        ("solution/work.py", SOLUTION),
        ("words.txt", "ab"),
        ("tests/conftest.py", "import pytest\n@pytest.fixture\ndef word(): return open('words.txt').read()"),
        (
            "tests/test_a.py",
            "from work import double\ndef test_same(word, tmp_path, capsys): assert double(word) == 'abab'",
        ),
        (
            "tests/test_b.py",
            "import pytest\nfrom work import double, time\n@pytest.mark.parametrize('n', [1, 2])\n\
             def test_n(n): assert double(n) == n + n\ndef test_same(): pass\n@pytest.mark.xfail\ndef test_later(): assert 0",
        ),
    ]);
    write_class(
        &desk,
        "work.py",
        &[("chatty", "pass", "print('given', n); n = 2 if n == 1 else n"), ("partial", ", time", "")],
    );
    let graded = desk.grade(&["p.yaml", "class"]).exits(1);
    let failed = case(&graded, "chatty", "tests/test_b.py::test_n[1]");
    assert_eq!(failed["message"], "assert 4 == (1 + 1)\n +  where 4 = double(1)");
    assert_eq!(failed["stdout"], "given 1");
    // An import that fails costs only the file that has it.
    assert_eq!(graded.verdicts("partial"), "AC RE RE RE");
    assert!(crate::field(&graded, "partial", 1, "message").contains("cannot import name 'time'"));
}

#[test]
fn a_loop_in_one_classs_set_up_spares_the_other_class() {
    need!("python3");
    let desk = problem("unittest");
    desk.write(
        "test_work.py",
        "import unittest\nfrom work import double\nclass A(unittest.TestCase):\n    @classmethod\n    \
         def setUpClass(cls): double(2)\n    def test_a(self): pass\n    def test_b(self): pass\n\
         class B(unittest.TestCase):\n    def test_c(self): pass\n",
    );
    write_class(&desk, "work.py", &[("loops", "pass", LOOP), ("raises", "pass", "1 / 0")]);
    let graded = desk.grade(&["p.yaml", "class"]).exits(1);
    assert_eq!([graded.verdicts("loops"), graded.verdicts("raises")], ["TLE TLE AC", "RE RE AC"]);
    assert_eq!(
        case(&graded, "raises", "A.test_b")["message"],
        "the test could not start: ZeroDivisionError: division by zero"
    );
}

#[test]
fn a_pytest_plugin_in_libraries_is_loaded() {
    need_framework!("pytest");
    let desk = desk(&[
        ("p.yaml", "reference: solution\ntests: {framework: pytest, files: [test_work.py], libraries: [lib]}"),
        ("solution/work.py", SOLUTION),
        ("test_work.py", "from work import double\ndef test_1(three): assert double(three) == 6"),
        ("lib/numbers_plugin.py", "import pytest\n@pytest.fixture\ndef three(): return 3"),
        ("lib/numbers_plugin-1.dist-info/METADATA", "Name: numbers_plugin\nVersion: 1"),
        ("lib/numbers_plugin-1.dist-info/entry_points.txt", "[pytest11]\nnumbers = numbers_plugin"),
    ]);
    write_class(&desk, "work.py", &[("right", "pass", "pass")]);
    assert_eq!(desk.grade(&["p.yaml", "class"]).exits(0).verdicts("right"), "AC");
}
