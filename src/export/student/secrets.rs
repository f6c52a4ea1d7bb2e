//! What must stay out of a kit, and the search for it in the teacher's files that go in.
//!
//! Files are known by their contents, so a link or a copy is found under any name.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use blake3::Hash;
use memchr::memmem;
use walkdir::WalkDir;

use super::suites::test_of;
use super::visible::{Visible, provided_of_reference};
use crate::error::{Error, Result};
use crate::grade::Context;
use crate::model::units::MIB;
use crate::model::{Case, Content, Data, ProgramFile, Submission, Suite, Verdict};
use crate::source::Catalog;
use crate::{names, problem, text};

/// Only so much of a file is searched for code and names.
const MOST_BYTES_SEARCHED: u64 = 4 * MIB;
/// Shorter code, without its blanks, could be in another file by chance.
const SHORTEST_QUOTED: usize = 40;
/// Generators share this library with checkers, and anyone can download it.
const PUBLIC_HEADER: &str = "testlib.h";

pub struct Secrets {
    /// Full paths.
    allowed: Vec<PathBuf>,
    /// What each secret file is, by a digest of its contents.
    files: HashMap<Hash, String>,
    /// The same for code that no file may quote either, by its text without blanks.
    code: BTreeMap<Vec<u8>, String>,
    /// The same for the names of hidden tests and of their files, which no file may mention.
    names: BTreeMap<String, String>,
    /// The same for files that are secret for where they lie or for who names them, by their paths.
    paths: HashMap<PathBuf, String>,
}

impl Secrets {
    pub fn new(allowed: &[PathBuf]) -> Result<Self> {
        let real = |path: &PathBuf| path.canonicalize().map_err(|cause| Error::unreadable(path, cause));
        let (files, code, names, paths) = Default::default();
        Ok(Self { allowed: allowed.iter().map(real).collect::<Result<_>>()?, files, code, names, paths })
    }

    pub fn is_allowed(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.allowed.iter().any(|allowed| path.starts_with(allowed)))
    }

    /// Why students must not have the file at `path`, as words to follow its name. `text` is what they would get of it,
    /// where that is not all.
    pub fn find_in(&self, path: &Path, text: Option<&[u8]>) -> Result<Option<String>> {
        if self.is_allowed(path) {
            return Ok(None);
        }
        if let Some(what) = self.files.get(&digest(path)?).or(self.paths.get(path)) {
            return Ok(Some(format!("which is {what}")));
        }
        let text = text.map_or_else(|| start_of(path), |text| Ok(text.to_vec()))?;
        let squeezed = without_blanks(&text);
        let is_quoted =
            |code: &[u8]| *code == squeezed || code.len() >= SHORTEST_QUOTED && memmem::find(&squeezed, code).is_some();
        let quoted = self.code.iter().find(|(code, _)| is_quoted(code)).map(|(_, what)| format!("which holds {what}"));
        let named = || self.names.iter().find(|(name, _)| mentions(&text, name));
        Ok(quoted.or_else(|| named().map(|(name, what)| format!("which names `{name}`, {what}"))))
    }

    /// Adds the secrets of one problem.
    pub fn add(&mut self, visible: &Visible, context: &Context) -> Result<()> {
        let Visible { whole, problem, .. } = visible;
        let shown = problem.cases.iter().flat_map(data_files).map(digest).collect::<Result<_>>()?;
        let provided = problem.requirements.provided.values();
        let aliases = provided.flat_map(|provided| &provided.aliases).map(|(alias, _)| &**alias);
        let given = problem.requirements.provided_files().chain(problem.rules.suites.iter().flat_map(|it| &it.files));
        let given = given.map(|file| &*file.name).chain(aliases).collect();
        let mut adding = Adding { secrets: self, catalog: &context.languages.catalog, shown, given };

        for path in problem_files(&whole.path) {
            adding.secrets.files.insert(digest(&path)?, "one of the problem's own files of cases".into());
        }
        for case in whole.cases.iter().filter(|case| case.hidden) {
            for path in data_files(case).filter(|path| path.is_file()) {
                adding.file(path, false, format!("a file of the hidden case {}", case.name))?;
            }
        }
        if let Some(reference) = &whole.reference {
            adding.program(&reference.files, true, "the reference")?;
        }
        for example in context.examples(whole)?.0 {
            let is_right = example.expectation.as_ref().is_none_or(|it| it.verdict == Verdict::Accepted);
            adding.program(&files_of(&example), is_right, &format!("the example solution {}", example.name))?;
        }
        for (name, generator) in &whole.generators {
            let own = generator.files.iter().filter(|file| names::base(&file.name) != PUBLIC_HEADER);
            adding.program(&own.cloned().collect::<Vec<_>>(), true, &format!("the generator `{name}`"))?;
        }
        adding.hidden_tests(visible)?;
        let catalog = &context.languages.catalog;
        let is_main = |name: &String| whole.requirements.provided.values().any(|it| it.main.as_ref() == Some(name));
        for ProgramFile { name, path } in provided_of_reference(whole) {
            if catalog.is_source(name) && !catalog.is_header(name) && !is_main(name) {
                self.paths.insert(path.clone(), "a part of the reference".into());
            }
        }
        self.add_data_of_hidden_cases(visible, catalog)
    }

    /// Adds the data that is provided or in a visible suite, and whose name only hidden cases or tests have.
    fn add_data_of_hidden_cases(&mut self, visible: &Visible, catalog: &Catalog) -> Result<()> {
        let Visible { whole, problem: kit, hidden_tests, .. } = visible;
        let in_suites = || kit.rules.suites.iter().flat_map(|suite| &suite.files);
        let mut data: Vec<&ProgramFile> = kit.requirements.provided_files().chain(in_suites()).collect();
        data.retain(|file| !catalog.is_source(&file.name));
        if data.is_empty() {
            return Ok(());
        }
        // Gives the files that `text` names, and leaves the others to be looked for.
        let mut named_in = |text: Vec<u8>| -> Vec<PathBuf> {
            let named = data.extract_if(.., |file| mentions(&text, names::base(&file.name)));
            named.map(|file| file.path.clone()).collect()
        };
        for case in &kit.cases {
            named_in(text_of(case)?);
        }
        for file in in_suites() {
            named_in(start_of(&file.path)?);
        }
        let mut add = |text: Vec<u8>, user: &str, remedy: &str| {
            let what = format!(
                "named only by hidden cases, such as {user}; if visible ones need it too, --allow it, or else {remedy}"
            );
            self.paths.extend(named_in(text).into_iter().map(|path| (path, what.clone())));
        };
        for case in whole.cases.iter().filter(|case| case.hidden) {
            add(text_of(case)?, &case.name, "give it under their `files`");
        }
        for file in hidden_tests.suites.iter().flat_map(|&index| &whole.rules.suites[index].files) {
            add(start_of(&file.path)?, &format!("those of {}", file.name), "list it only in their suite");
        }
        Ok(())
    }
}

