//! The keys of problem files. The JSON Schema for editors is generated from these types and their comments.
//!
//! A field whose name starts with `_` is read from the tree, where its parts have positions.

mod course;
pub mod kit;
mod scalars;

use std::collections::BTreeMap;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde::Deserialize;

pub use self::course::{RulesSpec, TestSpec, TestsSpec};
pub use self::scalars::*;
use crate::model::{MemoryErrors, Protocol, Scoring, SolutionForm};
use crate::yaml::Walked;

/// The newest `format` that this release reads.
pub const FORMAT: u64 = 1;

/// The JSON Schema that both a problem's main file and its case files follow.
pub fn schema() -> Schema {
    /// A problem for adjudge, or one of its case files.
    #[derive(JsonSchema)]
    #[schemars(untagged, title = "adjudge problem file")]
    #[expect(dead_code, reason = "only its schema is used")]
    enum File {
        Problem(Box<ProblemSpec>),
        Group(GroupSpec),
        Cases(Vec<CaseSpec>),
    }

    let allow_passed_over_keys = |schema: &mut Schema| {
        if schema.get("additionalProperties").is_some_and(|others| *others == false) {
            schema.insert("patternProperties".into(), serde_json::json!({ r"^(x-.*|\$schema|<<)$": true }));
        }
    };
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(allow_passed_over_keys));
    settings.into_generator().into_root_schema_for::<File>()
}

/// Describes, for the schema only, a value that has two forms.
#[derive(Debug, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
#[expect(dead_code, reason = "only its schema is used")]
pub enum Either<A, B> {
    First(A),
    Second(B),
}

#[derive(Debug, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[expect(dead_code, reason = "only its schema is used")]
enum NoChecker {
    /// The interactor gives the verdict alone.
    None,
}

/// A problem for adjudge.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct ProblemSpec {
    /// Cases that are in no group.
    #[serde(rename = "cases")]
    _cases: Option<Walked<Vec<CaseSpec>>>,
    #[serde(rename = "groups")]
    _groups: Option<Walked<Vec<GroupSpec>>>,
    /// The version of this file's format: 1.
    #[serde(rename = "format")]
    _format: Option<Walked<Whole>>,
    /// The title in reports.
    pub name: Option<Text>,
    /// `capture-the-king`. Needed only where no case has a `board`.
    pub builtin: Option<Text>,
    /// The path of a right solution, from which `regen` takes the answers.
    #[serde(rename = "reference")]
    _reference: Option<Walked<String>>,
    /// Makes it a function problem, such as `best(prices: int[], k: int) -> int`. For a class, a list of signatures
    /// with the constructor's first.
    #[serde(rename = "signature")]
    _signature: Option<Walked<OneOrMany>>,
    #[serde(rename = "limits")]
    _limits: Option<Walked<LimitsSpec>>,
    /// How output is compared: `tokens` by default, another comparison, a tolerance, or a program. Beside a testlib
    /// interactor, how that program's output file is, or `none`.
    #[serde(rename = "checker")]
    _checker: Option<Walked<Either<Either<Comparison, NoChecker>, CheckerSpec>>>,
    /// A program that talks to the submission and gives the verdict.
    #[serde(rename = "interactor")]
    _interactor: Option<Walked<HelperSpec>>,
    /// The most runs of a program for one case, where the checker or the interactor writes each further input.
    pub passes: Option<Passes>,
    /// A program that reads an input and says whether it is valid.
    #[serde(rename = "validator")]
    _validator: Option<Walked<Either<String, HelperSpec>>>,
    /// Programs that print an input, by the names that cases call them.
    #[serde(rename = "generators")]
    _generators: Option<Walked<BTreeMap<String, String>>>,
    /// Generator calls from which `stress` draws inputs, small ones first.
    #[serde(rename = "stress")]
    _stress: Option<Walked<Vec<String>>>,
    #[serde(rename = "sandbox")]
    _sandbox: Option<Walked<SandboxSpec>>,
    /// The only languages allowed. Any other is a compile error.
    #[serde(rename = "languages")]
    _languages: Option<Walked<OneOrMany>>,
    /// Further arguments for the compiler, by language, such as `{c: [-std=c11, -Wall]}`.
    #[serde(rename = "flags")]
    _flags: Option<Walked<BTreeMap<String, Words>>>,
    /// The files that a student must hand in.
    #[serde(rename = "submit")]
    _submit: Option<Walked<OneOrMany>>,
    /// The teacher's files. They are laid over the student's, and are in the working folder.
    #[serde(rename = "provide")]
    _provide: Option<Walked<OneOrMany>>,
    /// The teacher's entry point, or one for each language. The student's own never runs.
    #[serde(rename = "main")]
    _main: Option<Walked<Mains>>,
    /// Whether input arrives a line at a time, as at a terminal.
    pub typed: Option<Flag>,
    /// With a signature, accepts only a `function` or only a whole `program`. With `output`, students hand
    /// in an output file for each case.
    pub mode: Option<SolutionForm>,
    /// Whether a function may use common library names without importing them; true by default.
    pub implicit_imports: Option<Flag>,
    #[serde(rename = "tests")]
    _tests: Option<Walked<TestsSpec>>,
    /// Libraries for all of the problem's builds, such as `lib/*.jar`.
    #[serde(rename = "libraries")]
    _libraries: Option<Walked<OneOrMany>>,
    #[serde(rename = "rules")]
    _rules: Option<Walked<RulesSpec>>,
    /// Runs C and C++ again under the compiler's sanitizers, and says what an error found there does.
    pub memory_errors: Option<MemoryErrors>,
    #[serde(rename = "kit")]
    _kit: Option<Walked<kit::KitSpec>>,
}

