//! How one submission did on one problem.

use serde::{Deserialize, Serialize};

use super::{
    Adjustment, BrokenRule, CaseResult, Expectation, HandInSummary, LatePenalty, Lateness, Overrides, Preview,
    ProgramSummary, Review, SourceFile, Student, Submission, Verdict, is_default,
};

/// Stands for the digest of a hand-in with no files.
pub const NO_WORK: &str = "none";

/// The language of a submission in which no program was found.
pub const UNKNOWN_LANGUAGE: &str = "unknown";

/// How one submission did on one problem.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SubmissionResult {
    /// The problem's id.
    pub problem: String,
    /// The submission's name.
    pub submission: String,
    /// Such as `python`; `unknown` where no program was found.
    pub language: String,
    /// That of its first failing case, unless a legacy package's grader picks another. It is WA if it only broke a rule.
    pub verdict: Verdict,
    /// Accepted, unless it is an example in a folder named for another verdict.
    pub expected_verdict: Verdict,
    /// The final grade. `None` where the judge failed or did not finish: there is no grade, which is not a zero.
    pub score: Option<f64>,
    /// What the tests gave, before the teacher's overrides.
    #[serde(default)]
    pub(crate) auto_score: Option<f64>,
    /// The steps from `auto_score` to `score`.
    #[serde(default)]
    pub(crate) adjustments: Vec<Adjustment>,
    /// `None` unless the overrides have a rule for late work. The site's own mark is in `student`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) lateness: Option<Lateness>,
    /// The teacher's words for the student.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) note: Option<String>,
    /// The score for passing every case.
    pub max_score: f64,
    /// Whether it got what was expected of it, or reached the pass mark. A skipped example passes.
    #[serde(default)]
    pub(crate) passed: bool,
    /// Why no case ran: the compiler's message, a missing tool, or what was handed in instead.
    #[serde(default)]
    pub message: Option<String>,
    /// What the compiler warned of in the student's own files. Kept only where a case failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) warnings: Option<String>,
    /// `None` where no program was found, and in a run from the first release.
    #[serde(default)]
    pub(crate) program: Option<ProgramSummary>,
    /// Why the teacher should look at this grade. Empty if there is no reason to.
    #[serde(default)]
    pub(crate) review: Vec<Review>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) broken_rules: Vec<BrokenRule>,
    /// The points that those took off. `auto_score` is what is left.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) rule_penalty: Option<f64>,
    /// In the problem's order.
    pub cases: Vec<CaseResult>,
    /// In the order of the outline's groups.
    #[serde(default)]
    pub(crate) groups: Vec<GroupScore>,
    /// What a package's own grader said, from the innermost groups outwards.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) gradings: Vec<super::Grading>,
    /// Set for an example solution.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) expectation: Option<Expectation>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) student: Option<Student>,
    /// How a feedback file's path starts in the zip that the course site takes back, where it takes one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) feedback_prefix: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) notes: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) counterexample: Option<Counterexample>,
    /// Where its cases ran. More than one only in a sharded or queued run.
    #[serde(default)]
    pub(crate) machines: Vec<Machine>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) overrides: Overrides,
    /// `None` where no file was handed in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) hand_in: Option<HandInSummary>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) source: Vec<SourceFile>,
}

/// Why no case of a submission ran. These arise before any case is read, so their text holds nothing of a hidden one.
#[derive(Debug, Clone)]
pub enum NotRun {
    CompileError(String),
    /// What to install. An example solution is skipped for it, and a student gets no grade.
    MissingTool(String),
    JudgeError(String),
    Interrupted,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GroupScore {
    pub name: String,
    pub score: Option<f64>,
    pub max_score: f64,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Machine {
    pub host: String,
    pub toolchain: String,
    pub sandbox: String,
}

/// The smallest input found that a submission fails. It is never one of the hidden cases.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Counterexample {
    pub input: Preview,
    pub result: CaseResult,
}

impl SubmissionResult {
    /// A result with no cases yet.
    pub(crate) fn new(problem: &str, submission: &Submission) -> Self {
        Self {
            problem: problem.to_owned(),
            submission: submission.name.clone(),
            language: UNKNOWN_LANGUAGE.into(),
            verdict: Verdict::Skipped,
            expected_verdict: submission
                .expectation
                .as_ref()
                .map_or(Verdict::Accepted, |expectation| expectation.verdict),
            score: None,
            auto_score: None,
            adjustments: Vec::new(),
            lateness: None,
            note: None,
            max_score: 0.0,
            passed: false,
            message: None,
            warnings: None,
            program: None,
            review: submission.doubts(),
            broken_rules: Vec::new(),
            rule_penalty: None,
            cases: Vec::new(),
            groups: Vec::new(),
            gradings: Vec::new(),
            expectation: submission.expectation.clone(),
            student: submission.student.clone(),
            feedback_prefix: submission.feedback_prefix.clone(),
            notes: submission.notes.clone(),
            counterexample: None,
            machines: Vec::new(),
            overrides: Overrides::default(),
            hand_in: None,
            source: Vec::new(),
        }
    }

