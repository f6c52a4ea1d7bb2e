//! `grade --watch`. Each test waits for what the command prints.

use std::fs::{self, File};
use std::process::{Child, Command};

use crate::support::Desk;
use crate::{ECHO, echo_problem, wait_until};

/// A command whose output goes to `work/log.txt`, inside a folder that it may be watching.
struct Watcher<'d> {
    desk: &'d Desk,
    child: Child,
    /// How much of the log has been looked at.
    read: usize,
}

impl<'d> Watcher<'d> {
    fn start(desk: &'d Desk, arguments: &[&str]) -> Self {
        let log = File::create(desk.write("work/log.txt", "").path("work/log.txt")).unwrap();
        let mut command = desk.command(&[&["grade", "--watch"], arguments].concat());
        // A cache and work folders that lie among the watched files must not start a run either.
        fs::create_dir(desk.path("work/temporary")).unwrap();
        command.env("ADJUDGE_CACHE_DIR", desk.path("work/cache")).env("TMPDIR", desk.path("work/temporary"));
        Self { desk, child: command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap(), read: 0 }
    }

    fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.desk.path("work/log.txt")).unwrap()).into_owned()
    }

    /// Waits for a whole report that has these words, and gives all that was printed since the last.
    #[track_caller]
    fn reports(&mut self, words: &str) -> String {
        let end = |log: &str| {
            let at = self.read + log[self.read..].find(words)?;
            Some(at + log[at..].find("to stop.\n")?)
        };
        wait_until(|| end(&self.log()).is_some());
        let log = self.log();
        let range = self.read..end(&log).unwrap();
        self.read = range.end;
        log[range].to_owned()
    }

    /// Sends Ctrl-C, and gives the log.
    fn interrupt(mut self) -> String {
        assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", self.child.id())]).status().unwrap().success());
        wait_until(|| self.child.try_wait().unwrap().is_some());
        assert_eq!(self.child.wait().unwrap().code(), Some(130));
        assert_eq!(fs::read_dir(self.desk.path("work/temporary")).unwrap().count(), 0);
        self.log()
    }
}

impl Drop for Watcher<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Saves as an editor does: under another name first.
fn save(desk: &Desk, body: &str) {
    fs::rename(desk.script("draft", body).path("draft"), desk.path("work/a.sh")).unwrap();
}

#[test]
fn each_save_gives_a_short_report_and_nothing_stops_it_but_ctrl_c() {
    let desk = echo_problem(5, "");
    desk.script("work/a.sh", "echo 1");
    let mut watcher = Watcher::start(&desk, &["p.yaml", "work/a.sh"]);
    let report = watcher.reports("1 of 5 cases passed (4 WA; 20/100)");
    assert!(report.contains("WA 2") && report.contains("Also failed: 3, 4, 5."), "{report}");
    assert!(report.matches("- expected").count() == 1 && report.lines().count() <= 24, "{report}");

    save(&desk, ECHO);
    watcher.reports("5 of 5 cases passed");
    desk.write("work/a.sh", "#!/bin/sh\nif read li");
    watcher.reports("a.sh");
    fs::remove_file(desk.path("work/a.sh")).unwrap();
    watcher.reports("error: work/a.sh");
    save(&desk, ECHO);
    watcher.reports("5 of 5 cases passed");

    desk.write("p.yaml", "cases:\n- {input: 1, expec");
    watcher.reports("error: p.yaml:");
    desk.write("data/1.out", "1").write("p.yaml", "cases: [{input: 1, expected_file: data/1.out}]");
    watcher.reports("1 of 1 case passed");
    // Neither its size nor its time tells of this save, as on a drive with a coarse clock.
    let (answer, time) = (desk.path("data/1.out"), desk.path("data/1.out").metadata().unwrap().modified().unwrap());
    File::options().write(true).open(desk.write("new", "2").path("new")).unwrap().set_modified(time).unwrap();
    fs::rename(desk.path("new"), answer).unwrap();
    watcher.reports("0 of 1 case passed");
    assert!(!watcher.interrupt().contains('\x1B'));
}

#[test]
fn only_a_save_starts_a_run() {
    let desk = echo_problem(1, "");
    desk.script("work/a.sh", "echo 0");
    let mut watcher = Watcher::start(&desk, &["p.yaml", "--program", "work", "--json", "work/run.json"]);
    watcher.reports("Run 1 is done");
    for litter in [".a.sh.swp", "a.sh~", "4913", "#a.sh#", "__pycache__/a.pyc", "target/a", ".git/index"] {
        desk.write(&format!("work/{litter}"), "x");
    }
    // No output can tell that nothing happened. This is time for several looks, and a slow machine only makes fewer.
    std::thread::sleep(std::time::Duration::from_millis(1200));
    save(&desk, ECHO);
    assert!(watcher.reports("1 of 1 case passed").contains("Run 2 is done"));
    assert!(desk.read("work/run.json").contains("\"AC\""));
    desk.write("work/new/data.txt", "");
    watcher.reports("Run 3 is done");
    desk.write("work/cube.obj", "v 0 0 0");
    assert!(watcher.reports("Run 4 is done").contains("the result above is out of date"));
    watcher.interrupt();
}

#[test]
fn files_that_loading_makes_are_not_watched() {
    let desk = Desk::new();
    let settings = "problem_format_version: 2025-09\nname: One\nlimits: {time_limit: 2}\nconstants: {answer: 1}";
    desk.write("p/problem.yaml", settings).write("p/data/secret/1.in", "1\n").write("p/data/secret/1.ans", "1\n");
    desk.write("p/include/default/answer.txt", "{{answer}}").script("work/a.sh", ECHO);
    let mut watcher = Watcher::start(&desk, &["p", "work/a.sh"]);
    watcher.reports("1 of 1 case passed");
    watcher.interrupt();
}

#[test]
fn a_save_or_ctrl_c_ends_a_run_that_is_under_way() {
    // Without the sandbox it can say that it has started. It ends by itself, but later than `wait_until` gives up.
    let desk = echo_problem(1, "limits: {wall: 100s}");
    let slow = format!("echo > '{}'; exec sleep 90", desk.path("started").display());
    desk.script("work/a.sh", &slow);
    let mut watcher = Watcher::start(&desk, &["p.yaml", "work/a.sh", "--sandbox", "off"]);
    wait_until(|| fs::remove_file(desk.path("started")).is_ok());
    save(&desk, ECHO);
    assert!(watcher.reports("1 of 1 case passed").contains("Run 1 is done"));
    save(&desk, &slow);
    wait_until(|| desk.path("started").exists());
    assert!(!watcher.interrupt().contains("Run 2"));
}

#[test]
fn what_makes_no_sense_with_it_is_refused() {
    let desk = echo_problem(1, "");
    desk.script("a.sh", ECHO);
    let run = |more: &[&str]| desk.run(&[&["grade", "--watch", "p.yaml"], more].concat()).exits(2);
    for flag in ["--shard=1/2", "--similar", "--feedback=f", "--feedback-zip=f", "--csv=f", "--gradescope=f"] {
        run(&["a.sh", flag]).says("cannot be used with");
    }
    run(&["a.sh", "--json", "-"]).says("--json needs a file");
    run(&["typo.sh"]).says("typo.sh: cannot be read");
}
