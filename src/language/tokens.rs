//! Splits source into just enough tokens to find its functions. It never fails: judging is the compiler's job.

use super::dialect::Dialect;

/// A word, a quoted literal, a preprocessor line, or one character of punctuation.
#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Its offset in the source.
    pub at: usize,
    /// How many brackets are open around it.
    pub depth: usize,
    /// For an opening bracket, how many tokens on its partner is; otherwise 0.
    pub span: usize,
}

impl Token<'_> {
    pub fn is_word(&self) -> bool {
        self.text.starts_with(is_letter) && self.text.chars().all(is_letter)
    }
}

/// One source file and its tokens.
pub struct Code<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
}

impl<'a> Code<'a> {
    pub fn new(dialect: Dialect, name: &'a str, text: &'a str) -> Self {
        let mut tokens: Vec<Token> = Vec::new();
        let mut open: Vec<usize> = Vec::new();
        let mut conditions = Conditions::default();
        let mut at = 0;
        while let Some(first) = text[at..].chars().next().filter(|_| dialect != Dialect::Plain) {
            let rest = &text[at..];
            if let Some(length) = blank(dialect, rest, at == 0) {
                at += length;
                continue;
            }
            let previous = tokens.last().map_or("", |token| token.text);
            let length = literal(dialect, rest, previous).unwrap_or_else(|| match is_letter(first) {
                true => word(rest),
                false => first.len_utf8(),
            });
            let token = &rest[..length];
            if dialect.has_preprocessor() && first == '#' {
                conditions.follow(token);
            }
            if !conditions.is_skipping() {
                if let Some(partner) = open.pop_if(|_| matches!(token, ")" | "]" | "}")) {
                    tokens[partner].span = tokens.len() - partner;
                }
                tokens.push(Token { text: token, at, depth: open.len(), span: 0 });
                if matches!(token, "(" | "[" | "{") {
                    open.push(tokens.len() - 1);
                }
            }
            at += length;
        }
        Self { name, text, tokens }
    }

    /// The text of a token, which is empty past either end.
    pub fn word(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    pub fn before(&self, index: usize) -> &'a str {
        self.word(index.wrapping_sub(1))
    }

    pub fn has_at(&self, index: usize, words: &[&str]) -> bool {
        words.iter().enumerate().all(|(offset, word)| self.word(index + offset) == *word)
    }

    pub fn has(&self, words: &[&str]) -> bool {
        self.indices().any(|index| self.has_at(index, words))
    }

    pub fn indices(&self) -> std::ops::Range<usize> {
        0..self.tokens.len()
    }

    /// The index after a token, or after the whole group that it opens.
    pub fn after(&self, index: usize) -> usize {
        index + self.tokens.get(index).map_or(0, |token| token.span) + 1
    }

    /// The words of each comma-separated item in the group that opens at `open`.
    pub fn items(&self, open: usize) -> Vec<Vec<&'a str>> {
        let Some(&Token { depth, span, .. }) = self.tokens.get(open) else { return Vec::new() };
        let mut items = vec![Vec::new()];
        let mut angles = 0_usize;
        for token in self.tokens[open..open + span].iter().skip(1) {
            match token.text {
                "<" => angles += 1,
                ">" => angles = angles.saturating_sub(1),
                "," if angles == 0 && token.depth == depth + 1 => {
                    items.push(Vec::new());
                    continue;
                }
                _ => {}
            }
            items.last_mut().expect("there is always one").push(token.text);
        }
        items.retain(|item| !item.is_empty());
        items
    }

    pub fn line_of(&self, at: usize) -> usize {
        self.text[..at].matches('\n').count() + 1
    }
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

fn word(rest: &str) -> usize {
    // In a number, as in 1'000, an apostrophe opens nothing.
    let is_number = rest.starts_with(|c: char| c.is_ascii_digit());
    rest.find(|c| !(is_letter(c) || is_number && c == '\'')).unwrap_or(rest.len())
}

fn through(rest: &str, from: usize, end: &str) -> usize {
    rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len())
}

