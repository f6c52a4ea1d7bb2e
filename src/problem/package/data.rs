//! The cases and groups under a package's `data`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folder::{FolderSettings, PackageSettings};
use super::listing::{file_name, listing};
use super::loader::Loader;
use super::{flags, scoring};
use crate::files;
use crate::model::{Acceptance, Aggregation, Case, CheckerScore, Group, Problem, TestGroup, is_within};
use crate::problem::options::Answers;
use crate::problem::paths;
use crate::yaml::Document;

const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
const DEEPEST: usize = 16;
const USUAL_MAX_SCORE: f64 = 100.0;

struct Walk<'a, 'l> {
    loader: &'a mut Loader<'l>,
    problem: &'a mut Problem,
    root: PathBuf,
    package_settings: PackageSettings<'a>,
    validators: &'a [String],
    answers: Answers,
    /// Every folder is a group that inherits its scoring, as in the legacy format.
    is_nested: bool,
    /// The groups around the folder being read, the outermost first.
    enclosing: Vec<TestGroup>,
    /// The folders being read, which a link must not lead back to.
    open: HashSet<PathBuf>,
}

pub fn read(loader: &mut Loader<'_>, problem: &mut Problem, validators: &[String], answers: Answers) {
    let (root, settings) = (loader.home.join("data"), &loader.settings);
    let all_flags = settings.validator_flags.clone();
    let package_settings =
        PackageSettings { is_legacy: settings.is_legacy, is_scoring: settings.is_scoring, flags: &all_flags };
    let is_nested = package_settings.is_legacy || has_legacy_keys(&root);
    let checker_score = if settings.checker_scores { CheckerScore::Required } else { CheckerScore::Forbidden };
    let main = loader.home.join("problem.yaml");
    match flags::checker(&problem.rules.checker, &all_flags, package_settings.is_legacy) {
        Ok(checker) => problem.rules.checker = checker,
        Err(cause) => loader.findings.fault(&main, format_args!("`validator_flags`: {cause}")),
    }
    if flags::is_lax(&problem.rules.checker) {
        loader.findings.warn(&main, flags::LAX);
    }
    let scoring = match is_nested {
        true => TestGroup { stops_at_rejection: true, accept_score: 1.0, checker_score, ..TestGroup::default() },
        false => TestGroup { ignores_sample: true, ..TestGroup::default() },
    };
    let folder_settings =
        FolderSettings { checker: problem.rules.checker.clone(), scoring, ..FolderSettings::default() };
    let (enclosing, open) = Default::default();
    let mut walk =
        Walk { loader, problem, root: root.clone(), package_settings, validators, answers, is_nested, enclosing, open };
    walk.folder(&root, folder_settings);
    walk.finish();
}

fn group_file(folder: &Path) -> Option<PathBuf> {
    GROUP_FILES.iter().map(|name| folder.join(name)).find(|path| path.exists())
}

fn has_legacy_keys(data: &Path) -> bool {
    let secret = data.join("secret");
    let folders = listing(&secret).into_iter().chain([data.to_owned(), secret]);
    let mut documents = folders.filter_map(|folder| Document::open(&group_file(&folder)?).ok());
    documents.any(|document| scoring::LEGACY_KEYS.iter().any(|key| document.root.get(key).is_some()))
}

impl Walk<'_, '_> {
    fn folder(&mut self, folder: &Path, mut folder_settings: FolderSettings) {
        let Ok(real) = folder.canonicalize() else { return };
        if self.open.len() > DEEPEST || !self.open.insert(real.clone()) {
            return self.loader.findings.fault(folder, "lies too deep, or is a link to a folder that it is in");
        }
        let (name, file) = (files::name_below(&self.root, folder), group_file(folder));
        let is_group = self.is_nested || self.open.len() <= 2 || file.is_some();
        if !self.is_nested && is_group && !name.is_empty() {
            folder_settings.scoring = match &*name {
                "secret" => TestGroup { max_score: Some(USUAL_MAX_SCORE), ..TestGroup::default() },
                _ => TestGroup { aggregation: Aggregation::PassFail, ..TestGroup::default() },
            };
        }
        folder_settings.hidden |= name == "secret";
        if let Some(file) = &file {
            self.loader
                .read_yaml(file, |reader, root| folder_settings.read_folder(reader, root, &self.package_settings));
        }
        if is_group {
            self.enclosing.push(TestGroup { name: name.clone(), ..folder_settings.scoring.clone() });
        }
        self.loader.findings.accept(paths::entries(folder));
        let mut inside = listing(folder);
        inside.sort_by_cached_key(|path| file_name(path).trim_end_matches(".in").to_owned());
        for path in inside {
            match path.extension().and_then(|extension| extension.to_str()) {
                _ if name.is_empty() && !path.ends_with("sample") && !path.ends_with("secret") => {
                    let is_self_test = ["invalid_", "valid_"].iter().any(|kind| file_name(&path).starts_with(kind));
                    if path.is_dir() && !is_self_test || paths::has_extension(&path, &["in"]) {
                        self.loader.findings.warn(&path, "is outside sample and secret, so it is not graded");
                    }
                }
                Some("files") if path.is_dir() => {
                    self.loader.findings.fault(&path, "files for a submission to open are not supported");
                }
                _ if path.is_dir() => self.folder(&path, folder_settings.clone()),
                Some("in") => self.case(&path, folder_settings.clone()),
                Some("IN" | "In") => {
                    self.loader.findings.warn(&path, "does not end in a lower-case .in, so it is not graded")
                }
                Some("ans") if !path.with_extension("in").exists() => {
                    self.loader.findings.warn(&path, "has no .in file beside it, so it is not used");
                }
                _ => {}
            }
        }
        if is_group {
            self.enclosing.pop();
        }
        self.open.remove(&real);
    }

