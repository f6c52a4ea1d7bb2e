//! What packages expect of their example solutions.

use crate::support::{Desk, Finished};
use crate::{LEGACY, NEWER, need, timed_package};

/// Writes a solution that gets these verdicts on the cases whose names end in 1, 2 and so on.
fn solution(desk: &Desk, name: &str, verdicts: &str) {
    let deed = |verdict| match verdict {
        "AC" => "print(line)",
        "WA" => "print('no')",
        "RE" => "raise SystemExit(5)",
        "MLE" => "b'x' * (200 << 20)",
        _ => "import time\\nwhile time.process_time() < 3: pass",
    };
    let deeds: Vec<_> = verdicts.split(' ').map(|verdict| format!("\"{}\"", deed(verdict))).collect();
    let source = format!("line = input()\nexec([{}][int(line[-1]) - 1])\n", deeds.join(", "));
    desk.write(&format!("p/submissions/{name}"), source);
}

/// The names of the examples that did not do as expected.
fn surprises(graded: &Finished) -> Vec<String> {
    let results = graded.json()["results"].as_array().unwrap().clone();
    let failed = results.iter().filter(|result| result["passed"] == false);
    failed.map(|result| result["submission"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn each_version_has_its_own_rules_for_the_folders() {
    need!("python3");
    let in_both = ["accepted/wrong.py", "brute_force/wrong.py", "rejected/right.py"];
    let in_newer = ["run_time_error/wrong_first.py", "time_limit_exceeded/wrong_first.py", "wrong_answer/crashes.py"];
    for (settings, mut unexpected) in [(LEGACY, in_both.to_vec()), (NEWER, [&in_both[..], &in_newer].concat())] {
        let desk = timed_package(&format!("{settings}limits: {{memory: 64}}"), &["secret/1", "secret/2"]);
        for (name, verdicts) in [
            ("accepted/folder/main.py", "AC AC"),
            ("accepted/wrong.py", "AC WA"),
            ("brute_force/crashes.py", "AC RE"),
            ("brute_force/wrong.py", "WA RE"),
            ("rejected/crashes.py", "RE AC"),
            ("rejected/right.py", "AC AC"),
            ("run_time_error/memory.py", "MLE AC"),
            ("run_time_error/wrong_first.py", "WA RE"),
            ("time_limit_exceeded/wrong_first.py", "WA TLE"),
            ("wrong_answer/crashes.py", "WA RE"),
        ] {
            solution(&desk, name, verdicts);
        }
        let graded = desk.grade(&["p", "--time-limit", "1"]).exits(1).says("only AC or WA is permitted");
        unexpected.sort();
        assert_eq!(surprises(&graded), unexpected);
        let expected = ["run_time_error/memory.py", "rejected/crashes.py"].map(|name| graded.result(name));
        assert_eq!(expected.map(|result| result["expected_verdict"].clone()), ["RE", "RE"]);
        assert_eq!(graded.verdicts("accepted/folder"), "AC AC");
    }
}

#[test]
fn strays_and_other_languages_are_skipped_with_a_note() {
    need!("python3");
    let desk = timed_package(LEGACY, &["secret/1"]);
    solution(&desk, "accepted/a.py", "AC");
    let strays =
        ["x.py", "accepted/README", "accepted/a.exe", "accepted/a.py.disabled", "accepted/a.unknown", "odd/a.py"];
    for stray in strays.iter().chain(&["accepted/.gitkeep", "accepted/a.zig"]) {
        desk.write(&format!("p/submissions/{stray}"), "text\n");
    }
    desk.write("p/submissions/accepted/old.py", "print raw_input()\n");
    for arguments in [&["p"][..], &["p", "p/submissions"]] {
        let graded = desk.grade(arguments).exits(0);
        let graded = strays.iter().fold(graded, |graded, name| graded.says(&format!("submissions/{name} is skipped")));
        let verdicts = ["accepted/a.py", "accepted/a.zig", "accepted/old.py"].map(|name| graded.verdicts(name));
        assert_eq!(verdicts, ["AC", "SKIP", "SKIP"]);
        assert_eq!(graded.json()["results"].as_array().unwrap().len(), 3);
    }
}

#[test]
fn submissions_yaml_adds_rules_by_pattern_group_and_score() {
    need!("python3");
    let desk = timed_package(&format!("{NEWER}type: scoring"), &["secret/a/1", "secret/b/2"]);
    desk.write("p/data/secret/a/test_group.yaml", "max_score: 30")
        .write("p/data/secret/b/test_group.yaml", "max_score: 70");
    let rules = "
wrong_answer: {permitted: [AC, WA, RTE]}
own/{first,second}.py:
  secret/a: {permitted: [AC], score: 30}
  secret/*/2: {required: [WA]}
own/score*: {score: [25, 35]}
accepted/two: {language: python3, entrypoint: start.py}
";
    desk.write("p/submissions/submissions.yaml", rules);
    for (name, verdicts) in [
        ("wrong_answer/crashes.py", "WA RE"),
        ("own/first.py", "AC WA"),
        ("own/second.py", "WA WA"),
        ("own/score_30.py", "AC RE"),
        ("own/score_70.py", "WA AC"),
        ("accepted/two/main.py", "WA WA"),
        ("accepted/two/start.py", "AC AC"),
        ("partially_accepted/half.py", "AC WA"),
        ("partially_accepted/none.py", "WA WA"),
        ("partially_accepted/whole.py", "AC AC"),
    ] {
        solution(&desk, name, verdicts);
    }
    assert_eq!(
        surprises(&desk.grade(&["p"]).exits(1).says("it scores 70, and should score from 25 to 35")),
        ["own/score_70.py", "own/second.py", "partially_accepted/none.py", "partially_accepted/whole.py"]
    );
}
