//! A run made fit to show.

use std::collections::{HashMap, HashSet};
use std::ops::Deref;

use crate::model::{
    BrokenRule, CaseOutline, CaseResult, Outline, Preview, Run, Similarity, SourceFile, Student, SubmissionResult,
    Verdict,
};
use crate::text;

/// A copy of a run in which no text holds a control character and no name a line break.
#[derive(Debug)]
pub struct Shown {
    run: Run,
    concealed: bool,
}

impl Deref for Shown {
    type Target = Run;

    fn deref(&self) -> &Run {
        &self.run
    }
}

/// A shown run that holds nothing of a hidden case but its name, its verdict and its points, no
/// message that a checker wrote for judges, and nothing of who shares code.
#[derive(Debug)]
pub struct Concealed(Shown);

impl Deref for Concealed {
    type Target = Shown;

    fn deref(&self) -> &Shown {
        &self.0
    }
}

impl Shown {
    pub fn new(run: &Run) -> Self {
        let mut run = run.clone();
        [&mut run.sandbox, &mut run.sandbox_layers].into_iter().for_each(escape_name);
        run.notes.iter_mut().for_each(escape_text);
        run.similar.iter_mut().for_each(escape_similarity);
        for problem in &mut run.problems {
            [&mut problem.id, &mut problem.name].into_iter().for_each(escape_name);
            problem.groups.iter_mut().for_each(|group| escape_name(&mut group.name));
            problem.known_mistakes.iter_mut().for_each(|mistake| escape_name(&mut mistake.name));
            for case in &mut problem.cases {
                escape_name(&mut case.name);
                case.input.iter_mut().for_each(escape_preview);
            }
        }
        for result in &mut run.results {
            [&mut result.problem, &mut result.submission, &mut result.language].into_iter().for_each(escape_name);
            result.message.iter_mut().chain(&mut result.warnings).chain(&mut result.notes).for_each(escape_text);
            result.review.iter_mut().flat_map(|it| [&mut it.kind, &mut it.message]).for_each(escape_name);
            if let Some(program) = &mut result.program {
                let details = program.function.iter_mut().chain(&mut program.build).chain(&mut program.variant);
                details.chain(&mut program.files).chain([&mut program.entry]).for_each(escape_name);
            }
            result.broken_rules.iter_mut().flat_map(BrokenRule::texts_mut).for_each(escape_name);
            result.cases.iter_mut().for_each(escape_case);
            result.groups.iter_mut().for_each(|group| escape_name(&mut group.name));
            result.student.iter_mut().flat_map(Student::texts_mut).for_each(escape_name);
            let changes = result.adjustments.iter_mut().flat_map(|it| [&mut it.kind, &mut it.reason]);
            changes.chain(&mut result.note).for_each(|words| *words = text::prose(words));
            // `overrides` stays as it is: no report shows it, and the teacher's page must save it again unchanged.
            result.hand_in.iter_mut().for_each(|hand_in| escape_name(&mut hand_in.digest));
            result.source.iter_mut().for_each(escape_source);
            for machine in &mut result.machines {
                [&mut machine.host, &mut machine.toolchain, &mut machine.sandbox].into_iter().for_each(escape_name);
            }
            if let Some(found) = &mut result.counterexample {
                found.result.name = "smallest failing input found".into();
                escape_case(&mut found.result);
                escape_preview(&mut found.input);
            }
        }
        Self { run, concealed: false }
    }

