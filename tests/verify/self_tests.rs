//! The cases that test a package's validators, and the outputs that it shows.

use crate::support::Desk;
use crate::{NEWER, OUTPUT_VALIDATOR, assert_lacks, need, package, verify};

fn write_triple(desk: &Desk, name: &str, [input, answer, output]: [&str; 3]) {
    for (extension, text) in [("in", input), ("ans", answer), ("out", output)] {
        desk.write(&format!("p/data/{name}.{extension}"), format!("{text}\n"));
    }
}

#[test]
fn an_invalid_input_must_be_rejected_by_some_validator_as_it_is_saved() {
    need!("python3");
    let desk = package(NEWER, &["secret/1"]);
    desk.script("p/input_validators/bound/run", "read n; [ -n \"$1\" ] && [ $n -gt $1 ] && exit 43; exit 42");
    desk.write("p/data/invalid_input/word.in", "x\n").write("p/data/invalid_input/windows.in", "1\r\n");
    desk.write("p/data/invalid_input/large.in", "7\n");
    desk.write("p/data/invalid_input/large.yaml", "input_validator_args: {bound: ['5']}");
    verify(&desk, &[]).exits(0).says("rejected: 3 invalid inputs");
    desk.write("p/data/invalid_input/fine.in", "7\n");
    verify(&desk, &[]).exits(1).says("invalid_input/fine should be invalid").says("1 failure");
    verify(&desk, &["--case", "word"]).exits(0).says("rejected: 1 invalid input");
    desk.write("p/input_validators/other.viva", "<x>;");
    verify(&desk, &[]).exits(0).says("only a validator that is not run could reject 1 invalid input");
}

#[test]
fn outputs_are_judged_with_their_own_flags_and_need_valid_inputs() {
    need!("python3");
    let desk = package(NEWER, &["secret/1"]);
    write_triple(&desk, "valid_output/capital", ["1", "yes", "YES"]);
    write_triple(&desk, "invalid_output/capital", ["1", "yes", "YES"]);
    desk.write("p/data/invalid_output/test_group.yaml", "output_validator_args: [case_sensitive]");
    verify(&desk, &[]).exits(0).says("rejected: 1 invalid output").says("accepted: 1 valid output");
    write_triple(&desk, "valid_output/other", ["1", "yes", "no"]);
    write_triple(&desk, "invalid_output/same", ["1", "yes", "yes"]);
    write_triple(&desk, "invalid_output/word", ["x", "yes", "no"]);
    desk.write("p/data/valid_output/alone.in", "1\n");
    verify(&desk, &[])
        .exits(1)
        .says("valid_output/other.out should be accepted, and is rejected")
        .says("invalid_output/same.out should be rejected")
        .says("the input of invalid_output/word is invalid")
        .says("valid_output/alone needs an .ans and an .out")
        .says("4 failures");
}

#[test]
fn a_validator_that_crashes_on_an_invalid_output_has_not_rejected_it() {
    need!("python3");
    let desk = package(NEWER, &["secret/1"]);
    desk.script("p/output_validator/run", "read got; [ $got = 1 ] && exit 42; exit 1");
    write_triple(&desk, "invalid_output/crash", ["1", "1", "2"]);
    verify(&desk, &[]).exits(3).says("invalid_output/crash.out").says("exit code 1");
}

#[test]
fn what_a_sample_shows_must_pass_the_output_validator() {
    need!("python3");
    let desk = package(NEWER, &["sample/1", "secret/2"]);
    desk.script("p/output_validator/run", OUTPUT_VALIDATOR).write("p/data/sample/1.out", "5\n");
    verify(&desk, &[]).exits(1).says("sample/1.out should be accepted, and is rejected: wanted 1, got 5");

    // Its answers are only hints for the validator, so no program could print them.
    let desk = package(NEWER, &["sample/1", "secret/2"]);
    desk.script("p/output_validator/run", "read want < \"$1\"; read got; [ \"$got\" = $want ] && exit 42; exit 43");
    desk.write("p/data/sample/1.ans", "hint\n").write("p/data/secret/2.ans", "hint\n");
    verify(&desk, &[]).exits(1).says("sample/1.ans should be accepted").says("1 failure");
    assert_lacks(&verify(desk.write("p/data/sample/1.ans.statement", "any\n"), &[]).exits(0), "sample output");
}