/// A group of cases: an item of `groups`, or a file under `cases/`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct GroupSpec {
    #[serde(rename = "cases")]
    _cases: Option<Walked<Vec<CaseSpec>>>,
    pub name: Option<Text>,
    /// What the whole group is worth.
    pub points: Option<Amount>,
    pub scoring: Option<Scoring>,
    #[serde(rename = "tests")]
    _tests: Option<Walked<TestsSpec>>,
    /// Students see the verdicts of its cases and nothing else.
    pub hidden: Option<Flag>,
    /// The comparison for its cases, in place of the problem's.
    #[serde(rename = "checker")]
    _checker: Option<Walked<Either<Comparison, CheckerSpec>>>,
    #[serde(rename = "format")]
    _format: Option<Walked<Whole>>,
}

/// How a program is called, and what it must do.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct CaseSpec {
    /// A board of Capture the King: rows of 0 (empty), 1 (knight) and 2 (king), or coordinates.
    #[serde(rename = "board")]
    _board: Option<Walked<Either<Rows, SparseSpec>>>,
    pub name: Option<Text>,
    /// What the program reads.
    #[serde(rename = "input")]
    _input: Option<Walked<Text>>,
    pub input_file: Option<Text>,
    /// A function's arguments, by name.
    #[serde(rename = "args")]
    _args: Option<Walked<BTreeMap<String, serde_json::Value>>>,
    /// The calls of a class, the constructor first: each a name and its arguments, as in `[add, 2]`.
    #[serde(rename = "calls")]
    _calls: Option<Walked<Vec<Vec<serde_json::Value>>>>,
    /// A Python expression, which may follow statements. Its value is compared with the literal in `expected`.
    #[serde(rename = "eval")]
    _eval: Option<Walked<Text>>,
    /// The exception that the expression must raise, such as `ValueError`.
    #[serde(rename = "raises")]
    _raises: Option<Walked<String>>,
    /// A generator's name and its arguments. `{seed}` stands for a seed that follows from the call.
    pub generate: Option<Text>,
    /// The answer. `regen` writes it.
    #[serde(rename = "expected")]
    _expected: Option<Walked<serde_json::Value>>,
    pub expected_file: Option<Text>,
    /// Students see its verdict and nothing else.
    pub hidden: Option<Flag>,
    /// The program's arguments: a list, or one line that is split as a shell would.
    #[serde(rename = "argv")]
    _argv: Option<Walked<Words>>,
    /// What the working folder holds at the start, by name.
    #[serde(rename = "files")]
    _files: Option<Walked<BTreeMap<String, Contents>>>,
    /// What the program must leave in the working folder, by name. `regen` writes the contents.
    #[serde(rename = "expected_files")]
    _expected_files: Option<Walked<BTreeMap<String, Contents>>>,
    /// What it must print to stderr. Without this key, stderr is not checked.
    #[serde(rename = "expected_stderr")]
    _expected_stderr: Option<Walked<Contents>>,
    /// A number, `nonzero` or `any`; 0 by default.
    #[serde(rename = "exit_code")]
    _exit_code: Option<Walked<Whole>>,
    /// The comparison for this case, in place of the problem's.
    #[serde(rename = "checker")]
    _checker: Option<Walked<Either<Comparison, CheckerSpec>>>,
    /// What it is worth.
    pub points: Option<Amount>,
    /// Shown to a student who fails it, unless it is hidden.
    pub hint: Option<Text>,
    #[serde(rename = "kit")]
    _kit: Option<Walked<kit::KitCaseSpec>>,
}

