//! Kotlin.

use crate::*;

#[test]
#[ignore = ".ci/languages installs Kotlin and runs this"]
fn kotlin() {
    need!("kotlinc", "javac");
    let right = "fun main() = println(readln().toInt() * 2)\n";
    let down = "fun down(n: Int): Int = if (n == 0) 0 else down(n - 1) + 1\n";
    let deep = format!("{down}fun main() = println(down(1000000) - 999958)\n");
    let too_deep = format!("{down}fun main() = println(down(100000000))\n");
    let mut students = Basics {
        file: "Main.kt",
        right,
        wrong: "fun main() = println(41)\n",
        broken: "fun main() = println(42\n",
        crash: ("fun main() {\n    error(\"no\")\n}\n", "Main.kt:2"),
        large: "fun main() = println(List(600) { ByteArray(1 shl 20) { 1 } }.size)\n",
        deep: &deep,
        too_deep: (&too_deep, "MLE"),
    }
    .students();
    let project = [
        (
            "main/lab/App.kt",
            "package lab\nobject App { @JvmStatic fun main(words: Array<String>) = println(twice(readln().toInt())) }\n",
        ),
        ("main/lab/Aid.kt", "package lab\nfun twice(n: Int) = n * 2\n"),
        ("test/lab/AppTest.kt", "package lab\nimport org.junit.Test\nclass AppTest { @Test fun works() {} }\n"),
    ];
    students.extend([
        student("project", "AC", &project),
        student("two_mains", "AC", &[("-my lab.kt", right), ("Other.kt", "fun main() = println(1)\n")]),
        student("no_main", "CE", &[("Main.kt", "fun twice(n: Int) = n * 2\n")]).saying("main"),
    ]);
    check("kotlin", &[], &students);
}
