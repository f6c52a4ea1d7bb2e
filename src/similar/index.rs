//! Finds the pairs that share rare fingerprints, without comparing every submission with every other.
//!
//! Weights are whole numbers, so that a sum is the same in any order and on any number of threads.

use std::cmp::Reverse;
use std::collections::HashSet;

use rayon::prelude::*;

use super::fingerprints::BITS;

const NUMBER_BITS: u32 = 64 - BITS;
/// The weight of a fingerprint that only one or two authors have.
const FULL_WEIGHT: u32 = 1 << 12;
/// What this many students share is never common code, however small the class.
const FEW: usize = 3;
/// What this many share is common code only if that is the whole class.
const SMALL_GROUP: usize = 5;
/// Less than this many of the rarest fingerprints, which is about five statements, can be alike by chance.
pub const LEAST_FINGERPRINTS: usize = 25;
const LEAST_WEIGHT: u64 = LEAST_FINGERPRINTS as u64 * FULL_WEIGHT as u64;
/// Each submission is scored against this many others: those with which it shares most of its rarest fingerprints.
const MOST_MATCHES: usize = 100;
/// How many entries of the index are read to find those.
const MOST_READ: usize = 40_000;

/// A submission, as the index knows it.
pub struct Entry {
    /// Sorted, and each once.
    pub hashes: Vec<u64>,
    /// Equal for the members of a team, and for one student's attempts.
    pub author: usize,
    pub is_archived: bool,
}

/// Two entries by their places, the earlier first.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Match {
    pub a: usize,
    pub b: usize,
    pub score: f64,
    /// What they share is too little to tell anything, however large a part of them it is.
    pub shares_little: bool,
}

/// A fingerprint that counts and that several submissions have.
struct Shared {
    weight: u32,
    /// Its stretch of [`Index::postings`].
    start: u32,
    count: u32,
}

pub struct Index<'a> {
    entries: &'a [Entry],
    /// Each hash with the number of a submission that has it, sorted.
    postings: Vec<u64>,
    /// In the order of their hashes.
    shared: Vec<Shared>,
    /// For each submission, the places in `shared` of its fingerprints.
    shared_by_entry: Vec<Vec<u32>>,
    /// For each submission, the sum of all its weights.
    totals: Vec<u64>,
}

fn number_in(posting: u64) -> usize {
    (posting & ((1 << NUMBER_BITS) - 1)) as usize
}

/// It falls with the logarithm of the number of authors who have the fingerprint.
fn weight(with_it: usize, authors: usize) -> u32 {
    let rarity = |with_it: usize| ((authors.max(2) + 1) as f64 / with_it as f64).ln();
    (f64::from(FULL_WEIGHT) * rarity(with_it.max(2)) / rarity(2)) as u32
}

/// The archive has no say in this: it may have had other starter code, or hold many copies of one program.
fn is_common(with_it: usize, class: usize) -> bool {
    with_it > SMALL_GROUP.max(class / 2) || with_it == class && class > FEW
}

impl<'a> Index<'a> {
    /// Authors must be numbered below the count of entries. The hashes of `starter` count for nothing.
    pub fn new(entries: &'a [Entry], starter: &HashSet<u64>) -> Self {
        let mut postings = Vec::with_capacity(entries.iter().map(|entry| entry.hashes.len()).sum());
        for (number, entry) in entries.iter().enumerate() {
            let own = entry.hashes.iter().filter(|hash| !starter.contains(hash));
            postings.extend(own.map(|hash| hash << NUMBER_BITS | number as u64));
        }
        postings.par_sort_unstable();
        let authors = entries.iter().map(|entry| entry.author).collect::<HashSet<_>>().len();
        let class =
            entries.iter().filter(|entry| !entry.is_archived).map(|entry| entry.author).collect::<HashSet<_>>().len();
        let weights: Vec<_> = (0..=authors).map(|with_it| weight(with_it, authors)).collect();
        let (mut shared, mut shared_by_entry, mut totals) =
            (Vec::new(), vec![Vec::new(); entries.len()], vec![0; entries.len()]);
        let (mut last_seen_at, mut start) = (vec![usize::MAX; entries.len()], 0);
        for alike in postings.chunk_by(|a, b| a >> NUMBER_BITS == b >> NUMBER_BITS) {
            let numbers = || alike.iter().map(|&posting| number_in(posting));
            let is_new_author =
                |&number: &usize| std::mem::replace(&mut last_seen_at[entries[number].author], start) != start;
            let tally =
                |(all, in_class), number: usize| (all + 1, in_class + usize::from(!entries[number].is_archived));
            let (with_it, in_class) = numbers().filter(is_new_author).fold((0, 0), tally);
            let weight = if is_common(in_class, class) { 0 } else { weights[with_it] };
            numbers().for_each(|number| totals[number] += u64::from(weight));
            if with_it > 1 && weight > 0 {
                numbers().for_each(|number| shared_by_entry[number].push(shared.len() as u32));
                shared.push(Shared { weight, start: start as u32, count: alike.len() as u32 });
            }
            start += alike.len();
        }
        Self { entries, postings, shared, shared_by_entry, totals }
    }

