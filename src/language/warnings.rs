//! What a compiler warned of in a build that succeeded. It often explains a crash, as a missing `return` does.

use std::fs;
use std::path::Path;

use super::Recipe;
use super::layout::OUT;
use super::tidy::Tidier;
use crate::model::Execution;
use crate::text;

/// It lies in the build, so that it is cached with it.
const FILE: &str = "warnings.txt";
const MOST_WARNINGS: usize = 4;
const LINES_OF_EACH: usize = 3;
const WIDTH: usize = 200;

impl Recipe {
    /// Keeps the first warnings about the student's own files, each with the line that it quotes.
    pub(super) fn save_warnings(&self, into: &Path, build: &Execution) {
        if !build.succeeded() || build.stderr.is_empty() || self.project.is_some() {
            return;
        }
        let said = Tidier::of(into, &self.layout).tidy(&build.stderr);
        let is_students = |line: &str| {
            let file = line.split(':').next().unwrap_or_default().trim_start_matches("./");
            self.layout.files.iter().any(|own| own.name == file) && !self.layout.provided.iter().any(|own| own == file)
        };
        let lines: Vec<&str> = said.lines().collect();
        let starts = (0..lines.len()).filter(|&at| lines[at].contains(": warning: ") && is_students(lines[at]));
        let mut warnings: Vec<Vec<&str>> = starts
            .map(|at| {
                let quoted = lines[at + 1..].iter().take_while(|line| line.starts_with(' '));
                [&lines[at]].into_iter().chain(quoted).take(LINES_OF_EACH).copied().collect()
            })
            .collect();
        warnings.sort_by_key(|warning| !warning[0].contains("return-type"));
        let mut kept: Vec<_> =
            warnings.iter().take(MOST_WARNINGS).flatten().map(|line| text::clip(line, WIDTH)).collect();
        if warnings.len() > MOST_WARNINGS {
            kept.push(format!("… and {}", text::count(warnings.len() - MOST_WARNINGS, "more warning")));
        }
        if !kept.is_empty() {
            // Warnings only explain, so a build does without them. A new file cannot be a link that the build left.
            let written = fs::File::create_new(into.join(OUT).join(FILE));
            let _ = written.and_then(|mut file| std::io::Write::write_all(&mut file, kept.join("\n").as_bytes()));
        }
    }

    pub(super) fn saved_warnings(&self, built: &Path) -> Option<String> {
        let saved = fs::read(built.join(OUT).join(FILE)).ok().filter(|_| self.project.is_none())?;
        Some(text::printable(&saved))
    }
}
