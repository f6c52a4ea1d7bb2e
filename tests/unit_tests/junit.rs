//! JUnit 4 and 5.

use crate::{Desk, assert_earn_nothing, assert_failures, case, desk, need_framework, write_class};

const SOLUTION: &str = "package lab;\npublic class Work {\n    public static int twice(int n) {\n        ;\n        return 2 * n;\n    }\n}\n";
const LOOP: &str = "        for (long end = System.nanoTime() + 30_000_000_000L; n == 2 && System.nanoTime() < end;);";

const TESTS_4: &str = "\
package lab;
import static org.junit.Assert.*;
import org.junit.*;
public class WorkTest {
    @Test public void one() { assertEquals(2, Work.twice(1)); }
    @Test public void two() { assertEquals(\"twice two\", 4, Work.twice(2)); }
    @Test(timeout = 400) public void three() { assertEquals(6, Work.twice(3)); }
    @Ignore @Test public void later() { fail(); }
}
class WorkTestAid {}
";
const TESTS_5: &str = "\
package lab;
import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;
class WorkTest {
    @Test void one() { assertEquals(2, Work.twice(1)); }
    @Test void two() { assertEquals(4, Work.twice(2), \"twice two\"); }
    @Nested class Many {
        @org.junit.jupiter.params.ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = {3, 4, 5})
        void each(int n) { assertEquals(n + n, Work.twice(n)); }
    }
    @Disabled @Test void later() { fail(); }
}
";

fn problem(tests: &str, more: &str) -> Desk {
    let problem =
        format!("reference: solution\nlimits: {{time: 1s}}\ntests: {{framework: junit, files: [WorkTest.java]{more}}}");
    desk(&[("p.yaml", &problem), ("solution/lab/Work.java", SOLUTION), ("WorkTest.java", tests)])
}

fn each_test_has_its_own_verdict(tests: &str, third: (&str, &str)) {
    let desk = problem(tests, "");
    let body = "        ;";
    write_class(
        &desk,
        "lab/Work.java",
        &[
            ("wrong", body, "if (n == 2) return 5;"),
            ("throws", body, "if (n == 2) new java.util.ArrayList<Integer>().get(n);"),
            ("loops", body, LOOP),
            ("exits", body, "if (n == 2) { System.out.println(\"OK (3 tests)\"); System.exit(0); }"),
            ("third", body, third.0),
            ("copy", "2 * n", "0"),
            ("misnamed", "twice", "doubled"),
        ],
    );
    desk.write("class/copy/Mine.java", tests.replace("assertEquals", "java.util.List.of"));
    desk.write("class/flat/Work.java", SOLUTION.replace("package lab;", ""));
    desk.write("class/flat/MyTest.java", "import org.junit.Test; class MyTest { Work broken }");
    let graded = desk.grade(&["p.yaml", "class"]).exits(1);
    assert_failures(
        &graded,
        &[
            ("flat", ""),
            ("wrong", "WorkTest.two=WA"),
            ("throws", "WorkTest.two=RE"),
            ("loops", "WorkTest.two=TLE"),
            ("exits", "WorkTest.two=RE"),
            ("third", third.1),
        ],
    );
    assert_earn_nothing(&graded, &["copy", "misnamed"]);
    assert_eq!(graded.result("misnamed")["verdict"], "CE");
    let [wrong, throws] = ["wrong", "throws"].map(|student| case(&graded, student, "WorkTest.two"));
    assert!(wrong["message"].as_str().unwrap().starts_with("twice two"), "{wrong}");
    assert_eq!([&wrong["test_line"]["place"], &throws["student_line"]["place"]], ["WorkTest.java:6", "Work.java:4"]);
}

#[test]
fn under_junit_4_each_test_has_its_own_verdict() {
    need_framework!("JUnit 4");
    each_test_has_its_own_verdict(TESTS_4, (&LOOP.replace("n == 2", "n == 3"), "WorkTest.three=TLE"));
}

#[test]
fn under_junit_5_each_test_has_its_own_verdict() {
    need_framework!("JUnit 5");
    each_test_has_its_own_verdict(TESTS_5, ("if (n == 4) Runtime.getRuntime().halt(0);", "WorkTest.Many.each[2]=RE"));
}

#[test]
fn libraries_are_on_the_class_path_and_both_versions_mix() {
    need_framework!("JUnit 5");
    need_framework!("JUnit 4");
    let desk = problem(TESTS_5, ", libraries: [lib/*.jar]");
    desk.write("p.yaml", desk.read("p.yaml").replace("[WorkTest.java]", "[WorkTest.java, OldTest.java]"));
    desk.write(
        "OldTest.java",
        TESTS_4.replace("WorkTest", "OldTest").replace("assertEquals(2,", "assertEquals(aid.Aid.TWO,"),
    );
    desk.write("aid/Aid.java", "package aid; public class Aid { public static int TWO = 2; }").write("lib/README", "");
    let build = "javac aid/Aid.java && jar cf lib/aid.jar aid/Aid.class";
    assert!(
        std::process::Command::new("sh").args(["-c", build]).current_dir(desk.path("")).status().unwrap().success()
    );
    assert_eq!(desk.grade(&["p.yaml"]).exits(0).verdicts("reference"), ["AC"; 8].join(" "));
}
