//! The shipped examples, as `init` writes them.

use crate::need;
use crate::support::{Desk, shipped};

#[test]
fn init_writes_each_example_whole_and_it_verifies() {
    need!("python3", "gcc");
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
    let verified = desk.run(&["verify"]).exits(0).says("6 problems: 0 failures");
    assert!(!verified.stdout.contains("would pass"), "{}", verified.stdout);
    desk.run(&["grade"]).exits(0).says("(6 AC, 6 WA)");
}
