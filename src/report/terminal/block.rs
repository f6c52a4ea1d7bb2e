//! One failure: its cause and its details.

use super::screen::{BOLD, DIM, GREEN, PLAIN, RED, Screen, chop, colour, fill, paint};
use crate::report::failure::{Detail, DiffLine, Failure, Layout, diff_lines};
use crate::report::phrases::figures;
use crate::text::{self, count};

const INDENT: usize = 4;
const NARROWEST_LABEL: usize = "stderr  ".len();

/// Draws a failure, with at most `limit` lines of its message and of its stderr.
pub fn draw(screen: &mut Screen, failure: Failure, limit: usize) {
    let Failure { case, concealed, .. } = failure;
    let aside = if concealed { "hidden".into() } else { figures(case) };
    let aside = if aside.is_empty() { aside } else { format!("({aside})") };
    screen.prose(2, &[(colour(case.verdict).bold(), case.verdict.code()), (BOLD, &case.name), (DIM, &aside)]);
    if !concealed {
        message(screen, failure.cause(), limit);
    }
    let details = failure.details();
    let width = details.iter().map(|detail| detail.label.len() + 1).fold(NARROWEST_LABEL, usize::max);
    for detail in details {
        labelled(screen, detail.label, width, lines_of(&detail, screen.width - INDENT - width, limit));
    }
}

fn lines_of(&Detail { summary, text, layout, .. }: &Detail, room: usize, limit: usize) -> Vec<String> {
    match layout {
        Layout::Prose => text.lines().flat_map(|line| fill(&[(PLAIN, line)], room)).collect(),
        Layout::Lines => wrapped(text, room),
        Layout::Fixed => {
            let cut = |line: &str| match chop(line, room)[..] {
                [whole] => whole.to_owned(),
                _ => format!("{}…", chop(line, room - 1)[0]),
            };
            fill(&[(PLAIN, summary)], room).into_iter().chain(safe(text).lines().map(cut)).collect()
        }
        Layout::Diff => {
            let key = format!("{}  {}", paint(GREEN, "- expected"), paint(RED, "+ printed"));
            let part = wrapped(summary, room).into_iter();
            part.chain([key]).chain(diff_lines(&safe(text)).flat_map(|line| diff_line(line, room))).collect()
        }
        Layout::Log => {
            let mut lines = wrapped(text, room);
            let earlier = lines.len().saturating_sub(limit);
            if earlier > 1 {
                lines.splice(..earlier, [paint(DIM, &format!("… {}", count(earlier, "earlier line")))]);
            }
            lines
        }
    }
}

/// Draws a sentence, or the first `limit` lines of something laid out already, such as a compiler's message.
pub fn message(screen: &mut Screen, message: &str, limit: usize) {
    let room = screen.width - INDENT;
    let sentence = !message.trim_end().contains('\n');
    let mut lines = if sentence { fill(&[(PLAIN, message.trim_end())], room) } else { wrapped(message, room) };
    let more = lines.len().saturating_sub(limit);
    if more > 1 {
        lines.splice(limit.., [paint(DIM, &format!("… and {}", count(more, "more line")))]);
    }
    lines.iter().for_each(|line| screen.line(INDENT, line));
}

fn safe(lines: &str) -> String {
    text::printable(lines.trim_end_matches('\n').as_bytes()).replace('\t', "    ")
}

fn wrapped(lines: &str, room: usize) -> Vec<String> {
    safe(lines).lines().flat_map(|line| chop(line, room)).map(str::to_owned).collect()
}

/// A long line is wrapped and not cut, since the difference may be at its end.
fn diff_line(line: DiffLine, room: usize) -> Vec<String> {
    let (style, sign, rest) = match line {
        DiffLine::Expected(rest) => (GREEN, "-", rest),
        DiffLine::Printed(rest) => (RED, "+", rest),
        DiffLine::Same(rest) => (PLAIN, " ", rest),
        DiffLine::Heading(line) => return chop(line, room).into_iter().map(|piece| paint(DIM, piece)).collect(),
    };
    let signs = [sign].into_iter().chain(std::iter::repeat("…"));
    signs.zip(chop(rest, room - 2)).map(|(sign, piece)| paint(style, &format!("{sign} {piece}"))).collect()
}

fn labelled(screen: &mut Screen, label: &str, width: usize, lines: Vec<String>) {
    for (number, line) in lines.iter().enumerate() {
        match number {
            0 => screen.line(INDENT, &format!("{}{line}", paint(DIM, &format!("{label:width$}")))),
            _ => screen.line(INDENT + width, line),
        }
    }
}
