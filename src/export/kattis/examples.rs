//! The reference and the example solutions, under `submissions`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde_yaml::{Mapping, Value};

use super::data::Layout;
use super::languages;
use super::metadata::{map, yaml};
use crate::error::{Error, Result};
use crate::export::draft::Draft;
use crate::export::file_names;
use crate::grade::{Judge, Plan, Request, RunOptions};
use crate::model::units::{GIB, KIB};
use crate::model::{Candidate, Entry, Listener, Policy, Submission, SubmissionResult, Verdict, Work};
use crate::source::{self, Dialect};
use crate::work_folder::WorkFolder;
use crate::{files, names, submission};

/// The limit on a submission's size in a package that states none.
const USUAL_CODE_LIMIT: u64 = 128 * KIB;
/// problemtools limits a program's address space, and Node reserves about this much of that when it starts.
const NODE_ADDRESS_SPACE: u64 = GIB;
/// problemtools asks `javac` for this release, which an older one refuses.
const JAVA_RELEASE: u32 = 21;

/// A problem's reference and examples, with what they got.
#[derive(Default)]
pub struct Graded {
    /// Holds the files of examples that came in archives.
    plan: Option<Plan>,
    results: Vec<SubmissionResult>,
}

/// A solution in the package.
pub struct Solution {
    /// Its path below `submissions`.
    pub name: String,
    /// The verdict and the score that the problem gave it, if it could be run here.
    pub grade: Option<(Verdict, f64)>,
    pub has_timeout: bool,
}

/// A solution's files, each with its name.
type Files = Vec<(String, Vec<u8>)>;

pub fn grade(judge: &Judge<'_>, setup: &RunOptions, listener: Listener<'_>, notes: &mut Vec<String>) -> Result<Graded> {
    let problem = judge.problem;
    let (examples, passed_over) = judge.context.examples(problem)?;
    notes.extend(passed_over);
    if examples.is_empty() && problem.reference.is_none() {
        return Ok(Graded::default());
    }
    let request = Request { reference: problem.reference.is_some(), ..Request::default() };
    let plan = Plan::new(vec![problem.clone()], &request, setup, WorkFolder::create()?)?;
    let results = plan.grade(Policy::default(), None, listener)?.results;
    plan.context.check_cancelled()?;
    for result in results.iter().filter(|result| !result.is_skipped_example()) {
        let is_meant_right = result.expected_verdict == Verdict::Accepted;
        let refusal = match result.verdict {
            _ if result.score.is_none() => Error::judge,
            verdict if verdict.is_failure() && is_meant_right && result.expectation.is_some() => Error::input,
            _ => continue,
        };
        let failure = result.cases.iter().find(|case| case.verdict.is_failure());
        let cause = result.message.as_ref().or(failure.and_then(|case| case.message.as_ref()));
        let cause = cause.map(|cause| format!(": {cause}")).unwrap_or_default();
        let (name, verdict) = (&result.submission, result.verdict);
        return Err(refusal(format!("nothing was written, since {name} gets {verdict}{cause}")).at(&problem.path));
    }
    Ok(Graded { plan: Some(plan), results })
}

impl Graded {
    pub fn has_partial_credit(&self) -> bool {
        self.results.iter().flat_map(|result| &result.cases).any(|case| case.credit.is_some())
    }

    fn all(&self) -> impl Iterator<Item = (&Submission, &SubmissionResult)> {
        let submissions = self.plan.iter().flat_map(|plan| &plan.assignments).flat_map(|it| &it.submissions);
        submissions.filter_map(|it| Some((it, self.results.iter().find(|result| result.submission == it.name)?)))
    }
}

