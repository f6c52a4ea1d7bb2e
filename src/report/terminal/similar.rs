//! The pairs that share code, for the teacher's terminal.

use unicode_width::UnicodeWidthStr;

use super::screen::{BOLD, DIM, PLAIN, Screen, YELLOW, fit, paint};
use crate::model::Similarity;
use crate::report::similar::{self, CAUTION, percent};
use crate::text;
use crate::text::count;

const MOST_NOTES: usize = 10;

/// `has_page` is whether the pairs were written as a web page too.
pub fn similar(found: &Similarity, width: usize, has_page: bool) -> String {
    let (found, mut screen) = (similar::escaped(found), Screen::new(width));
    screen.prose(0, &[(BOLD, &similar::headline(&found))]);
    screen.gap();
    let room = (width.saturating_sub(32) / 2).max(12);
    let column = found.pairs.iter().flat_map(|pair| [pair.a.width(), pair.b.width()]).max().unwrap_or(0).min(room);
    for pair in &found.pairs {
        let (style, marks) = if pair.stands_out { (BOLD, YELLOW) } else { (PLAIN, DIM) };
        let [a, b] = [&pair.a, &pair.b].map(|name| fit(name, column));
        let score = paint(style, &format!("{:>4}", percent(pair.score)));
        let words = similar::marks(pair).join(", ");
        screen.line(2, &format!("{score}  {a}  {b}  {}", if words.is_empty() { words } else { paint(marks, &words) }));
    }
    screen.gap();
    for cluster in &found.clusters {
        screen.prose(0, &[(BOLD, &format!("A cluster of {}:", cluster.len())), (PLAIN, &text::short_list(cluster))]);
    }
    screen.gap();
    found.notes.iter().take(MOST_NOTES).for_each(|note| screen.prose(0, &[(YELLOW, "note:"), (PLAIN, note)]));
    if found.notes.len() > MOST_NOTES {
        screen.prose(
            0,
            &[(
                DIM,
                &format!("… and {}, which --html and --json have.", count(found.notes.len() - MOST_NOTES, "more note")),
            )],
        );
    }
    screen.gap();
    similar::remarks(&found).iter().for_each(|remark| screen.prose(0, &[(PLAIN, remark)]));
    if !found.pairs.is_empty() {
        let advice = if has_page { "" } else { "--html FILE shows each pair side by side." };
        screen.prose(0, &[(DIM, CAUTION), (DIM, advice)]);
    }
    screen.finish()
}
