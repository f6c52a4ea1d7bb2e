//! Comparisons that pass over prompts and other text around the answer.

use std::sync::Arc;

use regex::bytes::Regex;

use super::pieces::{self, Piece};
use super::{Difference, pattern, quote, tokens};
use crate::model::{Search, TokenRules};
use crate::text::count;

pub(super) fn compare(search: &Search, rules: &TokenRules, expected: &[u8], output: &[u8]) -> Option<Difference> {
    match search {
        Search::Ending => ending(rules, expected, output),
        Search::Contains => contains(rules, expected, output),
        Search::Numbers => {
            let numbers = |text| pieces::split(text).into_iter().filter(|it| it.is_number).collect::<Vec<_>>();
            let is_same = |want: &Piece, got: &Piece| want.has_value_of(got, rules.tolerance);
            in_order("number", (&numbers(expected), expected), (&numbers(output), output), is_same)
        }
        Search::Regex => match regex(&String::from_utf8_lossy(expected), rules) {
            Ok(regex) if regex.is_match(output) => None,
            Ok(_) => whole(format!("nothing in the output matches the pattern {}", quote(expected.trim_ascii_end()))),
            Err(cause) => whole(cause),
        },
        Search::Extract(pattern) => match regex(pattern, rules) {
            Ok(regex) => {
                let is_same = |want: &Piece, got: &Piece| tokens::compare(rules, want.bytes, got.bytes).is_none();
                let [wanted, printed] = [expected, output].map(|text| captures(&regex, text));
                match (&wanted[..], &printed[..]) {
                    ([_, ..], []) => whole(format!("nothing in the output matches {}", quote(pattern.as_bytes()))),
                    _ => in_order("value", (&wanted, expected), (&printed, output), is_same),
                }
            }
            Err(cause) => whole(cause),
        },
    }
}

/// The line break that a YAML block puts after a pattern is no part of it.
pub(super) fn regex(pattern: &str, rules: &TokenRules) -> Result<Arc<Regex>, String> {
    pattern::compile(pattern.strip_suffix('\n').unwrap_or(pattern), if rules.ignore_case { "mi" } else { "m" })
}

/// A difference that lies at no one place.
pub(super) fn whole(message: String) -> Option<Difference> {
    Some(Difference { message, expected_at: 0, output_at: 0 })
}

/// The groups of every match, or the whole matches of a pattern that has no group.
fn captures<'a>(regex: &Regex, text: &'a [u8]) -> Vec<Piece<'a>> {
    let mut found = Vec::new();
    for groups in regex.captures_iter(text) {
        let groups = groups.iter().skip(usize::from(regex.captures_len() > 1)).flatten().filter(|it| !it.is_empty());
        found.extend(groups.map(|it| Piece {
            bytes: it.as_bytes(),
            at: it.start(),
            is_number: false,
            is_joined: false,
        }));
    }
    found
}

/// Each side is its pieces and its text. `noun` is what a piece is called.
pub(super) fn in_order(
    noun: &str,
    (wanted, expected): (&[Piece], &[u8]),
    (printed, output): (&[Piece], &[u8]),
    is_same: impl Fn(&Piece, &Piece) -> bool,
) -> Option<Difference> {
    let same = wanted.iter().zip(printed).take_while(|(want, got)| is_same(want, got)).count();
    let (want, got) = (wanted.get(same), printed.get(same));
    let mut message = match (want, got) {
        (None, None) => return None,
        (Some(want), Some(got)) => format!("expected the {noun} {}, got {}", quote(want.bytes), quote(got.bytes)),
        (Some(want), None) => format!("the {noun} {} is missing", quote(want.bytes)),
        (None, Some(got)) => format!("the {noun} {} is printed after the whole answer", quote(got.bytes)),
    };
    if wanted.len() != printed.len() && want.is_some() && got.is_some() {
        message += &format!(" (the answer has {}, and the output has {})", count(wanted.len(), noun), printed.len());
    }
    let (expected_at, output_at) = (want.map_or(expected.len(), |it| it.at), got.map_or(output.len(), |it| it.at));
    Some(Difference { message, expected_at, output_at })
}

/// Whether the piece at `place` in an answer matches the one in the output. Inside an answer, blanks matter too.
fn fits(rules: &TokenRules, place: usize, want: &Piece, got: &Piece) -> bool {
    (place == 0 || want.is_joined == got.is_joined) && want.is_matched_by(got, rules)
}

/// Whether the pieces from `start` to `end` leave a part of their first or last value outside.
fn cuts_a_value(printed: &[Piece], start: usize, end: usize) -> bool {
    let around =
        |from: Option<usize>| from.and_then(|from| printed.get(from..from + 3)).is_some_and(pieces::is_one_value);
    start < end && (around(start.checked_sub(2)) || around(Some(end - 1)))
}

