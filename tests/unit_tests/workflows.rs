//! Unit tests under the cache, shards and the other commands.

use crate::support::without_figures;
use crate::{Desk, desk, need};

/// The second test passes only after the first.
const TESTS: &str = "import unittest, work\nseen = []\nclass T(unittest.TestCase):\n    \
                     def test_1(self): seen.append(work.value)\n    def test_2(self): self.assertEqual(seen, [1])\n    \
                     def test_3(self): self.assertEqual(work.value, 1)\n";

fn problem() -> Desk {
    desk(&[
        ("p.yaml", "reference: work.py\ntests: {framework: unittest, files: [t.py]}"),
        ("work.py", "value = 1"),
        ("t.py", TESTS),
        ("class/a.py", "value = 1"),
        ("class/b.py", "value = 2"),
        ("class/c.py", "value = 3 - 2"),
    ])
}

#[test]
fn results_are_cached_until_the_tests_change() {
    need!("python3");
    let desk = problem();
    let first = desk.grade(&["p.yaml", "class"]).exits(1);
    let second = desk.grade(&["p.yaml", "class"]).exits(1);
    assert_eq!([&first, &second].map(|graded| graded.result("b.py")["cases"][2]["cached"].clone()), [false, true]);
    assert_eq!(without_figures(first.json()), without_figures(second.json()));
    desk.write("t.py", TESTS.replace("test_3", "test_4").replace("work.value, 1", "1, 1"));
    assert_eq!(crate::failures(&desk.grade(&["p.yaml", "class"]), "b.py"), "T.test_2=WA");
}

#[test]
fn shards_and_early_stops_give_what_a_whole_run_does() {
    need!("python3");
    let desk = problem();
    for shard in ["1/2", "2/2"] {
        desk.run(&[
            "grade",
            "p.yaml",
            "class",
            "--no-cache",
            "--shard",
            shard,
            "--json",
            &format!("{}.json", &shard[..1]),
        ]);
    }
    let merged = desk.run(&["report", "1.json", "2.json", "--json", "-"]).exits(1);
    assert_eq!(without_figures(merged.json()), without_figures(desk.grade(&["p.yaml", "class"]).json()));
    assert_eq!(desk.grade(&["p.yaml", "class", "--fail-fast", "--no-cache"]).verdicts("b.py"), "AC WA SKIP");
}

#[test]
fn commands_for_inputs_and_answers_have_nothing_to_do() {
    need!("python3");
    let desk = problem();
    desk.run(&["regen", "p.yaml"]).exits(0);
    desk.run(&["verify", "p.yaml"]).exits(0).says("as expected: 1 solution");
    desk.run(&["stress", "p.yaml", "class/b.py"]).exits(2).says("`tests`");
    assert_eq!(desk.grade(&["p.yaml", "class", "--shrink"]).exits(1).verdicts("b.py"), "AC WA WA");
}
