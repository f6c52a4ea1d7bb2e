//! Which files make up each program, which a report does not show. `tests/classes` covers the rest.

use super::*;
use crate::model::Work;

/// The rows for each problem of a class whose files are given as `path` or `path=contents`. `*` marks an entry.
fn rows(problems: &[&str], files: &[&str]) -> Vec<String> {
    let root = tempfile::tempdir().unwrap();
    let class = root.path().join("class");
    for file in files {
        let (name, contents) = file.split_once('=').unwrap_or((file, ""));
        fs::create_dir_all(class.join(name).parent().unwrap()).unwrap();
        fs::write(class.join(name), contents).unwrap();
    }
    let is_source = |name: &str| ["py", "c", "h", "java", "rs"].contains(&names::extension(name).as_str());
    let found = discover(&[class], &[], &Search { problems, is_source: &is_source, unpack_into: root.path() }).unwrap();
    let show = |submission: &Submission| {
        let Work::Program(program) = &submission.work else { return format!("{}: -", submission.name) };
        let mark = |name| if program.entry.as_ref() == Some(name) { "*" } else { "" };
        let files: Vec<_> = program.files.iter().map(|file| format!("{}{}", file.name, mark(&file.name))).collect();
        format!("{}: {}", submission.name, files.join(" "))
    };
    found.by_problem.iter().map(|rows| rows.iter().map(show).collect::<Vec<_>>().join("; ")).collect()
}

#[test]
fn a_clone_is_its_own_files_only() {
    let own = ["a/repo/Cargo.toml", "a/repo/src/main.rs", "a/README.md", "a/report.pdf", "b/x.py", "b/x.pyc"];
    let others = ["a/repo/.git/hooks/x.py", "a/repo/target/x.rs", "b/env/pyvenv.cfg", "b/env/bin/activate.py"];
    assert_eq!(rows(&["mean"], &[&own[..], &others].concat()), ["a: Cargo.toml src/main.rs; b: x.py"]);
}

#[test]
fn the_file_named_after_the_problem_is_the_entry_unless_another_imports_it() {
    let starts = ["a/Mean.py=import util", "a/util.py", "a/test_all.py=import Mean"];
    let serves = ["b/mean.c", "b/mean.h", "b/main.c=#include \"mean.h\""];
    let is_paper = ["c/mean.pdf", "c/solution.py"];
    assert_eq!(
        rows(&["mean"], &[&starts[..], &serves, &is_paper].concat()),
        ["a: Mean.py* test_all.py util.py; b: main.c mean.c mean.h; c: solution.py"]
    );
}

#[test]
fn the_folder_named_after_the_problem_keeps_what_it_imports() {
    let alone = ["a/mean/main.py", "a/other/main.py", "a/Makefile"];
    let shares = ["b/mean/main.c=#include \"../lib/io.h\"", "b/lib/io.h", "b/lib/io.c", "b/other/main.c"];
    let package = ["c/main.py=from mean import go", "c/mean/__init__.py"];
    assert_eq!(
        rows(&["mean"], &[&alone[..], &shares, &package].concat()),
        ["a: main.py; b: lib/io.c lib/io.h mean/main.c; c: main.py mean/__init__.py"]
    );
}

#[test]
fn a_folder_around_everything_does_not_hide_the_names_inside() {
    let files = ["a/sum/sum.py", "a/sum/mean.py", "b/sum/x.py"];
    assert_eq!(rows(&["sum", "mean"], &files), ["a: sum.py; b: x.py", "a: mean.py; b: -"]);
}

#[test]
fn one_problem_may_borrow_from_another() {
    let files = ["a/sum.py", "a/two_sum.py=from sum import add", "b/MySum.java", "b/Util.java"];
    assert_eq!(
        rows(&["sum", "two-sum"], &files),
        ["a: sum.py; b: MySum.java* Util.java", "a: sum.py two_sum.py*; b: -"]
    );
}

#[test]
fn versions_are_merged_within_a_student_and_never_between_students() {
    let files = ["a/x.py", "a/x-1.py", "a/in-1.txt", "b/Makefile", "b/x-1.c", "b/x-2.c", "c-1.py", "c-2.py", "d (1).c"];
    assert_eq!(
        rows(&["mean"], &files),
        ["a: in-1.txt x.py; b: Makefile x-1.c x-2.c; c-1.py: c-1.py; c-2.py: c-2.py; d (1).c: d.c"]
    );
}

#[test]
fn a_python_package_keeps_its_folder() {
    let packages = ["a/src/pkg/main.py=from pkg.util import f", "a/src/pkg/util.py", "b/pkg/x.py=from .y import f"];
    let plain = ["c/work/main.py=import util", "c/work/util.py"];
    assert_eq!(
        rows(&["mean"], &[&packages[..], &plain].concat()),
        ["a: pkg/main.py pkg/util.py; b: pkg/x.py; c: main.py util.py"]
    );
}

#[cfg(unix)]
#[test]
fn a_setters_program_follows_links_and_drops_litter() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("checker");
    fs::create_dir_all(folder.join("target")).unwrap();
    for name in ["testlib.h", "checker/check.c", "checker/.DS_Store", "checker/target/x.c"] {
        fs::write(root.path().join(name), "").unwrap();
    }
    std::os::unix::fs::symlink("../testlib.h", folder.join("testlib.h")).unwrap();
    let names: Vec<_> = program_at(&folder).unwrap().files.into_iter().map(|file| file.name).collect();
    assert_eq!(names, ["check.c", "testlib.h"]);
}
