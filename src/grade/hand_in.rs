//! What a result keeps of its hand-in: the teacher's overrides, a digest, the time and the source.

use std::collections::HashSet;
use std::fs::File;
use std::path::Path;

use rayon::prelude::*;

use crate::model::units::{KIB, MIB};
use crate::model::{Candidate, Content, HandInSummary, HandedFile, SourceFile, Submission, SubmissionResult};
use crate::source::{self, Catalog, Dialect, Notebook};
use crate::submission::Assignment;

/// The most source that one result keeps, and that a whole run keeps.
const SOURCE_OF_A_RESULT: usize = 128 * KIB as usize;
const SOURCE_OF_A_RUN: usize = 64 * MIB as usize;
const FILES_OF_A_RESULT: usize = 100;

pub(super) fn record(results: &mut [SubmissionResult], assignments: &[Assignment], catalog: &Catalog) {
    // Every row gets the same share, so that the last students of a huge class do not go without.
    let rows: usize = assignments.iter().map(|assignment| assignment.submissions.len()).sum();
    let room = SOURCE_OF_A_RESULT.min(SOURCE_OF_A_RUN / rows.max(1));
    results.par_iter_mut().for_each(|result| {
        let all = assignments.iter().find(|it| it.problem.id == result.problem).map_or(&[][..], |it| &it.submissions);
        if let Ok(place) = all.binary_search_by(|submission| submission.name.cmp(&result.submission)) {
            record_one(result, &all[place], catalog, room);
        }
    });
}

fn record_one(result: &mut SubmissionResult, submission: &Submission, catalog: &Catalog, mut room: usize) {
    let candidate = submission.work.candidates().iter().find(|it| Some(it.summary()) == result.program);
    let graded = candidate.map(own_files).unwrap_or_default();
    let is_graded = |file: &&HandedFile| graded.iter().any(|&(_, path)| Some(path) == path_of(file));
    let time_of = |file: &HandedFile| file.upload.as_ref()?.time;
    let time = submission.files.iter().filter(is_graded).filter_map(time_of).max();
    let time = time.or_else(|| submission.files.iter().filter_map(time_of).max());
    result.overrides = submission.overrides.clone();
    result.hand_in = (!submission.files.is_empty()).then(|| HandInSummary {
        digest: digest_of_files(&submission.files),
        time,
        first_time: submission.files.iter().filter_map(time_of).min().filter(|&first| Some(first) < time),
        stated: submission.overrides.on(&result.problem).stated,
    });

    // To settle a doubt, the teacher needs to see what else could have been graded.
    let others = submission.files.iter().filter(|_| candidate.is_none() || !result.review.is_empty());
    let others = others
        .filter(|file| !is_graded(file) && (catalog.is_source(&file.name) || catalog.dialect_of(&file.name).is_some()));
    let others = others.filter_map(|file| Some((file.name.clone(), path_of(file)?, false)));
    let mut seen = HashSet::new();
    let all = graded.iter().map(|(name, path)| (name.clone(), *path, true)).chain(others);
    for (name, path, graded) in all.filter(|(name, ..)| seen.insert(name.clone())).take(FILES_OF_A_RESULT) {
        let dialect =
            catalog.dialect_of(&name).or_else(|| Some(catalog.called(&result.language)?.dialect).filter(|_| graded));
        let dialect = dialect.unwrap_or(Dialect::Plain);
        let start = match Notebook::at(&name, path, dialect) {
            Ok(Some(notebook)) => notebook.ok().map(|notebook| (notebook.written, false)),
            _ => source::start_of(path, room, candidate.and_then(|it| it.encoding.as_deref())),
        };
        let Some((mut text, is_longer)) = start else { continue };
        let cut = is_longer || text.len() > room;
        crate::text::shorten(&mut text, room);
        room = room.saturating_sub(text.len());
        result.source.push(SourceFile { name, syntax: dialect.name(), graded, text, cut });
    }
}

/// The student's own files in a program, the entry first, by their names in the hand-in.
fn own_files(candidate: &Candidate) -> Vec<(String, &Path)> {
    let own = candidate.used.iter().filter(|name| !candidate.provided.contains(name));
    let files = own.filter_map(|name| candidate.files.iter().find(|file| file.name == *name));
    files.map(|file| (format!("{}{}", candidate.folder, file.name), file.path.as_path())).collect()
}

fn path_of(file: &HandedFile) -> Option<&Path> {
    match &file.content {
        Content::File(path) | Content::Document(_, Some(path)) => Some(path),
        _ => None,
    }
}

/// The same for the same files, whichever download they come from.
pub fn digest_of_files(files: &[HandedFile]) -> String {
    let of_file = |file: &HandedFile| {
        let mut digest = blake3::Hasher::new();
        digest.update(file.name.as_bytes()).update(b"\0");
        // A file that cannot be read has its verdict already, and counts by its name.
        let _ =
            path_of(file).map(|path| File::open(path).and_then(|contents| digest.update_reader(contents).map(drop)));
        *digest.finalize().as_bytes()
    };
    let mut digests: Vec<_> = files.iter().map(of_file).collect();
    digests.sort_unstable();
    blake3::hash(digests.as_flattened()).to_hex()[..12].to_owned()
}
