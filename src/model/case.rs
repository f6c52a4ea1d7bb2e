//! A case: how a program is called, and what it is expected to do.
//!
//! Both halves are generic over their data, which is a [`Data`] or an [`Answer`] in a problem and bytes in a run.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::units::{GIB, KIB, MIB};
use super::{Checker, Render, UnitTest};

#[derive(Debug, Clone, Default)]
pub struct Case {
    /// Unique in the problem, and begins with its group's name.
    pub name: String,
    /// An index into the problem's groups.
    pub group: usize,
    pub hidden: bool,
    pub invocation: Invocation<Data>,
    pub expected: Expected<Answer>,
    /// Replaces the problem's checker. A program stays the same one, and only its arguments differ.
    pub checker: Option<Arc<Checker>>,
    /// Replaces the problem's time limit. Unless it is a unit test, that is also its time by the clock.
    pub time: Option<Duration>,
    /// What it is worth, where that is not an equal share of its group's points.
    pub points: Option<f64>,
    /// The teacher's words for a student who fails it.
    pub hint: Option<String>,
    /// Where `regen` writes the exit code, if the case names one.
    pub exit_code_home: Option<Home>,
    /// The case names its exit code and leaves the value to `regen`.
    pub lacks_exit_code: bool,
}

impl Case {
    pub const MOST_FILES: usize = 1000;
    /// For its files together, and again for its expected files.
    pub const MOST_FILE_BYTES: u64 = 256 * MIB;
    pub const MOST_ARGUMENT_BYTES: usize = 64 * KIB as usize;
    /// The sandbox keeps only twice as much of a program's stderr whole.
    pub const LONGEST_STDERR: u64 = 16 * KIB;

    pub fn lacks_an_answer(&self) -> bool {
        self.lacks_exit_code || self.expected.parts().any(|(_, answer)| answer.data.is_none())
    }

    /// The files on disk that hold its inputs.
    pub fn input_paths(&self) -> impl Iterator<Item = &Path> {
        self.invocation.data().filter_map(Data::path)
    }

    /// All files on disk that it is read from, or that `regen` may write for it.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let homes = self.expected.parts().map(|(_, answer)| &answer.home).chain(&self.exit_code_home);
        self.input_paths().chain(homes.filter_map(Home::path))
    }
}

/// How a program is called for one case.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Invocation<D> {
    pub stdin: D,
    pub arguments: Vec<String>,
    /// What the working folder holds at the start, by relative name. A name that ends with `/` is an empty folder.
    pub files: Vec<(String, D)>,
    /// Runs in the program's place.
    pub script: Option<Box<Script>>,
    pub target: Target,
}

/// What a case runs of a submission.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub enum Target {
    /// The program, or the function that its signature names.
    #[default]
    Program,
    /// The Python expression that is its stdin.
    Expression,
    Test(Box<UnitTest>),
}

/// One of the ways in which a submission is built. Cases that have the same share the build.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Build {
    Program,
    Expressions,
    /// With an index into the problem's suites.
    Suite(usize),
}

impl Target {
    pub fn build(&self) -> Build {
        match self {
            Self::Program => Build::Program,
            Self::Expression => Build::Expressions,
            Self::Test(test) => Build::Suite(test.suite),
        }
    }
}

/// A case of another tool, which is a shell command.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Script {
    /// All that the shell runs, with any steps before and after the command.
    pub text: String,
    /// The command, as reports show it.
    pub shown: String,
    /// The name in the working folder by which it starts the built program. Without one, it builds the program itself.
    pub program: Option<String>,
}

impl<D> Invocation<D> {
    pub fn of_stdin(stdin: D) -> Self {
        Self { stdin, arguments: Vec::new(), files: Vec::new(), script: None, target: Target::Program }
    }

    /// Whether it is nothing but an input on stdin.
    pub fn is_plain(&self) -> bool {
        self.arguments.is_empty() && self.files.is_empty() && self.script.is_none() && self.target == Target::Program
    }

    /// Stdin, and then each file.
    pub fn data(&self) -> impl Iterator<Item = &D> {
        [&self.stdin].into_iter().chain(self.files.iter().map(|(_, data)| data))
    }

    /// Converts the data in the order of [`Self::data`].
    pub fn try_map<T, E>(&self, mut convert: impl FnMut(&D) -> Result<T, E>) -> Result<Invocation<T>, E> {
        Ok(Invocation {
            stdin: convert(&self.stdin)?,
            arguments: self.arguments.clone(),
            files: self
                .files
                .iter()
                .map(|(name, data)| Ok((name.clone(), convert(data)?)))
                .collect::<Result<_, E>>()?,
            script: self.script.clone(),
            target: self.target.clone(),
        })
    }
}

/// What a program must do in one case. A part that is absent is not checked.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Expected<D> {
    /// Stdout first, then stderr, then files.
    outputs: Vec<(Part, D)>,
    pub exit_code: ExitCode,
}

