//! From the verdicts of cases to a submission's verdict and score. It reads only what a saved run holds, so shards
//! are scored by the same code once they are merged.

mod expected_results;
mod test_groups;

pub use self::expected_results::assess;
pub(super) use self::test_groups::Outcome;
use self::test_groups::Tally;
use super::cutoff::Cutoff;
use super::{adjust, verdict};
use crate::model::units::milliseconds;
use crate::model::units::{KIB, rounded_score};
use crate::model::{
    CaseOutline, CaseResult, Grading, GroupScore, Outline, Policy, Problem, Review, ReviewKind, Scoring,
    SubmissionResult, TestGroup, Verdict,
};

const POINTS_IF_NONE_ARE_STATED: f64 = 100.0;

pub(super) fn outline(problem: &Problem) -> Outline {
    let mut sizes = vec![0.0; problem.groups.len()];
    problem.cases.iter().for_each(|case| sizes[case.group] += 1.0);
    let has_points = problem.groups.iter().any(|group| group.points.is_some());
    let points = |group: usize| match problem.groups[group].points {
        _ if !has_points => POINTS_IF_NONE_ARE_STATED / problem.cases.len() as f64,
        points => points.unwrap_or(0.0) / sizes[group],
    };
    let cases = problem.cases.iter().map(|case| CaseOutline {
        name: case.name.clone(),
        group: case.group,
        hidden: case.hidden,
        points: case.points.unwrap_or_else(|| points(case.group)),
        input: None,
    });
    let mut outline = Outline {
        id: problem.id.clone(),
        name: problem.name.clone(),
        time_limit_ms: milliseconds(problem.rules.limits.time),
        memory_limit_kib: problem.rules.limits.memory / KIB,
        groups: problem.groups.clone(),
        cases: cases.collect(),
        known_mistakes: Vec::new(),
        rule_penalty: problem.rules.code_rules.penalty,
    };
    test_groups::assign_points(&mut outline);
    outline
}

/// Saves in a whole result what a package's grader says of its groups. The grader's failure becomes a judge error.
pub(super) fn record_gradings(
    result: &mut SubmissionResult,
    outline: &Outline,
    policy: Policy,
    grade: impl Fn(&[String], &[Outcome]) -> Result<Outcome, String>,
) {
    let mut gradings = Vec::new();
    let mut ask_grader = |group: &TestGroup, parts: &[Outcome]| {
        let outcome = grade(group.grader_arguments.as_deref().unwrap_or_default(), parts)?;
        gradings.push(Grading { group: group.name.clone(), verdict: outcome.verdict, score: outcome.score });
        Ok(outcome)
    };
    if stop_early(result, policy) && result.cases.len() == outline.cases.len() {
        let tally = test_groups::tally(outline, &result.cases, &mut ask_grader);
        mark_faults(result, tally.as_ref());
    }
    result.gradings = gradings;
}

fn mark_faults(result: &mut SubmissionResult, tally: Option<&Tally>) {
    // The first fault at a case is the cause of any further ones.
    for (index, cause) in tally.iter().flat_map(|tally| tally.faults.iter().rev()) {
        let case = &mut result.cases[*index];
        (case.verdict, case.message) = (Verdict::JudgeError, Some(cause.clone()));
    }
}

