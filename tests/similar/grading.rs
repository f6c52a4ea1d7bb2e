//! `grade --similar`.

use serde_json::{Value, json};

use crate::programs::own;
use crate::support::{Desk, without_figures};
use crate::{need, pairs, python, standing_out};

/// Everyone has the provided code. 1 and 2 are copies that print a wrong output of their own, 3 and 4 print one that 5
/// prints too, and 6 and 7 print nothing.
pub fn graded_class() -> Desk {
    let (desk, given) = (Desk::new(), python(9000..9009));
    desk.write("p/problem.yaml", "provide: [given.py]\ncases: [{name: one, input: 1, expected: 1}]")
        .write("p/given.py", &given);
    let students = [
        (1, "print(7)"),
        (1, "print(7)"),
        (3, "print(8)"),
        (3, "print(8)"),
        (5, "print(8)"),
        (6, "input()"),
        (6, "input()"),
    ];
    for (number, (author, ending)) in (1..).zip(students.into_iter().chain((8..20).map(|author| (author, "print(1)"))))
    {
        let pasted = if [8, 9].contains(&number) { &given } else { "" };
        desk.write(&format!("class/s{number:02}.py"), format!("{pasted}{}{ending}\n", python(own(author, 2))));
    }
    desk
}

#[test]
fn a_wrong_output_that_only_a_pair_has_is_marked_and_no_grade_changes() {
    need!("python3");
    let desk = graded_class();
    let mut run = desk.grade(&["p", "class", "--similar"]).exits(1).json();
    let found = run.as_object_mut().unwrap().remove("similar").unwrap()[0].take();
    assert_eq!(standing_out(&found), ["s01.py s02.py", "s03.py s04.py", "s06.py s07.py"]);
    let marks: Vec<_> = pairs(&found)[..3].iter().map(|pair| &pair["same_wrong_output"]).collect();
    assert_eq!(marks, [&json!(["one"]), &Value::Null, &Value::Null]);
    assert_eq!(without_figures(run), without_figures(desk.grade(&["p", "class"]).json()));
}

#[test]
fn only_the_teacher_s_reports_mention_it() {
    need!("python3");
    let desk = graded_class();
    desk.grade(&["p", "class"]);
    let reports = |similar: &[&str]| {
        let flags =
            "grade p class --json r.json --show-hidden --feedback out --junit r.xml --markdown r.md --csv r.csv";
        let run = desk.run(&[&flags.split(' ').collect::<Vec<_>>()[..], similar].concat());
        [
            run.stdout,
            run.stderr,
            desk.read("out/s01.py.html"),
            desk.read("r.xml"),
            desk.read("r.md"),
            desk.read("r.csv"),
        ]
    };
    assert_eq!(reports(&[]), reports(&["--similar"]));
    desk.run(&["report", "r.json", "--html", "r.html"]);
    assert!(desk.read("r.html").contains("3 pairs stand out among 19 submissions"));
    desk.run(&["grade", "p", "class", "--similar"]).says("add --html or --json");
    desk.run(&["grade", "p", "class", "--similar", "--shard", "1/2"]).exits(2).says("--shard");
}

#[test]
fn each_problem_is_compared_by_itself_and_with_its_archive() {
    need!("python3");
    let desk = Desk::new();
    for (problem, seeds) in [("mean", [1, 1, 3]), ("median", [4, 5, 6])] {
        desk.write(&format!("problems/{problem}.yaml"), "cases: [{input: 1, expected: 1}]");
        for (number, author) in (1..).zip(seeds) {
            desk.write(&format!("class/s{number}/{problem}.py"), python(own(author, 2)) + "print(1)\n");
        }
    }
    desk.write("earlier/x/median.py", python(own(6, 2)) + "print(1)\n").write("earlier/y/mean.py", python(own(7, 2)));
    let run = desk.grade(&["problems", "class", "--similar", "--archive", "earlier"]).exits(0).json();
    assert_eq!([standing_out(&run["similar"][0]), standing_out(&run["similar"][1])], [["s1 s2"], ["s3 x"]]);
}
