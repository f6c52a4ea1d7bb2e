//! A queued run gives the report of a local one.

use rustix::process::Signal;
use serde_json::Value;

use crate::need_server;
use crate::rig::{BRISK, CASES, Rig, program};
use crate::server::eventually;
use crate::support::shipped;

#[test]
fn a_class_gets_the_local_report_with_each_policy() {
    need_server!("python3");
    let rig = Rig::new();
    rig.desk.write("class/c.py", "print(sum(map(int, input().split())))\n").write("class/d.c", "int main( {");
    rig.desk.write("class/e/essay.pdf", "%PDF-1.4").write("class/f.c", program("a + b", 0));
    rig.desk.write("class/g/main.py", "import part\n").write("class/g/part.py", "raise SystemExit(4)\n");
    rig.desk.write("class/h/one.c", program("a + b", 0)).write("class/h/two.c", program("a", 0));
    rig.desk.write("class/i/one.c", program("a", 0)).write("class/i/two.py", rig.desk.read("class/c.py"));
    rig.desk
        .write("class/j/main.py", "print(eval(input().replace(' ', open('sign.txt').read())))")
        .write("class/j/sign.txt", "+");
    let workers = [rig.worker(&[]), rig.worker(&[])];
    let queued = rig.compare(&["sum.yaml", "class"]).exits(1);
    let entries = ["h", "i", "j"].map(|row| queued.result(row)["program"]["entry"].clone());
    assert_eq!(entries, ["one.c", "two.py", "main.py"]);
    assert_eq!(["h", "i", "j"].map(|row| queued.result(row)["review"].as_array().unwrap().len()), [0, 1, 0]);
    assert_eq!(queued.verdicts("j"), "AC AC AC");
    assert_eq!([queued.verdicts("b.c"), queued.verdicts("c.py")], ["WA AC AC", "AC AC AC"]);
    let machine = &queued.result("a.c")["machines"][0];
    assert!(["host", "toolchain", "sandbox"].iter().all(|key| !machine[key].as_str().unwrap().is_empty()));
    assert_eq!(rig.compare(&["sum.yaml", "class", "--fail-fast"]).verdicts("b.c"), "WA SKIP SKIP");

    rig.desk.write("spin.c", "#include <time.h>\nint main(void) { while (clock() < 5 * CLOCKS_PER_SEC); }\n");
    let spun = rig.compare(&["sum.yaml", "spin.c", "--time-limit", "100ms", "--max-timeouts", "1"]);
    assert_eq!(spun.verdicts("spin.c"), "TLE SKIP SKIP");
    eventually(|| "the workers to tidy up".into(), || workers.iter().all(|worker| worker.is_tidy()).then_some(()));
}

#[test]
fn a_worker_keeps_results_unless_told_not_to() {
    need_server!();
    let rig = Rig::new();
    let _worker = rig.worker(&[]);
    let cached = |flags: &[&str]| {
        let run = rig.submit(&[&["sum.yaml", "class/a.c"], flags, &BRISK].concat()).finish().exits(0);
        run.json()["results"][0]["cases"][0]["cached"] == Value::Bool(true)
    };
    assert_eq!(
        [cached(&["--no-cache"]), cached(&[]), cached(&[]), cached(&["--no-cache"])],
        [false, false, true, false]
    );
}

#[test]
fn boards_checkers_and_the_reference_travel() {
    need_server!();
    let rig = Rig::new();
    let _worker = rig.worker(&[]);
    let boards = "cases:\n- {board: [[1, 2], [1, 1]], expected: -1}\n\
                  - {board: {size: 500, king: [499, 499], knights: [[0, 0]]}, expected: 334}\n";
    rig.desk.write("king.yaml", boards);
    rig.compare(&["king.yaml", &shipped("submissions/capture-the-king/accepted/bfs.c"), "--reference"]).exits(0);

    let checker = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); return n % 2 ? 43 : 42; }\n";
    let settings = "reference: class/b.c\nchecker: {program: even.c, protocol: kattis}\n";
    rig.desk.write("even.c", checker).write("even.yaml", format!("{settings}{CASES}"));
    let queued = rig.compare(&["even.yaml", "class/a.c", "--reference"]);
    assert_eq!([queued.verdicts("class/a.c"), queued.verdicts("reference")], ["WA AC AC", "AC AC AC"]);

    rig.desk.write("even.c", "int main(void) { return 1; }\n");
    rig.compare(&["even.yaml", "class/a.c"]).exits(3);
}

