//! The cases under `data`, and the `testdata.yaml` files that say how they are compared and scored.
//!
//! Cases keep their order, since a submission's verdict is that of its first failure. A package runs its samples
//! first, so only leading cases can be samples, and any other visible case is a secret one with full feedback.

use std::collections::BTreeSet;
use std::ops::Range;

use serde_yaml::{Mapping, Value};

use super::comparison;
use super::metadata::{map, number, yaml};
use super::validators::OutputValidator;
use crate::error::{Error, Result};
use crate::export::draft::Draft;
use crate::export::file_names;
use crate::grade::Judge;
use crate::model::units::{KIB, rounded_score};
use crate::model::{Case, CaseResult, Checker, Outline, Problem, Scoring, Verdict};
use crate::text;

/// A statement shows every sample whole.
const LARGEST_SAMPLE: usize = KIB as usize;
const MOST_SAMPLES: usize = 10;
const SLACK: f64 = 1e-9;

pub struct Layout {
    pub is_scoring: bool,
    /// How many of the first cases are samples. Where they earn points, they are among the secret cases too.
    samples: usize,
    sample_flags: Vec<String>,
    groups: Vec<Group>,
}

struct Group {
    name: String,
    is_all_or_nothing: bool,
    batches: Vec<Batch>,
}

/// Cases in a row that are compared and scored alike. problemtools takes such settings only for a whole folder.
struct Batch {
    cases: Range<usize>,
    flags: Vec<String>,
    /// What an accepted case scores.
    score: f64,
}

/// The greatest score of a folder.
#[derive(Clone, Copy, Default)]
struct Maximum {
    exact: f64,
    /// As the default grader comes to it, which rounds every folder's score to six decimals.
    graded: f64,
}

impl Maximum {
    fn of(parts: impl Iterator<Item = Self>, is_least: bool) -> Self {
        let join = |a: f64, b: f64| if is_least { a.min(b) } else { a + b };
        let all = parts.reduce(|a, b| Self { exact: join(a.exact, b.exact), graded: join(a.graded, b.graded) });
        all.map(|all| Self { graded: rounded_score(all.graded), ..all }).unwrap_or_default()
    }

    fn range(self) -> Value {
        format!("0 {}", self.graded.max(rounded_score(self.exact))).into()
    }
}

/// The way of scoring that gives the same as a group's `deduct`, if one does.
pub fn deduction_as_sum_or_all(outline: &Outline, group: usize) -> Option<Scoring> {
    let Some(points) = outline.groups[group].points else { return Some(Scoring::Each) };
    let mut costs = outline.cases.iter().filter(|case| case.group == group).map(|case| case.points);
    if (costs.clone().sum::<f64>() - points).abs() < SLACK {
        Some(Scoring::Each)
    } else {
        costs.all(|cost| cost >= points).then_some(Scoring::All)
    }
}

impl Layout {
    pub fn of(judge: &Judge<'_>, validator: OutputValidator, gives_credit: bool) -> Result<Self> {
        let (problem, outline) = (judge.problem, &judge.outline);
        let is_scoring =
            gives_credit || problem.groups.iter().any(|group| group.points.is_some() || group.scoring == Scoring::All);
        let flags = |index: usize, points| validator.flags(&problem.rules, &problem.cases[index], points);
        let sample_flags = flags(0, is_scoring.then_some((0.0, 0.0)));
        let samples = count_samples(judge)?;
        let mut groups = Vec::new();
        let mut next = if is_scoring { 0 } else { samples };
        for cases in outline.cases[next..].chunk_by(|a, b| a.group == b.group) {
            let (place, own) = (cases[0].group, &outline.groups[cases[0].group]);
            let (is_all_or_nothing, whole) = match own.scoring {
                // Each case deducts its own loss, and no aggregation of a package adds up losses.
                Scoring::Deduct if gives_credit && deduction_as_sum_or_all(outline, place) == Some(Scoring::All) => {
                    let cause =
                        format!("a package cannot express `scoring: deduct` with partial credit, in `{}`", own.name);
                    return Err(Error::input(cause).at(&problem.path));
                }
                Scoring::Deduct => {
                    (deduction_as_sum_or_all(outline, place) == Some(Scoring::All), own.points.unwrap_or_default())
                }
                // Adding up equal shares leaves an error in the last digit.
                scoring => (scoring == Scoring::All, rounded_sum(cases.iter().map(|case| case.points))),
            };
            let mut batches: Vec<Batch> = Vec::new();
            for (index, case) in (next..).zip(cases) {
                let score = if is_all_or_nothing { whole } else { case.points };
                let flags = flags(index, is_scoring.then_some((case.points, score)));
                match batches.last_mut().filter(|last| last.flags == flags && last.score == score) {
                    Some(last) => last.cases.end += 1,
                    None => batches.push(Batch { cases: index..index + 1, flags, score }),
                }
            }
            groups.push(Group { name: own.name.clone(), is_all_or_nothing, batches });
            next += cases.len();
        }
        Ok(Self { is_scoring, samples, sample_flags, groups })
    }