fn ending(rules: &TokenRules, expected: &[u8], output: &[u8]) -> Option<Difference> {
    let (wanted, printed) = (pieces::split(expected), pieces::split(output));
    let pairs = wanted.iter().enumerate().rev().zip(printed.iter().rev());
    let same = pairs.take_while(|((place, want), got)| fits(rules, *place, want, got)).count();
    if same == wanted.len() && !cuts_a_value(&printed, printed.len() - same, printed.len()) {
        return None;
    }
    let Some(last) = printed.last() else {
        return whole(format!("expected {}, but nothing was printed", quote(expected.trim_ascii())));
    };
    // The piece that differs, or the first of a value that was cut.
    let differing = |pieces: &[Piece]| pieces[pieces.len().saturating_sub(same + 1)].at;
    let (expected_at, output_at) = (differing(&wanted), differing(&printed));
    let from_word =
        |text: &[u8], at: usize| text[..at].iter().rposition(u8::is_ascii_whitespace).map_or(0, |it| it + 1);
    let want = quote(expected[from_word(expected, expected_at)..].trim_ascii_end());
    let got = quote(&output[from_word(output, output_at)..last.end()]);
    let message = match same == printed.len() {
        true => format!(
            "the output lacks the start of the answer, up to {}",
            quote(expected[..wanted[wanted.len() - same].at].trim_ascii())
        ),
        false => format!("the output should end with {want}, and ends with {got}"),
    };
    Some(Difference { message, expected_at, output_at })
}

fn contains(rules: &TokenRules, expected: &[u8], output: &[u8]) -> Option<Difference> {
    let (wanted, printed) = (pieces::split(expected), pieces::split(output));
    if wanted.is_empty() {
        return None;
    }
    // Trying first the piece that differed last keeps an output that repeats itself from taking quadratic time.
    let mut suspect = 0;
    let mut is_answer = |(start, window): (usize, &[Piece])| {
        let mut places = [suspect].into_iter().chain(0..wanted.len());
        match places.find(|&place| !fits(rules, place, &wanted[place], &window[place])) {
            Some(place) => {
                suspect = place;
                false
            }
            None => !cuts_a_value(&printed, start, start + wanted.len()),
        }
    };
    if printed.windows(wanted.len()).enumerate().any(&mut is_answer) {
        return None;
    }
    whole(format!("the output does not contain {}", quote(expected.trim_ascii())))
}

/// The end of `output` that has at most as many pieces as `model`.
pub fn ending_like<'a>(model: &[u8], output: &'a [u8]) -> &'a [u8] {
    let printed = pieces::split(output);
    let mut start = printed.len().saturating_sub(pieces::split(model).len().max(1));
    while cuts_a_value(&printed, start, printed.len()) {
        start -= 2;
    }
    &output[printed.get(start).map_or(0, |piece| piece.at)..]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::model::Tolerance;

    fn passes(search: Search, expected: &str, output: &str) -> bool {
        compare(&search, &TokenRules::default(), expected.as_bytes(), output.as_bytes()).is_none()
    }

    #[test]
    fn a_prompt_costs_nothing_and_a_part_of_a_value_earns_nothing() {
        for search in [Search::Ending, Search::Contains] {
            for output in ["3", "Sum:3\n", "Number 2:3", "Number3", "Wait...3", "Done.3", "答案是3", "a = +3\r\n"] {
                assert!(passes(search.clone(), "3", output), "{search:?} {output}");
            }
            for output in
                ["", "-3", "−3", "-$3", "13", "0.3", ".3", "0,3", "1/3", "1e3", "1e-3", "3.5", "31", "3,000", "1.2.3"]
            {
                assert!(!passes(search.clone(), "3", output), "{search:?} {output}");
            }
            assert!(!passes(search.clone(), "possible", "impossible") && !passes(search.clone(), "válido", "inválido"));
            assert!(passes(search.clone(), "a b\nc", "> a\tb c") && !passes(search, "a, b", "a,b"));
        }
        assert!(passes(Search::Contains, "3", "It is 3. Bye") && !passes(Search::Ending, "3", "It is 3. Bye"));
    }

    #[test]
    fn numbers_are_compared_by_value_and_all_of_them_count() {
        assert!(passes(Search::Numbers, "3 -0 1000", "a=3.0, b=0; c=1e3."));
        for output in ["", "1 1", "-1", "11", "0.1", "Case 1: 1"] {
            assert!(!passes(Search::Numbers, "1", output), "{output}");
        }
        assert!(!passes(Search::Numbers, "9007199254740993", "9007199254740992"));
        let rules =
            TokenRules { tolerance: Tolerance { absolute: Some(0.01), relative: None }, ..TokenRules::default() };
        for search in [Search::Numbers, Search::Ending, Search::Contains] {
            assert!(compare(&search, &rules, b"mean 0.333", b"The mean 0.33").is_none());
            assert!(compare(&search, &rules, b"mean 0.333", b"The mean 0.3").is_some());
        }
    }

    #[test]
    fn an_ending_keeps_its_length_and_its_values_whole() {
        assert_eq!(ending_like(b"5", b"Sum:3\n"), b"3\n");
        assert_eq!(ending_like(b"5", b"Sum: 1/3"), b"1/3");
        assert_eq!(ending_like(b"a b c", b"3"), b"3");
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn an_answer_passes_after_any_prompt(prompt in "[a-c0-2 .,:/e-]{0,8}", answer in "[a-cé0-2 .,:/e-]{0,12}") {
            let output = format!("{prompt} {answer}");
            prop_assert!(passes(Search::Ending, &answer, &output) && passes(Search::Contains, &answer, &output));
            let shortened = String::from_utf8_lossy(ending_like(prompt.as_bytes(), output.as_bytes())).into_owned();
            // Whatever the verdict is, finding it must not panic.
            passes(Search::Ending, &output, &answer);
            passes(Search::Ending, &shortened, &output);
        }
    }
}
