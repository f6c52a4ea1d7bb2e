//! A package's limits on compiling a submission and on validating its output.

use crate::{NEWER, need, timed_package};

#[test]
fn a_validator_past_a_stated_limit_is_a_judge_error() {
    need!("python3");
    let table = [
        ("validation_time: 1", "import time\nwhile time.process_time() < 1.6: pass", "of CPU time"),
        ("validation_memory: 64", "held = b'x' * (200 << 20)", "64 MiB"),
        ("validation_output: 1", "print('x' * 1100000)", "1 MiB"),
        (
            "validation_output: 1",
            "print('x' * 600000, file=sys.stderr)\nopen(sys.argv[3] + 'log', 'w').write('x' * 600000)",
            "1 MiB",
        ),
    ];
    for (limit, deed, words) in table {
        let desk = timed_package(NEWER, &["secret/1"]);
        desk.write("p/output_validator/check.py", format!("import sys\n{deed}\nsys.exit(42)\n"));
        desk.grade(&["p", "echo"]).exits(0);
        desk.write("p/problem.yaml", format!("{NEWER}limits: {{{limit}}}\n"))
            .grade(&["p", "echo"])
            .exits(3)
            .says(words);
    }
}

#[test]
fn a_build_past_a_stated_limit_is_a_compile_error() {
    let desk = timed_package(NEWER, &["secret/1"]);
    desk.script("s/run", crate::ECHO);
    // It fills 100 MB of memory, and then works for a second and a half.
    desk.script("s/build", "perl -e '$held = \"x\" x 1e8; 1 while (times)[0] < 1.5'");
    need!("perl");
    desk.grade(&["p", "s"]).exits(0);
    for (limit, words) in [("compilation_time: 1", "time limit of 1"), ("compilation_memory: 48", "memory limit of 48")]
    {
        desk.write("p/problem.yaml", format!("{NEWER}limits: {{{limit}}}\n"));
        assert_eq!(desk.grade(&["p", "s"]).exits(1).says(words).verdicts("s"), "CE");
    }
}

#[test]
fn an_output_limit_that_a_newer_package_states_covers_stderr() {
    need!("python3");
    for (settings, verdict) in
        [(format!("{NEWER}limits: {{output: 1}}"), "OLE"), (NEWER.into(), "AC"), ("limits: {output: 1}".into(), "AC")]
    {
        let desk = timed_package(&settings, &["secret/1"]);
        desk.write("s.py", "import sys\nprint(input(), ' ' * 600000)\nsys.stderr.write('x' * 600000)\n");
        assert_eq!(desk.grade(&["p", "s.py"]).verdicts("s.py"), verdict, "{settings}");
    }
}
