//! Folders of `NAME.in` with `NAME.out` or `NAME.ans`.

use crate::support::Desk;
use crate::{ECHO, of_cases, zip};

fn folder(files: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.script("echo", ECHO);
    for file in files {
        desk.write(file, "1\n");
    }
    desk
}

#[test]
fn cases_are_in_natural_order_and_sub_folders_are_groups() {
    let desk = folder(&["p/10.in", "p/10.out", "p/2.in", "p/2.ans", "p/secret/1.in", "p/secret/1.out", "p/._2.in"]);
    let graded = desk.grade(&["p", "echo"]).exits(0);
    assert_eq!(of_cases(&graded.result("echo"), "name"), ["2", "10", "secret/1"]);
    assert_eq!(of_cases(&graded.json()["problems"][0], "hidden"), ["false", "false", "true"]);
}

#[test]
fn a_case_without_an_answer_is_refused_and_a_lone_answer_is_warned_of() {
    let desk = folder(&["p/3.in", "p/3.out", "p/4.in", "p/5.out"]);
    desk.grade(&["p", "echo"]).exits(2).says("p/4.in: has no answer file 4.out");
    desk.write("p/4.out", "1\n").grade(&["p", "echo"]).exits(0).says("p/5.out: has no .in file");
}

#[test]
fn files_saved_on_windows_are_graded_the_same() {
    let desk = folder(&[]);
    desk.write("p/1.IN", "\u{FEFF}2\r\n").write("p/1.OUT", "2\r\n").write("p/2.in", "2\r\r\n").write("p/2.out", "2");
    desk.grade(&["p", "echo"]).exits(0).says("p/2.in: has lines that end in CR CR LF");
}

#[test]
fn groups_are_told_from_a_folder_of_problems() {
    let problems = |desk: &Desk, path| desk.grade(&[path, "echo"]).json()["problems"].as_array().unwrap().len();
    let desk = folder(&["p/a/1.in", "p/a/1.out", "p/b/1.in", "p/b/1.out"]);
    assert_eq!(problems(&desk, "p"), 1);
    desk.script("p/a/solution", ECHO).script("p/b/solution", ECHO);
    assert_eq!(desk.grade(&["p"]).exits(0).json()["problems"].as_array().unwrap().len(), 2);
}

#[test]
fn a_zip_opens_without_its_litter() {
    let desk = folder(&[]);
    desk.write("set.zip", zip(&[("1.in", "1\n"), ("1.out", "1\n"), ("__MACOSX/._1.in", "\0")]));
    let result = desk.grade(&["set.zip", "echo"]).exits(0).result("echo");
    assert_eq!((of_cases(&result, "name"), result["problem"].as_str()), (vec!["1".into()], Some("set")));
}

#[test]
fn regen_writes_answers_from_a_solution_in_the_folder() {
    let desk = folder(&["p/1.in", "p/2.in"]);
    desk.write("p/1.ans", "stale\n").run(&["regen", "p"]).exits(2).says("solution.py");
    desk.script("p/solution.sh", ECHO).run(&["regen", "p"]).exits(0);
    assert_eq!([desk.read("p/1.ans"), desk.read("p/2.ans")], ["1\n", "1\n"]);
}
