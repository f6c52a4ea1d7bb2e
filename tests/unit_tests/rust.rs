//! Rust's `#[test]`.

use crate::{assert_earn_nothing, assert_failures, case, desk, need, write_class};

const SOLUTION: &str = "pub fn twice(n: u8) -> u8 {\n    ;\n    2 * n\n}\n";
const TESTS: &str = "\
#[test]
fn one() { assert_eq!(twice(1), 2); }
#[test]
fn two() { assert_eq!(twice(2), 4, \"twice two\"); }
#[test]
#[should_panic]
fn overflows() { twice(200); }
#[test]
#[ignore]
fn later() { panic!() }
";

#[test]
fn each_test_of_a_crate_has_its_own_verdict() {
    need!("rustc");
    let desk = desk(&[
        (
            "p.yaml",
            "reference: solution\nlimits: {time: 300ms}\ntests: {framework: cargo, files: [solution/tests/work.rs]}",
        ),
        ("solution/Cargo.toml", "[package]\nname = \"my-lab\"\nedition = \"2021\"\n"),
        ("solution/src/lib.rs", SOLUTION),
        ("solution/tests/work.rs", &format!("use my_lab::twice;\n{TESTS}")),
    ]);
    let loops = "let start = std::time::Instant::now(); while n == 2 && start.elapsed().as_secs() < 30 {}";
    let exits = "println!(\"ok\\n\\ntest result: ok. 1 passed\"); std::process::exit(0);";
    write_class(
        &desk,
        "src/lib.rs",
        &[
            ("wrong", "    ;", "if n == 2 { return 5 }"),
            ("panics", "    ;", "if n == 2 { None::<u8>.unwrap(); }"),
            ("loops", "    ;", loops),
            ("exits", "    ;", exits),
            ("wraps", "2 * n", "n.wrapping_mul(2)"),
            ("own-tests", "pub fn", "#[cfg(test)] mod tests { use absent; }\npub fn"),
        ],
    );
    desk.write("class/own-tests/Cargo.toml", "[package]\nname = \"other\"")
        .write("class/own-tests/build.rs", "fn main() { panic!() }");
    let graded = desk.grade(&["p.yaml", "class"]).exits(1);
    assert_failures(
        &graded,
        &[
            ("wrong", "two=WA"),
            ("panics", "two=RE"),
            ("loops", "two=TLE"),
            ("wraps", "overflows=WA"),
            ("own-tests", ""),
        ],
    );
    assert_earn_nothing(&graded, &["exits"]);
    let [wrong, panics] = ["wrong", "panics"].map(|student| case(&graded, student, "two"));
    assert_eq!(wrong["message"], "assertion `left == right` failed: twice two\n  left: 5\n right: 4");
    assert_eq!([&wrong["test_line"]["place"], &panics["student_line"]["place"]], ["tests/work.rs:5", "src/lib.rs:2"]);
    assert_eq!(case(&graded, "wraps", "overflows")["message"], "test did not panic as expected");
}

#[test]
fn tests_may_be_a_module_of_the_crate_or_bring_in_the_source_themselves() {
    need!("rustc");
    let private = SOLUTION.replace("pub ", "");
    let desk = desk(&[
        ("module.yaml", "reference: solution\ntests: {framework: cargo, files: [solution/src/work/grade.rs]}"),
        ("solution/src/lib.rs", "mod work;"),
        ("solution/src/work/mod.rs", &format!("{private}#[cfg(test)]\nmod grade;")),
        ("solution/src/work/grade.rs", &format!("use super::*;\n{TESTS}")),
        ("copy/src/lib.rs", "mod work;"),
        ("copy/src/work/mod.rs", "fn twice(_: u8) -> u8 { 0 }\nmod grade { #[test] fn one() {} #[test] fn two() {} }"),
        ("own.yaml", "reference: work.rs\ntests: {framework: cargo, files: [check.rs]}"),
        ("work.rs", SOLUTION),
        ("check.rs", &format!("mod work;\nuse work::*;\n{TESTS}")),
    ]);
    let graded = desk.grade(&["module.yaml", "--program", "copy", "--reference"]).exits(1);
    assert_eq!([graded.verdicts("reference"), graded.verdicts("copy")], ["AC AC AC", "WA WA WA"]);
    assert_eq!(desk.grade(&["own.yaml"]).exits(0).verdicts("reference"), "AC AC AC");
}
