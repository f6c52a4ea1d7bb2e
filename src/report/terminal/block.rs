//! One failure: its cause, input, diff and stderr.

use super::screen::{BOLD, DIM, GREEN, PLAIN, RED, Screen, chop, colour, fill, paint};
use crate::report::section::{DiffLine, Failure, diff_lines, figures};
use crate::text::{self, count};

const INDENT: usize = 4;
const LABEL: usize = "stderr  ".len();

/// Draws a failure, with at most `limit` lines of its message and of its stderr.
pub fn draw(screen: &mut Screen, failure: Failure, limit: usize) {
    let Failure { case, input, concealed } = failure;
    let aside = if concealed { "hidden".into() } else { figures(case) };
    let aside = if aside.is_empty() { aside } else { format!("({aside})") };
    screen.prose(2, &[(colour(case.verdict).bold(), case.verdict.code()), (BOLD, &case.name), (DIM, &aside)]);
    if concealed {
        return;
    }
    message(screen, failure.cause(), limit);
    let room = screen.width - INDENT - LABEL;
    if let Some(input) = input {
        let mut lines = fill(&[(PLAIN, &input.summary)], room);
        // A drawing is cut short, since a wrapped one cannot be read.
        lines.extend(safe(&input.text).lines().map(|line| match chop(line, room)[..] {
            [whole] => whole.to_owned(),
            _ => format!("{}…", chop(line, room - 1)[0]),
        }));
        labelled(screen, "input", lines);
    }
    if let Some(diff) = &case.diff {
        let mut lines = vec![format!("{}  {}", paint(GREEN, "- expected"), paint(RED, "+ printed"))];
        lines.extend(diff_lines(&safe(diff)).flat_map(|line| diff_line(line, room)));
        labelled(screen, "diff", lines);
    }
    if let Some(stderr) = case.stderr.as_deref().filter(|stderr| !stderr.trim().is_empty()) {
        let mut lines = wrapped(stderr, room);
        let earlier = lines.len().saturating_sub(limit);
        if earlier > 1 {
            lines.splice(..earlier, [paint(DIM, &format!("… {}", count(earlier, "earlier line")))]);
        }
        labelled(screen, "stderr", lines);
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

fn labelled(screen: &mut Screen, label: &str, lines: Vec<String>) {
    for (number, line) in lines.iter().enumerate() {
        match number {
            0 => screen.line(INDENT, &format!("{}{line}", paint(DIM, &format!("{label:LABEL$}")))),
            _ => screen.line(INDENT + LABEL, line),
        }
    }
}
