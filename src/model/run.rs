//! A finished run: what the JSON report holds, and all that any other report reads.

use serde::{Deserialize, Deserializer, Serialize};

use super::{
    Adjustment, BrokenRule, Expectation, Group, HandInSummary, LatePenalty, Lateness, Overrides, Penalty, Preview,
    ProgramSummary, Review, Similarity, SourceFile, Student, Submission, Verdict, is_default,
};

/// The version of the JSON report that this release writes.
pub const SCHEMA: u32 = 1;

/// Stands for the digest of a hand-in with no files.
pub const NO_WORK: &str = "none";

/// The results of grading some submissions on some problems.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Run {
    pub(crate) schema: u32,
    /// The confinement used: `namespaces`, `landlock`, `seccomp` or `off`.
    pub sandbox: String,
    /// Every layer in force, such as `namespaces + landlock + seccomp`.
    #[serde(default)]
    pub(crate) sandbox_layers: String,
    /// Sorted by problem and submission.
    pub results: Vec<SubmissionResult>,
    #[serde(default)]
    pub(crate) problems: Vec<Outline>,
    /// For the teacher: warnings, and files that were passed over.
    #[serde(default)]
    pub(crate) notes: Vec<String>,
    #[serde(default)]
    pub(crate) interrupted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) policy: Policy,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) shard: Option<Share>,
    /// One for each problem, where shared code was looked for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) similar: Vec<Similarity>,
}

/// The teacher's choices that turn case verdicts into a submission's outcome.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Policy {
    /// A percentage that also counts as a pass.
    pub fail_under: Option<f64>,
    /// Skip a submission's cases after its first failure.
    pub fail_fast: bool,
    /// Skip a submission's cases after this many timeouts.
    pub max_timeouts: Option<usize>,
}

/// Which part of a larger run this is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    /// From 1.
    pub index: usize,
    pub count: usize,
    /// A digest of the whole plan, equal in all its shards.
    pub plan: String,
}

/// What reports need to know of a problem.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    pub id: String,
    pub name: String,
    pub time_limit_ms: f64,
    pub memory_limit_kib: u64,
    pub groups: Vec<Group>,
    pub cases: Vec<CaseOutline>,
    /// The problem's wrong example solutions, to name students' mistakes after.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub known_mistakes: Vec<KnownMistake>,
    /// What breaking a rule costs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rule_penalty: Penalty,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct CaseOutline {
    pub name: String,
    pub group: usize,
    pub hidden: bool,
    /// What the case is worth on its own, or its equal share of an all-or-nothing group.
    pub points: f64,
    /// Kept only for a case that some submission failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input: Option<Preview>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct KnownMistake {
    pub name: String,
    /// The example's [`SubmissionResult::pattern`].
    pub pattern: String,
}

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

/// How one submission did on one case. All its text is safe to print.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CaseResult {
    /// The case's name, after its group's.
    pub name: String,
    /// The outcome.
    pub verdict: Verdict,
    /// User and system time.
    pub cpu_ms: f64,
    /// Time by the clock.
    pub wall_ms: f64,
    /// Peak resident memory.
    pub memory_kib: u64,
    /// Whether it comes from an earlier run.
    pub cached: bool,
    /// The cause of a failure, in words.
    pub message: Option<String>,
    /// For a wrong answer: lines that start with `-` (expected), `+` (printed), a space or `@@`.
    pub diff: Option<String>,
    /// The end of a failing run's stderr.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) stderr: Option<String>,
    /// Kept apart, because a run holds many results and few of them have any.
    #[serde(flatten, deserialize_with = "details_if_any")]
    pub(crate) details: Option<Box<FailureDetails>>,
    /// The time or memory came near its limit, on either side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) close: bool,
    /// It timed out narrowly or on a busy machine, and these figures are from a second run, alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) rerun: bool,
    /// It failed for a module or library that this machine lacks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) lacks_library: bool,
    /// It was stopped by the wall clock. That may be the machine's doing, so such a result is never cached.
    #[serde(skip)]
    pub(crate) is_wall_timeout: bool,
    /// A digest of the wrong output, equal for students who printed the same.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) symptom: Option<String>,
    /// What a checker program awarded, where it gave more than a yes or no.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) credit: Option<Credit>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct FailureDetails {
    /// A diff for stderr and for each expected file, where they are wrong.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub diffs: Vec<PartDiff>,
    /// The end of what a program had printed when it crashed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stdout: Option<String>,
    /// A failing run's output with its typed input, as a terminal would show them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dialogue: Option<String>,
    /// The teacher's words for a student who fails this case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// The line of a unit test at which it failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub test_line: Option<SourceLine>,
    /// The student's line at which an exception or a memory error arose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub student_line: Option<SourceLine>,
    /// What a sanitizer found, in a sentence. A case that passed may have one too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub memory_error: Option<String>,
    /// Memory errors were to be looked for, and the run for that could not be made or finished.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_memory_unchecked: bool,
    /// What a checker program wrote to judgemessage.txt, up to a limit. A case that passed may have it too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub judge_message: Option<String>,
    /// The result's `message` was written for judges, so students get neither it nor `judge_message`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_message_private: bool,
    /// An interactor wrote to its output file, and the problem does not say how that is judged.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_checker_guessed: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SourceLine {
    /// Such as `list.c:12`.
    pub place: String,
    pub text: String,
}

