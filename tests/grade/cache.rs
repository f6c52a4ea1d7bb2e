//! What a second run reuses, and what it must not.

use std::fs;
use std::process::Stdio;

use crate::support::{Desk, Finished};
use crate::{ECHO, echo_problem, need, wait_until, without_figures};

/// A `c` for each case that came from the cache, and an `r` for each that ran.
fn reuse(run: &Finished, submission: &str) -> String {
    run.result(submission)["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| if case["cached"] == true { 'c' } else { 'r' })
        .collect()
}

#[test]
fn only_a_new_case_or_an_edited_submission_runs_again() {
    let desk = echo_problem(2, "");
    desk.script("c/a", ECHO).script("c/b", "echo 1");
    let first = desk.grade(&["p.yaml", "c"]);
    let second = desk.grade(&["p.yaml", "c"]);
    assert_eq!([reuse(&first, "a"), reuse(&second, "a"), reuse(&second, "b")], ["rr", "cc", "cc"]);
    assert_eq!(without_figures(first.json()), without_figures(second.json()));

    desk.write("p.yaml", desk.read("p.yaml").replace("name: 1,", "name: renamed,") + "- {input: 3, expected: 3}\n")
        .script("c/b", "echo 2");
    let run = desk.grade(&["p.yaml", "c"]);
    assert_eq!([reuse(&run, "a"), reuse(&run, "b")], ["ccr", "rrr"]);
    assert_eq!(run.result("a")["cases"][0]["name"], "renamed");
    assert_eq!(reuse(&desk.grade(&["p.yaml", "c", "--no-cache"]), "a"), "rrr");
}

#[test]
fn whatever_decides_a_verdict_is_part_of_the_key() {
    let desk = Desk::new();
    desk.script("s", ECHO).script("check", "exit 0").write("in", "1\n").write("ans", "1\n");
    let grade = |settings: &str, flags: &[&str]| {
        desk.write("p.yaml", format!("{settings}\ncases: [{{input_file: in, expected_file: ans}}]"));
        let run = desk.grade(&[&["p.yaml", "s"], flags].concat());
        format!("{} {}", reuse(&run, "s"), run.verdicts("s"))
    };
    assert_eq!([grade("", &[]), grade("name: other", &[])], ["r AC", "c AC"]);
    for settings in [
        "checker: lines",
        "limits: {output: 1MiB}",
        "sandbox: {children: true}",
        "limits: {time_factors: {executable: 2}}",
    ] {
        assert_eq!(grade(settings, &[]), "r AC", "{settings}");
    }
    for flags in [["--time-limit", "3s"], ["--memory-limit", "1GiB"], ["--sandbox", "off"]] {
        assert_eq!(grade("", &flags), "r AC", "{flags:?}");
    }
    desk.write("ans", "2\n");
    assert_eq!(grade("", &[]), "r WA");
    desk.write("in", "2\n");
    assert_eq!(grade("", &[]), "r AC");
    let program = "checker: {program: check, protocol: testlib}";
    assert_eq!([grade(program, &[]), grade(program, &[])], ["r AC", "c AC"]);
    desk.script("check", "exit 1");
    assert_eq!(grade(program, &[]), "r WA");
    desk.script("check", "exit 3");
    assert_eq!([grade(program, &[]), grade(program, &[])], ["r JE", "r JE"]);
}

#[test]
fn a_build_is_reused_until_any_of_its_files_changes() {
    need!("gcc");
    let desk = Desk::new();
    let compiler = which::which("gcc").unwrap();
    desk.script(
        "bin/gcc",
        &format!(
            "case \"$*\" in *main.c*) echo built >> {};; esac; exec {} \"$@\"",
            desk.path("log").display(),
            compiler.display()
        ),
    );
    desk.write("c/a/main.c", "#include <stdio.h>\n#include \"n.h\"\nint main(void) { puts(N); }")
        .write("c/a/n.h", "#define N \"1\"");
    let grade = |input: u32| {
        desk.write("p.yaml", format!("cases: [{{input: {input}, expected: 1}}]"));
        let path = format!("{}:{}", desk.path("bin").display(), std::env::var("PATH").unwrap());
        let run =
            Finished::of(desk.command(&["grade", "p.yaml", "c", "--json", "-", "--sandbox", "off"]).env("PATH", path));
        (run.verdicts("a"), desk.read("log").lines().count())
    };
    let (verdict, calls) = grade(1);
    assert_eq!([(verdict, calls), grade(2)], [("AC".into(), calls), ("AC".into(), calls)]);
    desk.write("c/a/n.h", "#define N \"2\"");
    assert_eq!(grade(2), ("WA".into(), 2 * calls));
}

#[test]
fn a_killed_run_resumes() {
    let desk = echo_problem(4, "limits: {time: 60s}");
    let flag = desk.path("reached");
    desk.script(
        "s",
        &format!("read n; if [ $n = 3 ] && [ ! -e {0} ]; then : > {0}; exec sleep 5; fi; echo $n", flag.display()),
    );
    let args = ["grade", "p.yaml", "s", "-j", "1", "--sandbox", "off", "--json", "-"];
    let mut grader = desk.command(&args).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| flag.exists());
    grader.kill().unwrap();
    grader.wait().unwrap();
    assert_eq!(reuse(&desk.run(&args).exits(0), "s"), "ccrr");
}