    /// Even a time or an exit code can spell out an input, so a hidden case's result is made anew.
    ///
    /// The patterns name every field, so that a new one does not compile until it is known to be safe or is cleared.
    pub fn conceal(mut self) -> Concealed {
        let Run {
            problems,
            results,
            schema: _,
            sandbox: _,
            sandbox_layers: _,
            notes: _,
            interrupted: _,
            policy: _,
            shard: _,
            similar,
        } = &mut self.run;
        similar.clear();
        let mut visible: HashMap<&str, HashSet<&str>> = HashMap::new();
        for Outline {
            id,
            cases,
            name: _,
            time_limit_ms: _,
            memory_limit_kib: _,
            groups: _,
            known_mistakes: _,
            rule_penalty: _,
        } in problems
        {
            for CaseOutline { name, hidden, input, group: _, points: _ } in cases {
                match hidden {
                    true => *input = None,
                    false => drop(visible.entry(id).or_default().insert(name)),
                }
            }
        }
        for result in results {
            // `message` is a `NotRun`, a build never sees a case, `review` and `notes` come from file names and scores,
            // rules are about the source alone, and the search for a counterexample never reads a hidden case.
            let SubmissionResult {
                problem,
                cases,
                message: _,
                warnings: _,
                review: _,
                broken_rules: _,
                rule_penalty: _,
                notes: _,
                counterexample,
                program: _,
                submission: _,
                language: _,
                verdict: _,
                expected_verdict: _,
                score: _,
                max_score: _,
                passed: _,
                groups: _,
                gradings: _,
                expectation: _,
                student: _,
                feedback_prefix: _,
                machines: _,
                auto_score: _,
                adjustments: _,
                lateness: _,
                note: _,
                overrides: _,
                hand_in: _,
                source,
            } = result;
            // Where the layout was misread, the files that were not graded may be another student's.
            source.retain(|file| file.graded);
            cases
                .iter_mut()
                .chain(counterexample.iter_mut().map(|found| &mut found.result))
                .for_each(remove_judge_message);
            let visible = visible.get(problem.as_str());
            for case in cases.iter_mut().filter(|case| !visible.is_some_and(|names| names.contains(case.name.as_str())))
            {
                // The symptom is never shown, and mistakes are told apart by it.
                let (symptom, cached, credit) = (case.symptom.take(), case.cached, case.credit);
                *case = CaseResult { symptom, cached, credit, ..CaseResult::new(&case.name, case.verdict, None) };
            }
        }
        self.concealed = true;
        Concealed(self)
    }

    pub(super) fn is_concealed(&self) -> bool {
        self.concealed
    }
}

fn remove_judge_message(case: &mut CaseResult) {
    let Some(details) = &mut case.details else { return };
    details.judge_message = None;
    case.message = match (case.verdict, case.message.take()) {
        (_, message) if !details.is_message_private => message,
        // The judge's own words come first, and what it quotes follows a semicolon or a line break.
        (Verdict::JudgeError, message) => message.and_then(|all| Some(all.split([';', '\n']).next()?.to_owned())),
        (Verdict::Accepted, _) => None,
        _ => Some("the checker rejected the output; its message is for the teacher only".to_owned()),
    };
}

fn escape_name(name: &mut String) {
    *name = text::one_line(name.as_bytes());
}

fn escape_text(lines: &mut String) {
    *lines = text::printable(lines.as_bytes());
}

fn escape_case(case: &mut CaseResult) {
    escape_name(&mut case.name);
    case.details.iter_mut().flat_map(|details| &mut details.diffs).for_each(|diff| escape_name(&mut diff.part));
    case.texts_mut().for_each(escape_text);
}

pub(super) fn escape_similarity(found: &mut Similarity) {
    let names = found.clusters.iter_mut().flatten().chain(&mut found.too_short).chain([&mut found.problem]);
    names.chain(&mut found.notes).for_each(escape_name);
    for pair in &mut found.pairs {
        let files = pair.passages.iter_mut().flat_map(|passage| [&mut passage.a.file, &mut passage.b.file]);
        files.chain([&mut pair.a, &mut pair.b]).chain(&mut pair.same_wrong_output).for_each(escape_name);
    }
    let escaped = |(mut name, mut files): (String, Vec<SourceFile>)| {
        escape_name(&mut name);
        files.iter_mut().for_each(escape_source);
        (name, files)
    };
    found.sources = std::mem::take(&mut found.sources).into_iter().map(escaped).collect();
}

fn escape_source(file: &mut SourceFile) {
    escape_name(&mut file.name);
    escape_text(&mut file.text);
}

fn escape_preview(preview: &mut Preview) {
    escape_name(&mut preview.summary);
    escape_text(&mut preview.text);
    preview.command.iter_mut().chain(&mut preview.whole).for_each(escape_text);
    for file in &mut preview.files {
        escape_name(&mut file.summary);
        escape_text(&mut file.text);
        file.whole.iter_mut().for_each(escape_text);
    }
}
