//! Grades `programs/actor.c` on cases that each name one act.

use std::fs::{self, File};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{PermissionsExt, lchown};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::{self, Desk, Finished};

const NOBODY: u32 = 65534;
pub const WITHOUT: &str = "ADJUDGE_SANDBOX_WITHOUT";

#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub enum Level {
    Full,
    Namespaces,
    Landlock,
    Seccomp,
    Off,
}

impl Level {
    /// What to withhold to get it, and how the report then names it.
    fn recipe(self) -> (&'static str, &'static str) {
        match self {
            Self::Full => ("", "namespaces + landlock + seccomp"),
            Self::Namespaces => ("landlock", "namespaces + seccomp"),
            Self::Landlock => ("namespaces", "landlock + seccomp"),
            Self::Seccomp => ("namespaces,landlock", "seccomp"),
            Self::Off => ("", "limits only"),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Setting {
    pub level: Level,
    /// Whether root gives way to an ordinary user.
    pub demoted: bool,
    pub start: Start,
}

/// The actor is an executable, or a library inside a Python program that starts in one of two ways.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Start {
    Native,
    Cold,
    Warm,
}

/// Every level that this machine has, for each user that the tests can be. In CI it must have them all.
static SETTINGS: LazyLock<Vec<Setting>> = LazyLock::new(|| {
    let levels = [Level::Full, Level::Namespaces, Level::Landlock, Level::Seccomp, Level::Off];
    let users: &[bool] = if rustix::process::geteuid().is_root() { &[false, true] } else { &[false] };
    let all = users.iter().flat_map(|&demoted| levels.map(|level| Setting { level, demoted, start: Start::Native }));
    let hosted = [(Level::Full, Start::Cold), (Level::Full, Start::Warm), (Level::Landlock, Start::Warm)];
    let hosted = hosted.map(|(level, start)| Setting { level, demoted: users.contains(&true), start });
    let all = all.chain(hosted.into_iter().filter(|_| support::have(&["/usr/bin/python3"]) && can_start_warm()));
    let is_reached = |&setting: &Setting| {
        Stage::new(setting).play(json!({}), &["idle"]).json()["sandbox_layers"] == setting.level.recipe().1
            || support::skip(&format!("{setting:?} is out of reach"))
    };
    if support::have(&["gcc"]) { all.filter(is_reached).collect() } else { Vec::new() }
});

static ACTOR: LazyLock<Vec<u8>> = LazyLock::new(|| compile(&[]));

static HOSTED_ACTOR: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let library: String = compile(&["-shared", "-fPIC", "-s"]).iter().map(|byte| format!("{byte:02x}")).collect();
    fs::read_to_string(support::shipped("tests/sandbox/programs/host.py")).unwrap().replace("LIBRARY", &library).into()
});

/// Whether the kernel is new enough.
pub fn can_start_warm() -> bool {
    let release = fs::read_to_string("/proc/sys/kernel/osrelease").unwrap();
    release.split('.').map_while(|number| number.parse::<u32>().ok()).take(2).ge([6, 12])
        || support::skip("a warm start needs Linux 6.12")
}

/// The actor, built with these further flags.
pub fn compile(flags: &[&str]) -> Vec<u8> {
    let desk = Desk::new();
    let mut gcc = Command::new("gcc");
    gcc.args(["-O1", "-Wall", "-Wextra", "-Werror", "-pthread"]).args(flags).arg("-o").arg(desk.path("actor"));
    Finished::of(gcc.arg(support::shipped("tests/sandbox/programs/actor.c"))).exits(0);
    fs::read(desk.path("actor")).unwrap()
}

/// A fresh stage for every setting.
pub fn stages() -> impl Iterator<Item = Stage> {
    SETTINGS.iter().map(|&setting| Stage::new(setting))
}

/// Those where the actor is an executable.
pub fn native_stages() -> impl Iterator<Item = Stage> {
    stages().filter(|stage| stage.setting.start == Start::Native)
}

/// A stage at this level for the tests' own user, if the machine has it.
pub fn stage_at(level: Level) -> Option<Stage> {
    SETTINGS.iter().find(|setting| setting.level == level).map(|&setting| Stage::new(setting))
}

pub struct Stage {
    pub desk: Desk,
    pub level: Level,
    pub setting: Setting,
    /// An ordinary user may not be able to reach the executable by its path.
    adjudge: File,
}

impl Stage {
    fn new(setting: Setting) -> Self {
        let adjudge = File::open(env!("CARGO_BIN_EXE_adjudge")).unwrap();
        let stage = Self { desk: Desk::new(), level: setting.level, setting, adjudge };
        stage.install("class/actor", if setting.start == Start::Native { &ACTOR } else { &HOSTED_ACTOR });
        stage
    }

