//! Python's literals, as values that are equal where Python's are.

use std::fmt;

const DEEPEST: usize = 100;

#[derive(Debug, Clone, PartialEq)]
pub enum Literal {
    None,
    Bool(bool),
    /// In decimal, since it can be of any size.
    Int(String),
    Float(f64),
    /// Code points, which in Python may be halves of a pair.
    Str(Vec<u32>),
    Bytes(Vec<u32>),
    Tuple(Vec<Literal>),
    List(Vec<Literal>),
    Set(Vec<Literal>),
    Dict(Vec<(Literal, Literal)>),
}

impl Literal {
    /// The error says where `text` stops being a literal.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut parser = Parser { rest: text };
        let value = parser.items("", 0).map(|(mut items, has_comma)| match items.pop() {
            Some(only) if !has_comma => Some(only),
            last => last.map(|last| Self::Tuple(items.into_iter().chain([last]).collect())),
        });
        value.flatten().ok_or_else(|| match parser.rest.trim() {
            "" => "it ends too soon".to_owned(),
            rest => format!("it cannot be read from `{}` on", crate::text::excerpt(rest.as_bytes(), 1, 20)),
        })
    }

    /// With an article, as in `a tuple`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::None => "None",
            Self::Bool(_) => "a bool",
            Self::Int(_) => "an int",
            Self::Float(_) => "a float",
            Self::Str(_) => "a string",
            Self::Bytes(_) => "bytes",
            Self::Tuple(_) => "a tuple",
            Self::List(_) => "a list",
            Self::Set(_) => "a set",
            Self::Dict(_) => "a dict",
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Bool(truth) => Some(u8::from(*truth).into()),
            Self::Int(digits) => digits.parse().ok(),
            Self::Float(number) => Some(*number),
            _ => None,
        }
    }

    /// Text that is the same for values that are exactly equal, as `1`, `1.0` and `True` are.
    pub fn key(&self) -> String {
        let keys = |items: &[Self]| items.iter().map(Self::key).collect::<Vec<_>>();
        match self {
            Self::Bool(truth) => u8::from(*truth).to_string(),
            Self::Float(number) if number.fract() == 0.0 => format!("{:.0}", number + 0.0),
            Self::Tuple(items) => format!("({})", keys(items).join(",")),
            Self::Set(items) => format!("{:?}", keys(items).into_iter().collect::<std::collections::BTreeSet<_>>()),
            other => other.to_string(),
        }
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |items: &[Self]| items.iter().map(Self::to_string).collect::<Vec<_>>().join(", ");
        let quoted = |points: &[u32]| -> String {
            let escape = |&point: &u32| match char::from_u32(point) {
                Some(c @ ('\'' | '\\' | '\n' | '\t' | '\r')) => c.escape_default().to_string(),
                Some(c) if !c.is_control() => c.to_string(),
                _ if point < 256 => format!("\\x{point:02x}"),
                _ => format!("\\u{point:04x}"),
            };
            points.iter().map(escape).collect()
        };
        match self {
            Self::None => f.write_str("None"),
            Self::Bool(truth) => f.write_str(if *truth { "True" } else { "False" }),
            Self::Int(digits) => f.write_str(digits),
            Self::Float(number) => write!(f, "{number:?}"),
            Self::Str(points) => write!(f, "'{}'", quoted(points)),
            Self::Bytes(points) => write!(f, "b'{}'", quoted(points)),
            Self::Tuple(items) if items.len() == 1 => write!(f, "({},)", items[0]),
            Self::Tuple(items) => write!(f, "({})", list(items)),
            Self::List(items) => write!(f, "[{}]", list(items)),
            Self::Set(items) if items.is_empty() => f.write_str("set()"),
            Self::Set(items) => write!(f, "{{{}}}", list(items)),
            Self::Dict(pairs) => {
                let pairs: Vec<_> = pairs.iter().map(|(key, value)| format!("{key}: {value}")).collect();
                write!(f, "{{{}}}", pairs.join(", "))
            }
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    /// An empty token stands for the end of the text.
    fn take(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        let after = self.rest.strip_prefix(token).filter(|after| !token.is_empty() || after.is_empty());
        after.inspect(|after| self.rest = after).is_some()
    }

    /// Values up to `close`, and whether there was a comma.
    fn items(&mut self, close: &str, depth: usize) -> Option<(Vec<Literal>, bool)> {
        let (mut items, mut has_comma) = (Vec::new(), false);
        while !self.take(close) {
            items.push(self.value(depth)?);
            if !self.take(",") {
                return self.take(close).then_some((items, has_comma));
            }
            has_comma = true;
        }
        Some((items, has_comma))
    }

    fn value(&mut self, depth: usize) -> Option<Literal> {
        let depth = Some(depth + 1).filter(|&depth| depth <= DEEPEST)?;
        if self.take("[") {
            return Some(Literal::List(self.items("]", depth)?.0));
        } else if self.take("(") {
            let (mut items, has_comma) = self.items(")", depth)?;
            return if items.len() == 1 && !has_comma { items.pop() } else { Some(Literal::Tuple(items)) };
        } else if self.take("{") {
            return self.in_braces(depth);
        } else if self.take("set(") || self.take("frozenset(") {
            return match self.items(")", depth)?.0.pop() {
                None => Some(Literal::Set(Vec::new())),
                Some(Literal::Set(items) | Literal::List(items) | Literal::Tuple(items)) => Some(Literal::Set(items)),
                Some(_) => None,
            };
        } else if self.take("float(") {
            let word = self.value(depth).filter(|_| self.take(")"))?.to_string();
            return word.trim_matches('\'').parse().ok().map(Literal::Float);
        }
        let length =
            self.rest.find(|c: char| !c.is_ascii_alphanumeric() && !"_.+-".contains(c)).unwrap_or(self.rest.len());
        let (word, after) = self.rest.split_at(length);
        if after.starts_with(['\'', '"']) {
            return self.text(&word.to_ascii_lowercase(), after);
        }
        let value = word_value(word)?;
        self.rest = after;
        Some(value)
    }

    fn in_braces(&mut self, depth: usize) -> Option<Literal> {
        let mut pairs = Vec::new();
        while !self.take("}") {
            let key = self.value(depth)?;
            if pairs.is_empty() && !self.rest.trim_start().starts_with(':') {
                let rest = if self.take(",") { self.items("}", depth)?.0 } else { self.take("}").then(Vec::new)? };
                return Some(Literal::Set([key].into_iter().chain(rest).collect()));
            }
            pairs.push((key, self.take(":").then(|| self.value(depth))??));
            if !self.take(",") {
                return self.take("}").then_some(Literal::Dict(pairs));
            }
        }
        Some(Literal::Dict(pairs))
    }

    /// `quoted` is the text from the opening quote on.
    fn text(&mut self, prefix: &str, quoted: &str) -> Option<Literal> {
        ["", "r", "u", "b", "br", "rb"].contains(&prefix).then_some(())?;
        let quote = &quoted[..if quoted.starts_with("'''") || quoted.starts_with("\"\"\"") { 3 } else { 1 }];
        let (mut characters, mut points) = (quoted[quote.len()..].chars(), Vec::new());
        while !characters.as_str().starts_with(quote) {
            let character = characters.next()?;
            let escaped = if character == '\\' { Some(characters.next()?) } else { None };
            let mut code = |first: &str, most: usize, radix: u32| {
                let length = characters.clone().take(most).take_while(|c| c.is_digit(radix)).count();
                let digits: String = first.chars().chain(characters.by_ref().take(length)).collect();
                u32::from_str_radix(&digits, radix).ok().filter(|_| radix == 8 || length == most)
            };
            match escaped {
                None => points.push(character.into()),
                Some(other) if prefix.contains('r') => points.extend([u32::from('\\'), other.into()]),
                Some('\n') => {}
                Some('x') => points.push(code("", 2, 16)?),
                Some('u') => points.push(code("", 4, 16)?),
                Some('U') => points.push(code("", 8, 16)?),
                Some('N') => return None,
                Some(digit @ '0'..='7') => points.push(code(&digit.to_string(), 2, 8)?),
                Some(other) => match "abtnvfr".find(other) {
                    Some(place) => points.push(7 + place as u32),
                    None => points.extend(
                        (!"\\'\"".contains(other)).then_some(u32::from('\\')).into_iter().chain([other.into()]),
                    ),
                },
            }
        }
        self.rest = &self.rest[self.rest.len() - characters.as_str().len() + quote.len()..];
        Some(if prefix.contains('b') { Literal::Bytes(points) } else { Literal::Str(points) })
    }
}

/// YAML's words for truth and for nothing serve too.
fn word_value(word: &str) -> Option<Literal> {
    let plain = word.replace('_', "").to_ascii_lowercase();
    let (sign, digits) = plain.strip_prefix('-').map_or(("", plain.trim_start_matches('+')), |digits| ("-", digits));
    let radix = [("0x", 16), ("0o", 8), ("0b", 2)]
        .iter()
        .find_map(|(mark, radix)| u128::from_str_radix(digits.strip_prefix(mark)?, *radix).ok());
    let whole = radix.map_or(digits.to_owned(), |number| number.to_string());
    Some(match word {
        "None" | "null" => Literal::None,
        "True" | "true" => Literal::Bool(true),
        "False" | "false" => Literal::Bool(false),
        _ if !whole.is_empty() && whole.bytes().all(|byte| byte.is_ascii_digit()) => {
            match whole.trim_start_matches('0') {
                "" => Literal::Int("0".into()),
                digits => Literal::Int(format!("{sign}{digits}")),
            }
        }
        _ => Literal::Float(plain.parse().ok()?),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_are_read_as_python_reads_them() {
        for (written, shown) in [
            ("[(1,), (2), (), 0x10, -0, 1_000, 1e3, +.5]", "[(1,), 2, (), 16, 0, 1000, 1000.0, 0.5]"),
            (
                r#"{"a": {1, 2,}, 'b': {}, None: set(), true: frozenset([1])}"#,
                "{'a': {1, 2}, 'b': {}, None: set(), True: {1}}",
            ),
            (r#"'\x41\u00e9\101\n\d\'', r'\n', b"\0", """a"b""""#, r#"('AéA\n\\d\'', '\\n', b'\x00', 'a"b')"#),
            ("float('-inf')", "-inf"),
        ] {
            assert_eq!(Literal::parse(written).unwrap().to_string(), shown);
        }
        for bad in ["", "hello", "[1 2]", "{1: }", "{1, 2: 3}", "'open", "f(1)", "1 +", &"[".repeat(100_000)] {
            assert!(Literal::parse(bad).is_err(), "{bad}");
        }
    }
}
