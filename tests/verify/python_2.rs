//! Which of a package's programs are taken for Python 2.

use crate::{LEGACY, need, package, verify};

#[test]
fn only_the_syntax_and_the_first_line_of_the_entry_count() {
    need!("python3");
    let old = [
        "print input()",
        "if 1: print input()",
        "print(raw_input())",
        "range = xrange\nprint(input())",
        "#!/usr/bin/env python2\nprint(input())",
        "print(input() + 0L)",
        "print(`input()`)",
        "print(input() <> 0)",
        "print(input() % 0777)",
        "exec 'print(input())'",
        "if 0: raise ValueError, 'no'\nprint(input())",
    ];
    let new = [
        "# no xrange(n) here\nprint(input())",
        "note = 'raw_input() is gone'\ntext = '''\nprint this\n'''\nprint(input())",
        "raw_input = input\nprint(raw_input())",
        "from builtins import input as raw_input\nprint(raw_input())",
        "try: input = raw_input\nexcept NameError: pass\nprint(input())",
        "class A: pass\nA.xrange = input\nprint(A.xrange())",
        "print (input()), 00",
        "#!/usr/bin/python3\nif 0: xrange(1)\nprint(input())",
    ];
    let desk = package(LEGACY, &["secret/1"]);
    let mut expected = Vec::new();
    for (sources, verdict) in [(&old[..], "SKIP"), (&new, "AC")] {
        for source in sources {
            let name = format!("accepted/{}.py", expected.len());
            desk.write(&format!("p/submissions/{name}"), format!("{source}\n"));
            expected.push((name, verdict));
        }
    }
    desk.write("p/submissions/accepted/old.py2", "print(input())\n");
    desk.write("p/submissions/accepted/beside/main.py", "print(input())\n");
    desk.write("p/submissions/accepted/beside/unused.py", "def old():\n    print 'unused'\n");
    expected.extend([("accepted/old.py2".into(), "SKIP"), ("accepted/beside".into(), "AC")]);
    let graded = desk.grade(&["p"]);
    let found: Vec<_> = expected.iter().map(|(name, _)| format!("{name} {}", graded.verdicts(name))).collect();
    assert_eq!(found, expected.iter().map(|(name, verdict)| format!("{name} {verdict}")).collect::<Vec<_>>());
}

#[test]
fn a_wrong_solution_cannot_hide_behind_a_comment_and_an_old_validator_is_not_run() {
    need!("python3");
    let desk = package(LEGACY, &["secret/1"]);
    desk.write("p/submissions/accepted/wrong.py", "# was xrange(3)\nprint(3 * int(input()))\n");
    desk.write("p/input_validators/old.py", "#!/usr/bin/python2\nprint 'fine'\nexit(42)\n");
    verify(&desk, &[]).exits(1).says("accepted/wrong.py: it gets WA").says("old.py is not run").says("1 failure");
}
