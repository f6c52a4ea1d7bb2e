//! Finds the answers that are missing or stale, and writes the reference's in their place.

mod answer;
mod write;

use rayon::prelude::*;
pub use write::{drafts, save};

use crate::check::{self, Literal};
use crate::error::{Error, ErrorKind, Result};
use crate::grade::{Bytes, CaseRunner, Judge, Outputs, PreparedProgram, TestData};
use crate::model::units::show_size;
use crate::model::{Answer, Build, Case, Checker, Event, ExitCode, Home, Listener, Part, Problem, Target};

/// An answer that is not the reference's.
#[derive(Debug)]
pub struct Change<'p> {
    pub case: &'p Case,
    /// `None` for the exit code.
    pub part: Option<&'p Part>,
    pub home: &'p Home,
    /// `None` where it is missing.
    pub old: Option<Vec<u8>>,
    pub new: Vec<u8>,
}

impl Change<'_> {
    /// The case's name, with the part unless that is stdout.
    pub fn title(&self) -> String {
        match self.part {
            Some(Part::Stdout) => self.case.name.clone(),
            Some(part) => format!("{} ({part})", self.case.name),
            None => format!("{} (exit code)", self.case.name),
        }
    }

    /// Old against new, where there is an old one.
    pub fn diff(&self) -> Option<String> {
        let old = self.old.as_ref()?;
        let found =
            check::compare(&Checker::Lines, old, &self.new).or_else(|| check::compare(&Checker::Exact, old, &self.new));
        Some(found.map(|found| found.diff).unwrap_or_default())
    }
}

/// Whether the problem's answers are in a file of another tool, which adjudge does not edit.
pub fn is_read_only(problem: &Problem) -> bool {
    matches!(problem.rules.checker, Checker::Vpl(_) | Checker::Classroom(_))
}

/// Runs the reference on every case. If it fails on any, there are no changes but an error.
pub fn changes<'p>(judge: &Judge<'p>, listener: Listener<'_>) -> Result<Vec<Change<'p>>> {
    let problem = judge.problem;
    // Unit tests have no answers at all.
    if !problem.rules.needs_answers() || problem.cases.is_empty() {
        return Ok(Vec::new());
    }
    if is_read_only(problem) {
        let cause =
            "`regen` does not edit a VPL file or an autograding.json; `adjudge verify` checks it against a solution";
        return Err(Error::input(cause).at(&problem.path));
    }
    let needs_typed_run = |case: &Case| answer::needs_typed_run(problem.rules.checker_for(&case.checker));
    let reference = |build| match build {
        Build::Program if problem.cases.iter().any(needs_typed_run) => judge.typed_reference(),
        build => judge.reference_for(build),
    };
    let builds = problem.builds();
    let references: Vec<_> = builds.iter().map(|&build| reference(build)).collect::<Result<_>>()?;
    listener(Event::Planned { cases: problem.cases.len() });
    let changes = problem.cases.par_iter().map_init(
        || references.iter().map(PreparedProgram::runner).collect::<Vec<_>>(),
        |runners, case| {
            let own = builds.iter().position(|&build| build == case.invocation.target.build()).unwrap_or_default();
            changes_of(judge, &mut runners[own], case).inspect(|_| listener(Event::Judged { cases: 1 }))
        },
    );
    let changes: Vec<_> = judge.context.pool.install(|| changes.collect::<Result<_>>())?;
    Ok(changes.into_iter().flatten().collect())
}

