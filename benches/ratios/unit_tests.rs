//! A class on a teacher's unit tests from an empty cache, beside a two-job loop that runs the framework once a student.

use std::process::Stdio;

use crate::bench::{Bench, at_most, median};
use crate::plain::{in_parallel, real_python};

const STUDENTS: usize = 30;
const TESTS: usize = 20;
const ROUNDS: usize = 3;
/// One student in this many fails a few tests.
const WRONG_ONE_IN: usize = 3;

const JARS_OF_4: &str = "junit4 hamcrest-core";
const JARS_OF_5: &str = "junit-jupiter-api junit-jupiter-engine junit-platform-commons junit-platform-engine \
                         junit-platform-launcher junit-platform-console junit-platform-reporting opentest4j \
                         opentest4j-reporting-events opentest4j-reporting-schema apiguardian-api picocli";

struct Course {
    framework: &'static str,
    /// The student's file and its text, in which `STEP` is 1 for a right solution.
    solution: (&'static str, &'static str),
    tests: (&'static str, String),
    /// What the loop runs in each student's folder, which has the tests too.
    script: String,
}

pub fn run() {
    println!("tests: {STUDENTS} students on {TESTS} unit tests");
    let python = real_python(&Bench::new());
    let python_test = |n| format!("def test_{n}():\n    assert total(list(range({n}))) == {}\n", (0..n).sum::<usize>());
    compare(
        "pytest",
        &Course {
            framework: "pytest",
            solution: ("work.py", "def total(values):\n    return sum(values[:: STEP if len(values) > 15 else 1])\n"),
            tests: (
                "test_work.py",
                format!("from work import total\n{}", (0..TESTS).map(python_test).collect::<String>()),
            ),
            script: format!("{python} -B -m pytest -q -p no:cacheprovider"),
        },
    );
    let junit_4 = "import org.junit.Test; import static org.junit.Assert.*;";
    compare("JUnit 4", &in_java(junit_4, JARS_OF_4, "org.junit.runner.JUnitCore WorkTest"));
    let junit_5 = "import org.junit.jupiter.api.Test; import static org.junit.jupiter.api.Assertions.*;";
    compare("JUnit 5", &in_java(junit_5, JARS_OF_5, "org.junit.platform.console.ConsoleLauncher -c WorkTest"));
}

fn in_java(imports: &str, jars: &str, runner: &str) -> Course {
    const SOLUTION: &str = "public class Work {\n    static int total(int count) {\n        int total = 0;\n        \
                            for (int n = 0; n < count; n += count > 15 ? STEP : 1) total += n;\n        return total;\n    }\n}\n";
    let test = |n: usize| {
        format!("@Test public void test{n}() {{ assertEquals({}, Work.total({n})); }}\n", (0..n).sum::<usize>())
    };
    let tests: String = (0..TESTS).map(test).collect();
    let path: String = jars.split_whitespace().map(|jar| format!("/usr/share/java/{jar}.jar:")).collect();
    Course {
        framework: "junit",
        solution: ("Work.java", SOLUTION),
        tests: ("WorkTest.java", format!("{imports}\npublic class WorkTest {{\n{tests}}}\n")),
        script: format!("javac -cp {path} -d . *.java && java -cp {path}. {runner}"),
    }
}

fn compare(name: &str, Course { framework, solution: (file, solution), tests, script }: &Course) {
    let bench = Bench::new();
    bench.write("p.yaml", format!("reference: {file}\ntests: {{framework: {framework}, files: [{}]}}", tests.0));
    bench.write(file, solution.replace("STEP", "1"));
    bench.write(tests.0, &tests.1);
    let is_wrong = |student: &str| student.parse::<usize>().is_ok_and(|number| number % WRONG_ONE_IN == 0);
    let students: Vec<_> = (0..STUDENTS).map(|number| number.to_string()).collect();
    for (number, student) in students.iter().enumerate() {
        // No two are alike, so none is spared by another's cached result.
        let own = solution.replace("STEP", if is_wrong(student) { "2" } else { "1" }) + &"\n".repeat(number + 1);
        bench.write(&format!("class/student{student}/{file}"), &own);
        bench.write(&format!("loop/{student}/{file}"), &own);
        bench.write(&format!("loop/{student}/{}", tests.0), &tests.1);
    }
    let plain_loop = || {
        in_parallel(&students, 2, |student| {
            let mut command = bench.command("sh");
            let status = command.args(["-c", &format!("cd loop/{student} && {script}")]).stdout(Stdio::null()).status();
            assert_eq!(status.expect("a shell").code(), Some(is_wrong(student).into()), "{name} is not installed");
        })
    };
    let grade = || {
        bench.empty_cache();
        bench.adjudge("grade p.yaml class -j2 --sandbox require --fail-under 75").wall
    };
    let rounds: Vec<_> = (0..ROUNDS).map(|_| (plain_loop(), grade())).collect();
    let what =
        format!("time for {name}, which is {:.1} s, over the loop's", median(rounds.iter().map(|round| round.1)));
    at_most(&what, median(rounds.iter().map(|(plain, own)| own / plain)), 1.0);
}
