//! Reads a page's code blocks, comments, links and anchors.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use regex::Regex;

#[derive(Default)]
pub struct Page {
    /// From the top of the checkout.
    pub path: String,
    /// Each with the number of its first line, as are the links.
    pub parts: Vec<(usize, Part)>,
    pub links: Vec<(usize, String)>,
    pub anchors: Vec<String>,
}

pub enum Part {
    Comment(String),
    Code {
        language: String,
        text: String,
    },
    /// Anything that stands between a comment and a later block.
    Prose,
}

impl Page {
    pub fn parse(path: &str, source: &str) -> Self {
        let mut page = Self { path: path.to_owned(), ..Self::default() };
        let (comment, link) = (Regex::new("(?s)<!--(.*?)-->").unwrap(), Regex::new(r#"(?:href|src)="(.*?)""#).unwrap());
        let mut text = String::new();
        let mut language = String::new();
        for (event, span) in Parser::new_ext(source, Options::ENABLE_TABLES).into_offset_iter() {
            let line = source[..span.start].matches('\n').count() + 1;
            match event {
                Event::Start(Tag::CodeBlock(kind)) => {
                    language = if let CodeBlockKind::Fenced(name) = kind { name.to_string() } else { String::new() };
                    text.clear();
                }
                Event::Start(Tag::Heading { .. } | Tag::HtmlBlock) => text.clear(),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push((line, dest_url.to_string()));
                }
                Event::Text(more) | Event::Code(more) | Event::Html(more) => text.push_str(&more),
                Event::InlineHtml(html) => {
                    page.parts.extend(comment.captures(&html).map(|it| (line, Part::Comment(it[1].trim().into()))));
                    page.links.extend(link.captures(&html).map(|it| (line, it[1].to_owned())));
                }
                Event::End(TagEnd::CodeBlock) => {
                    page.parts.push((line, Part::Code { language: language.clone(), text: text.clone() }));
                }
                Event::End(TagEnd::HtmlBlock) => {
                    page.parts
                        .extend(comment.captures_iter(&text).map(|it| (line, Part::Comment(it[1].trim().into()))));
                    page.links.extend(link.captures_iter(&text).map(|it| (line, it[1].to_owned())));
                }
                Event::End(TagEnd::Heading(_)) => {
                    page.add_anchor(&text);
                    page.parts.push((line, Part::Prose));
                }
                Event::End(TagEnd::Paragraph | TagEnd::Table | TagEnd::Item) => page.parts.push((line, Part::Prose)),
                _ => {}
            }
        }
        page
    }

    /// Names a heading as GitHub does, which numbers those that repeat.
    fn add_anchor(&mut self, heading: &str) {
        let is_kept = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);
        let name: String = heading.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect();
        let mut names = std::iter::once(name.clone()).chain((1..).map(|number| format!("{name}-{number}")));
        self.anchors.push(names.find(|name| !self.anchors.contains(name)).unwrap());
    }
}
