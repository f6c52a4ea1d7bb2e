//! Which pairs come first, and what counts for nothing.

use serde_json::json;

use crate::programs::{Disguise, EVERY_DISGUISE, PYTHON, RUBY, WITH_GRAMMAR, own};
use crate::support::{Desk, desk};
use crate::{class, pairs, python, score, similar, standing_out};

#[test]
fn no_disguise_lowers_the_score_in_any_language_with_a_grammar() {
    let plain = (&RUBY, Disguise { inserts: false, ..EVERY_DISGUISE }, 0.9);
    for (syntax, disguise, least) in WITH_GRAMMAR.iter().map(|syntax| (syntax, EVERY_DISGUISE, 1.0)).chain([plain]) {
        let (desk, extension) = (Desk::new(), syntax.extension);
        for number in 1..10 {
            desk.write(
                &format!("class/s{number}/main.{extension}"),
                syntax.program(own(number, 3), Disguise::default()),
            );
        }
        desk.write(&format!("class/copy/other.{extension}"), syntax.program(own(4, 3), disguise));
        let found = similar(&desk, &["class"]);
        assert_eq!((standing_out(&found), &found["notes"]), (vec!["copy s4".to_owned()], &json!([])), "{extension}");
        assert!(score(&found, "copy", "s4") >= least, "{extension}: {}", found["pairs"][0]);
        assert!(found["pairs"][1]["score"].as_f64() < Some(0.3), "{extension}");
    }
}

#[test]
fn two_files_are_enough_however_they_were_saved_or_split() {
    let (desk, text) = (Desk::new(), python(0..3));
    let utf16: Vec<u8> =
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let notebook =
        json!({"nbformat": 4, "metadata": {}, "cells": [{"cell_type": "code", "source": text, "outputs": []}]});
    desk.write("a.py", &text)
        .write("same.py", &text)
        .write("windows.py", utf16)
        .write("cells.ipynb", notebook.to_string());
    desk.write("split/main.py", python([0])).write("split/helpers.py", python(1..3)).write("typed.py.txt", &text);
    for other in [&["same.py"][..], &["windows.py"], &["cells.ipynb"], &["typed.py.txt"], &["--program", "split"]] {
        let found = similar(&desk, &[&["a.py"], other].concat());
        assert_eq!((&found["pairs"][0]["score"], standing_out(&found).len()), (&json!(1.0), 1), "{other:?}");
    }
}

#[test]
fn what_does_something_is_not_taken_for_an_inserted_statement() {
    let program = |number| {
        let body = format!(
            "  next({number}, 1, 2, 3);\n  std::cout << {number} << a * a << 7;\n  cells[a + 1] = a - {number} * 3;\n"
        );
        format!(
            "void f(int a) {{\n{body}  int kept = a * {number} + 4;\n  if (a > {number} + 5) a = kept - 6;\n  show(a, cells, 8, 9);\n}}\n"
        )
    };
    let desk = desk(&[("a.cpp", &program(11)), ("b.cpp", &program(11))]);
    assert_eq!(score(&similar(&desk, &["a.cpp", "b.cpp"]), "a.cpp", "b.cpp"), 1.0);
    for line in 1..6 {
        let changed = program(12);
        let mixed = program(11).replace(program(11).lines().nth(line).unwrap(), changed.lines().nth(line).unwrap());
        assert!(
            score(&similar(desk.write("b.cpp", mixed), &["a.cpp", "b.cpp"]), "a.cpp", "b.cpp") < 0.95,
            "line {line}"
        );
    }
}

