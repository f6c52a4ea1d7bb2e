//! The one policy: what the site states holds, and of guesses the best whole result counts and is flagged.

use crate::fixtures::*;
use crate::need;
use crate::support::{Desk, Finished};

const DOUBLES: &str = "print(2 * int(input()))\n";

fn grade(desk: &Desk) -> Finished {
    desk.grade(&["p.yaml", "class"])
}

#[test]
fn the_best_whole_result_counts_and_the_row_is_flagged() {
    need!("python3");
    let (most, first_few) = (right_in("2, 11"), right_in("1, 5"));
    let desk = ten_cases(&[
        ("a/main.py", &most),
        ("a/old/draft.py", &first_few),
        ("b/main.py", &first_few),
        ("b/old/draft.py", &most),
        ("c/main.py", DOUBLES),
        ("c/old/draft.py", &most),
    ]);
    let run = grade(&desk).says("Needs review");
    let outcomes = ["90 main.py entry-point", "90 old/draft.py entry-point", "100 main.py"];
    assert_eq!(["a", "b", "c"].map(|student| outcome(&run, student)), outcomes);
    assert_told(&run, "b", "`main.py` and `old/draft.py` could both be the program; `old/draft.py` scored higher");
    assert_eq!(run.verdicts("b"), "WA AC AC AC AC AC AC AC AC AC");
}

#[test]
fn no_more_than_four_are_graded_and_the_rest_are_named() {
    need!("python3");
    let desk = ten_cases(&[("b.py", DOUBLES)]);
    for number in 1..=6 {
        desk.write(&format!("class/a/try{number}.py"), right_in(&format!("1, {}", number + 1)));
    }
    let run = grade(&desk);
    assert_eq!(outcome(&run, "a"), "40 try4.py entry-point entry-point");
    assert_told(&run, "a", "leaves out `try5.py`, `try6.py`");
}

#[test]
fn an_ordinary_hand_in_has_one_candidate_and_no_flag_even_when_it_fails() {
    need!("python3", "gcc", "make");
    let main_c = "#include <stdio.h>\n#include \"twice.h\"\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", twice(n)); }";
    let c = [("main.c", main_c), ("twice.h", "int twice(int);"), ("twice.c", "int twice(int n) { return n + 2; }")];
    let desk = ten_cases(&[
        ("a/main.py", "from util import twice\nprint(twice(int(input())))"),
        ("a/util.py", "TABLE = sorted([2])\ndef twice(n): return n + 2\nif __name__ == '__main__': print(twice(1))"),
        ("a/test_main.py", "import sys, io\nsys.stdin = io.StringIO('1')\nimport main\nprint('ok')"),
        ("a/README.md", "Run it."),
        ("b/test_twice.c", "int twice(int);\nint main(void) { return twice(1) != 2; }"),
        ("b/compile.sh", "#!/bin/sh\ngcc main.c twice.c"),
        ("b/a.out", "\x7FELF left over"),
        ("c/Makefile", "go:\n\tcc -o go main.c twice.c\n"),
    ]);
    for (student, (name, text)) in ["b", "c"].into_iter().flat_map(|student| c.map(|file| (student, file))) {
        desk.write(&format!("class/{student}/{name}"), text);
    }
    let run = grade(&desk);
    assert_eq!(["a", "b", "c"].map(|student| outcome(&run, student)), ["10 main.py", "10 main.c", "10 main.c"]);
    let plan = desk.run(&["plan", "p.yaml", "class", "--json=-"]);
    for student in ["a", "b", "c"] {
        assert_eq!(plan.result(student)["alternatives"], serde_json::json!([]), "{student}");
    }
}

#[test]
fn an_unlikely_start_is_tried_when_nothing_else_passes_a_case() {
    need!("python3");
    let disguised = "import builtins\nprint(2 * int(getattr(builtins, 'in' + 'put')()))";
    let run = grade(&ten_cases(&[("a/work.py", disguised), ("a/chat.py", "print('Hi', input())"), ("b.py", DOUBLES)]));
    assert_eq!(outcome(&run, "a"), "100 work.py entry-point");
}

#[test]
fn a_program_is_not_lost_for_the_way_that_it_starts_or_reads() {
    need!("python3", "node", "gcc");
    let (draft, c_main) = (
        right_in("1, 6"),
        "#include <stdio.h>\nint twice(int);\nint main/* here */(void) { int n; scanf(\"%d\", &n); printf(\"%d\", twice(n)); }",
    );
    let desk = ten_cases(&[
        ("a/hw.py", "import calc\nanswer = calc.run()"),
        ("a/calc.py", "def run(): print(2 * int(input()))\nif __name__ == '__main__': print(1)"),
        (
            "b/index.js",
            "const lines = require('readline').createInterface(process.stdin).on('line', n => console.log(2 * n));",
        ),
        ("b/index.test.js", "console.log('ok');"),
        ("c/main.py", "print(2 * int(open(file=0).read()))"),
        ("c/old.py", &draft),
        ("d/main.c", c_main),
        ("d/util.c", "int twice(int n) { return 2 * n; }\n#ifdef TEST\nint main(void) { return twice(0); }\n#endif"),
    ]);
    let run = grade(&desk);
    let outcomes = ["100 hw.py", "100 index.js", "100 main.py entry-point", "100 main.c"];
    assert_eq!(["a", "b", "c", "d"].map(|student| outcome(&run, student)), outcomes);
}

