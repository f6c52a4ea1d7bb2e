//! Which entry of the table a program gets, and which tools are looked at.

use std::os::unix::fs::symlink;

use crate::*;

/// Grades the class where only these tools are on `PATH`, with whatever the desk has in `bin`.
fn grade_with_only(desk: &Desk, tools: &[&str]) -> Finished {
    std::fs::create_dir_all(desk.path("bin")).unwrap();
    for tool in tools.iter().filter(|tool| !desk.path("bin").join(tool).exists()) {
        symlink(which::which_in(tool, Some("/usr/bin:/bin"), "/").unwrap(), desk.path("bin").join(tool)).unwrap();
    }
    Finished::of(desk.command(&["grade", "--json", "-", "problem.yaml", "class"]).env("PATH", desk.path("bin")))
}

#[test]
fn source_in_a_known_language_that_cannot_run_here_is_never_a_compile_error() {
    let extensions =
        "go cs ts kt hs rb php pl sh ml R rkt scm lisp f90 adb erl exs clj sml d nim vb groovy m asm awk tcl";
    let desk = class(&[]);
    for extension in extensions.split(' ') {
        desk.write(&format!("class/{extension}/main.{extension}"), "answer 42\n");
    }
    let graded = grade_with_only(&desk, &[]).exits(3);
    for extension in extensions.split(' ') {
        let result = graded.result(extension);
        assert!(result["verdict"] == "JE" && text_of(&result).contains("install"), "{result}");
    }
}

#[test]
fn a_missing_runtime_is_named() {
    let desk = class(&[student("a", "JE", &[("main.ts", "console.log(42)")])]);
    desk.script("bin/tsc", "echo Version 5.0");
    grade_with_only(&desk, &[]).exits(3).says("`node` was not found; for TypeScript, install Node.js");
}

#[test]
fn a_tool_that_no_program_needs_is_never_started() {
    need!("perl");
    let desk = class(&[student("a", "AC", &[("main.pl", "print 42")])]);
    for tool in "go dotnet mcs tsc node kotlinc javac ghc ruby php ocamlopt Rscript pypy3 python3 gcc".split(' ') {
        desk.script(&format!("bin/{tool}"), &format!("echo {tool} >>'{}'", desk.path("started").display()));
    }
    grade_with_only(&desk, &["perl"]).exits(0);
    assert!(!desk.path("started").exists(), "{}", desk.read("started"));
    desk.write("class/b/main.rb", "puts 42");
    grade_with_only(&desk, &["perl"]);
    assert!(desk.read("started").lines().all(|tool| tool == "ruby"));
}

#[test]
fn a_whole_entry_takes_nothing_from_the_built_in_one() {
    // Go's own entry would ask this tool for `env GOROOT` and build with it, and Perl's would have `.pl`.
    let table = "go: {tool: [sh], version: '', run: '{tool} {entry}'}\n\
                 prolog: {extensions: [pl], tool: [sh], version: '', run: '{tool} {entry}'}\n";
    let desk =
        class(&[student("a", "AC", &[("main.go", "echo 42$GOPROXY")]), student("b", "AC", &[("main.pl", "echo 42")])]);
    let graded = grade(desk.write("table.yaml", table), &["--languages", "table.yaml"]).exits(0);
    assert_eq!(["a", "b"].map(|name| graded.result(name)["language"].clone()), ["go", "prolog"]);
}

#[test]
fn pypy_runs_only_what_asks_for_it() {
    need!("python3", "pypy3");
    let source = "print(42)\n";
    let desk = class(&[
        student("plain", "AC", &[("main.py", source)]),
        student("line", "AC", &[("main.py", &format!("#!/usr/bin/env pypy3\n{source}"))]),
    ]);
    let languages = |graded: Finished| ["plain", "line"].map(|name| text_of(&graded.result(name)["language"])).concat();
    assert_eq!(languages(grade(&desk, &[]).exits(0)), "python\npypy\n");
    desk.write("problem.yaml", format!("{PROBLEM}languages: [pypy3]"));
    assert_eq!(languages(grade(&desk, &[]).exits(0)), "pypy\npypy\n");
    // Where PyPy is missing, `pypy3` is a name of Python, and only `pypy` insists.
    assert_eq!(languages(grade_with_only(&desk, &["python3"]).exits(0)), "python\npython\n");
    desk.write("problem.yaml", format!("{PROBLEM}languages: [pypy]"));
    grade_with_only(&desk, &["python3"]).exits(3).says("install PyPy");
}

#[test]
fn pypy_calls_a_function() {
    need!("pypy3");
    let problem = "languages: [pypy]\nlimits: {time: 20s}\nsignature: 'twice(a: int[]) -> int[]'\n\
                   cases: [{args: {a: [21]}, expected: [42]}]";
    let source = "class Solution:\n    def twice(self, a: List[int]): return [n * 2 for n in a]\n";
    check_on(problem, "pypy", &[], &[student("a", "AC", &[("main.py", source)])]);
}

#[test]
fn own_maps_opens_that_one_file_of_proc() {
    let program = "read -r line </proc/self/maps || exit 1\nfor other in self/environ 1/maps 1/cmdline $PPID/maps; do\n\
                   ! true </proc/$other || exit 2\ndone\necho 42\n";
    let desk = class(&[student("a", "AC", &[("main.demo", program)])]);
    for (own_maps, said) in [(true, "1 AC"), (false, "exit code 1")] {
        let entry =
            format!("{{extensions: [demo], tool: [sh], version: '', run: '{{tool}} {{entry}}', own_maps: {own_maps}}}");
        desk.write("table.yaml", format!("demo: {entry}"));
        let graded = desk.grade(&["problem.yaml", "class", "--languages", "table.yaml", "--sandbox", "landlock"]);
        if graded.stdout.is_empty() {
            support::skip(&graded.stderr);
            return;
        }
        graded.says(said);
    }
}

#[test]
fn only_a_source_in_which_main_is_found_is_a_start() {
    let desk = class(&[student("a", "WA", &[("aid.demo", "echo 42"), ("work.demo", "echo 41 # start")])]);
    let table = "demo: {extensions: [demo], main: '# start', tool: [sh], version: '', run: '{tool} {entry}'}";
    assert_eq!(grade(desk.write("table.yaml", table), &["--languages", "table.yaml"]).verdicts("a"), "WA");
}