/// One output of a program.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Part {
    Stdout,
    Stderr,
    /// By its name in the working folder.
    File(String),
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Stdout => "stdout",
            Self::Stderr => "stderr",
            Self::File(name) => name,
        })
    }
}

impl<D> Default for Expected<D> {
    fn default() -> Self {
        Self { outputs: Vec::new(), exit_code: ExitCode::default() }
    }
}

impl<D> Expected<D> {
    pub fn of_stdout(stdout: D) -> Self {
        Self { outputs: vec![(Part::Stdout, stdout)], exit_code: ExitCode::default() }
    }

    /// Parts must be added in their order.
    pub fn add(&mut self, part: Part, data: D) {
        self.outputs.push((part, data));
    }

    pub fn parts(&self) -> impl Iterator<Item = (&Part, &D)> {
        self.outputs.iter().map(|(part, data)| (part, data))
    }

    pub fn stdout(&self) -> Option<&D> {
        self.outputs.first().filter(|(part, _)| *part == Part::Stdout).map(|(_, data)| data)
    }

    pub fn file_names(&self) -> impl Iterator<Item = &str> {
        self.outputs.iter().filter_map(|(part, _)| if let Part::File(name) = part { Some(&**name) } else { None })
    }

    /// Converts the data in the order of [`Self::parts`].
    pub fn try_map<T, E>(&self, mut convert: impl FnMut(&Part, &D) -> Result<T, E>) -> Result<Expected<T>, E> {
        let outputs = self.parts().map(|(part, data)| Ok((part.clone(), convert(part, data)?)));
        Ok(Expected { outputs: outputs.collect::<Result<_, E>>()?, exit_code: self.exit_code })
    }
}

/// The exit codes that a case allows. A signal is none of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExitCode {
    Is(i32),
    Nonzero,
    Any,
    /// Any is allowed, and this one passes the case whatever was printed.
    Sufficient(i32),
}

impl Default for ExitCode {
    fn default() -> Self {
        Self::Is(0)
    }
}

impl ExitCode {
    pub fn allows(self, code: i32) -> bool {
        match self {
            Self::Is(wanted) => code == wanted,
            Self::Nonzero => code != 0,
            Self::Any | Self::Sufficient(_) => true,
        }
    }
}

/// As a problem file has it.
impl fmt::Display for ExitCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Is(code) | Self::Sufficient(code) => write!(f, "{code}"),
            Self::Nonzero => f.write_str("nonzero"),
            Self::Any => f.write_str("any"),
        }
    }
}

/// One expected output, as a problem has it.
#[derive(Debug, Clone)]
pub struct Answer {
    /// `None` until `regen` has written it.
    pub data: Option<Data>,
    pub home: Home,
}

impl Answer {
    pub fn fixed(data: Data) -> Self {
        Self { data: Some(data), home: Home::Nowhere }
    }
}

/// Where `regen` writes an answer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Home {
    /// A YAML file's case, counted from 0 through the whole file.
    Inline {
        file: Arc<PathBuf>,
        position: usize,
    },
    File(PathBuf),
    /// It came from a file that adjudge does not edit.
    Nowhere,
}

impl Home {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Inline { file, .. } => Some(file),
            Self::File(path) => Some(path),
            Self::Nowhere => None,
        }
    }
}

/// The bytes of an input or an answer, or how to get them.
#[derive(Debug, Clone)]
pub enum Data {
    Bytes(Arc<[u8]>),
    File(PathBuf),
    /// A file that keeps its line ends and its encoding, since it may be no text.
    Verbatim(PathBuf),
    Rendered(Arc<dyn Render>),
    Generated(Call),
}

impl Default for Data {
    fn default() -> Self {
        Self::Bytes(Arc::default())
    }
}

impl Data {
    pub const LARGEST_FILE: u64 = 2 * GIB;

    pub fn text(text: &str) -> Self {
        Self::Bytes(text.as_bytes().into())
    }

    pub fn path(&self) -> Option<&Path> {
        if let Self::File(path) | Self::Verbatim(path) = self { Some(path) } else { None }
    }
}

/// A call of a generator.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Call {
    pub generator: String,
    /// `{seed}` in one stands for the seed.
    pub arguments: Vec<String>,
}

impl Call {
    pub fn arguments_with(&self, seed: u64) -> Vec<String> {
        self.arguments.iter().map(|argument| argument.replace("{seed}", &seed.to_string())).collect()
    }

    /// The seed follows from the call alone, so that moving or renaming a case keeps its input.
    pub fn seed(&self) -> u64 {
        let digest = blake3::hash(format!("{}\0{}", self.generator, self.arguments.join("\0")).as_bytes());
        let [a, b, c, d, ..] = *digest.as_bytes();
        // 31 bits fit an `int` in any generator's language.
        u64::from(u32::from_le_bytes([a, b, c, d]) >> 1)
    }
}