pub fn write(
    judge: &Judge<'_>,
    graded: &Graded,
    layout: &Layout,
    draft: &mut Draft,
    keeps_all: bool,
    notes: &mut Vec<String>,
) -> Result<Vec<Solution>> {
    let problem = judge.problem;
    let mut writer = Writer { draft, taken: BTreeSet::new(), rules: Mapping::new(), solutions: Vec::new() };
    let catalog = &judge.context.languages.catalog;
    let reference = problem.reference.as_ref().map(|program| submission::work_of_reference(program, problem, catalog));
    let model = reference.as_ref().and_then(|work| work.candidates().first());
    let is_model = |candidate: &Candidate| model.is_some_and(|model| entry_path(model) == entry_path(candidate));
    let is_model_an_example = graded.all().any(|(it, _)| it.work.candidates().iter().any(is_model));
    for (submission, result) in graded.all() {
        let candidate = match &submission.work {
            Work::Reference if is_model_an_example => continue,
            Work::Reference => model,
            work => {
                let mut all = work.candidates().iter();
                all.clone().find(|it| result.program.as_ref() == Some(&it.summary())).or(all.next())
            }
        };
        let placed = folder(submission, result, layout).and_then(|folder| {
            let candidate = candidate.ok_or("it is no program")?;
            let files = files_for_judges(judge, candidate)?;
            match unverifiable(judge, &candidate.language).filter(|_| !keeps_all) {
                Some(cause) => Err(format!("`verifyproblem` {cause}; --all-examples keeps it")),
                None => Ok((folder, candidate, files)),
            }
        });
        match placed {
            Ok((folder, candidate, (files, entry))) => {
                let own = if submission.work == Work::Reference { candidate.entry.file() } else { &submission.name };
                let keys = [
                    ("model_solution", is_model(candidate).then(|| true.into())),
                    ("entrypoint", entry.map(Value::from)),
                ];
                writer.add(folder, names::base(own.trim_end_matches('/')), files, map(keys), Some(result))?;
            }
            Err(cause) => notes.push(format!("{} is left out, since {cause}", submission.name)),
        }
    }
    let takes_c =
        problem.requirements.languages.is_empty() || problem.requirements.languages.iter().any(|id| id == "c");
    if let Some(builtin) = problem.builtin.filter(|_| problem.reference.is_none() && takes_c) {
        let (name, text) = builtin.sources().reference;
        let keys = map([("model_solution", Some(true.into()))]);
        writer.add("accepted", name, vec![(name.to_owned(), text.into())], keys, None)?;
    }
    if !writer.solutions.iter().any(|solution| solution.name.starts_with("accepted/")) {
        notes.push("the format asks for a solution in submissions/accepted, and the package has none".into());
    }
    if !writer.rules.is_empty() {
        writer.draft.write("submissions/submissions.yaml", yaml(&writer.rules)?)?;
    }
    Ok(writer.solutions)
}

fn entry_path(candidate: &Candidate) -> Option<PathBuf> {
    let own = |name: &&String| !candidate.provided.contains(name);
    let name = candidate.used.iter().find(own)?;
    candidate.files.iter().find(|file| file.name == *name)?.path.canonicalize().ok()
}

/// The error says why the solution has no place in the package.
fn folder(submission: &Submission, result: &SubmissionResult, layout: &Layout) -> Result<&'static str, String> {
    let (expected, has_run) = (result.expected_verdict, result.score.is_some());
    if submission.expectation.is_none() && submission.work != Work::Reference {
        return Err("it is in no folder for a verdict".into());
    } else if has_run && result.verdict != expected {
        return Err(format!("it gets {} and should get {expected}", result.verdict));
    }
    match expected {
        Verdict::Accepted => Ok("accepted"),
        Verdict::CompileError => Err("a package has no folder for a compile error".into()),
        _ if layout.is_scoring && !has_run => Err("it cannot be run here, and its score decides its folder".into()),
        _ if layout.is_scoring && result.score == Some(result.max_score) => {
            Err("it fails and earns the full score".into())
        }
        _ if has_run && layout.accepts(&result.cases) => Ok("partially_accepted"),
        Verdict::WrongAnswer => Ok("wrong_answer"),
        Verdict::TimeLimitExceeded => Ok("time_limit_exceeded"),
        Verdict::RunTimeError | Verdict::MemoryLimitExceeded => Ok("run_time_error"),
        _ => Err(format!("a package has no folder for {expected}")),
    }
}

/// Why problemtools, on this machine, would fail every solution in a language.
fn unverifiable(judge: &Judge<'_>, language: &str) -> Option<String> {
    match language {
        "javascript" if judge.problem.rules.limits.memory < NODE_ADDRESS_SPACE => {
            Some("cannot start Node under a memory limit of less than 1 GiB".into())
        }
        "java" => {
            let label = judge.context.languages.survey(&[language]).pop()?.toolchain.ok()?;
            let release: u32 = label.split(|c: char| !c.is_ascii_digit()).find_map(|number| number.parse().ok())?;
            (release < JAVA_RELEASE).then(|| format!("needs JDK {JAVA_RELEASE}, and this machine has {label}"))
        }
        _ => None,
    }
}

/// A solution as another judge can build it, and its entry point where that is not plain. The error says why not.
fn files_for_judges(judge: &Judge<'_>, candidate: &Candidate) -> Result<(Files, Option<String>), String> {
    let (problem, language) = (judge.problem, &candidate.language);
    let allowed = &problem.requirements.languages;
    if let Entry::Outputs { by_case, .. } = &candidate.entry {
        let files = own_files(candidate)?;
        let output = |(case, file): (&String, &String)| {
            Some((format!("{case}.out"), files.iter().find(|(name, _)| name == file)?.1.clone()))
        };
        return Ok((by_case.iter().filter_map(output).collect(), None));
    } else if languages::code(language).is_none() || names::extension(candidate.entry.file()) == "ipynb" {
        return Err("the format has no such language".into());
    } else if !allowed.is_empty() && !allowed.contains(language) {
        return Err(format!("{language} is not among the `languages`"));
    }
    let (mut files, entry) = match &candidate.entry {
        Entry::Main { file, .. } => (own_files(candidate)?, file.clone()),
        Entry::Function { .. } => {
            let recipe = judge.context.languages.recipe(candidate, &problem.rules);
            let recipe = recipe.map_err(|_| "it is a function, and cannot be built here")?;
            recipe
                .as_whole_program()
                .ok_or_else(|| format!("it is a function in {language}, whose driver is not exported"))?
        }
        Entry::Project { .. } => {
            return Err("other judges do not run a solution's own build file".into());
        }
        _ => return Err("it is not source".into()),
    };
    let entry = (!candidate.has_provided_main()).then(|| name_entry(&mut files, language, entry)).flatten();
    if let ([(name, _)], false) = (&mut files[..], candidate.has_provided_main()) {
        *name = file_names::of_file(names::base(name));
    }
    if let Some((name, _)) = files.iter().find(|(name, _)| !file_names::is_allowed(name)) {
        return Err(format!("the format forbids the name `{name}`"));
    }
    let size: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
    if size as u64 > problem.requirements.code_limit.unwrap_or(USUAL_CODE_LIMIT) {
        return Err("it is over the package's limit on code".into());
    }
    Ok((files, entry))
}

