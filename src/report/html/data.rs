//! The data from which the teacher's page builds its grids and its view of a student. `scripts/data.js` has its types.

use std::collections::{HashMap, HashSet};

use askama::Template;
use rayon::prelude::*;
use serde::Serialize;

use super::decisions::Decisions;
use super::parts::{Block, Input, Outcome, Status};
use super::source::Source;
use super::verdict_filter::{self, Choice};
use crate::model::{CaseResult, LateRule, Site, Student as SiteStudent, SubmissionResult, Verdict};
use crate::report::findings::Finding;
use crate::report::phrases::{figures, slowest, standing};
use crate::report::roster::{Roster, StudentWork};
use crate::report::section::Section;
use crate::report::{Shown, adjustments};

/// Fields named `html` or `source`, and the `outcomes`, are markup from the templates, with all text escaped already.
#[derive(Serialize)]
struct Data<'a> {
    /// Of the next two, by which a tab tells that another has opened a newer report.
    digest: String,
    /// The rule for the whole class.
    late: LateRule,
    students: Vec<Student<'a>>,
    problems: Vec<Grid<'a>>,
}

#[derive(Serialize)]
struct Student<'a> {
    name: &'a str,
    /// What the saved overrides call the student.
    key: &'a str,
    /// The name on the course site.
    alias: &'a str,
    ids: Vec<&'a str>,
    #[serde(flatten)]
    decisions: Decisions<'a>,
}

#[derive(Serialize)]
pub struct Grid<'a> {
    id: &'a str,
    title: &'a str,
    cases: Vec<Case<'a>>,
    rows: Vec<Row<'a>>,
    /// Each once, since many students fail alike.
    outcomes: Vec<String>,
}

#[derive(Serialize)]
struct Case<'a> {
    name: &'a str,
    hidden: bool,
    /// Whether a group begins here.
    first: bool,
    html: String,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    verdict: String,
    /// The choices of the verdict filter that show it.
    filters: Vec<String>,
    score: Option<f64>,
    /// What the tests gave.
    auto: Option<f64>,
    max: f64,
    /// The steps from `auto` to `score`, or nothing.
    steps: String,
    /// The percentage that its lateness costs unless it is excused. `None` if it is on time.
    penalty: Option<f64>,
    digest: Option<&'a str>,
    ms: f64,
    time: String,
    standing: String,
    findings: Vec<usize>,
    html: String,
    source: String,
    cells: Vec<Cell>,
}

/// The verdict, what the run used, an index into the outcomes, and 1 if the verdict was a near thing.
#[derive(Serialize)]
struct Cell(Verdict, String, usize, u8);

#[derive(Template)]
#[template(path = "submission.html")]
struct Overview<'a> {
    result: &'a SubmissionResult,
    smallest: Option<Block<'a>>,
}

/// JSON that is safe inside a `script` element.
pub fn json(run: &Shown, problems: Vec<Grid>) -> askama::Result<String> {
    let mut rules = run.results.iter().map(|result| &result.overrides.late);
    let late = rules.next().filter(|&first| rules.all(|rule| rule == first)).cloned().unwrap_or_default();
    let roster = Roster::of(run);
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for work in &roster.entries {
        let ids = work.handed_in().filter_map(|result| result.student.as_ref()).flat_map(SiteStudent::ids);
        ids.chain([work.name]).collect::<HashSet<_>>().into_iter().for_each(|key| *uses.entry(key).or_default() += 1);
    }
    let students: Vec<_> = roster.entries.iter().map(|work| student(work, &late, &uses)).collect();
    let digest = blake3::hash(to_json(&(&late, &students))?.as_bytes()).to_hex().to_string();
    let json = to_json(&Data { digest, late, students, problems })?;
    // Only these two can end the element, or change where it ends.
    Ok(json.replace("</", "<\\/").replace("<!", "\\u003c!"))
}

fn to_json(value: &impl Serialize) -> askama::Result<String> {
    serde_json::to_string(value).map_err(askama::Error::custom)
}

