//! Checks a problem for its setter: are the inputs valid, the answers current, and do the examples get their verdicts?

mod cases;
mod self_tests;
mod solutions;
mod timing;

use std::path::Path;

use crate::error::Result;
use crate::grade::{self, Context, Judge, Plan, Request, RunOptions};
use crate::model::{Event, Listener, Package, Policy, Problem};
use crate::source::Catalog;
use crate::submission;
use crate::text;
use crate::text::count;
use crate::work_folder::WorkFolder;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// What was checked and found right.
    Fine,
    Warning,
    Failure,
    /// A check could not be made, because the judge or one of the setter's programs failed.
    Broken,
}

/// What `verify` found in one problem, in the order of its checks.
#[derive(Debug, Default)]
pub struct Findings {
    pub lines: Vec<(Severity, String)>,
    /// How many more failures there are than lines for them.
    folded: usize,
}

impl Findings {
    fn add(&mut self, severity: Severity, text: impl Into<String>) {
        self.lines.push((severity, text.into()));
    }

    fn warn(&mut self, text: impl Into<String>) {
        self.add(Severity::Warning, text);
    }

    /// Adds the first few of many findings of one kind, or else says that all is well.
    fn fail_each(&mut self, failures: Vec<String>, otherwise: String) {
        const MOST: usize = 10;
        match failures.len() {
            0 => self.add(Severity::Fine, otherwise),
            count => {
                failures.into_iter().take(MOST).for_each(|failure| self.add(Severity::Failure, failure));
                if count > MOST {
                    self.add(Severity::Failure, format!("and {} more like those", count - MOST));
                    self.folded += count - MOST - 1;
                }
            }
        }
    }

    /// Makes a check. If it cannot be made, that is a finding too, and the other checks go on.
    fn attempt(&mut self, context: &Context, check: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let outcome = check(self);
        context.check_cancelled()?;
        if let Err(error) = outcome {
            self.add(Severity::Broken, error.to_string());
        }
        Ok(())
    }

    pub fn count(&self, severity: Severity) -> usize {
        let folded = if severity == Severity::Failure { self.folded } else { 0 };
        self.lines.iter().filter(|line| line.0 == severity).count() + folded
    }
}

/// `request` may set the time limit and select cases. `None` if it selects none of this problem's.
pub fn verify(
    problem: &Problem,
    request: &Request,
    policy: Policy,
    setup: &RunOptions,
    listener: Listener<'_>,
) -> Result<Option<Findings>> {
    let mut findings = Findings::default();
    let mut whole = problem.clone();
    whole.rules.limits.time = request.time_limit.unwrap_or(whole.rules.limits.time);
    if let (Some(package), Some(_)) = (&mut whole.package, request.time_limit) {
        package.timing.is_unstated = false;
    }
    let warnings = std::mem::take(&mut whole.warnings);
    let mut selected = whole.clone();
    grade::select_cases(&mut selected, &request.cases)?;
    let has_self_tests = selected.package.as_ref().is_some_and(|package| !package.self_tests.is_empty());
    // Unit tests become cases only when the solutions are graded.
    let has_cases = !selected.cases.is_empty() || !selected.unlisted.is_empty();
    if !has_cases && !has_self_tests && !request.cases.is_empty() {
        return Ok(None);
    }

    let context = Context::open(setup, WorkFolder::create()?, std::slice::from_ref(&whole), &[])?;
    warn_of_files(warnings, whole.package.as_ref(), &mut findings);
    missing_parts(&whole, &context.languages.catalog, &mut findings);
    if request.time_limit.is_none() && !whole.rules.is_output_only {
        timing::check_stated(&whole, &mut findings);
    }
    if selected.cases.len() < whole.cases.len() {
        let (kept, all) = (selected.cases.len(), count(whole.cases.len(), "case"));
        findings.add(Severity::Fine, format!("selected: {kept} of {all}"));
    }
    let has_inputs = check_cases(&Judge::new(&context, &selected), &mut findings, listener)?;
    if has_inputs && has_cases {
        let grading = SolutionCheck { context: &context, request, policy, setup, listener };
        match grading.check_solutions(whole, &selected, &mut findings) {
            Ok(true) => {}
            Ok(false) => return Ok(None),
            Err(error) => findings.attempt(&context, |_| Err(error))?,
        }
    }
    context.check_cancelled()?;
    context.sandbox.warning().into_iter().for_each(|warning| findings.warn(warning));
    Ok(Some(findings))
}

/// Says whether the inputs could be made. If not, every later check would only repeat a generator's failure.
fn check_cases(judge: &Judge<'_>, findings: &mut Findings, listener: Listener<'_>) -> Result<bool> {
    type Check = fn(&Judge<'_>, &mut Findings, Listener<'_>) -> Result<()>;
    let mut step = |name: &str, check: Check| {
        listener(Event::Step(name));
        findings.attempt(judge.context, |findings| check(judge, findings, listener))?;
        Result::Ok(findings.count(Severity::Broken) == 0)
    };
    if !step("reading the inputs", cases::duplicates)? {
        return Ok(false);
    }
    if !judge.problem.cases.is_empty() {
        step("making the inputs again", cases::constancy)?;
        step("validating the inputs", cases::inputs)?;
        step("checking the answers", cases::answers)?;
        step("trying empty outputs", cases::leniency)?;
    }
    if let Some(package) = &judge.problem.package {
        self_tests::check(judge, package, findings, listener)?;
    }
    Ok(true)
}

