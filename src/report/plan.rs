//! What `adjudge plan` shows: the program that each student would be graded on.

use std::io::{self, Write};

use serde::Serialize;

use crate::model::UNKNOWN_LANGUAGE;
use crate::model::{
    Likelihood, Marks, Problem, ProgramSummary, Review, ReviewKind, Submission, Work, could_be_the_program,
};

#[derive(Serialize)]
pub struct Plan {
    pub results: Vec<Planned>,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct Planned {
    pub problem: String,
    pub submission: String,
    pub language: String,
    /// The likeliest candidate.
    pub program: Option<ProgramSummary>,
    /// What is graded too if that misses full marks.
    pub alternatives: Vec<ProgramSummary>,
    pub review: Vec<Review>,
    pub notes: Vec<String>,
    /// Why there is no program.
    pub message: Option<String>,
}

impl Planned {
    pub fn of(problem: &Problem, submission: &Submission) -> Self {
        let mut planned = Self {
            problem: problem.id.clone(),
            submission: submission.name.clone(),
            language: UNKNOWN_LANGUAGE.into(),
            program: None,
            alternatives: Vec::new(),
            review: submission.doubts(),
            notes: submission.notes.clone(),
            message: None,
        };
        match &submission.work {
            Work::Reference => planned.message = Some("the problem's own reference".into()),
            Work::Missing(cause) | Work::Unusable(cause) | Work::Unreachable(cause) => {
                planned.message = Some(cause.clone());
            }
            Work::Program(resolution) => {
                let (likeliest, others) = (&resolution.candidates[0], &resolution.candidates[1..]);
                let rivals: Vec<_> = resolution.rivals().collect();
                if !rivals.is_empty() {
                    let candidates = could_be_the_program([likeliest].into_iter().chain(rivals));
                    planned.review.push(Review::new(ReviewKind::EntryPoint, format!("{candidates}; the best counts")));
                }
                let (notes, review) = resolution.explain(0, Marks::Partial);
                planned.notes.extend(notes);
                planned.review.extend(review);
                (planned.language, planned.program) = (likeliest.language.clone(), Some(likeliest.summary()));
                planned.alternatives =
                    others.iter().filter(|it| it.likelihood < Likelihood::LastResort).map(|it| it.summary()).collect();
            }
        }
        planned
    }
}

pub fn write_json(plan: &Plan, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, plan)?;
    writeln!(out)
}
