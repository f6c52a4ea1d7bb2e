//! Checks a problem for its setter: are the inputs valid, the answers current, and do the examples get their verdicts?

mod cases;
mod solutions;
mod timing;

use std::path::Path;

use crate::error::Result;
use crate::grade::{Context, Judge, Plan, Request, RunOptions};
use crate::model::{Listener, Problem};
use crate::source::Catalog;
use crate::submission;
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
pub struct Findings(pub Vec<(Severity, String)>);

impl Findings {
    fn add(&mut self, severity: Severity, text: impl Into<String>) {
        self.0.push((severity, text.into()));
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
        self.0.iter().filter(|finding| finding.0 == severity).count()
    }
}

/// `request` may set the time limit.
pub fn verify(problem: &Problem, request: &Request, setup: &RunOptions, listener: Listener<'_>) -> Result<Findings> {
    let mut findings = Findings::default();
    let mut problem = problem.clone();
    problem.rules.limits.time = request.time_limit.unwrap_or(problem.rules.limits.time);
    if let (Some(package), Some(_)) = (&mut problem.package, request.time_limit) {
        package.timing.is_unstated = false;
    }
    std::mem::take(&mut problem.warnings).into_iter().for_each(|warning| findings.warn(warning));

    let context = Context::open(setup, WorkFolder::create()?, std::slice::from_ref(&problem), &[])?;
    missing_parts(&problem, &context.languages.catalog, &mut findings);
    let judge = Judge::new(&context, &problem);
    // Every later check would only repeat a generator's failure.
    findings.attempt(&context, |findings| cases::duplicates(&judge, findings))?;
    if findings.count(Severity::Broken) > 0 {
        return Ok(findings);
    }
    // Unit tests have neither inputs nor answers. They become cases when the solutions are graded.
    if !problem.cases.is_empty() {
        findings.attempt(&context, |findings| cases::constancy(&judge, findings))?;
        findings.attempt(&context, |findings| cases::inputs(&judge, findings))?;
        findings.attempt(&context, |findings| cases::answers(&judge, findings, listener))?;
        findings.attempt(&context, |findings| cases::leniency(&judge, findings))?;
    }

    let needs_answers = problem.rules.needs_answers();
    let (examples, _) = context.examples(&problem)?;
    let has_examples = !examples.is_empty();
    solutions::placement(&problem, &examples, &mut findings);
    if !has_examples {
        findings.warn("there are no example solutions; put some in submissions/accepted and submissions/wrong_answer");
    }
    if needs_answers && problem.cases.iter().any(|case| case.lacks_an_answer()) {
        findings.warn("no solution is graded while answers are missing");
    } else if has_examples || problem.reference.is_some() {
        // A package's reference is one of its examples already.
        let reference = problem.reference.is_some() && problem.package.is_none();
        let request = Request { reference, ..request.clone() };
        findings.attempt(&context, |findings| {
            let plan = Plan::new(vec![problem.clone()], &request, setup, WorkFolder::create()?)?;
            let run = solutions::check(&plan, findings, listener)?;
            timing::check(&plan, &run, findings, listener)
        })?;
    }
    context.sandbox.warning().into_iter().for_each(|warning| findings.warn(warning));
    Ok(findings)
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
