//! The keys for unit tests and for rules about a student's code.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Amount, Flag, OneOrMany, Text, Time};
use crate::model::Framework;
use crate::yaml::Walked;

/// Unit tests. Each test becomes a case.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct TestsSpec {
    pub framework: Option<Framework>,
    /// In place of a framework: a shell command that writes JUnit XML. `{test}` stands for the test to run alone.
    pub command: Option<Text>,
    /// The file that `command` writes. It may have `*` in it.
    pub report: Option<Text>,
    /// The tests, and any files that only they need.
    #[serde(rename = "files")]
    _files: Option<Walked<OneOrMany>>,
    /// Compiled libraries, and folders of modules or headers, such as `lib/*.jar`.
    #[serde(rename = "libraries")]
    _libraries: Option<Walked<OneOrMany>>,
    /// The names of the tests to keep, in which `*` stands for any text. By default all are kept.
    #[serde(rename = "only")]
    _only: Option<Walked<OneOrMany>>,
    /// Settings for single tests, by a name in which `*` stands for any text.
    #[serde(rename = "cases")]
    _cases: Option<Walked<BTreeMap<String, TestSpec>>>,
}

/// The settings of one unit test.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct TestSpec {
    /// What it is worth.
    pub points: Option<Amount>,
    /// Students see its verdict and nothing else.
    pub hidden: Option<Flag>,
    /// Its CPU time, in place of the problem's.
    pub time: Option<Time>,
    /// Shown to a student who fails it, unless it is hidden.
    pub hint: Option<Text>,
}

/// What a student's code must and must not use.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct RulesSpec {
    /// Each is a function's name, `import NAME`, `loops`, `for`, `while` or `recursion`.
    #[serde(rename = "forbid")]
    _forbid: Option<Walked<OneOrMany>>,
    /// The same words, such as `recursion`.
    #[serde(rename = "require")]
    _require: Option<Walked<OneOrMany>>,
    /// What breaking any rule takes off the score: a percentage of it, or points. 100% by default.
    pub penalty: Option<Text>,
}
