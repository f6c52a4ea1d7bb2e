//! The folder and the shell in which one page's commands run.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

use crate::support::{Desk, Finished};
use crate::{binary, checkout};

/// Each command has a shell of its own, so the working folder and the exported variables pass through a file.
const WRAPPER: &str = r#"exec 2>&1; set -o pipefail; source "$1"
eval "$2"; code=$?
{ export -p; printf 'cd %q\n' "$PWD"; } > "$1"; exit $code"#;

/// The interpreter itself. A version manager's stand-in can take longer to start than a whole example takes to run.
static PYTHON: LazyLock<String> = LazyLock::new(|| {
    Finished::of(Command::new("python3").args(["-c", "import sys; print(sys.executable, end='')"])).exits(0).stdout
});

pub struct Shell {
    desk: Desk,
    cache: PathBuf,
    /// Where the last command left the shell.
    folder: PathBuf,
}

impl Shell {
    pub fn new(cache: &Path) -> Self {
        let desk = Desk::new();
        desk.write("../state", "");
        let copied = ["examples", "problems", "submissions"].map(|name| checkout().join(name));
        Finished::of(Command::new("cp").arg("-R").args(copied).arg(desk.path(""))).exits(0);
        for folder in ["../bin", "../home"] {
            fs::create_dir(desk.path(folder)).unwrap();
        }
        symlink(binary(), desk.path("../bin/adjudge")).unwrap();
        symlink(&*PYTHON, desk.path("../bin/python3")).unwrap();
        Self { folder: desk.path(""), desk, cache: cache.to_owned() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub fn read(&self, name: &str) -> Result<String, String> {
        fs::read_to_string(self.path(name)).map_err(|cause| format!("{name}: {cause}"))
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// The result's `stdout` has stderr too, as a terminal would show them.
    pub fn run(&mut self, line: &str) -> Finished {
        let finished =
            Finished::of(self.bash().args(["-c", WRAPPER, "bash"]).arg(self.desk.path("../state")).arg(line));
        let state = self.desk.read("../state");
        if let Some(folder) = state.lines().last().and_then(shlex::split).and_then(|mut words| words.pop()) {
            self.folder = folder.into();
        }
        finished
    }

    fn bash(&self) -> Command {
        let mut bash = Command::new("bash");
        for (name, value) in self.desk.command(&[]).get_envs() {
            match value {
                Some(value) => bash.env(name, value),
                None => bash.env_remove(name),
            };
        }
        // A page may write under `~`, which must not be the real home. Rust's tools still have to be found there.
        for (name, folder) in [("RUSTUP_HOME", ".rustup"), ("CARGO_HOME", ".cargo")] {
            bash.env(name, env::var_os(name).unwrap_or_else(|| env::home_dir().unwrap().join(folder).into()));
        }
        let tools = self.desk.path("../bin").canonicalize().unwrap();
        bash.env("HOME", tools.with_file_name("home")).env_remove("XDG_CONFIG_HOME");
        bash.env("PATH", format!("{}:{}", tools.display(), env::var("PATH").unwrap()));
        bash.env("ADJUDGE_CACHE_DIR", &self.cache).current_dir(self.desk.path("")).stdin(Stdio::null());
        bash
    }
}

/// A command of a block, with the output that is shown below it.
pub struct Typed {
    pub line: String,
    pub shown: String,
}

/// The commands of a block. With prompts, only a line that starts with `$ ` is one.
pub fn commands(text: &str, has_prompts: bool) -> Result<Vec<Typed>, String> {
    let mut commands: Vec<Typed> = Vec::new();
    for line in text.lines() {
        let typed = if has_prompts { line.strip_prefix("$ ") } else { Some(line.trim_start()) };
        match (commands.last_mut(), typed) {
            (Some(last), _) if last.line.ends_with('\\') => last.line.replace_range(last.line.len() - 1.., line),
            (_, Some(typed)) if typed.is_empty() || typed.starts_with('#') => {}
            (_, Some(typed)) => commands.push(Typed { line: typed.to_owned(), shown: String::new() }),
            (Some(last), None) => last.shown.push_str(&format!("{line}\n")),
            (None, None) => return Err("a `console` block starts with `$ ` and a command".into()),
        }
    }
    Ok(commands)
}
