//! Counting, ordering and guessing words the way a person would.

use std::cmp::Ordering;

/// `1 case`, `2 cases`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The first `limit` items, and how many more there are.
pub fn list(items: impl IntoIterator<Item = impl AsRef<str>>, limit: usize) -> String {
    let mut items = items.into_iter();
    let shown: Vec<_> = items.by_ref().take(limit).map(|item| item.as_ref().to_owned()).collect();
    match items.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// A list that fits in a message, however many and however long its items are.
pub fn short_list(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    list(items.into_iter().map(|item| super::clip(item.as_ref(), 300)), 8)
}

/// The end of a message about an unknown name, or nothing where no name was likely `meant`.
pub fn suggestion(meant: Option<&str>) -> String {
    meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default()
}

/// The candidate that `typed` is most likely a typo for.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    candidates
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&typed, candidate), candidate))
        .filter(|&(likeness, _)| likeness > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// Whether `name` fits a pattern in which `*` stands for any text. Nothing else is special, not even a bracket.
pub fn matches(pattern: &str, name: &str) -> bool {
    let Some((front, last)) = pattern.rsplit_once('*') else { return pattern == name };
    let mut pieces = front.split('*');
    let rest = name.strip_prefix(pieces.next().unwrap_or_default());
    let rest = rest.and_then(|rest| pieces.try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1)));
    rest.is_some_and(|rest| rest.ends_with(last))
}

/// Orders names with their numbers by value, so that `2` comes before `10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn pieces(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|piece| {
            let value = &piece[piece.iter().take_while(|&&byte| byte == b'0').count()..];
            (if piece[0].is_ascii_digit() { b'0' } else { piece[0] }, value.len(), value)
        })
    }
    pieces(a).cmp(pieces(b)).then_with(|| a.cmp(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_star_is_special_in_a_pattern() {
        assert!(["a[1]", "a*", "*[1]", "*a*[*]*"].iter().all(|pattern| matches(pattern, "a[1]")));
        assert!(!["a", "a[1]*]", "*2*", "?[1]"].iter().any(|pattern| matches(pattern, "a[1]")));
    }

    #[test]
    fn numbers_in_names_sort_by_value() {
        let mut names = ["b", "a10", "a2", "10", "a02", "2"];
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, ["2", "10", "a02", "a2", "a10", "b"]);
    }
}
