//! What there is to say about a run as a whole.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::phrases::time;
use super::roster::Roster;
use super::{Shown, adjustments, teams};
use crate::model::units::show_number;
use crate::model::{CaseResult, SubmissionResult, Verdict};
use crate::text::count;
use crate::text::list;

/// Timeouts that took less than this in all are not worth a hint.
const LONG_WAIT_MS: f64 = 10_000.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Good,
    Bad,
    /// The run is partial, or the judge failed.
    Unsure,
}

pub struct Summary {
    pub tone: Tone,
    /// Such as `9 of 12 submissions passed`.
    pub headline: String,
    /// Such as `9 AC, 3 WA`.
    pub verdicts: String,
    /// Sentences on anything that qualifies the grades.
    pub remarks: Vec<String>,
    /// How much ran, and in what sandbox.
    pub conditions: String,
    /// The run's notes, then the submissions'.
    pub notes: Vec<String>,
    /// Each reason for review, after the names of all whom it is about. No report cuts this list short.
    pub review: Vec<(String, String)>,
    /// Each result that the overrides touched, with the steps from its tests' score to its final grade.
    pub adjusted: Vec<(String, String)>,
}

impl Summary {
    /// `names` bounds each list of submissions.
    pub fn of(run: &Shown, names: usize) -> Self {
        let (tone, headline) = headline(run);
        let mut tally: BTreeMap<Verdict, usize> = BTreeMap::new();
        run.results.iter().for_each(|result| *tally.entry(result.verdict).or_default() += 1);
        let verdicts: Vec<_> = tally.iter().map(|(verdict, number)| format!("{number} {verdict}")).collect();
        let review = review(run);
        // A doubt about a whole class is a note of the run too, and is shown once.
        let mut seen: BTreeSet<_> = review.iter().map(|(_, why)| why.clone()).collect();
        let notes = run
            .results
            .iter()
            .flat_map(|result| result.notes.iter().map(|note| format!("{}: {note}", result.submission)));
        Self {
            tone,
            headline,
            verdicts: verdicts.join(", "),
            remarks: remarks(run, names),
            conditions: conditions(run),
            review,
            adjusted: adjusted(run),
            notes: run.notes.iter().cloned().chain(notes).filter(|note| seen.insert(note.clone())).collect(),
        }
    }
}

fn cases(run: &Shown) -> impl Iterator<Item = &CaseResult> {
    run.results.iter().flat_map(|result| &result.cases)
}

pub fn review(run: &Shown) -> Vec<(String, String)> {
    let names = |results: Vec<_>| results.into_iter().map(|result| who(run, result)).collect::<Vec<_>>().join(", ");
    reasons_for_review(run).into_iter().map(|(results, reason)| (names(results), reason.to_owned())).collect()
}

/// Each reason once, after all the results that it is about.
pub fn reasons_for_review(run: &Shown) -> Vec<(Vec<&SubmissionResult>, &str)> {
    let mut places = HashMap::new();
    let mut reasons: Vec<(Vec<_>, &str)> = Vec::new();
    for (result, review) in run.results.iter().flat_map(|result| result.review.iter().map(move |it| (result, it))) {
        let place = *places.entry(&review.message).or_insert(reasons.len());
        if place == reasons.len() {
            reasons.push((Vec::new(), &review.message));
        }
        reasons[place].0.push(result);
    }
    reasons
}

fn adjusted(run: &Shown) -> Vec<(String, String)> {
    let results = run.results.iter().filter(|result| adjustments::has_any(result));
    results.map(|result| (who(run, result), adjustments::one_line(&adjustments::steps(result)))).collect()
}

/// A row's name, with its problem if the run has several.
pub fn who(run: &Shown, SubmissionResult { submission, problem, .. }: &SubmissionResult) -> String {
    if run.problems.len() > 1 { format!("{submission} ({problem})") } else { submission.clone() }
}

fn headline(run: &Shown) -> (Tone, String) {
    let all = run.results.len();
    let submissions = count(all, "submission");
    if let Some(share) = &run.shard {
        return (Tone::Unsure, format!("Partial: shard {} of {}", share.index, share.count));
    }
    if run.interrupted {
        let graded = run.results.iter().filter(|result| result.score.is_some()).count();
        return (Tone::Unsure, format!("Interrupted with {graded} of {submissions} graded"));
    }
    let skipped = run.results.iter().filter(|result| result.passed && result.verdict == Verdict::Skipped).count();
    if skipped == all {
        return (Tone::Unsure, "Nothing was graded".into());
    }
    let passed = run.results.iter().filter(|result| result.passed).count();
    let outcome = match run.policy.fail_under {
        _ if run.results.iter().any(|result| result.expected_verdict != Verdict::Accepted) => "did as expected".into(),
        Some(mark) => format!("reached {}%", show_number(mark)),
        None => "passed".into(),
    };
    let tone = match passed == all {
        _ if run.results.iter().any(SubmissionResult::is_ungraded_by_judge_error) => Tone::Unsure,
        true => Tone::Good,
        false => Tone::Bad,
    };
    let aside = if skipped > 0 { format!(", {skipped} skipped") } else { String::new() };
    (tone, format!("{} of {} {outcome}{aside}", passed - skipped, count(all - skipped, "submission")))
}

