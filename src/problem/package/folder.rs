//! What the YAML files under `data` say of the cases in a folder, or of one case.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::flags;
use super::keys::{refuse_unknown_keys, value, words};
use super::listing::is_called;
use super::scoring::{FolderScoring, Scheme};
use crate::model::Checker;
use crate::model::Tolerance;
use crate::problem::case_io::check_arguments;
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
    /// Whether students see a case that they fail, where a file says.
    pub has_full_feedback: Option<bool>,
    pub hint: Option<String>,
    /// For the submission.
    pub arguments: Vec<String>,
    /// For every input validator.
    pub validator_arguments: Vec<String>,
    /// For input validators by name.
    pub named_arguments: BTreeMap<String, Vec<String>>,
    pub scoring: FolderScoring,
}

/// What the rest of the package decides, and a folder's file cannot change.
pub struct PackageSettings {
    pub is_legacy: bool,
    pub scheme: Scheme,
    /// The output validator's flags in problem.yaml, which come before a folder's own.
    pub flags: Vec<String>,
    pub input_validators: Vec<PathBuf>,
    /// Those under `output_validators`, among which a legacy folder may choose.
    pub output_validators: Vec<PathBuf>,
}

impl FolderSettings {
    /// Reads the file of the folder `name`.
    pub fn read_folder(&mut self, reader: &mut Reader<'_>, root: &Node, name: &str, package: &PackageSettings) {
        refuse_unknown_keys(reader, root, &format!("{CASE_KEYS} {GROUP_KEYS} {OLDER_KEYS}"));
        self.read_shared(reader, root, package);
        self.scoring.read_folder(reader, root, name, package.scheme);
    }

    pub fn read_case(&mut self, reader: &mut Reader<'_>, root: &Node, package: &PackageSettings) {
        refuse_unknown_keys(reader, root, CASE_KEYS);
        self.read_shared(reader, root, package);
    }

    fn read_shared(&mut self, reader: &mut Reader<'_>, root: &Node, package: &PackageSettings) {
        if let Some(node) = root.get("args") {
            self.arguments = words(reader, node);
            reader.accept(node, check_arguments(&self.arguments));
        }
        if let Some(node) = either(reader, root, ["output_validator_args", "output_validator_flags"]) {
            let all = [package.flags.clone(), output_flags(reader, node, &package.output_validators)].concat();
            if let Some(checker) = reader.accept(node, flags::checker(&self.checker, &all, package.is_legacy)) {
                self.checker = checker;
            }
            if flags::is_lax(&self.checker) {
                reader.warn(node, Tolerance::LAX_WARNING);
            }
        }
        if let Some(node) = either(reader, root, ["input_validator_args", "input_validator_flags"]) {
            self.validator_arguments = if node.is_map() { Vec::new() } else { words(reader, node) };
            self.named_arguments = match (node.get("name").and_then(Node::text), node.get("flags")) {
                (Some(name), Some(flags)) => [(name.to_owned(), words(reader, flags))].into(),
                _ => node.pairs().map(|entry| (entry.key.to_string(), words(reader, &entry.value))).collect(),
            };
            for name in self.named_arguments.keys() {
                if !package.input_validators.iter().any(|path| is_called(path, name)) {
                    reader.warn(node, format!("no input validator is called `{name}`, so none gets these arguments"));
                }
            }
        }
        self.has_full_feedback = value(reader, root, "full_feedback", parse_flag).or(self.has_full_feedback);
        if let Some(node) = root.get("hint") {
            self.hint = node.text().map(str::to_owned);
            if self.hint.is_none() {
                reader.warn(node, format!("`hint` is not shown: it should be text, not {}", node.shape()));
            }
        }
    }

    /// The arguments for the input validator in the file or folder `name`.
    pub fn arguments_for(&self, name: &str) -> Vec<String> {
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let named = self.named_arguments.get(name).or_else(|| self.named_arguments.get(stem));
        named.unwrap_or(&self.validator_arguments).clone()
    }
}

/// The value of a key that has a newer and an older name.
fn either<'n>(reader: &mut Reader<'_>, map: &'n Node, [newer, older]: [&str; 2]) -> Option<&'n Node> {
    if let (Some(_), Some(node)) = (map.get(newer), map.get(older)) {
        reader.warn(node, format!("`{older}` has no effect beside `{newer}`"));
    }
    map.get(newer).or(map.get(older))
}

/// The legacy format lets this value name the output validator too.
fn output_flags(reader: &mut Reader<'_>, node: &Node, validators: &[PathBuf]) -> Vec<String> {
    let name = node.get("name").unwrap_or(node).text();
    let is_name = name.is_some_and(|name| validators.iter().any(|path| is_called(path, name)));
    if is_name && validators.len() > 1 {
        reader.fault(node, "choosing one of several output validators for a group is not supported");
    }
    if !node.is_map() {
        return words(reader, node);
    }
    refuse_unknown_keys(reader, node, "name flags");
    if let Some(name) = name.filter(|_| !is_name) {
        reader.fault(node.at("name"), format!("no output validator is called `{name}`"));
    }
    node.get("flags").map(|flags| words(reader, flags)).unwrap_or_default()
}
