//! Generated cases.

use crate::support::Desk;
use crate::{ECHO, need};

fn generating(generator: &str, calls: &[&str]) -> Desk {
    let desk = Desk::new();
    let cases: String = calls.iter().map(|call| format!("- generate: g {call}\n")).collect();
    desk.write("p.yaml", format!("reference: echo\ngenerators: {{g: g}}\ncases:\n{cases}"));
    desk.script("g", generator).script("echo", ECHO);
    desk
}

fn answers(desk: &Desk) -> Vec<String> {
    desk.run(&["regen", "p.yaml"]).exits(0);
    desk.read("p.yaml").lines().filter_map(|line| Some(line.split_once("expected: ")?.1.to_owned())).collect()
}

#[test]
fn a_seed_follows_from_the_call_and_not_from_its_place() {
    let first = answers(&generating("echo $2", &["a {seed}", "b {seed}"]));
    let mut moved = answers(&generating("echo $2", &["b {seed}", "a {seed}"]));
    moved.reverse();
    assert_eq!(first, moved);
    assert_eq!(first, ["1440382833", "2021766425"]);
}

#[test]
fn an_input_is_generated_once_and_again_when_its_generator_changes() {
    let desk = generating("date +%s%N", &["a"]);
    answers(&desk);
    desk.grade(&["p.yaml", "echo"]).exits(0);
    desk.script("g", "echo changed").run(&["regen", "p.yaml", "--check"]).exits(1);
    assert_eq!(answers(&desk), ["changed"]);
}

#[test]
fn the_order_of_a_python_set_is_the_same_on_every_run() {
    need!("python3");
    let generated = || {
        let desk = generating("", &["a"]);
        desk.write("p.yaml", desk.read("p.yaml").replace("g: g", "g: g.py"));
        answers(desk.write("g.py", "print(*set('abcdefghijklm'), sep='')"))
    };
    assert_eq!(generated(), generated());
}

#[test]
fn a_generator_that_fails_stops_the_run_and_grades_nobody() {
    let desk = generating("echo $1", &["a"]);
    answers(&desk);
    desk.script("g", "echo out of ideas >&2; exit 1");
    for command in ["grade", "regen", "verify"] {
        desk.run(&[command, "p.yaml"]).exits(3).says("the generator g failed").says("out of ideas");
    }
}

#[test]
fn no_cache_generates_an_input_afresh() {
    let desk = generating("date +%s%N", &["a"]);
    answers(&desk);
    desk.grade(&["p.yaml", "echo", "--no-cache"]).exits(1);
    desk.grade(&["p.yaml", "echo"]).exits(0);
}
