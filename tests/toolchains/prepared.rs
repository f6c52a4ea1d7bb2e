//! What a language prepares once for all its builds.

use std::path::PathBuf;

use crate::*;

/// Every file that `prepare` commands have left in the cache.
fn prepared_files(desk: &Desk) -> Vec<(PathBuf, Vec<u8>)> {
    let found = walkdir::WalkDir::new(desk.cache()).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = found.filter(|it| it.file_type().is_file() && it.path().to_string_lossy().contains("/prepared-"));
    files.map(|it| (it.path().to_owned(), std::fs::read(it.path()).unwrap())).collect()
}

/// Its programs are shell scripts that run as they are built, with the prepared folder as `$1`.
fn table(prepare: &str) -> String {
    format!(
        "demo:\n  extensions: [demo]\n  tool: [sh]\n  version: ''\n  files: {{prepare.sh: '{prepare}'}}\n  \
         prepare: '{{tool}} {{out}}/prepare.sh {{out}}'\n  build: '{{tool}} {{entry}} {{prepared}} {{out}}'\n  \
         run: 'cat {{out}}/answer'\n"
    )
}

#[test]
fn it_is_made_once_from_no_students_file_and_no_build_can_change_it() {
    let writes = "echo 1 >$1/answer; echo 1 >$1/planted; rm -f $1/answer; cat $1/answer >$2/answer";
    let desk = class(&[
        student("a", "AC", &[("own.demo", writes)]),
        student("b", "AC", &[("own.demo", &format!("{writes} # b"))]),
    ]);
    desk.write("table.yaml", table("echo 42 >$1/answer; find .. >$1/seen; echo $$ $1 >$1/maker"));
    grade(&desk, &["--languages", "table.yaml"]).exits(0);
    let made = prepared_files(&desk);
    let names: Vec<_> = made.iter().map(|(path, _)| path.file_name().unwrap()).collect();
    assert_eq!(names, ["answer", "maker", "prepare.sh", "seen"]);
    let seen = String::from_utf8_lossy(&made[3].1);
    assert!(seen.contains("prepare.sh") && !seen.contains("own.demo"), "{seen}");

    desk.write("class/c/own.demo", "cat $1/answer >$2/answer");
    grade(&desk, &["--languages", "table.yaml"]).exits(0);
    assert!(prepared_files(&desk) == made);
}

#[test]
fn builds_go_on_without_it_if_it_fails() {
    let desk = class(&[student("a", "AC", &[("own.demo", "[ -z \"$1\" ] && echo 42 >$2/answer")])]);
    desk.write("table.yaml", table("echo 1 >$1/answer; exit 1"));
    grade(&desk, &["--languages", "table.yaml"]).exits(0);
    assert!(prepared_files(&desk).is_empty());
}

#[test]
#[ignore = ".ci/languages installs a Go that comes without a compiled library, and runs this"]
fn go_compiles_only_the_students_own_package() {
    need!("go");
    let source = "package main\nimport (\"bufio\"; \"fmt\"; \"os\"; \"slices\"; \"strconv\")\nfunc main() {\n\
                  fmt.Println(slices.Max([]int{42}), strconv.Itoa(bufio.NewReader(os.Stdin).Size()), only_mine) }\n";
    // With `-v` Go names each package that it compiles, and the error makes that visible.
    let desk = class(&[student("a", "CE", &[("main.go", source)])]);
    let graded = grade(desk.write("problem.yaml", format!("{PROBLEM}flags: {{go: -v}}")), &[]);
    let message = text_of(&graded.result("a")["message"]);
    let compiled: Vec<_> = message.lines().filter(|line| !line.is_empty() && !line.contains(' ')).collect();
    assert!(message.contains("undefined: only_mine") && compiled == ["command-line-arguments"], "{message}");

    let made = prepared_files(&desk);
    assert!(made.iter().any(|(path, _)| path.ends_with("library/fmt.a")));
    desk.write("class/a/main.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(42) }\n");
    grade(&desk, &[]).exits(0);
    assert!(prepared_files(&desk) == made);
}
