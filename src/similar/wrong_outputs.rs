//! The wrong outputs that just two authors give. Programs that are alike and also wrong alike share more than an idea.

use std::collections::{BTreeSet, HashMap};

use crate::model::{SubmissionResult, Verdict};

/// By two authors, the lower first, the cases on which they alone give the same wrong output.
pub fn shared<'a>(
    results: impl Iterator<Item = (usize, &'a SubmissionResult)>,
) -> HashMap<(usize, usize), Vec<String>> {
    let mut givers = HashMap::<_, BTreeSet<usize>>::new();
    for (author, result) in results {
        for (place, case) in result.cases.iter().enumerate().filter(|(_, case)| case.verdict == Verdict::WrongAnswer) {
            // Printing nothing is a mistake that anyone can make alone.
            if let Some(symptom) =
                case.symptom.as_ref().filter(|symptom| **symptom != crate::grade::symptom_of_output(b""))
            {
                givers.entry((place, &case.name, symptom)).or_default().insert(author);
            }
        }
    }
    let mut found: Vec<_> = givers.into_iter().filter(|(_, authors)| authors.len() == 2).collect();
    found.sort();
    let mut by_pair = HashMap::<_, Vec<_>>::new();
    for ((_, case, _), authors) in found {
        by_pair
            .entry(authors.first().copied().zip(authors.last().copied()).unwrap_or_default())
            .or_default()
            .push(case.clone());
    }
    by_pair
}
