//! A folder of numbered tests: `N.run` is a shell command, and `N.out`, `N.err` and `N.rc` are what it should give.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use walkdir::WalkDir;

use super::shell;
use crate::error::{Error, Result};
use crate::model::units::{GIB, KIB};
use crate::model::{Answer, Case, Checker, Data, Group, Home, Limits, Part, Problem, Script};
use crate::problem::findings::Findings;
use crate::problem::options::Answers;
use crate::problem::paths::{entries, is_litter};
use crate::problem::{case_io, values};
use crate::{files, names, text};

/// The extensions of the files that describe a test. They are no input, and most are answers.
const OWN_FILES: &str = "run out err rc other desc pre post";
/// Commands may leave files here. `N.other` is the answer for the file of that name in it.
const OUTPUT_FOLDER: &str = "tests-out/";
const TIME: Duration = Duration::from_secs(10);
const LONGEST_COMMAND: u64 = 32 * KIB;

fn number(path: &Path) -> Option<u64> {
    path.file_name()?.to_str()?.strip_suffix(".run")?.parse().ok()
}

pub fn has_tests(folder: &Path) -> bool {
    entries(folder).unwrap_or_default().iter().any(|path| number(path).is_some())
}

struct Folder<'a> {
    path: &'a Path,
    /// Every file in it, by its name below it.
    files: Vec<(String, PathBuf)>,
    answers: Answers,
}

pub fn load(path: &Path, answers: Answers) -> Result<Problem> {
    let mut findings = Findings::default();
    let mut folder = Folder { path, files: Vec::new(), answers };
    let is_for_tests =
        |path: &Path| !is_litter(path) && !["submissions", OUTPUT_FOLDER].iter().any(|name| path.ends_with(name));
    for entry in WalkDir::new(path)
        .min_depth(1)
        .max_depth(8)
        .follow_links(true)
        .into_iter()
        .filter_entry(|it| is_for_tests(it.path()))
    {
        let entry = findings.accept(entry.map_err(|cause| Error::unreadable(path, cause)));
        folder.files.extend(
            entry.filter(|it| it.file_type().is_file()).map(|it| (files::name_below(path, it.path()), it.into_path())),
        );
    }
    folder.files.sort();
    if path.join("pre").is_file() {
        findings.fault(
            &path.join("pre"),
            "a script that runs once before all tests is not supported; run it \
            yourself, keep the files that it makes, and remove it",
        );
    }
    let mut runs: Vec<_> = entries(path)?.into_iter().filter_map(|run| Some((number(&run)?, run))).collect();
    runs.sort();
    let mut problem = Problem { groups: vec![Group::default()], ..Problem::default() };
    problem.rules.checker = Checker::Exact;
    problem.cases = runs
        .iter()
        .filter_map(|(_, run)| {
            let case = folder.case(run, &mut findings.warnings);
            findings.accept(case)
        })
        .collect();
    findings.check()?;
    problem.rules.limits = limits(&problem.cases);
    let programs: BTreeSet<_> = super::scripts(&problem)
        .filter_map(|script| script.program.as_ref())
        .map(|name| format!("`./{name}`"))
        .collect();
    if programs.len() > 1 {
        return Err(Error::input(format!(
            "its tests run {}, and a problem has only one program",
            text::short_list(programs)
        ))
        .at(path));
    }
    problem.rules.tools = super::tools(&problem);
    Ok(Problem { warnings: findings.warnings, ..problem })
}

/// The tests' own runner has no limits, and the folder cannot state any, so these leave room for its largest files.
fn limits(cases: &[Case]) -> Limits {
    let sizes = cases.iter().flat_map(Case::paths).filter_map(|path| Some(path.metadata().ok()?.len()));
    let (room, usual) = (2 * sizes.max().unwrap_or(0), Limits::default());
    Limits { time: TIME, memory: GIB + 4 * room, output: usual.output + room, scratch: usual.scratch + room, ..usual }
}

/// The text of a small file, if it is there.
fn read(path: &Path) -> Result<Option<String>> {
    let bytes = path.exists().then(|| files::read(path, LONGEST_COMMAND)).transpose()?;
    Ok(bytes.map(|bytes| String::from_utf8_lossy(&text::as_unix_text(&bytes)).trim().to_owned()))
}

