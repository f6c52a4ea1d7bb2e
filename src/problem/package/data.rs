//! The cases and groups under a package's `data`.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::folder::{FolderSettings, PackageSettings};
use super::listing::may_be_program;
use super::listing::{file_name, is_ignored, listing};
use super::loader::Loader;
use super::scoring::{self, FolderScoring, Scheme};
use super::{case_parts, flags, groups};
use crate::files;
use crate::model::Tolerance;
use crate::model::{
    Aggregation, Checker, CheckerScore, Data, Group, Problem, SelfTest, SelfTestKind, TestGroup, is_within,
};
use crate::problem::options::Answers;
use crate::problem::paths;
use crate::yaml::Document;

const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
const DEEPEST: usize = 16;

struct Walk<'a, 'l> {
    loader: &'a mut Loader<'l>,
    problem: &'a mut Problem,
    root: PathBuf,
    package_settings: PackageSettings,
    validators: &'a [String],
    answers: Answers,
    /// The groups around the folder being read, the outermost first.
    enclosing: Vec<TestGroup>,
    /// The folders being read, which a link must not lead back to.
    open: HashSet<PathBuf>,
    /// Set while a folder of self-tests is read.
    self_test_kind: Option<SelfTestKind>,
    /// Files that seem meant to count and do not, by the reason.
    unused: BTreeMap<&'static str, Vec<PathBuf>>,
}

pub fn read(loader: &mut Loader<'_>, problem: &mut Problem, validators: &[String], answers: Answers) {
    let (home, settings) = (loader.home, &loader.settings);
    let (root, main) = (home.join("data"), home.join("problem.yaml"));
    let scheme = Scheme { is_scoring: settings.is_scoring, is_nested: settings.is_legacy || has_legacy_keys(&root) };
    let programs = |folders: &[&str]| folders.iter().flat_map(|name| listing(&home.join(name))).collect::<Vec<_>>();
    let mut output_validators = programs(&["output_validators"]);
    output_validators.retain(|path| may_be_program(path));
    let package_settings = PackageSettings {
        is_legacy: settings.is_legacy,
        scheme,
        flags: settings.validator_flags.clone(),
        input_validators: programs(&["input_validators", "input_format_validators"]),
        output_validators,
    };
    match flags::checker(&problem.rules.checker, &package_settings.flags, settings.is_legacy) {
        Ok(checker) => problem.rules.checker = checker,
        Err(cause) => loader.findings.fault(&main, format_args!("`validator_flags`: {cause}")),
    }
    if flags::is_lax(&problem.rules.checker) {
        loader.findings.warn(&main, Tolerance::LAX_WARNING);
    }
    let mut scoring = FolderScoring::of(TestGroup { ignores_sample: true, ..TestGroup::default() });
    if scheme.is_nested {
        scoring = settings.scoring.clone();
        scoring.group.checker_score = match settings.is_legacy {
            true if settings.checker_scores => CheckerScore::Required,
            true => CheckerScore::Forbidden,
            false => CheckerScore::Optional,
        };
    }
    let folder_settings =
        FolderSettings { checker: problem.rules.checker.clone(), scoring, ..FolderSettings::default() };
    let (enclosing, open, self_test_kind, unused) = Default::default();
    let mut walk = Walk {
        loader,
        problem,
        root: root.clone(),
        package_settings,
        validators,
        answers,
        enclosing,
        open,
        self_test_kind,
        unused,
    };
    walk.folder(&root, folder_settings);
    walk.finish();
}

fn group_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    GROUP_FILES.iter().map(|name| folder.join(name)).filter(|path| path.exists())
}

/// Whether a file that bears on the score of `secret` has keys of the legacy format.
fn has_legacy_keys(data: &Path) -> bool {
    let walk = WalkDir::new(data.join("secret")).max_depth(DEEPEST).into_iter();
    let inside = walk.filter_entry(|entry| !entry.file_type().is_file() && !is_ignored(&file_name(entry.path())));
    let folders = inside.flatten().map(|entry| entry.into_path()).chain([data.to_owned()]);
    let mut documents = folders.filter_map(|folder| Document::open(&group_files(&folder).next()?).ok());
    documents.any(|document| scoring::has_legacy_keys(&document.root))
}

