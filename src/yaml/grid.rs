//! Reads literal boards straight into bits, tens of times faster than a YAML parser.
//!
//! The scanner only finds text that looks like a board. The parser is then shown a short stand-in for each board, and a board counts only
//! if its stand-in comes back as a node of its own, which text in a comment or a string never does.

use std::ops::Range;
use std::rc::Rc;

use saphyr_parser::ScalarStyle;

use super::node::{Kind, Node};

const WIDEST: usize = 512;

/// A square of zeros and ones with a single two.
#[derive(Debug)]
pub struct Grid {
    /// Its text, from the first bracket or dash to the last bracket.
    pub(super) span: Range<usize>,
    /// Its rows are `- [...]` lines, not items of one `[...]`.
    pub(super) dashed: bool,
    pub size: usize,
    pub two: [usize; 2],
    /// `size.div_ceil(64)` words a row, lowest bit first.
    pub ones: Vec<u64>,
}

/// Text that is a grid, if it stands where a value can.
pub type Proposal = Rc<Grid>;

impl Grid {
    pub(super) fn stand_in(&self) -> &'static str {
        if self.dashed { "- []" } else { "[]" }
    }
}

/// Every grid that follows `board:` in the text.
pub fn propose(text: &str) -> Vec<Proposal> {
    let finder = memchr::memmem::Finder::new("board");
    let mut scanner = Scanner { bytes: text.as_bytes(), at: 0 };
    let mut proposals = Vec::new();
    while let Some(offset) = finder.find(&scanner.bytes[scanner.at..]) {
        scanner.at += offset + finder.needle().len();
        proposals.extend(scanner.value());
    }
    proposals
}

/// The rows that the parser would have made of a grid's text, with the same positions.
pub fn unfold(text: &str, span: &Range<usize>) -> Rc<[Node]> {
    let digits: [Rc<str>; 3] = ["0".into(), "1".into(), "2".into()];
    let (mut rows, mut cells, mut start) = (Vec::new(), Vec::new(), 0);
    for (at, byte) in span.clone().zip(text[span.clone()].bytes()) {
        match byte {
            b'[' => start = at,
            b'0'..=b'2' => {
                let digit = digits[usize::from(byte - b'0')].clone();
                cells.push(Node::new(at..at + 1, Kind::Scalar(digit, ScalarStyle::Plain)));
            }
            b']' if !cells.is_empty() => rows.push(Node::new(start..at + 1, Kind::List(cells.drain(..).collect()))),
            _ => {}
        }
    }
    rows.into()
}

struct Scanner<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Scanner<'_> {
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.bytes.get(self.at) == Some(&byte);
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, byte: u8) -> Option<()> {
        self.eat(byte).then_some(())
    }

    fn skip(&mut self, wanted: impl Fn(u8) -> bool) -> usize {
        let count = self.bytes[self.at..].iter().take_while(|&&byte| wanted(byte)).count();
        self.at += count;
        count
    }

    fn skip_blanks(&mut self) {
        self.skip(|byte| matches!(byte, b' ' | b'\n' | b'\r'));
    }

    fn value(&mut self) -> Option<Proposal> {
        let _ = self.eat(b'"') || self.eat(b'\'');
        self.expect(b':')?;
        self.skip_blanks();
        if self.eat(b'&') {
            self.skip(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'));
            self.skip_blanks();
        }
        let start = self.at;
        let dashed = !self.eat(b'[');
        let indent = self.bytes[..start].iter().rev().take_while(|&&byte| byte == b' ').count();
        let mut grid = Grid { span: start..start, dashed, size: 0, two: [usize::MAX; 2], ones: Vec::new() };
        let mut row = 0;
        while row == 0 || row < grid.size {
            if dashed { self.before_dashed_row(row, indent) } else { self.before_bracketed_row(row) }?;
            self.row(row, &mut grid)?;
            row += 1;
        }
        if !dashed {
            self.skip_blanks();
            self.eat(b',');
            self.skip_blanks();
            self.expect(b']')?;
        }
        grid.span.end = self.at;
        (grid.two[0] != usize::MAX).then(|| Rc::new(grid))
    }

    fn before_dashed_row(&mut self, row: usize, indent: usize) -> Option<()> {
        if row > 0 {
            self.skip(|byte| matches!(byte, b' ' | b'\r'));
            self.expect(b'\n')?;
            (self.skip(|byte| byte == b' ') == indent).then_some(())?;
        }
        self.expect(b'-')?;
        self.expect(b' ')
    }

    fn before_bracketed_row(&mut self, row: usize) -> Option<()> {
        self.skip_blanks();
        if row > 0 {
            self.expect(b',')?;
            self.skip_blanks();
        }
        Some(())
    }

    fn row(&mut self, row: usize, grid: &mut Grid) -> Option<()> {
        self.expect(b'[')?;
        // The spare word takes what a run of cells spills over the last one.
        let mut words = [0u64; WIDEST / 64 + 1];
        let mut width = 0;
        loop {
            while width < WIDEST
                && let Some((bits, cells)) = self.run_of_cells()
            {
                if bits != 0 {
                    let spread = u128::from(bits) << (width % 64);
                    words[width / 64] |= spread as u64;
                    words[width / 64 + 1] |= (spread >> 64) as u64;
                }
                width += cells;
            }
            self.skip_blanks();
            if self.eat(b']') {
                break;
            }
            match self.bytes.get(self.at).filter(|_| width < WIDEST)? {
                b'0' => {}
                b'1' => words[width / 64] |= 1 << (width % 64),
                b'2' if grid.two[0] == usize::MAX => grid.two = [row, width],
                _ => return None,
            }
            self.at += 1;
            width += 1;
            self.skip_blanks();
            if !self.eat(b',') {
                self.expect(b']')?;
                break;
            }
            self.skip_blanks();
        }
        if row == 0 {
            grid.size = width;
        }
        grid.ones.extend_from_slice(&words[..width.div_ceil(64)]);
        (width == grid.size && (1..=WIDEST).contains(&width)).then_some(())
    }

    /// Takes `0, 1, 0, ` or `0,1,0,1,` as one word, and gives the cells' bits and their number.
    fn run_of_cells(&mut self) -> Option<(u64, usize)> {
        const SPACED_BITS: u64 = u64::from_le_bytes([1, 0, 0, 1, 0, 0, 1, 0]);
        const TIGHT_BITS: u64 = u64::from_le_bytes([1, 0, 1, 0, 1, 0, 1, 0]);
        let &[ref first @ .., ninth] = self.bytes[self.at..].first_chunk::<9>()?;
        let word = u64::from_le_bytes(*first);
        if word & !SPACED_BITS == u64::from_le_bytes(*b"0, 0, 0,") && ninth == b' ' {
            self.at += 9;
            let bits = word & SPACED_BITS;
            Some(((bits | bits >> 23 | bits >> 46) & 0b111, 3))
        } else if word & !TIGHT_BITS == u64::from_le_bytes(*b"0,0,0,0,") {
            self.at += 8;
            let bits = word & TIGHT_BITS;
            Some(((bits | bits >> 15 | bits >> 30 | bits >> 45) & 0b1111, 4))
        } else {
            None
        }
    }
}