type Words = Either<Text, Vec<Text>>;
type OneOrMany = Either<String, Vec<String>>;
type Mains = Either<OneOrMany, BTreeMap<String, String>>;
type Contents = Option<Either<Text, FromSpec>>;

/// Contents that are in a file of their own.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct FromSpec {
    /// Its path.
    pub from: Option<Text>,
    /// Under `files`: the program gets its very bytes. By default, text becomes UTF-8 with Unix line ends.
    pub verbatim: Option<Flag>,
}

type Rows = Either<String, Vec<Either<Text, Vec<Whole>>>>;

/// A board by the squares of its pieces: row and column, from 0.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct SparseSpec {
    pub size: Option<Whole>,
    #[serde(rename = "king")]
    _king: Option<Walked<[Whole; 2]>>,
    #[serde(rename = "knights")]
    _knights: Option<Walked<Vec<[Whole; 2]>>>,
}

/// What one run of a submission may use.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct LimitsSpec {
    /// CPU time; 2s by default.
    pub time: Option<Time>,
    /// Time by the clock; by default twice the CPU time and a second.
    pub wall: Option<Time>,
    /// Peak resident memory; 256MiB by default.
    pub memory: Option<Size>,
    /// Size of stdout; 8MiB by default.
    pub output: Option<Size>,
    /// Size of the files that it writes; 64MiB by default.
    pub scratch: Option<Size>,
    /// 64 by default.
    pub threads: Option<Whole>,
    /// Multiplies the time limit, by language, such as `{python: 3}`.
    #[serde(rename = "time_factors")]
    _time_factors: Option<Walked<BTreeMap<String, Amount>>>,
}

#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Comparison {
    /// Word by word; the kind and amount of whitespace does not matter.
    Tokens,
    /// Line by line; blanks at the end do not matter.
    Lines,
    /// Byte by byte.
    Exact,
    /// The output ends with the answer's words, so prompts before them cost nothing.
    Ending,
    /// The output's numbers are the answer's; other text is ignored.
    Numbers,
    /// The answer's words occur in a row, anywhere in the output.
    Contains,
    /// The answer is a pattern, which matches somewhere in the output.
    Regex,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct CheckerSpec {
    /// The comparison that a tolerance or `ignore_case` is for; `tokens` by default.
    #[serde(rename = "match")]
    pub comparison: Option<Comparison>,
    /// A pattern whose captures must be the same in the output and in the answer.
    pub extract: Option<Text>,
    /// How far off a number may be, absolutely or relatively.
    pub tolerance: Option<Amount>,
    pub absolute: Option<Amount>,
    pub relative: Option<Amount>,
    /// Whether `YES` matches `yes`.
    pub ignore_case: Option<Flag>,
    /// The path of a checker program.
    #[serde(rename = "program")]
    _program: Option<Walked<String>>,
    pub protocol: Option<Protocol>,
    /// Further arguments for the program: a list, or one line that is split as a shell would.
    #[serde(rename = "arguments")]
    _arguments: Option<Walked<Words>>,
    /// The program's CPU time for one case; 10s by default.
    pub time: Option<Time>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct HelperSpec {
    /// The path of its source file or folder.
    #[serde(rename = "program")]
    _program: Option<Walked<String>>,
    pub protocol: Option<Protocol>,
    /// Further arguments for the program: a list, or one line that is split as a shell would.
    #[serde(rename = "arguments")]
    _arguments: Option<Walked<Words>>,
    /// Its CPU time for one case; 10s by default.
    pub time: Option<Time>,
}

impl From<CheckerSpec> for HelperSpec {
    fn from(CheckerSpec { protocol, time, .. }: CheckerSpec) -> Self {
        Self { _program: None, protocol, _arguments: None, time }
    }
}

/// What a submission may do beyond reading stdin and writing stdout.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct SandboxSpec {
    /// Whether it may start processes.
    pub children: Option<Flag>,
    /// Files and folders that it may read.
    #[serde(rename = "read")]
    _read: Option<Walked<Vec<String>>>,
}
