//! What only a package has works on the queue as it does locally.

use crate::need_server;
use crate::rig::Rig;

#[test]
fn a_package_s_grader_arguments_and_files_give_the_local_report() {
    need_server!();
    let rig = Rig::new();
    let desk = &rig.desk;
    desk.write("p/problem.yaml", "type: scoring").write("p/.timelimit", "30");
    desk.write("p/data/testdata.yaml", "grading: custom\nrange: 0 50\non_reject: continue");
    desk.script("p/graders/g/run", "n=0; while read code score; do n=$((n + score)); done; echo AC $((3 * n))");
    desk.write("p/data/secret/testdata.yaml", "args: [bytes]");
    // The larger file reaches a worker's disk, and the smaller stays in its memory.
    for (case, lines, answer) in [(1, 1, "3"), (2, 100_000, "300000"), (3, 1, "wrong")] {
        desk.write(&format!("p/data/secret/{case}.in"), "").write(&format!("p/data/secret/{case}.ans"), answer);
        desk.write(&format!("p/data/secret/{case}.files/bytes"), b"\x80\r\n".repeat(lines));
    }
    desk.write(
        "size.c",
        "#include <stdio.h>\nint main(int n, char **words) { FILE *file = fopen(words[1], \"rb\");\n\
         fseek(file, 0, SEEK_END); printf(\"%ld\\n\", ftell(file)); }\n",
    );
    let _worker = rig.worker(&[]);
    let queued = rig.submit(&["p", "size.c", "--queue-wait", "100s"]).finish();
    assert_eq!((queued.verdicts("size.c"), queued.result("size.c")["score"].as_f64()), ("AC AC WA".into(), Some(18.0)));
    rig.assert_as_local(&queued, &["p", "size.c"]);
}
