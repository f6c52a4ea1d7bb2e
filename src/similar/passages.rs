//! The stretches of code that two submissions share, as lines to show side by side.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::code::Code;
use super::fingerprints::{self, Fingerprint, RUN_LENGTH};
use super::starter::Starter;
use crate::model::{Lines, Passage};

/// Code that repeats itself is matched with only this many of its places.
const MOST_PLACES: usize = 8;
/// A long table of equal rows matches itself at every shift, so the search ends after this many fingerprints.
const MOST_STEPS: usize = 2_000_000;

/// Fingerprints that follow each other in both programs.
#[derive(Clone, Copy)]
struct Stretch {
    in_a: usize,
    in_b: usize,
    length: usize,
}

/// The longest are taken first, and no code is in two. `counts` says whether a fingerprint is evidence: a passage starts
/// and ends with one that is, and may have common code between.
pub fn between(a: &Code, b: &Code, starter: &Starter, counts: impl Fn(u64) -> bool) -> Vec<Passage> {
    let [of_a, of_b] = [a, b].map(|code| fingerprints::of(&code.effective(), &starter.asked_for));
    let mut stretches = stretches(&of_a, &of_b);
    stretches.sort_by_key(|stretch| (Reverse(stretch.length), stretch.in_a.abs_diff(stretch.in_b), stretch.in_a));
    let (mut taken_a, mut taken_b, mut kept) = (vec![false; of_a.len()], vec![false; of_b.len()], Vec::new());
    for Stretch { in_a, in_b, length } in stretches {
        let offsets: Vec<_> =
            (0..length).map(|offset| (offset, !taken_a[in_a + offset] && !taken_b[in_b + offset])).collect();
        for free in offsets.split(|&(_, is_free)| !is_free) {
            let mut counted = free.iter().map(|&(offset, _)| offset).filter(|offset| counts(of_a[in_a + offset].hash));
            let Some(first) = counted.next() else { continue };
            let last = counted.next_back().unwrap_or(first);
            // Runs that overlap the passage's ends hold its tokens too.
            let around = |at: usize, count: usize| {
                (at + first).saturating_sub(RUN_LENGTH / 2)..count.min(at + last + 1 + RUN_LENGTH / 2)
            };
            taken_a[around(in_a, of_a.len())].fill(true);
            taken_b[around(in_b, of_b.len())].fill(true);
            kept.push((
                in_a + first,
                Passage {
                    a: lines(a, &of_a[in_a + first..=in_a + last]),
                    b: lines(b, &of_b[in_b + first..=in_b + last]),
                },
            ));
        }
    }
    kept.sort_by_key(|&(place, _)| place);
    let mut passages: Vec<Passage> = Vec::new();
    for (_, next) in kept {
        match passages.last_mut().filter(|last| continues(&last.a, &next.a) && continues(&last.b, &next.b)) {
            Some(last) => (last.a.last, last.b.last) = (next.a.last, next.b.last),
            None => passages.push(next),
        }
    }
    passages
}

fn stretches(a: &[Fingerprint], b: &[Fingerprint]) -> Vec<Stretch> {
    let mut places = HashMap::<_, Vec<_>>::new();
    b.iter().enumerate().for_each(|(place, fingerprint)| places.entry(fingerprint.hash).or_default().push(place));
    let follows =
        |all: &[Fingerprint], at: usize| (all[at].file, all[at].start) == (all[at - 1].file, all[at - 1].start + 1);
    let goes_on = |in_a: usize, in_b: usize| {
        in_a < a.len() && in_b < b.len() && a[in_a].hash == b[in_b].hash && follows(a, in_a) && follows(b, in_b)
    };
    // By the shift between the two programs, how far `a` has been matched at that shift.
    let (mut found, mut matched_to) = (Vec::new(), HashMap::new());
    let mut steps_left = MOST_STEPS;
    for (in_a, fingerprint) in a.iter().enumerate() {
        for &in_b in places.get(&fingerprint.hash).into_iter().flatten().take(MOST_PLACES) {
            let end = matched_to.entry(in_b.wrapping_sub(in_a)).or_insert(0);
            if in_a >= *end && steps_left > 0 {
                let length = 1 + (1..).take_while(|offset| goes_on(in_a + offset, in_b + offset)).count();
                steps_left = steps_left.saturating_sub(length);
                found.push(Stretch { in_a, in_b, length });
                *end = in_a + length;
            }
        }
    }
    found
}

/// Whether `next` goes on from `earlier` with no line between them.
fn continues(earlier: &Lines, next: &Lines) -> bool {
    earlier.file == next.file && (earlier.first..=earlier.last + 1).contains(&next.first) && next.last >= earlier.last
}

fn lines(code: &Code, stretch: &[Fingerprint]) -> Lines {
    let (first, last) = (stretch[0], stretch[stretch.len() - 1]);
    let (file, tokens) = &code.files[first.file];
    let line = |token: usize| tokens.effective[token].line;
    Lines { file: file.name.clone(), first: line(first.start), last: line(last.start + RUN_LENGTH - 1) }
}