#[test]
fn one_submission_is_cut_into_stretches() {
    need_server!();
    let rig = Rig::new();
    let cases: String = (0..50).map(|a| format!("- {{input: '{a} 2', expected: {}}}\n", a + 2)).collect();
    rig.desk.write("many.yaml", format!("cases:\n{cases}")).write("broken.c", "int main( {");
    let worker = rig.worker(&["-j2"]);
    assert!(rig.compare(&["many.yaml", "class/b.c"]).verdicts("class/b.c").starts_with("WA WA AC WA"));
    assert_eq!(worker.count("taken"), 3);
    assert_eq!(rig.compare(&["many.yaml", "broken.c"]).result("broken.c")["verdict"], "CE");
}

#[test]
fn two_runs_at_once_each_get_their_own_results() {
    need_server!();
    let rig = Rig::new().slowed(400);
    rig.desk.write("other/sum.yaml", CASES.replace("expected: 3", "expected: 2"));
    let worker = rig.worker(&["-j2"]);
    let mut first = rig.submit_class();
    let _worker = worker.once_it_says("job 0: taken");
    let second = rig.submit(&[&["other/sum.yaml", "class"], &BRISK[..]].concat()).finish();
    let first = first.finish();
    assert!(!first.stderr.contains("again"), "{}", first.stderr);
    assert_eq!([first.verdicts("b.c"), second.verdicts("b.c")], ["WA AC AC", "AC AC AC"]);
    rig.assert_as_local(&first, &["sum.yaml", "class"]);
    rig.assert_as_local(&second, &["other/sum.yaml", "class"]);
}

#[test]
fn ctrl_c_gives_what_had_finished_and_stops_the_workers_jobs() {
    need_server!();
    let rig = Rig::new();
    rig.desk.write("class/b.c", program("a + b", 20_000)).write("class/c.c", program("b + a", 0));
    let worker = rig.worker(&[]);
    let mut run = rig.submit_class();
    let worker = worker.once_it_says("job 1: taken");
    // The result of the first job is stored by now, and the pause lets it arrive.
    std::thread::sleep(std::time::Duration::from_secs(1));
    run.signal(Signal::INT);
    let run = run.finish().exits(130);
    assert_eq!([run.verdicts("a.c"), run.verdicts("b.c")], ["AC AC AC", "SKIP SKIP SKIP"]);
    assert!(run.result("c.c")["score"].is_null() && rig.streams().is_empty());
    assert_eq!(worker.once_it_says("job 1: handed back: its run is over").count("job 2"), 0);
}

#[test]
fn coursework_gets_the_local_report() {
    need_server!("python3", "gcc");
    let rig = Rig::new();
    let _worker = rig.worker(&[]);
    let examples = shipped("examples/coursework");
    rig.compare(&[&examples, "--reference"]).exits(0);

    // Only the submitter has the reference, which shows whose fault a failure is.
    rig.desk.run(&["init", "p", "--example", "teacher-main"]).exits(0);
    rig.desk.write("stats.c", rig.desk.read("p/submissions/accepted/largest/stats.c")).write("p/stats.h", "#error");
    assert_eq!(rig.compare(&["p", "stats.c"]).exits(3).verdicts("stats.c"), "JE JE JE");
}

#[test]
fn unit_tests_libraries_and_rules_travel_with_their_problem() {
    need_server!("python3");
    let rig = Rig::new();
    let tests = "import unittest, aid, work\nclass T(unittest.TestCase):\n    def test(self): self.assertEqual(work.f(), aid.ONE)";
    let problem =
        "reference: work.py\nrules: {forbid: sum}\ntests: {framework: unittest, files: [t.py], libraries: [lib]}";
    rig.desk
        .write("p.yaml", problem)
        .write("t.py", tests)
        .write("lib/aid.py", "ONE = 1")
        .write("work.py", "def f(): return 1");
    rig.desk.write("own/a.py", "def f(): return sum([1])").write("own/b.py", "def f(): return 2");
    let _worker = rig.worker(&[]);
    let queued = rig.compare(&["p.yaml", "own", "--reference"]).exits(1);
    assert_eq!(["a.py", "b.py", "reference"].map(|row| queued.verdicts(row)), ["AC", "WA", "AC"]);
    assert_eq!(queued.result("a.py")["broken_rules"][0]["place"], "a.py:1");
}

#[test]
fn warnings_and_memory_errors_come_back_from_a_worker() {
    need_server!("gcc");
    let rig = Rig::new();
    rig.desk.write("p.yaml", "memory_errors: fail\ncases: [{input: 1, expected: ''}]");
    rig.desk.write("s.c", "int f() {} int main(int n) { int a[1] = {0}; return a[n] > 0; }");
    let _worker = rig.worker(&[]);
    rig.compare(&["p.yaml", "s.c"]).exits(1).says("memory error at s.c:1").says("return-type");
}
