//! The ways that students write a function, on Capture the King's signature.

use crate::*;

/// One board, whose answer of -1 the functions below get from its cells, to show that they were given them.
fn with_class(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    desk.write("problem.yaml", format!("{LIMITS}cases:\n  - {{board: [[1, 2], [1, 1]], expected: -1}}\n"));
    for (name, text) in files {
        desk.write(&format!("class/{name}"), text);
    }
    desk
}

#[track_caller]
fn assert_accepted(files: &[(&str, &str)]) {
    assert_all(&grade(&with_class(files)), files.len(), "AC");
}

#[test]
fn python() {
    need!("python3");
    let method = "class Solution:\n    def solve(self, board: List[List[int]]) -> int:
        print('debug')\n        return deque([board[0][1]]).pop() - 3\n";
    assert_accepted(&[
        ("method.py", method),
        ("example.py", &format!("{method}print(Solution().solve([[9, 9]]))\ninput('Press Enter')\n")),
        ("guarded.py", &format!("{method}if __name__ == '__main__':\n    while True: break\n    exit(1)\n")),
        ("wrong-example.py", &format!("{method}assert Solution().solve([[9, 9]]) == 0\n")),
        ("static.py", "class Game:\n  @staticmethod\n  def Solve(b, start=0):\n    return b[start][1] - 3"),
        ("no-self.py", "class Solution:\n  def solve(b):\n    return b[0][1] - 3"),
        ("stray-self.py", "def solve(self, b):\n  return b[0][1] - 3"),
        (
            "template.py",
            "import sys\ninput = sys.stdin.readline\ndef solve(b): return b[0][1] - 3\nprint(solve([[9, 9]]))",
        ),
        ("lambda.py", "solve = lambda b: b[0][1] - 3"),
        (
            "heapq.py",
            "import heapq\nread = show = sys = 3\ndef solve(b):\n  '''input()'''\n  return heapq.nlargest(1, b[0])[0] - sys",
        ),
        ("deep.py", "def down(n): return down(n - 1) if n else -1\ndef solve(b): return down(50000)"),
        ("whole.py", "def solve(b): return 7\nn = int(input())\nprint(1 - n)"),
    ]);
}

#[test]
fn javascript() {
    need!("node");
    assert_accepted(&[
        (
            "var.js",
            "var solve = function (b) { console.log('debug'); process.stdout.write('x'); return b[0][1] - 3; };",
        ),
        (
            "example.js",
            "const fs = 3, input = /[({]/\nconst solve = b => b[0][1] - fs\nconsole.log(solve([[9, 9]])) // end",
        ),
        ("throws.js", "'use strict'\nfunction solve(b) { return b[0][1] - 3; }\nalert(solve(prompt()));"),
        ("class.js", "class Solution { k = 3; solve(b) { return b[0][1] - this.k; } }"),
        ("module.js", "export default class Solution { static async solve(b) { return BigInt(b[0][1] - 3); } }"),
        ("exported.js", "module.exports = { solve(b) { return b[0][1] - 3; } };"),
        ("only.js", "module.exports = function solve(b) { return b[0][1] - 3; };"),
        ("prototype.js", "function S() {}\nS.prototype.solve = function (b) { return b[0][1] - 3; };"),
        ("whole.js", "function solve(b) { return 7; }\nconsole.log(1 - require('fs').readFileSync(0, 'utf8')[0]);"),
    ]);
}

#[test]
fn java() {
    need!("javac");
    assert_accepted(&[
        (
            "a.java",
            "class Solution { int solve(int x) { return 7; }
            public int solve(int[][] b) { System.out.println(new ArrayDeque<Integer>()); return b[0][1] - 3; } }",
        ),
        (
            "b.java",
            "package hw; class Driver { } public class Game { private static long solve(List<List<Integer>> b) { return b.get(0).get(1) - 3; }
            public static void main(String[] args) { Scanner in = new Scanner(System.in); System.out.println(7); in.close(); } }",
        ),
        ("d.java", "interface Game { int solve(int[][] b); }\nclass Mine implements Game { public int solve(int[][] b) { return -1; } }"),
        ("c.java", "import java.util.List;\npublic int solve(long[][] b) { return (int) b[0][1] - 3; }"),
    ]);
}

