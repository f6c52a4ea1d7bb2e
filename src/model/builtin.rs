//! The slots that a built-in problem fills in process, where other problems name programs.

use std::fmt::Debug;

use serde::{Deserialize, Serialize};

use super::Signature;

/// A problem compiled into the judge. Inputs and answers are the bytes that programs read and print.
pub trait Builtin: Debug + Sync {
    /// The name by which problem files and jobs ask for it.
    fn id(&self) -> &'static str;

    /// The reference's output, or why the input is invalid.
    fn solve(&self, input: &[u8]) -> Result<Vec<u8>, String>;

    /// Why the input is invalid, if it is.
    fn validate(&self, input: &[u8]) -> Result<(), String>;

    /// The input for a generator call, the same on every machine and in every release.
    fn generate(&self, arguments: &[String], seed: u64) -> Result<Vec<u8>, String>;

    /// A valid input as reports show it.
    fn preview(&self, input: &[u8]) -> Option<Preview>;

    /// A valid input and its solution, in about a screenful of text whatever its size.
    fn drawing(&self, input: &[u8]) -> Option<String>;

    /// The signature that it has unless a problem file renames it.
    fn signature(&self) -> Signature;

    /// An input for one step of a hunt for faults. Early steps give small inputs.
    fn explore(&self, step: usize, seed: u64) -> Vec<u8>;

    /// Valid inputs that are simpler than this one, the boldest passes first. No chain of them is endless.
    fn simpler(&self, input: &[u8]) -> Vec<Pass>;

    /// A valid input as the YAML entry of a case.
    fn entry(&self, input: &[u8]) -> Option<String>;

    /// Its reference and its validator as source, for a judge that lacks them.
    fn sources(&self) -> BuiltinSources;
}

/// Each is a file's name and its text. The validator has the Kattis protocol.
pub struct BuiltinSources {
    pub reference: (&'static str, &'static str),
    pub validator: (&'static str, &'static str),
}

/// Inputs that one kind of simplification gives, made only when they are asked for.
pub type Pass = Box<dyn Iterator<Item = Vec<u8>> + Send>;

/// Numbers to try in place of `value`: `goal`, and then ever nearer to `value`.
pub fn towards(goal: i64, value: i64) -> impl Iterator<Item = i64> + Clone + Send {
    let gaps = std::iter::successors(Some(i128::from(value) - i128::from(goal)), |&gap| {
        // The last steps are all tried, since a fault may show only on every second or third number.
        Some(if gap.abs() > 3 { (gap.abs() / 2).max(3) * gap.signum() } else { gap - gap.signum() })
    });
    gaps.take_while(|&gap| gap != 0).map(move |gap| (i128::from(value) - gap) as i64)
}

/// A compact value that is written out only when a program needs it.
pub trait Render: Debug + Send + Sync {
    fn render(&self) -> Vec<u8>;
}

/// An input as a person sees it in a report. Its size is bounded whatever the input's is.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    /// One line, such as `5 x 5 board, 2 knights, king at (2, 4)`.
    pub summary: String,
    /// Lines for a fixed-width font: a drawing, or the start of the input. Empty if too large.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
    /// All of it, where `text` is only a part and the input is small enough for a page.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub whole: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture: Option<Picture>,
    /// How the program was called, as a shell would take it. Only for a case with arguments or a command of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// The first few of the case's files.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<FilePreview>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct FilePreview {
    /// Its name and size, such as `a.txt: 2 lines, 8 B`.
    pub summary: String,
    /// Its start. Empty for binary data.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
    /// As in a [`Preview`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub whole: Option<String>,
}

/// A square board that a page can draw. Squares are row and column, from 0.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub size: usize,
    pub target: [usize; 2],
    /// On a crowded board, only the pieces nearest to the target.
    pub pieces: Vec<[usize; 2]>,
    pub pieces_left_out: usize,
    /// A shortest path from a piece to the target, both included. Empty if there is none.
    pub path: Vec<[usize; 2]>,
}

impl Preview {
    /// One line.
    pub fn in_brief(&self) -> String {
        let command = self.command.iter().flat_map(|command| command.lines().next_back());
        let file = self.files.first().map(|file| &*file.summary);
        let parts = command.chain([&*self.summary]).chain(file).filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join("; ")
    }
}
