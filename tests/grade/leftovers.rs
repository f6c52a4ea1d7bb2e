//! What a killed command leaves behind is removed by the next.

use std::fs;
use std::process::Stdio;

use walkdir::WalkDir;

use crate::support::Finished;
use crate::{ECHO, echo_problem, wait_until};

#[test]
fn the_temporary_files_of_a_killed_grade_or_regen_are_swept() {
    for (arguments, without) in [(&["grade", "p.yaml", "./slow"][..], "launcher"), (&["regen", "p.yaml"], "namespaces")]
    {
        let desk = echo_problem(1, "reference: slow\nsandbox: {children: true}\nlimits: {wall: 20s}");
        desk.script("slow", ": >started; exec sleep 3").script("echo", ECHO).write("tmp/other", "");
        let command = |arguments| {
            let mut command = desk.command(arguments);
            command.env("TMPDIR", desk.path("tmp")).env("ADJUDGE_SANDBOX_WITHOUT", without);
            command
        };
        let names = || {
            let entries = WalkDir::new(desk.path("tmp")).min_depth(1).into_iter().flatten();
            Vec::from_iter(entries.map(|entry| entry.file_name().to_string_lossy().into_owned()))
        };
        let mut killed = command(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        wait_until(|| names().contains(&"started".into()));
        killed.kill().and_then(|()| killed.wait()).unwrap();
        assert!(names().len() > 1);
        Finished::of(&mut command(&["grade", "p.yaml", "./echo"])).exits(0);
        assert_eq!(names(), ["other"], "{arguments:?}");
    }
}

#[test]
fn an_abandoned_draft_is_swept_and_one_being_written_is_not() {
    let desk = echo_problem(1, "");
    let names = [".adjudge-draft-killed", ".adjudge-draft-in-use", ".adjudge-config"];
    for name in names {
        desk.write(name, "text");
    }
    let in_use = fs::File::open(desk.path(names[1])).unwrap();
    in_use.lock().unwrap();
    desk.script("echo", ECHO).run(&["grade", "p.yaml", "./echo", "--json", "run.json"]).exits(0);
    assert_eq!(names.map(|name| desk.path(name).exists()), [false, true, true]);
}