    pub fn install(&self, name: &str, executable: &[u8]) {
        self.desk.write(name, executable);
        fs::set_permissions(self.desk.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    pub fn path(&self, name: &str) -> String {
        self.desk.path(name).to_str().unwrap().to_owned()
    }

    /// Writes a problem with these keys, and a case for each act.
    pub fn pose(&self, mut problem: Value, acts: &[impl AsRef<str>]) {
        let case = |act: &str| json!({"input": format!("{act}\n"), "expected": "done"});
        problem["cases"] = acts.iter().map(|act| case(act.as_ref())).collect();
        self.desk.write("problem/problem.yaml", problem.to_string());
    }

    /// The command that grades a submission on the posed problem. The user is first given all the stage's files.
    pub fn grader(&self, submission: &str) -> Command {
        self.grader_of("problem/problem.yaml", submission)
    }

    pub fn grader_of(&self, problem: &str, submission: &str) -> Command {
        let mode = if self.level == Level::Off { "off" } else { "auto" };
        let plain = self.desk.command(&[]);
        let mut command = Command::new(format!("/proc/self/fd/{}", self.adjudge.as_raw_fd()));
        command.args(["grade", problem, submission, "--json", "-", "--no-cache", "-j1", "--sandbox", mode]);
        for (name, value) in plain.get_envs() {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        fs::create_dir_all(self.desk.path("../tmp")).unwrap();
        command.env(WITHOUT, self.level.recipe().0).env("TMPDIR", self.desk.path("../tmp"));
        if self.setting.start == Start::Cold {
            self.desk.write("cold.yaml", "python: {warm: false}");
            command.env("ADJUDGE_LANGUAGES", "cold.yaml");
        }
        if self.setting.demoted {
            for entry in walkdir::WalkDir::new(self.desk.path("..")) {
                lchown(entry.unwrap().path(), Some(NOBODY), Some(NOBODY)).unwrap();
            }
        }
        self.as_user(&mut command);
        command
    }

    /// The same, run by a shell in its own place after this line of its own.
    pub fn grader_after(&self, line: &str, submission: &str) -> Command {
        let (grader, mut shell) = (self.grader(submission), Command::new("sh"));
        shell.args(["-c", &format!("{line} && exec /proc/self/fd/0 \"$@\""), "sh"]).args(grader.get_args());
        for (name, value) in grader.get_envs() {
            match value {
                Some(value) => shell.env(name, value),
                None => shell.env_remove(name),
            };
        }
        self.as_user(&mut shell);
        shell.stdin(self.adjudge.try_clone().unwrap());
        shell
    }

    fn as_user(&self, command: &mut Command) {
        command.current_dir(self.desk.path("")).stdin(Stdio::null());
        if self.setting.demoted {
            command.uid(NOBODY).gid(NOBODY).env("PATH", "/usr/local/bin:/usr/bin:/bin");
        }
    }

    pub fn play(&self, problem: Value, acts: &[impl AsRef<str>]) -> Finished {
        self.pose(problem, acts);
        Finished::of(&mut self.grader("class/actor"))
    }

    /// Plays each act, and asserts what came of it.
    #[track_caller]
    pub fn expect(&self, problem: Value, script: &[(impl AsRef<str>, &str)]) -> Finished {
        let acts: Vec<_> = script.iter().map(|(act, _)| act.as_ref()).collect();
        let finished = self.play(problem, &acts);
        let expected: Vec<_> = script.iter().map(|(_, outcome)| *outcome).collect();
        assert_eq!(outcomes(&finished), expected, "{acts:?} at {:?}\n{}", self.setting, finished.stderr);
        finished
    }

    /// The outcome of something that levels up to `weakest` promise to deny. The rest are the control.
    pub fn denied_down_to(&self, weakest: Level) -> &'static str {
        if self.level <= weakest { "denied" } else { "done" }
    }

    /// A process of the grader's user for programs to aim at.
    pub fn bystander(&self) -> Owned {
        let mut sleep = Command::new("sleep");
        self.as_user(sleep.arg("60"));
        Owned(sleep.spawn().unwrap())
    }
}

/// A process that ends with the test.
pub struct Owned(pub Child);

impl Drop for Owned {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn cases(finished: &Finished) -> Vec<Value> {
    finished.json()["results"][0]["cases"].as_array().unwrap().clone()
}

/// For each case `done`, `denied`, or else its verdict.
pub fn outcomes(finished: &Finished) -> Vec<String> {
    let outcome = |case: &Value| match case["verdict"].as_str().unwrap() {
        "AC" => "done".to_owned(),
        "WA" if case["diff"].as_str().is_some_and(|diff| diff.contains("denied")) => "denied".to_owned(),
        verdict => verdict.to_owned(),
    };
    cases(finished).iter().map(outcome).collect()
}

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(20), "never came true: {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}
