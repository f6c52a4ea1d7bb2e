//! Precompiled standard headers.

use std::fs;
use std::path::PathBuf;

use crate::support::Desk;
use crate::{grade, need, same_either_way, sevens, verdicts};

const STREAMS: &str = "#include <iostream>\n";
const MAIN: &str = "int main() { std::cout << 7; }\n";

fn precompiled(desk: &Desk) -> Vec<PathBuf> {
    let folders = fs::read_dir(desk.cache().join("toolchains")).into_iter().flatten();
    folders.map(|folder| folder.unwrap().path().join("iostream.gch")).collect()
}

/// Has every program that is given the header print to stderr, which shows who is.
fn spoil(compiled: &PathBuf) {
    fs::write(compiled, "damaged").unwrap();
    fs::write(compiled.with_extension(""), "#include_next <iostream>\n#define cout cerr\n").unwrap();
}

#[test]
fn only_a_program_that_includes_a_header_is_given_it() {
    need!("g++");
    let desk = sevens();
    for (name, text) in [
        ("a-first/main.cpp", format!("// Mine\n{STREAMS}{MAIN}")),
        ("b-second/main.cpp", format!("#include <cstdio>\n{STREAMS}{MAIN}")),
        ("c-parts/main.cpp", format!("{STREAMS}int seven();\nint main() {{ std::cout << seven(); }}")),
        ("c-parts/seven.cpp", "namespace std { int endl = 7; }\nint seven() { return std::endl; }".to_owned()),
        ("d-macro-first/main.cpp", format!("#define MINE\n{STREAMS}{MAIN}")),
        ("e-no-include/main.cpp", format!("#include <cstdio>\n// {STREAMS}{MAIN}")),
        ("f-part-lacks-it/main.cpp", format!("{STREAMS}void say();\nint main() {{ say(); }}")),
        ("f-part-lacks-it/say.cpp", "#include <cstdio>\nvoid say() { std::cout << 7; }".to_owned()),
        ("g-own-time/main.cpp", format!("{STREAMS}#include \"time.h\"\n{MAIN}")),
        ("g-own-time/time.h", "#pragma once\nclass Time {};".to_owned()),
        ("h-warned/main.cpp", format!("{STREAMS}int main() {{ int n = 1; if (n = 8) std::cout << n; }}")),
    ] {
        desk.write(&format!("class/{name}"), text);
    }
    let graded = same_either_way(&desk).says("-Wparentheses");
    assert_eq!(verdicts(&graded), "AC AC AC AC CE CE CE WA");

    let [compiled] = &precompiled(&desk)[..] else { panic!("there is not one header") };
    // The text beside it is read only if GCC refuses the precompiled file.
    fs::write(compiled.with_extension(""), "#include_next <iostream>\n#define cout cerr\n").unwrap();
    for student in ["e-no-include", "f-part-lacks-it", "g-own-time", "h-warned"] {
        fs::remove_dir_all(desk.path(&format!("class/{student}"))).unwrap();
    }
    assert_eq!(verdicts(&grade(&desk, &["class"])), "AC AC AC AC");
    spoil(compiled);
    assert_eq!(verdicts(&grade(&desk, &["class"])), "WA WA WA AC");
}

#[test]
fn a_problem_with_flags_gets_a_header_that_is_made_with_them() {
    need!("g++");
    let desk = sevens();
    desk.write("p.yaml", desk.read("p.yaml") + "\ntyped: true\nflags: {cpp: [-std=c++11, -Wall, -Werror, -lm]}");
    desk.write("class/a.cpp", format!("#include <cstdio>\n{STREAMS}{MAIN}"));
    desk.write("class/b-too-new.cpp", format!("{STREAMS}std::string_view name;\n{MAIN}"));
    desk.write("class/c-warned.cpp", format!("{STREAMS}static int unused;\n{MAIN}"));
    assert_eq!(verdicts(&grade(&desk, &["class"])), "AC CE CE");

    let [compiled] = &precompiled(&desk)[..] else { panic!("there is not one header") };
    fs::write(compiled.with_extension(""), "#include_next <iostream>\n#define cout cerr\n").unwrap();
    assert_eq!(verdicts(&grade(&desk, &["class/a.cpp"])), "AC");
    spoil(compiled);
    assert_eq!(verdicts(&grade(&desk, &["class/a.cpp"])), "WA");
}