/// Fills in everything that follows from the cases. A result that lacks some gets a verdict, but no score.
pub(super) fn settle(result: &mut SubmissionResult, outline: &Outline, policy: Policy) {
    let is_whole = result.cases.len() == outline.cases.len();
    let is_finished = stop_early(result, policy) && is_whole;
    let can_be_graded = is_finished && !result.cases.iter().any(|case| case.verdict == Verdict::JudgeError);
    let mut recall = |group: &TestGroup, _: &[Outcome]| match result.gradings.iter().find(|it| it.group == group.name) {
        Some(&Grading { verdict, score, .. }) => Ok(Outcome { verdict, score }),
        None if can_be_graded => Err("the saved run does not hold what the grader said of this group".to_owned()),
        None => Ok(Outcome::NOT_RUN),
    };
    let tally = test_groups::tally(outline, &result.cases, &mut recall).filter(|_| is_whole);
    mark_faults(result, tally.as_ref());
    let first_failure = result.cases.iter().map(|case| case.verdict).find(|verdict| verdict.is_failure());
    let breaks_a_rule = !result.broken_rules.is_empty();
    let first_failure = first_failure.or((breaks_a_rule && is_finished).then_some(Verdict::WrongAnswer));
    result.verdict = first_failure.unwrap_or(if is_finished { Verdict::Accepted } else { Verdict::Skipped });
    let is_graded = is_finished && !result.has_judge_error();
    if let Some(verdict) = tally.as_ref().and_then(|tally| tally.rejection).filter(|_| is_graded) {
        let note = "every case is accepted, but the problem's grader rejects the submission".to_owned();
        if result.verdict == Verdict::Accepted && !result.notes.contains(&note) {
            result.notes.push(note);
        }
        result.verdict = verdict;
    }

    let mut totals = vec![Total::default(); outline.groups.len()];
    for (index, case) in outline.cases.iter().enumerate() {
        totals[case.group].add(case.points, result.cases.get(index));
    }
    for (total, group) in totals.iter_mut().zip(&outline.groups) {
        if let (Scoring::Deduct, Some(points)) = (group.scoring, group.points) {
            (total.worth, total.earned) = (points, (points - (total.worth - total.earned)).max(0.0));
        }
    }
    let earned: Vec<f64> = match &tally {
        Some(tally) => test_groups::by_group(outline, &tally.shares),
        None => totals.iter().zip(&outline.groups).map(|(total, group)| total.score(group.scoring)).collect(),
    };
    let groups = outline.groups.iter().zip(&totals).zip(&earned).map(|((group, total), &earned)| GroupScore {
        name: group.name.clone(),
        score: is_graded.then(|| rounded_score(earned)),
        max_score: rounded_score(total.worth),
    });
    result.groups = groups.collect();
    let out_of = outline.stated_max_score();
    result.max_score = rounded_score(out_of.unwrap_or_else(|| totals.iter().map(|total| total.worth).sum()));
    let earned: f64 = earned.iter().sum();
    result.rule_penalty = (is_graded && breaks_a_rule).then(|| rounded_score(outline.rule_penalty.of(earned)));
    result.score = is_graded.then(|| rounded_score(earned - result.rule_penalty.unwrap_or(0.0)).max(0.0));
    result.auto_score = result.score;

    let lacks_library = result.cases.iter().any(|case| case.lacks_library)
        || result.verdict == Verdict::CompileError
            && result.message.as_deref().is_some_and(verdict::names_missing_library);
    let review =
        Review::new(ReviewKind::MissingLibrary, "it needs a library or a file that is not on the grading machine");
    result.set_review(review, lacks_library);
    let is_unchecked = result.cases.iter().any(|case| case.details().is_memory_unchecked);
    let review = Review::new(ReviewKind::MemoryCheck, "not every case could be run again to look for memory errors");
    result.set_review(review, is_unchecked);
    let is_guessed = result.cases.iter().any(|case| case.details().is_checker_guessed);
    let doubt = "the interactor wrote to its output file, which was compared with `expected` if the case has one; \
                 state a `checker`, such as `tokens` or `none`";
    result.set_review(Review::new(ReviewKind::Checker, doubt), is_guessed);

    let is_met = is_graded && expected_results::settle(result, outline, tally.as_ref());
    adjust::apply(result);
    result.passed = result.is_skipped_example() || is_met || reaches_pass_mark(result, policy);
}

/// Applies a result's overrides anew, and leaves what its cases gave as it is.
pub(super) fn settle_overrides(result: &mut SubmissionResult, policy: Policy) {
    adjust::apply(result);
    if policy.fail_under.is_some() && result.expectation.is_none() {
        let is_met = result.auto_score.is_some() && result.verdict == result.expected_verdict;
        result.passed = is_met || reaches_pass_mark(result, policy);
    }
}

fn reaches_pass_mark(result: &SubmissionResult, policy: Policy) -> bool {
    let reaches = |(score, percent): (f64, f64)| {
        percent == 0.0 || result.max_score > 0.0 && rounded_score(score / result.max_score * 100.0) >= percent
    };
    result.broken_rules.is_empty() && result.score.zip(policy.fail_under).is_some_and(reaches)
}

/// Skips the cases past an early stop, and says whether all the others were judged.
fn stop_early(result: &mut SubmissionResult, policy: Policy) -> bool {
    let mut cutoff = Cutoff::new(if result.message.is_some() { Policy::default() } else { policy });
    let mut is_finished = true;
    for (index, case) in result.cases.iter_mut().enumerate() {
        match cutoff.excludes(index) {
            Some(reason) => *case = CaseResult::new(&case.name, Verdict::Skipped, Some(reason)),
            None => {
                cutoff.note(index, case.verdict);
                is_finished &= case.verdict != Verdict::Skipped;
            }
        }
    }
    is_finished
}

#[derive(Clone)]
struct Total {
    worth: f64,
    earned: f64,
    /// The smallest share of its worth that any case earned.
    least_share: f64,
}

impl Default for Total {
    fn default() -> Self {
        Self { worth: 0.0, earned: 0.0, least_share: 1.0 }
    }
}

impl Total {
    fn add(&mut self, worth: f64, result: Option<&CaseResult>) {
        let share = result.map_or(0.0, |result| result.share_of(worth));
        *self = Self {
            worth: self.worth + worth,
            earned: self.earned + worth * share,
            least_share: self.least_share.min(share),
        };
    }

    fn score(&self, scoring: Scoring) -> f64 {
        match scoring {
            Scoring::Each | Scoring::Deduct => self.earned,
            Scoring::All => self.worth * self.least_share,
        }
    }
}
