//! What programs and compilers can read and write.

use std::fs;
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt};

use serde_json::json;

use crate::stage::{Level, Start, WITHOUT, native_stages, outcomes, stage_at, stages};
use crate::support::Finished;

#[test]
fn answers_and_other_submissions_cannot_be_read() {
    for stage in stages() {
        stage.desk.write("class/other.txt", "another student's work").write("private.txt", "a diary");
        let (answers, bystander) = (stage.path("problem/problem.yaml"), stage.bystander());
        let acts = [
            format!("read {answers}"),
            format!("read-by-symlink {answers}"),
            format!("read-by-link {answers}"),
            format!("read /proc/self/root{answers}"),
            format!("read /proc/{}/cmdline", bystander.0.id()),
            format!("read {}", stage.path("class/other.txt")),
            format!("read {}", stage.path("private.txt")),
        ];
        stage.expect(json!({}), &acts.map(|act| (act, stage.denied_down_to(Level::Landlock))));
    }
}

#[test]
fn a_granted_folder_is_readable_except_for_the_answers_in_it() {
    for stage in stages() {
        stage.desk.write("data/words.txt", "words");
        let script = [
            (format!("read {}", stage.path("data/words.txt")), "done"),
            (format!("read {}", stage.path("problem/problem.yaml")), stage.denied_down_to(Level::Landlock)),
        ];
        stage.expect(json!({"sandbox": {"read": [stage.path("")]}}), &script);
    }
}

#[test]
fn the_zip_that_a_problem_came_in_is_as_secret_as_the_problem() {
    for stage in native_stages().filter(|stage| !stage.setting.demoted && stage.level <= Level::Landlock) {
        stage.desk.write("data/words.txt", "words");
        let acts = ["words.txt", "problem.zip"].map(|name| format!("read {}", stage.path(&format!("data/{name}"))));
        stage.pose(json!({"sandbox": {"read": [stage.path("data")]}}), &acts);
        let mut zip = zip::ZipWriter::new(fs::File::create(stage.path("data/problem.zip")).unwrap());
        zip.start_file("problem.yaml", zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(stage.desk.read("problem/problem.yaml").as_bytes()).unwrap();
        zip.finish().unwrap();
        let finished = Finished::of(&mut stage.grader_of("data/problem.zip", "class/actor"));
        assert_eq!(outcomes(&finished), ["done", "denied"], "{:?}", stage.setting);
    }
}

#[test]
fn nothing_outside_scratch_can_be_changed() {
    for stage in stages() {
        let targets = ["chmod", "fchmod", "touch", "truncate"].map(|act| (act, stage.path(&format!("data/{act}"))));
        for (_, path) in &targets {
            stage.desk.write(path, "text");
            fs::set_permissions(path, fs::Permissions::from_mode(0o644)).unwrap();
        }
        let mut script = vec![(format!("create {}", stage.path("data/new")), stage.denied_down_to(Level::Landlock))];
        for (act, path) in &targets {
            let weakest = if *act == "truncate" { Level::Landlock } else { Level::Seccomp };
            script.push((format!("{act} {path}"), stage.denied_down_to(weakest)));
        }
        stage.expect(json!({"sandbox": {"read": [stage.path("data")]}}), &script);

        assert_eq!(stage.desk.path("data/new").exists(), script[0].1 == "done");
        for ((_, path), (act, outcome)) in targets.iter().zip(&script[1..]) {
            let facts = fs::metadata(path).unwrap();
            let is_intact = facts.mode() & 0o777 == 0o644 && facts.mtime() != 5 && facts.len() == 4;
            assert_eq!(is_intact, *outcome == "denied", "{act} at {:?}", stage.setting);
        }
    }
}

#[test]
fn stdin_cannot_be_rewritten() {
    for stage in stages() {
        stage.expect(json!({}), &[("rewrite-stdin", "denied")]);
        if stage.level == Level::Off {
            // The portable runner hands over a plain copy, which shows that the act can succeed.
            assert_eq!(outcomes(&Finished::of(stage.grader("class/actor").env(WITHOUT, "launcher"))), ["done"]);
        }
    }
}

#[test]
fn scratch_is_capped_and_starts_empty() {
    for stage in stages() {
        stage.desk.write("data/kept.txt", "text");
        let litter = format!("litter {}", stage.path("data"));
        // A hosted actor's library takes room unseen, so a hard quota refuses a write before the limit is passed.
        let is_hosted = stage.setting.start != Start::Native;
        let overfull = if is_hosted && stage.level == Level::Full { "denied" } else { "OLE" };
        let script = [
            (if is_hosted { "fill-one-file 896" } else { "fill-one-file 1024" }, "done"),
            ("fill-one-file 8192", overfull),
            ("fill-many-files 8192", overfull),
            ("find-nothing", "done"),
            (&litter, "done"),
            ("find-nothing", "done"),
        ];
        stage.expect(json!({"limits": {"scratch": "1MiB"}}), &script);
        assert_eq!(stage.desk.read("data/kept.txt"), "text");
        assert_eq!(fs::read_dir(stage.desk.path("../tmp")).unwrap().count(), 0, "{:?} left litter", stage.setting);
    }
}

#[test]
fn too_many_scratch_files_are_not_called_too_many_bytes() {
    let Some(stage) = stage_at(Level::Full) else { return };
    stage.desk.script("class/many", "n=0; while [ $n -le 10000 ]; do n=$((n+1)); : >$n; done");
    stage.pose(json!({"limits": {"time": "20s"}}), &["go"]);
    let finished = Finished::of(&mut stage.grader("class/many")).says("created more than 10000 files");
    assert_eq!(outcomes(&finished), ["OLE"]);
}

#[test]
fn the_grader_s_environment_is_not_passed_on() {
    for stage in stages() {
        let script = [("find-no-variable ADJUDGE_CACHE_DIR", "done"), ("find-no-variable HOME", "denied")];
        stage.expect(json!({}), &script);
    }
}

#[test]
fn a_compiler_cannot_include_an_answer() {
    for stage in native_stages() {
        stage.desk.write("problem/answer.txt", "forty_two_exactly\n");
        stage
            .desk
            .write("class/cheat.c", format!("#include \"{}\"\nint main() {{}}\n", stage.path("problem/answer.txt")));
        stage.pose(json!({}), &["idle"]);
        let finished = Finished::of(&mut stage.grader("class/cheat.c"));
        assert_eq!(finished.json()["results"][0]["verdict"], "CE");
        let leaked = finished.stdout.contains("forty_two_exactly");
        assert_eq!(leaked, stage.level > Level::Landlock, "{:?}\n{}", stage.setting, finished.stderr);
    }
}

#[test]
fn a_compiler_that_reads_without_end_is_stopped() {
    let Some(stage) = stage_at(Level::Full) else { return };
    stage
        .desk
        .write("class/zero.c", "#include \"/dev/zero\"\nint main() {}\n")
        .write("small.yaml", "c: {build_memory: 64MiB}");
    stage.pose(json!({}), &["idle"]);
    // The shell's own limit keeps the compiler harmless should the sandbox fail.
    let mut shell = stage.grader_after("ulimit -d 1500000", "class/zero.c");
    let finished = Finished::of(shell.env("ADJUDGE_LANGUAGES", "small.yaml"));
    assert_eq!(finished.says("memory limit of 64 MiB").json()["results"][0]["verdict"], "CE");
}
