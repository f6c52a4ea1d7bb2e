//! Finds a language's real tool, behind any shim, and the files that it needs to read.

use std::ffi::OsStr;
use std::fs;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use super::table::LanguageSpec;
use super::template;
use crate::model::EXECUTABLE;
use crate::text;

const LONGEST_QUESTION: Duration = Duration::from_secs(60);
const LONGEST_ANSWER: u64 = 1 << 16;
/// What a tool uses of its installation. The rest may be anything, such as a checkout with answers.
const PARTS_OF_A_HOME: [&str; 7] = ["bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg", "release"];
/// These stand in for a compiler, and need a cache or a network that a build does not get.
const WRAPPERS: [&str; 4] = ["ccache", "sccache", "distcc", "icecc"];

#[derive(Debug, Clone, Default)]
pub struct Toolchain {
    pub tool: PathBuf,
    /// The folder above the tool's own.
    pub home: PathBuf,
    pub readable: Vec<PathBuf>,
    /// The folder that holds the tool once links are followed.
    pub folder: PathBuf,
    /// The tool of the language that its programs run on, if there is one.
    pub runtime: PathBuf,
    /// Such as `g++ 12.2.0`.
    pub label: String,
    /// All that it says of its version.
    pub identity: String,
}

impl Toolchain {
    /// The error says what is wrong and what to install.
    pub fn find(spec: &LanguageSpec) -> Result<Self, String> {
        if spec.tool.is_empty() {
            return Err(format!(
                "there is no recipe for {}; install its tools and add it to languages.yaml",
                spec.name
            ));
        }
        if cfg!(windows) && spec.build.words().first().is_some_and(|first| first == "/bin/sh") {
            return Err(format!("{} is built by a shell script, which Windows cannot run; grade it in WSL", spec.name));
        }
        let mut trouble = None;
        for name in &spec.tool {
            for found in which::which_all(name).into_iter().flatten().filter(|found| !is_wrapper(found)) {
                match Self::examine(spec, &found) {
                    Ok(toolchain) => return Ok(toolchain),
                    Err(cause) => trouble.get_or_insert(format!("`{name}` does not work ({cause})")),
                };
            }
        }
        let trouble = trouble.unwrap_or_else(|| format!("`{}` was not found", spec.tool[0]));
        let install = if spec.install.is_empty() { &spec.tool[0] } else { &spec.install };
        Err(format!("{trouble}; for {}, install {install}", spec.name))
    }

    fn examine(spec: &LanguageSpec, found: &Path) -> Result<Self, String> {
        let name = found.file_name().unwrap_or_default();
        let mut tool = std::path::absolute(found).map_err(|cause| cause.to_string())?;
        let mut homes = Vec::new();
        if !spec.locate.is_empty() {
            let answer = ask(spec, found, spec.locate.words())?;
            let paths = answer.lines().filter_map(|line| line.trim().strip_prefix(&spec.locate_label)).map(Path::new);
            for path in paths.filter(|path| path.is_absolute()) {
                let inside = path.join("bin").join(name);
                if path.is_file() {
                    tool = path.to_owned();
                } else if path.is_dir() {
                    if homes.is_empty() && tool == found && inside.is_file() {
                        tool = inside;
                    }
                    homes.push(path.to_owned());
                }
            }
        }
        let identity = if spec.version.is_empty() { String::new() } else { ask(spec, &tool, spec.version.words())? };
        let mut toolchain = Self::at(tool, homes);
        for path in &spec.readable {
            let values = [("home", toolchain.home.as_os_str()), ("tool_folder", toolchain.folder.as_os_str())];
            let path = PathBuf::from(template::fill(path, &values));
            toolchain.readable.extend(targets_of_links(&path));
            toolchain.readable.extend(path.exists().then_some(path));
        }
        toolchain.readable.sort();
        toolchain.readable.dedup();
        let shown = if cfg!(windows) { found.file_stem().unwrap_or(name) } else { name };
        toolchain.label = format!("{} {}", shown.to_string_lossy(), version_in(&identity)).trim_end().to_owned();
        toolchain.identity = identity;
        Ok(toolchain)
    }

    /// Adds the tools that its programs run on.
    pub fn running_on(mut self, runtime: Self) -> Self {
        self.readable.extend(runtime.readable);
        Self { runtime: runtime.tool, identity: format!("{}\n{}", self.identity, runtime.identity), ..self }
    }

    /// For a program that runs by itself.
    pub fn none() -> Self {
        Self { label: EXECUTABLE.to_owned(), ..Self::default() }
    }

