//! A LaTeX statement without its comments.

use std::sync::LazyLock;

use regex::Regex;

use super::statement::{Stripped, pattern};

/// A comment, a command, or a whole stretch in which `%` is an ordinary sign.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?s)%[^\n]*|\\begin\{comment\}.*?(?:\\end\{comment\}|\z)|\\end\{document\}",
        r"|\\begin\{(?:[vV]erbatim\*?|lstlisting|minted)\}.*?\\end\{(?:[vV]erbatim\*?|lstlisting|minted)\}",
        r"|\\(?:url|href)\{[^}\n]*\}|\\verb\*|\\lstinline\[[^\]\n]*\]|\\mintinline\{\w+\}|\\[a-zA-Z]+|\\.",
    ))
});
/// A command whose argument is code, between braces or between any sign and its next use.
static INLINE_CODE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\\(?:verb|lstinline|mintinline)\b"));
static IMAGE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\\(?:includegraphics(?:\[[^\]]*\])?|illustration\{[^}]*\})\{([^}\n]+)\}"));
static OTHER_FILE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\\(?:input|include|verbatiminput|lstinputlisting|inputminted\{\w+\})(?:\[[^\]]*\])?\{([^}\n]+)\}")
});

pub fn strip(source: &str) -> Stripped {
    let (mut text, mut rest, mut doubt) = (String::new(), source, None);
    while let Some(token) = TOKEN.find(rest) {
        text += &rest[..token.start()];
        rest = &rest[token.end()..];
        match token.as_str() {
            // The sign itself stays, since it also joins its line to the next.
            comment if comment.starts_with('%') => text.push('%'),
            comment if comment.starts_with(r"\begin{comment}") => {}
            r"\end{document}" => (text, rest) = (text + "\\end{document}\n", ""),
            r"\iffalse" => match end_of_false_branch(rest) {
                Some((r"\else", after)) => (text, rest) = (text + r"\iffalse\else", after),
                Some((_, after)) => rest = after,
                None => (doubt, rest) = (Some(r"ends at an `\iffalse` whose `\fi` was not found"), ""),
            },
            other => {
                let (code, after) = rest.split_at(if INLINE_CODE.is_match(other) { length_of_code(rest) } else { 0 });
                (text, rest) = (text + other + code, after);
            }
        }
    }
    text += rest;
    let [images, other_files] =
        [&IMAGE, &OTHER_FILE].map(|it| it.captures_iter(&text).map(|parts| parts[1].to_owned()).collect());
    Stripped { text, images, other_files, doubt }
}

/// The `\else` or `\fi` of the conditional that `text` is inside, and what follows it.
fn end_of_false_branch(text: &str) -> Option<(&str, &str)> {
    let mut depth = 0_usize;
    for token in TOKEN.find_iter(text) {
        let (name, after) = (token.as_str(), &text[token.end()..]);
        match name {
            r"\else" | r"\fi" if depth == 0 => return Some((name, after)),
            r"\fi" => depth -= 1,
            // `\iff` is an arrow, and commands such as `\ifthenelse{…}` have no `\fi`.
            _ if name.starts_with(r"\if") && name != r"\iff" && !after.starts_with('{') => depth += 1,
            _ => {}
        }
    }
    None
}

/// With both its delimiters. It is zero unless the code ends on its line.
fn length_of_code(text: &str) -> usize {
    let mut signs = text.char_indices().take_while(|(_, sign)| *sign != '\n');
    let closing = signs.next().map(|(_, opening)| if opening == '{' { '}' } else { opening });
    signs.find(|(_, sign)| Some(*sign) == closing).map_or(0, |(at, sign)| at + sign.len_utf8())
}
