//! Adding an unrelated file or a comment never lowers a score without a flag.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::fixtures::*;
use crate::need;

type Files = Vec<(String, String)>;

const WORDS: [&str; 10] = [
    "read",
    "input()",
    "stdin",
    "main()",
    "int main() {",
    "import other",
    "scanf",
    "def f():",
    "#include \"x.h\"",
    "test",
];
const TITLES: [&str; 12] =
    ["main", "solution", "p", "test", "work", "a", "work-1", "work (2)", "final", "plot", "p_old", "base-64"];
const FOLDERS: [&str; 7] = ["", "", "", "old/", "src/", "p/", "tests/"];
const UNRELATED: [(&str, &str); 11] = [
    ("py", "print(int(input()) + 2)"),
    ("py", "print(4)"),
    ("py", "def helper(): return input()"),
    ("py", "def ("),
    ("py", ""),
    ("c", "int main(void) { return 0; }"),
    ("c", "not C at all"),
    ("go", "package main"),
    ("sh", "#!/bin/sh\nread n\necho 6"),
    ("txt", "print(input())"),
    ("csv", "1,2"),
];

fn path(extension: &'static str) -> impl Strategy<Value = String> {
    (select(&FOLDERS[..]), select(&TITLES[..])).prop_map(move |(folder, title)| format!("{folder}{title}.{extension}"))
}

/// A program that is right up to some case: one Python file, two, or C in two files.
fn program() -> impl Strategy<Value = Files> {
    (path("py"), 0..7, select(&[4, 9, 10][..])).prop_map(|(entry, shape, last)| {
        let beside = |name: &str| format!("{}{name}", &entry[..entry.rfind('/').map_or(0, |slash| slash + 1)]);
        match shape {
            0 => vec![
                (entry.replace(".py", ".c"), "#include <stdio.h>\nint twice(int);\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", twice(n)); }".into()),
                (beside("sums.c"), format!("int twice(int n) {{ return n <= {last} ? 2 * n : 0; }}")),
            ],
            1..3 => vec![
                (beside("sums.py"), format!("def go():\n    n = int(input())\n    print(2 * n * (n <= {last}))")),
                (entry, "import sums\nsums.go()".into()),
            ],
            _ => vec![(entry, right_in(&format!("1, {}", last + 1)))],
        }
    })
}

fn with_unrelated_file(files: Files) -> BoxedStrategy<Files> {
    let file = select(&UNRELATED[..]).prop_flat_map(|(extension, text)| (path(extension), Just(text.to_owned())));
    let own = files.clone();
    let is_new = move |(name, _): &(String, String)| own.iter().all(|(taken, _)| taken != name);
    file.prop_filter("a new name", is_new).prop_map(move |file| [files.clone(), vec![file]].concat()).boxed()
}

fn with_comments(files: Files) -> BoxedStrategy<Files> {
    let comment = |(name, text): &(String, String), words: &str| match name.rsplit('.').next() {
        Some("py") => (name.clone(), format!("# {words}\n{text}")),
        Some("c") => (name.clone(), format!("/* {words} */\n{text}")),
        _ => (name.clone(), text.clone()),
    };
    select(&WORDS[..]).prop_map(move |words| files.iter().map(|file| comment(file, words)).collect()).boxed()
}

#[test]
fn an_unrelated_file_or_a_comment_never_lowers_a_score_without_a_flag() {
    need!("python3", "gcc");
    let steps = program().prop_flat_map(|plain| (Just(plain.clone()), with_unrelated_file(plain)));
    let steps = steps.prop_flat_map(|(plain, more)| (Just(plain), Just(more.clone()), with_comments(more)));
    let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(7), ..Config::default() });
    let drawn: Vec<_> = (0..60).map(|_| steps.new_tree(&mut runner).unwrap().current()).collect();
    let desk = ten_cases(&[]);
    for (number, (plain, more, commented)) in drawn.iter().enumerate() {
        for (step, files) in [plain, more, commented].into_iter().enumerate() {
            files
                .iter()
                .for_each(|(name, text)| _ = desk.write(&format!("class/student-{number}-{step}/{name}"), text));
        }
    }
    let results = desk.grade(&["p.yaml", "class"]).json()["results"].as_array().unwrap().clone();
    let mut flagged = 0;
    for (number, steps) in drawn.iter().enumerate() {
        let [plain, more, commented] = [0, 1, 2].map(|step| {
            let result =
                results.iter().find(|result| result["submission"] == format!("student-{number}-{step}")).unwrap();
            (result["score"].as_f64(), !result["review"].as_array().unwrap().is_empty())
        });
        assert!(plain.0 >= Some(40.0) && !plain.1, "{plain:?} for {:?}", steps.0);
        assert!(more.0 >= plain.0 || more.1 && more.0.is_none(), "{plain:?} became {more:?} for {:?}", steps.1);
        assert_eq!(commented, more, "{:?}", steps.2);
        flagged += usize::from(more.1);
    }
    assert!((1..drawn.len() / 2).contains(&flagged), "{flagged} were flagged");
}
