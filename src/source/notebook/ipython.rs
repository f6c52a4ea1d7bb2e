//! Takes IPython's own syntax out of one cell, without moving a line.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::names::among;
use crate::text;

/// Cell magics whose body is ordinary Python.
const AROUND_PYTHON: &str = "%%time %%timeit %%capture %%prun";
/// Commands that only set up the editor, install packages or show something, so that no grade depends on them.
const HARMLESS: &str = "%matplotlib %config %load_ext %reload_ext %autoreload %autosave %xmode %timeit %who %whos \
                        %lsmagic %history %pip %conda %ls %pwd !pip !pip3 !conda !ls !pwd %%html %%HTML %%markdown %%latex";
/// Magics that are often written without their `%`, which IPython allows in a cell of one line.
const WITHOUT_SIGN: &str = "pip conda cd ls pwd cat mkdir run time timeit matplotlib who whos";

pub struct Line {
    pub text: String,
    /// It goes on with a string from the line above, so its indentation is a part of that.
    pub is_in_string: bool,
}

#[derive(Default)]
pub struct Cell {
    pub lines: Vec<Line>,
    pub future_imports: Vec<String>,
    /// Each command that is not run and could matter, with its line.
    pub left_out: Vec<(usize, String)>,
}

pub fn translate(source: &str) -> Cell {
    let (lines, mut cell) = (as_if_typed(source), Cell::default());
    let first = lines.iter().position(|line| is_code(line)).unwrap_or(lines.len());
    let is_one_line = lines.iter().filter(|line| is_code(line)).count() == 1;
    while let Some(line) = lines.get(cell.lines.len()) {
        let (at, code) = (cell.lines.len(), line.trim_start());
        let (indent, rest) = (&line[..line.len() - code.len()], &lines[at..]);
        let command = command_in(code, is_one_line);
        match command.as_ref().map(|(target, command)| (target, first_word(command), command)) {
            Some((_, magic, _)) if at == first && among(magic, AROUND_PYTHON) => cell.skip(indent, 1),
            Some((_, magic, _)) if at == first && magic.starts_with("%%") => {
                cell.leave_out(code, magic);
                cell.skip(indent, rest.len());
            }
            Some((target, "%time", command)) if is_code(&command["%time".len()..]) => {
                cell.keep(&format!("{indent}{target}{}", command["%time".len()..].trim_start()), &rest[1..]);
            }
            Some((target, name, _)) => {
                if !name.starts_with('?') && name != "%time" {
                    cell.leave_out(code, if target.is_empty() { name } else { "" });
                }
                cell.skip(indent, rest.len().min(1 + rest.iter().take_while(|it| it.ends_with('\\')).count()));
            }
            None if line.starts_with("from __future__ import") && !line.contains(';') => {
                cell.keep(line, &rest[1..]);
                let import: Vec<_> = cell.lines.drain(at..).map(|line| line.text).collect();
                cell.skip("", import.len());
                cell.future_imports.push(import.join("\n"));
            }
            None => {
                if let Some(call) = code.strip_prefix("get_ipython().") {
                    cell.leave_out(code, &format!("%{}", call.split(['\'', '"']).nth(1).map_or("", first_word)));
                }
                cell.keep(line, &rest[1..]);
            }
        }
    }
    cell
}

impl Cell {
    /// Takes the statement that starts with `first` and may go on in `rest`.
    fn keep(&mut self, first: &str, rest: &[&str]) {
        let mut scanner = Scanner::default();
        for line in [first].iter().chain(rest) {
            self.lines.push(Line { text: (*line).to_owned(), is_in_string: scanner.quote.is_some() });
            if !scanner.goes_on_after(line) {
                break;
            }
        }
    }

    /// A `pass` stands in for these lines, since they may be all that a block has.
    fn skip(&mut self, indent: &str, count: usize) {
        let texts = [format!("{indent}pass")].into_iter().chain(std::iter::repeat(String::new()));
        self.lines.extend(texts.take(count).map(|text| Line { text, is_in_string: false }));
    }