fn changes_of<'p>(judge: &Judge<'_>, runner: &mut CaseRunner<'_>, case: &'p Case) -> Result<Vec<Change<'p>>> {
    let refuse = |what: String| Error::judge(format!("the reference {what}")).at(&judge.problem.path);
    let fails =
        |how: &str, details: &str| refuse(format!("{how} on {}, so no answer is changed: {details}", case.name));
    let mut test = judge.inputs.read(case)?;
    if case.exit_code_home.is_some() {
        test.expected.exit_code = ExitCode::Any;
    }
    let outputs = runner.outputs(&test)?.map_err(|failure| {
        let details: Vec<String> = failure.message.into_iter().chain(failure.stderr).collect();
        fails(&format!("gets {}", failure.verdict), &details.join("\n"))
    })?;
    let mut changes = Vec::new();
    for ((_, stated, output), (part, answer)) in outputs.beside(&test.expected).zip(case.expected.parts()) {
        let output = output.map_err(|cause| fails(&format!("leaves no `{part}`"), cause.words()))?;
        if answer.data.is_some() && is_current(judge, &test, part, stated, output)? {
            continue;
        }
        if case.invocation.target == Target::Expression && stated.starts_with(check::RAISES.as_bytes()) {
            return Err(fails("does not raise what `raises` names", &crate::text::excerpt(output, 1, 60)));
        } else if case.invocation.target == Target::Expression
            && Literal::parse(&String::from_utf8_lossy(output)).is_err()
        {
            let advice = "compare its parts, or put `repr(...)` around the expression";
            return Err(fails(
                "gives a value that is no literal",
                &format!("{}; {advice}", crate::text::excerpt(output, 1, 60)),
            ));
        }
        let new = new_answer(judge, &test, (part, answer, stated), output, &outputs)
            .map_err(|cause| fails("fails", &cause))?;
        if !judge.accepts(&test, part, &new.as_slice().into(), output)? {
            let cause = format!("the checker rejects the reference's output on {}, so no answer is changed", case.name);
            return Err(Error::judge(cause).at(&judge.problem.path));
        }
        let old = answer.data.as_ref().map(|_| stated.to_vec());
        changes.push(Change { case, part: Some(part), home: &answer.home, old, new });
    }
    let is_stale = case.lacks_exit_code || !case.expected.exit_code.allows(outputs.exit_code);
    if let Some(home) = case.exit_code_home.as_ref().filter(|_| is_stale) {
        let stderr = String::from_utf8_lossy(&outputs.stderr);
        if ["Traceback (most recent call last)", "Exception in thread", "' panicked at", "\n    at "]
            .iter()
            .any(|sign| stderr.contains(sign))
        {
            return Err(fails("ends with an uncaught exception", "`adjudge grade --reference` shows it"));
        }
        let old = (!case.lacks_exit_code).then(|| format!("{}\n", case.expected.exit_code).into_bytes());
        changes.push(Change { case, part: None, home, old, new: format!("{}\n", outputs.exit_code).into_bytes() });
    }
    Ok(changes)
}

fn new_answer(
    judge: &Judge<'_>,
    test: &TestData,
    (part, answer, stated): (&Part, &Answer, &Bytes),
    output: &[u8],
    outputs: &Outputs,
) -> Result<Vec<u8>, String> {
    if *part == Part::Stderr && output.len() as u64 > Case::LONGEST_STDERR {
        return Err(format!("its stderr is over the limit of {}", show_size(Case::LONGEST_STDERR)));
    }
    let (old, typed_at) =
        (answer.data.as_ref().map(|_| &**stated), if *part == Part::Stdout { &outputs.typed_at[..] } else { &[] });
    let old = old.filter(|old| !old.trim_ascii().is_empty() && !output.trim_ascii().is_empty());
    answer::of_output(&check::for_part(judge.checker(test), part, output), old, output, typed_at)
}

/// An answer that the checker holds to be as good as the reference's stays as its author wrote it.
fn is_current(judge: &Judge<'_>, test: &TestData, part: &Part, answer: &Bytes, output: &[u8]) -> Result<bool> {
    let accepts = |answer: &Bytes, output: &[u8]| judge.accepts(test, part, answer, output);
    let is_accepted = match accepts(answer, output) {
        // A checker may also fail on a stale answer, as testlib's do when they are shown a better one.
        Err(error)
            if error.kind() == ErrorKind::Judge && check::compare(&Checker::default(), answer, output).is_some() =>
        {
            false
        }
        outcome => outcome?,
    };
    // A checker that wants "at least as good as the answer" accepts the reference against a poor answer too.
    let is_program = *part == Part::Stdout && matches!(judge.checker(test), Checker::Program(_));
    let may_be_beaten = is_accepted && is_program && **answer != *output && accepts(answer, answer).unwrap_or(false);
    Ok(if may_be_beaten { accepts(&output.into(), answer)? } else { is_accepted })
}
