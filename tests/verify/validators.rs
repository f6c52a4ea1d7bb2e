//! How input validators are called.

use crate::support::Desk;
use crate::{NEWER, need, package, verify};

const ONE_DIGIT: &str = "INT(0, 9) NEWLINE\n";

fn own_problem(validator: &str, cases: &str) -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.yaml", format!("reference: echo.py\nvalidator: {validator}\ncases: [{cases}]"));
    desk.write("p/echo.py", "print(input())\n").write("p/digit.ctd", ONE_DIGIT);
    desk
}

#[test]
fn a_validator_gets_its_own_arguments_then_the_cases_and_the_cases_files() {
    need!("python3");
    let desk = package(NEWER, &["secret/1"]);
    desk.write("p/data/secret/1.yaml", "input_validator_args: [own]\nargs: [of, case]");
    desk.write("p/data/secret/1.files/given.txt", "given\n").write("p/input_validators/tell/own.txt", "beside\n");
    desk.script("p/input_validators/tell/run", "read a < given.txt; read b < own.txt; echo $* $a $b; exit 43");
    verify(&desk, &[]).exits(1).says("own of case given beside");
    desk.write("p/data/secret/1.files/own.txt", "");
    verify(&desk, &[]).exits(1).says("its file `own.txt` has the name of one of the validator's own");
}

#[test]
fn a_checktestdata_script_validates_a_package() {
    need!("python3", "pyctd");
    let desk = package(NEWER, &["secret/1"]);
    desk.write("p/input_validators/digit.ctd", ONE_DIGIT).write("p/data/invalid_input/large.in", "10\n");
    desk.write("p/data/secret/test_group.yaml", "input_validator_args: [for, the, others]");
    verify(&desk, &[]).exits(0).says("valid: 1 input").says("rejected: 1 invalid input");
    desk.write("p/data/secret/2.in", "12\n").write("p/data/secret/2.ans", "12\n");
    verify(&desk, &["--case", "2"]).exits(1).says("the validator digit.ctd rejects it");
    desk.write("p/input_validators/digit.ctd", "INT(0,\n");
    verify(&desk, &["--case", "1"]).exits(3).says("the validator digit.ctd failed");
}

#[test]
fn without_checktestdata_the_setter_is_told_what_to_install() {
    need!("python3");
    let without = |desk: &Desk| {
        desk.write("languages.yaml", "checktestdata: {tool: [no-such-checktestdata], otherwise: []}");
        verify(desk, &["--languages", "languages.yaml"]).says("pip install checktestdata")
    };
    let desk = package(NEWER, &["secret/1"]);
    without(desk.write("p/input_validators/digit.ctd", ONE_DIGIT)).exits(0).says("digit.ctd is not run");
    without(&own_problem("digit.ctd", r#"{input: "1\n", expected: 1}"#)).exits(3);
}

#[test]
fn a_script_serves_our_own_problems_and_stress_too() {
    need!("python3", "pyctd");
    let desk = own_problem("digit.ctd", r#"{input: "1\n", expected: 1}, {input: "12\n", expected: 12}"#);
    verify(&desk, &[]).exits(1).says("the input of case-2 is invalid").says("1 failure");

    let desk = own_problem("digit.ctd", r#"{input: "1\n", expected: 1}"#);
    desk.write("p/problem.yaml", desk.read("p/problem.yaml") + "\ngenerators: {say: say.py}\nstress: [say 12]");
    desk.write("p/say.py", "import sys\nprint(sys.argv[1])\n").write("one_digit.py", "print(input()[0])\n");
    let stress = || desk.run(&["stress", "p", "one_digit.py", "--runs", "6"]);
    stress().exits(3).says("the validator digit.ctd rejects it");
    desk.write("p/digit.ctd", "INT(0, 99) NEWLINE\n");
    stress().exits(1);
}

#[test]
fn an_input_that_only_lacks_its_last_line_break_gets_a_hint() {
    need!("python3");
    let desk = own_problem("strict.py", "{input: 1, expected: 1}, {input: 22, expected: 22}");
    desk.write("p/strict.py", "import re, sys\nsys.exit(not re.fullmatch(r'\\d\\n', sys.stdin.read()))\n");
    let verified = verify(&desk, &[]).exits(1).says("2 failures").says(r#"write `input: "1\n"`"#);
    assert_eq!(verified.stdout.matches("lacks a line break").count(), 1);
}
