//! Gives everyone one row for each problem, under a name that nobody else has.

use std::collections::{HashMap, HashSet};

use crate::intake::HandIn;
use crate::model::{Review, ReviewKind, Site, Student, Submission, Work};
use crate::names;

/// Canvas names a group's files after the group and any one of its members, who may differ between assignments.
const SPLIT_GROUP: &str = "another row of this name has work for this problem; if the two are one Canvas group, \
                           grade each assignment's download by itself";

/// Moodle numbers its participants afresh for each assignment, so only a name that is one person's can join two.
const UNJOINED: &str = "this Moodle participant has no name, or a namesake, so their work on the other problems cannot \
                        be found and they have no total; grade each assignment's download by itself";

struct Row {
    name: String,
    /// The argument that it came from, unless that is its name.
    class: String,
    student: Option<Student>,
    is_sample: bool,
    by_problem: Vec<Option<Submission>>,
    /// For each problem, where its submission came from.
    origins: Vec<Origin>,
}

#[derive(Clone)]
struct Origin {
    class: String,
    /// The course site's number for the newest upload, or zero.
    upload: u64,
    /// The place of its hand-in among all.
    hand_in: usize,
}

impl Row {
    /// Takes further work of the same student. The newest program wins, and without numbers the later argument's.
    fn merge(&mut self, origin: &Origin, by_problem: Vec<Option<Submission>>) {
        let rank = |(submission, origin): &(Submission, Origin)| {
            (!matches!(submission.work, Work::Missing(_) | Work::Unusable(_)), origin.upload)
        };
        for ((slot, known), new) in self.by_problem.iter_mut().zip(&mut self.origins).zip(by_problem) {
            let Some(new) = new else { continue };
            let mut kept = (new, origin.clone());
            if let Some(mut other) = slot.take().map(|old| (old, known.clone())) {
                if rank(&other) > rank(&kept) {
                    std::mem::swap(&mut other, &mut kept);
                }
                let why = match (rank(&kept), rank(&other)) {
                    ((true, _), (false, _)) => "which has no program for this problem",
                    (a, b) if a == b => "which comes earlier on the command line",
                    _ => "which is older",
                };
                kept.0.notes.push(format!(
                    "the upload in `{}` was taken, not that in `{}`, {why}",
                    kept.1.class, other.1.class
                ));
            }
            (*slot, *known) = (Some(kept.0), kept.1);
        }
    }

    fn shares_a_problem(&self, others: &[Option<Submission>]) -> bool {
        self.by_problem.iter().zip(others).any(|(own, other)| own.is_some() && other.is_some())
    }
}

fn in_moodle(student: &Option<Student>) -> Option<&Student> {
    student.as_ref().filter(|student| student.site == Site::Moodle)
}

pub struct Rows<'a> {
    problems: &'a [&'a str],
    rows: Vec<Row>,
    /// The rows that each identity has so far.
    known: HashMap<String, Vec<usize>>,
    /// The row of each id from a course site.
    by_id: HashMap<String, usize>,
    /// The names that several participants of one Moodle assignment have.
    namesakes: HashSet<String>,
}

