//! Each kind of contest problem gives the same results through the queue as locally.

use crate::need_server;
use crate::rig::Rig;
use crate::support::Desk;

const ECHO: &str = "read line; echo \"$line\"";

/// Writes a package in `folder`, whose secret cases each expect their own name back.
fn write_package(desk: &Desk, folder: &str, settings: &str, cases: &[&str]) {
    desk.write(&format!("{folder}/problem.yaml"), settings).write(&format!("{folder}/.timelimit"), "30\n");
    for case in cases {
        for ending in ["in", "ans"] {
            desk.write(&format!("{folder}/data/secret/{case}.{ending}"), format!("{case}\n"));
        }
    }
}

#[test]
fn passes_several_checkers_and_outputs_give_the_local_report() {
    need_server!();
    let rig = Rig::new();
    let (desk, _worker) = (&rig.desk, rig.worker(&[]));

    // The second pass gets the first one's reply, and must make it 4.
    let check = "read given < $1; read reply
        if [ $given = 1 ]; then echo $reply > $3/nextpass.in; exit 42; fi
        [ $reply = 4 ] && exit 42; echo not doubled twice > $3/teammessage.txt; exit 43";
    desk.write("passes.yaml", "passes: 2\nchecker: {program: twice, protocol: kattis}\ncases: [{input: 1}]\n");
    desk.script("twice", check).script("double", "read n; echo $((n * 2))").script("add", "read n; echo $((n + 1))");
    let queued = rig.compare(&["passes.yaml", "double", "add"]).says("in pass 2: not doubled twice");
    assert_eq!(["double", "add"].map(|row| queued.verdicts(row)), ["AC", "WA"]);

    // The interactor accepts any reply. The checker is in another language, and has a header beside it.
    let check = "#include <stdio.h>\n#include \"codes.h\"\n\
        int main(int count, char **files) { return fgetc(fopen(files[2], \"r\")) == fgetc(fopen(files[3], \"r\")) ? 0 : WRONG; }";
    desk.script("relay", "cat $1; read reply; echo $reply > $2");
    desk.write("check.c", check).write("codes.h", "#define WRONG 1\n");
    let talk = "interactor: {program: relay, protocol: testlib}\ncases: [{input: \"2\\n\", expected: 4}]\n";
    for (checker, reviews) in [("checker: {program: check.c, protocol: testlib}\n", 0), ("", 1)] {
        desk.write("talk.yaml", format!("{checker}{talk}"));
        let queued = rig.compare(&["talk.yaml", "double", "add"]);
        assert_eq!(["double", "add"].map(|row| queued.verdicts(row)), ["AC", "WA"]);
        assert_eq!(queued.result("add")["review"].as_array().unwrap().len(), reviews);
    }

    // Both validators have files of the same names.
    write_package(desk, "two", "validation: custom\n", &["a", "b", "c"]);
    for name in ["a", "b"] {
        let check = "read line; read own < refused; [ $line != $own ] && exit 42; exit 43";
        desk.script(&format!("two/output_validators/{name}/run"), check);
        desk.write(&format!("two/output_validators/{name}/refused"), format!("{name}\n"));
    }
    desk.script("echo", ECHO);
    assert_eq!(rig.compare(&["two", "echo"]).verdicts("echo"), "WA WA AC");

    let cases = "cases: [{name: a, input: x, expected: 1}, {name: b, input: y, expected: 2}]";
    desk.write("outputs.yaml", format!("mode: output\n{cases}\n"));
    desk.write("outputs/right/a.out", "1\r\n").write("outputs/right/b.txt", "2").write("outputs/half/b.out", "2");
    desk.script("outputs/program/solve", "echo 1");
    let queued = rig.compare(&["outputs.yaml", "outputs"]);
    assert_eq!(["right", "half", "program"].map(|row| queued.verdicts(row)), ["AC AC", "WA AC", "AC WA"]);
}

#[test]
fn a_package_s_grader_arguments_and_files_give_the_local_report() {
    need_server!();
    let rig = Rig::new();
    let (desk, _worker) = (&rig.desk, rig.worker(&[]));

    write_package(desk, "graded", "type: scoring\n", &["a", "b"]);
    desk.write("graded/data/testdata.yaml", "grading: custom\nrange: 0 10\n");
    desk.script("graded/graders/grade", "cat > /dev/null; echo AC 7").script("echo", ECHO);
    assert_eq!(rig.compare(&["graded", "echo"]).result("echo")["score"], 7.0);

    // The program prints the file's size, which is right only if the file has kept its line ends.
    write_package(desk, "files", "problem_format_version: 2025-09\nname: Files\n", &["30000"]);
    desk.write("files/data/secret/30000.files/data", "x\r\n".repeat(10_000));
    desk.write("files/data/secret/30000.yaml", "args: [data]\n");
    desk.script("size", "size=0; while read line; do size=$((size + ${#line} + 1)); done < $1; echo $size");
    assert_eq!(rig.compare(&["files", "size"]).verdicts("size"), "AC");
}
