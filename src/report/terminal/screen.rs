//! Styled lines that fit a width. Whoever prints them strips the styles where they are unwanted.

use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::model::Verdict;
use crate::text;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const RED: Style = AnsiColor::Red.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();

const NARROWEST: usize = 36;

pub fn colour(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GREEN,
        Verdict::WrongAnswer | Verdict::CompileError => RED,
        Verdict::TimeLimitExceeded | Verdict::MemoryLimitExceeded | Verdict::OutputLimitExceeded => YELLOW,
        Verdict::RunTimeError => AnsiColor::Magenta.on_default(),
        Verdict::JudgeError => AnsiColor::Cyan.on_default(),
        Verdict::Skipped => DIM,
    }
}

pub fn paint(style: Style, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{style}{text}{style:#}") }
}

pub struct Screen {
    pub width: usize,
    text: String,
}

impl Screen {
    pub fn new(width: usize) -> Self {
        Self { width: width.max(NARROWEST), text: String::new() }
    }

    /// Who needs review, and why. It is never cut short.
    pub fn review(&mut self, reasons: &[(String, String)]) {
        self.list_by_name(YELLOW.bold(), "Needs review", reasons);
        self.gap();
    }

    /// Texts after the names that they are about, under a title. It draws nothing if there are none.
    pub fn list_by_name(&mut self, style: Style, title: &str, items: &[(String, String)]) {
        if !items.is_empty() {
            self.prose(0, &[(style, title)]);
            items.iter().for_each(|(who, text)| self.prose(2, &[(BOLD, &format!("{who}:")), (PLAIN, text)]));
        }
    }

    pub fn finish(self) -> String {
        self.text
    }

    /// Adds a line that is known to fit.
    pub fn line(&mut self, indent: usize, line: &str) {
        self.text += format!("{:indent$}{line}", "").trim_end();
        self.text.push('\n');
    }

    /// Leaves one empty line, except at the top.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// Adds styled pieces of one paragraph, broken between words.
    pub fn prose(&mut self, indent: usize, pieces: &[(Style, &str)]) {
        for line in fill(pieces, self.width - indent) {
            self.line(indent, &line);
        }
    }
}

/// Styled pieces as lines of at most `width` columns, with a space between pieces.
pub fn fill(pieces: &[(Style, &str)], width: usize) -> Vec<String> {
    let (mut lines, mut line, mut used) = (Vec::new(), String::new(), 0);
    for &(style, piece) in pieces.iter().filter(|(_, piece)| !piece.is_empty()) {
        let mut run = String::new();
        let piece = text::printable(piece.as_bytes());
        for word in piece.split([' ', '\n', '\t']).flat_map(|word| chop(word, width)) {
            if used > 0 && used + 1 + word.width() > width {
                line += &paint(style, &std::mem::take(&mut run));
                lines.push(std::mem::take(&mut line));
                used = 0;
            } else if used > 0 {
                run.push(' ');
                used += 1;
            }
            run += word;
            used += word.width();
        }
        line += &paint(style, &run);
    }
    lines.extend((used > 0).then_some(line));
    lines
}

/// A line in pieces of at most `width` columns. There is always at least one.
pub fn chop(line: &str, width: usize) -> Vec<&str> {
    let (mut pieces, mut start, mut used) = (Vec::new(), 0, 0);
    for (at, c) in line.char_indices() {
        let columns = c.width().unwrap_or(0);
        if used + columns > width && used > 0 {
            pieces.push(&line[start..at]);
            (start, used) = (at, 0);
        }
        used += columns;
    }
    pieces.push(&line[start..]);
    pieces
}

/// A name in exactly `width` columns. A long one loses the end of its folder, or else its middle.
pub fn fit(name: &str, width: usize) -> String {
    let mut name = name.to_owned();
    if name.width() > width {
        let file = name.rfind('/').map(|slash| name[slash..].width());
        let head = chop(&name, file.map_or((width - 1) / 3, |file| (width - 1).saturating_sub(file).max(3)))[0];
        let reversed: String = name.chars().rev().collect();
        let tail: String = chop(&reversed, width - 1 - head.width())[0].chars().rev().collect();
        name = format!("{head}…{tail}");
    }
    format!("{name}{}", " ".repeat(width.saturating_sub(name.width())))
}