#[test]
fn rare_code_counts_for_more_and_common_code_for_nothing() {
    let desk = Desk::new();
    for number in 1..=20 {
        // Two share one function, six another, and twelve have three more.
        let shared = [(1..=2, 9000..9001), (3..=8, 9001..9002), (9..=20, 9002..9005)];
        let shared = shared.into_iter().filter(|(students, _)| students.contains(&number)).flat_map(|(_, seeds)| seeds);
        desk.write(&format!("class/s{number:02}.py"), python(own(number, 1).chain(shared)));
    }
    let found = similar(&desk, &["class", "--top", "0"]);
    let [rare, frequent, common] =
        [(1, 2), (3, 4), (9, 10)].map(|(a, b)| score(&found, &format!("s{a:02}.py"), &format!("s{b:02}.py")));
    assert!(rare > frequent + 0.1 && frequent > 0.2 && common < 0.1, "{rare} {frequent} {common}");
}

#[test]
fn starter_code_counts_for_nothing() {
    let desk = desk(&[("given/starter.py", &python(9000..9005))]);
    for number in 1..=2 {
        let disguise = if number == 1 { EVERY_DISGUISE } else { Disguise::default() };
        desk.write(&format!("class/s{number}.py"), PYTHON.program(own(number, 2).chain(9000..9005), disguise));
    }
    assert_eq!(standing_out(&similar(&desk, &["class"])), ["s1.py s2.py"]);
    for starter in ["given", "given/starter.py"] {
        assert!(score(&similar(&desk, &["class", "--starter", starter]), "s1.py", "s2.py") < 0.1);
    }
}

#[test]
fn the_archive_is_compared_with_the_class_and_not_with_itself() {
    let desk = class(8);
    desk.write("2024/x.py", python(own(50, 3)))
        .write("2025/y.py", python(own(50, 3)))
        .write("2025/s01.py", python(own(2, 3)));
    let found = similar(&desk, &["class", "--archive", "2024", "--archive", "2025", "--top", "0"]);
    assert_eq!(standing_out(&found), ["s02.py s01.py (archive)"]);
    assert_eq!(
        (&found["pairs"][0]["archived"], &found["compared"], &found["archived"]),
        (&json!(true), &json!(8), &json!(3))
    );
    assert!(pairs(&found).iter().all(|pair| pair["a"] != "x.py" && pair["a"] != "y.py"));
}

#[test]
fn a_team_and_one_student_s_attempts_are_no_pair() {
    let (desk, text) = (Desk::new(), python(0..3));
    let member = |name| format!("  - :name: Student {name}\n    :email: {name}@example.org\n");
    let metadata = format!(
        "submission_1:\n  :submitters:\n{}{}submission_2:\n  :submitters:\n{}",
        member("A"),
        member("B"),
        member("C")
    );
    desk.write("gradescope/submission_metadata.yml", metadata).write("gradescope/submission_1/a.py", &text);
    let found = similar(desk.write("gradescope/submission_2/a.py", python(3..6)), &["gradescope"]);
    assert_eq!((&found["compared"], standing_out(&found)), (&json!(3), vec![]));

    desk.write("canvas/studenta_101_5001_a.py", &text).write("canvas/studenta_101_5002_a-1.py", &text);
    desk.write("canvas/studentb_102_5003_a.py", python(3..6)).write("earlier/studenta_101_4001_a.py", &text);
    desk.write("gradescope/submission_2/a.py", &text);
    assert_eq!(standing_out(&similar(&desk, &["gradescope"])), ["Student A Student C"]);
    for (folder, seeds) in [("Team 1-Student A_17", 0..3), ("Team 1-Student B_18", 0..3), ("Team 2-Student C_19", 3..6)]
    {
        desk.write(&format!("moodle/{folder}_assignsubmission_file_/a.py"), python(seeds));
    }
    assert_eq!(
        standing_out(&similar(&desk, &["moodle", "moodle/Team 2-Student C_19_assignsubmission_file_/a.py"])),
        [""; 0]
    );
    assert_eq!(standing_out(&similar(&desk, &["canvas", "--archive", "earlier"])), [""; 0]);

    desk.write("canvas/studentc_103_5004_a.py", &text)
        .write("teams.yaml", "students: {studenta: {members: [studentc]}}");
    assert_eq!(standing_out(&similar(&desk, &["canvas"])), ["studenta studentc"]);
    assert_eq!(standing_out(&similar(&desk, &["canvas", "--overrides", "teams.yaml"])), [""; 0]);
}