    /// Whether the package's grader accepts a submission with these results. A scoring package must accept any that
    /// earns points, since other judges give a rejected one none.
    pub fn accepts(&self, results: &[CaseResult]) -> bool {
        let is_accepted = |result: &CaseResult| result.verdict == Verdict::Accepted;
        let accepts_group = |group: &Group| {
            let mut own = group.batches.iter().flat_map(|batch| &results[batch.cases.clone()]);
            if group.is_all_or_nothing { own.all(is_accepted) } else { own.any(is_accepted) }
        };
        if self.is_scoring { self.groups.iter().any(accepts_group) } else { results.iter().all(is_accepted) }
    }

    pub fn write(&self, judge: &Judge<'_>, draft: &mut Draft, notes: &mut Vec<String>) -> Result<()> {
        let mut writer = Writer { layout: self, judge, draft, unfinished: BTreeSet::new() };
        if self.samples > 0 {
            writer.batch(
                "data/sample",
                &Batch { cases: 0..self.samples, flags: self.sample_flags.clone(), score: 0.0 },
                false,
            )?;
        }
        let most = match &self.groups[..] {
            [only] if only.name.is_empty() => writer.group("data/secret", only)?,
            groups => {
                let write = |(index, group): (usize, &Group)| {
                    let name = writer.name(index, groups.len(), &group.name, "cases");
                    writer.group(&format!("data/secret/{name}"), group)
                };
                let parts = groups.iter().enumerate().map(write).collect::<Result<Vec<_>>>()?;
                writer.folder_of_folders("data/secret", parts, false)?
            }
        };
        // `on_reject` also tells a reader that the package is graded by these older keys.
        let root = map([
            ("on_reject", Some(if self.is_scoring { "continue" } else { "break" }.into())),
            ("grader_flags", self.is_scoring.then(|| "first_error ignore_sample".into())),
            ("range", self.is_scoring.then(|| most.range())),
        ]);
        writer.settings("data", &root)?;
        if !writer.unfinished.is_empty() {
            notes.push(format!(
                "the format asks for a line break at the end of a file; adding one could change a verdict, so \
                 these have none: {}",
                text::short_list(writer.unfinished)
            ));
        }
        let cases = &judge.problem.cases[self.samples..];
        let visible = cases.iter().filter(|case| !case.hidden).count();
        if visible > 0 {
            notes.push(format!(
                "data/secret has {} with `full_feedback`; a judge that lacks that key hides them",
                text::count(visible, "visible case")
            ));
        }
        Ok(())
    }
}

/// A case's name without its group's.
pub fn own_name<'a>(problem: &Problem, case: &'a Case) -> &'a str {
    case.name.strip_prefix(&format!("{}/", problem.groups[case.group].name)).unwrap_or(&case.name)
}

fn rounded_sum(points: impl Iterator<Item = f64>) -> f64 {
    let sum: f64 = points.sum();
    if (rounded_score(sum) - sum).abs() < SLACK { rounded_score(sum) } else { sum }
}

/// The first cases of the first group, for as long as they are visible, small and compared alike.
fn count_samples(judge: &Judge<'_>) -> Result<usize> {
    let (rules, cases) = (&judge.problem.rules, &judge.problem.cases);
    // Such a case's input is not what a program reads, so a statement must not show it as that.
    if matches!(rules.checker, Checker::Interactor(_)) || rules.passes.is_some() || rules.is_output_only {
        return Ok(0);
    }
    // The format demands a secret case.
    let most = MOST_SAMPLES.min(cases.len() - 1);
    for (index, case) in cases.iter().enumerate().take(most) {
        let is_like_first = case.group == cases[0].group && case.checker == cases[0].checker;
        if case.hidden || !is_like_first || judge.inputs.test(index)?.size() > LARGEST_SAMPLE {
            return Ok(index);
        }
    }
    Ok(most)
}

