//! The languages that an interpreter runs.

use crate::*;

#[test]
fn ruby() {
    need!("ruby");
    let right = "puts gets.to_i * 2\n";
    let down = "def down(n)\n  [n].each { |it| return down(it - 1) + 1 if it > 0 }\n  0\nend\n";
    let (deep, too_deep) = (format!("{down}puts down(100_000) - 99_958"), format!("{down}down(20_000_000)"));
    let mut students = Basics {
        file: "main.rb",
        right,
        wrong: "puts 41",
        broken: "puts (42",
        crash: ("class A; end\nA.new.missing", "main.rb:2"),
        large: "puts ('a' * 600_000_000).size",
        deep: &deep,
        too_deep: (&too_deep, "MLE"),
    }
    .students();
    let calls = "require 'set'\nrequire_relative 'lib/maths'\nputs twice(gets.to_i)";
    students.extend([
        student("files", "AC", &[("solve.rb", calls), ("lib/maths.rb", "def twice(n)\n  n * 2\nend")]),
        student("odd_name", "AC", &[("-my lab.rb", right)]),
        student("threads", "AC", &[("main.rb", "puts (1..14).map { Thread.new { sleep 0.05; 3 } }.sum(&:value)")]),
    ]);
    check("ruby", &[], &students);
}

#[test]
fn perl() {
    need!("perl");
    let right = "print 2 * <STDIN>, \"\\n\";\n";
    let down = "sub down { my $n = shift; $n ? down($n - 1) + 1 : 0 }\n";
    let (deep, too_deep) = (format!("{down}print down(200000) - 199958;"), format!("{down}down(5000000);"));
    let mut students = Basics {
        file: "main.pl",
        right,
        wrong: "print 41;",
        broken: "print (42;",
        crash: ("my $list = [];\ndie \"no $list\";", "main.pl line 2"),
        large: "my $n = <STDIN>; my $text = 'a' x ($n * 30_000_000); print length $text;",
        deep: &deep,
        too_deep: (&too_deep, "MLE"),
    }
    .students();
    let module = "package Maths;\nuse List::Util 'sum';\nsub twice { sum($_[0], $_[0]) }\n1;\n";
    students.extend([
        student(
            "files",
            "AC",
            &[("solve.pl", "use Maths;\nprint Maths::twice(scalar <STDIN>);"), ("Maths.pm", module)],
        ),
        student("odd_name", "AC", &[("-my lab.pl", right)]),
        student("prolog", "JE", &[("main.pl", "main :- read(N), M is N * 2, write(M).\n")]).saying("Prolog"),
    ]);
    check("perl", &[], &students);
}

#[test]
fn php() {
    need!("php");
    let right = "<?php echo fgets(STDIN) * 2;";
    let down = "<?php function down($n) { return $n ? down($n - 1) + 1 : 0; }\n";
    let (deep, too_deep) = (format!("{down}echo down(500000) - 499958;"), format!("{down}down(10000000);"));
    let mut students = Basics {
        file: "main.php",
        right,
        wrong: "<?php echo 41;",
        broken: "<?php echo (42;",
        crash: ("<?php\nthrow new Exception('no');", "main.php:2"),
        large: "<?php echo strlen(str_repeat('a', 600000000));",
        deep: &deep,
        too_deep: (&too_deep, "MLE"),
    }
    .students();
    let calls = "<?php require 'maths.php'; $line = trim(fgets(STDIN)); echo $unset; if (ctype_digit($line)) echo twice($line);";
    students.extend([
        student("files", "AC", &[("solve.php", calls), ("maths.php", "<?php function twice($n) { return $n * 2; }")]),
        student("odd_name", "AC", &[("-my lab.php", right)]),
    ]);
    check("php", &[], &students);
}

