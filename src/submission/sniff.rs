//! What a file is by its text, where its name does not tell.

/// The extension that source code should have had, if the text plainly is some.
pub fn extension_for(text: &str) -> Option<&'static str> {
    let lines = || text.trim_start_matches('\u{FEFF}').lines().map(str::trim);
    let starts = |marks: &[&str]| lines().any(|line| marks.iter().any(|mark| line.starts_with(mark)));
    let has = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
    let opens = |word: &str, end: char| lines().any(|line| line.starts_with(word) && line.ends_with(end));
    Some(match () {
        _ if starts(&["#include", "public:"]) => {
            if has(&["std::", "using namespace", "<iostream>", "public:"]) {
                "cpp"
            } else {
                "c"
            }
        }
        _ if starts(&["import java.", "public class ", "public static "]) => "java",
        _ if opens("fn ", '{') || opens("pub fn ", '{') => "rs",
        _ if starts(&["console.log("]) || opens("function ", '{') => "js",
        _ if starts(&["print("]) || has(&[";print(", "; print(", "(input())"]) || opens("def ", ':') => "py",
        _ => return None,
    })
}

/// Whether a file that starts with this text is a report that adjudge wrote.
pub fn is_report(text: &str) -> bool {
    let head: String = text.trim_start_matches('\u{FEFF}').chars().take(1000).collect();
    let forms = [
        ("## ", "\n- Verdicts: "),
        ("<!doctype html>", " - adjudge</title>"),
        ("<!doctype html>", "<title>Feedback for "),
        ("<?xml", "<testsuites"),
        ("{", "\"schema\":"),
        ("Student", "Out of"),
        ("Student,ID,", "Points Possible"),
    ];
    forms.iter().any(|(start, mark)| head.starts_with(start) && head.contains(mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_is_told_from_prose() {
        for (text, extension) in [
            ("#include <stdio.h>\nint main() {}", Some("c")),
            ("class Solution {\npublic:\n};", Some("cpp")),
            ("import java.util.*;", Some("java")),
            ("fn main() {\n}", Some("rs")),
            ("function f(a) {\n}", Some("js")),
            ("def f(a):\n  return a", Some("py")),
            ("input();print(2)", Some("py")),
            ("I could not finish.\nThe function print(x) fails, and my\nclass is over.", None),
        ] {
            assert_eq!(extension_for(text), extension, "{text}");
        }
    }
}