    /// Whether a submission has too little code that is neither starter code nor common.
    pub fn is_too_short(&self, entry: usize) -> bool {
        self.totals[entry] < LEAST_WEIGHT
    }

    /// Whether several authors have this fingerprint, and it is neither starter code nor common.
    pub fn counts(&self, hash: u64) -> bool {
        self.shared.binary_search_by_key(&hash, |shared| self.postings[shared.start as usize] >> NUMBER_BITS).is_ok()
    }

    /// Each pair of authors once, the most alike first. Archived entries must come last, and are not matched with each other.
    pub fn matches(&self) -> Vec<Match> {
        let class =
            (0..self.entries.len()).into_par_iter().with_min_len(64).filter(|&entry| !self.entries[entry].is_archived);
        let room = || (vec![0; self.entries.len()], vec![false; self.shared.len()]);
        let found = class.map_init(room, |(sums, is_own), entry| self.matches_of(entry, sums, is_own));
        let mut matches: Vec<_> = found.flatten_iter().collect();
        matches.par_sort_unstable_by(|x, y| y.score.total_cmp(&x.score).then((x.a, x.b).cmp(&(y.a, y.b))));
        // A team is one side of a pair, however many rows it has.
        let mut seen = HashSet::new();
        let authors = |it: &Match| [it.a, it.b].map(|entry| self.entries[entry].author);
        matches.retain(|it| seen.insert((authors(it).into_iter().min(), authors(it).into_iter().max())));
        matches
    }

    /// `sums` and `is_own` are room to work in, and are left clear.
    fn matches_of(&self, entry: usize, sums: &mut [u64], is_own: &mut [bool]) -> Vec<Match> {
        let own = &self.shared_by_entry[entry];
        let mut rarest_first: Vec<_> = own.iter().map(|&place| &self.shared[place as usize]).collect();
        rarest_first.sort_by_key(|shared| shared.count);
        let (mut others, mut read) = (Vec::new(), 0);
        for Shared { weight, start, count } in rarest_first {
            for other in self.postings[*start as usize..][..*count as usize].iter().map(|&posting| number_in(posting)) {
                others.extend((sums[other] == 0).then_some(other));
                sums[other] += u64::from(*weight);
            }
            read += *count as usize;
            if read > MOST_READ {
                break;
            }
        }
        let mut likeliest: Vec<_> =
            others.into_iter().map(|other| (Reverse(std::mem::take(&mut sums[other])), other)).collect();
        likeliest.retain(|&(_, other)| self.entries[other].author != self.entries[entry].author);
        if likeliest.len() > MOST_MATCHES {
            likeliest.select_nth_unstable(MOST_MATCHES);
            likeliest.truncate(MOST_MATCHES);
        }
        own.iter().for_each(|&place| is_own[place as usize] = true);
        let scored = |(_, other): (_, usize)| {
            let in_both = self.shared_by_entry[other].iter().filter(|&&place| is_own[place as usize]);
            let weight: u64 = in_both.map(|&place| u64::from(self.shared[place as usize].weight)).sum();
            let (a, b) = (entry.min(other), entry.max(other));
            Match { a, b, score: self.score(weight, a, b), shares_little: weight < LEAST_WEIGHT }
        };
        let matches = likeliest.into_iter().map(scored).collect();
        own.iter().for_each(|&place| is_own[place as usize] = false);
        matches
    }

    /// Its share of the smaller program, so that no amount of code which is added to a copy lowers the score.
    fn score(&self, in_both: u64, a: usize, b: usize) -> f64 {
        let share = in_both as f64 / self.totals[a].min(self.totals[b]).max(LEAST_WEIGHT) as f64;
        // Short programs are often alike, and would crowd the top of the list.
        if self.is_too_short(a) || self.is_too_short(b) { share / 2.0 } else { share }
    }
}
