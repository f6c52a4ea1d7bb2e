//! One submission for Capture the King.

use crate::support::Desk;
use crate::{ONE_BOARD, find, knights, need, steady};

/// What is printed from the shrunk board on.
fn shrunk(problem: &str, fault: &str, options: &[&str]) -> String {
    let desk = Desk::new();
    desk.write("king.yaml", problem).write("wrong.c", knights(fault));
    let (_, said) = find(&desk, &[&["king.yaml", "wrong.c"], options].concat(), "WA");
    said.split_once(" WA ").unwrap().1.to_owned()
}

/// Options and a problem with which the find is a large board, since the only drawn one is 2 x 2.
fn shrunk_from(call: &str, fault: &str) -> String {
    shrunk(&format!("cases:\n  - generate: board {call}\nbuiltin: capture-the-king\n"), fault, &["--runs", "1"])
}

#[test]
fn each_missing_move_shrinks_to_3_by_3() {
    need!("cc");
    for missing in 0..8 {
        let said = shrunk(ONE_BOARD, &format!("MISSING {missing}"), &["--seed", &missing.to_string()]);
        assert!(said.contains("input 3 x 3 board, 1 knight,") && said.contains("1 move: "), "{said}");
    }
}

#[test]
fn the_first_knight_only_shrinks_to_3_by_3_and_wrapping_to_2_by_2() {
    need!("cc");
    assert!(shrunk(ONE_BOARD, "FIRST_ONLY", &[]).contains("input 3 x 3 board, 2 knights,"));
    assert!(shrunk(ONE_BOARD, "WRAP", &[]).contains("input 2 x 2 board, 1 knight,"));
}

#[test]
fn large_boards_shrink_as_far_as_small_ones() {
    need!("cc");
    let said = shrunk_from("size=120 knights=900 king=100,100", "FIRST_ONLY");
    assert!(said.starts_with("shrunk in") && said.contains("input 3 x 3 board, 2 knights,"), "{said}");
    let said = shrunk_from("size=120 knights=3 king=119,119 distance=70", "MISSING 7");
    assert!(said.starts_with("shrunk in") && said.contains("input 3 x 3 board, 1 knight,"), "{said}");
}

#[test]
fn a_fault_beyond_20_moves_shrinks_to_the_smallest_board_that_has_21() {
    need!("cc");
    let said = shrunk(ONE_BOARD, "ANSWER moves > 20 ? -1 : moves", &[]);
    assert!(said.contains("input 31 x 31 board, 1 knight,") && said.contains("- 21 + -1"), "{said}");
    assert!(said.contains("K king, N knight") && said.contains("21 moves from"), "{said}");
}

#[test]
fn a_fault_that_needs_a_huge_board_is_found_from_the_cases() {
    need!("cc");
    let said = shrunk_from("size=500 king=499,499 distance=333", "ANSWER (unsigned char)moves - 256 * (moves < 0)");
    assert!(said.contains("input 383 x 383 board, 1 knight,") && said.contains("- 256 + 0"), "{said}");
}

#[test]
fn a_seed_gives_one_result_on_any_number_of_threads() {
    need!("cc");
    let desk = Desk::new();
    desk.write("king.yaml", ONE_BOARD).write("wrong.c", knights("ANSWER moves + (knights > 4 && moves == 3)"));
    let run = |options: &[&str]| steady(&desk.run(&[&["stress", "king.yaml", "wrong.c"], options].concat()).exits(1));
    let alone = run(&["-j", "1"]);
    assert_eq!(alone, run(&["-j", "7"]));
    assert_ne!(alone, run(&["-j", "1", "--seed", "2"]).replace("seed 2", "seed 1"));
}

#[test]
fn a_crash_does_not_shrink_into_a_wrong_answer() {
    need!("cc");
    let desk = Desk::new();
    desk.write("king.yaml", "cases:\n  - board: {size: 40, king: [9, 9], knights: [[30, 2]]}\n");
    desk.write("wrong.c", knights("ANSWER n > 9 ? (exit(7), 0) : n > 2 ? 99 : moves"));
    let (_, said) = find(&desk, &["king.yaml", "wrong.c", "--runs", "1"], "RE");
    assert!(said.contains("exit code 7 input 10 x 10 board"), "{said}");
}

#[test]
fn a_timeout_is_shrunk_and_saved_with_its_limits() {
    need!("cc");
    let desk = Desk::new();
    desk.write("king.yaml", format!("limits: {{wall: 900ms, memory: 1025MiB}}\n{ONE_BOARD}"));
    desk.write("slow.c", knights("ANSWER moves == 4 ? sleep(3) : (unsigned)moves"));
    let (saved, said) = find(&desk, &["king.yaml", "slow.c"], "TLE");
    assert!(said.contains("input 3 x 3 board, 1 knight,"), "{said}");
    assert!(saved.starts_with("limits: {wall: 0.9s, memory: 1074790400B}\n"), "{saved}");
}

#[test]
fn a_right_program_passes_and_nothing_is_saved() {
    need!("cc");
    let desk = Desk::new();
    desk.write("king.yaml", ONE_BOARD).write("right.c", knights("RIGHT"));
    desk.run(&["stress", "king.yaml", "right.c", "--runs", "300", "--save", "found.yaml"]).exits(0).says("passes all");
    assert!(!desk.path("found.yaml").exists());
}

#[test]
fn what_cannot_be_stressed_or_saved_is_refused() {
    need!("cc");
    let desk = Desk::new();
    desk.write("king.yaml", ONE_BOARD).write("broken.c", knights("ANSWER }")).write("wrong.c", knights("WRAP"));
    desk.run(&["stress", "king.yaml", "broken.c"]).exits(2).says("broken.c does not compile");
    for target in ["king.yaml", "./wrong.c"] {
        desk.run(&["stress", "king.yaml", "wrong.c", "--save", target]).exits(2).says("will not replace");
    }
    assert_eq!((desk.read("king.yaml"), desk.read("wrong.c")), (ONE_BOARD.into(), knights("WRAP")));
    desk.run(&["stress", "king.yaml", "wrong.c", "--save", "king.yaml/x.yaml"]).exits(3).says("2 x 2 board");
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_the_best_so_far() {
    use std::process::Stdio;
    need!("cc");
    let desk = Desk::new();
    desk.write("king.yaml", "limits: {wall: 30s}\ncases:\n  - board: {size: 40, king: [9, 9], knights: [[30, 2]]}\n");
    // With no sandbox it can leave a sign that shrinking has begun.
    let sign = desk.path("shrinking");
    let fault = format!("ANSWER n == 40 ? 0 : n > 2 ? (fclose(fopen({sign:?}, \"w\")), (int)sleep(20)) : moves");
    desk.write("wrong.c", knights(&fault));
    let mut command = desk.command(&["stress", "king.yaml", "wrong.c", "--runs", "1", "--sandbox", "off"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !sign.exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::INT).unwrap();
    crate::support::Finished::from_output(child.wait_with_output().unwrap()).exits(130).says("input   40 x 40 board");
}