#[test]
fn short_programs_are_too_short_to_tell() {
    let desk = Desk::new();
    for (number, way) in (0..12).zip(["a + b", "sum([a, b])", "b + a", "a - -b"].iter().cycle()) {
        desk.write(&format!("class/s{number}.py"), format!("a, b = map(int, input().split())\nprint({way})\n"));
    }
    let found = similar(&desk, &["class"]);
    assert!(
        !pairs(&found).is_empty()
            && pairs(&found).iter().all(|pair| pair["too_short"] == true && pair["score"].as_f64() < Some(0.2))
    );
    desk.run(&["similar", "class"]).exits(0).says("Too short to tell: no program");
}

#[test]
fn what_stands_out_depends_on_the_class() {
    // Everyone has three of twelve functions from the lectures, so half a program in common is usual.
    let (alike, alone) = (Desk::new(), class(16));
    for number in 1..=16 {
        let from_lectures = [0, 1, 2 + number % 3].map(|step| 9000 + (number * 5 + step) % 12);
        alike.write(&format!("class/s{number:02}.py"), python(own(number, 1).chain(from_lectures)));
    }
    for (desk, expected) in [(&alike, 0), (&alone, 1)] {
        desk.write("class/x.py", python([1, 2, 3, 4, 5])).write("class/y.py", python([1, 2, 6, 7, 8]));
        let found = similar(desk, &["class", "--top", "0"]);
        assert!(score(&found, "x.py", "y.py") > 0.35);
        assert_eq!(
            standing_out(&found).iter().filter(|pair| *pair == "x.py y.py").count(),
            expected,
            "{}",
            found["threshold"]
        );
    }
}

#[test]
fn a_ring_is_a_cluster_and_a_majority_is_named() {
    let desk = class(10);
    desk.write("class/x.py", python(own(3, 3))).write("class/y.py", PYTHON.program(own(3, 3), EVERY_DISGUISE));
    assert_eq!(
        similar(desk.write("class/z.py", python(own(7, 3))), &["class"])["clusters"],
        json!([["s03.py", "x.py", "y.py"]])
    );
    for number in 1..=10 {
        desk.write(&format!("class/s{number:02}.py"), python(own(1, 3)));
    }
    desk.run(&["similar", "class"]).exits(0).says("submissions have almost only code that most of the class has");
}

#[test]
fn the_list_is_the_same_on_any_number_of_threads_and_top_cuts_it() {
    let desk = class(130);
    desk.write("class/x.py", python(own(77, 3)));
    let all = similar(&desk, &["class", "--top", "0", "-j1"]);
    assert_eq!(all, similar(&desk, &["class", "--top", "0", "-j7"]));
    assert_eq!(standing_out(&all), ["s77.py x.py"]);
    assert!(pairs(&all).is_sorted_by(|a, b| a["score"].as_f64() >= b["score"].as_f64()));
    assert_eq!(pairs(&similar(&desk, &["class", "--top", "3"])), &pairs(&all)[..3]);
}

#[test]
fn a_passage_has_its_lines_in_both_programs() {
    let desk = class(4);
    desk.write("class/x.py", python([1, 101]));
    let lines = |first: usize| python([101]).lines().filter(|line| !line.trim().is_empty()).count() + first;
    let found = similar(&desk, &["class"]);
    let [passage] = &found["pairs"][0]["passages"].as_array().unwrap()[..] else { panic!("{}", found["pairs"][0]) };
    for (side, name) in [("a", "s01.py"), ("b", "x.py")] {
        let first =
            1 + desk.read(&format!("class/{name}")).lines().position(|line| line.starts_with("def part101")).unwrap();
        assert_eq!((&passage[side]["file"], &passage[side]["first"]), (&json!(name), &json!(first)));
        assert!(passage[side]["last"].as_u64() >= Some(lines(first) as u64 - 1));
    }
}