#[test]
fn a_build_file_for_something_else_hides_no_program() {
    need!("python3", "gcc", "make");
    let times = |expression| {
        format!("#include <stdio.h>\nint main(void) {{ int n; scanf(\"%d\", &n); printf(\"%d\", {expression}); }}")
    };
    let desk = ten_cases(&[
        ("a/Makefile", "go: draft.c\n\tcc -o go draft.c\n"),
        ("a/draft.c", &times("n + 2")),
        ("a/final.c", &times("2 * n")),
        ("b/run", "#!/bin/sh\npython3 main.py < input.txt"),
        ("b/input.txt", "1"),
        ("b/main.py", DOUBLES),
    ]);
    let run = grade(&desk);
    assert_eq!([outcome(&run, "a"), outcome(&run, "b")], ["100 final.c entry-point", "100 main.py entry-point"]);
}

#[test]
fn a_later_upload_corrects_an_archive() {
    need!("python3");
    let desk = ten_cases(&[("a_1_200_util.py", "def twice(n): return 2 * n")]);
    let main = "from util import twice\nprint(twice(int(input())))";
    desk.write("class/a_1_100_hw.zip", zip(&[("main.py", main), ("util.py", "def twice(n): return 2")]));
    desk.write("class/b_2_101_hw.tar.gz", tar_gz(&[("main.py", DOUBLES.as_bytes())]));
    desk.write("class/b_2_201_hw.tar-1.gz", tar_gz(&[("main.py", right_in("1, 3").as_bytes())]));
    let run = grade(&desk);
    assert_eq!([outcome(&run, "a"), outcome(&run, "b")], ["100 hw/main.py entry-point", "20 main.py"]);
}

#[test]
fn only_a_new_upload_of_the_same_file_replaces_an_earlier_one() {
    need!("python3", "node");
    let (wrong, main) = (right_in("1, 3"), "from util import twice\nprint(twice(int(input())))");
    let desk = ten_cases(&[
        ("a_1_100_x.py", DOUBLES),
        ("a_1_200_x-1.py", &wrong),
        ("b_2_101_x.py", DOUBLES),
        ("b_2_201_x.py", &wrong),
        ("c_3_102_solution.py", DOUBLES),
        ("c_3_202_plot.py", "# read the results\nprint('plot')"),
        ("d_4_103_main.py", main),
        ("d_4_104_util.py", "def twice(n): return 0"),
        ("d_4_204_util-1.py", "def twice(n): return 2 * n"),
        ("e_5_105_part-1.py", DOUBLES),
        ("e_5_205_part-2.py", &wrong),
        ("f_6_106_base.js", "exports.two = 2;"),
        ("f_6_107_base-64.js", "exports.twice = n => require('./base').two * n;"),
        ("f_6_108_main.js", "console.log(require('./base-64.js').twice(+require('fs').readFileSync(0, 'utf8')));"),
    ]);
    let run = grade(&desk);
    let outcomes =
        ["20 x-1.py", "20 x.py", "100 solution.py", "100 main.py", "100 part-1.py entry-point", "100 main.js"];
    assert_eq!(["a", "b", "c", "d", "e", "f"].map(|student| outcome(&run, student)), outcomes);
    assert_told(&run, "a", "`x-1.py` was taken as the newest upload, in place of `x.py`");
    assert_told(&run, "d", "`util-1.py` was read as `util.py`, which the program asks for");
}

#[test]
fn a_project_that_canvas_has_numbered_builds_under_its_own_names() {
    need!("gcc", "make");
    let main =
        "#include <stdio.h>\nint twice(int);\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", twice(n)); }";
    let desk = ten_cases(&[
        ("a_1_100_Makefile-1", "main: main.o twice.o\n"),
        ("b_2_200_Makefile", "main:\n\tcc -o main *.c\n"),
    ]);
    for (student, serial) in [("a_1", 101), ("b_2", 201)] {
        desk.write(&format!("class/{student}_{serial}_main-1.c"), main);
        desk.write(&format!("class/{student}_{}_twice-2.c", serial + 1), "int twice(int n) { return 2 * n; }");
    }
    assert_rows(&grade(&desk), "p", &["a AC", "b AC"]);
}

#[test]
fn of_the_executables_that_a_makefile_makes_each_is_a_candidate_and_one_that_makes_none_is_flagged() {
    need!("gcc", "make");
    let times = |factor| {
        format!("#include <stdio.h>\nint main(void) {{ int n; scanf(\"%d\", &n); printf(\"%d\", {factor} * n); }}")
    };
    let (right, wrong) = (times(2), times(3));
    let desk = ten_cases(&[
        ("a/Makefile", "all: v1/go v2/go\n"),
        ("a/v1/go.c", &wrong),
        ("a/v2/go.c", &right),
        ("b/Makefile", "report:\n\ttrue\n"),
        ("b/go.c", &right),
        ("c/Makefile", "all: go\n"),
        ("c/go.c", &wrong),
    ]);
    let run = grade(&desk);
    assert_eq!(
        ["a", "b", "c"].map(|student| outcome(&run, student)),
        ["100 v2/go.c entry-point", "0 go.c build-file", "0 go.c"]
    );
    assert_eq!(run.result("a")["program"]["build"], "Makefile");
}

