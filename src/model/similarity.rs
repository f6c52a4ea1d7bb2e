//! Which submissions share code, and the evidence. It is for the teacher alone, and never changes a score.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{SourceFile, is_default};

/// What was found among the submissions for one problem.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Similarity {
    /// Empty where no problem was named.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub problem: String,
    /// The most alike first.
    pub pairs: Vec<SimilarPair>,
    /// Three or more submissions that pairs which stand out join, the largest group first.
    pub clusters: Vec<Vec<String>>,
    /// How many submissions of the class have source.
    pub compared: usize,
    /// The same for the archive.
    pub archived: usize,
    /// The median, over the class, of the score with the closest other submission. `None` for too small a class.
    pub usual_score: Option<f64>,
    /// The score from which a pair stands out.
    pub threshold: f64,
    /// How many pairs do, whether or not they are listed.
    pub standing_out: usize,
    /// The submissions with too little code of their own to tell anything.
    pub too_short: Vec<String>,
    pub notes: Vec<String>,
    /// By the name of each submission that has passages.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub sources: BTreeMap<String, Vec<SourceFile>>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SimilarPair {
    pub a: String,
    pub b: String,
    /// From 0 to 1: how much of the smaller one's own code is in the other, with rare code counting for more.
    pub score: f64,
    pub stands_out: bool,
    /// They have or share so little code of their own that it could be alike by chance.
    pub too_short: bool,
    /// `b` is from the archive.
    pub archived: bool,
    /// The cases on which both give one wrong output that nobody else gives.
    #[serde(skip_serializing_if = "is_default")]
    pub same_wrong_output: Vec<String>,
    /// In the order of `a`'s files and lines. Only the first pairs have them.
    pub passages: Vec<Passage>,
}

/// A stretch of code that both have.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    pub a: Lines,
    pub b: Lines,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lines {
    pub file: String,
    /// From 1.
    pub first: u32,
    pub last: u32,
}
