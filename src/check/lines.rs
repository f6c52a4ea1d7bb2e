//! Comparison line by line, and byte by byte.

use super::{Difference, place, quote};

/// Each line's offset and its text, without the blanks at its end or any blank lines at the very end.
fn lines(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    bytes.trim_ascii_end().split_inclusive(|&byte| byte == b'\n').scan(0, |at, line| {
        *at += line.len();
        Some((*at - line.len(), line.trim_ascii_end()))
    })
}

fn common_length(a: &[u8], b: &[u8]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

pub(super) fn compare(expected: &[u8], output: &[u8]) -> Option<Difference> {
    let (mut wanted, mut printed) = (lines(expected), lines(output));
    let (cause, expected_at, output_at) = loop {
        break match (wanted.next(), printed.next()) {
            (None, None) => return None,
            (Some((_, want)), Some((_, got))) if want == got => continue,
            (Some((expected_at, want)), Some((output_at, got))) => {
                let same = common_length(want, got);
                let from = same.saturating_sub(20);
                (
                    format!("expected {}, got {}", quote(&want[from..]), quote(&got[from..])),
                    expected_at + same,
                    output_at + same,
                )
            }
            (Some((at, want)), None) => {
                (format!("the output ends where the line {} was expected", quote(want)), at, output.len())
            }
            (None, Some((at, got))) => {
                (format!("the line {} is printed after the whole answer", quote(got)), expected.len(), at)
            }
        };
    };
    Some(Difference { message: place(output, output_at) + &cause, expected_at, output_at })
}

pub(super) fn compare_bytes(expected: &[u8], output: &[u8]) -> Option<Difference> {
    let at = common_length(expected, output);
    let cause = match (&expected[at..], &output[at..]) {
        ([], []) => return None,
        (b"\n", []) => "the line break at the end is missing".into(),
        ([], b"\n") => "there is a line break at the end, and the answer has none".into(),
        (want, []) => format!("the output ends where {} was expected", quote(want)),
        ([], got) => format!("{} is printed after the whole answer", quote(got)),
        _ => {
            let line_start = memchr::memrchr(b'\n', &output[..at]).map_or(0, |end| end + 1);
            let line = |bytes: &[u8]| {
                let rest = &bytes[line_start.max(at.saturating_sub(20))..];
                quote(&rest[..memchr::memchr(b'\n', rest).map_or(rest.len(), |end| end + 1)])
            };
            format!("expected {}, got {}", line(expected), line(output))
        }
    };
    Some(Difference { message: place(output, at) + &cause, expected_at: at, output_at: at })
}
