//! Completes a package's groups once all its cases are known, and checks them against each other.

use std::path::Path;

use super::scoring::Scheme;
use crate::model::units::show_number;
use crate::model::{Acceptance, Aggregation, Case, CheckerScore, Group, Problem, TestGroup, is_within};
use crate::problem::findings::Findings;

pub const USUAL_MAX_SCORE: f64 = 100.0;
const UNBOUNDED: &str = "and unbounded scores are not supported";

/// `root` is the package's `data`.
pub fn complete(problem: &mut Problem, scheme: Scheme, root: &Path, findings: &mut Findings) {
    let Problem { groups, cases, .. } = problem;
    if !scheme.is_scoring {
        return share_equally(groups, cases, scheme);
    }
    for (index, Group { name, test_groups, .. }) in groups.iter().enumerate() {
        let place = root.join(name);
        for required in test_groups.iter().flat_map(|group| &group.requires).filter(|name| *name != "sample") {
            match groups[..index].iter().find(|group| group.name == *required) {
                None => {
                    findings.fault(&place, format_args!("`require_pass` names `{required}`, which is no earlier group"))
                }
                Some(group) if !is_pass_fail(group) => findings.warn(
                    &place,
                    format_args!(
                        "`require_pass` names `{required}`, which should have `score_aggregation: pass-fail`; \
                         it counts as passed if all its cases are accepted"
                    ),
                ),
                Some(_) => {}
            }
        }
    }
    if scheme.is_nested {
        return check_bounds(groups, root, findings);
    }
    let mut sizes = vec![0.0; groups.len()];
    cases.iter().for_each(|case| sizes[case.group] += 1.0);
    score_cases(groups, &sizes, root, findings);
    check_secret(groups, root, findings);
}

fn is_pass_fail(group: &Group) -> bool {
    group.test_groups.last().is_some_and(|own| own.aggregation == Aggregation::PassFail)
}

/// The format gives a pass-fail problem no score. Its cases share the points, as in any problem that states none.
fn share_equally(groups: &mut [Group], cases: &[Case], scheme: Scheme) {
    let secret = cases.iter().filter(|case| is_within(&case.name, "secret")).count();
    let root = groups.first().and_then(|group| group.test_groups.first());
    let ignores_sample = scheme.is_nested && secret > 0 && root.is_some_and(|root| root.ignores_sample);
    let counted = if ignores_sample { secret } else { cases.len() };
    let usual = TestGroup { accept_score: USUAL_MAX_SCORE / counted as f64, ignores_sample, ..TestGroup::default() };
    for Group { test_groups, .. } in groups {
        // Legacy groups still decide the verdict, and which cases a contest judge would run.
        let kept = |group: &TestGroup| TestGroup {
            name: group.name.clone(),
            stops_at_rejection: group.stops_at_rejection,
            rejection: group.rejection,
            scores_every_case: true,
            ..usual.clone()
        };
        *test_groups = if scheme.is_nested { test_groups.iter().map(kept).collect() } else { vec![usual.clone()] };
    }
}

/// Where a program gives the score, only a `range` says what the best one is.
fn check_bounds(groups: &[Group], root: &Path, findings: &mut Findings) {
    for Group { name, test_groups, .. } in groups {
        if is_within(name, "sample") && test_groups.first().is_some_and(|root| root.ignores_sample) {
            continue;
        }
        let mut unbounded = test_groups.iter().take_while(|group| group.max_score.is_none());
        let is_scored_by_program = |group: &&TestGroup| {
            group.grader_arguments.is_some() || group.name == *name && group.checker_score == CheckerScore::Required
        };
        if let Some(group) = unbounded.find(is_scored_by_program) {
            findings.fault(&root.join(&group.name), format_args!("has no `range` with an upper end, {UNBOUNDED}"));
        }
    }
}

/// Gives the cases of a 2025-09 package their worth. `sizes` has the number of cases in each group.
fn score_cases(groups: &mut [Group], sizes: &[f64], root: &Path, findings: &mut Findings) {
    let has_subgroups = groups.iter().any(|group| group.name.starts_with("secret/"));
    for (Group { name, test_groups, .. }, size) in groups.iter_mut().zip(sizes) {
        let place = root.join(&name);
        let [_, secret, ..] = &mut test_groups[..] else { continue };
        if secret.name != "secret" {
            continue;
        }
        // This version has no verdict for a whole: whatever earns a part of the score is partly accepted.
        let is_all_or_nothing = secret.aggregation == Aggregation::PassFail;
        secret.acceptance = if is_all_or_nothing { Acceptance::All } else { Acceptance::Any };
        if name == "secret" && has_subgroups {
            findings.fault(&place, "holds both cases and groups, which a scoring problem must not");
        }
        if test_groups.len() > 3 {
            findings.warn(&place, "is a group within a group, which version 2025-09 does not allow");
        }
        for group in test_groups.iter().skip(1).filter(|group| group.max_score.is_none()) {
            if group.name == *name || group.aggregation == Aggregation::PassFail {
                findings.fault(&root.join(&group.name), format_args!("has no number for `max_score`, {UNBOUNDED}"));
            }
        }
        let Some(own) = test_groups.last_mut() else { continue };
        let most = own.max_score.unwrap_or_default();
        own.accept_score = if own.aggregation == Aggregation::Sum { most / size } else { most };
        if own.aggregation != Aggregation::PassFail {
            own.checker_score = CheckerScore::Optional;
            if is_all_or_nothing {
                findings.warn(&place, "its `score_aggregation` has no effect, as that of `secret` is `pass-fail`");
            }
        }
    }
}

/// A 2025-09 package is out of the `max_score` of `secret`, whatever its groups add up to.
fn check_secret(groups: &mut [Group], root: &Path, findings: &mut Findings) {
    let in_secret =
        || groups.iter().map(|group| &group.test_groups).filter(|it| it.len() > 1 && it[1].name == "secret");
    let Some((most, aggregation)) = in_secret().find_map(|it| Some((it[1].max_score?, it[1].aggregation))) else {
        return;
    };
    let mut parts: Vec<_> = in_secret().filter_map(|it| it.get(2)).collect();
    parts.dedup_by_key(|part| &part.name);
    let maxima: Option<Vec<f64>> = parts.iter().map(|part| part.max_score).collect();
    let best = maxima.and_then(|maxima| match aggregation {
        Aggregation::Sum => maxima.into_iter().reduce(|a, b| a + b),
        Aggregation::Min => maxima.into_iter().reduce(f64::min),
        _ => None,
    });
    if let Some(best) = best.filter(|best| (best - most).abs() > 1e-6) {
        let outcome = if best < most { "nobody can get full marks" } else { "a higher score is a judge error" };
        let (best, most) = (show_number(best), show_number(most));
        let cause = format!("is out of {most}, and its groups give up to {best}, so {outcome}");
        findings.warn(&root.join("secret"), format_args!("{cause}; set `max_score: {best}` in its test_group.yaml"));
    }
    groups.iter_mut().filter_map(|group| group.test_groups.first_mut()).for_each(|whole| whole.out_of = Some(most));
}
