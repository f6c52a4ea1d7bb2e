//! GoogleTest.

use crate::{assert_earn_nothing, assert_failures, case, desk, need_framework, write_class};

const TESTS: &str = "\
#include <gtest/gtest.h>
#include \"work.h\"
TEST(Work, One) { EXPECT_EQ(twice(1), 2); }
TEST(Work, Two) { ASSERT_EQ(twice(2), 4) << \"twice two\"; }
TEST(Work, DISABLED_Later) { FAIL(); }
struct Many : testing::TestWithParam<int> {};
TEST_P(Many, Each) { EXPECT_EQ(twice(GetParam()), 2 * GetParam()); }
INSTANTIATE_TEST_SUITE_P(Small, Many, testing::Values(3, 4));
";

#[test]
fn each_test_has_its_own_verdict() {
    need_framework!("GoogleTest");
    let solution = "#include <cstdio>\n#include <cstdlib>\n#include <ctime>\n#include <vector>\nint twice(int n) {\n    ;\n    return 2 * n;\n}\n";
    let desk = desk(&[
        (
            "p.yaml",
            "reference: solution\nprovide: [work.h]\nflags: {cpp: -O0}\nlimits: {time: 300ms}\ntests: {framework: gtest, files: [t.cpp]}",
        ),
        ("work.h", "int twice(int n);"),
        ("solution/work.cpp", solution),
        ("t.cpp", TESTS),
    ]);
    let ways = "if (n == 1) std::vector<int>().at(1); if (n == 2) return 5; if (n == 3) abort(); \
                while (n == 4 && clock() < 30 * CLOCKS_PER_SEC);";
    let exits = "puts(\"[  PASSED  ] 4 tests.\"); exit(0);";
    write_class(
        &desk,
        "work.cpp",
        &[("fails", "    ;", ways), ("exits", "    ;", exits), ("own-main", "int twice", "int main() {}\nint twice")],
    );
    desk.write("class/own-main/my_test.cpp", TESTS);
    let graded = desk.grade(&["p.yaml", "class"]).exits(1);
    assert_failures(
        &graded,
        &[("own-main", ""), ("fails", "Small/Many.Each/0=RE Small/Many.Each/1=TLE Work.One=RE Work.Two=WA")],
    );
    assert_earn_nothing(&graded, &["exits"]);
    let wrong = case(&graded, "fails", "Work.Two");
    assert!(wrong["message"].as_str().unwrap().ends_with("Which is: 5\n  4\ntwice two"), "{wrong}");
    assert_eq!(wrong["test_line"]["place"], "t.cpp:4");
}

#[test]
fn it_tests_c_and_finds_each_tests_memory_errors() {
    need_framework!("GoogleTest");
    let tests = TESTS.replace("#include \"work.h\"", "extern \"C\" int twice(int);")
        + "int main(int n, char** a) { testing::InitGoogleTest(&n, a); return RUN_ALL_TESTS(); }";
    let solution = "#include <stdlib.h>\nint twice(int n) {\n    int *new = malloc(sizeof n);\n    *new = n = 2 * n;\n    free(new);\n    return n;\n}\n";
    let desk = desk(&[
        (
            "p.yaml",
            "reference: solution\nmemory_errors: fail\nflags: {cpp: -O0}\ntests: {framework: gtest, files: [t.cpp]}",
        ),
        ("solution/work.c", solution),
        ("t.cpp", &tests),
    ]);
    write_class(&desk, "work.c", &[("leaks", "free(new)", "if (n != 4) free(new)")]);
    let graded = desk.grade(&["p.yaml", "--program", "class/leaks"]).exits(1);
    assert_failures(&graded, &[("class/leaks", "Work.Two=RE")]);
    assert_eq!(
        case(&graded, "class/leaks", "Work.Two")["message"],
        "memory leak: what was allocated at work.c:3 was never freed"
    );
}
