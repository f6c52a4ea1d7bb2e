//! Decodes a file in the encodings that editors really use, and can write it back byte for byte.

use std::borrow::Cow;
use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Utf8,
    Utf16 { big_endian: bool },
}

/// The text of a file, without its byte order mark.
#[derive(Debug, Clone)]
pub struct Decoded {
    pub text: String,
    encoding: Encoding,
    marked: bool,
    /// Bytes that were not UTF-8 and were read as Windows-1252, by their offset in `text`.
    strays: Vec<(usize, u8)>,
}

impl Decoded {
    /// Reads UTF-8 or UTF-16, with or without a mark. Stray bytes in UTF-8 are Windows-1252.
    pub fn new(mut bytes: Vec<u8>) -> Result<Self, String> {
        let (encoding, mark) = match bytes[..] {
            [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => return Err("is UTF-32; save it as UTF-8".into()),
            [0xEF, 0xBB, 0xBF, ..] => (Encoding::Utf8, 3),
            [0xFF, 0xFE, ..] => (Encoding::Utf16 { big_endian: false }, 2),
            [0xFE, 0xFF, ..] => (Encoding::Utf16 { big_endian: true }, 2),
            [1..=0x7F, 0, 1..=0x7F, 0, ..] => (Encoding::Utf16 { big_endian: false }, 0),
            [0, 1..=0x7F, 0, 1..=0x7F, ..] => (Encoding::Utf16 { big_endian: true }, 0),
            _ => (Encoding::Utf8, 0),
        };
        bytes.drain(..mark);
        let mut strays = Vec::new();
        let text = match encoding {
            Encoding::Utf8 => {
                String::from_utf8(bytes).unwrap_or_else(|failure| mend_utf8(failure.as_bytes(), &mut strays))
            }
            Encoding::Utf16 { big_endian } => {
                let utf16 = if big_endian { encoding_rs::UTF_16BE } else { encoding_rs::UTF_16LE };
                let text = utf16.decode_without_bom_handling_and_without_replacement(&bytes);
                text.ok_or("starts as UTF-16 but is damaged; save it again as UTF-8")?.into_owned()
            }
        };
        Ok(Self { text, encoding, marked: mark > 0, strays })
    }

    /// Whether new text should stay ASCII, because the file is not wholly Unicode.
    pub fn is_legacy(&self) -> bool {
        !self.strays.is_empty()
    }

    /// The file's bytes with each range of `text` replaced. The ranges are in order and apart.
    pub fn splice(&self, edits: &[(Range<usize>, String)]) -> Vec<u8> {
        let mut out = Vec::with_capacity(self.text.len() + 64);
        if self.marked {
            self.encode("\u{FEFF}", &mut out);
        }
        let mut done = 0;
        for (range, replacement) in edits {
            self.copy(done..range.start, &mut out);
            self.encode(replacement, &mut out);
            done = range.end;
        }
        self.copy(done..self.text.len(), &mut out);
        out
    }

    fn copy(&self, mut range: Range<usize>, out: &mut Vec<u8>) {
        let before = |offset: usize| self.strays.partition_point(|&(at, _)| at < offset);
        for &(at, byte) in &self.strays[before(range.start)..before(range.end)] {
            self.encode(&self.text[range.start..at], out);
            out.push(byte);
            range.start = at + self.text[at..].chars().next().map_or(0, char::len_utf8);
        }
        self.encode(&self.text[range], out);
    }

    fn encode(&self, text: &str, out: &mut Vec<u8>) {
        match self.encoding {
            Encoding::Utf8 => out.extend_from_slice(text.as_bytes()),
            Encoding::Utf16 { big_endian: true } => out.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            Encoding::Utf16 { big_endian: false } => out.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
        }
    }
}

/// A text file's bytes as a Unix editor would have saved them: UTF-8, no mark, LF. Binary data stays as it is.
pub fn as_unix_text(bytes: &[u8]) -> Cow<'_, [u8]> {
    let is_marked = matches!(bytes, [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    if !is_marked && memchr::memmem::find(bytes, b"\r\n").is_none() {
        return bytes.into();
    }
    let Some(decoded) = Decoded::new(bytes.to_vec()).ok().filter(|decoded| !decoded.text.contains('\0')) else {
        return bytes.into();
    };
    // A file that is not Unicode keeps its bytes, since a program may well echo them.
    let text = if decoded.is_legacy() { bytes } else { decoded.text.as_bytes() };
    let mut clean = Vec::with_capacity(text.len());
    for &byte in text {
        while byte == b'\n' && clean.last() == Some(&b'\r') {
            clean.pop();
        }
        clean.push(byte);
    }
    clean.into()
}

/// New contents for a text file, in the encoding and with the line ends of its old ones.
pub fn saved_like(old: &[u8], new: &[u8]) -> Vec<u8> {
    match (Decoded::new(old.to_vec()), std::str::from_utf8(new)) {
        (Ok(old), Ok(new)) if !old.text.contains('\0') && !new.contains('\r') => {
            let new = if old.text.contains("\r\n") { new.replace('\n', "\r\n") } else { new.to_owned() };
            old.splice(&[(0..old.text.len(), new)])
        }
        _ => new.to_vec(),
    }
}

fn mend_utf8(bytes: &[u8], strays: &mut Vec<(usize, u8)>) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        for &byte in chunk.invalid() {
            strays.push((text.len(), byte));
            text.push_str(&encoding_rs::WINDOWS_1252.decode_without_bom_handling(&[byte]).0);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stray_bytes_are_read_as_windows_1252_and_written_back_unchanged() {
        let file = Decoded::new(b"\xEF\xBB\xBFcaf\xE9 1 \xC3\xA9 \x93".to_vec()).unwrap();
        assert_eq!(file.text, "café 1 é “");
        assert_eq!(file.splice(&[(6..7, "22".into())]), b"\xEF\xBB\xBFcaf\xE9 22 \xC3\xA9 \x93");
    }

    #[test]
    fn utf16_without_a_mark_stays_without_one() {
        let file = Decoded::new(b"\0a\0:\0 \x001".to_vec()).unwrap();
        assert_eq!(file.text, "a: 1");
        assert_eq!(file.splice(&[(3..4, "2".into())]), b"\0a\0:\0 \x002");
    }
}
