//! What all of a function problem's cases have in common. Without a validator, that is all there is to know of its rules.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use serde_json::Value;

use super::trees;
use crate::model::{Signature, Type};

/// Lists count as sorted only after this many rising pairs of neighbours. Fewer could be chance.
const EVIDENCE_OF_ORDER: usize = 5;

pub struct InferredConstraints {
    pub signature: Signature,
    pub parameters: Vec<Constraint>,
    pub ties: Vec<Tie>,
    /// There is a validator, which decides what is valid. These constraints then only guide the drawing.
    pub are_hints: bool,
    cases: usize,
}

/// What one parameter's values are like.
#[derive(Default)]
pub struct Constraint {
    /// By depth. A string counts as a list of characters.
    pub levels: Vec<Level>,
    pub whole: Option<(i64, i64)>,
    pub real: Option<(f64, f64)>,
    pub letters: BTreeSet<char>,
    /// It is a tree or an array of them. A tree counts as the list of its values from left to right.
    has_trees: bool,
}

pub struct Level {
    pub shortest: usize,
    pub longest: usize,
    lists: usize,
    rises: usize,
    falls: usize,
    repeats: usize,
    /// Some list has items of different lengths.
    is_ragged: bool,
}

/// A rule between two parameters, by their indices.
#[derive(Clone, Copy)]
pub enum Tie {
    SameLength(usize, usize),
    /// The number is at most the list's length, less `margin`: 1 for an index, and 0 for a count.
    Within {
        number: usize,
        list: usize,
        margin: i64,
    },
}

pub fn length(value: &Value) -> Option<usize> {
    value.as_array().map(Vec::len).or_else(|| value.as_str().map(|text| text.chars().count()))
}

/// The order of two numbers. Other values have none.
pub fn order(a: &Value, b: &Value) -> Option<Ordering> {
    a.as_i64().zip(b.as_i64()).map(|(a, b)| a.cmp(&b)).or_else(|| a.as_f64()?.partial_cmp(&b.as_f64()?))
}

fn neighbours(items: &[Value], wanted: Ordering) -> usize {
    items.windows(2).filter(|pair| order(&pair[0], &pair[1]) == Some(wanted)).count()
}

fn is_ragged(items: &[Value]) -> bool {
    items.windows(2).any(|pair| length(&pair[0]) != length(&pair[1]))
}

impl InferredConstraints {
    /// `examples` are the arguments of each call in the cases.
    pub fn of(signature: &Signature, examples: impl Iterator<Item = Vec<Value>>, are_hints: bool) -> Self {
        let count = signature.parameters.len();
        let kinds = signature.parameters.iter().map(|parameter| parameter.kind.leaf());
        let mut parameters: Vec<_> =
            kinds.map(|leaf| Constraint { has_trees: *leaf == Type::Tree, ..Constraint::default() }).collect();
        let pairs = (0..count).flat_map(|a| (0..count).map(move |b| (a, b))).filter(|(a, b)| a != b);
        let mut ties: Vec<Tie> = pairs
            .flat_map(|(a, b)| {
                let within = |margin| Some(Tie::Within { number: a, list: b, margin });
                [(a < b).then_some(Tie::SameLength(a, b)), within(0), within(1)]
            })
            .flatten()
            .collect();
        let mut cases = 0;
        for arguments in examples {
            let arguments = trees::flattened(signature, &arguments);
            parameters.iter_mut().zip(&*arguments).for_each(|(constraint, value)| constraint.learn(value, 0));
            ties.retain(|tie| tie.holds(&arguments));
            cases += 1;
        }
        ties.retain(|_| cases > 0);
        Self { signature: signature.clone(), parameters, ties, are_hints, cases }
    }

    pub fn can_draw(&self) -> bool {
        self.cases > 0
    }

    /// How many constraints on shape and order these arguments break.
    pub fn breaches(&self, arguments: &[Value]) -> usize {
        let arguments = &*trees::flattened(&self.signature, arguments);
        let own = self.parameters.iter().zip(arguments).filter(|(constraint, value)| !constraint.admits(value, 0));
        own.count() + self.ties.iter().filter(|tie| !tie.holds(arguments)).count()
    }
}

impl Tie {
    /// Also false where the parameters do not have the types that the rule needs.
    fn holds(self, arguments: &[Value]) -> bool {
        match self {
            Self::SameLength(a, b) => length(&arguments[a]).is_some() && length(&arguments[a]) == length(&arguments[b]),
            Self::Within { number, list, margin } => (arguments[number].as_i64().zip(length(&arguments[list])))
                .is_some_and(|(number, length)| (0..=length as i64 - margin).contains(&number)),
        }
    }
}

impl Constraint {
    fn learn(&mut self, value: &Value, depth: usize) {
        if let Some(length) = length(value) {
            if self.levels.len() == depth {
                self.levels.push(Level {
                    shortest: length,
                    longest: 0,
                    lists: 0,
                    rises: 0,
                    falls: 0,
                    repeats: 0,
                    is_ragged: false,
                });
            }
            let level = &mut self.levels[depth];
            (level.shortest, level.longest) = (level.shortest.min(length), level.longest.max(length));
            level.lists += 1;
        }
        match value {
            Value::Array(items) => {
                let level = &mut self.levels[depth];
                level.rises += neighbours(items, Ordering::Less);
                level.falls += neighbours(items, Ordering::Greater);
                level.repeats += neighbours(items, Ordering::Equal);
                level.is_ragged |= is_ragged(items);
                items.iter().for_each(|item| self.learn(item, depth + 1));
            }
            Value::String(text) => self.letters.extend(text.chars()),
            _ => match (value.as_i64(), value.as_f64()) {
                (Some(n), _) => self.whole = Some(self.whole.map_or((n, n), |(low, high)| (low.min(n), high.max(n)))),
                (_, Some(x)) => self.real = Some(self.real.map_or((x, x), |(low, high)| (low.min(x), high.max(x)))),
                _ => {}
            },
        }
    }

    /// Whether the values at this depth are those of search trees in which none is repeated.
    pub fn is_search_tree(&self, depth: usize) -> bool {
        self.has_trees && self.levels.get(depth).is_some_and(|level| level.is_sorted() && level.repeats == 0)
    }

    fn admits(&self, value: &Value, depth: usize) -> bool {
        let Some((length, level)) = length(value).zip(self.levels.get(depth)) else { return length(value) != Some(0) };
        let items = value.as_array().map_or(&[][..], Vec::as_slice);
        length >= level.least()
            && !(level.is_sorted() && neighbours(items, Ordering::Greater) > 0)
            && !(self.is_search_tree(depth) && neighbours(items, Ordering::Equal) > 0)
            && !(level.is_even() && is_ragged(items))
            && items.iter().all(|item| self.admits(item, depth + 1))
    }
}

impl Level {
    pub fn is_sorted(&self) -> bool {
        self.falls == 0 && self.rises >= EVIDENCE_OF_ORDER
    }

    /// Whether the items of each list have one length, as the rows of a grid do.
    pub fn is_even(&self) -> bool {
        !self.is_ragged
    }

    /// Whether every list has the same length, as pairs do, and there are enough of them to tell.
    pub fn is_fixed(&self) -> bool {
        self.shortest == self.longest && self.lists >= 3
    }

    /// The shortest that a list may be shrunk to. It is empty only if one in the cases is.
    fn least(&self) -> usize {
        if self.is_fixed() { self.shortest } else { self.shortest.min(1) }
    }
}
