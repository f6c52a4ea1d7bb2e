//! Which timeouts `verify` waits for. A case that fails only after half the limit shows whether it had its full time.

use crate::{LEGACY, NEWER, SCORING, assert_lacks, need, package, solution, verify};

const LIMIT: [&str; 2] = ["--time-limit", "0.4"];
const CASES: [&str; 3] = ["secret/1", "secret/2", "secret/3"];

#[test]
fn after_a_clear_timeout_only_quick_failures_are_looked_for() {
    need!("python3");
    let desk = package(NEWER, &CASES);
    solution(&desk, "time_limit_exceeded/late.py", "TLE WA@0.2 TLE");
    verify(&desk, &LIMIT).exits(0).says("2 solutions (1 cut short after a timeout)");
    verify(&desk, &[LIMIT, ["--max-timeouts", "1"]].concat()).exits(0);
    verify(&desk, &[LIMIT, ["--max-timeouts", "2"]].concat()).exits(1).says("it gets WA on secret/2");
    // Neither what the cache now holds nor the number of threads changes what is found.
    verify(&desk, &[LIMIT, ["--jobs", "3"]].concat()).exits(0);

    let desk = package(NEWER, &CASES);
    solution(&desk, "time_limit_exceeded/quick.py", "TLE TLE RE");
    verify(&desk, &LIMIT).exits(1).says("it gets RE on secret/3");
}

#[test]
fn a_run_that_was_cut_short_is_no_timeout_for_a_later_grade() {
    need!("python3");
    let desk = package(NEWER, &CASES[..2]);
    solution(&desk, "time_limit_exceeded/a.py", "TLE AC@0.2");
    verify(&desk, &[LIMIT, ["--jobs", "1"]].concat()).exits(0);
    assert_eq!(desk.grade(&["p", LIMIT[0], LIMIT[1]]).verdicts("time_limit_exceeded/a.py"), "TLE AC");
}

#[test]
fn a_narrow_timeout_is_warned_of_only_if_no_case_is_clear_of_the_limit() {
    need!("python3");
    let desk = package(LEGACY, &CASES[..2]);
    solution(&desk, "time_limit_exceeded/clear.py", "AC@0.55 TLE");
    for flags in [&[][..], &["--fail-fast"], &["--case", "1"]] {
        assert_lacks(&verify(&desk, &[&LIMIT, flags].concat()).exits(0), "too close");
    }
    // `grade` stops this one before it finishes, and what it stores must not hide that it would.
    let desk = package(LEGACY, &CASES[..1]);
    solution(&desk, "time_limit_exceeded/near.py", "AC@0.65");
    desk.grade(&["p", LIMIT[0], LIMIT[1]]).exits(0);
    verify(&desk, &LIMIT).exits(0).says("in which time_limit_exceeded/near.py finishes");
}

#[test]
fn cases_that_can_change_a_score_or_that_must_pass_get_their_full_time() {
    need!("python3");
    let desk = package(SCORING, &["secret/a/1", "secret/a/2", "secret/b/3"]);
    desk.write("p/data/secret/a/test_group.yaml", "max_score: 30");
    desk.write("p/data/secret/b/test_group.yaml", "max_score: 70");
    let rules = "partially_accepted: {score: 70}\ntime_limit_exceeded/*: {secret/b: {permitted: [AC]}}";
    desk.write("p/submissions/submissions.yaml", rules);
    solution(&desk, "partially_accepted/b.py", "TLE TLE AC@0.15");
    solution(&desk, "time_limit_exceeded/b.py", "TLE AC WA@0.15");
    verify(&desk, &LIMIT).exits(1).says("time_limit_exceeded/b.py: it gets WA on secret/b/3").says("1 failure");
    solution(&desk, "time_limit_exceeded/b.py", "TLE AC AC");
    verify(&desk, &LIMIT).exits(0).says("as expected: 3 solutions (1 cut short after a timeout)");
}

#[test]
fn what_happens_only_past_the_limit_changes_no_verdict() {
    need!("python3");
    let desk = package(LEGACY, &CASES[..1]);
    let floods_late = "import time\nwhile time.process_time() < 0.65: pass\nprint('x' * (9 << 20))\n";
    verify(desk.write("p/submissions/time_limit_exceeded/floods.py", floods_late), &LIMIT).exits(0);
}
