//! Simpler texts for an input whose format is unknown. They are guesses, of which a validator keeps the valid ones.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::shrink::stretches;
use crate::model::{Pass, towards};

/// Only this many lines have their words left out, and this many numbers are made smaller.
const MOST_PLACES: usize = 200;
/// Only this many words of a line can be counts.
const HEADER_WORDS: usize = 4;

/// A line and a word in it.
type Place = (usize, usize);

#[derive(Clone)]
struct Text(Vec<Vec<String>>);

pub fn passes(input: &[u8]) -> Vec<Pass> {
    let Ok(text) = str::from_utf8(input) else { return Vec::new() };
    let words = |line: &str| if line.is_empty() { Vec::new() } else { line.split(' ').map(String::from).collect() };
    let text = Arc::new(Text(text.lines().map(words).collect()));
    let places = || text.places().take(MOST_PLACES);
    let mut passes = vec![fewer_lines(text.clone())];
    passes.extend((0..text.0.len().min(MOST_PLACES)).map(|line| fewer_words(text.clone(), line)));
    passes.extend(places().map(|place| shorter_word(text.clone(), place)));
    passes.extend(places().map(|place| smaller_number(text.clone(), place)));
    passes
}

impl Text {
    fn places(&self) -> impl Iterator<Item = Place> {
        self.0.iter().enumerate().flat_map(|(line, words)| (0..words.len()).map(move |word| (line, word)))
    }

    fn number(&self, (line, word): Place) -> Option<i64> {
        self.0[line][word].parse().ok()
    }

    /// The numbers that may count what is on `line`: those that start the text, the line, or its block of like lines.
    fn headers(&self, line: usize) -> Vec<(Place, usize)> {
        let width = |line: usize| self.0[line].len();
        let block = (0..line).rev().find(|&earlier| width(earlier) != width(line));
        let lines: BTreeSet<usize> =
            [Some(0), block, line.checked_sub(1)].into_iter().flatten().filter(|&earlier| earlier < line).collect();
        let places =
            lines.into_iter().flat_map(|line| (0..width(line).min(HEADER_WORDS)).map(move |word| (line, word)));
        let places = places.chain((width(line) > 1).then_some((line, 0)));
        places.filter_map(|place| Some((place, self.number(place)?.try_into().ok()?))).collect()
    }

    /// The bytes after a number is replaced and then an edit is made.
    fn edited(&self, number: Option<(Place, usize)>, edit: impl FnOnce(&mut Vec<Vec<String>>)) -> Vec<u8> {
        let mut lines = self.0.clone();
        if let Some(((line, word), value)) = number {
            lines[line][word] = value.to_string();
        }
        edit(&mut lines);
        lines.iter().flat_map(|words| (words.join(" ") + "\n").into_bytes()).collect()
    }

    /// Ways to correct a count when `gone` of the `length` items on `line` are removed: one for each number that may be it.
    fn recounts(&self, line: usize, length: usize, gone: usize) -> Vec<Option<(Place, usize)>> {
        let fits = |&((at, _), value): &(Place, usize)| value >= gone && value + usize::from(at == line) == length;
        let counts = self.headers(line).into_iter().filter(fits).map(|(place, value)| Some((place, value - gone)));
        counts.chain([None]).collect()
    }
}

fn fewer_lines(text: Arc<Text>) -> Pass {
    let all = text.0.len();
    // Stretches that begin after a first line of counts line up with the records that follow it.
    let after_first = stretches(all.saturating_sub(1)).map(|gone| gone.start + 1..gone.end + 1);
    let pairs = (0..all.min(MOST_PLACES).saturating_sub(1)).map(|start| start..start + 2);
    Box::new(after_first.chain(pairs).chain((all > 1).then_some(0..1)).flat_map(move |gone: Range<usize>| {
        let mut counts = Vec::new();
        for (place, value) in
            text.headers(gone.start).into_iter().filter(|&((line, _), value)| line < gone.start && value <= all)
        {
            // A record may be one line, two, or the whole stretch.
            let records = BTreeSet::from([1, gone.len().div_ceil(2), gone.len()]);
            counts.extend(
                records.into_iter().rev().filter_map(|records| Some(Some((place, value.checked_sub(records)?)))),
            );
        }
        let text = text.clone();
        counts.into_iter().chain([None]).map(move |count| text.edited(count, |lines| drop(lines.drain(gone.clone()))))
    }))
}

