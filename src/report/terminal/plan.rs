//! The plan, as a table with each guess under its row.

use unicode_width::UnicodeWidthStr;

use super::screen::{BOLD, DIM, GREEN, PLAIN, Screen, YELLOW, fill, paint};
use crate::report::plan::{Plan, Planned};
use crate::text::list;
use crate::text::{count, one_line};

/// A longer name pushes only its own row out of line.
const WIDEST_NAME: usize = 28;
const FILES_SHOWN: usize = 8;

pub fn plan(plan: &Plan, width: usize) -> String {
    let mut screen = Screen::new(width);
    for rows in plan.results.chunk_by(|a, b| a.problem == b.problem) {
        screen.gap();
        let size = format!("({})", count(rows.len(), "submission"));
        screen.prose(0, &[(BOLD.underline(), &safe(&rows[0].problem)), (DIM, &size)]);
        screen.gap();
        let widest = |text: fn(&Planned) -> &str| rows.iter().map(|row| safe(text(row)).width()).max().unwrap_or(0);
        let columns = [widest(|row| &row.submission).min(WIDEST_NAME), widest(|row| &row.language)];
        rows.iter().for_each(|row| draw_row(&mut screen, row, columns));
    }
    screen.gap();
    plan.notes.iter().for_each(|note| screen.prose(0, &[(YELLOW, "note:"), (PLAIN, &safe(note))]));
    screen.gap();
    let mut doubted: Vec<_> =
        plan.results.iter().filter(|it| !it.review.is_empty()).map(|it| safe(&it.submission)).collect();
    doubted.sort();
    doubted.dedup();
    if doubted.is_empty() {
        screen.prose(0, &[(GREEN.bold(), "Nothing needs review."), (DIM, "Nothing was built or run.")]);
    } else {
        screen.prose(0, &[(YELLOW.bold(), "Needs review:"), (PLAIN, &doubted.join(", "))]);
        screen.prose(
            0,
            &[(DIM, "Nothing was built or run. To settle a guess, give a student's `entry` in --overrides.")],
        );
    }
    screen.finish()
}

fn safe(text: &str) -> String {
    one_line(text.as_bytes())
}

fn draw_row(screen: &mut Screen, row: &Planned, [names, languages]: [usize; 2]) {
    let padded = |text: &str, width: usize| format!("{text}{}", " ".repeat(width.saturating_sub(text.width())));
    let language = if row.program.is_some() { safe(&row.language) } else { "-".into() };
    let mark = if row.review.is_empty() { " ".into() } else { paint(YELLOW, "?") };
    let head =
        format!("{mark} {}  {}  ", padded(&safe(&row.submission), names), paint(DIM, &padded(&language, languages)));
    let (entry, others) = match &row.program {
        Some(program) => {
            let others = list(program.files.iter().map(|it| &**it).filter(|it| *it != program.entry), FILES_SHOWN);
            let function = program.function.as_ref().map(|name| format!(", function {name}")).unwrap_or_default();
            (format!("{}{function}", program.entry), if others.is_empty() { others } else { format!("with {others}") })
        }
        None => (String::new(), row.message.clone().unwrap_or_default()),
    };
    let indent = names + languages + 6;
    let room = screen.width.saturating_sub(indent).max(20);
    let mut lines = fill(&[(BOLD, &safe(&entry)), (PLAIN, &safe(&others))], room);
    let says_why = |message: &&String| Some(*message) != row.message.as_ref();
    for message in row.review.iter().map(|review| &review.message).filter(says_why) {
        lines.extend(fill(&[(YELLOW, "guess:"), (PLAIN, &safe(message))], room));
    }
    let same_source =
        row.alternatives.iter().filter(|it| row.review.iter().all(|review| !review.message.contains(&it.to_string())));
    for alternative in same_source {
        lines.extend(fill(&[(DIM, &safe(&format!("or, if that misses full marks, {alternative}")))], room));
    }
    lines.extend(row.notes.iter().flat_map(|note| fill(&[(DIM, &safe(note))], room)));
    screen.line(0, &format!("{head}{}", lines.first().map_or("", String::as_str)));
    lines.iter().skip(1).for_each(|line| screen.line(indent, line));
}