impl Walk<'_, '_> {
    fn folder(&mut self, folder: &Path, mut folder_settings: FolderSettings) {
        let Ok(real) = folder.canonicalize() else { return };
        if self.open.len() > DEEPEST || !self.open.insert(real.clone()) {
            return self.loader.findings.fault(folder, "lies too deep, or is a link to a folder that it is in");
        }
        let name = files::name_below(&self.root, folder);
        let is_group = self.is_group(folder, self.open.len() - 1);
        if !self.package_settings.scheme.is_nested && is_group && !name.is_empty() {
            folder_settings.scoring = FolderScoring::of(match &*name {
                "secret" => TestGroup { max_score: Some(groups::USUAL_MAX_SCORE), ..TestGroup::default() },
                _ => TestGroup { aggregation: Aggregation::PassFail, ..TestGroup::default() },
            });
        }
        let has_file = self.read_group_file(folder, &name, &mut folder_settings);
        if is_group {
            self.enclosing.push(TestGroup { name: name.clone(), ..folder_settings.scoring.group.clone() });
        }
        self.loader.findings.accept(paths::entries(folder));
        let earlier_cases = self.problem.cases.len();
        let mut inside = listing(folder);
        inside.sort_by_cached_key(|path| self.sort_key(path));
        for path in inside {
            if name.is_empty() {
                self.top_entry(path, &folder_settings);
            } else {
                self.entry(path, &folder_settings);
            }
        }
        if has_file && name.starts_with("secret/") && self.problem.cases.len() == earlier_cases {
            self.note_unused(folder.to_owned(), "left out, as a group needs at least one case");
        }
        if is_group {
            self.enclosing.pop();
        }
        self.open.remove(&real);
    }

    /// `depth` is 0 for `data` itself.
    fn is_group(&self, folder: &Path, depth: usize) -> bool {
        self.package_settings.scheme.is_nested || depth <= 1 || group_files(folder).next().is_some()
    }

    /// Cases and groups go by their names. The cases in any other folder have its name and a `/` in theirs.
    fn sort_key(&self, path: &Path) -> String {
        let name = file_name(path);
        match path.is_dir() {
            true if self.is_group(path, self.open.len()) => name,
            true => name + "/",
            false => name.strip_suffix(".in").unwrap_or(&name).to_owned(),
        }
    }

    /// Says whether the folder has one.
    fn read_group_file(&mut self, folder: &Path, name: &str, folder_settings: &mut FolderSettings) -> bool {
        let mut found = group_files(folder);
        let Some(file) = found.next() else { return false };
        let package = &self.package_settings;
        self.loader.read_yaml(&file, |reader, root| folder_settings.read_folder(reader, root, name, package));
        found.for_each(|other| self.note_unused(other, "not read, as the folder also has a test_group.yaml"));
        if self.loader.settings.is_icpc {
            self.loader.findings.warn(&file, "is read as in version `legacy`, although `legacy-icpc` has no such file");
        }
        true
    }

    /// Reads what lies directly in `data`.
    fn top_entry(&mut self, path: PathBuf, folder_settings: &FolderSettings) {
        let name = file_name(&path);
        let kind = match &*name {
            _ if !path.is_dir() && !paths::has_extension(&path, &["in"]) => return,
            "sample" | "secret" => return self.folder(&path, folder_settings.clone()),
            "invalid_input" => SelfTestKind::InvalidInput,
            "invalid_output" => SelfTestKind::InvalidOutput,
            "valid_output" => SelfTestKind::ValidOutput,
            _ if name.starts_with("invalid_") || name.starts_with("valid_") => {
                let cause = format!("the validators are not tried on data/{name}, which the format does not define");
                return self.loader.package.unchecked.push(cause);
            }
            _ => return self.note_unused(path, "outside sample and secret, so not graded"),
        };
        // No grade depends on a self-test, so a fault in one must not keep the package from opening.
        let findings = std::mem::take(&mut self.loader.findings);
        let unused = std::mem::take(&mut self.unused);
        self.self_test_kind = Some(kind);
        self.folder(&path, folder_settings.clone());
        (self.self_test_kind, self.unused) = (None, unused);
        if let Some(fault) = std::mem::replace(&mut self.loader.findings, findings).faults.first() {
            self.loader.package.self_tests.retain(|self_test| self_test.kind != kind);
            self.loader.package.unchecked.push(format!("the validators are not tried on data/{name}: {fault}"));
        }
    }