fn own_files(candidate: &Candidate) -> Result<Files, String> {
    let own = candidate.files.iter().filter(|file| !candidate.provided.contains(&file.name));
    own.map(|file| Ok((file.name.clone(), files::read(&file.path, GIB).map_err(|error| error.to_string())?))).collect()
}

/// Gives the entry the name by which judges know one. The result is the `entrypoint` where no name can do that.
fn name_entry(files: &mut Files, language: &str, entry: String) -> Option<String> {
    let main = format!("main.{}", names::extension(&entry));
    let (is_alone, has_main) = (files.len() == 1, files.iter().any(|(name, _)| *name == main));
    let (name, bytes) = files.iter_mut().find(|(name, _)| *name == entry)?;
    match language {
        "c" | "cpp" | "csharp" | "go" => None,
        "java" => {
            let facts = source::facts(Dialect::Java, &String::from_utf8_lossy(bytes));
            let class = facts.types.first()?;
            *name = format!("{}{class}.java", names::folder(name));
            (!is_alone && class != "Main").then(|| format!("{}{class}", facts.package))
        }
        _ if is_alone => None,
        "python" | "javascript" | "rust" | "ruby" | "php" if !has_main && !entry.contains('/') => {
            name.clone_from(&main);
            Some(main)
        }
        _ => Some(entry),
    }
}

struct Writer<'a> {
    draft: &'a mut Draft,
    /// In lower case, since some file systems do not tell the cases apart.
    taken: BTreeSet<String>,
    /// The keys of submissions.yaml.
    rules: Mapping,
    solutions: Vec<Solution>,
}

impl Writer<'_> {
    fn add(
        &mut self,
        folder: &str,
        own: &str,
        files: Files,
        mut keys: Mapping,
        result: Option<&SubmissionResult>,
    ) -> Result<()> {
        let single = if let [(name, _)] = &files[..] { Some(name).filter(|name| !name.contains('/')) } else { None };
        let wanted = single.cloned().unwrap_or_else(|| file_names::stem(names::stem(own), "solution"));
        // A file's name may matter to its build, so one whose name is taken gets a folder.
        let further = (2..).map(|number| format!("{}-{number}", file_names::stem(names::stem(own), "solution")));
        let mut choices = [wanted.clone()].into_iter().chain(further);
        let chosen =
            choices.find(|name| self.taken.insert(format!("{folder}/{}", name.to_lowercase()))).unwrap_or_default();
        let name = format!("{folder}/{chosen}");
        for (file, bytes) in &files {
            let place = if single == Some(&chosen) { String::new() } else { format!("/{file}") };
            self.draft.write(&format!("submissions/{name}{place}"), bytes)?;
        }
        let result = result.filter(|result| result.score.is_some());
        let verdicts: BTreeSet<_> =
            result.iter().flat_map(|it| &it.cases).filter_map(|case| failure_code(case.verdict)).collect();
        if folder == "partially_accepted" {
            keys.extend(map([(
                "required",
                result.and_then(|it| failure_code(it.verdict)).map(|code| vec![code].into()),
            )]));
        } else if verdicts.len() > 1 {
            // Our folders ask only for the first failure, and the format's for all of them to be alike.
            self.rules.insert(folder.into(), map([("permitted", Some(vec!["AC", "WA", "TLE", "RTE"].into()))]).into());
        }
        if !keys.is_empty() {
            self.rules.insert(name.as_str().into(), keys.into());
        }
        let grade = result.and_then(|result| Some((result.verdict, result.score?)));
        self.solutions.push(Solution { name, grade, has_timeout: verdicts.contains("TLE") });
        Ok(())
    }
}

/// The format's word for a failure.
fn failure_code(verdict: Verdict) -> Option<&'static str> {
    match verdict {
        Verdict::WrongAnswer => Some("WA"),
        Verdict::TimeLimitExceeded => Some("TLE"),
        Verdict::RunTimeError | Verdict::MemoryLimitExceeded | Verdict::OutputLimitExceeded => Some("RTE"),
        _ => None,
    }
}
