//! `implicit_imports: false` takes away the usual library names, and leaves the node types.

use crate::*;

#[test]
fn a_function_needs_its_own_imports() {
    need!("gcc", "g++", "rustc", "python3", "javac", "go", "mcs");
    let problem =
        "implicit_imports: false\nsignature: 'top(head: list) -> int'\ncases: [{args: {head: [4]}, expected: 4}]";
    let languages = [
        ("py", "from collections import deque", "def top(h: ListNode): return deque([h.val]).pop()", "RE"),
        (
            "java",
            "import java.util.List;",
            "class Solution { int top(ListNode h) { return List.of(h.val).get(0); } }",
            "CE",
        ),
        ("go", "import \"math\"", "func top(h *ListNode) int { return h.Val % math.MaxInt32 }", "CE"),
        ("cs", "using System;", "class Solution { int Top(ListNode h) => Math.Abs(h.val); }", "CE"),
        ("rs", "use std::cmp::max;", "fn top(h: Option<Box<ListNode>>) -> i32 { max(0, h.unwrap().val) }", "CE"),
        (
            "c",
            "#include <stddef.h>",
            "#define size 0\nint top(ListNode *h) { return h == NULL ? size : h->val; }",
            "CE",
        ),
        (
            "cpp",
            "#include <vector>",
            "#define int long long\nint top(ListNode* h) { return std::vector<int>{h->val}[0]; }",
            "CE",
        ),
    ];
    let both = |(extension, import, code, _): &(&str, &str, &str, &str)| {
        [(format!("with.{extension}"), format!("{import}\n{code}")), (format!("without.{extension}"), code.to_string())]
    };
    let files: Vec<_> = languages.iter().flat_map(both).collect();
    let run = grade_files(problem, &files.iter().map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>());
    for (extension, .., verdict) in languages {
        assert_result(&run.result(&format!("with.{extension}")), "AC", &[]);
        assert_result(&run.result(&format!("without.{extension}")), verdict, &[]);
    }
}

#[test]
fn the_key_is_warned_of_where_there_is_no_function() {
    need!("python3");
    grade_files("implicit_imports: false\ncases: [{input: 21, expected: 42}]", &[("a.py", PYTHON)])
        .exits(0)
        .says("`implicit_imports` changes nothing");
}
