//! Rules about the code in Go, C# and TypeScript.

use crate::*;

/// Each row is a file's name, its source, and each rule that it breaks with its line, and then `?` for each doubt.
#[track_caller]
fn assert_broken(problem: &str, table: &[(&str, &str, &str)]) {
    need!("go", "mcs", "tsc", "node");
    let run = grade_files(problem, &table.iter().map(|&(name, text, _)| (name, text)).collect::<Vec<_>>());
    for (name, _, expected) in table {
        let result = run.result(name);
        assert!(result["message"].is_null(), "{name}: {}", result["message"]);
        let rules = result["broken_rules"].as_array().into_iter().flatten().map(|it| {
            let line = it["place"].as_str().and_then(|place| place.rsplit(':').next()).unwrap_or("-");
            format!("{line} {}", it["rule"].as_str().unwrap().split(" is ").next().unwrap())
        });
        let doubts = result["review"].as_array().unwrap().iter().filter(|it| it["kind"] == "rule");
        assert_eq!(rules.chain(doubts.map(|_| "?".to_owned())).collect::<Vec<_>>().join("; "), *expected, "{name}");
    }
}

#[test]
fn calls_imports_loops_and_recursion() {
    let problem = "signature: 'f(a: int[]) -> int'\ncases: [{args: {a: [1]}, expected: 1}]
rules:
  forbid: [sort, Array.Reverse, SortedSet, import heap, import os, import System.Linq, for, while]
  require: [recursion]";
    let go_breaks = "import (h \"container/heap\"\n\"os\")\nvar _, _ = h.Init, os.Args
func f(a []int) int { for range a {}\nfor len(a) > 1 {}\nsort.Ints(a); return 1 }";
    let go_keeps = "// for sort.Ints\nfunc sort(a []int) {}\nfunc main() { for {} }
func f(a []int) int { sort(a); var down func(int) int
down = func(n int) int { if n > 1 { return down(n - 1) }; return n }; return down(2) }";
    let go_method =
        "type t struct{ Next *t }\nfunc (n *t) Size() int { if n == nil { return 0 }; return n.Next.Size() + 1 }
func f(a []int) int { return (&t{}).Size() }";
    let csharp_breaks =
        "using System.Linq;\nclass Solution { int F(int[] a) {\nArray.Reverse(a);\nnew SortedSet<int>();
foreach (int n in a) {}\ndo {} while (false);\nArray.Sort(a); return F(a, 1); }\nint F(int[] a, int n) => n; }";
    let csharp_keeps = "class Solution { static void Main() { for (;;) {} } /* while */ static void Sort(int[] a) {}
int F(int[] a) { Sort(a); return Math.Max(Down(2), 0); }\nint Down(int n, int step = 1) => n > 1 ? Down(n - step) : n; }";
    let csharp_implicit = "class Solution { int F(int[] a) => a.Sum() > 1 ? this.F(a) : 1; }";
    let typescript = "import os = require('os');\nfunction f<T>(a: number[]): number { a!.sort();
for (const n of a);\nwhile (false);\nreturn a.length > 1 ? f<number>([]) : 1; }";
    assert_broken(
        problem,
        &[
            (
                "breaks.go",
                go_breaks,
                "1 importing `heap`; 2 importing `os`; 4 a `for` loop; 5 a `while` loop; - recursion; ?",
            ),
            ("keeps.go", go_keeps, ""),
            ("method.go", go_method, ""),
            (
                "breaks.cs",
                csharp_breaks,
                "3 `Array.Reverse`; 4 `SortedSet`; 1 importing `System.Linq`; 5 a `for` loop; 6 a `while` loop; - recursion; ?",
            ),
            ("keeps.cs", csharp_keeps, ""),
            ("implicit.cs", csharp_implicit, "?"),
            ("breaks.ts", typescript, "2 `sort`; 1 importing `os`; 3 a `for` loop; 4 a `while` loop"),
        ],
    );
}
