//! Settings that name a language or hold arguments, and the size of a case's files.

use crate::support::{Desk, Finished};
use crate::{ECHO, LEGACY, NEWER, need, timed_package};

const ONE_CASE: &str = "cases: [{input: a, expected: a}]\n";
const SHELL: &str = "shell: {name: Shell, extensions: [shl], tool: [bash], run: '{tool} {entry}'}\n";

#[test]
fn a_time_factor_may_name_a_language_by_an_alias_or_its_tool() {
    need!("python3");
    let desk = Desk::new();
    desk.write("slow.py", "import time\nwhile time.process_time() < 0.3:\n    pass\nprint(input())\n");
    for (name, verdict) in [("python3", "AC"), ("py", "AC"), ("c", "TLE")] {
        desk.write("p.yaml", format!("limits: {{time: 100ms, time_factors: {{{name}: 50}}}}\n{ONE_CASE}"));
        let finished = desk.grade(&["p.yaml", "slow.py"]);
        assert_eq!(finished.verdicts("slow.py"), verdict, "{name}");
        assert!(!finished.stderr.contains("known language"), "{}", finished.stderr);
    }
}

#[test]
fn every_setting_warns_of_an_unknown_language() {
    let desk = timed_package(&format!("{NEWER}languages: [executable, pyhton]\n"), &["secret/1"]);
    desk.write("p/include/jaav/Extra.java", "class Extra {}").write("p/include/default/note.h", "");
    desk.write("p/submissions/submissions.yaml", "accepted/*: {language: rsut}\n");
    let finished = desk.grade(&["p", "echo"]).exits(0).says("problem.yaml:3").says("submissions.yaml:1");
    for (typed, meant) in [("pyhton", "python"), ("jaav", "java"), ("rsut", "rust")] {
        let warning = format!("`{typed}` is not a known language; did you mean `{meant}`?");
        assert!(finished.stderr.contains(&warning), "{}", finished.stderr);
    }
    assert!(!finished.stderr.contains("`default`"), "{}", finished.stderr);
    desk.write("q.yaml", format!("limits: {{time_factors: {{pyhton: 2}}}}\n{ONE_CASE}"));
    desk.grade(&["q.yaml", "echo"]).exits(0).says("q.yaml:1").says("did you mean `python`?");
}

#[test]
fn a_further_language_reaches_packages_and_plain_folders() {
    need!("bash");
    let desk = timed_package(LEGACY, &["secret/1"]);
    desk.write("more.yaml", SHELL).write("p/submissions/accepted/echo.shl", ECHO);
    desk.grade(&["p", "--languages", "more.yaml"]).exits(0).says("accepted/echo.shl");

    desk.write("plain/1.in", "a\n").write("plain/solution.shl", ECHO);
    Finished::of(desk.command(&["regen", "plain"]).env("ADJUDGE_LANGUAGES", "more.yaml")).exits(0);
    assert_eq!(desk.read("plain/1.out"), "a\n");
}

#[test]
fn a_list_of_arguments_keeps_what_one_line_loses() {
    let desk = Desk::new();
    desk.script("echo", ECHO).script("check", r#"[ "$4|$5" = '\d+|a b' ] && exit 42; exit 43"#);
    for (arguments, verdict) in [(r"['\d+', a b]", "AC"), (r#"'"\d+" a\ b'"#, "AC"), (r#"'\d+ "a b"'"#, "WA")] {
        desk.write(
            "p.yaml",
            format!("checker: {{program: check, protocol: kattis, arguments: {arguments}}}\n{ONE_CASE}"),
        );
        let finished = desk.grade(&["p.yaml", "./echo"]);
        assert_eq!(finished.verdicts("./echo"), verdict, "{arguments}");
        assert_eq!(finished.stderr.contains(r"['\d+']"), verdict == "WA");
    }
    desk.write("p.yaml", format!("validator: {{program: check, protocol: kattis, arguments: [[a]]}}\n{ONE_CASE}"));
    desk.grade(&["p.yaml", "./echo"]).exits(2).says("p.yaml:1").says("each argument should be a single value");
}

#[test]
fn a_generator_call_that_loses_a_backslash_gets_a_warning() {
    let desk = Desk::new();
    desk.script("echo", ECHO).script("say", "echo \"$1\"");
    desk.write("p.yaml", "generators: {say: say}\ncases:\n- generate: say \\d\n  expected: d\n");
    desk.grade(&["p.yaml", "./echo"]).exits(0).says("p.yaml:3").says("loses a backslash").says("quote the word");
}

#[test]
fn a_case_file_over_the_limit_is_refused_when_the_problem_is_loaded() {
    for (problem, large) in [("p", "p/data/secret/1.in"), ("p", "p/data/secret/1.ans")]
        .into_iter()
        .chain(["q.yaml", "plain"].into_iter().flat_map(|problem| [(problem, "plain/1.in"), (problem, "plain/1.out")]))
    {
        let desk = timed_package(LEGACY, &["secret/1"]);
        desk.write("plain/1.in", "a\n").write("plain/1.out", "a\n");
        desk.write("q.yaml", "cases: [{input_file: plain/1.in, expected_file: plain/1.out}]\n");
        // The file is sparse, and takes no room.
        std::fs::File::create(desk.path(large)).unwrap().set_len((2 << 30) + 1).unwrap();
        desk.grade(&[problem, "./echo"])
            .exits(2)
            .says(&format!("{large} cannot be read: it is over the limit of 2 GiB"));
    }
}
