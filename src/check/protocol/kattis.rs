//! The protocol of Kattis packages: exit codes 42 and 43, and files in a feedback folder.

use super::{CheckerResult, FeedbackFiles, NextPass, brief, leading_number};
use crate::model::{Credit, PackageFormat, Rules};
use crate::text;

const NEXT_PASS: &str = "nextpass.in";
const SCORE: &str = "score.txt";
const MULTIPLIER: &str = "score_multiplier.txt";

pub fn decision(rules: &Rules, code: i32, stderr: &[u8], mut feedback: FeedbackFiles) -> Result<CheckerResult, String> {
    let is_accepted = match code {
        42 | 43 => code == 42,
        _ => return Err("the kattis protocol has 42 to accept and 43 to reject".into()),
    };
    let next_input = feedback.remove(NEXT_PASS);
    match next_input {
        Some(_) if !is_accepted && rules.passes.is_some() => {
            return Err(format!("it wrote {NEXT_PASS} and also rejected the output"));
        }
        Some(_) if is_accepted && rules.passes.is_none() => {
            return Err(format!("it wrote {NEXT_PASS}, and the problem is not stated to have several passes"));
        }
        _ => {}
    }
    let has_score = [SCORE, MULTIPLIER].into_iter().find(|&name| feedback.contains_key(name));
    if let Some(name) = has_score.filter(|_| !is_accepted && rules.package_format == Some(PackageFormat::Newer)) {
        return Err(format!("it rejected the output, and left a {name}, which only an accepted one may have"));
    }
    let written = |name: &str| feedback.get(name).map(Vec::as_slice).filter(|text| !text.trim_ascii().is_empty());
    let for_judges = written("judgemessage.txt");
    let (message, is_message_private) = match (written("teammessage.txt"), for_judges) {
        (Some(for_teams), _) => (for_teams, false),
        (None, Some(for_judges)) => (for_judges, true),
        // The format means stderr for debugging. In adjudge's own problems it is the simplest way to tell a student.
        (None, None) => (stderr, rules.package_format.is_some() && !stderr.trim_ascii().is_empty()),
    };
    Ok(CheckerResult {
        is_accepted,
        credit: if is_accepted { credit(&feedback)? } else { None },
        message: brief(message),
        is_message_private,
        judge_message: for_judges.map(|text| text::excerpt(text.trim_ascii(), 40, 400)),
        next_pass: next_input.filter(|_| is_accepted).map(|input| NextPass { input, feedback }),
    })
}

fn credit(feedback: &FeedbackFiles) -> Result<Option<Credit>, String> {
    Ok(match (feedback.get(SCORE), feedback.get(MULTIPLIER)) {
        (None, None) => None,
        (Some(_), Some(_)) => return Err(format!("it wrote both {SCORE} and {MULTIPLIER}")),
        (Some(text), None) => {
            Some(Credit::Points(leading_number(text).ok_or(format!("its {SCORE} holds no number of points"))?))
        }
        (None, Some(text)) => {
            let fraction = leading_number(text).filter(|&fraction| fraction <= 1.0);
            Some(Credit::Fraction(fraction.ok_or(format!("its {MULTIPLIER} holds no number from 0 to 1"))?))
        }
    })
}
