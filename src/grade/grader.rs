//! A legacy package's own grader, which makes a group's verdict and score from those of its parts.
//!
//! It runs where results are collected, and never on a worker. What it says is saved with each result, so that scoring
//! needs nothing but the saved run.

use std::collections::HashMap;
use std::sync::Mutex;

use super::Context;
use super::score::Outcome;
use super::tool::{Tool, USUAL_TIME};
use crate::model::{Problem, Verdict};
use crate::sync::lock;
use crate::text;

/// The grader's arguments and its input.
type Question = (Vec<String>, String);

pub(super) struct Grader<'w> {
    tool: Tool<'w>,
    /// Many submissions have the same results in a group, and these must get the same grade.
    answers: Mutex<HashMap<Question, Result<Outcome, String>>>,
}

impl<'w> Grader<'w> {
    pub fn of(context: &'w Context, problem: &'w Problem) -> Option<Self> {
        let program = problem.grader()?;
        Some(Self { tool: Tool::new(context, "grader", program, USUAL_TIME), answers: Mutex::default() })
    }

    /// The error is the message of a judge error.
    pub fn grade(&self, arguments: &[String], parts: &[Outcome]) -> Result<Outcome, String> {
        let input = parts.iter().map(|part| format!("{} {}\n", code(part.verdict), part.score)).collect();
        let question = (arguments.to_vec(), input);
        let answers = || lock(&self.answers);
        let known = answers().get(&question).cloned();
        let Outcome { verdict, score } = known.unwrap_or_else(|| {
            let answer = self.run(&question);
            answers().entry(question).or_insert(answer).clone()
        })?;
        // A part that failed with this code has the more exact verdict, such as MLE for RTE.
        let verdict = parts.iter().map(|part| part.verdict).find(|&own| code(own) == code(verdict)).unwrap_or(verdict);
        Ok(Outcome { verdict, score })
    }

    fn run(&self, (arguments, input): &Question) -> Result<Outcome, String> {
        let execution = self.tool.run(arguments, input.as_bytes()).map_err(|error| error.to_string())?;
        if !execution.succeeded() {
            return Err(self.tool.failure(&execution, "").to_string());
        }
        parse(&execution.stdout).ok_or_else(|| {
            let printed = text::excerpt(execution.stdout.trim_ascii(), 2, 80);
            let remark = format!("it should print a verdict and a score of 0 or more, like `AC 12.5`, not `{printed}`");
            self.tool.failure(&execution, &remark).to_string()
        })
    }
}

/// The format tells a grader of only four verdicts.
fn code(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "AC",
        Verdict::TimeLimitExceeded => "TLE",
        Verdict::RunTimeError | Verdict::MemoryLimitExceeded => "RTE",
        _ => "WA",
    }
}

fn parse(output: &[u8]) -> Option<Outcome> {
    let words: Vec<_> = std::str::from_utf8(output).ok()?.split_ascii_whitespace().collect();
    let [code, score] = words[..] else { return None };
    let score = score.parse().ok().filter(|score: &f64| score.is_finite())?;
    let verdict = match code {
        "AC" => return (score >= 0.0).then_some(Outcome { verdict: Verdict::Accepted, score }),
        "WA" => Verdict::WrongAnswer,
        "TLE" => Verdict::TimeLimitExceeded,
        "RTE" => Verdict::RunTimeError,
        _ => return None,
    };
    // The format ignores the score that comes with a rejection.
    Some(Outcome { verdict, score: 0.0 })
}
