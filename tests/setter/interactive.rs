//! Interactors, and who is blamed in each order of failure.

use crate::need;
use crate::support::Desk;

const SPIN: &str = "i=0; while [ $i -lt 30000000 ]; do i=$((i+1)); done";
/// Accepts `yes` in reply to its question.
const ASK: &str = "echo question; read reply; [ \"$reply\" = yes ] && exit 42; exit 43";

fn talking(protocol: &str, interactor: &str) -> Desk {
    let desk = Desk::new();
    let settings = format!("interactor: {{program: talk, protocol: {protocol}, time: 1s}}\nlimits: {{time: 500ms}}");
    desk.write("p.yaml", format!("{settings}\ncases: [{{input: \"secret\\n\"}}]")).script("talk", interactor);
    desk
}

#[track_caller]
fn verdict(interactor: &str, submission: &str) -> String {
    let graded = talking("kattis", interactor).script("s", submission).grade(&["p.yaml", "s"]);
    let verdict = graded.verdicts("s");
    assert_eq!(graded.code == Some(3), verdict == "JE");
    verdict
}

#[test]
fn both_protocols_give_the_interactor_the_input() {
    for (protocol, accept, reject) in [("kattis", 42, 43), ("testlib", 0, 1)] {
        let talk = format!("read word < $1; read reply; [ $reply = $word ] && exit {accept}; exit {reject}");
        let desk = talking(protocol, &talk);
        let graded =
            desk.script("right", "echo secret").script("wrong", "echo no").grade(&["p.yaml", "right", "wrong"]);
        assert_eq!([graded.verdicts("right"), graded.verdicts("wrong")], ["AC", "WA"]);
    }
}

#[test]
fn a_rejection_outranks_what_the_submission_does_next() {
    assert_eq!(verdict(ASK, "read q; echo no; read more || exit 1"), "WA");
    assert_eq!(verdict(ASK, &format!("read q; echo no; {SPIN}")), "WA");
    assert_eq!(verdict(ASK, "i=0; while [ $i -lt 200000 ]; do echo no; i=$((i+1)); done"), "WA");
}

#[test]
fn a_wrong_move_before_a_crash_counts_however_slow_the_interactor_starts() {
    assert_eq!(verdict(&format!("sleep 1; {ASK}"), "echo no; exit 1"), "WA");
}

#[test]
fn a_submission_that_fails_first_keeps_its_own_verdict() {
    assert_eq!(verdict(ASK, "exit 1"), "RE");
    assert_eq!(verdict(ASK, SPIN), "TLE");
    assert_eq!(verdict("read reply || kill -SEGV $$", "exit 1"), "RE");
}

#[test]
fn a_submission_that_leaves_early_is_rejected_and_does_not_kill_the_interactor() {
    assert_eq!(verdict("read reply; echo late; echo later; exit 43", "exit 0"), "WA");
}

#[test]
fn acceptance_does_not_excuse_a_later_failure() {
    assert_eq!(verdict(ASK, "read q; echo yes; read more; exit 1"), "RE");
    assert_eq!(verdict(ASK, &format!("read q; echo yes; {SPIN}")), "TLE");
    assert_eq!(verdict(ASK, "read q; echo yes; read more; echo bye"), "AC");
}

#[test]
fn an_interactor_that_fails_first_is_a_judge_error() {
    assert_eq!(verdict("kill -SEGV $$", "read q || exit 1"), "JE");
    assert_eq!(verdict("read reply; exit 0", "echo yes"), "JE");
}

#[test]
fn an_interactor_that_hangs_is_a_judge_error() {
    assert_eq!(verdict("sleep 30", "read q"), "JE");
}

#[test]
fn both_sides_waiting_is_the_submission_s_timeout() {
    assert_eq!(verdict(ASK, "read q; read more"), "TLE");
}

#[test]
fn replies_that_are_never_read_do_not_jam_the_judge() {
    need!("python3");
    let desk = talking("kattis", "while read query; do echo \"a reply to $query\"; done; exit 43");
    desk.write("s.py", "for query in range(10**6):\n    print(query)\n");
    assert_eq!(desk.grade(&["p.yaml", "s.py"]).exits(1).verdicts("s.py"), "TLE");
}

#[test]
fn an_interactor_that_keeps_a_submission_waiting_is_to_blame() {
    let desk = talking("kattis", &format!("sleep 3; {ASK}"));
    desk.write("p.yaml", desk.read("p.yaml").replace("time: 1s", "time: 20s").replace("time: 500ms", "wall: 300ms"));
    desk.script("s", "read q; echo yes").grade(&["p.yaml", "s"]).exits(3).says("kept the submission waiting");
}

#[test]
fn a_submission_can_read_to_the_end_of_what_the_interactor_sends() {
    let talk = "echo 1; echo 2; exec >&-; read sum; [ $sum = 3 ] && exit 42; exit 43";
    assert_eq!(verdict(talk, "sum=0; while read n; do sum=$((sum + n)); done; echo $sum"), "AC");
}

#[test]
fn endless_queries_are_a_timeout_however_the_interactor_s_pauses_add_up() {
    need!("gcc");
    let desk = talking("kattis", "");
    let talk = "#include <stdio.h>\n#include <unistd.h>\n\
        int main(void) { int q; while (scanf(\"%d\", &q) == 1) { usleep(300); puts(\"no\"); fflush(stdout); } return 43; }";
    desk.write("talk.c", talk).write("p.yaml", desk.read("p.yaml").replace("program: talk", "program: talk.c"));
    let asking = |reading| {
        format!(
            "#include <stdio.h>\n\
             int main(void) {{ char reply[9]; for (int i = 0; i < 9999999; i++) {{ puts(\"1\"); fflush(stdout); {reading} }} }}"
        )
    };
    desk.write("flood.c", asking("")).write("patient.c", asking("scanf(\"%8s\", reply);"));
    let graded = desk.grade(&["p.yaml", "flood.c", "patient.c"]).exits(1);
    assert_eq!([graded.verdicts("flood.c"), graded.verdicts("patient.c")], ["TLE", "TLE"]);
}
