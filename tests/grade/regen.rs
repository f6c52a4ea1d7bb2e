//! `regen` writes answers, and changes no other byte.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::support::{Desk, Finished};
use crate::utf16;

/// A reference that prints its input, written for `printf`.
const PRINTS: &str = "IFS= read -r format; printf -- \"$format\"";

#[track_caller]
fn becomes(before: impl AsRef<[u8]>, after: impl AsRef<[u8]>) {
    let desk = Desk::new();
    desk.write("p.yaml", &before).script("ref", PRINTS);
    desk.run(&["regen", "p.yaml", "--check"]).exits(1);
    assert_eq!(fs::read(desk.path("p.yaml")).unwrap(), before.as_ref(), "--check wrote");
    desk.run(&["regen", "p.yaml"]).exits(0);
    let written = fs::read(desk.path("p.yaml")).unwrap();
    assert!(written == after.as_ref(), "got\n{}\nwanted\n{}", written.escape_ascii(), after.as_ref().escape_ascii());
    desk.run(&["regen", "p.yaml", "--check"]).exits(0);
    desk.run(&["grade", "p.yaml"]).exits(0);
}

/// `«old¦new»` marks each change.
fn sides(marked: &str) -> [String; 2] {
    [0, 1].map(|side| {
        let pieces = marked.split(['«', '»']).enumerate();
        pieces.map(|(index, piece)| if index % 2 == 0 { piece } else { piece.split('¦').nth(side).unwrap() }).collect()
    })
}

#[track_caller]
fn changes(marked: &str) {
    let [before, after] = sides(marked);
    becomes(before, after);
}