struct Adding<'a> {
    secrets: &'a mut Secrets,
    catalog: &'a Catalog,
    /// The contents of the visible cases' files.
    shown: HashSet<Hash>,
    /// The names under which the kit's files go into a build.
    given: HashSet<&'a str>,
}

impl Adding<'_> {
    /// Data is no secret if a visible case has the same. An empty file never is.
    fn file(&mut self, path: &Path, is_code: bool, what: String) -> Result<()> {
        let digest = digest(path)?;
        if (is_code || !self.shown.contains(&digest)) && !start_of(path)?.trim_ascii().is_empty() {
            self.secrets.files.entry(digest).or_insert(what);
        }
        Ok(())
    }

    /// Only a right program is looked for inside other files, since a wrong one may be the statement's starter code.
    fn program(&mut self, files: &[ProgramFile], is_right: bool, what: &str) -> Result<()> {
        let is_code = |name: &str| self.catalog.is_source(name) && !self.catalog.is_header(name);
        // A solution's folder often has its own copy of a provided header or of the tests, which the teacher's replaces.
        let is_given = |name: &str| self.given.contains(name) || self.given.contains(names::base(name));
        let is_all_given = is_right && files.iter().filter(|it| is_code(&it.name)).all(|it| is_given(&it.name));
        let own = files.iter().filter(|file| !is_given(&file.name) || is_all_given && is_code(&file.name));
        for (file, is_code) in own.map(|file| (file, is_code(&file.name))).collect::<Vec<_>>() {
            let what = if files.len() > 1 { format!("{} of {what}", file.name) } else { what.to_owned() };
            let code = without_blanks(&start_of(&file.path)?);
            if is_right && is_code && !code.is_empty() {
                self.secrets.code.entry(code).or_insert(what.clone());
            }
            self.file(&file.path, is_code || self.catalog.is_header(&file.name), what)?;
        }
        Ok(())
    }

    fn hidden_tests(&mut self, Visible { whole, problem: kit, hidden_tests, .. }: &Visible) -> Result<()> {
        let suites = hidden_tests.suites.iter().map(|&index| &whole.rules.suites[index]);
        let in_kit: HashSet<&Path> = kit.rules.suites.iter().flat_map(Suite::all_files).map(|it| &*it.path).collect();
        for file in suites.flat_map(|suite| &suite.files) {
            let text = start_of(&file.path)?;
            let is_given = self.given.contains(&*file.name) || in_kit.contains(&*file.path);
            // What a hidden suite shares with a visible one, such as a conftest.py, is no secret unless it has the tests.
            if is_given && !hidden_tests.names.iter().any(|name| mentions(&text, name)) {
                continue;
            }
            let is_code = self.catalog.is_source(&file.name);
            self.file(&file.path, is_code, format!("{}, a file of the hidden tests", file.name))?;
            let name = names::base(&file.name);
            if is_code && names::is_test(name) && self.given.iter().all(|given| names::base(given) != name) {
                self.secrets.names.insert(name.to_owned(), "a file of the hidden tests".into());
            }
        }
        let visible = kit.cases.iter().filter(|case| test_of(case).is_some());
        let visible: HashSet<&str> = visible.map(|case| problem::own_name_of_test(names::base(&case.name))).collect();
        // Any other name, such as `push`, could well be in a file for another reason.
        let is_telling = |name: &&String| name.starts_with("test") && name.len() > "testing".len();
        for name in hidden_tests.names.iter().filter(is_telling).filter(|name| !visible.contains(name.as_str())) {
            self.secrets.names.insert(name.clone(), "a hidden test".into());
        }
        Ok(())
    }
}

