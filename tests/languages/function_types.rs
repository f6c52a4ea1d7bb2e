//! Every type of a signature reaches the function, and comes back, in every language.

use crate::*;

fn assert_accepted(problem: &str, files: [(&str, &str); 9]) {
    need!("gcc", "g++", "rustc", "python3", "javac", "node", "go", "mcs", "tsc");
    assert_all(&grade_files(problem, &files), files.len(), "AC");
}

#[test]
fn strings_keep_every_byte() {
    let problem = r#"
signature: "add_word(rows: string[], keep: bool, word: string) -> string[]"
cases:
  - {args: {rows: [" a\n1 ", "", "é\"\\\t😀"], keep: true, word: "\r\n"}, expected: [" a\n1 ", "", "é\"\\\t😀", "\r\n"]}
  - {args: {rows: [], keep: false, word: ""}, expected: []}
"#;
    let c = "char **addWord(char **rows, int size, bool keep, const char *word, int *returnSize) {
        const char **all = memcpy(malloc(sizeof *all * (size + 1)), rows, sizeof *all * size);
        all[size] = word; *returnSize = size + keep; return (char **)all; }";
    assert_accepted(
        problem,
        [
            ("a.py", "def addWord(rows, keep, word): return tuple(rows + [word] * keep)"),
            ("a.js", "const add_word = (rows, keep, word) => (keep ? [...rows, word] : rows);"),
            (
                "a.java",
                "List<String> addWord(List<String> rows, boolean keep, String word) { if (keep) rows.add(word); return rows; }",
            ),
            (
                "a.rs",
                "fn add_word<'a>(rows: &[&'a str], keep: bool, word: &'a str) -> Vec<&'a str> { [rows, &[word][..keep as usize]].concat() }",
            ),
            (
                "a.cpp",
                "auto addWord(vector<string> rows, bool keep, const string& word) { if (keep) rows.push_back(word); return rows; }",
            ),
            ("a.c", c),
            (
                "a.go",
                "func addWord(rows []string, keep bool, word []rune) []string { if keep { return append(rows, string(word)) }; return nil }",
            ),
            (
                "a.cs",
                "IList<string> AddWord(IList<string> rows, bool keep, string word) { if (keep) rows.Add(word); return rows; }",
            ),
            (
                "b.ts",
                "const addWord = (rows: string[], keep: boolean, word: string, unused?: number) => (keep ? [...rows, word] : rows);",
            ),
        ],
    );
}

#[test]
fn ragged_arrays_of_the_widest_integers() {
    let problem = "
signature: 'first(rows: long[][], k: int) -> long[][]'
cases:
  - args: {rows: [[9223372036854775807, -9223372036854775808], [], [1, 2, 3], [10, 2], [4]], k: 4}
    expected: [[9223372036854775807, -9223372036854775808], [], [1, 2, 3], [10, 2]]
  - {args: {rows: [], k: 0}, expected: []}
";
    let c = "long long **first(long long **rows, int size, int *widths, int k, int *returnSize, int **returnWidths) {
        *returnSize = k; *returnWidths = widths; return rows; }";
    assert_accepted(
        problem,
        [
            ("a.py", "def first(rows, k): return rows[:k]"),
            ("a.js", "function first(rows, k) { return rows.slice(0, k); }"),
            ("a.java", "long[][] first(long[][] rows, int k) { return Arrays.copyOf(rows, k); }"),
            ("a.rs", "fn first(rows: &mut Vec<Vec<i64>>, k: usize) -> Vec<Vec<i64>> { rows[..k].to_vec() }"),
            (
                "a.cpp",
                "struct Solution { static auto first(deque<vector<long>>& rows, size_t k) { rows.resize(k); return rows; } };",
            ),
            ("a.c", c),
            ("a.go", "func First[T any](rows [][]T, k uint8) ([][]T, error) { return rows[:k], nil }"),
            (
                "a.cs",
                "static class Rows { static IEnumerable<T[]> First<T>(List<T[]> rows, int k, int unused = 0) => rows.Take(k); }",
            ),
            ("b.ts", "export default function first<T>(rows: T[][], k: number): T[][] { return rows.slice(0, k); }"),
        ],
    );
}

#[test]
fn a_python_row_of_single_digits_is_not_confused_with_longer_numbers() {
    need!("python3");
    let desk = Desk::new();
    let rows = "[[1, 2, 0], [10], [1, 23], [123, 4], [-1, 2], [7], []]";
    let cases = format!("cases:\n  - {{args: {{rows: {rows}}}, expected: {rows}}}\n");
    desk.write("problem.yaml", format!("{LIMITS}signature: 'same(rows: int[][]) -> int[][]'\n{cases}"))
        .write("class/a.py", "def same(rows): return rows");
    assert_all(&grade(&desk), 1, "AC");
}

#[test]
fn floats_and_booleans() {
    let problem = "
signature: 'pick(values: float[], wanted: bool[], scale: float) -> float'
cases:
  - {args: {values: [1.5, -0.1], wanted: [false, true], scale: 1}, expected: -0.1}
  - {args: {values: [2, 3], wanted: [true, false], scale: 1.5}, expected: 3}
  - {args: {values: [1e-30, 0], wanted: [true, true], scale: 0.5}, expected: 5e-31}
";
    assert_accepted(
        problem,
        [
            ("a.py", "def pick(v, w, s): return v[0 if w[0] is True else 1] * s"),
            ("a.js", "function pick(v, w, s) { return v[w[0] === true ? 0 : 1] * s; }"),
            ("a.java", "double pick(double[] v, boolean[] w, double s) { return v[w[0] ? 0 : 1] * s; }"),
            ("a.rs", "fn pick(v: &[f64], w: Vec<bool>, s: f64) -> f64 { v[!w[0] as usize] * s }"),
            ("a.cpp", "double pick(const vector<double>& v, vector<bool>& w, double s) { return v[!w[0]] * s; }"),
            ("a.c", "double pick(int n, double v[], bool *w, int m, double s) { return v[!w[0]] * s; }"),
            (
                "a.go",
                "func pick(v [2]float64, w []bool, s float64) float64 { if w[0] { return v[0] * s }; return v[1] * s }",
            ),
            ("a.cs", "class Solution { double Pick(double[] v, bool[] w, float s) => v[w[0] ? 0 : 1] * s; }"),
            (
                "b.ts",
                "class Solution { private pick = 0; static Pick(v: number[], w: boolean[], s: number) { return v[+!w[0]] * s; } }",
            ),
        ],
    );
}
