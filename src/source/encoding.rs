//! Source code as its author saw it, whatever encoding it was saved in.

use std::sync::LazyLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use regex_lite::Regex;

use crate::text::Decoded;

/// A few characters fit several encodings, so the detector is also asked what it would say in these countries.
const COUNTRIES: [&[u8]; 7] = [b"cn", b"jp", b"kr", b"tw", b"ru", b"pl", b"tr"];

pub struct Text {
    /// UTF-8 with no mark and `\n` line ends. Every line keeps its number.
    pub text: String,
    /// Empty for Unicode. Otherwise the encoding that was used, and then any others that it could be.
    pub encodings: Vec<&'static Encoding>,
}

/// `stated` is the encoding of a file that is not Unicode and does not declare one.
pub fn decode(bytes: Vec<u8>, stated: Option<&str>) -> Result<Text, String> {
    static DECLARATION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\A(?:.*\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)").expect("a valid pattern"));
    let declaration = |text: &str| {
        let top = &text[..text.split_inclusive('\n').take(2).map(str::len).sum()];
        top.contains("coding").then(|| Some(DECLARATION.captures(top)?.get(1)?.range())).flatten()
    };
    let decoded = Decoded::new(bytes.clone())?;
    let named = |label: &str| Encoding::for_label(label.as_bytes()).filter(|it| it.output_encoding() != UTF_8);
    // Python's `# coding:` line knows best, and must then be made to match the new text.
    let known = declaration(&decoded.text).and_then(|label| named(&decoded.text[label])).or_else(|| named(stated?));
    let encodings = match known {
        _ if !decoded.is_legacy() => Vec::new(),
        Some(encoding) => vec![encoding],
        None => guesses(&bytes),
    };
    let mut text = match encodings.first() {
        Some(&encoding) if encoding != WINDOWS_1252 => encoding.decode(&bytes).0.into_owned(),
        // This keeps what is valid UTF-8, as in a file that two editors have worked on.
        _ => decoded.text,
    };
    if let Some(label) = declaration(&text) {
        text.replace_range(label, "utf-8");
    }
    // DOS editors end a file with Ctrl-Z.
    let text = text.trim_end_matches('\x1A').replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    Ok(Text { text, encodings })
}

fn guesses(bytes: &[u8]) -> Vec<&'static Encoding> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let guess = |country| detector.guess(country, Utf8Detection::Deny);
    let count = |(wide, stray): (usize, usize), chunk: std::str::Utf8Chunk| {
        (wide + chunk.valid().chars().filter(|c| !c.is_ascii()).count(), stray + chunk.invalid().len())
    };
    let (wide, stray) = bytes.utf8_chunks().fold((0, 0), count);
    let mostly_utf8 = (wide > 4 * stray).then_some(WINDOWS_1252);
    let mut all: Vec<_> = mostly_utf8.into_iter().chain([guess(None)]).collect();
    // Text in two-byte encodings is seldom right as Windows-1252, and Western text seldom valid in those.
    let (single_byte, double_byte): (Vec<_>, Vec<_>) =
        COUNTRIES.map(|country| guess(Some(country))).into_iter().partition(|it| it.is_single_byte());
    all.extend(double_byte.into_iter().chain([WINDOWS_1252]).chain(single_byte));
    let mut seen = Vec::new();
    all.retain(|encoding| {
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
        let is_new = text.is_some() && !seen.contains(&text);
        seen.push(text);
        is_new
    });
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_declared_encoding_is_used_and_then_corrected() {
        let text = decode(b"#!x\r\n# coding: cp1251\r\n'\xE4'\r\n".to_vec(), Some("gbk")).unwrap().text;
        assert_eq!(text, "#!x\n# coding: utf-8\n'д'\n");
    }
}
