//! Programs that behave as those written with testlib.h do.

use serde_json::json;

use crate::support::{Desk, assert_refused};
use crate::{ECHO, need, of_cases};

/// Like testlib's own sample, it accepts any reply and leaves that in its output file.
fn relaying(checker: &str, case: &str) -> Desk {
    let desk = Desk::new();
    let settings = "reference: right\ninteractor: {program: relay, protocol: testlib}";
    desk.write("p.yaml", format!("{settings}\n{checker}\ncases:\n  - input: \"1 2\\n\"\n{case}"));
    desk.script("relay", "cat $1; read reply; echo $reply > $2; echo ok 1 query >&2");
    desk.script("right", "read a b; echo $((a + b))").script("wrong", "read a b; echo 4");
    desk.script("check", "read got < $2; read want < $3; [ $got = $want ] || { echo wrong answer $got >&2; exit 1; }");
    desk
}

/// The verdicts of the right program and of the wrong one, and the kinds of review that the wrong one needs.
fn outcome(desk: &Desk) -> String {
    let graded = desk.grade(&["p.yaml", "right", "wrong"]);
    let review = graded.result("wrong")["review"].as_array().unwrap().clone();
    let kinds = review.iter().map(|review| review["kind"].as_str().unwrap().to_owned());
    [graded.verdicts("right"), graded.verdicts("wrong")].into_iter().chain(kinds).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_checker_judges_what_the_interactor_wrote() {
    let program = "checker: {program: check, protocol: testlib}";
    for (checker, written) in [("checker: tokens", "expected: 3"), (program, r#"expected: "3\n""#)] {
        let desk = relaying(checker, "");
        desk.grade(&["p.yaml", "right"]).exits(2).says("`adjudge regen` writes it");
        desk.run(&["regen", "p.yaml"]).exits(0);
        assert!(desk.read("p.yaml").contains(written), "{}", desk.read("p.yaml"));
        assert_eq!(outcome(&desk), "AC WA");
        desk.run(&["verify", "p.yaml"]).exits(0).says("current: 1 answer");
        desk.run(&["stress", "p.yaml", "wrong", "--save", "found.yaml"]).exits(1);
        assert_eq!(desk.grade(&["found.yaml", "wrong"]).verdicts("wrong"), "WA");
    }
}

#[test]
fn without_a_stated_checker_the_guess_is_flagged_and_can_be_overruled() {
    assert_eq!(outcome(&relaying("", "    expected: 3")), "AC WA checker");
    assert_eq!(outcome(&relaying("", "")), "AC AC checker");
    assert_eq!(outcome(&relaying("checker: none", "    expected: 3")), "AC AC");
    assert_eq!(outcome(relaying("", "    expected: 3").script("relay", "cat $1; read reply")), "AC AC");
}

#[test]
fn a_kattis_interactor_has_no_checker_after_it() {
    let problem = "interactor: {program: relay, protocol: kattis}\nchecker: lines\ncases: [{input: a}]";
    assert_refused(&relaying("", ""), "p.yaml", &[(problem, "gives the verdict itself")]);
}

#[test]
fn partial_correctness_is_a_percentage_whatever_its_exit_code_means_otherwise() {
    let desk = Desk::new();
    desk.write("p.yaml", "checker: {program: check, protocol: testlib}\ncases: [{input: a, expected: a}]")
        .script("s", ECHO);
    let table = [
        ("partially correct (0) none", 0, "WA", json!(0.0)),
        ("partially correct (1) few", 1, "AC", json!(1.0)),
        ("partially correct (3) few", 3, "AC", json!(3.0)),
        ("a trace partially correct (7) few", 7, "AC", json!(7.0)),
        ("partially correct (40) some", 90, "AC", json!(40.0)),
        ("partially correct (200) more", 200, "JE", json!(null)),
        ("wrong answer found partially correct (1) ", 1, "WA", json!(0.0)),
        ("points points_info=a", 7, "JE", json!(null)),
    ];
    for (said, code, verdict, score) in table {
        let graded = desk.script("check", &format!("echo '{said}' >&2; exit {code}")).grade(&["p.yaml", "s"]);
        assert_eq!((&*graded.verdicts("s"), &graded.result("s")["score"]), (verdict, &score), "{said}");
    }
}

#[test]
fn arguments_that_testlib_refuses_are_explained() {
    let desk = Desk::new();
    desk.write(
        "p.yaml",
        "checker: {program: check, protocol: testlib, arguments: -a 1}\ncases: [{input: a, expected: a}]",
    );
    desk.script("check", "echo FAIL Program must be run with the following arguments >&2; exit 3").script("s", ECHO);
    desk.grade(&["p.yaml", "s"]).exits(3).says("leave out `arguments`");
}

#[test]
fn a_program_of_one_file_finds_the_headers_that_it_includes() {
    need!("gcc");
    let desk = Desk::new();
    let settings = "checker: {program: files/check.c, protocol: testlib}\nvalidator: files/valid.c\ngenerators: {one: files/one.c}";
    desk.write("p/problem.yaml", format!("{settings}\ncases: [{{generate: one, expected: 1}}]"));
    desk.write("p/files/beside.h", "#include \"inner.h\"\n").write("p/files/inner.h", "#define CODE 0\n");
    desk.write("p/top.h", "#define CODE 0\n").write("p/lib/up.h", "#include <stdio.h>\n#define CODE 0\n");
    for (name, header) in [("check", "\"beside.h\""), ("valid", "<top.h>"), ("one", "\"../lib/up.h\"")] {
        let deed = if name == "one" { "puts(\"1\");" } else { "" };
        desk.write(
            &format!("p/files/{name}.c"),
            format!("#include {header}\nint main(void) {{ {deed} return CODE; }}\n"),
        );
    }
    desk.script("s", ECHO).grade(&["p", "s"]).exits(0);
    desk.run(&["verify", "p"]).exits(0).says("valid: 1 input");
    let graded = desk.write("p/files/inner.h", "#define CODE 1\n").grade(&["p", "s"]).exits(1);
    assert_eq!(of_cases(&graded.result("s"), "cached"), ["false"]);
}

#[test]
fn regen_keeps_the_blanks_that_the_checker_after_an_interactor_minds() {
    let desk = relaying("checker: exact", "");
    desk.run(&["regen", "p.yaml"]).exits(0);
    assert_eq!(outcome(&desk), "AC WA");
}