#[test]
fn padding_of_every_usual_kind_changes_nothing() {
    let kinds: [(usize, &[&str]); 6] = [
        (
            0,
            &[
                "for (int z = 0; z < 0; z++) {}",
                "do {} while (0);",
                "if (0) {} else {}",
                "int z = 1 << 2;",
                "int z[2]; z[0] = 1;",
                ";",
                "(void) 0;",
            ],
        ),
        (
            1,
            &[
                "assert true;",
                "try {} finally {}",
                "int z = 3; while (z > 0) z--;",
                "List<Integer> z = new ArrayList<>();",
                "String[] z;",
            ],
        ),
        (
            2,
            &[
                "assert True",
                "y, z = 0, 0",
                "y = z = 0",
                "z = lambda: 0",
                "z = list()",
                "for z in range(0): pass",
                "pass",
                "'text'",
            ],
        ),
        (5, &["debugger;", "const z = [];", "var z = String(1);"]),
        (7, &["const z = 1", "var z int", "_ = 0"]),
        (8, &["let _ = 0;", "let z = Vec::new();"]),
    ];
    for (language, statements) in kinds {
        let (desk, syntax) = (Desk::new(), &WITH_GRAMMAR[language]);
        let (original, [a, b]) =
            (syntax.program(0..2, Disguise::default()), ["a", "b"].map(|it| format!("{it}.{}", syntax.extension)));
        for statement in statements {
            let padded = |line: &str| match line.contains(" = ") {
                true => format!("{line}\n{}{statement}\n", &line[..line.len() - line.trim_start().len()]),
                false => format!("{line}\n"),
            };
            desk.write(&a, &original).write(&b, original.lines().map(padded).collect::<String>());
            assert_eq!(score(&similar(&desk, &[&a, &b]), &a, &b), 1.0, "{b}: {statement}");
        }
    }
}

#[test]
fn a_large_file_beside_a_copy_does_not_hide_it() {
    let desk = class(9);
    desk.write("class/x/main.py", python(own(1, 3))).write("class/x/library.py", python(9000..9030));
    assert_eq!(score(&similar(&desk, &["class"]), "s01.py", "x"), 1.0);
}

#[test]
fn starter_code_may_call_what_students_define() {
    let driver: String = (0..30).map(|number| format!("print(put({number}), take({number} + 1))\n")).collect();
    let desk = desk(&[("given/main.py", &driver)]);
    for number in 1..=2 {
        let own = python(own(number, 2))
            .replace(&format!("part{number}00"), "put")
            .replace(&format!("part{number}01"), "take");
        desk.write(&format!("class/s{number}/main.py"), &driver).write(&format!("class/s{number}/bag.py"), own);
    }
    assert!(score(&similar(&desk, &["class"]), "s1", "s2") > 0.5);
    assert!(score(&similar(&desk, &["class", "--starter", "given"]), "s1", "s2") < 0.1);
}

#[test]
fn the_class_alone_says_what_is_common_code() {
    let desk = Desk::new();
    for number in 1..=5 {
        desk.write(&format!("now/s{number}.py"), python(own(number, 1).chain(9000..9004)));
    }
    for number in 11..30 {
        desk.write(&format!("old/s{number}.py"), python(own(number, 2)));
    }
    assert_eq!(standing_out(&similar(&desk, &["now", "--archive", "old"])), [""; 0]);
    for number in 1..=4 {
        desk.write(&format!("now/s{number}.py"), python(0..3));
    }
    assert_eq!(similar(&desk, &["now"])["clusters"], json!([["s1.py", "s2.py", "s3.py", "s4.py"]]));
}