    fn case(&mut self, input: &Path, mut folder_settings: FolderSettings) {
        let own_file = input.with_extension("yaml");
        if !self.package_settings.is_legacy && !GROUP_FILES.iter().any(|name| own_file.ends_with(name)) {
            self.loader
                .read_yaml(&own_file, |reader, root| folder_settings.read_case(reader, root, &self.package_settings));
        }
        let name = files::name_below(&self.root, &input.with_extension(""));
        let arguments = self.validators.iter().map(|validator| folder_settings.arguments_for(validator)).collect();
        self.loader.package.validator_arguments.insert(name.clone(), arguments);
        let group_name = self.enclosing.last().map_or("", |group| &group.name);
        let groups = &mut self.problem.groups;
        let group = groups.iter().rposition(|group| group.name == group_name).unwrap_or_else(|| {
            groups.push(Group { name: group_name.to_owned(), test_groups: self.enclosing.clone(), ..Group::default() });
            groups.len() - 1
        });
        let answers = if self.problem.rules.needs_answers() { self.answers } else { Answers::Optional };
        let case = self.loader.findings.case(name, input, input.with_extension("ans"), answers);
        let checker =
            (folder_settings.checker != self.problem.rules.checker).then(|| Arc::new(folder_settings.checker));
        self.problem.cases.push(Case { group, hidden: folder_settings.hidden, checker, ..case });
    }

    fn finish(self) {
        let Self { loader: Loader { findings, .. }, problem: Problem { groups, cases, .. }, root, .. } = self;
        if cases.is_empty() {
            findings.fault(&root, "has no cases in sample or secret, so there is nothing to grade");
        } else if !cases.iter().any(|case| is_within(&case.name, "secret")) {
            findings.warn(&root, "has no secret cases, so only the samples are graded");
        }
        if !self.package_settings.is_scoring {
            // The format gives no score here. Cases share the points, as in any problem that states none.
            let whole = TestGroup { accept_score: USUAL_MAX_SCORE / cases.len() as f64, ..TestGroup::default() };
            return groups.iter_mut().for_each(|group| group.test_groups = vec![whole.clone()]);
        }
        let mut sizes = vec![0.0; groups.len()];
        cases.iter().for_each(|case| sizes[case.group] += 1.0);
        let names: Vec<String> = groups.iter().map(|group| group.name.clone()).collect();
        for (index, Group { name, test_groups, .. }) in groups.iter_mut().enumerate() {
            let place = root.join(&name);
            for required in test_groups.iter().flat_map(|group| &group.requires) {
                if required != "sample" && !names[..index].contains(required) {
                    findings
                        .fault(&place, format_args!("`require_pass` names `{required}`, which is no earlier group"));
                }
            }
            let is_bounded = test_groups.iter().any(|group| group.max_score.is_some());
            let is_counted = !is_within(name, "sample") || test_groups.first().is_some_and(|root| !root.ignores_sample);
            let Some(own) = test_groups.last_mut().filter(|_| is_counted) else { continue };
            if self.is_nested {
                if own.checker_score == CheckerScore::Required && !is_bounded {
                    findings.fault(&place, "has no `range` with an upper end, and unbounded scores are not supported");
                }
                continue;
            }
            if name == "secret" && names.iter().any(|other| other.starts_with("secret/")) {
                findings.fault(&place, "holds both cases and groups, which a scoring problem must not");
            }
            let Some(most) = own.max_score else {
                findings.fault(&place, "has no `max_score`, and unbounded scores are not supported");
                continue;
            };
            own.accept_score = if own.aggregation == Aggregation::Sum { most / sizes[index] } else { most };
            if own.aggregation != Aggregation::PassFail {
                own.checker_score = CheckerScore::Optional;
            }
        }
        // The newer format has no verdict for a whole: whatever earns a part of the score is partly accepted.
        let sums = groups.iter_mut().flat_map(|group| &mut group.test_groups).filter(|group| group.name == "secret");
        for group in sums.filter(|group| !self.is_nested && group.aggregation != Aggregation::PassFail) {
            group.acceptance = Acceptance::Any;
        }
    }
}
