//! Loads adjudge's own problem files: one file, or a main file and a file a group.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::case::{self, CaseContext};
use super::options::Answers;
use super::spec::{self, FORMAT, GroupSpec};
use super::{checker, code_rules, expression, kit, paths, points, settings, unit_tests};
use crate::error::{Error, Result};
use crate::language::Languages;
use crate::model::{Group, Home, Problem, ProgramFile};
use crate::yaml::{Document, Node, Reader};
use crate::{files, text};

/// `case_files` are each a group's name and its file.
pub fn load(main: &Path, case_files: &[(String, PathBuf)], answers: Answers, languages: &Languages) -> Result<Problem> {
    let mut problem = read_files(main, case_files, answers, languages).map_err(|error| {
        if paths::has_extension(main, &["yaml", "yml", "json"]) || main.extension().is_none() || !main.exists() {
            return error;
        }
        Error::input("is not a problem file; the problem comes first, as in `adjudge grade PROBLEM SUBMISSION`")
            .at(main)
    })?;
    if main.file_stem().is_some_and(|stem| stem == "problem") {
        problem.warnings.extend(unused_cases(&problem, &main.with_file_name("cases")));
    }
    Ok(problem)
}

/// A warning of files that look like cases, but are neither YAML nor named by any.
fn unused_cases(problem: &Problem, folder: &Path) -> Option<String> {
    let paths: HashSet<_> = problem.paths().filter(|_| folder.is_dir()).collect();
    let used: HashSet<_> = paths.into_iter().filter_map(|path| path.canonicalize().ok()).collect();
    let found = WalkDir::new(folder).sort_by_file_name().into_iter().flatten().map(|entry| entry.into_path());
    let unused = found.filter(|path| paths::has_extension(path, &["in", "json"]) && !paths::is_litter(path));
    let unused = unused.filter(|path| path.canonicalize().is_ok_and(|path| !used.contains(&path)));
    let names: Vec<_> = unused.take(5).map(|path| files::name_below(folder, &path)).collect();
    let advice = "only .yaml files are read, and they name others by `input_file`";
    (!names.is_empty()).then(|| format!("{}: no case uses {}; {advice}", folder.display(), names.join(", ")))
}

fn read_files(
    main: &Path,
    case_files: &[(String, PathBuf)],
    answers: Answers,
    languages: &Languages,
) -> Result<Problem> {
    let main = Document::open(main)?;
    let mut faults = Vec::new();
    let opened = case_files.iter().map(|(name, path)| Document::open(path).map(|document| (name.as_str(), document)));
    let case_files: Vec<_> =
        opened.filter_map(|file| file.map_err(|error| faults.push(error.to_string())).ok()).collect();
    assemble(&main, &case_files, answers, languages, faults)
}

/// Every case of a file, in the order that [`Home::Inline`] counts them.
pub fn case_nodes(document: &Document) -> Vec<Node> {
    let items = |list: Option<&Node>| {
        list.and_then(|list| document.items(list)).map(|items| items.to_vec()).unwrap_or_default()
    };
    let root = &document.root;
    let mut cases = items(if root.is_map() { root.get("cases") } else { Some(root) });
    cases.extend(items(root.get("groups")).iter().flat_map(|group| items(group.get("cases"))));
    cases
}

fn assemble(
    main: &Document,
    case_files: &[(&str, Document)],
    answers: Answers,
    languages: &Languages,
    mut faults: Vec<String>,
) -> Result<Problem> {
    let documents = || [main].into_iter().chain(case_files.iter().map(|(_, document)| document));
    documents().try_for_each(refuse_other_formats)?;
    let has_boards = documents().flat_map(case_nodes).any(|case| case.entry("board").is_some());
    let mut reader = Reader::new(main);
    let mut problem = settings::read(&mut reader, &main.root, has_boards, languages);
    problem.rules.code_rules = code_rules::read(&mut reader, &main.root, &problem.rules);
    let deduct_from = kit::read(&mut reader, &main.root, &mut problem, languages);
    let libraries = unit_tests::read_libraries(&mut reader, &main.root);
    let mut loader = Loader {
        problem,
        libraries,
        answers,
        names: HashSet::new(),
        file: Arc::default(),
        position: 0,
        faults: Vec::new(),
    };
    loader.read_main(reader, case_files.is_empty() && faults.is_empty());
    for (name, document) in case_files {
        loader.read_case_file(name, document);
    }
    deduct_from.into_iter().for_each(|total| kit::deduct(&mut loader.problem, total));
    faults.append(&mut loader.faults);
    match &faults[..] {
        [] => loader.finish(&main.path, languages),
        [only] => Err(Error::input(only)),
        all => Err(Error::input(format!("{}:\n{}", text::count(all.len(), "fault"), all.join("\n")))),
    }
}

/// A newer file's keys may mean anything, so this comes before all other faults.
fn refuse_other_formats(document: &Document) -> Result<()> {
    let Some(node) = document.root.get("format") else { return Ok(()) };
    let mut reader = Reader::quiet(document);
    match reader.scalar(node, "`format`").map(spec::parse_whole) {
        Some(Ok(1..=FORMAT)) => return Ok(()),
        Some(Ok(newer @ 1..)) => reader.fault(
            node,
            format!("format {newer} is newer than format {FORMAT}, which this adjudge reads; upgrade adjudge"),
        ),
        _ => reader.fault(node, format!("`format` is a whole number, and this adjudge reads format {FORMAT}")),
    }
    Err(Error::input(reader.finish().0.join("\n")))
}

