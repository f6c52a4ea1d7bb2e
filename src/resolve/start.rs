//! One place where a program could start.

use super::links::Parts;
use crate::model::{Builder, Likelihood};
use crate::source::File;

pub struct Start {
    pub file: usize,
    pub language: String,
    pub way: Way,
    pub parts: Parts,
    pub likelihood: Likelihood,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Way {
    /// With the Java class, where it is stated.
    Main(Option<String>),
    Function(String),
    /// With the build file.
    Project(usize, Builder),
    Executable,
    /// Expressions use what it defines.
    Library,
}

/// What speaks for a start, from the least to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// It runs, but reads nothing.
    Runs,
    HasFunction,
    ReadsInput,
}

impl Start {
    /// Equal for two starts that are the same program, as a folder and its own zip are.
    pub fn identity(&self, files: &[&File]) -> impl std::hash::Hash + Eq + use<> {
        let content = |&index: &usize| match files[index].facts.digest {
            digest if digest == [0; 32] => Err(index),
            digest => Ok(digest),
        };
        // Scripts run the same whichever source led to them.
        let contents =
            self.parts.used.iter().map(content).filter(|_| !matches!(self.way, Way::Project(_, Builder::Scripts)));
        (self.way.clone(), self.language.clone(), contents.collect::<Vec<_>>())
    }
}
