//! Plain classes on disk.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::fixtures::*;
use crate::need;
use crate::support::Finished;

#[test]
fn each_file_or_folder_is_a_student_whatever_it_holds() {
    let desk = desk();
    desk.write("class/a.sh", RIGHT).write("class/a.pdf", PDF).write("class/b", WRONG).write("class/c/hw/x", RIGHT);
    desk.write("class/d.pdf", PDF).write("class/e/essay.docx", "PK").write("class/f/.DS_Store", "");
    desk.write("class/g.rar", "Rar!").write("class/h/code.txt", "It is six.").write("class/i.exe", "MZ");
    let run = grade(&desk, &["class"]).exits(1);
    let rows = ["a.sh AC", "b WA", "c AC", "d.pdf CE", "e CE", "f CE", "g.rar CE", "h CE", "i.exe CE"];
    assert_rows(&run, "double", &rows);
    for (student, told) in [
        ("d.pdf", "`d.pdf` (a PDF)"),
        ("e", "essay.docx"),
        ("f", "nothing was handed in"),
        ("g.rar", "not a zip"),
        ("h", "`code.txt` (not source code"),
        ("i.exe", "a Windows program"),
    ] {
        assert_told(&run, student, told);
    }
}

#[test]
fn an_executable_is_known_by_its_content() {
    need!("cc");
    let desk = desk();
    desk.write("six.c", "#include <stdio.h>\nint main(void) { puts(\"6\"); }\n");
    assert!(Command::new("cc").args(["six.c", "-o", "six"]).current_dir(desk.path("")).status().unwrap().success());
    let program = fs::read(desk.path("six")).unwrap();
    desk.write("class.zip", zip(&["a", "b.out", "c.exe"].map(|name| (name, &program))));
    assert_rows(&grade(&desk, &["class.zip"]), "double", &["a AC", "b.out AC", "c.exe AC"]);
}

#[test]
fn strays_are_skipped_with_a_note_and_litter_without_one() {
    let desk = desk();
    let strays = ["README.md", ".gitkeep", "grades.csv", "double.pdf", "accepted/README", "accepted/old.bin"];
    for name in strays.iter().chain(&[".DS_Store", "__MACOSX/._a.sh", "._a.sh", "a.sh~", "Thumbs.db"]) {
        desk.write(&format!("class/{name}"), "text");
    }
    desk.write("class/a.sh", RIGHT).write("class/accepted/x.sh", RIGHT).write("class/wrong_answer/y.sh", WRONG);
    let run = grade(&desk, &["class"]).exits(0);
    assert_rows(&run, "double", &["a.sh AC", "accepted/x.sh AC", "wrong_answer/y.sh WA"]);
    let notes = run.json()["notes"].to_string();
    assert!(strays.iter().all(|name| notes.contains(&format!("`{name}`"))), "{notes}");
    assert!(!notes.contains("DS_Store") && !notes.contains("MACOSX"), "{notes}");
}

#[test]
fn in_a_packages_submissions_only_verdict_folders_count() {
    let desk = desk();
    desk.write("package/problem.yaml", "name: Double\n").write("package/data/secret/1.in", "3\n");
    desk.write("package/submissions/x.sh", WRONG).write("package/submissions/accepted/a.sh", RIGHT);
    let run = grade(&desk, &["package/submissions"]).exits(0).says("`x.sh`");
    assert_rows(&run, "double", &["accepted/a.sh AC"]);
}

#[test]
fn names_stay_unique_across_arguments() {
    let desk = desk();
    desk.write("one/a.sh", RIGHT).write("one/b.sh", RIGHT).write("two/a.sh", WRONG).write("b.sh", WRONG);
    desk.write("mine/go.sh", RIGHT).write("mine/input.txt", "3").write("project/run", RIGHT).write("project/n.txt", "");
    let run = grade(&desk, &["one", "two/", "one/", "b.sh", "project", "--program", "mine"]);
    assert_rows(&run, "double", &["one/a.sh AC", "two/a.sh WA", "one/b.sh AC", "b.sh WA", "project AC", "mine AC"]);
}