const BOARDS: &str = "\
# Kept: é, comments, order, anchors
cases:
  - name: 'stale'   # one
    expected:   «5¦-1»   # two
    board: &b [[1,2],  [1,1]]

  - board: *b   # three«¦
    expected: -1»
  # four
  - {board: [012, 010, 000]«¦, expected: 3» }
  - { expected: «\"0\"¦\"3\"» , board: [012, 010, 000]}  # five
  - expected: «'9'¦'3'»  # six
    board: |
      012
      010
      000
  - board: |
      012
      010
      000«¦
    expected: 3»

  - board:
    - [1, 2]
    - [1, 1]
    expected:«¦ -1» # seven
  - {board: *b, expected: «~¦-1»}
  - {board: *b, expected: «TODO¦-1»}
  - {board: *b, expected: \"-1\"}
  - board: *b«¦
    expected: -1»";

#[test]
fn only_the_answers_change() {
    changes("cases: [{board: [12, 11], «¦expected: -1, »name: }]");
    changes(BOARDS);
}

#[test]
fn line_ends_and_encodings_stay() {
    let [before, after] = sides(BOARDS);
    let windows = |text: &str| text.replace('\n', "\r\n");
    becomes(format!("\u{FEFF}{}", windows(&before)), format!("\u{FEFF}{}", windows(&after)));
    becomes(utf16(&windows(&before), false), utf16(&windows(&after), false));
    let legacy = |text: &str| text.chars().map(|c| c as u8).collect::<Vec<u8>>();
    becomes(legacy(&before), legacy(&after));
    changes("cases:\n\u{A0}\u{A0}-\u{A0}board:\u{A0}[12,\u{A0}11]\n\u{A0}\u{A0}\u{A0}\u{A0}expected:\u{A0}«1¦-1»\n");
}

#[test]
fn json_stays_json() {
    changes(
        "{\"reference\": \"ref\", \"cases\": [\n\t{\n\t\t\"input\": \"a b\"«¦,\n\t\t\"expected\": \"a b\"»\n\t},\n\t{\"input\": \"010\", \"expected\": «1¦\"010\"»}]}",
    );
    changes(
        r#"{"cases": [{"board": [[1,2],[1,1]]«¦, "expected": -1»}, {"expected": «null¦-1», "board": [[1,2],[1,1]]}]}"#,
    );
}

#[test]
fn an_alias_stays_while_it_is_right_and_gets_its_own_answer_when_not() {
    changes(
        "cases:\n- &first {board: [12, 11], expected: &n «3¦-1»}\n- {board: [21, 11], expected: *n}\n\
         - {board: [012, 010, 000], expected: «*n¦3»}\n- *first\n- <<: *first\n  board: [012, 010, 000]«¦\n  expected: 3»\n",
    );
}

#[test]
fn text_answers_are_written_so_that_they_read_back() {
    changes(
        "reference: ref\ncases:\n- input: 'a\\n  b\\n'«¦\n  expected: |\n    a\n      b»\n\
         - input: '#.#'«¦\n  expected: \"#.#\"»\n- input: 'null'«¦\n  expected: \"null\"»\n- input: ''«¦\n  expected: \"\"»\n\
         - input: 'a: \"b\"'«¦\n  expected: \"a: \\\"b\\\"\"»\n\
         - input: 'x\\ny'\n  expected: | # kept\n    «old\n    lines¦x\n    y»\n\n  name: block\n\
         - input: 'x\\ny'\n  expected: «old¦\"x\\ny\\n\"» # kept\n\
         - input: 'x\\ny'«¦\n  expected: \"x\\ny\\n\"»\n      # not part of a block\n\
         - name: keeps-blank-lines\n  «¦expected: z\n  »input: |+\n    z\n\n\
         - name: no-last-line-break\n  «¦expected: z\n  »input: |\n    z",
    );
    changes(
        "reference: ref\nchecker: exact\ncases:\n- input: '1 \\n'\n  expected: «1¦\"1 \\n\"»\n- input: 'a\\nb'«¦\n  expected: |-\n    a\n    b»\n",
    );
}

#[test]
fn an_answer_that_the_checker_accepts_stays_as_typed() {
    changes(
        "reference: ref\nchecker: {tolerance: 1e-6}\ncases:\n- {input: 1.5000001, expected: 1.5}\n- {input: 1.6, expected: «1.5¦1.6»}\n",
    );
}

#[test]
fn a_functions_answer_is_written_as_a_value() {
    let desk = Desk::new();
    let [before, after] = sides(
        "reference: ref\nsignature: 'f(n: int) -> string[]'\ncases:\n- args: {n: 1}«¦\n  expected: [1, \"a, b\"]»\n\
         - args: {n: 2}\n  expected:«\n    - 'x # no' # kept\n    - y¦ [2, \"a, b\"]\n    # kept»\n",
    );
    desk.write("p.yaml", before)
        .script("ref", r#"read n; echo "[\"$n\", \"a, b\"]""#)
        .run(&["regen", "p.yaml"])
        .exits(0);
    assert_eq!(desk.read("p.yaml"), after);
    desk.run(&["grade", "p.yaml"]).exits(0);
}

#[test]
fn old_and_new_are_shown() {
    let desk = Desk::new();
    desk.write("p.yaml", "cases:\n- {name: a, board: [12, 11], expected: 4}\n- {name: b, board: [012, 010, 000]}\n");
    let shown = "p.yaml: a is stale\n  -4\n  +-1\np.yaml: b is missing\n  +3\n\n1 stale and 1 missing, of 2 answers.";
    desk.run(&["regen", "p.yaml", "--check"]).exits(1).says(shown);
    desk.run(&["regen", "p.yaml"]).exits(0).says(shown);
}

#[test]
fn answer_files_are_written_and_keep_their_line_ends_links_and_permissions() {
    let desk = Desk::new();
    desk.write("p.yaml", "reference: ref\ncases:\n- {input: '1\\n', expected_file: a.ans}\n- {input: '2\\n', expected_file: new/b.ans}\n");
    desk.write("real.ans", "0\r\n").script("ref", PRINTS);
    symlink("real.ans", desk.path("a.ans")).unwrap();
    fs::set_permissions(desk.path("real.ans"), fs::Permissions::from_mode(0o640)).unwrap();
    desk.run(&["regen", "p.yaml"]).exits(0);
    assert_eq!([desk.read("real.ans"), desk.read("new/b.ans")], ["1\r\n", "2\n"]);
    assert!(desk.path("a.ans").is_symlink());
    assert_eq!(desk.path("real.ans").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn what_cannot_be_written_rightly_is_not_written_at_all() {
    let refused = |file: &str, reference: &str, code, cause: &str| {
        let desk = Desk::new();
        desk.write("p.yaml", file).script("ref", reference).run(&["regen", "p.yaml"]).exits(code).says(cause);
        assert_eq!(desk.read("p.yaml"), file);
        assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 2);
    };
    let two_cases = "reference: ref\ncases:\n- {input: 1, expected_file: a}\n- {name: last, input: 2}\n";
    refused(two_cases, "read n; echo $n; exit $((n - 1))", 3, "the reference gets RE on last");
    refused(two_cases, "printf '\\377'", 2, "not UTF-8");
    refused("cases: [{input: 1}]", "", 2, "no `reference`");
    refused(
        "reference: ref\ncases:\n- {input: 1, expected_file: a}\n- {input: 2, expected_file: a}\n",
        PRINTS,
        2,
        "answers differ",
    );
    refused(
        "reference: ref\ncases:\n- {input: 1, expected: &n 2}\n- {input: *n, expected: 2}\n",
        PRINTS,
        2,
        "through an anchor",
    );
}

#[test]
fn a_full_disk_or_a_kill_while_writing_leaves_the_file_whole() {
    let file = format!("# {}\ncases: [{{board: [12, 11]}}]\n", "long ".repeat(2000));
    // Past the size limit a write fails as on a full disk, or kills the process where the signal is not ignored.
    for (signal, code) in [("trap '' XFSZ", Some(3)), (":", None)] {
        let desk = Desk::new();
        desk.write("p.yaml", &file);
        let mut limited = Command::new("sh");
        limited
            .arg("-c")
            .arg(format!("{signal}; ulimit -c 0; ulimit -f 4; exec \"$0\" regen p.yaml --sandbox off"))
            .arg(env!("CARGO_BIN_EXE_adjudge"));
        assert_eq!(Finished::of(limited.current_dir(desk.path(""))).code, code);
        assert_eq!(desk.read("p.yaml"), file);
    }
}

#[test]
fn a_file_that_is_shared_under_another_name_or_is_an_input_is_not_written_over() {
    let desk = Desk::new();
    desk.write("a", "1").script("ref", PRINTS).write("in", "%s2");
    symlink("a", desk.path("b")).unwrap();
    desk.write("p.yaml", "reference: ref\ncases:\n- {input: 1, expected_file: a}\n- {input: 2, expected_file: b}\n");
    desk.run(&["regen", "p.yaml"]).exits(2).says("answers differ");
    desk.write("p.yaml", "reference: ref\ncases: [{input_file: in, expected_file: ./in}]");
    desk.run(&["regen", "p.yaml"]).exits(2).says("also an input");
    assert_eq!([desk.read("a"), desk.read("in")], ["1", "%s2"]);
}

#[test]
fn a_checker_program_gets_whole_answers_and_none_that_the_reference_beats() {
    let desk = Desk::new();
    let [before, after] = sides(
        "reference: ref\nchecker: {program: at-least, protocol: testlib}\ncases:\n\
         - {input: '20\\n', expected: «3¦\"20\\n\"»}\n- {input: '20\\n', expected: 020}\n",
    );
    desk.write("p.yaml", before)
        .script("ref", PRINTS)
        .script("at-least", "read got < $2; read want < $3; [ $got -ge $want ]");
    desk.run(&["regen", "p.yaml"]).exits(0);
    assert_eq!(desk.read("p.yaml"), after);
}
