//! Whether a submission did what was expected of it.

use std::collections::HashMap;

use super::test_groups::{self, Outcome, SLACK, Tally};
use crate::grade::cutoff::is_decided_by_a_failure;
use crate::model::units::{rounded_score, show_number};
use crate::model::{Assessment, CaseResult, ExpectedResult, Outline, SubmissionResult, TestGroup, Verdict};

/// Says whether a scored result is as expected. Where a package's rule is broken, a note says which.
pub(super) fn settle(result: &mut SubmissionResult, outline: &Outline, tally: Option<&Tally>) -> bool {
    let Some(expectation) = result.expectation.as_ref().filter(|expectation| !expectation.expected_results.is_empty())
    else {
        return result.verdict == result.expected_verdict;
    };
    let rules = &expectation.expected_results;
    let Assessment { breach, warning, .. } = Evidence { outline, cases: &result.cases, tally }.assess(rules);
    let is_met = breach.is_none();
    // A folder such as `rejected` is named for no one verdict, and reports need one.
    if is_met && rules.iter().all(|rule| rule.required.len() != 1) {
        result.expected_verdict = result.verdict;
    }
    let note = breach.or(warning.map(|warning| format!("warning: {warning}")));
    if let Some(note) = note.filter(|note| result.ran() && !result.notes.contains(note)) {
        result.notes.push(note);
    }
    is_met
}

/// The same for a package's example that may have run on only some of the outline's cases.
pub fn assess(result: &SubmissionResult, rules: &[ExpectedResult], outline: &Outline) -> Assessment {
    let ran: HashMap<_, _> = result.cases.iter().map(|case| (&case.name, case)).collect();
    let of_case = |name: &String| match ran.get(name) {
        Some(&case) => case.clone(),
        None => CaseResult::new(name, Verdict::Skipped, None),
    };
    let cases: Vec<_> = outline.cases.iter().map(|case| of_case(&case.name)).collect();
    let mut recall = |group: &TestGroup, _: &[Outcome]| {
        let grading = result.gradings.iter().find(|grading| grading.group == group.name);
        Ok(grading.map_or(Outcome::NOT_RUN, |grading| Outcome { verdict: grading.verdict, score: grading.score }))
    };
    let tally = test_groups::tally(outline, &cases, &mut recall);
    Evidence { outline, cases: &cases, tally: tally.as_ref() }.assess(rules)
}

/// What an example did. There is a result for each of the outline's cases.
struct Evidence<'a> {
    outline: &'a Outline,
    cases: &'a [CaseResult],
    tally: Option<&'a Tally>,
}

impl Evidence<'_> {
    fn assess(&self, rules: &[ExpectedResult]) -> Assessment {
        let mut assessment = Assessment::default();
        if self.cases.iter().any(|case| case.verdict == Verdict::CompileError) {
            let is_allowed = rules.iter().any(|rule| rule.permitted.contains(&Verdict::CompileError));
            assessment.breach = (!is_allowed).then(|| "it does not compile".into());
            return assessment;
        }
        for rule in rules {
            if let Err(breach) = self.check(rule, &mut assessment) {
                return Assessment { breach: Some(breach), ..assessment };
            }
        }
        assessment
    }

    /// The error says how the rule is broken.
    fn check(&self, rule: &ExpectedResult, assessment: &mut Assessment) -> Result<(), String> {
        let covered = || self.cases.iter().enumerate().filter(|(_, case)| rule.covers(&case.name));
        for (index, case) in
            covered().filter(|(_, case)| case.verdict != Verdict::Skipped && !rule.permits(case.verdict))
        {
            let (verdict, permitted) = (case.verdict, either(&rule.permitted));
            let fault = format!("it gets {verdict} on {}, where only {permitted} is permitted", case.name);
            if !rule.ends_with_grading || !self.tally.is_some_and(|tally| tally.unreached[index]) {
                assessment.cause = case.message.clone();
                return Err(fault);
            }
            assessment.warning.get_or_insert_with(|| {
                match self.cases[..index].iter().any(|case| case.verdict.is_failure()) {
                    true => format!("{fault}, although the package's grading stops before that case"),
                    false => format!("{fault}, unless grading stops at an earlier case that was left out"),
                }
            });
        }
        let is_right = rule.scope.is_empty() && rule.permitted == [Verdict::Accepted];
        if let Some(verdict) = self.tally.and_then(|tally| tally.rejection).filter(|_| is_right) {
            return Err(format!("the package's grader gives it {verdict}, where only AC is permitted"));
        }
        let of_scope = if rule.scope.is_empty() { String::new() } else { format!(" of {}", rule.scope.join(", ")) };
        let lack = if !rule.required.is_empty() && !covered().any(|(_, case)| rule.is_met_by(case.verdict)) {
            Some(format!("it should get {} on some case{of_scope}", either(&rule.required)))
        } else {
            let message = rule.message.as_ref().filter(|_| !covered().any(|(_, case)| rule.finds_message_in(case)));
            message.map(|message| format!("the judge's message should have `{message}` on some case{of_scope}"))
        };
        // What is still asked for may lie among the cases that did not run.
        let is_whole = covered().next().is_some() && covered().all(|(_, case)| case.verdict != Verdict::Skipped);
        match lack {
            Some(lack) if is_whole => return Err(lack),
            Some(_) => assessment.is_undecided = true,
            None => {}
        }
        match self.tally.filter(|_| rule.is_about_score()) {
            Some(tally) if self.is_score_known() => return self.check_score(rule, tally),
            Some(_) => assessment.is_undecided = true,
            None => {}
        }
        Ok(())
    }

    /// Whether the cases that did not run could not have changed any score.
    fn is_score_known(&self) -> bool {
        let mut is_decided = vec![false; self.outline.groups.len()];
        self.outline.cases.iter().zip(self.cases).all(|(case, result)| {
            is_decided[case.group] |=
                result.verdict.is_failure() && is_decided_by_a_failure(&self.outline.groups[case.group]);
            result.verdict != Verdict::Skipped || is_decided[case.group]
        })
    }

    fn check_score(&self, rule: &ExpectedResult, tally: &Tally) -> Result<(), String> {
        let whole = rounded_score(tally.shares.iter().sum());
        let out_of = self.outline.stated_max_score();
        let full = rounded_score(out_of.unwrap_or_else(|| self.outline.cases.iter().map(|case| case.points).sum()));
        if rule.partial && !(tally.is_accepted && whole < full) {
            let state = if tally.is_accepted { "earns the full score" } else { "is rejected" };
            return Err(format!("it should be partly accepted, but it {state}"));
        }
        let Some([least, most]) = rule.score else { return Ok(()) };
        let of_group = |name: &'_ String| (format!(" on {name}"), tally.scores.get(name).copied().unwrap_or(0.0));
        let mut scores = rule.scope.iter().map(of_group).chain(rule.scope.is_empty().then(|| (String::new(), whole)));
        let Some((place, score)) = scores.find(|(_, score)| !(least - SLACK..=most + SLACK).contains(score)) else {
            return Ok(());
        };
        let range = if least < most { format!("from {least} to ") } else { String::new() };
        // Two decimals could make the two look the same.
        let score = if show_number(score) == show_number(most) { score.to_string() } else { show_number(score) };
        Err(format!("it scores {score}{place}, and should score {range}{most}"))
    }
}

fn either(verdicts: &[Verdict]) -> String {
    verdicts.iter().map(|verdict| verdict.code()).collect::<Vec<_>>().join(" or ")
}