/// `uses` counts the rows that have each name or id.
fn student<'a>(work: &StudentWork<'a>, late: &LateRule, uses: &HashMap<&str, usize>) -> Student<'a> {
    // An id is better than a row's name, which changes when a namesake hands in. But Moodle's ids hold for one
    // assignment only, and one with an escape in it is not the id that the export has.
    let site = work.student().filter(|student| student.site != Site::Moodle);
    let id = site.and_then(|student| student.ids().filter(|id| uses[id] == 1 && !id.contains('\\')).last());
    Student {
        name: work.name,
        key: id.unwrap_or(work.name),
        alias: work.student().map_or("", |student| &student.name),
        ids: work.student().into_iter().flat_map(SiteStudent::ids).collect(),
        decisions: Decisions::of(work, late),
    }
}

impl<'a> Grid<'a> {
    pub fn new(section: &Section<'a>, findings: &[Finding]) -> askama::Result<Self> {
        let mut findings_of: HashMap<&str, Vec<usize>> = HashMap::new();
        for (place, finding) in findings.iter().enumerate() {
            finding.members.iter().for_each(|member| findings_of.entry(&member.submission).or_default().push(place));
        }
        let rows = section.results.par_iter().map(|result| row(section, result));
        let mut rows: Vec<_> = rows.collect::<askama::Result<_>>()?;
        let mut outcomes = HashMap::from([(String::new(), 0)]);
        for (row, &result) in rows.iter_mut().zip(&section.results) {
            row.findings = findings_of.remove(row.name).unwrap_or_default();
            let cases = section.aligned(result).into_iter();
            row.cells = cases.map(|case| cell(result, case, &mut outcomes)).collect::<askama::Result<_>>()?;
        }
        let mut outcomes: Vec<_> = outcomes.into_iter().collect();
        outcomes.sort_unstable_by_key(|&(_, place)| place);
        let outcomes = outcomes.into_iter().map(|(html, _)| html).collect();
        Ok(Self { id: &section.problem.id, title: section.title(), cases: cases(section)?, rows, outcomes })
    }
}

fn cases<'a>(section: &Section<'a>) -> askama::Result<Vec<Case<'a>>> {
    let (mut cases, outlines) = (Vec::new(), &section.problem.cases);
    for (place, case) in outlines.iter().enumerate() {
        let html = case.input.as_ref().map(|input| Input::new(input).render()).transpose()?.unwrap_or_default();
        let first = place == 0 || outlines[place - 1].group != case.group;
        cases.push(Case { name: &case.name, hidden: case.hidden, first, html });
    }
    Ok(cases)
}

/// All of a row but its findings and cells.
fn row<'a>(section: &Section<'a>, result: &'a SubmissionResult) -> askama::Result<Row<'a>> {
    let smallest = result.counterexample.as_ref().and_then(|_| section.failures(result).first().copied());
    Ok(Row {
        name: &result.submission,
        verdict: Status::of(result).code(),
        filters: verdict_filter::choices_for(result).into_iter().map(Choice::code).collect(),
        score: result.score,
        auto: result.auto_score,
        max: result.max_score,
        steps: adjustments::one_line(&adjustments::steps(result)),
        penalty: result.late_penalty().map(|penalty| penalty.percent),
        digest: result.work_digest(),
        ms: result.cases.iter().map(|case| case.cpu_ms).fold(0.0, f64::max),
        time: slowest(result),
        standing: standing(result),
        findings: Vec::new(),
        html: Overview { result, smallest: smallest.map(Block::new) }.render()?,
        source: Source::new(section, result).map(|source| source.render()).transpose()?.unwrap_or_default(),
        cells: Vec::new(),
    })
}

fn cell(
    result: &SubmissionResult,
    case: Option<&CaseResult>,
    outcomes: &mut HashMap<String, usize>,
) -> askama::Result<Cell> {
    let Some(case) = case.filter(|_| !result.is_nothing_handed_in()) else {
        return Ok(Cell(Verdict::Skipped, String::new(), 0, 0));
    };
    let html = Outcome { case, warnings: result.warnings.as_deref().filter(|_| case.verdict.is_failure()) }.render()?;
    let next = outcomes.len();
    Ok(Cell(case.verdict, figures(case), *outcomes.entry(html).or_insert(next), u8::from(case.close || case.rerun)))
}
