//! From the scored pairs to what the teacher is shown.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use rayon::prelude::*;

use super::code::{self, Code};
use super::index::{Entry, Index, LEAST_FINGERPRINTS, Match};
use super::starter::Starter;
use super::{Comparison, Member, anonymous, passages, standing, wrong_outputs};
use crate::model::{SimilarPair, Similarity};
use crate::text;
use crate::text::natural_order;

/// Unless a number is asked for, at least this many pairs are listed, to show what does not stand out.
const FEWEST_LISTED: usize = 20;
/// Where many have copied, little stands out. So pairs with this score are listed whatever the class is like.
const ALWAYS_LISTED: f64 = 0.5;
/// Only this many are shown side by side, and unless a number is asked for no more are listed.
const MOST_SHOWN: usize = 200;

pub(super) struct Evidence<'a> {
    pub comparison: &'a Comparison<'a>,
    /// In the order of `entries`.
    pub members: &'a [Member<'a>],
    pub entries: &'a [Entry],
    pub index: &'a Index<'a>,
    pub starter: &'a Starter,
}

fn rounded(score: f64) -> f64 {
    (score * 10_000.0).round() / 10_000.0
}

impl Evidence<'_> {
    pub fn gather(&self) -> Similarity {
        let (matches, count) = (self.index.matches(), self.entries.len());
        let class = || (0..count).filter(|&entry| !self.entries[entry].is_archived);
        let mut closest = vec![0.0_f64; count];
        matches
            .iter()
            .for_each(|it| [it.a, it.b].into_iter().for_each(|entry| closest[entry] = closest[entry].max(it.score)));
        let (usual, threshold) = standing::usual_and_threshold(
            class().filter(|&entry| !self.index.is_too_short(entry)).map(|entry| closest[entry]).collect(),
        );
        let stands_out = |it: &Match| it.score >= threshold && !it.shares_little;
        let is_too_short = |it: &Match| {
            self.index.is_too_short(it.a) || self.index.is_too_short(it.b) || it.score >= threshold && it.shares_little
        };
        let standing_out: Vec<_> = matches.iter().filter(|it| stands_out(it)).collect();
        let listed = match self.comparison.top {
            Some(0) => usize::MAX,
            Some(top) => top,
            None => {
                matches.partition_point(|it| it.score >= threshold.min(ALWAYS_LISTED)).clamp(FEWEST_LISTED, MOST_SHOWN)
            }
        };
        let (names, wrong_outputs) = (self.names(&matches), self.wrong_outputs());
        let pair = |it: &Match| {
            let [a, b] = [it.a, it.b].map(|entry| self.entries[entry].author);
            SimilarPair {
                a: names[it.a].clone(),
                b: names[it.b].clone(),
                score: rounded(it.score),
                stands_out: stands_out(it),
                too_short: is_too_short(it),
                archived: self.entries[it.b].is_archived,
                same_wrong_output: wrong_outputs.get(&(a.min(b), a.max(b))).cloned().unwrap_or_default(),
                passages: Vec::new(),
            }
        };
        let named = |entries: Vec<usize>| {
            let mut named: Vec<_> = entries.into_iter().map(|entry| names[entry].clone()).collect();
            named.sort_by(|a, b| natural_order(a, b));
            named
        };
        let mut found = Similarity {
            problem: self.comparison.problem.1.id.clone(),
            pairs: matches.iter().take(listed).map(pair).collect(),
            clusters: standing::clusters(count, &standing_out).into_iter().map(named).collect(),
            compared: class().count(),
            archived: count - class().count(),
            usual_score: usual.map(rounded),
            threshold: rounded(threshold),
            standing_out: standing_out.len(),
            too_short: named(class().filter(|&entry| self.index.is_too_short(entry)).collect()),
            notes: self.notes_on_files(&names),
            sources: BTreeMap::new(),
        };
        let only_common: Vec<_> = class().filter(|&entry| self.has_only_common_code(entry)).collect();
        if !only_common.is_empty() {
            found.notes.push(format!(
                "{} almost only code that most of the class has, which is not scored. That may be starter code, the usual \
                 solution, or one source that they share: {}",
                if only_common.len() == 1 { "1 submission has".into() } else { format!("{} submissions have", only_common.len()) },
                text::short_list(named(only_common))
            ));
        }
        self.add_passages(&mut found, &matches[..matches.len().min(listed).min(MOST_SHOWN)], &names);
        found
    }

    /// Anonymous ones are numbered from the top of the list, since the class's own order would give them away.
    fn names(&self, matches: &[Match]) -> Vec<String> {
        let rows = || {
            self.members.iter().zip(self.entries).map(|(member, entry)| (&member.submission.name, entry.is_archived))
        };
        if self.comparison.is_anonymous {
            let (mut names, mut number) = (vec![String::new(); self.entries.len()], 0);
            let mut by_code: Vec<_> = (0..names.len()).collect();
            by_code.sort_by_key(|&entry| &self.entries[entry].hashes);
            for entry in matches.iter().flat_map(|it| [it.a, it.b]).chain(by_code) {
                if names[entry].is_empty() {
                    number += 1;
                    names[entry] = format!("Submission {number}");
                }
            }
            return names;
        }
        let in_class: HashSet<_> = rows().filter(|(_, is_archived)| !is_archived).map(|(name, _)| name).collect();
        let name = |(name, is_archived): (&String, bool)| match is_archived && in_class.contains(name) {
            true => format!("{name} (archive)"),
            false => name.clone(),
        };
        rows().map(name).collect()
    }

    fn wrong_outputs(&self) -> HashMap<(usize, usize), Vec<String>> {
        let class = self.members.iter().zip(self.entries).filter(|(_, entry)| !entry.is_archived);
        let authors: HashMap<_, _> = class.map(|(member, entry)| (&member.submission.name, entry.author)).collect();
        let results = self.comparison.results.iter().filter(|result| result.problem == self.comparison.problem.1.id);
        // A row with no source, or an example solution, is somebody else who gives that output.
        let author = |place: usize, name: &String| authors.get(name).copied().unwrap_or(self.entries.len() + place);
        wrong_outputs::shared(results.enumerate().map(|(place, result)| (author(place, &result.submission), result)))
    }

    fn notes_on_files(&self, names: &[String]) -> Vec<String> {
        let mut notes = Vec::new();
        for (member, name) in self.members.iter().zip(names) {
            notes.extend(member.notes.iter().map(|note| match self.comparison.is_anonymous {
                true => format!(
                    "{name}: `{}` {}",
                    anonymous::file_name(&note.file, note.place, self.comparison.catalog),
                    note.cause
                ),
                false => format!("{name}: `{}` {}", note.file, note.cause),
            }));
        }
        notes.sort_by(|a, b| natural_order(a, b));
        notes
    }

    /// When most of a class hands in one long program, that gets no score, so only this shows it.
    fn has_only_common_code(&self, entry: usize) -> bool {
        let beyond_starter = || self.entries[entry].hashes.iter().filter(|hash| !self.starter.hashes.contains(hash));
        self.index.is_too_short(entry) && beyond_starter().count() >= 4 * LEAST_FINGERPRINTS
    }

    /// The files are read again, so that a large class's tokens are never all in memory.
    fn add_passages(&self, found: &mut Similarity, shown: &[Match], names: &[String]) {
        let Comparison { catalog, is_anonymous, .. } = *self.comparison;
        let read = |entry: usize| {
            let submission = self.members[entry].submission;
            let mut code = Code::read(&code::of_submission(submission, catalog), catalog);
            // A copy may still hold the name of the one who wrote it.
            let pairs = shown.iter().map(|it| [it.a, it.b]).filter(|pair| pair.contains(&entry));
            let people: Vec<_> = pairs.flatten().map(|it| self.members[it].submission).collect();
            for (place, (file, _)) in code.files.iter_mut().enumerate().filter(|_| is_anonymous) {
                anonymous::hide_names(file, &people, catalog);
                file.name = anonymous::file_name(&file.name, place, catalog);
            }
            (entry, code)
        };
        let entries: BTreeSet<_> = shown.iter().flat_map(|it| [it.a, it.b]).collect();
        let codes: HashMap<_, _> = entries.into_par_iter().map(read).collect();
        found.pairs.par_iter_mut().zip(shown).for_each(|(pair, it)| {
            pair.passages =
                passages::between(&codes[&it.a], &codes[&it.b], self.starter, |hash| self.index.counts(hash));
        });
        let files = |code: Code| code.files.into_iter().map(|(file, _)| file).collect();
        found.sources = codes.into_iter().map(|(entry, code)| (names[entry].clone(), files(code))).collect();
    }
}