    /// Records why none of the cases with these names ran.
    pub(crate) fn set_not_run<'a>(&mut self, cause: NotRun, cases: impl Iterator<Item = &'a str>) {
        let (verdict, message) = match cause {
            NotRun::CompileError(message) => (Verdict::CompileError, Some(message)),
            NotRun::MissingTool(message) if self.expectation.is_some() => {
                (Verdict::Skipped, Some(format!("skipped: {message}")))
            }
            NotRun::MissingTool(message) | NotRun::JudgeError(message) => (Verdict::JudgeError, Some(message)),
            NotRun::Interrupted => (Verdict::Skipped, None),
        };
        self.message = message.map(|message| crate::text::printable(message.as_bytes()));
        // Scripts that read only the cases still find the cause, without its being repeated in each.
        let mut cause = self.message.clone();
        self.cases = cases.map(|name| CaseResult::new(name, verdict, cause.take())).collect();
    }

    /// Whether its program was built and given to the cases. If not, `message` says why.
    pub(crate) fn ran(&self) -> bool {
        self.message.is_none()
    }

    pub(crate) fn is_example(&self) -> bool {
        self.expectation.is_some() || self.expected_verdict != Verdict::Accepted
    }

    /// By the overrides if they have a rule for late work, and else by the site's mark.
    pub(crate) fn is_late(&self) -> bool {
        let is_marked_late = || self.student.as_ref().is_some_and(|student| student.late);
        self.lateness.map_or_else(is_marked_late, |lateness| lateness == Lateness::Late)
    }

    /// Whether it is an example in a language that is not installed.
    pub(crate) fn is_skipped_example(&self) -> bool {
        self.verdict == Verdict::Skipped && self.expectation.is_some() && self.message.is_some()
    }

    /// Adds a reason for review that follows from its cases, or takes it away again.
    pub(crate) fn set_review(&mut self, review: Review, applies: bool) {
        self.review.retain(|other| *other != review);
        self.review.extend((applies && self.expectation.is_none()).then_some(review));
    }

    pub(crate) fn has_judge_error(&self) -> bool {
        self.verdict == Verdict::JudgeError || self.cases.iter().any(|case| case.verdict == Verdict::JudgeError)
    }

    /// Whether the judge failed, and the teacher has set no score in its place.
    pub(crate) fn is_ungraded_by_judge_error(&self) -> bool {
        self.has_judge_error() && self.score.is_none()
    }

    /// Whether plainly no program came: an empty folder, or only a PDF. Its verdict is CE.
    pub(crate) fn is_nothing_handed_in(&self) -> bool {
        let is_unread = |review: &Review| review.is(super::ReviewKind::NotRead);
        self.verdict == Verdict::CompileError && self.language == UNKNOWN_LANGUAGE && !self.review.iter().any(is_unread)
    }

    /// What an override's `work` is compared with. `None` in a run from a release that kept no digest.
    pub(crate) fn work_digest(&self) -> Option<&str> {
        let digest = self.hand_in.as_ref().map(|hand_in| hand_in.digest.as_str());
        digest.or(self.is_nothing_handed_in().then_some(NO_WORK))
    }

    /// What its lateness costs unless it is excused. `None` if it is on time.
    pub(crate) fn late_penalty(&self) -> Option<LatePenalty> {
        let time = self.hand_in.as_ref().and_then(|hand_in| hand_in.time);
        let is_marked_late = self.student.as_ref().is_some_and(|student| student.late);
        self.overrides.late_rule(&self.problem).penalty_for(time, is_marked_late)
    }

    /// A digest that is equal for submissions that fail the same cases in the same way.
    /// `None` for one that did not run, failed nothing, or met a judge error.
    pub(crate) fn pattern(&self) -> Option<String> {
        if self.message.is_some() || self.has_judge_error() || !self.cases.iter().any(|case| case.verdict.is_failure())
        {
            return None;
        }
        let mut digest = blake3::Hasher::new();
        for case in self.cases.iter().filter(|case| case.verdict.is_failure()) {
            digest.update(format!("{:?}", (&case.name, case.verdict, &case.symptom)).as_bytes());
        }
        Some(digest.finalize().to_hex()[..16].to_owned())
    }
}
