//! A Markdown statement without its comments.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use regex::Regex;

use super::statement::{Stripped, pattern};

/// It is no part of the text, and any of its keys may be a note.
static FRONT_MATTER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?ms)\A(?:---|\+\+\+) *\n\S.*?^(?:---|\.\.\.|\+\+\+) *\n"));
/// The start of an HTML comment, or the whole definition of a link that leads nowhere, such as `[note]: # (text)`.
/// The parser knows only the well-formed ones, and the others are meant as comments just the same.
static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?m)<!--|^[ \t>]*\[(?:[^\]\n]|\n[^\]\n])*\]:[ \t]*(?:#|<>)",
        // Brackets are paired first, since a line within the text may end in one.
        r"(?:[ \t]*\n?[ \t]*(?:\((?:\n?(?:[^()\n]|\([^()\n]*\)))*\)",
        r#"|\((?:.|\n.)*?\)|"(?:.|\n.)*?"|'(?:.|\n.)*?')[ \t]*|[ \t].*)?\n"#,
        r"|^[ \t>]*\[(?://|comment)\]:.*\n",
    ))
});
static HTML_IMAGE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"<img\b[^>]*\bsrc=["']([^"']+)"#));

pub fn strip(source: &str) -> Stripped {
    let text = without_comments(&FRONT_MATTER.replace(source, ""));
    let mut images: Vec<String> = HTML_IMAGE.captures_iter(&text).map(|parts| parts[1].to_owned()).collect();
    let mut other_files = Vec::new();
    for event in Parser::new(&text) {
        match event {
            Event::Start(Tag::Image { dest_url, .. }) => images.push(dest_url.into_string()),
            Event::Start(Tag::Link { dest_url, .. }) => other_files.push(dest_url.into_string()),
            _ => {}
        }
    }
    for address in images.iter_mut().chain(&mut other_files) {
        *address = address.split('#').next().unwrap_or_default().replace("%20", " ");
    }
    let doubt = text.contains("<!--").then_some("keeps a `<!--` that Markdown takes for code; see that it is no note");
    Stripped { text, images, other_files, doubt }
}

fn without_comments(source: &str) -> String {
    let is_code =
        |event: &Event<'_>| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))));
    let events = Parser::new(source).into_offset_iter();
    let code: Vec<Range<usize>> = events.filter(|(event, _)| is_code(event)).map(|(_, range)| range).collect();
    let in_code = |at: usize| code.iter().any(|range| range.contains(&at));
    let (mut text, mut done) = (String::new(), 0);
    while let Some(found) = COMMENT.find_at(source, done) {
        let (mut end, mut stays) = (found.end(), in_code(found.start()));
        if found.as_str() == "<!--" {
            let inside = source[end..].split_once("-->").map(|(inside, _)| inside);
            // A stray backtick makes code of a comment's start, up to a backtick within the comment.
            let leaves_code = |it: &str| !in_code(end + it.len()) && !it.contains("<!--") && !it.contains("\n\n");
            stays = stays && !inside.is_some_and(leaves_code);
            if !stays {
                end = inside.map_or(source.len(), |inside| end + inside.len() + "-->".len());
            }
        }
        text += &source[done..if stays { end } else { found.start() }];
        done = end;
    }
    text + &source[done..]
}