#[test]
fn cpp() {
    need!("g++");
    assert_accepted(&[
        (
            "macros.cpp",
            "#define int long long
            static auto fast = [] { ios::sync_with_stdio(false); cin.tie(nullptr); cout << \"early\" << endl; return 0; }();
            class Solution {
                int solve(vector<vector<int>>& b, int i, int j) { return b[i][j]; }
            public:
                int solve(vector<vector<int>>& b) { cout << \"debug\"; return solve(b, 0, 1) - 3; }
            };
            signed main() { cout << 7; cin.get(); }",
        ),
        (
            "own \"names\".cpp",
            "#include <vector>\nint queue[3] = {3}, link;
            int solve(const std::vector<std::vector<int>> b) { return b[0][1] - queue[link]; }
            #ifdef LOCAL\nint main() { int n; scanf(\"%d\", &n); }\n#endif",
        ),
    ]);
}

#[test]
fn c() {
    need!("gcc");
    assert_accepted(&[
        (
            "site.c",
            "int solve(int** b, int size, int* columns) { printf(\"debug\"); return b[0][1] - abs(size - columns[1] - 3); }",
        ),
        ("variable.c", "int solve(int n, int b[n][n]) { return b[1][0] - n; }\nint main(void) { return 7; }"),
        ("fixed.c", "#define N 500\nint solve(const char b[][N], int n) { return b[1][0] - n; }"),
        (
            "sides.c",
            "int div = 4;\nint solve(int **b, int rows, int columns) { return rows + columns - div - b[1][1]; }",
        ),
    ]);
}

#[test]
fn rust() {
    need!("rustc");
    assert_accepted(&[
        (
            "site.rs",
            "impl Solution { pub fn solve(b: Vec<Vec<i32>>) -> i32 { println!(\"debug\"); VecDeque::from([b[0][1]])[0] - 3 } }
            fn main() { println!(\"7\"); }",
        ),
        (
            "own.rs",
            "use std::collections::VecDeque;\nstruct Input { k: i64 }
            impl Input { fn new() -> Self { Self { k: 3 } } fn solve<'a>(&self, b: &'a [Vec<u8>]) -> i64 { b[0][1] as i64 - self.k } }",
        ),
    ]);
}

#[test]
fn a_function_in_a_header_is_found_behind_a_main_that_only_tries_it() {
    need!("gcc");
    let desk = with_class(&[]);
    desk.write("program/main.c", "#include \"solve.h\"\nint main(void) { return 7; }")
        .write("program/solve.h", "int solve(int **b, int n) { return b[0][0] - n; }");
    assert_result(&grade_program(&desk), "AC", &[]);
}

#[test]
fn a_python_function_imports_the_files_beside_it_whatever_they_are_called() {
    need!("python3");
    let desk = with_class(&[]);
    desk.write("program/work.py", "import queue, solution\ndef solve(b): return queue.ONE - solution.TWO")
        .write("program/queue.py", "ONE = 1")
        .write("program/solution.py", "TWO = 2");
    assert_result(&grade_program(&desk), "AC", &[]);
}

#[test]
fn a_stub_or_the_wrong_type_fails() {
    need!("python3", "node");
    let files = [
        ("pass.py", "def solve(board):\n    pass"),
        ("prints.py", "def solve(board):\n    print(-1)"),
        ("text.py", "def solve(board):\n    return '-1'"),
        ("list.py", "def solve(board):\n    return [-1]"),
        ("empty.js", "function solve(board) { console.log(-1); }"),
    ];
    assert_all(&grade(&with_class(&files)), files.len(), "WA");
}

#[test]
fn errors_show_the_students_own_lines_and_nothing_of_the_driver() {
    need!("gcc", "rustc", "python3", "javac", "node");
    let files = [
        ("a.py", "def solve(b):\n    return b[9]", "RE", "File \"a.py\", line 2, in solve"),
        ("a.js", "function solve(b) {\n  return b[9][9]; }", "RE", "(a.js:2:"),
        ("a.java", "class Solution {\n int solve(int[][] b) { return b[9][9]; } }", "RE", "Solution.solve(a.java:2)"),
        (
            "b.java",
            "int solve(int[][] b) { return x; }",
            "CE",
            "\nint solve(int[][] b) { return x; }\n                              ^",
        ),
        ("a.rs", "fn solve(b: Vec<Vec<i32>>) -> i32 {\n    b[9][9] }", "RE", "a.rs:2:"),
        ("a.c", "int solve(int **b, int n) {\n  return x; }", "CE", "a.c:2:"),
        ("b.rs", "fn solve(b: Vec<Vec<i32>>) -> HashSet<u8> { todo!() }", "CE", "HashSet<u8>"),
        (
            "slip.py",
            "def slove(b):\n    return -1",
            "CE",
            "no function `solve(board: int[][]) -> int`; `slove` may be a typo",
        ),
        ("two.py", "def solve(n, b):\n    return -1", "CE", "`solve` takes other parameters"),
    ];
    let run = grade(&with_class(&files.map(|(name, text, ..)| (name, text))));
    for (name, _, verdict, text) in files {
        let said = assert_result(&run.result(name), verdict, &[text]).to_lowercase();
        assert!(["driver", "reflect", "/src/", "^^^^^^^^^^"].iter().all(|sign| !said.contains(sign)), "{said}");
    }
}
