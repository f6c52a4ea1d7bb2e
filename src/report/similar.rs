//! What every format says of submissions that share code, and the formats for programs. The words accuse nobody.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::shown;
use super::spreadsheet::{safe_cell, write_rows};
use crate::model::{SimilarPair, Similarity};
use crate::text;
use crate::text::count;

pub const CAUTION: &str = "Shared code can have many causes, such as an example from a lecture or help from the same tutor. \
                           Read the programs before you conclude anything. No score is changed.";

/// A copy in which no text holds a control character.
pub(super) fn escaped(found: &Similarity) -> Similarity {
    let mut found = found.clone();
    shown::escape_similarity(&mut found);
    found
}

/// Rounded down, so that only programs which are the same throughout have 100%.
pub(super) fn percent(score: f64) -> String {
    format!("{}%", (score * 100.0 + 1e-6).floor())
}

pub(super) fn headline(found: &Similarity) -> String {
    let archive = if found.archived > 0 { format!(" and {} from the archive", found.archived) } else { String::new() };
    let among = format!("among {}{archive}", count(found.compared, "submission"));
    match found.standing_out {
        0 if found.compared > 0 && found.too_short.len() == found.compared => {
            format!("Too short to tell: no program has enough code of its own, {among}")
        }
        0 => format!("No pair stands out {among}"),
        1 => format!("1 pair stands out {among}"),
        pairs => format!("{pairs} pairs stand out {among}"),
    }
}

/// How to read the scores, and what they leave out.
pub(super) fn remarks(found: &Similarity) -> Vec<String> {
    let threshold = percent(found.threshold);
    let mut remarks = vec![match found.usual_score {
        Some(usual) => format!(
            "In this class a submission usually shares {} with its closest match. A pair stands out if it shares {threshold} or more.",
            percent(usual)
        ),
        None => {
            format!(
                "A pair stands out if it shares {threshold} or more. With so few programs to compare, a usual solution cannot be told from a rare one."
            )
        }
    }];
    if !found.too_short.is_empty() {
        let who = text::short_list(found.too_short.iter().cloned());
        remarks.push(format!("Too short to tell, once starter code and common code are left out: {who}."));
    }
    let unlisted = found.standing_out.saturating_sub(found.pairs.iter().filter(|pair| pair.stands_out).count());
    if unlisted > 0 {
        remarks.push(format!(
            "Of the pairs that stand out, {unlisted} are not listed; `adjudge similar --top 0` lists all."
        ));
    }
    remarks
}

/// The few words that go beside a pair's score.
pub(super) fn marks(pair: &SimilarPair) -> Vec<String> {
    let marks = [(pair.stands_out, "stands out"), (pair.too_short, "too short to tell"), (pair.archived, "archive")];
    let mut marks: Vec<_> =
        marks.into_iter().filter(|(applies, _)| *applies).map(|(_, mark)| mark.to_owned()).collect();
    if !pair.same_wrong_output.is_empty() {
        marks.push(format!("same wrong output on {}", count(pair.same_wrong_output.len(), "case")));
    }
    marks
}

/// Without the source, which the reader has.
pub fn write_json(found: &Similarity, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, &Similarity { sources: BTreeMap::new(), ..found.clone() })?;
    writeln!(out)
}

pub fn write_csv(found: &Similarity, out: &mut dyn Write) -> io::Result<()> {
    let titles = ["a", "b", "score", "stands_out", "too_short", "archived"].map(str::to_owned).into();
    let row = |pair: &SimilarPair| {
        let flags = [pair.stands_out, pair.too_short, pair.archived].map(|flag| flag.to_string());
        [safe_cell(&pair.a), safe_cell(&pair.b), pair.score.to_string()].into_iter().chain(flags).collect()
    };
    write_rows([titles].into_iter().chain(found.pairs.iter().map(row)), b',', out)
}
