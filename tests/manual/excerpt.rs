//! Compares what a page shows with the real text.

use std::sync::LazyLock;

use regex::Regex;

/// Each line that is shown must be a whole line of the real text, in the same order. Times, sizes and the amount of
/// white space are not compared, and `…` stands for any text within a line.
pub fn check(shown: &str, real: &str) -> Result<(), String> {
    let mut rest = real.lines().map(without_figures);
    for line in shown.lines().filter(|line| !matches!(line.trim(), "" | "…")) {
        let pieces: Vec<_> = without_figures(line).split('…').map(regex::escape).collect();
        let pattern = Regex::new(&format!("^{}$", pieces.join(".*"))).unwrap();
        if !rest.any(|real| pattern.is_match(&real)) {
            return Err(format!("the page shows\n{line}\nwhich is missing or out of order in\n{real}"));
        }
    }
    Ok(())
}

fn without_figures(line: &str) -> String {
    static FIGURE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\b[0-9][0-9.]* (ms|s|B|KiB|MiB|GiB)\b").unwrap());
    FIGURE.replace_all(line, "FIGURE").split_whitespace().collect::<Vec<_>>().join(" ")
}
