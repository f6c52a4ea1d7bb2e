//! The teacher's decisions, under the keys of the overrides file, and the changes that they make to a score.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{LateRule, is_default};

/// The part of the overrides file that is about one student. Each result has its own, so runs merge freely.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Overrides {
    /// The rule for the whole class.
    #[serde(skip_serializing_if = "is_default")]
    pub late: LateRule,
    #[serde(skip_serializing_if = "is_default")]
    pub student: StudentOverrides,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StudentOverrides {
    #[serde(flatten)]
    pub for_all: Override,
    /// By id. It also has problems that were not graded, so that the teacher's page can save them again.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub problems: BTreeMap<String, Override>,
    /// The others in a team, as a gradebook names them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<String>,
}

/// What the teacher decided about a student's work on one problem, or on all.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Override {
    #[serde(flatten)]
    pub stated: Stated,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub late: Option<Late>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub adjust: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The digest of the hand-in that this was decided for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub work: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Late {
    Excused,
    /// In place of the same keys in the class's rule.
    #[serde(untagged)]
    Rule(LateRule),
}

/// What the teacher has decided about a program, and is not to be guessed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stated {
    /// A file or a Java class. After a `:` may come `main`, the function or a class, to say how the file starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
    /// A language's id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<String>,
}

/// A stated entry as its file, and what follows the `:`.
pub fn split_entry(entry: &str) -> (&str, Option<&str>) {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    entry.rsplit_once(':').filter(|(_, name)| is_name(name)).map_or((entry, None), |(file, name)| (file, Some(name)))
}

/// One step from the tests' score to the final grade.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Adjustment {
    /// `late`, `adjust` or `score`. Text, so that a run with a kind from a later release still opens.
    pub kind: String,
    /// What it adds to the score. Negative for a deduction.
    pub points: f64,
    pub reason: String,
}

impl Overrides {
    /// What holds for one problem: the keys under its id, and then the student's other keys.
    pub fn on(&self, problem: &str) -> Override {
        let all = self.student.for_all.clone();
        let Some(own) = self.student.problems.get(problem).cloned() else { return all };
        Override {
            stated: Stated {
                entry: own.stated.entry.or(all.stated.entry),
                language: own.stated.language.or(all.stated.language),
                encoding: own.stated.encoding.or(all.stated.encoding),
            },
            late: match (own.late, all.late) {
                (Some(Late::Rule(own)), Some(Late::Rule(all))) => Some(Late::Rule(own.over(&all))),
                (own, all) => own.or(all),
            },
            score: own.score.or(all.score),
            adjust: own.adjust.or(all.adjust),
            note: own.note.or(all.note),
            work: own.work.or(all.work),
        }
    }

    /// The rule that the student's work on one problem is held to, unless it is excused.
    pub fn late_rule(&self, problem: &str) -> LateRule {
        match self.on(problem).late {
            Some(Late::Rule(own)) => own.over(&self.late),
            _ => self.late.clone(),
        }
    }
}

impl Override {
    /// Whether it judges the work itself, and so may no longer hold for other work.
    pub fn is_about_the_work(&self) -> bool {
        self.score.is_some() || self.adjust.is_some() || self.note.is_some() || self.stated.entry.is_some()
    }
}
