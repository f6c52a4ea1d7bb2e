//! The code that students were given, which counts for nothing.

use std::collections::HashSet;

use super::code::{self, Code};
use super::fingerprints;
use crate::model::HandedFile;
use crate::source::Catalog;

pub struct Starter {
    pub hashes: HashSet<u64>,
    /// The names that it uses and leaves to a library or to the students to define.
    pub asked_for: HashSet<u32>,
}

impl Starter {
    pub fn read(files: &[HandedFile], catalog: &Catalog) -> Self {
        // One by one, since the limit on a submission's size is not meant for all that a teacher hands out.
        let codes: Vec<_> = code::of_files(files, catalog).chunks(1).map(|file| Code::read(file, catalog)).collect();
        let tokens = || codes.iter().flat_map(|code| &code.files).map(|(_, tokens)| tokens);
        // What does nothing in the starter code may well do something once a student has filled it in.
        let both: Vec<_> = tokens().flat_map(|tokens| [&*tokens.all, &*tokens.effective]).collect();
        // File by file, since a student may hand in one without the other that defines its names.
        let asked_for = tokens().flat_map(|tokens| fingerprints::borrowed_names(&[&tokens.all])).collect();
        Self { hashes: fingerprints::of(&both, &asked_for).iter().map(|it| it.hash).collect(), asked_for }
    }
}
