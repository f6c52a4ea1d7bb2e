//! Makes anyone's bytes safe to show: no control sequence acts, and nothing invisible hides.

use std::fmt::Write;

/// Bytes as text. Line breaks and tabs stay; what is invalid, invisible or a control is escaped.
pub fn printable(bytes: &[u8]) -> String {
    escape(bytes, |c| matches!(c, '\n' | '\t'))
}

/// Like [`printable`], for what a person wrote to be read. No-break spaces and the joiners in Persian words and in
/// emoji are part of such a text, where in a program's output they would be the fault to point out.
pub fn prose(text: &str) -> String {
    escape(text.as_bytes(), |c| matches!(c, '\n' | '\t' | '\u{A0}' | '\u{202F}' | '\u{3000}' | '\u{200C}' | '\u{200D}'))
}

/// Like [`printable`], but line breaks and tabs are escaped too.
pub fn one_line(bytes: &[u8]) -> String {
    escape(bytes, |_| false)
}

fn escape(bytes: &[u8], keep: impl Fn(char) -> bool) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            let _ = match c {
                _ if keep(c) || !is_invisible(c) => text.write_char(c),
                '\n' | '\r' | '\t' => write!(text, "{}", c.escape_default()),
                '\0'..='\x7F' => write!(text, "\\x{:02X}", c as u32),
                _ => write!(text, "\\u{{{:04X}}}", c as u32),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02X}");
        }
    }
    text
}

fn is_invisible(c: char) -> bool {
    c.is_control()
        || (c.is_whitespace() && c != ' ')
        || matches!(c, '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
}

/// Cuts a text down to `room` bytes: to whole lines, where there is room for one.
pub fn shorten(text: &mut String, room: usize) {
    if text.len() > room {
        let end = (0..=room).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
        text.truncate(text[..end].rfind('\n').map_or(end, |line_end| line_end + 1));
    }
}

/// At most `limit` characters of `text`, ending in `…` if some were left out.
pub fn clip(text: &str, limit: usize) -> String {
    if text.chars().nth(limit).is_none() {
        return text.to_owned();
    }
    text.chars().take(limit.saturating_sub(1)).chain(['…']).collect()
}

/// The first `lines` lines, printable and each clipped to `width`, then how many more there are.
pub fn excerpt(bytes: &[u8], lines: usize, width: usize) -> String {
    let mut all = bytes.trim_ascii_end().split(|&byte| byte == b'\n');
    let show = |line: &[u8]| {
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        clip(&printable(&line[..line.len().min(4 * width + 4)]), width)
    };
    let mut shown: Vec<String> = all.by_ref().take(lines).map(show).collect();
    let more = all.count();
    if more > 0 {
        shown.push(format!("… and {}", super::count(more, "more line")));
    }
    shown.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_invalid_bytes_and_invisible_characters_are_escaped() {
        assert_eq!(printable(b"2\xFE\x1B[2J\r\n\xC2\xA0\xC3\xA9"), "2\\xFE\\x1B[2J\\r\n\\u{00A0}é");
        assert_eq!(one_line(b"a\tb\n"), "a\\tb\\n");
    }

    #[test]
    fn an_excerpt_says_what_it_left_out() {
        assert_eq!(excerpt(b"abcdef\r\nb\nc\nd\n", 2, 4), "abc…\nb\n… and 2 more lines");
    }
}
