//! A command line with placeholders. It is split into words first, so that no name can become two.

use std::ffi::{OsStr, OsString};
use std::fmt;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::text;

const PLACEHOLDERS: [&str; 17] = [
    "tool",
    "home",
    "tool_folder",
    "runtime",
    "runtime_home",
    "src",
    "out",
    "prepared",
    "sources",
    "entry",
    "stem",
    "class",
    "memory_mib",
    "memory_hex",
    "stack_kib",
    "standard",
    "classpath",
];

#[derive(Debug, Clone, Default, Serialize)]
pub struct Template(Vec<String>);

/// What placeholders other than `{sources}` stand for.
pub type Values<'a> = [(&'static str, &'a OsStr)];

impl Template {
    pub fn of(words: &[&str]) -> Self {
        Self(words.iter().map(|&word| word.to_owned()).collect())
    }

    fn parse(line: &str) -> Result<Self, String> {
        let words = shlex::split(line).ok_or("a quote in this command is never closed")?;
        for (_, name, _) in words.iter().filter_map(|word| split_placeholder(word)) {
            if !PLACEHOLDERS.contains(&name) {
                let guess = text::closest(name, PLACEHOLDERS).map(|guess| format!("; did you mean `{{{guess}}}`?"));
                return Err(format!("`{{{name}}}` is not a placeholder{}", guess.unwrap_or_default()));
            }
        }
        Ok(Self(words))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, placeholder: &str) -> bool {
        self.0.iter().any(|word| word.contains(&format!("{{{placeholder}}}")))
    }

    pub fn words(&self) -> &[String] {
        &self.0
    }

    /// Takes out these words, where they stand in a row.
    pub fn remove(&mut self, words: &[String]) {
        if let Some(at) = (0..self.0.len()).find(|&at| self.0[at..].starts_with(words)) {
            self.0.drain(at..at + words.len());
        }
    }

    pub fn append(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    pub fn expand(&self, values: &Values, sources: &[OsString]) -> Vec<OsString> {
        let expand = |word: &String| if word == "{sources}" { sources.to_vec() } else { vec![fill(word, values)] };
        self.0.iter().flat_map(expand).collect()
    }
}

pub fn fill(mut word: &str, values: &Values) -> OsString {
    let mut filled = OsString::new();
    while let Some((before, name, after)) = split_placeholder(word) {
        filled.push(before);
        match values.iter().find(|(known, _)| *known == name) {
            Some((_, value)) => filled.push(value),
            None => filled.push(format!("{{{name}}}")),
        }
        word = after;
    }
    filled.push(word);
    filled
}

/// The text before the first `{name}`, the name, and the text after. A shell's `${name}` is left alone.
fn split_placeholder(word: &str) -> Option<(&str, &str, &str)> {
    word.match_indices('{').find_map(|(at, _)| {
        let (name, after) = word[at + 1..].split_once('}')?;
        let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
        (is_name && !word[..at].ends_with('$')).then_some((&word[..at], name, after))
    })
}

/// Reads a scalar as text. Failing inside the visitor is what gives the error the scalar's own line.
pub fn scalar<'de, D: Deserializer<'de>, T>(from: D, parse: fn(&str) -> Result<T, String>) -> Result<T, D::Error> {
    struct Parse<T>(fn(&str) -> Result<T, String>);

    impl<T> Visitor<'_> for Parse<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("one line of text")
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
            self.0(text).map_err(E::custom)
        }
    }

    from.deserialize_str(Parse(parse))
}

impl<'de> Deserialize<'de> for Template {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        scalar(from, Self::parse)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_stays_one_word_and_is_not_expanded_again() {
        let template = Template::parse("cc '-o {out}/x' {sources} ${home}").unwrap();
        let argv = template.expand(&[("out", "a {out}".as_ref())], &["b c".into(), "d".into()]);
        assert_eq!(argv, ["cc", "-o a {out}/x", "b c", "d", "${home}"]);
    }
}
