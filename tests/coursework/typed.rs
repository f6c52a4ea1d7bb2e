//! Input that arrives a line at a time.

use crate::{desk, field, need};

const ASKERS: [(&str, &str); 6] = [
    ("a.py", "a = int(input('First: '))\nprint('Got it')\nb = int(input('Second: '))\nprint('Sum:', a + b)"),
    (
        "b.c",
        "#include <stdio.h>\nint main(void) { int a, b; printf(\"First: \"); scanf(\"%d\", &a); printf(\"Got \
         it\\nSecond: \"); scanf(\"%d\", &b); printf(\"Sum: %d\\n\", a + b); }",
    ),
    (
        "c.cpp",
        "#include <iostream>\nint main() { int a, b; std::cout << \"First: \"; std::cin >> a; std::cout \
         << \"Got it\\nSecond: \"; std::cin >> b; std::cout << \"Sum: \" << a + b; }",
    ),
    (
        "D.java",
        "class D { static int ask(String q) { System.out.print(q); return new \
         java.util.Scanner(System.in).nextInt(); }\npublic static void main(String[] x) { int a = \
             ask(\"First: \"); System.out.println(\"Sum: \" + (a + ask(\"Got it\\nSecond: \"))); } }",
    ),
    (
        "e.js",
        "const rl = require('readline').createInterface({input: process.stdin, output: \
         process.stdout});\nrl.question('First: ', a => rl.question('Got it\\nSecond: ', b => { \
             console.log('Sum:', +a + +b); rl.close(); }));",
    ),
    ("f.sh", "#!/bin/sh\nprintf 'First: '; read a; printf 'Got it\\nSecond: '; read b; echo Sum: $((a + b))"),
];

#[test]
fn a_failure_shows_the_dialogue_as_a_terminal_would() {
    need!("python3", "gcc", "g++", "javac", "node");
    let desk = desk(&ASKERS);
    desk.write(
        "p.yaml",
        "typed: true\nchecker: ending\ncases: [{input: \"1\\n2\", expected: 3}, \
        {input: \"1\\n2\\nunread\\n\", expected: 4}]",
    );
    // With one job the programs are never kept waiting for a core by each other.
    let graded = desk.grade(&[&["p.yaml", "-j1"], &ASKERS.map(|(name, _)| name)[..]].concat());
    for (name, _) in ASKERS {
        assert_eq!(graded.verdicts(name), "AC WA", "{name}");
        let dialogue = field(&graded, name, 1, "dialogue");
        // Node goes on reading for as long as it runs.
        assert!(
            dialogue == "First: 1\nGot it\nSecond: 2\nSum: 3"
                || name == "e.js" && dialogue.starts_with("First: 1\nGot it\nSecond: 2\n"),
            "{name}: {dialogue}"
        );
    }
}

#[test]
fn no_read_gets_two_lines_and_any_input_arrives_whole() {
    need!("python3", "node");
    let long = format!("{}\n{}", "x".repeat(100_000), "1\n".repeat(20_000));
    let desk = desk(&[
        ("long.txt", &long),
        (
            "p.yaml",
            "typed: true\ncases: [{input: \"a\\nb\\n\", expected: 4}, {input_file: long.txt, expected: 140001}, \
             {input: '', expected: 0}]",
        ),
        (
            "lines.py",
            "import os, time\ntime.sleep(0.05)\nfirst = os.read(0, 99)\nassert first.count(b'\\n') <= \
             1\nprint(len(first + open(0, 'rb').read()))",
        ),
        ("whole.js", "console.log(require('fs').readFileSync('/dev/stdin').length);"),
    ]);
    for level in ["auto", "landlock", "off"] {
        desk.grade(&["p.yaml", "lines.py", "whole.js", "--sandbox", level]).exits(0);
    }
}

#[test]
fn a_program_that_is_never_idle_still_gets_its_input() {
    need!("gcc");
    let program = "#include <poll.h>\n#include <stdio.h>\nint main(void) { struct pollfd in = {0, POLLIN, 0}; \
        int n = 0; char line[9];\n\
                   for (long i = 0; i < 200000000 && n < 3; i++) if (poll(&in, 1, 0) > 0 && fgets(line, 9, \
                       stdin)) n++; printf(\"%d\", n); }";
    let problem = "typed: true\nlimits: {time: 5s}\ncases: [{input: \"a\\nb\\nc\\n\", expected: 3}]";
    desk(&[("p.yaml", problem), ("s.c", program)]).grade(&["p.yaml", "s.c"]).exits(0);
}
