//! The shipped examples, as `init` writes them.

use crate::need;
use crate::support::{Desk, have_framework, shipped};

#[test]
fn init_writes_each_example_whole_and_it_verifies() {
    need!("python3", "gcc", "g++", "javac", "node", "rustc");
    if !["pytest", "JUnit 5", "GoogleTest", "node:test"].into_iter().all(have_framework) {
        return;
    }
    let desk = Desk::new();
    for example in std::fs::read_dir(shipped("examples/coursework")).unwrap().map(Result::unwrap) {
        let name = example.file_name().into_string().unwrap();
        desk.run(&["init", "--example", &name]).exits(0).says(&format!("adjudge grade problems/{name}"));
        for file in walkdir::WalkDir::new(example.path()).into_iter().flatten().filter(|file| file.path().is_file()) {
            let written =
                desk.read(&format!("problems/{name}/{}", file.path().strip_prefix(example.path()).unwrap().display()));
            assert!(written.ends_with(&std::fs::read_to_string(file.path()).unwrap()), "{file:?}");
        }
    }
    let verified = desk.run(&["verify"]).exits(0).says("18 problems: 0 failures");
    assert!(!verified.stdout.contains("would pass"), "{}", verified.stdout);
    desk.run(&["grade"]).exits(0).says("as expected (18 AC, 17 WA, 1 RE)");
}