#[test]
fn a_missing_path_and_an_empty_class_are_usage_errors() {
    let desk = desk();
    grade(&desk, &["nowhere"]).exits(2).says("nowhere: cannot be read");
    grade(desk.write("class/README", "text"), &["class"]).exits(2);
}

#[test]
fn the_copy_with_the_highest_number_is_tried_first() {
    let desk = desk();
    desk.write("class/a/x.sh", WRONG).write("class/a/x-2.sh", WRONG).write("class/a/x-10.sh", RIGHT);
    desk.write("class/b/x.sh", WRONG).write("class/b/x (1).sh", RIGHT);
    let run = grade(&desk, &["class"]);
    assert_rows(&run, "double", &["a AC", "b AC"]);
    assert_eq!([outcome(&run, "a"), outcome(&run, "b")], ["100 x-10.sh", "100 x (1).sh"]);
}

#[test]
fn a_clone_is_graded_with_its_helpers_and_without_its_dependencies() {
    need!("python3");
    let desk = desk();
    desk.write("class/a/double.py", "from util import twice\nprint(twice(int(input())))\n");
    desk.write("class/a/util (1).py", "def twice(n):\n    return 2 * n\n").write("class/a/main.py", "print(0)\n");
    desk.write("class/b/x.sh", RIGHT).write("class/b/env/pyvenv.cfg", "");
    for name in [".git/hooks/main.sh", "node_modules/m/main.sh", "target/main.sh", "env/bin/main.sh"] {
        desk.write(&format!("class/b/{name}"), WRONG);
    }
    assert_rows(&grade(&desk, &["class"]), "double", &["a AC", "b AC"]);
}

#[test]
fn a_link_brings_in_nothing_from_outside_the_students_folder() {
    let desk = desk();
    desk.write("answers/x.sh", RIGHT).write("class/a/x.sh", RIGHT).write("class/inside/.kept/x", RIGHT);
    for (link, target) in [
        ("class/out/x.sh", "../../answers/x.sh"),
        ("class/peer/x.sh", "../a/x.sh"),
        ("class/folder/lib", "../../answers"),
        ("class/circle/x.sh", "x.sh"),
        ("class/inside/x.sh", ".kept/x"),
        ("class/loose.sh", "../answers/x.sh"),
        ("class/Student A_1_assignsubmission_file", "../answers"),
        ("class/linked", "../answers"),
        ("class/accepted/reference.sh", "../../answers/x.sh"),
    ] {
        fs::create_dir_all(desk.path(link).parent().unwrap()).unwrap();
        symlink(target, desk.path(link)).unwrap();
    }
    let run = grade(&desk, &["class"]);
    let refused = ["out CE", "peer CE", "folder CE", "circle CE", "loose.sh CE", "Student A CE"];
    assert_rows(
        &run,
        "double",
        &[&refused[..], &["a AC", "inside AC", "linked AC", "accepted/reference.sh AC"]].concat(),
    );
    assert_told(&run, "out", "a link that leads to nothing inside");
    assert_told(&run, "linked", "is a link to");
}

#[test]
fn a_pipe_is_never_opened() {
    need!("mkfifo");
    let desk = desk();
    desk.write("class/a/x.sh", RIGHT).write("class/accepted/x.sh", RIGHT);
    let pipes = ["class/a/main.sh", "class/b.zip", "class/c", "class/README", "class/accepted/y"];
    assert!(Command::new("mkfifo").args(pipes.map(|pipe| desk.path(pipe))).status().unwrap().success());
    let run = grade(&desk, &["class"]);
    assert_rows(&run, "double", &["a AC", "b.zip CE", "c CE", "accepted/x.sh AC"]);
    assert_told(&run, "a", "`main.sh` (a pipe");
    grade(&desk, &["class/c"]).exits(2).says("neither a file nor a folder");
}