fn remarks(run: &Shown, limit: usize) -> Vec<String> {
    let naming =
        |what: &str, names: BTreeSet<&str>| (!names.is_empty()).then(|| format!("{what}: {}.", list(names, limit)));
    let about = |what: &str, applies: fn(&SubmissionResult) -> bool| {
        naming(what, run.results.iter().filter(|r| applies(r)).map(|r| r.submission.as_str()).collect())
    };
    let roster = Roster::of(run);
    let people = teams::people(&roster);
    let members = people.iter().filter(|person| person.own.is_some() && person.is_member);
    let (with_team, apart): (Vec<_>, Vec<_>) = members.partition(|person| person.team().is_some());
    let remarks = [
        run.shard.as_ref().map(|_| "Give every shard's JSON to adjudge report for the grades.".into()),
        run.interrupted.then(|| "A submission that was not finished has no grade.".into()),
        about("No grade, because the judge failed", SubmissionResult::is_ungraded_by_judge_error),
        about("Stopped early, with nothing earned for the remaining cases", |r| {
            r.score.is_some() && r.cases.iter().any(|case| case.verdict == Verdict::Skipped)
        }),
        about("Late, with nothing deducted", |r| r.is_late() && r.adjustments.is_empty()),
        naming(
            "Handed in nothing, and get their team's grade in gradebooks and feedback",
            with_team.iter().map(|person| person.name).collect(),
        ),
        naming(
            "Among a team's `members`, but with a program, points or a second team, so they keep their own grade",
            apart.iter().map(|person| person.name).collect(),
        ),
        naming(
            "These `members` fit several students or are in several teams, so check their grades",
            teams::unclear_members(&roster),
        ),
        naming("In a team, with different grades after the overrides", teams::with_unequal_grades(&roster)),
        about("Close to a limit, so another machine may judge otherwise", |r| r.cases.iter().any(|case| case.close)),
        about("Run again alone after a doubtful timeout", |r| r.cases.iter().any(|case| case.rerun)),
        timeout_hint(run),
    ];
    remarks.into_iter().flatten().collect()
}

fn timeout_hint(run: &Shown) -> Option<String> {
    let fresh = |case: &&CaseResult| !case.cached;
    let students = run.results.iter().filter(|result| !result.is_example()).flat_map(|result| &result.cases);
    let timeouts: Vec<_> = students.filter(fresh).filter(|case| case.verdict == Verdict::TimeLimitExceeded).collect();
    let lost: f64 = timeouts.iter().map(|case| case.wall_ms).sum();
    let all: f64 = cases(run).filter(fresh).map(|case| case.wall_ms).sum();
    let stops = run.policy.fail_fast || run.policy.max_timeouts.is_some();
    (!stops && lost >= LONG_WAIT_MS && lost >= all / 3.0).then(|| {
        format!(
            "Timeouts took {} of running time. --max-timeouts N or --fail-fast ends a submission early.",
            time((lost / 1000.0).round() * 1000.0)
        )
    })
}

fn conditions(run: &Shown) -> String {
    let started = run.results.iter().filter(|result| result.ran()).flat_map(|result| &result.cases);
    let mut text = count(started.filter(|case| case.verdict != Verdict::Skipped).count(), "case run");
    let cached = cases(run).filter(|case| case.cached).count();
    if cached > 0 {
        text += &format!(", {cached} from the cache");
    }
    let hosts: BTreeSet<_> = run.results.iter().flat_map(|result| &result.machines).map(|m| &m.host).collect();
    if hosts.len() > 1 {
        text += &format!(", on {} machines", hosts.len());
    }
    match run.sandbox.as_str() {
        "off" => format!("{text}. Sandbox: off, so submissions were not confined."),
        level if run.sandbox_layers.is_empty() => format!("{text}. Sandbox: {level}."),
        _ => format!("{text}. Sandbox: {}.", run.sandbox_layers),
    }
}
