//! Where a package goes: it appears whole or not at all, with the same bytes every time.

use std::fs;

use crate::support::{Desk, desk};
use crate::{DOUBLE, export, grade, grades, listing, need};

fn problem() -> Desk {
    let text = "name: Double\nreference: double.py\nvalidator: v.py
cases: [{input: 1, expected: 2}, {input: 2, expected: 4}]";
    desk(&[("p/problem.yaml", text), ("p/double.py", DOUBLE), ("p/v.py", "int(input())")])
}

fn names(desk: &Desk) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(desk.path("")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_zip_holds_the_folder_and_is_the_same_wherever_it_is_made() {
    need!("python3", "unzip");
    let (desk, other) = (problem(), problem());
    export(&desk, "p");
    fs::rename(other.path("p"), other.path("q")).unwrap();
    desk.run(&["export", "p", "--kattis", "zips/double.kpp"]).exits(0);
    other.run(&["export", "q", "--kattis", "double.zip"]).exits(0);
    assert!(fs::read(desk.path("zips/double.kpp")).unwrap() == fs::read(other.path("double.zip")).unwrap());
    assert_eq!(grades(&grade(&desk, &["zips/double.kpp"]).exits(0))["accepted/double.py"], "AC 100/100");

    assert!(
        std::process::Command::new("unzip")
            .args(["-q", "double.zip"])
            .current_dir(other.path(""))
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(listing(&other, "double"), listing(&desk, "out"));
    for run in [other.path("double"), desk.path("out")].map(|top| top.join("input_validators/validator/run")) {
        let input = fs::File::open(desk.path("out/data/sample/1-case-1.in")).unwrap();
        assert_eq!(std::process::Command::new(run).stdin(input).status().unwrap().code(), Some(42));
    }
}

#[test]
fn nothing_that_exists_is_replaced() {
    need!("python3");
    let desk = problem();
    desk.write("folder/mine.txt", "mine").write("file.zip", "mine");
    for out in ["folder", "file.zip", "p", "."] {
        desk.run(&["export", "p", "--kattis", out]).exits(2).says("exists already");
    }
    desk.run(&["export", "p", "--kattis", "file.zip/below"]).exits(2).says("is a file");
    assert_eq!((desk.read("folder/mine.txt"), desk.read("file.zip")), ("mine".into(), "mine".into()));
    assert_eq!(names(&desk), ["file.zip", "folder", "p"]);

    fs::create_dir(desk.path("An-empty")).unwrap();
    desk.run(&["export", "p", "--kattis", "An-empty"]).exits(0).says("will reject the name `An-empty`");
    desk.run(&["export", "p"]).exits(2).says("--kattis");
}

#[test]
fn a_failed_generator_leaves_nothing() {
    need!("python3");
    let problem = "generators: {g: g.py}\ncases: [{input: 1, expected: 1}, {generate: g, expected: 1}]";
    let desk = desk(&[("p/problem.yaml", problem), ("p/g.py", "raise SystemExit(1)")]);
    desk.run(&["export", "p", "--kattis", "new/out.zip"]).exits(3).says("the generator g.py failed");
    assert_eq!(names(&desk), ["p"]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_export_leaves_nothing() {
    use rustix::process::{Pid, Signal, kill_process};

    need!("python3");
    let desk = problem();
    desk.write("p/v.py", "import time\ntime.sleep(8)");
    fs::create_dir(desk.path("temporary")).unwrap();
    let mut command = desk.command(&["export", "p", "--kattis", "out"]);
    let mut child = command.env("TMPDIR", desk.path("temporary")).stderr(std::process::Stdio::null()).spawn().unwrap();
    // The cache is opened after the handler for signals is set.
    while !desk.cache().exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(names(&desk), ["p", "temporary"]);
    assert_eq!(fs::read_dir(desk.path("temporary")).unwrap().count(), 0);
}
