//! A short diff around the first difference, with invisible characters made visible.
//!
//! Only a window of each side is compared. That bounds the work without a deadline, so the diff is the same on every run.

use similar::{Algorithm, ChangeTag, capture_diff_slices, group_diff_ops};

use crate::text;

const WINDOW_LINES: usize = 200;
const CONTEXT_LINES: usize = 2;
/// Counted for each side, so that many missing lines cannot hide the lines that were printed instead.
const MOST_CHANGED_LINES: usize = 6;
const WIDTH: usize = 100;

/// Which blanks matter to the checker, and so are compared and drawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blanks {
    None,
    Inner,
    All,
}

struct Window<'a> {
    first_line: usize,
    lines: Vec<&'a [u8]>,
    /// Where in its line the difference is.
    column: usize,
}

impl<'a> Window<'a> {
    fn new((bytes, at): (&'a [u8], usize), blanks: Blanks) -> Self {
        let bytes = if blanks == Blanks::All { bytes } else { bytes.trim_ascii_end() };
        let before = &bytes[..at.min(bytes.len())];
        let line_start = |back| memchr::memrchr_iter(b'\n', before).nth(back).map_or(0, |end| end + 1);
        let start = line_start(CONTEXT_LINES);
        let lines = bytes[start..].split_inclusive(|&byte| byte == b'\n').take(WINDOW_LINES);
        Self {
            first_line: 1 + memchr::memchr_iter(b'\n', &bytes[..start]).count(),
            lines: lines.map(|line| if blanks == Blanks::All { line } else { line.trim_ascii_end() }).collect(),
            column: before.len() - line_start(0),
        }
    }
}

/// Each side is its bytes and the offset of the first difference in them.
pub(super) fn around(expected: (&[u8], usize), output: (&[u8], usize), blanks: Blanks) -> String {
    let (expected, output) = (Window::new(expected, blanks), Window::new(output, blanks));
    let operations = capture_diff_slices(Algorithm::Myers, &expected.lines, &output.lines);
    let (mut shown, mut removed, mut added, mut left_out) = (Vec::new(), 0, 0, false);
    for hunk in group_diff_ops(operations, CONTEXT_LINES) {
        if removed.max(added) >= MOST_CHANGED_LINES {
            left_out = true;
            break;
        }
        let line = output.first_line + hunk[0].new_range().start;
        if line > 1 {
            shown.push(format!("@@ from line {line} @@"));
        }
        for change in hunk.iter().flat_map(|operation| operation.iter_changes(&expected.lines, &output.lines)) {
            let (sign, column, count) = match change.tag() {
                ChangeTag::Delete => ('-', expected.column, &mut removed),
                ChangeTag::Insert => ('+', output.column, &mut added),
                ChangeTag::Equal if left_out => continue,
                ChangeTag::Equal => (' ', 0, &mut 0),
            };
            *count += 1;
            if *count > MOST_CHANGED_LINES {
                left_out = true;
            } else {
                shown.push(format!("{sign}{}", draw(change.value(), column, blanks)));
            }
        }
    }
    if left_out {
        shown.push("@@ more lines differ @@".into());
    }
    shown.join("\n")
}

fn draw(line: &[u8], column: usize, blanks: Blanks) -> String {
    let (line, ending) = line.strip_suffix(b"\n").map_or((line, ""), |line| (line, "⏎"));
    let mut start = if line.len() > WIDTH && column < line.len() { column.saturating_sub(WIDTH / 3) } else { 0 };
    while start > 0 && line[start] & 0xC0 == 0x80 {
        start -= 1;
    }
    let text = text::clip(&text::one_line(&line[start..line.len().min(start + 4 * WIDTH + 4)]), WIDTH);
    let text = if blanks == Blanks::None { text } else { text.replace(' ', "·") };
    format!("{}{text}{ending}", if start > 0 { "…" } else { "" })
}
