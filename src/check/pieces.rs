//! Splits text into numbers, words and single marks, so that a comparison never takes a part of one for the whole.

use super::tokens;
use crate::model::{TokenRules, Tolerance};

#[derive(Debug, Clone, Copy)]
pub(super) struct Piece<'a> {
    pub bytes: &'a [u8],
    /// Its offset in the text.
    pub at: usize,
    pub is_number: bool,
    /// No whitespace lies between it and the piece before.
    pub is_joined: bool,
}

const MINUS_SIGN: &str = "\u{2212}";
const CURRENCIES: [char; 4] = ['$', '£', '€', '¥'];
/// Chinese and Japanese, which start here, are written with no spaces between words.
const FIRST_IDEOGRAPH: char = '\u{2E80}';

pub(super) fn split(text: &[u8]) -> Vec<Piece<'_>> {
    let (mut pieces, mut at, mut is_joined) = (Vec::new(), 0, false);
    while at < text.len() {
        let (first, first_length) = character(&text[at..]);
        if first.is_whitespace() {
            (at, is_joined) = (at + first_length, false);
            continue;
        }
        // A dot after a word or another dot ends a sentence, and is no decimal point.
        let may_start_with_point = at == 0 || !(text[at - 1] == b'.' || text[at - 1].is_ascii_alphanumeric());
        let number = number_length(&text[at..], may_start_with_point);
        let length = number.unwrap_or_else(|| word_length(&text[at..]).max(first_length));
        pieces.push(Piece { bytes: &text[at..at + length], at, is_number: number.is_some(), is_joined });
        (at, is_joined) = (at + length, true);
    }
    pieces
}

/// The first character and its length. A byte that is not UTF-8 is taken for a letter, as it is in most code pages.
fn character(text: &[u8]) -> (char, usize) {
    if text[0].is_ascii() {
        return (text[0].into(), 1);
    }
    let first = text[..text.len().min(4)].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    first.map_or(('a', 1), |first| (first, first.len_utf8()))
}

fn word_length(text: &[u8]) -> usize {
    let mut length = 0;
    while length < text.len()
        && let (next, size) = character(&text[length..])
        && (next.is_alphabetic() && next < FIRST_IDEOGRAPH || next == '_')
    {
        length += size;
    }
    length
}

fn number_length(text: &[u8], may_start_with_point: bool) -> Option<usize> {
    let digits = |from: usize| text.iter().skip(from).take_while(|byte| byte.is_ascii_digit()).count();
    let sign = ["-", MINUS_SIGN].iter().find(|sign| text.starts_with(sign.as_bytes())).map_or(0, |sign| sign.len());
    // In `-$5` the sign belongs to the number too.
    let currency =
        CURRENCIES.iter().find(|it| sign > 0 && text[sign..].starts_with(it.encode_utf8(&mut [0; 4]).as_bytes()));
    let sign = sign + currency.map_or(0, |currency| currency.len_utf8());
    let mut end = sign + digits(sign);
    if text.get(end) == Some(&b'.') && digits(end + 1) > 0 && (end > 0 || may_start_with_point) {
        end += 1 + digits(end + 1);
    }
    if end == sign {
        return None;
    }
    let exponent = end + 1 + usize::from(matches!(text.get(end + 1), Some(b'+' | b'-')));
    let has_exponent = matches!(text.get(end), Some(b'e' | b'E')) && digits(exponent) > 0;
    Some(if has_exponent { exponent + digits(exponent) } else { end })
}

impl Piece<'_> {
    pub fn end(&self) -> usize {
        self.at + self.bytes.len()
    }

    /// Whether `printed` will do for this piece of an answer. Without a tolerance, numbers are compared as text.
    pub fn is_matched_by(&self, printed: &Piece, rules: &TokenRules) -> bool {
        if self.is_number && printed.is_number && rules.tolerance != Tolerance::default() {
            return self.has_value_of(printed, rules.tolerance);
        }
        let lower = |piece: &Piece| String::from_utf8_lossy(piece.bytes).to_lowercase();
        self.bytes == printed.bytes || rules.ignore_case && lower(self) == lower(printed)
    }

    /// For two numbers. Whole ones are compared by their digits, of which a float would lose some.
    pub fn has_value_of(&self, printed: &Piece, tolerance: Tolerance) -> bool {
        let [want, got] = [self, printed]
            .map(|it| String::from_utf8_lossy(it.bytes).replace(MINUS_SIGN, "-").replace(CURRENCIES, ""));
        let whole = |text: &str| {
            let digits = text.trim_start_matches('-').trim_start_matches('0').to_owned();
            digits
                .bytes()
                .all(|byte| byte.is_ascii_digit())
                .then(|| (text.starts_with('-') && !digits.is_empty(), digits))
        };
        match (whole(&want), whole(&got), want.parse::<f64>(), got.parse::<f64>()) {
            _ if want == got => true,
            (Some(want), Some(got), ..) if tolerance == Tolerance::default() => want == got,
            (.., Ok(want), Ok(got)) => want.is_finite() && tokens::within(tolerance, want, got).is_ok(),
            _ => false,
        }
    }
}

/// Whether the three are one value, such as `1,000`, `0,3`, `1/3` or the end of `1.2.3`.
pub(super) fn is_one_value(pieces: &[Piece]) -> bool {
    let [before, mark, after] = pieces else { return false };
    before.is_number && after.is_number && mark.is_joined && after.is_joined && matches!(mark.bytes, b"," | b"/" | b".")
}