    fn entry(&mut self, path: PathBuf, folder_settings: &FolderSettings) {
        let has_input = || path.with_extension("in").is_file();
        let cause = match path.extension().and_then(|extension| extension.to_str()) {
            Some("files") if path.is_dir() && has_input() => return,
            Some("files") if path.is_dir() => "not used, as no .in file has the same name",
            _ if path.is_dir() => return self.folder(&path, folder_settings.clone()),
            Some("in") => return self.case(&path, folder_settings.clone()),
            Some("IN" | "In") => "not graded, as a case's input ends in a lower-case .in",
            _ if GROUP_FILES.iter().any(|name| path.ends_with(name)) => return,
            Some("ans" | "yaml") if !has_input() => "not used, as no .in file has the same name",
            Some("yaml") if self.package_settings.is_legacy => {
                "not read, as a case has no YAML file in a legacy package"
            }
            _ => return,
        };
        self.note_unused(path, cause);
    }

    fn note_unused(&mut self, path: PathBuf, cause: &'static str) {
        self.unused.entry(cause).or_default().push(path);
    }

    fn case(&mut self, input: &Path, mut folder_settings: FolderSettings) {
        let (own_file, package) = (input.with_extension("yaml"), &self.package_settings);
        if !package.is_legacy && !GROUP_FILES.iter().any(|name| own_file.ends_with(name)) {
            self.loader.read_yaml(&own_file, |reader, root| folder_settings.read_case(reader, root, package));
        }
        let name = files::name_below(&self.root, &input.with_extension(""));
        let arguments = self.validators.iter().map(|validator| folder_settings.arguments_for(validator)).collect();
        self.loader.package.validator_arguments.insert(name.clone(), arguments);

        let is_interactive = matches!(folder_settings.checker, Checker::Interactor(_));
        let is_shown = folder_settings.has_full_feedback.unwrap_or(is_within(&name, "sample"));
        let is_withheld = if package.is_legacy { is_interactive } else { case_parts::has_other_display(input) };
        let needs_answer = self.problem.rules.needs_answers() && self.self_test_kind.is_none();
        let answers = if needs_answer { self.answers } else { Answers::Optional };
        let findings = &mut self.loader.findings;
        let mut case = findings.case(name, input, input.with_extension("ans"), answers);
        case.hidden = !is_shown || is_withheld;
        case.hint = case_parts::hint(input, findings).or(folder_settings.hint);
        case.invocation.arguments = folder_settings.arguments;
        case.invocation.files = case_parts::working_files(input, findings);
        case.checker =
            (folder_settings.checker != self.problem.rules.checker).then(|| Arc::new(folder_settings.checker));

        let Some(kind) = self.self_test_kind else {
            case.group = self.current_group();
            return self.problem.cases.push(case);
        };
        let output = (kind != SelfTestKind::InvalidInput).then(|| input.with_extension("out"));
        if output.is_none() {
            // Its line ends may be the very thing that makes it invalid.
            case.invocation.stdin = Data::Verbatim(input.to_owned());
        }
        self.loader.package.self_tests.push(SelfTest { kind, case, output });
    }

    /// The index of the innermost group being read, which becomes one of the problem's with its first case.
    fn current_group(&mut self) -> usize {
        let (name, groups) = (self.enclosing.last().map_or("", |group| &group.name), &mut self.problem.groups);
        groups.iter().rposition(|group| group.name == name).unwrap_or_else(|| {
            groups.push(Group { name: name.to_owned(), test_groups: self.enclosing.clone(), ..Group::default() });
            groups.len() - 1
        })
    }

    fn finish(self) {
        let Self { loader: Loader { findings, home, .. }, problem, root, unused, package_settings, .. } = self;
        unused.iter().for_each(|(cause, paths)| findings.warn_of_all(home, paths, cause));
        if problem.cases.is_empty() {
            findings.fault(&root, "has no cases in sample or secret, so there is nothing to grade");
        } else if !problem.cases.iter().any(|case| is_within(&case.name, "secret")) {
            findings.warn(&root, "has no secret cases, so only the samples are graded");
        }
        groups::complete(problem, package_settings.scheme, &root, findings);
    }
}