impl Folder<'_> {
    fn case(&self, run: &Path, warnings: &mut Vec<String>) -> Result<Case> {
        let name = run.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        // The tests' own runner joins a command's lines.
        let step = |extension| {
            let path = run.with_extension(extension);
            let command = read(&path)?.unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
            let writes_an_answer = |pair: &[String]| {
                pair[0] == ">" && !pair[1].contains(OUTPUT_FOLDER) && is_answer_of(&name, names::base(&pair[1]))
            };
            let obstacle = match shell::commands(&command).iter().any(|words| words.windows(2).any(writes_an_answer)) {
                true => Some(
                    "reads or writes the test's own answer, which never enters the sandbox; write the \
                    answer once, and take that out"
                        .to_owned(),
                ),
                false => shell::obstacle(&command).or(case_io::check_arguments(std::slice::from_ref(&command)).err()),
            };
            obstacle.map_or(Ok(command), |cause| Err(Error::input(text::one_line(cause.as_bytes())).at(&path)))
        };
        let (before, command, after) = (step("pre")?, step("run")?, step("post")?);
        let mut case = Case {
            name: name.clone(),
            hint: read(&run.with_extension("desc"))?.filter(|it| !it.is_empty()),
            ..Case::default()
        };
        case.invocation.files = self
            .inputs(&name, &[&*before, &command, &after].join("\n"))
            .map_err(|cause| Error::input(cause).at(run))?;
        let words = shell::commands(&command).concat();
        let is_input = |word: &str| case.invocation.files.iter().any(|(name, _)| name == word);
        let program = words
            .iter()
            .filter_map(|word| word.strip_prefix("./"))
            .find(|word| !word.is_empty() && !word.contains('/') && !is_input(word));
        let program = program.ok_or_else(|| Error::input("does not name the program, as `./NAME`").at(run))?;
        let quietly =
            |step: &str| if step.is_empty() { String::new() } else { format!("{{ {step}\n}} >/dev/null 2>&1\n") };
        let text = match &*after {
            "" => format!("{}{command}", quietly(&before)),
            _ => format!("{}{command}\nstatus=$?\n{}exit $status", quietly(&before), quietly(&after)),
        };
        case.invocation.script = Some(Box::new(Script { text, program: Some(program.to_owned()), shown: command }));
        self.add_answers(run, &mut case, warnings).map(|()| case)
    }

    /// A test gets the files that it names, those with its own number, and those with none.
    fn inputs(&self, test: &str, commands: &str) -> Result<Vec<(String, Data)>, String> {
        let words = shell::commands(commands).concat();
        let words: Vec<_> = words.iter().filter_map(|word| case_io::file_name(word).ok()).collect();
        // Commands are run from the folder above.
        let whole = std::path::absolute(self.path).unwrap_or_default();
        let top = whole.file_name().unwrap_or("tests".as_ref()).to_string_lossy();
        let mut found = std::collections::BTreeMap::from([(OUTPUT_FOLDER.to_owned(), Data::default())]);
        for (name, path) in &self.files {
            let digits = &name[..name.find(|c: char| !c.is_ascii_digit()).unwrap_or(name.len())];
            let is_description = names::stem(name) == digits && names::among(&names::extension(name), OWN_FILES);
            let spellings = [name.clone(), format!("tests/{name}"), format!("{top}/{name}")];
            let named: Vec<_> =
                spellings.iter().filter(|it| words.contains(it) && !(is_description && **it == *name)).collect();
            if !named.is_empty() && is_answer_of(test, name) {
                return Err(format!("names its own answer `{name}`, which never enters the sandbox"));
            }
            let is_for_it =
                !is_description && (digits == test || digits.is_empty() && top == "tests" && !is_solution(name));
            found.extend(
                named
                    .into_iter()
                    .chain(is_for_it.then_some(&spellings[2]))
                    .map(|it| (it.clone(), Data::File(path.clone()))),
            );
        }
        if found.len() > Case::MOST_FILES {
            return Err(format!("would get more than {} files", Case::MOST_FILES));
        }
        case_io::check_size("a test's files", found.values(), Case::MOST_FILE_BYTES)
            .map(|()| found.into_iter().collect())
    }

    fn add_answers(&self, run: &Path, case: &mut Case, warnings: &mut Vec<String>) -> Result<()> {
        let other = Part::File(format!("{OUTPUT_FOLDER}{}.other", case.name));
        for (part, extension, limit) in [
            (Part::Stdout, "out", Data::LARGEST_FILE),
            (Part::Stderr, "err", Case::LONGEST_STDERR),
            (other, "other", Case::MOST_FILE_BYTES),
        ] {
            let path = run.with_extension(extension);
            let data = path.exists().then(|| Data::File(path.clone()));
            match (&data, &part) {
                (Some(_), _) => {
                    values::start_of(&path).map_err(Error::input)?;
                    case_io::check_size("this answer", data.iter(), limit)
                        .map_err(|cause| Error::input(cause).at(&path))?;
                }
                (None, Part::File(_)) => continue,
                _ if self.answers == Answers::Optional => {}
                (None, Part::Stdout) => {
                    return Err(Error::input(format!(
                        "has no answer file {}.out; `adjudge regen` writes it",
                        case.name
                    ))
                    .at(run));
                }
                (None, Part::Stderr) => {
                    warnings.push(format!("{}: is not there, so stderr is not checked", path.display()));
                    continue;
                }
            }
            case.expected.add(part, Answer { data, home: Home::File(path) });
        }
        let path = run.with_extension("rc");
        match read(&path)? {
            Some(code) => {
                case.expected.exit_code = case_io::parse_exit_code(&code)
                    .map_err(|cause| Error::input(text::one_line(cause.as_bytes())).at(&path))?
            }
            None if self.answers == Answers::Optional => case.lacks_exit_code = true,
            None => warnings.push(format!("{}: is not there, so the exit code must be 0", path.display())),
        }
        case.exit_code_home = Some(Home::File(path));
        Ok(())
    }
}

fn is_answer_of(test: &str, name: &str) -> bool {
    names::stem(name) == test && names::among(&names::extension(name), "out err rc other")
}

fn is_solution(name: &str) -> bool {
    crate::problem::plain::is_solution(Path::new(name.split('/').next().unwrap_or(name)))
}
