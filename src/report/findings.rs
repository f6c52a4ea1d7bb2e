//! Submissions that went wrong in the same way, so that a teacher reads each mistake once.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::failure::Failure;
use super::rules;
use super::section::Section;
use crate::model::{SubmissionResult, Verdict};
use crate::text::count;
use crate::text::list;

/// In the order in which they need attention.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    JudgeError,
    /// An example that did not get the verdict that its folder names.
    Surprise,
    Mistake,
    BrokenRule,
    /// In a case that passed.
    MemoryError,
    /// Nothing could be built.
    Unbuilt,
    /// An example that failed as it should.
    Expected,
    /// An example that this machine cannot run.
    Skipped,
}

pub struct Finding<'a> {
    pub kind: Kind,
    /// The wrong example solution that fails alike.
    pub known: Option<&'a str>,
    /// Never empty.
    pub members: Vec<&'a SubmissionResult>,
}

/// A problem's findings by kind, the most common first.
pub fn find<'a>(section: &Section<'a>) -> Vec<Finding<'a>> {
    let mut places = HashMap::new();
    let mut findings: Vec<Finding> = Vec::new();
    let kinds_of = |result: &'a SubmissionResult| {
        let is_students = !result.is_example() || !result.passed;
        let rules = result.broken_rules.iter().map(|broken| &*broken.rule).collect::<Vec<_>>().join(", ");
        let rules = (!rules.is_empty() && is_students).then_some((Kind::BrokenRule, rules));
        let memory = section.memory_errors(result).first().map(|_| (Kind::MemoryError, result.submission.clone()));
        [classify(result), rules, memory].into_iter().flatten().map(move |(kind, key)| (result, kind, key))
    };
    for (result, kind, key) in section.results.iter().copied().flat_map(kinds_of) {
        let place = *places.entry((kind, key)).or_insert_with_key(|(_, key)| {
            let known = section.problem.known_mistakes.iter().find(|known| known.pattern == *key);
            let known = known.filter(|_| kind == Kind::Mistake).map(|known| known.name.as_str());
            findings.push(Finding { kind, known, members: Vec::new() });
            findings.len() - 1
        });
        findings[place].members.push(result);
    }
    findings.sort_by_key(|finding| (finding.kind, Reverse(finding.members.len())));
    findings
}

/// What went wrong, and a key that is equal where it went wrong alike.
fn classify(result: &SubmissionResult) -> Option<(Kind, String)> {
    let message = result.message.clone();
    if result.has_judge_error() {
        let case = result.cases.iter().find(|case| case.verdict == Verdict::JudgeError);
        Some((Kind::JudgeError, message.or_else(|| case.map(|case| case.name.clone())).unwrap_or_default()))
    } else if result.verdict == Verdict::Skipped {
        Some((Kind::Skipped, message?))
    } else if result.is_example() && !result.passed {
        Some((Kind::Surprise, result.submission.clone()))
    } else if result.is_example() {
        result.verdict.is_failure().then(|| (Kind::Expected, result.submission.clone()))
    } else if let Some(message) = message {
        Some((Kind::Unbuilt, message))
    } else {
        Some((Kind::Mistake, result.pattern()?))
    }
}

/// Each finding's [`Finding::what`]. Groups that would read the same are told apart by naming one member of each.
pub fn titles(findings: &[Finding]) -> Vec<String> {
    let mut uses: HashMap<String, usize> = HashMap::new();
    findings.iter().for_each(|finding| *uses.entry(finding.what()).or_default() += 1);
    let title = |finding: &Finding| match finding.what() {
        what if finding.members.len() > 1 && uses[&what] > 1 => format!("{what}, like {}", finding.sample().submission),
        what => what,
    };
    findings.iter().map(title).collect()
}

impl<'a> Finding<'a> {
    /// The member that stands for them all.
    pub fn sample(&self) -> &'a SubmissionResult {
        self.members.iter().find(|member| member.counterexample.is_some()).unwrap_or(&self.members[0])
    }

    pub fn failures(&self, section: &Section<'a>) -> Vec<Failure<'a>> {
        let mut failures = match self.kind {
            Kind::BrokenRule => Vec::new(),
            Kind::MemoryError => section.memory_errors(self.sample()),
            _ => section.failures(self.sample()),
        };
        if self.kind == Kind::JudgeError {
            failures.retain(|failure| failure.case.verdict == Verdict::JudgeError);
        }
        failures
    }

    /// What stands before the failures: why nothing ran, or which rules were broken.
    pub fn message(&self) -> Option<String> {
        let rules = matches!(self.kind, Kind::BrokenRule | Kind::Expected).then(|| rules::in_full(self.sample()));
        let whose = if self.members.len() > 1 { format!("In {}:\n", self.sample().submission) } else { String::new() };
        rules.flatten().map(|rules| whose + &rules).or_else(|| self.sample().message.clone())
    }

    pub fn names(&self, limit: usize) -> String {
        list(self.members.iter().map(|member| member.submission.as_str()), limit)
    }

    /// The one submission's name, or how many there are.
    pub fn who(&self) -> String {
        match self.members[..] {
            [only] => only.submission.clone(),
            _ => count(self.members.len(), "submission"),
        }
    }

    /// What went wrong, such as `the same mistake as wrong_answer/dfs.py` or `WA on 2 of 9 cases (a, b)`.
    pub fn what(&self) -> String {
        let sample = self.sample();
        match (self.kind, self.known) {
            (_, Some(known)) => format!("the same mistake as {known}"),
            (Kind::JudgeError, _) if self.members.iter().all(|it| it.score.is_some()) => "the judge failed".into(),
            (Kind::JudgeError, _) => "the judge failed, so there is no grade".into(),
            (Kind::Surprise, _) => format!("expected {}, got {}", sample.expected_verdict, describe(sample, 0)),
            (Kind::Mistake, _) => describe(sample, 3),
            (Kind::BrokenRule, _) => format!("broke {}", count(sample.broken_rules.len(), "rule")),
            (Kind::MemoryError, _) => "a memory error, although its case passed".into(),
            (Kind::Unbuilt, _) if sample.is_nothing_handed_in() => "nothing handed in".into(),
            (Kind::Unbuilt, _) => "nothing could be run".into(),
            (Kind::Expected, _) => format!("{}, as expected", describe(sample, 0)),
            (Kind::Skipped, _) => "skipped".into(),
        }
    }
}

/// Which verdicts a submission got on how many cases, naming up to `names` of the cases.
fn describe(result: &SubmissionResult, names: usize) -> String {
    let failed = || result.cases.iter().filter(|case| case.verdict.is_failure());
    let mut tally: BTreeMap<Verdict, usize> = BTreeMap::new();
    failed().for_each(|case| *tally.entry(case.verdict).or_default() += 1);
    if tally.is_empty() || !result.ran() {
        return result.verdict.words().into();
    }
    let parts: Vec<_> = tally.iter().map(|(verdict, cases)| format!("{} on {cases}", verdict.words())).collect();
    let counts = format!("{} of {}", parts.join(" and "), count(result.cases.len(), "case"));
    if names == 0 { counts } else { format!("{counts} ({})", list(failed().map(|case| case.name.as_str()), names)) }
}