/// Words left out of one line, or out of it and all later lines of its length, as for the columns of a table.
fn fewer_words(text: Arc<Text>, line: usize) -> Pass {
    let width = text.0[line].len();
    let has_twins = text.0[line + 1..].iter().any(|words| words.len() == width);
    Box::new(stretches(width).filter(move |_| width > 1).flat_map(move |gone| {
        let (text, counts) = (text.clone(), text.recounts(line, width, gone.len()));
        let reaches = [Some(1), has_twins.then_some(usize::MAX)].into_iter().flatten();
        counts.into_iter().flat_map(move |count| reaches.clone().map(move |reach| (count, reach))).map(
            move |(count, reach)| {
                text.edited(count, |lines| {
                    let alike = lines[line..].iter_mut().filter(|words| words.len() == width);
                    alike.take(reach).for_each(|words| drop(words.drain(gone.clone())));
                })
            },
        )
    }))
}

/// Characters left out of one word, or out of it and all later words of its length, as for the columns of a grid.
fn shorter_word(text: Arc<Text>, (line, word): Place) -> Pass {
    let own = &text.0[line][word];
    let length = if own.is_ascii() && text.number((line, word)).is_none() { own.len() } else { 0 };
    Box::new(stretches(length).filter(move |gone| gone.len() < length).flat_map(move |gone| {
        let (text, counts) = (text.clone(), text.recounts(line, length, gone.len()));
        let counts = counts.into_iter().filter(move |count| count.is_none_or(|(place, _)| place != (line, word)));
        counts.flat_map(|count| [(count, 1), (count, usize::MAX)]).map(move |(count, reach)| {
            text.edited(count, |lines| {
                let alike =
                    lines[line..].iter_mut().flatten().skip(word).filter(|own| own.is_ascii() && own.len() == length);
                alike.take(reach).for_each(|own| own.replace_range(gone.clone(), ""));
            })
        })
    }))
}

/// One number nearer to 0, alone or with its later copies, since a fault may need them equal.
fn smaller_number(text: Arc<Text>, place @ (line, word): Place) -> Pass {
    let own = text.0[line][word].clone();
    let whole = own.split_once('.').and_then(|(whole, _)| whole.parse().ok());
    let value = text.number(place).unwrap_or_default();
    let values =
        whole.into_iter().chain((value.unsigned_abs() > 1).then_some([0, value.signum()]).into_iter().flatten());
    Box::new(values.chain(towards(0, value)).flat_map(|value| [(value, 1), (value, usize::MAX)]).map(
        move |(value, reach)| {
            text.edited(None, |lines| {
                let copies = lines[line..].iter_mut().flatten().skip(word).filter(|other| **other == own);
                copies.take(reach).for_each(|copy| *copy = value.to_string());
            })
        },
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shrunk(input: &str, is_kept: impl Fn(&[Vec<&str>]) -> Option<bool>) -> String {
        let is_kept = |text: &String| {
            is_kept(&text.lines().map(|line| line.split_whitespace().collect()).collect::<Vec<_>>()) == Some(true)
        };
        let mut text = input.to_owned();
        assert!(is_kept(&text));
        while let Some(next) =
            passes(text.as_bytes()).into_iter().flatten().map(|bytes| String::from_utf8(bytes).unwrap()).find(is_kept)
        {
            text = next;
        }
        text
    }

    fn count(lines: &[Vec<&str>], line: usize, word: usize) -> Option<usize> {
        lines.get(line)?.get(word)?.parse().ok()
    }

    #[test]
    fn a_grid_loses_rows_and_columns_and_its_counts_follow() {
        let grid = shrunk("3 4\n....\n..#.\n....\n", |lines| {
            let (rows, columns) = (count(lines, 0, 0)?, count(lines, 0, 1)?);
            let is_valid = lines.len() == rows + 1 && lines[1..].iter().all(|row| row.concat().len() == columns);
            Some(is_valid && lines.concat().concat().contains('#'))
        });
        assert_eq!(grid, "1 1\n#\n");
    }

    #[test]
    fn of_several_tests_in_one_input_the_failing_one_is_left() {
        let tests = shrunk("3\n2\n5 6\n4\n8 70 9 70\n1\n3\n", |lines| {
            let tests = count(lines, 0, 0).filter(|tests| lines.len() == 2 * tests + 1 && lines[0].len() == 1)?;
            let is_valid = (0..tests).all(|test| count(lines, 2 * test + 1, 0) == Some(lines[2 * test + 2].len()));
            Some(is_valid && lines.iter().any(|words| words.iter().collect::<BTreeSet<_>>().len() < words.len()))
        });
        assert_eq!(tests, "1\n2\n0 0\n");
    }
}