struct Writer<'a> {
    layout: &'a Layout,
    judge: &'a Judge<'a>,
    draft: &'a mut Draft,
    /// The files that do not end with a line break.
    unfinished: BTreeSet<String>,
}

impl Writer<'_> {
    /// The name of a case or a group. An output-only problem keeps its own, since students' files are named after them.
    fn name(&self, index: usize, count: usize, own: &str, otherwise: &str) -> String {
        match self.judge.problem.rules.is_output_only && !own.is_empty() {
            true => own.to_owned(),
            false => file_names::numbered(index, count, &file_names::stem(own, otherwise)),
        }
    }

    fn group(&mut self, folder: &str, group: &Group) -> Result<Maximum> {
        let (batches, is_least) = (&group.batches, group.is_all_or_nothing);
        if let [only] = &batches[..] {
            return self.batch(folder, only, is_least);
        }
        let write = |(index, batch)| {
            self.batch(&format!("{folder}/{}", file_names::numbered(index, batches.len(), "part")), batch, is_least)
        };
        let parts = batches.iter().enumerate().map(write).collect::<Result<_>>()?;
        self.folder_of_folders(folder, parts, is_least)
    }

    fn folder_of_folders(&mut self, folder: &str, parts: Vec<Maximum>, is_least: bool) -> Result<Maximum> {
        let most = Maximum::of(parts.into_iter(), is_least);
        self.settings(folder, &self.scoring(most, is_least, None)).map(|()| most)
    }

    fn batch(&mut self, folder: &str, batch: &Batch, is_least: bool) -> Result<Maximum> {
        batch.cases.clone().try_for_each(|index| self.case(folder, index))?;
        let most =
            Maximum::of(batch.cases.clone().map(|_| Maximum { exact: batch.score, graded: batch.score }), is_least);
        let mut settings =
            map([("output_validator_flags", (!batch.flags.is_empty()).then(|| batch.flags.join(" ").into()))]);
        settings.extend(self.scoring(most, is_least, Some(batch.score)));
        self.settings(folder, &settings).map(|()| most)
    }

    /// A folder inherits these keys, so each states them all.
    fn scoring(&self, most: Maximum, is_least: bool, accept_score: Option<f64>) -> Mapping {
        let (on_reject, flags) = if is_least {
            ("break", "first_error min")
        } else {
            ("continue", "first_error accept_if_any_accepted sum")
        };
        let keys = [
            ("on_reject", Some(on_reject.into())),
            ("grader_flags", Some(flags.into())),
            ("accept_score", accept_score.map(number)),
            ("range", Some(most.range())),
        ];
        map(keys.into_iter().filter(|_| self.layout.is_scoring))
    }

    fn settings(&mut self, folder: &str, keys: &Mapping) -> Result<()> {
        if keys.is_empty() { Ok(()) } else { self.draft.write(&format!("{folder}/testdata.yaml"), yaml(keys)?) }
    }

    fn case(&mut self, folder: &str, index: usize) -> Result<()> {
        let (judge, problem) = (self.judge, self.judge.problem);
        judge.context.check_cancelled()?;
        let (case, test) = (&problem.cases[index], judge.inputs.test(index)?);
        let stem = self.name(index, problem.cases.len(), own_name(problem, case), "case");
        let is_unfinished = |bytes: &[u8]| bytes.last().is_some_and(|&byte| byte != b'\n');
        let mut answer = text::as_unix_text(test.answer());
        if is_unfinished(&answer) && comparison::ignores_last_line_break(judge.checker(&test)) {
            answer.to_mut().push(b'\n');
        }
        for (extension, bytes) in [("in", &**test.stdin()), ("ans", &answer)] {
            let name = format!("{stem}.{extension}");
            self.unfinished.extend(is_unfinished(bytes).then(|| name.clone()));
            self.draft.write(&format!("{folder}/{name}"), bytes)?;
        }
        let is_shown = !case.hidden && folder.starts_with("data/secret");
        let keys =
            map([("full_feedback", is_shown.then(|| true.into())), ("hint", case.hint.clone().map(Value::from))]);
        if keys.is_empty() { Ok(()) } else { self.draft.write(&format!("{folder}/{stem}.yaml"), yaml(&keys)?) }
    }
}