/// The YAML files of the problem at `path`, which have its hidden cases and its comments.
fn problem_files(path: &Path) -> impl Iterator<Item = PathBuf> {
    let groups = WalkDir::new(path.join("cases")).follow_links(true).into_iter().flatten().map(|it| it.into_path());
    let groups = groups.filter(|path| names::among(&names::extension(&path.to_string_lossy()), "yaml yml"));
    let main = [path.to_owned(), path.join("problem.yaml"), path.join("problem.yml")];
    main.into_iter().chain(groups).filter(|path| path.is_file())
}

/// The files on disk that hold a case's inputs and answers.
pub fn data_files(case: &Case) -> impl Iterator<Item = &Path> {
    case.input_paths().chain(case.expected.parts().filter_map(|(_, answer)| answer.data.as_ref()?.path()))
}

/// A case's arguments, its command and its stored inputs, in any of which it may name a file.
fn text_of(case: &Case) -> Result<Vec<u8>> {
    let command = case.invocation.script.iter().map(|script| &script.text);
    let mut parts: Vec<Vec<u8>> = case.invocation.arguments.iter().chain(command).map(|it| it.clone().into()).collect();
    for data in case.invocation.data() {
        parts.push(match data {
            Data::Bytes(bytes) => bytes.to_vec(),
            Data::File(path) | Data::Verbatim(path) if path.is_file() => start_of(path)?,
            _ => continue,
        });
    }
    Ok(parts.join(&b'\n'))
}

fn files_of(example: &Submission) -> Vec<ProgramFile> {
    let handed_in = example.files.iter().filter_map(|file| match &file.content {
        Content::File(path) => Some(ProgramFile { name: file.name.clone(), path: path.clone() }),
        _ => None,
    });
    // A package's examples are not handed in.
    let built = example.work.candidates().first().filter(|_| example.files.is_empty());
    let built = built.into_iter().flat_map(|it| it.files.iter().filter(|file| !it.provided.contains(&file.name)));
    handed_in.chain(built.cloned()).collect()
}

/// Whether `name` is in `text`, and is not just a part of a longer name.
fn mentions(text: &[u8], name: &str) -> bool {
    let continues = |byte: Option<&u8>| byte.is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
    memmem::find_iter(text, name).any(|at| !continues(text[..at].last()) && !continues(text.get(at + name.len())))
}

fn without_blanks(bytes: &[u8]) -> Vec<u8> {
    text::as_unix_text(bytes).iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect()
}

fn start_of(path: &Path) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES_SEARCHED).read_to_end(&mut start));
    read.map(|_| start).map_err(|cause| Error::unreadable(path, cause))
}

fn digest(path: &Path) -> Result<Hash> {
    let read = File::open(path).and_then(|file| Ok(blake3::Hasher::new().update_reader(file)?.finalize()));
    read.map_err(|cause| Error::unreadable(path, cause))
}
