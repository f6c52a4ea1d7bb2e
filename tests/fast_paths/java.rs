//! The shared Java compiler.

use crate::support::Desk;
use crate::{grade, need, same_either_way, sevens, verdicts};

fn enrol(desk: &Desk, student: &str, body: &str, after: &str) {
    let main = format!("public class Main {{ public static void main(String[] a) throws Exception {{ {body} }} }}");
    desk.write(&format!("class/{student}/Main.java"), format!("{main}\n{after}"));
}

/// A JDK whose commands run a line of shell before the real ones.
fn wrap_jdk(desk: &Desk, before_javac: &str, before_java: &str) {
    let javac = which::which("javac").unwrap().canonicalize().unwrap();
    for (tool, before) in [("javac", before_javac), ("java", before_java)] {
        let real = javac.with_file_name(tool);
        desk.script(&format!("tools/bin/{tool}"), &format!("{before}\nexec {} \"$@\"", real.display()));
    }
    let home = javac.ancestors().nth(2).unwrap().display();
    desk.write("wrapped.yaml", format!("java: {{locate: '', readable: ['{home}', '{home}/conf'], children: true}}"));
}

#[test]
fn classes_errors_and_warnings_are_those_of_javac() {
    need!("javac");
    let desk = sevens();
    let own_bytes = r#"System.out.print("é" + java.util.Arrays.hashCode(Main.class.getResourceAsStream("Main.class").readAllBytes()));"#;
    enrol(&desk, "a-first", "System.out.print(7);", "");
    enrol(&desk, "b-helper", "System.out.print(Helper.SEVEN);", "class Helper { static int SEVEN = 7; }");
    enrol(&desk, "c-borrows-it", "System.out.print(Helper.SEVEN);", "");
    enrol(&desk, "d-bytes", &format!("Runnable r = () -> {{}}; {own_bytes}"), "");
    enrol(&desk, "e-warned", "System.out.print(new Integer(8));", "");
    enrol(&desk, "f-crashes", "new Object() { void fail() { throw new Error(); } }.fail();", "");
    enrol(&desk, "g-package", "System.out.print(my.Größe.SEVEN);", "");
    desk.write("class/g-package/my/Größe.java", "package my;\npublic class Größe { public static int SEVEN = 7; }");
    let graded = same_either_way(&desk).says("cannot find symbol").says("Main$1.fail(Main.java:1)");
    assert_eq!(verdicts(&graded), "AC AC CE WA WA RE AC");
}

#[test]
fn all_but_the_first_and_the_large_are_built_without_javac() {
    need!("javac");
    let desk = sevens();
    wrap_jdk(&desk, "case \"$*\" in *Main.java*) exit 1;; esac", "");
    for student in ["a", "b", "c"] {
        enrol(&desk, student, "System.out.print(7);", &format!("// {student}"));
    }
    enrol(&desk, "d-large", "System.out.print(7);", &format!("// {}", "x".repeat(300_000)));
    assert_eq!(verdicts(&grade(&desk, &["class", "--languages", "wrapped.yaml"])), "CE AC AC CE");
}

#[test]
fn javac_takes_over_from_a_compiler_that_dies_or_talks_nonsense() {
    need!("javac");
    for fault in ["exit 1", "echo Error occurred during initialization of VM; exit 0"] {
        let desk = sevens();
        wrap_jdk(&desk, "", &format!("case \"$*\" in *SharedCompiler*) {fault};; esac"));
        for student in ["a", "b"] {
            enrol(&desk, student, "System.out.print(7);", &format!("// {student}"));
        }
        assert_eq!(verdicts(&grade(&desk, &["class", "--languages", "wrapped.yaml"])), "AC AC");
    }
}

#[test]
fn a_build_that_ends_the_compiler_costs_the_next_student_nothing() {
    need!("javac");
    let desk = sevens();
    // With a heap of 64 MiB, the shared compiler runs out of memory on constants that double.
    let small_heap = "case \"$*\" in *SharedCompiler*) export _JAVA_OPTIONS=-Xmx64m;; esac";
    wrap_jdk(&desk, "case \"$*\" in *Late.java*) exit 1;; esac", small_heap);
    let doublings: String = (1..=26).map(|level| format!(", s{level} = s{0} + s{0}", level - 1)).collect();
    enrol(&desk, "a", "System.out.print(7);", "");
    enrol(&desk, "b-heavy", &format!("final String s0 = \"x\"{doublings};"), "");
    desk.write("class/c/Late.java", "class Late { public static void main(String[] a) { System.out.print(7); } }");
    let graded = grade(&desk, &["class", "--languages", "wrapped.yaml"]).says("constant string too long");
    assert_eq!(verdicts(&graded), "AC CE AC");
}

#[test]
fn the_compiler_gives_up_a_build_that_outlasts_its_time() {
    need!("javac");
    let desk = sevens();
    let no_time = r#"for word; do shift; [ "$word" = 10000 ] && word=0; set -- "$@" "$word"; done"#;
    wrap_jdk(&desk, "case \"$*\" in *Main.java*) echo Main.java:1: left to javac; exit 1;; esac", no_time);
    let classes: String = (0..4000).map(|n| format!("class C{n} {{ Runnable r = () -> {{}}; }}\n")).collect();
    enrol(&desk, "a", "", "");
    enrol(&desk, "b-slow", "System.out.print(7);", &classes);
    let graded = grade(&desk, &["class", "--languages", "wrapped.yaml"]);
    assert_eq!(graded.result("b-slow")["message"].as_str().map(str::trim), Some("Main.java:1: left to javac"));
}