#[test]
fn runs_share_one_cache() {
    let desk = echo_problem(30, "");
    let names = ["a", "b", "c", "d"];
    for name in names {
        desk.script(name, &format!("{ECHO} # {name}"));
    }
    let spawn = |name| {
        desk.command(&["grade", "p.yaml", name, "a"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    for grader in names.map(spawn) {
        let run = Finished::from_output(grader.wait_with_output().unwrap()).exits(0);
        assert!(!run.stdout.contains("the cache in"), "{}", run.stdout);
    }
    let run = desk.grade(&[&["p.yaml"], &names[..]].concat());
    assert_eq!(names.map(|name| reuse(&run, name)), names.map(|_| "c".repeat(30)));
}

#[test]
fn a_damaged_cache_is_rebuilt_and_never_believed() {
    let desk = echo_problem(3, "");
    desk.script("s", "echo 1");
    let store = desk.cache().join("store-1.sqlite");
    let forge = |bytes: Vec<u8>| {
        let at = bytes.windows(4).position(|window| window == b"\"WA\"").unwrap();
        [&bytes[..at], b"\"AC\"", &bytes[at + 4..]].concat()
    };
    let damages: [&dyn Fn(Vec<u8>) -> Vec<u8>; 3] =
        [&|_| b"not a database".repeat(100), &|bytes| bytes[..bytes.len() / 2].to_vec(), &forge];
    desk.grade(&["p.yaml", "s"]);
    for damage in damages {
        fs::write(&store, damage(fs::read(&store).unwrap())).unwrap();
        assert_eq!(desk.grade(&["p.yaml", "s"]).exits(1).says("was damaged").verdicts("s"), "AC WA WA");
        assert_eq!(reuse(&desk.grade(&["p.yaml", "s"]), "s"), "ccc");
    }
}

#[test]
fn a_cache_that_cannot_be_used_costs_only_a_warning() {
    let desk = echo_problem(1, "");
    fs::write(desk.cache(), "a file where the folder should be").unwrap();
    desk.script("s", ECHO).run(&["grade", "p.yaml", "s"]).exits(0).says("could not be used");
}

#[test]
fn the_cache_keeps_to_its_bound_and_can_be_cleared() {
    let desk = echo_problem(1, "");
    for number in 0..40 {
        desk.script(&format!("c/s{number}"), &format!("{ECHO} # {number} {}", "x".repeat(50_000)));
    }
    Finished::of(desk.command(&["grade", "p.yaml", "c"]).env("ADJUDGE_CACHE_SIZE", "512KiB")).exits(0);
    let size =
        || fs::read_dir(desk.cache()).unwrap().map(|entry| entry.unwrap().metadata().unwrap().len()).sum::<u64>();
    assert!((100 << 10..=520 << 10).contains(&size()), "{}", size());
    fs::write(desk.cache().join("mine"), "1").unwrap();
    desk.run(&["cache"]).exits(0).says("of at most 1 GiB");
    desk.run(&["cache", "clear"]).exits(0);
    assert_eq!(size(), 1);
}
