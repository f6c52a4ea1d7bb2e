//! Runs the real binary in a folder of its own.

// Each test binary uses its own part of this.
#![allow(dead_code)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

/// A path in the checkout.
pub fn shipped(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// Whether all these tools are installed. In CI a missing one fails the test; elsewhere it says so.
pub fn have(tools: &[&str]) -> bool {
    let missing: Vec<_> = tools.iter().filter(|tool| which::which(tool).is_err()).collect();
    missing.is_empty() || skip(&format!("{missing:?} not installed"))
}

/// Whether `doctor` finds this framework. In CI a missing one fails the test; elsewhere it says so.
pub fn have_framework(name: &str) -> bool {
    static REPORT: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| Desk::new().run(&["doctor", "c"]).stdout);
    let is_found = |line: &str| line.trim().strip_prefix(name).is_some_and(|rest| rest.trim().starts_with("found"));
    REPORT.lines().any(is_found) || skip(&format!("{name} is not installed"))
}

/// Fails in CI. Elsewhere it says why the test is skipped, and returns false.
pub fn skip(why: &str) -> bool {
    use std::io::Write;
    assert!(std::env::var_os("CI").is_none(), "{why}");
    // Unlike eprintln!, this is not captured by the test harness.
    let _ = writeln!(std::io::stderr(), "skipped {}: {why}", std::thread::current().name().unwrap_or("a test"));
    false
}

/// Ends the test early unless these tools are installed.
#[macro_export]
macro_rules! need {
    ($($tool:expr),+) => {
        if !$crate::support::have(&[$($tool),+]) {
            return;
        }
    };
}

/// An empty working folder, with a cache and a configuration folder beside it.
pub struct Desk {
    root: tempfile::TempDir,
}

impl Desk {
    pub fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("work")).unwrap();
        Self { root }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join("work").join(name)
    }

    pub fn cache(&self) -> PathBuf {
        self.root.path().join("cache")
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// Writes an executable `sh` script. In the sandbox it can use only the shell's builtins.
    #[cfg(unix)]
    pub fn script(&self, name: &str, body: &str) -> &Self {
        use std::os::unix::fs::PermissionsExt;
        self.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(Path::new(env!("CARGO_BIN_EXE_adjudge")));
        command.args(args).current_dir(self.path("")).stdin(Stdio::null());
        command.env("ADJUDGE_CACHE_DIR", self.cache()).env("XDG_CONFIG_HOME", self.root.path().join("config"));
        for name in [
            "NO_COLOR",
            "CLICOLOR_FORCE",
            "COLUMNS",
            "ADJUDGE_LANGUAGES",
            "ADJUDGE_SANDBOX_WITHOUT",
            "ADJUDGE_CACHE_SIZE",
        ] {
            command.env_remove(name);
        }
        command
    }

    pub fn run(&self, args: &[&str]) -> Finished {
        Finished::of(&mut self.command(args))
    }

    /// Runs `grade` with the JSON report on stdout.
    pub fn grade(&self, args: &[&str]) -> Finished {
        self.run(&[&["grade", "--json", "-"], args].concat())
    }
}

#[derive(Debug)]
pub struct Finished {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    pub fn of(command: &mut Command) -> Self {
        Self::from_output(command.output().unwrap())
    }

    pub fn from_output(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("adjudge prints only UTF-8");
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that stdout or stderr has this text.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no {text:?} in\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|cause| panic!("{cause}\n{}\n{}", self.stdout, self.stderr))
    }

    #[track_caller]
    pub fn result(&self, submission: &str) -> Value {
        let results = self.json()["results"].as_array().unwrap().clone();
        let found = results.into_iter().find(|result| result["submission"] == submission);
        found.unwrap_or_else(|| panic!("no result for {submission}\n{}", self.stderr))
    }

    /// The verdicts of a submission's cases, such as `AC WA`.
    #[track_caller]
    pub fn verdicts(&self, submission: &str) -> String {
        let result = self.result(submission);
        let cases = result["cases"].as_array().unwrap();
        cases.iter().map(|case| case["verdict"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    }
}

/// A run without what is measured, so that two can be compared.
pub fn without_figures(mut run: Value) -> Value {
    for result in run["results"].as_array_mut().unwrap() {
        for case in result["cases"].as_array_mut().unwrap() {
            let figures = ["cpu_ms", "wall_ms", "memory_kib", "cached", "close", "rerun"];
            case.as_object_mut().unwrap().retain(|key, _| !figures.contains(&key.as_str()));
        }
    }
    run
}

/// A desk with these files on it.
pub fn desk(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    for (name, text) in files {
        desk.write(name, text);
    }
    desk
}

/// A field of one of a submission's cases, or nothing where it has none.
#[track_caller]
pub fn field(graded: &Finished, submission: &str, case: usize, key: &str) -> String {
    graded.result(submission)["cases"][case][key].as_str().unwrap_or_default().to_owned()
}

/// Asserts that each problem is refused with exit code 2, in words that include its place and these.
#[track_caller]
pub fn assert_refused(desk: &Desk, file: &str, table: &[(&str, &str)]) {
    desk.write("any.py", "print(1)");
    for (problem, words) in table {
        desk.write(file, problem).run(&["grade", file, "any.py"]).exits(2).says(&format!("{file}:")).says(words);
    }
}