#[test]
fn bash() {
    need!("bash", "sort", "awk");
    let right = "read -r n\necho $((n * 2))\n";
    let down = "down() { if (($1)); then down $(($1 - 1)); fi; }\n";
    // Bash looks for a variable in every caller, so a call takes longer the deeper it is. Here each also holds 1 MB.
    let too_deep =
        "printf -v text %1000000s\ndown() { if (($1)); then down $(($1 - 1)) \"$2\"; fi; }\ndown 600 \"$text\"";
    let deep = format!("{down}down 5000; echo 42");
    let mut students = Basics {
        file: "main.sh",
        right,
        wrong: "echo 41",
        broken: "if true; then echo 42",
        crash: ("true\nno_such_command", "main.sh: line 2"),
        large: "printf -v text %1000000s\nfor i in {1..600}; do all[i]=$text; done",
        deep: &deep,
        too_deep: (too_deep, "MLE"),
    }
    .students();
    let calls = "source ./maths.sh\nread -r n\ntwice \"$n\"\n";
    students.extend([
        student("tools", "AC", &[("main.sh", "#!/bin/bash\r\nsort -n <(cat) | awk '{ print $1 * 2 }' <<<21\r\n")]),
        student("files", "AC", &[("solve.sh", calls), ("maths.sh", "twice() { echo $(($1 * 2)); }\n")]),
        student("odd_name", "AC", &[("-my lab.sh", right)]),
    ]);
    check("bash", &[], &students);
}

#[test]
fn a_shell_script_runs_by_its_first_line_and_may_start_tools() {
    need!("bash", "sort");
    let desk = class(&[
        student("options", "RE", &[("main.sh", "#!/bin/bash -e\nfalse\necho 42\n")]),
        student("plain", "AC", &[("main.sh", "#!/bin/sh\necho 42 | sort\n")]),
    ]);
    for languages in ["", "languages: [bash]"] {
        let graded = grade(desk.write("problem.yaml", format!("{PROBLEM}{languages}")), &[]);
        assert_eq!(["options", "plain"].map(|name| graded.verdicts(name)), ["RE", "AC"], "{languages}");
    }
}

#[test]
fn pypy() {
    need!("pypy3");
    let down = "import sys\nsys.setrecursionlimit(10**6)\ndef down(n): return down(n - 1) + 1 if n else 0\n";
    let (deep, too_deep) = (format!("{down}print(down(100000) - 99958)"), format!("{down}down(5000000)"));
    let mut students = Basics {
        file: "main.py",
        right: "import sys\nprint(int(input()) * 2 if sys.implementation.name == 'pypy' else 0)\n",
        wrong: "print(41)",
        broken: "print(42",
        crash: ("n = 0\nprint(1 // n)", "\"main.py\", line 2"),
        large: "print(sum(map(len, [bytearray(b'a') * 10**6 for _ in range(600)])))",
        deep: &deep,
        too_deep: (&too_deep, "MLE"),
    }
    .students();
    let files =
        [("solve.py", "import maths\nprint(maths.twice(int(input())))"), ("maths.py", "def twice(n): return n * 2")];
    students.push(student("files", "AC", &files));
    check_on(&format!("{PROBLEM}languages: [pypy]\n"), "pypy", &[], &students);
}

#[test]
#[ignore = ".ci/languages installs R and runs this"]
fn r() {
    need!("Rscript");
    let right = "cat(as.integer(readLines(file('stdin'))) * 2, '\\n')\n";
    let down = "down <- function(n) if (n == 0) 0 else down(n - 1) + 1\n";
    let (deep, too_deep) = (format!("{down}cat(down(10000) - 9958)"), format!("{down}down(5000000)"));
    let mut students = Basics {
        file: "main.R",
        right,
        wrong: "cat(41)",
        broken: "cat(42))",
        crash: ("stop('not so')", "not so"),
        large: "cat(sum(rep(1.5, 75000000)))",
        deep: &deep,
        too_deep: (&too_deep, "MLE"),
    }
    .students();
    let calls = "source('maths.r')\ncat(twice(scan('stdin', quiet = TRUE)))\n";
    students.extend([
        student("files", "AC", &[("solve.r", calls), ("maths.r", "twice <- function(n) median(n) * 2\n")]),
        student("odd_name", "AC", &[("-my lab.R", right)]),
    ]);
    check("r", &[], &students);
}