#[test]
fn each_version_of_a_helper_is_tried() {
    need!("python3", "gcc", "javac");
    let java = "public class Main { public static void main(String[] a) { System.out.println(Twice.of(new java.util.Scanner(System.in).nextInt())); } }";
    let desk = ten_cases(&[
        ("a/main.py", "from util import twice\nprint(twice(int(input())))"),
        ("a/util.py", "def twice(n): return n + 2"),
        ("a/util (1).py", "def twice(n): return 2 * n"),
        (
            "b/main.c",
            "int twice(int), scanf(const char *, ...), printf(const char *, ...);\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", twice(n)); }",
        ),
        ("b/twice.c", "int twice(int n) { return n + 2; }"),
        ("b/twice_fixed.c", "int twice(int n) { return 2 * n; }"),
        ("b/junk.c", "not C at all"),
        ("c/Main.java", java),
        ("c/Twice.java", "class Twice { static int of(int n) { return 2 * n; } }"),
        ("c/old/Twice.java", "class Twice { static int of(int n) { return n +; } }"),
    ]);
    let run = grade(&desk);
    let outcomes = ["100 main.py entry-point", "100 main.c entry-point", "100 Main.java"];
    assert_eq!(["a", "b", "c"].map(|student| outcome(&run, student)), outcomes);
    assert_eq!(run.result("b")["program"]["files"], serde_json::json!(["main.c", "twice_fixed.c"]));
}

#[test]
fn a_candidate_that_the_judge_cannot_grade_never_leaves_a_zero() {
    need!("python3");
    let (some, none) = (right_in("1, 4"), right_in("0"));
    let desk = ten_cases(&[("a/main.py", &none), ("b/main.py", &some), ("c/main.py", DOUBLES), ("d/x.py", "print(6)")]);
    for name in ["a/work.pas", "b/work.pas", "c/work.pas", "d/main.pas"] {
        desk.write(&format!("class/{name}"), "begin end.");
    }
    let run = grade(&desk).exits(3);
    let outcomes = ["work.pas entry-point", "30 main.py entry-point", "100 main.py", "main.pas entry-point"];
    assert_eq!(["a", "b", "c", "d"].map(|student| outcome(&run, student)), outcomes);
}

#[test]
fn the_choice_is_the_same_at_any_number_of_jobs_and_in_shards() {
    need!("python3");
    let desk = ten_cases(&[("plain.py", &right_in("1, 8"))]);
    for (student, (first, second)) in [("a", ("1, 5", "4, 11")), ("b", ("5, 11", "1, 7")), ("c", ("1, 9", "9, 11"))] {
        desk.write(&format!("class/{student}/main.py"), right_in(first));
        desk.write(&format!("class/{student}/other.py"), right_in(second));
    }
    let choices = |run: Finished| {
        ["a", "b", "c", "plain.py"]
            .map(|row| (outcome(&run, row), run.verdicts(row), run.result(row)["review"].clone()))
    };
    let alone = choices(desk.grade(&["p.yaml", "class", "-j1", "--no-cache"]));
    assert_eq!([&alone[0].0, &alone[1].0], ["70 other.py entry-point", "60 main.py entry-point"]);
    assert_eq!(choices(desk.grade(&["p.yaml", "class", "-j7"])), alone);
    let mut report = vec!["report".to_owned(), "--json=-".to_owned()];
    for index in 1..=7 {
        report.push(format!("{index}.json"));
        desk.run(&["grade", "p.yaml", "class", &format!("--shard={index}/7"), "--json", &report[index + 1]]).exits(0);
    }
    assert_eq!(choices(desk.run(&report.iter().map(String::as_str).collect::<Vec<_>>())), alone);
}

#[test]
fn every_report_for_the_teacher_lists_all_who_need_review() {
    let (desk, students) = (desk(), (1..=45).map(|number| format!("student{number:02}")));
    for student in students.clone() {
        desk.write(&format!("class/{student}/main.sh"), WRONG).write(&format!("class/{student}/{student}.sh"), RIGHT);
    }
    let files = ["--html=r.html", "--markdown=r.md", "--junit=r.xml", "--csv=r.csv"];
    let run = desk.run(&[&["grade", "problems/double", "class", "--json=r.json"], &files[..]].concat());
    let compared = desk.run(&["report", "r.json", "--compare=r.json"]);
    let reports = files.map(|flag| desk.read(flag.split_once('=').unwrap().1));
    for report in reports.iter().chain([&run.stdout, &compared.stdout]) {
        assert!(students.clone().all(|student| report.contains(&format!("{student}.sh"))), "{report}");
    }
}