#[cfg(target_os = "linux")]
#[test]
fn names_in_any_encoding_are_read() {
    use std::os::unix::ffi::OsStrExt;
    let desk = desk();
    desk.write("class/e\u{301}.sh", RIGHT).write("class/\u{E9}.sh", RIGHT);
    fs::write(desk.path("class").join(std::ffi::OsStr::from_bytes(b"\xE9l\xE8ve.sh")), RIGHT).unwrap();
    assert_rows(&grade(&desk, &["class"]), "double", &["é.sh AC", "é.sh (2) AC", "élève.sh AC"]);
}

#[test]
fn a_limit_costs_only_the_student_who_passed_it() {
    let desk = desk();
    desk.write(&format!("class/deep/{}x.sh", "d/".repeat(25)), RIGHT)
        .write(&format!("class/fine/{}x.sh", "d/".repeat(24)), RIGHT);
    for number in 0..5000 {
        desk.write(&format!("class/many/{number}.txt"), "");
    }
    desk.write("class/many/x.sh", RIGHT).write("class/large/x.sh", RIGHT).write("class/data/x.sh", RIGHT);
    for sparse in ["class/large/y.sh", "class/data/log.txt"] {
        fs::File::create(desk.path(sparse)).unwrap().set_len(129 << 20).unwrap();
    }
    let run = grade(&desk, &["class"]);
    assert_rows(&run, "double", &["deep CE", "fine AC", "many CE", "large CE", "data AC"]);
    for (student, limit) in [("deep", "24 deep"), ("many", "5000"), ("large", "128 MiB"), ("data", "32 MiB")] {
        assert_told(&run, student, limit);
    }
}

#[test]
fn an_unreadable_file_is_the_judges_fault_and_no_zero() {
    const NOBODY: u32 = 65534;
    let desk = desk();
    desk.write("class/a.sh", RIGHT).write("class/b.sh", RIGHT).write("class/c/x.sh", RIGHT);
    let allow = |name, mode| fs::set_permissions(desk.path(name), fs::Permissions::from_mode(mode)).unwrap();
    allow("class/b.sh", 0);
    allow("class/c", 0);
    let mut command = desk.command(&["grade", "--json", "-", "problems/double", "class"]);
    if desk.path("").metadata().unwrap().uid() == 0 {
        // Permissions do not bind root, and another user may be unable to reach the checkout.
        fs::copy(command.get_program(), desk.path("adjudge")).unwrap();
        allow("..", 0o777);
        let original = std::mem::replace(&mut command, Command::new(desk.path("adjudge")));
        command.args(original.get_args()).current_dir(desk.path("")).uid(NOBODY).gid(NOBODY);
        command.env("ADJUDGE_CACHE_DIR", desk.cache()).env("XDG_CONFIG_HOME", desk.path("config"));
    }
    let output = loop {
        match command.output() {
            // Another test's child can hold the fresh copy open for a moment.
            Err(cause) if cause.kind() == std::io::ErrorKind::ExecutableFileBusy => std::thread::yield_now(),
            output => break output.unwrap(),
        }
    };
    allow("class/c", 0o700);
    let run = Finished::from_output(output).exits(3);
    assert_rows(&run, "double", &["a.sh AC", "b.sh JE", "c JE"]);
    assert!(run.result("c")["score"].is_null());
}

#[test]
fn a_file_named_after_the_problem_need_not_be_where_the_program_starts() {
    need!("cc", "python3");
    let desk = desk();
    desk.write("class/a/double.c", "int twice(int n) { return 2 * n; }\n");
    let main =
        "#include <stdio.h>\nint twice(int);\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", twice(n)); }\n";
    desk.write("class/a/main.c", main).write("class/b/double.py", "# Your code goes here.\n");
    desk.write("class/b/solution.py", "print(2 * int(input()))\n");
    assert_rows(&grade(&desk, &["class"]), "double", &["a AC", "b AC"]);
}