/// The length of the space or comment that `rest` starts with.
fn blank(dialect: Dialect, rest: &str, is_first: bool) -> Option<usize> {
    match (dialect, rest.as_bytes()) {
        (_, [byte, ..]) if byte.is_ascii_whitespace() => Some(1),
        (Dialect::Python, [b'#', ..]) => Some(through(rest, 0, "\n")),
        (Dialect::Python, _) => None,
        (_, [b'#', b'!', next, ..]) if is_first && *next != b'[' => Some(through(rest, 0, "\n")),
        (_, [b'/', b'/', ..]) => Some(through(rest, 0, "\n")),
        (_, [b'/', b'*', ..]) => Some(through(rest, 2, "*/")),
        _ => None,
    }
}

/// The length of the literal or preprocessor line that `rest` starts with.
fn literal(dialect: Dialect, rest: &str, previous: &str) -> Option<usize> {
    use Dialect::{C, Cpp, Java, JavaScript, Python, Rust};
    match (dialect, rest.as_bytes()) {
        (C | Cpp, [b'#', ..]) => {
            let end = rest.match_indices('\n').map(|(at, _)| at).find(|&at| !rest[..at].ends_with('\\'));
            let line = &rest[..end.unwrap_or(rest.len())];
            Some(line.rfind("/*").filter(|&at| !line[at..].contains("*/") && !line.contains('"')).unwrap_or(line.len()))
        }
        (Cpp, [b'R', b'"', tail @ ..]) => {
            let open = 2 + tail.iter().take(17).position(|&byte| byte == b'(')?;
            Some(through(rest, open, &format!("){}\"", &rest[2..open])))
        }
        (Rust, [b'r', b'"' | b'#', ..]) => {
            let hashes = rest[1..].bytes().take_while(|&byte| byte == b'#').count();
            rest[1 + hashes..].starts_with('"').then(|| through(rest, hashes + 2, &format!("\"{}", &rest[1..=hashes])))
        }
        // Otherwise it starts a lifetime.
        (Rust, [b'\'', next, ..]) => {
            (*next == b'\\' || rest.chars().nth(2) == Some('\'')).then(|| quoted(rest, 1, false))
        }
        (Python | Java, [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..]) => Some(quoted(rest, 3, true)),
        (Rust, [b'"', ..]) | (JavaScript, [b'`', ..]) => Some(quoted(rest, 1, true)),
        (JavaScript, [b'/', ..]) if previous == "return" || "(,=:[!&|?{;".contains(previous) => {
            Some(quoted(rest, 1, false))
        }
        (_, [b'"' | b'\'', ..]) => Some(quoted(rest, 1, false)),
        _ => None,
    }
}

/// The length of a literal that opens and closes with its first `width` bytes.
fn quoted(rest: &str, width: usize, spans_lines: bool) -> usize {
    let bytes = rest.as_bytes();
    let mut at = width;
    while at < bytes.len() {
        match bytes[at] {
            b'\\' => at += 2,
            b'\n' if !spans_lines => return at,
            _ if bytes[at..].starts_with(&bytes[..width]) => return at + width,
            _ => at += 1,
        }
    }
    rest.len()
}

/// Follows the conditions whose outcome is plain, such as the `#ifdef LOCAL` around a `main` for home use.
#[derive(Default)]
struct Conditions<'a> {
    open: Vec<Option<bool>>,
    false_ones: usize,
    defined: std::collections::HashSet<&'a str>,
}

impl<'a> Conditions<'a> {
    fn follow(&mut self, line: &'a str) {
        let mut words = line[1..].split(|c| !is_letter(c)).filter(|word| !word.is_empty());
        let (directive, name) = (words.next().unwrap_or(""), words.next().unwrap_or(""));
        let is_defined = (!name.starts_with('_')).then(|| name == "ONLINE_JUDGE" || self.defined.contains(name));
        let outcome = match directive {
            "ifdef" => is_defined,
            "ifndef" => is_defined.map(|is_defined| !is_defined),
            "if" => (name == "0" && words.next().is_none()).then_some(false),
            "else" => self.close().map(|held| !held),
            "elif" => self.close().filter(|&held| held).map(|_| false),
            "endif" => return self.close().map_or((), drop),
            "define" if !self.is_skipping() => return self.defined.extend([name]),
            _ => return,
        };
        self.false_ones += usize::from(outcome == Some(false));
        self.open.push(outcome);
    }

    fn close(&mut self) -> Option<bool> {
        let outcome = self.open.pop().flatten();
        self.false_ones -= usize::from(outcome == Some(false));
        outcome
    }

    fn is_skipping(&self) -> bool {
        self.false_ones > 0
    }
}
