//! What the YAML files under `data` say of the cases in a folder, or of one case.

use std::collections::BTreeMap;

use super::keys::{refuse_unknown_keys, value, words};
use super::{flags, scoring};
use crate::model::{Checker, TestGroup};
use crate::problem::spec::parse_flag;
use crate::yaml::{Node, Reader};

const CASE_KEYS: &str = "args input_validator_args output_validator_args input_visualizer_args output_visualizer_args \
                         full_feedback hint description";
const GROUP_KEYS: &str = "max_score score_aggregation require_pass static_validation_score static_validator_args";
const OLDER_KEYS: &str = "input_validator_flags output_validator_flags on_reject grading grader_flags accept_score \
                          reject_score range scoring";

/// What holds for a folder's cases. The folders in it inherit all of it.
#[derive(Debug, Clone, Default)]
pub struct FolderSettings {
    pub checker: Checker,
    pub hidden: bool,
    /// For every input validator.
    pub arguments: Vec<String>,
    /// For input validators by name.
    pub named_arguments: BTreeMap<String, Vec<String>>,
    pub scoring: TestGroup,
}

/// What problem.yaml decides, and a folder's file cannot change.
pub struct PackageSettings<'a> {
    pub is_legacy: bool,
    pub is_scoring: bool,
    /// The output validator's flags in problem.yaml, which come before a folder's own.
    pub flags: &'a [String],
}

impl FolderSettings {
    pub fn read_folder(&mut self, reader: &mut Reader<'_>, root: &Node, package: &PackageSettings<'_>) {
        refuse_unknown_keys(reader, root, &format!("{CASE_KEYS} {GROUP_KEYS} {OLDER_KEYS}"));
        self.read_shared(reader, root, package);
        scoring::read(reader, root, &mut self.scoring, package.is_scoring);
    }

    pub fn read_case(&mut self, reader: &mut Reader<'_>, root: &Node, package: &PackageSettings<'_>) {
        refuse_unknown_keys(reader, root, CASE_KEYS);
        self.read_shared(reader, root, package);
    }

    fn read_shared(&mut self, reader: &mut Reader<'_>, root: &Node, package: &PackageSettings<'_>) {
        let either = |keys: [&str; 2]| keys.iter().find_map(|key| root.get(key));
        if let Some(node) = root.get("args").filter(|node| !words(reader, node).is_empty()) {
            reader.fault(node, "`args`, which passes arguments to the submission, is not supported");
        }
        if let Some(node) = either(["output_validator_args", "output_validator_flags"]) {
            let all = [package.flags, &words(reader, node)].concat();
            if let Some(checker) = reader.accept(node, flags::checker(&self.checker, &all, package.is_legacy)) {
                self.checker = checker;
            }
            if flags::is_lax(&self.checker) {
                reader.warn(node, flags::LAX);
            }
        }
        if let Some(node) = either(["input_validator_args", "input_validator_flags"]) {
            self.arguments = if node.is_map() { Vec::new() } else { words(reader, node) };
            self.named_arguments = match (node.get("name").and_then(Node::text), node.get("flags")) {
                (Some(name), Some(flags)) => [(name.to_owned(), words(reader, flags))].into(),
                _ => node.entries().iter().map(|entry| (entry.key.to_string(), words(reader, &entry.value))).collect(),
            };
        }
        self.hidden = value(reader, root, "full_feedback", parse_flag).map_or(self.hidden, |is_full| !is_full);
    }

    /// The arguments for the input validator in the file or folder `name`.
    pub fn arguments_for(&self, name: &str) -> Vec<String> {
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        self.named_arguments.get(name).or_else(|| self.named_arguments.get(stem)).unwrap_or(&self.arguments).clone()
    }
}
