//! Splits a line of arguments into words, as a shell does.

use crate::yaml::{Node, Reader};

/// `advice` says how this setting can keep a backslash.
pub fn words(reader: &mut Reader<'_>, node: &Node, line: &str, advice: &str) -> Option<Vec<String>> {
    let words =
        reader.accept(node, shlex::split(line).ok_or_else(|| format!("`{line}` has a quote that is not closed")))?;
    if loses_a_backslash(line) {
        reader.warn(node, format!("`{line}` loses a backslash when it is split into words; {advice}"));
    }
    Some(words)
}

/// A backslash before a blank, a quote, `#` or another backslash is there to escape it, and is not missed.
fn loses_a_backslash(line: &str) -> bool {
    let needs_no_escape = |next: char| !next.is_whitespace() && !"'\"#".contains(next);
    let count = |text: &str| text.split('\\').skip(1).filter(|rest| rest.starts_with(needs_no_escape)).count();
    let line = line.replace(r"\\", "_");
    count(&line) > 0 && shlex::split(&line).is_some_and(|words| count(&words.join(" ")) < count(&line))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_backslash_that_escapes_nothing_is_missed() {
        for line in [r"\d+", r"'\d' \w", r"C:\data"] {
            assert!(loses_a_backslash(line), "{line}");
        }
        for line in [r"'\d+'", r#""\d+""#, r"\\d+", r"a\ b", r"it\'s", "plain"] {
            assert!(!loses_a_backslash(line), "{line}");
        }
    }
}
