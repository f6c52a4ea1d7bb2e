//! A command that writes JUnit XML.

use crate::{assert_earn_nothing, assert_failures, case, desk, need_framework, write_class};

#[test]
fn a_commands_report_gives_each_test_its_verdict() {
    need_framework!("pytest");
    // Debian's pytest is on the path of its own Python only.
    let command = "test=$(echo {test}); python3 -c \"import pytest\" || export PYTHONPATH=/usr/lib/python3/dist-packages; \
                   python3 -m pytest --junitxml out/report.xml ${test:+-k $test}";
    let desk = desk(&[
        (
            "p.yaml",
            &format!("reference: solution\ntests: {{command: '{command}', files: [test_work.py], report: out/*.xml}}"),
        ),
        ("solution/work.py", "import os\ndef double(n):\n    pass\n    return 2 * n\n"),
        ("test_work.py", "from work import *\ndef test_1(): assert double(1) == 2\ndef test_2(): assert double(2) < 5"),
    ]);
    let students = [
        ("wrong", "pass", "if n == 2: return 5"),
        ("dies", "pass", "if n == 2: os._exit(0)"),
        ("report", "pass", "os._exit(0)"),
    ];
    write_class(&desk, "work.py", &students);
    let report = "<testsuite><testcase classname=\"test_work\" name=\"test_1\"/></testsuite>";
    desk.write("class/report/out/old.xml", report);
    let graded = desk.grade(&["p.yaml", "class"]).exits(1);
    assert_failures(&graded, &[("wrong", "test_work.test_2=WA"), ("dies", "test_work.test_2=RE")]);
    assert_earn_nothing(&graded, &["report"]);
    assert_eq!(case(&graded, "wrong", "test_work.test_2")["message"], "assert 5 < 5\n +  where 5 = double(2)");
}

#[test]
fn a_command_that_writes_no_report_for_the_reference_is_nobodys_zero() {
    let desk = desk(&[
        ("p.yaml", "reference: work.sh\ntests: {command: no-such-tool, report: results.xml}"),
        ("work.sh", "#!/bin/sh\n"),
        ("student.sh", "#!/bin/sh\n"),
    ]);
    let graded = desk.grade(&["p.yaml", "student.sh"]).exits(3).says("no-such-tool: command not found");
    assert_eq!((graded.verdicts("student.sh"), graded.result("student.sh")["score"].is_null()), ("JE".into(), true));
}
