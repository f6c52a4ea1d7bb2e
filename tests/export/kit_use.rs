//! What students do with a kit.

use std::process::Command;

use crate::kits::kit;
use crate::support::{Finished, desk};
use crate::{DOUBLE, finish, need};

const PROBLEM: &str = "cases: [{input: 2, expected: 4}]";

#[test]
fn a_command_that_names_no_work_or_the_kit_itself_is_refused() {
    let desk = desk(&[("p.yaml", PROBLEM)]);
    kit(&desk, &["p.yaml"]).exits(0);
    desk.run(&["export", "p.yaml", "--student", "kit.zip"]).exits(0);
    let table: [(&[&str], &str); 7] = [
        (&["kit"], "Name your file"),
        (&["kit.zip", "--watch"], "Name your file"),
        (&["kit", "kit"], "holds the kit"),
        (&["kit", "--program", "kit", "--watch"], "holds the kit"),
        (&["kit.zip", "--program", "."], "holds the kit"),
        (&["kit.zip/a", "a.py"], "unpack it"),
        (&["kit.zip/a", "a.py", "--watch"], "unpack it"),
    ];
    for (arguments, words) in table {
        desk.run(&[&["grade"], arguments].concat()).exits(2).says(words);
    }
}

#[test]
fn files_that_were_graded_apart_get_advice() {
    need!("python3");
    let desk = desk(&[("p.yaml", PROBLEM), ("mine/a.py", "import helper"), ("mine/helper.py", DOUBLE)]);
    kit(&desk, &["p.yaml"]).exits(0);
    let grade = |arguments: &[&str]| finish(desk.command(&[&["grade"], arguments].concat()));
    grade(&["kit", "mine/a.py"]).exits(1).says("Only a.py was graded").says("--program");
    grade(&["kit", "mine/a.py", "mine/helper.py"]).says("graded as separate programs");
    for fine in [&["kit", "--program", "mine"][..], &["kit", "mine/helper.py"], &["p.yaml", "mine/a.py"]] {
        assert!(!grade(fine).stdout.contains("--program"), "{fine:?}");
    }
}

#[test]
fn git_leaves_the_line_ends_of_a_kit_alone() {
    need!("git");
    let desk = desk(&[("p.yaml", &format!("provide: [words.txt]\n{PROBLEM}")), ("words.txt", "a\nb\n")]);
    kit(&desk, &["p.yaml"]).exits(0);
    for step in ["init", "add .", "checkout-index --all --prefix=copy/"] {
        let mut git = Command::new("git");
        git.args(["-c", "core.autocrlf=true"]).args(step.split(' ')).current_dir(desk.path("kit"));
        Finished::of(&mut git).exits(0);
    }
    assert_eq!(desk.read("kit/copy/provided/words.txt"), "a\nb\n");
    assert!(!desk.run(&["export", "p.yaml", "--student", "kit.zip"]).exits(0).stderr.contains("must unpack"));
}