fn details_if_any<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Box<FailureDetails>>, D::Error> {
    FailureDetails::deserialize(deserializer).map(|details| (!is_default(&details)).then(|| Box::new(details)))
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PartDiff {
    /// `stderr`, or a file's name.
    pub part: String,
    pub diff: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Credit {
    Points(f64),
    /// Of what the case is worth, from 0 to 1.
    Fraction(f64),
}

impl CaseResult {
    /// A result with no figures, as for a case that did not run.
    pub(crate) fn new(name: &str, verdict: Verdict, message: Option<String>) -> Self {
        Self {
            name: name.to_owned(),
            verdict,
            cpu_ms: 0.0,
            wall_ms: 0.0,
            memory_kib: 0,
            cached: false,
            message,
            diff: None,
            stderr: None,
            details: None,
            close: false,
            rerun: false,
            lacks_library: false,
            is_wall_timeout: false,
            symptom: None,
            credit: None,
        }
    }

    pub(crate) fn details(&self) -> &FailureDetails {
        static NONE: FailureDetails = FailureDetails {
            diffs: Vec::new(),
            stdout: None,
            dialogue: None,
            hint: None,
            test_line: None,
            student_line: None,
            memory_error: None,
            is_memory_unchecked: false,
            judge_message: None,
            is_message_private: false,
            is_checker_guessed: false,
        };
        self.details.as_deref().unwrap_or(&NONE)
    }

    pub(crate) fn details_mut(&mut self) -> &mut FailureDetails {
        self.details.get_or_insert_default()
    }

    /// All its text that may quote a program or the problem, apart from its name.
    pub(crate) fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let details = self.details.iter_mut().flat_map(|details| {
            let FailureDetails {
                diffs,
                stdout,
                dialogue,
                hint,
                test_line,
                student_line,
                memory_error,
                judge_message,
                is_memory_unchecked: _,
                is_message_private: _,
                is_checker_guessed: _,
            } = &mut **details;
            let lines = [test_line, student_line].into_iter().flatten().flat_map(|it| [&mut it.place, &mut it.text]);
            let diffs = diffs.iter_mut().flat_map(|it| [&mut it.part, &mut it.diff]);
            [stdout, dialogue, hint, memory_error, judge_message].into_iter().flatten().chain(diffs).chain(lines)
        });
        [&mut self.message, &mut self.diff, &mut self.stderr].into_iter().flatten().chain(details)
    }
}

impl SubmissionResult {
    /// A result with no cases yet.
    pub(crate) fn new(problem: &str, submission: &Submission) -> Self {
        Self {
            problem: problem.to_owned(),
            submission: submission.name.clone(),
            language: "unknown".into(),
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
        self.verdict == Verdict::CompileError && self.language == "unknown" && !self.review.iter().any(is_unread)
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

impl Run {
    /// Whether nothing was graded, which is never a pass.
    pub(crate) fn is_empty(&self) -> bool {
        self.results.iter().all(SubmissionResult::is_skipped_example)
    }

    /// Whether the run finished and every submission got what was expected of it.
    pub fn passed(&self) -> bool {
        !self.interrupted && !self.is_empty() && self.results.iter().all(|result| result.passed)
    }
}