/// What it takes to grade a problem's solutions.
struct SolutionCheck<'a> {
    context: &'a Context,
    request: &'a Request,
    policy: Policy,
    setup: &'a RunOptions,
    listener: Listener<'a>,
}

impl SolutionCheck<'_> {
    /// Says whether there was any case to grade them on.
    fn check_solutions(&self, mut whole: Problem, selected: &Problem, findings: &mut Findings) -> Result<bool> {
        let Self { context, request, policy, setup, listener } = *self;
        let (examples, _) = context.examples(&whole)?;
        solutions::placement(&whole, &examples, findings);
        if examples.is_empty() {
            findings
                .warn("there are no example solutions; put some in submissions/accepted and submissions/wrong_answer");
        }
        if whole.rules.needs_answers() && selected.cases.iter().any(|case| case.lacks_an_answer()) {
            findings.warn("no solution is graded while answers are missing");
            return Ok(true);
        } else if examples.is_empty() && whole.reference.is_none() {
            return Ok(true);
        }
        let prefix = format!("{}: ", whole.id);
        let plain = |note: &str| note.strip_prefix(&prefix).unwrap_or(note).to_owned();
        listener(Event::Step("deriving the time limit"));
        let derivation = grade::derive_time_limit(context, &mut whole, listener)?;
        derivation.iter().for_each(|note| findings.add(Severity::Fine, plain(note)));

        listener(Event::Step("grading the solutions"));
        let every_case = Request {
            // A package's reference is one of its examples already.
            reference: whole.reference.is_some() && whole.package.is_none(),
            time_limit: derivation.map(|_| whole.rules.limits.time).or(request.time_limit),
            ..Request::default()
        };
        let mut plan = Plan::new(vec![whole], &every_case, setup, WorkFolder::create()?)?;
        let whole = plan.assignments[0].problem.clone();
        // A package's grader may give any case a say, so none is left out.
        timing::pace(&mut plan.assignments[0], policy == Policy::default() && whole.grader().is_none());
        let graded = &mut plan.assignments[0].problem;
        let is_partial = grade::select_cases(graded, &request.cases)?.is_some();
        if graded.cases.is_empty() {
            return Ok(false);
        }
        // A part of a group has no score that its grader or its `range` could be held to.
        for group in graded.groups.iter_mut().flat_map(|group| &mut group.test_groups).filter(|_| is_partial) {
            (group.grader_arguments, group.least_score) = (None, 0.0);
        }
        let run = plan.grade(policy, None, listener)?;
        context.check_cancelled()?;
        let strays = whole.package.iter().flat_map(|package| &package.strays);
        let is_of_a_stray = |note: &str| strays.clone().any(|stray| note.starts_with(&format!("{stray} is skipped")));
        plan.notes.iter().map(|note| plain(note)).filter(|note| !is_of_a_stray(note)).for_each(|it| findings.warn(it));
        solutions::check(&run, &Judge::new(context, &whole).outline, is_partial, findings);
        if !whole.rules.is_output_only {
            timing::check(&whole, is_partial, &run, &context.languages, findings);
        }
        Ok(true)
    }
}

/// Gives the warnings from loading the problem, with all those about files that count for nothing on one line.
fn warn_of_files(mut warnings: Vec<String>, package: Option<&Package>, findings: &mut Findings) {
    if let Some(Package { strays, stray_warnings, .. }) = package {
        warnings.retain(|warning| !stray_warnings.contains(warning));
        let cause = "skipped, as only source code in a verdict's folder is a solution";
        let of_examples = (!strays.is_empty()).then(|| format!("{}: {cause}", text::short_list(strays)));
        let all: Vec<_> = stray_warnings.iter().cloned().chain(of_examples).collect();
        warnings.extend((!all.is_empty()).then(|| format!("stray files: {}", all.join("; "))));
    }
    warnings.into_iter().for_each(|warning| findings.warn(warning));
}

fn missing_parts(problem: &Problem, catalog: &Catalog, findings: &mut Findings) {
    if !problem.package.as_ref().map_or_else(|| has_statement(&problem.path), |package| package.has_statement) {
        findings.warn("there is no statement, such as a statement.md beside the problem's other files");
    }
    let with_main = problem.requirements.provided.iter().filter(|(_, provided)| provided.main.is_some());
    let work = problem.reference.as_ref().map(|program| submission::work_of_reference(program, problem, catalog));
    let tried = work.as_ref().and_then(|work| work.candidates().first()).map(|candidate| &candidate.language);
    for (language, _) in with_main.filter(|(language, _)| problem.package.is_none() && tried != Some(language)) {
        findings.warn(format!(
            "no `reference` in {language} runs with its `main`, so a fault in that would cost students points"
        ));
    }
    problem.package.iter().flat_map(|package| &package.unchecked).for_each(|lack| findings.warn(lack));
}

fn has_statement(path: &Path) -> bool {
    let whole = std::path::absolute(path).unwrap_or_default();
    let folder = if whole.is_dir() { &whole } else { whole.parent().unwrap_or(&whole) };
    let own = whole.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    std::fs::read_dir(folder).into_iter().flatten().flatten().any(|entry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let (stem, extension) = name.split_once('.').unwrap_or((&name, ""));
        let is_document = ["md", "pdf", "tex", "html", "txt"].iter().any(|kind| extension.ends_with(kind));
        stem == "statement" || is_document && ["problem", "readme", &own].contains(&stem)
    })
}