struct Loader {
    problem: Problem,
    libraries: Vec<ProgramFile>,
    answers: Answers,
    names: HashSet<String>,
    file: Arc<PathBuf>,
    /// How many cases of `file` have been read.
    position: usize,
    faults: Vec<String>,
}

impl Loader {
    fn begin(&mut self, document: &Document) {
        (self.file, self.position) = (Arc::new(document.path.clone()), 0);
    }

    fn end(&mut self, reader: Reader<'_>) {
        let (faults, warnings) = reader.finish();
        self.faults.extend(faults);
        self.problem.warnings.extend(warnings);
    }

    fn read_main(&mut self, mut reader: Reader<'_>, is_only_file: bool) {
        self.begin(reader.document);
        let root = &reader.document.root;
        let cases = root.get("cases").and_then(|cases| reader.list(cases, "`cases`")).unwrap_or_default();
        if !cases.is_empty() || root.get("tests").is_some() {
            self.read_cases(&mut reader, &cases, root.get("tests"), Group::default(), None);
        }
        let groups = root.get("groups").and_then(|groups| reader.list(groups, "`groups`"));
        for (index, group) in groups.iter().flat_map(|groups| &**groups).enumerate() {
            self.read_group(&mut reader, group, &format!("group-{}", index + 1));
        }
        if is_only_file && self.position == 0 && self.problem.unlisted.is_empty() && reader.is_clean() {
            let lack = if root.is_null() { "the file is empty" } else { "the problem has no cases" };
            reader.fault(root.at("cases"), format!("{lack}, so there is nothing to grade; list them under `cases:`"));
        }
        self.end(reader);
    }

    fn read_case_file(&mut self, name: &str, document: &Document) {
        self.begin(document);
        let mut reader = Reader::new(document);
        match document.items(&document.root).filter(|cases| !cases.is_empty()) {
            Some(cases) => {
                self.read_cases(&mut reader, &cases, None, Group { name: name.into(), ..Group::default() }, None)
            }
            None if document.root.is_null() => {
                reader.fault(&document.root, "the file is empty; list its cases under `cases:`")
            }
            None => self.read_group(&mut reader, &document.root, name),
        }
        self.end(reader);
    }

    fn read_group(&mut self, reader: &mut Reader<'_>, node: &Node, default_name: &str) {
        let spec: GroupSpec = reader.fields(node, "a group");
        let name = spec
            .name
            .as_ref()
            .map(|name| name.0.trim())
            .filter(|name| !name.is_empty())
            .unwrap_or(default_name)
            .to_owned();
        if self.problem.groups.iter().any(|group| group.name == name) {
            reader.fault(node.at("name"), format!("the group name `{name}` is repeated"));
        }
        let cases = node.get("cases").map_or(Some([].into()), |cases| reader.list(cases, "`cases`"));
        if node.is_map() && node.get("tests").is_none() && cases.as_ref().is_some_and(|cases| cases.is_empty()) {
            reader.fault(node, format!("the group `{name}` has no cases"));
        }
        let group = Group {
            name,
            points: spec.points.map(|points| points.0),
            scoring: spec.scoring.unwrap_or_default(),
            ..Group::default()
        };
        self.read_cases(
            reader,
            &cases.unwrap_or_default(),
            node.get("tests"),
            group,
            Some((node, spec.hidden.is_some_and(|flag| flag.0))),
        );
    }

    /// `stated` is the group's own map and whether that hides it.
    fn read_cases(
        &mut self,
        reader: &mut Reader<'_>,
        cases: &[Node],
        tests: Option<&Node>,
        group: Group,
        stated: Option<(&Node, bool)>,
    ) {
        let (first, hidden) = (self.problem.cases.len(), stated.is_some_and(|(_, hidden)| hidden));
        let checker = stated.and_then(|(node, _)| checker::read_own(reader, node, &self.problem));
        self.problem.groups.push(group);
        let group = self.problem.groups.len() - 1;
        for (index, node) in cases.iter().enumerate() {
            let home = Home::Inline { file: self.file.clone(), position: self.position };
            let around = CaseContext {
                problem: &self.problem,
                answers: self.answers,
                group,
                hidden,
                checker: checker.clone(),
                number: index + 1,
                home,
            };
            let (name, case) = case::read(reader, node, around);
            if let Some(name) = self.names.replace(name) {
                reader.fault(node.at("name"), format!("the case name `{name}` is repeated"));
            }
            self.problem.cases.extend(case);
            self.position += 1;
        }
        if let Some(tests) = tests {
            // The group's points are settled once its tests are known.
            unit_tests::read(reader, tests, hidden, &mut self.problem);
        } else if let Some(place) = stated.map(|(node, _)| node.at("points")).or(cases.first()) {
            let settled = points::settle(&mut self.problem.groups[group], &mut self.problem.cases[first..]);
            reader.accept(place, settled).into_iter().flatten().for_each(|warning| reader.warn(place, warning));
        }
    }

    fn finish(mut self, path: &Path, languages: &Languages) -> Result<Problem> {
        expression::finish(&mut self.problem, &languages.catalog);
        unit_tests::finish(&mut self.problem, self.libraries, languages)?;
        // Unit tests may have points of their own, which are known once they are listed.
        if self.problem.unlisted.is_empty() {
            self.problem.warnings.extend(points::worthless_groups(&self.problem.groups, path));
        }
        Ok(self.problem)
    }
}

#[cfg(test)]
mod tests;
