//! Go's functions, and which files make a Go program.

use crate::*;

#[test]
fn the_ways_to_write_a_function() {
    need!("go");
    let own_main = r#"package solution
import ("bufio"; "fmt"; "os")
var out = bufio.NewWriter(os.Stdout)
func init() { fmt.Println("starting") }
func TwoSum(nums []int, goal int) []int { fmt.Fprint(out, "debug"); out.Flush(); return []int{0, 1} }
func main() { fmt.Println(TwoSum(nil, 0)) }"#;
    // `list` is first a package and then a variable, `heap` only a parameter, and `bits` the student's own.
    let usual = "type bits struct { next int }
func len(heap bits) int { return heap.next }
func new() {}
func twoSum(nums []int, goal int) []int {
    list := list.New()
    for _, strings := range []bits{{1}} { list.PushBack(strings.next) }
    sort.Ints(nums)
    return []int{len(bits{}), list.Len()}
}";
    let method = "package main\ntype Solution struct{}\nfunc (s *Solution) TwoSum(nums []int64, goal int) (a, b int) { return 0, 1 }";
    let crash = "package main\n\nfunc twoSum(nums []int, goal int) []int {\n\treturn nums[goal:]\n}";
    assert_class(
        TWO_SUM,
        &[],
        &[
            ("main.go", &[("", own_main)], "AC", &[]),
            ("usual.go", &[("", usual)], "AC", &[]),
            ("method.go", &[("", method)], "AC", &[]),
            ("crash.go", &[("", crash)], "RE", &["slice bounds out of range", "crash.go:4"]),
            (
                "error.go",
                &[("", "func twoSum(a []int, b int) []int { return c }")],
                "CE",
                &["error.go:1:44: undefined: c"],
            ),
            ("typo.go", &[("", "func twoSun(a []int, b int) []int { return a }")], "CE", &["`twoSun` may be a typo"]),
            ("text.go", &[("", "func twoSum(a string, b int) []int { return nil }")], "RE", &["argument 1 as string"]),
        ],
    );
}

const MAIN: &str = "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(double(n)) }\n";
const DOUBLE: &str = "package main\nfunc double(n int) int { return n * 2 }\n";

#[test]
fn a_program_is_its_package_without_tests_drafts_and_rivals() {
    need!("go");
    let module = [
        ("go.mod", "module example.com/hw\n\ngo 1.22.1\n"),
        ("cmd/app/main.go", MAIN),
        ("cmd/app/double.go", "package main\nimport \"example.com/hw/internal/sort\"\nvar double = sort.Double"),
        ("cmd/app/main_test.go", "package main\nimport \"testing\"\nfunc TestDouble(t *testing.T) { broken }"),
        ("internal/sort/a.go", "package sort\nfunc Double(n int) int { return n * factor }"),
        ("internal/sort/b.go", "package sort\nconst factor = 2"),
    ];
    let by_init = [
        ("main.go", &*format!("{MAIN}var double func(int) int")),
        ("setup.go", "package main\nfunc init() { double = func(n int) int { return n * 2 } }"),
    ];
    let rivals =
        [("a.go", &*format!("{MAIN}func double(n int) int {{ return n }}")), ("b.go", MAIN), ("lib.go", DOUBLE)];
    let draft = [("main.go", MAIN), ("double.go", DOUBLE), ("draft.go", "package main\nfunc half( {")];
    let run = assert_class(
        DOUBLING,
        &[],
        &[
            ("module", &module, "AC", &[]),
            ("init", &by_init, "AC", &[]),
            ("rivals", &rivals, "AC", &[]),
            ("draft", &draft, "AC", &[]),
            ("none", &[("a.go", "package main\nfunc mian() {}")], "CE", &["`mian` may be a typo for `main`"]),
        ],
    );
    assert_eq!(run.result("rivals")["program"]["entry"], "b.go");
}

#[test]
fn the_teachers_main_takes_the_place_of_the_students() {
    need!("go");
    let leftover = format!("{DOUBLE}func main() {{ println(double(1)) }}");
    assert_class(
        &format!("main: start.go\n{DOUBLING}"),
        &[("start.go", MAIN)],
        &[
            ("leftover.go", &[("", &leftover)], "AC", &[]),
            ("package.go", &[("", &DOUBLE.replace("main", "homework"))], "AC", &[]),
            ("two", &[("main.go", MAIN), ("double.go", DOUBLE)], "AC", &[]),
            ("lacking.go", &[("", "package main\nfunc main() { println(42) }")], "CE", &["undefined: double"]),
        ],
    );
}
