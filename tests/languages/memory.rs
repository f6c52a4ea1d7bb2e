//! Memory and stack follow the limit in every runtime.

use crate::*;

fn java(body: &str) -> String {
    format!(
        "class A {{ static int deep(int n) {{ return n == 0 ? 42 : deep(n - 1); }}
        public static void main(String[] args) {{ {body} }} }}"
    )
}

#[test]
fn a_million_frames_fit_in_the_default_limit() {
    need!("g++", "rustc", "python3", "javac", "node");
    let desk = doubling();
    desk.write(
        "class/a.cpp",
        "#include <cstdio>
        int deep(int n) { volatile char frame[100]; frame[0] = 0; return n ? deep(n - 1) + frame[0] : 42; }
        int main() { printf(\"%d\", deep(1000000)); }",
    )
    .write(
        "class/a.rs",
        "fn deep(n: u32) -> u8 { let frame = [0; 100]; if n == 0 { 42 } else { deep(n - 1) + std::hint::black_box(&frame)[0] } }
        fn main() { println!(\"{}\", deep(1_000_000)); }",
    )
    .write("class/A.java", java("System.out.println(deep(1000000));"))
    .write("class/a.js", "const deep = (n) => (n ? deep(n - 1) + 0 : 42);\nconsole.log(deep(1e6));")
    .write("class/a.py", "import sys\nsys.setrecursionlimit(10**6)\ndef deep(n): return deep(n - 1) if n else 42\nprint(deep(200000))");
    assert_all(&grade(&desk), 5, "AC");
}

#[test]
fn java_may_use_most_of_the_limit_as_one_array() {
    need!("javac");
    let desk = doubling();
    desk.write("class/A.java", java("byte[] all = new byte[210 << 20]; System.out.println(all[5] + 42);"));
    assert_all(&grade(&desk), 1, "AC");
}

/// Each program stops by itself at 400 MiB.
#[test]
fn growing_past_the_limit_is_mle() {
    need!("gcc", "g++", "rustc", "python3", "javac", "node");
    let desk = doubling();
    desk.write(
        "class/a.c",
        "#include <stdlib.h>\n#include <string.h>
        int main(void) { for (int i = 0; i < 400; i++) { char *volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); } }",
    )
    .write("class/a.cpp", "#include <vector>\nstd::vector<char> v;\nint main() { while (v.size() < 400 << 20) v.push_back(1); }")
    .write("class/a.rs", "fn main() { for _ in 0..400 { std::hint::black_box(vec![1_u8; 1 << 20]).leak(); } }")
    .write("class/a.py", "kept = [b'x' * (1 << 20) + bytes([i % 9]) for i in range(400)]")
    .write("class/A.java", java("System.out.println(new byte[400][1 << 20].length);"))
    .write("class/a.js", "const kept = [];\nfor (let i = 0; i < 400; i++) kept.push(new Array(1 << 17).fill(0.5));");
    assert_all(&desk.grade(&["problem.yaml", "class", "--memory-limit", "128MiB"]), 6, "MLE");
}

/// Each asks once for 1.5 GiB, and writes to little or none of it.
#[test]
fn one_huge_allocation_is_mle() {
    need!("g++", "rustc", "python3", "javac", "node");
    let desk = doubling();
    desk.write("class/a.cpp", "int main() { char* volatile p = new char[1500u << 20]; p[0] = 1; }")
        .write("class/a.rs", "fn main() { std::hint::black_box(Vec::<u8>::with_capacity(1500 << 20)); }")
        .write("class/a.py", "kept = bytes(1500 << 20)")
        .write("class/A.java", java("System.out.println(new byte[1500 << 20].length);"))
        .write("class/a.js", "console.log(new Uint8Array(1500 << 20).length);");
    assert_all(&desk.grade(&["problem.yaml", "class", "--memory-limit", "128MiB"]), 5, "MLE");
}