impl<'a> Rows<'a> {
    pub fn new(problems: &'a [&'a str], hand_ins: &[HandIn]) -> Self {
        let (mut seen, mut namesakes) = (HashSet::new(), HashSet::new());
        for hand_in in hand_ins.iter().filter(|hand_in| in_moodle(&hand_in.student).is_some()) {
            if !seen.insert((&hand_in.argument, hand_in.problem, &hand_in.name)) {
                namesakes.insert(hand_in.name.clone());
            }
        }
        Self { problems, rows: Vec::new(), known: HashMap::new(), by_id: HashMap::new(), namesakes }
    }

    /// Adds the submissions of the hand-in at `index`, to the same person's row if there is one.
    pub fn add(&mut self, index: usize, hand_in: &HandIn, by_problem: Vec<Option<Submission>>) {
        let origin = Origin { class: hand_in.argument.clone(), upload: hand_in.serial, hand_in: index };
        let id = hand_in.student.as_ref().map(Student::key);
        // One download has one name for a student. A Canvas quiz runs names into ids, so two may seem to share an id.
        let is_other = |row: &Row| {
            let is_canvas = hand_in.student.as_ref().is_some_and(|student| student.site == Site::Canvas);
            is_canvas && row.class == hand_in.argument && row.name != hand_in.name && row.shares_a_problem(&by_problem)
        };
        if let Some(&row) = id.as_ref().and_then(|id| self.by_id.get(id)).filter(|&&row| !is_other(&self.rows[row])) {
            return self.rows[row].merge(&origin, by_problem);
        }
        let identity = if hand_in.is_sample { format!("/{}", hand_in.name) } else { hand_in.identity.clone() };
        let known = self.known.entry(identity).or_default();
        let may_be_another = |row: &Row| {
            let names = in_moodle(&row.student).zip(in_moodle(&hand_in.student)).map(|(a, b)| (&a.name, &b.name));
            names.is_some_and(|(a, b)| a != b || self.namesakes.contains(a))
        };
        let is_free = |row: &Row| !row.shares_a_problem(&by_problem) && !may_be_another(row);
        let free = known.iter().filter(|&&row| is_free(&self.rows[row]));
        if let Some(&row) = free.min_by_key(|&&row| self.rows[row].name != hand_in.name) {
            self.by_id.extend(id.map(|id| (id, row)));
            let row = &mut self.rows[row];
            if row.name != hand_in.name && row.student.is_none() {
                row.name = names::stem(&row.name).to_owned();
            }
            return row.merge(&origin, by_problem);
        }
        known.push(self.rows.len());
        self.by_id.extend(id.map(|id| (id, self.rows.len())));
        let class = if hand_in.is_direct { String::new() } else { hand_in.argument.clone() };
        self.rows.push(Row {
            name: hand_in.name.clone(),
            class,
            student: hand_in.student.clone(),
            is_sample: hand_in.is_sample,
            origins: vec![origin; by_problem.len()],
            by_problem,
        });
    }

    /// For each problem its submissions, each with the place of its hand-in unless there is none.
    pub fn finish(mut self) -> Vec<Vec<(Submission, Option<usize>)>> {
        let teammates = self.possible_teammates();
        self.tell_apart(|row| Some(format!("{} ({})", row.name, row.student.as_ref()?.ids().next()?)));
        self.tell_apart(|row| Some(names::join(&row.class, &row.name)));
        let mut taken = HashSet::new();
        let mut found = vec![Vec::new(); self.problems.len()];
        for (row, teammates) in self.rows.into_iter().zip(teammates) {
            let mut name = row.name.clone();
            for number in 2.. {
                if taken.insert(name.clone()) {
                    break;
                }
                name = format!("{} ({number})", row.name);
            }
            let is_unjoined = row.by_problem.iter().any(Option::is_none)
                && in_moodle(&row.student).is_some_and(|it| it.anonymous || self.namesakes.contains(&it.name));
            for (place, (mut submission, origin)) in row.by_problem.into_iter().zip(&row.origins).enumerate() {
                let (problem, found) = (self.problems[place], &mut found[place]);
                let missing = || Submission {
                    student: row.student.clone().map(|student| Student { late: false, ..student }),
                    review: teammates
                        .contains(&place)
                        .then(|| Review::new(ReviewKind::Layout, SPLIT_GROUP))
                        .into_iter()
                        .collect(),
                    ..Submission::new(&name, Work::Missing(format!("nothing was handed in for {problem}")))
                };
                let hand_in = submission.is_some().then_some(origin.hand_in);
                if let Some(submission) = submission.as_mut().filter(|_| is_unjoined) {
                    submission.review.push(Review::new(ReviewKind::Layout, UNJOINED));
                }
                let submission = submission.or_else(|| (!row.is_sample && !is_unjoined).then(missing));
                found.extend(submission.map(|submission| (Submission { name: name.clone(), ..submission }, hand_in)));
            }
        }
        found
    }

    /// For each row, the problems that a Canvas row of the same name has work for.
    fn possible_teammates(&self) -> Vec<HashSet<usize>> {
        let is_canvas = |row: &&Row| row.student.as_ref().is_some_and(|student| student.site == Site::Canvas);
        let mut by_name: HashMap<&str, HashSet<usize>> = HashMap::new();
        for row in self.rows.iter().filter(is_canvas) {
            let with_work = (0..self.problems.len()).filter(|&problem| row.by_problem[problem].is_some());
            by_name.entry(&row.name).or_default().extend(with_work);
        }
        self.rows.iter().map(|row| by_name.get(&*row.name).cloned().unwrap_or_default()).collect()
    }

    /// Gives rows that share a name their `longer` names, where those differ.
    fn tell_apart(&mut self, longer: impl Fn(&Row) -> Option<String>) {
        let mut choices: HashMap<String, HashSet<Option<String>>> = HashMap::new();
        for row in &self.rows {
            choices.entry(row.name.clone()).or_default().insert(longer(row));
        }
        for row in &mut self.rows {
            if let Some(name) = longer(row).filter(|_| choices[&row.name].len() > 1) {
                row.name = name;
            }
        }
    }
}