    /// The first two numbers of its version.
    pub fn version(&self) -> [u32; 2] {
        let mut numbers = version_in(&self.identity).split('.').map(|number| number.parse().unwrap_or(0));
        [(); 2].map(|()| numbers.next().unwrap_or(0))
    }

    /// A tool that is taken as it is, without being run.
    pub fn at(tool: PathBuf, mut homes: Vec<PathBuf>) -> Self {
        // The tool keeps its own name, by which `clang++` and a virtual environment know what they are.
        let real = dunce::canonicalize(&tool).unwrap_or_else(|_| tool.clone());
        let above = |tool: &Path| tool.ancestors().nth(2).unwrap_or(Path::new("/")).to_owned();
        let in_bin = |tool: &&PathBuf| tool.parent().is_some_and(|folder| folder.ends_with("bin"));
        homes.extend([&tool, &real].into_iter().filter(in_bin).map(|tool| above(tool)));
        homes.retain(|home| home != Path::new("/") && home != Path::new("/usr"));
        let mut readable: Vec<_> = homes.iter().flat_map(|home| parts_of(home)).collect();
        for file in [&tool, &real] {
            if !file.starts_with("/usr/bin") && !readable.iter().any(|part| file.starts_with(part)) {
                readable.push(file.clone());
            }
        }
        let label = tool.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let folder = real.parent().unwrap_or(&real).to_owned();
        Self { home: above(&tool), folder, runtime: PathBuf::new(), tool, readable, identity: label.clone(), label }
    }
}

/// Whether a tool of this name is on `PATH`. Nothing is run.
pub fn is_on_path(name: &str) -> bool {
    which::which(name).is_ok()
}

fn is_wrapper(path: &Path) -> bool {
    dunce::canonicalize(path).is_ok_and(|real| WRAPPERS.iter().any(|wrapper| real.ends_with(wrapper)))
}

fn parts_of(home: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    // A folder named for a target, such as `x86_64-conda-linux-gnu`, holds a compiler's system root.
    let is_part = |name: &OsStr| {
        let name = name.to_string_lossy();
        PARTS_OF_A_HOME.contains(&&*name) || name.ends_with("-linux-gnu")
    };
    let parts = fs::read_dir(home).into_iter().flatten().flatten();
    parts.filter(move |part| is_part(&part.file_name())).map(|part| part.path()).filter(|part| part.exists())
}

/// Where the links at and just below `path` lead, as a JDK's lead into `/etc`.
fn targets_of_links(path: &Path) -> Vec<PathBuf> {
    let found = WalkDir::new(path).max_depth(2).into_iter().flatten();
    found.filter(|found| found.path_is_symlink()).filter_map(|link| dunce::canonicalize(link.path()).ok()).collect()
}

fn version_in(identity: &str) -> &str {
    let words = identity.split(|c: char| !c.is_ascii_digit() && c != '.').map(|word| word.trim_matches('.'));
    words.clone().find(|word| word.contains('.')).or_else(|| words.clone().find(|word| !word.is_empty())).unwrap_or("")
}

/// All that a trusted tool prints when it is run outside the sandbox.
fn ask(spec: &LanguageSpec, tool: &Path, arguments: &[String]) -> Result<String, String> {
    let mut command = Command::new(tool);
    command.envs(spec.env.iter().filter(|(name, value)| *name != "PATH" && !value.contains('{')));
    command.args(arguments).env("LC_ALL", "C.UTF-8").env_remove("JAVA_TOOL_OPTIONS").env_remove("_JAVA_OPTIONS");
    answer(command)
}

/// All that a command prints if it succeeds, or else the gist of its failure.
pub fn answer(mut command: Command) -> Result<String, String> {
    let mut run = || -> std::io::Result<_> {
        // A file, unlike a pipe, needs no reader while the deadline is watched.
        let mut output = tempfile::tempfile()?;
        command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output.try_clone()?);
        let (mut child, started) = (command.spawn()?, Instant::now());
        while child.try_wait()?.is_none() {
            if started.elapsed() > LONGEST_QUESTION {
                child.kill()?;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        let mut answer = Vec::new();
        output.rewind()?;
        output.take(LONGEST_ANSWER).read_to_end(&mut answer)?;
        Ok((child.wait()?, answer))
    };
    match run().map_err(|cause| cause.to_string())? {
        (status, answer) if status.success() => Ok(String::from_utf8_lossy(&answer).replace("\r\n", "\n")),
        (status, answer) if answer.is_empty() => Err(status.to_string()),
        (_, answer) => {
            Err(text::excerpt(answer.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default(), 1, 200))
        }
    }
}
