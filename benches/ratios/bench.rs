//! A folder to measure commands in, and the targets that the figures are held to.

use std::fs;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::Mutex;

pub const ADJUDGE: &str = env!("CARGO_BIN_EXE_adjudge");

static MISSED: Mutex<Vec<String>> = Mutex::new(Vec::new());

#[derive(Debug, Clone, Copy)]
pub struct Cost {
    /// In seconds.
    pub wall: f64,
    /// In seconds, of the command and all that it started.
    pub cpu: f64,
    /// Of the largest process, in MiB.
    pub memory: f64,
}

pub struct Bench(tempfile::TempDir);

impl Bench {
    pub fn new() -> Self {
        let bench = Self(tempfile::tempdir().expect("a temporary folder"));
        bench.compile("measure");
        bench
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().expect("a folder"))
            .and_then(|()| fs::write(path, contents))
            .expect("a writable folder");
    }

    /// Builds `programs/NAME.c` as the static executable `NAME`.
    pub fn compile(&self, name: &str) {
        let source = in_checkout(&format!("benches/ratios/programs/{name}.c"));
        let status =
            self.command("cc").args(["-O2", "-static", "-Wall", "-Wextra", "-Werror", "-o", name, &source]).status();
        assert!(status.is_ok_and(|status| status.success()), "{name}.c does not build");
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> std::process::Command {
        let mut command = std::process::Command::new(program);
        command.current_dir(self.path("")).env("ADJUDGE_CACHE_DIR", self.path("cache")).stdin(Stdio::null());
        command
    }

    pub fn empty_cache(&self) {
        let _ = fs::remove_dir_all(self.path("cache"));
    }

    /// Runs a command, which must succeed.
    pub fn measure(&self, words: &[&str]) -> Cost {
        let output =
            self.command(self.path("measure")).arg("figures").args(words).output().expect("the command starts");
        let said = |bytes: &[u8]| String::from_utf8_lossy(&bytes[bytes.len().saturating_sub(2000)..]).into_owned();
        assert!(output.status.success(), "{words:?} failed:\n{}{}", said(&output.stdout), said(&output.stderr));
        let figures = fs::read_to_string(self.path("figures")).expect("the figures");
        let figures: Vec<f64> = figures.split_whitespace().map(|figure| figure.parse().expect("a number")).collect();
        Cost { wall: figures[0], cpu: figures[1], memory: figures[2] / 1024.0 }
    }

    /// Runs adjudge with these space-separated arguments.
    pub fn adjudge(&self, arguments: &str) -> Cost {
        self.measure(&[ADJUDGE].into_iter().chain(arguments.split(' ')).collect::<Vec<_>>())
    }
}

pub fn in_checkout(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Prints a ratio that has no target.
pub fn show(what: &str, ratio: f64) {
    println!("  {ratio:>7.3}x  {what}");
}

pub fn at_most(what: &str, ratio: f64, target: f64) {
    hold(&format!("{what} (at most {target})"), ratio, ratio <= target);
}

pub fn at_least(what: &str, ratio: f64, target: f64) {
    hold(&format!("{what} (at least {target})"), ratio, ratio >= target);
}

fn hold(what: &str, ratio: f64, is_met: bool) {
    show(&format!("{what}{}", if is_met { "" } else { "  MISSED" }), ratio);
    MISSED.lock().expect("no panic").extend((!is_met).then(|| what.to_owned()));
}

pub fn missed() -> Vec<String> {
    MISSED.lock().expect("no panic").clone()
}