    fn leave_out(&mut self, code: &str, name: &str) {
        if !among(name, HARMLESS) {
            self.left_out.push((self.lines.len() + 1, text::clip(&text::one_line(code.trim().as_bytes()), 60)));
        }
    }
}

fn is_code(line: &str) -> bool {
    !line.trim().is_empty() && !line.trim_start().starts_with('#')
}

fn first_word(text: &str) -> &str {
    text.split_whitespace().next().unwrap_or_default()
}

/// IPython forgives the indentation and the `>>>` that come with pasted code.
fn as_if_typed(source: &str) -> Vec<&str> {
    let first = source.split('\n').find(|line| is_code(line)).unwrap_or_default();
    let indent = &first[..first.len() - first.trim_start_matches([' ', '\t']).len()];
    let has_prompts = first[indent.len()..].starts_with(">>>");
    let lines = source.split('\n').map(|line| line.strip_prefix(indent).unwrap_or(line));
    let prompts = [">>> ", "... ", ">>>", "..."].into_iter().filter(|_| has_prompts);
    lines.map(|line| prompts.clone().find_map(|prompt| line.strip_prefix(prompt)).unwrap_or(line)).collect()
}

/// If a statement is IPython's and not Python's: what is assigned to, such as `x = `, and the command with its sign.
fn command_in(code: &str, is_whole_cell: bool) -> Option<(&str, String)> {
    static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [
            r"^([^#'\x22=!%]+=\s*)?(?:!|%+ ?[A-Za-z])",
            r"^(?:\?|[\w.*%]+\?\??\s*$)",
            r"^\w+(?:\s*$| +(?:[\w/~'\x22]|\.[./]|-\w))",
        ]
        .map(|pattern| Regex::new(pattern).expect("a valid pattern"))
    });
    let [signed, help, unsigned] = &*PATTERNS;
    if code.contains('?') && help.is_match(code) {
        return Some(("", "?".to_owned()));
    }
    if let Some(found) = code.contains(['!', '%']).then(|| signed.captures(code)).flatten() {
        let (target, command) = code.split_at(found.get(1).map_or(0, |it| it.end()));
        let (sign, words) = command.split_at(1);
        return Some((target, format!("{sign}{}", words.trim_start())));
    }
    (is_whole_cell && among(first_word(code), WITHOUT_SIGN) && unsigned.is_match(code))
        .then(|| ("", format!("%{code}")))
}

/// Follows strings and brackets, since `%` and `!=` are Python's own operators wherever a statement goes on.
#[derive(Default)]
struct Scanner {
    /// What will end the string that is open.
    quote: Option<&'static [u8]>,
    brackets: usize,
}

impl Scanner {
    /// Reads a line, and says whether its statement goes on in the next.
    fn goes_on_after(&mut self, line: &str) -> bool {
        const QUOTES: [&[u8]; 4] = [b"\"\"\"", b"'''", b"\"", b"'"];
        let mut rest = line.as_bytes();
        while let Some(&byte) = rest.first() {
            let mut length = 1;
            match (self.quote, byte) {
                (_, b'\\') if rest.len() == 1 => return true,
                (Some(_), b'\\') => length = 2,
                (Some(quote), _) if rest.starts_with(quote) => (self.quote, length) = (None, quote.len()),
                (Some(_), _) => {}
                (None, b'#') => break,
                (None, b'(' | b'[' | b'{') => self.brackets += 1,
                (None, b')' | b']' | b'}') => self.brackets = self.brackets.saturating_sub(1),
                (None, _) => {
                    self.quote = QUOTES.into_iter().find(|quote| rest.starts_with(quote));
                    length = self.quote.map_or(1, <[u8]>::len);
                }
            }
            rest = &rest[length..];
        }
        self.quote = self.quote.filter(|quote| quote.len() == 3);
        self.quote.is_some() || self.brackets > 0
    }
}
