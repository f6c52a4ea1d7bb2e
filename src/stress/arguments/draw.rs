//! Random arguments that are like those of the problem's cases, and small.

use std::cmp::Ordering;

use serde_json::Value;

use super::constraints::{Constraint, InferredConstraints, Tie, length, order};
use super::trees;
use crate::model::Type;
use crate::stress::rng::Rng;

/// How much longer than the shortest a list may be, at each stage.
const STAGES: [usize; 10] = [1, 2, 3, 4, 5, 6, 8, 12, 20, 60];
const STEPS_PER_STAGE: usize = 25;
const ATTEMPTS: usize = 20;

/// How large and how varied the values of one input are.
pub struct Style {
    /// How much longer than the shortest a list may be.
    pub reach: usize,
    /// The constraints are ignored.
    is_free: bool,
    /// One spread for all arguments, where they should often be equal to those of other calls.
    spread: Option<i64>,
}

impl Style {
    pub fn new(are_hints: bool, step: usize, rng: &mut Rng) -> Self {
        // All cases may share a property that the rules do not require, and a bug may show only without it.
        let is_free = are_hints && rng.below(2) == 0;
        Self { reach: STAGES[step / STEPS_PER_STAGE % STAGES.len()], is_free, spread: None }
    }

    pub fn with_one_spread(self, rng: &mut Rng) -> Self {
        Self { spread: Some(spread(rng)), ..self }
    }
}

fn spread(rng: &mut Rng) -> i64 {
    [1, 3, 10, 100, i64::MAX][rng.below(5)]
}

/// `None` if no draw met the inferred constraints.
pub fn draw(constraints: &InferredConstraints, style: &Style, rng: &mut Rng) -> Option<Vec<Value>> {
    let Style { reach, is_free, .. } = *style;
    (0..ATTEMPTS).find_map(|_| {
        let mut arguments: Vec<Value> = Vec::new();
        for (index, (parameter, constraint)) in
            constraints.signature.parameters.iter().zip(&constraints.parameters).enumerate()
        {
            let tied = constraints.ties.iter().find_map(|tie| match *tie {
                Tie::SameLength(earlier, own) if own == index && !is_free => length(&arguments[earlier]),
                _ => None,
            });
            let spread = style.spread.unwrap_or_else(|| spread(rng));
            arguments.push(Drawer { constraint, rng, reach, spread, is_free }.value(&parameter.kind, 0, tied));
        }
        for tie in constraints.ties.iter().filter(|_| !is_free) {
            if let Tie::Within { number, list, margin } = *tie {
                let (least, most) =
                    (constraints.parameters[number].whole?.0, length(&arguments[list])? as i64 - margin);
                if arguments[number].as_i64()? > most && least <= most {
                    arguments[number] = rng.between(least, most).into();
                }
            }
        }
        trees::give_shapes(&constraints.signature, &mut arguments, rng);
        (is_free || constraints.breaches(&arguments) == 0).then_some(arguments)
    })
}

struct Drawer<'a> {
    constraint: &'a Constraint,
    rng: &'a mut Rng,
    reach: usize,
    /// How many values apart two numbers or letters may be. A small spread makes ties likely.
    spread: i64,
    is_free: bool,
}

impl Drawer<'_> {
    fn value(&mut self, kind: &Type, depth: usize, length: Option<usize>) -> Value {
        match kind {
            Type::Bool => (self.rng.below(2) == 1).into(),
            Type::Int | Type::Long => {
                let (low, high) = self.constraint.whole.unwrap_or_default();
                let (low, high) = if self.is_free { (low.min(-3), high.max(3)) } else { (low, high) };
                self.whole(low, high).into()
            }
            Type::Float => {
                let (low, high) = self.constraint.real.unwrap_or_default();
                let quarters = self.whole((low * 4.0).floor() as i64, (high * 4.0).ceil() as i64);
                (quarters as f64 / 4.0).clamp(low, high).into()
            }
            Type::Void => Value::Null,
            Type::Char => self.value(&Type::String, depth, Some(1)),
            // A tree gets its shape last.
            Type::List | Type::Tree => self.value(&Type::Array(Box::new(Type::Int)), depth, length),
            Type::String => {
                let length = length.unwrap_or_else(|| self.length(depth));
                let letters = &self.constraint.letters;
                let choices = letters.len().min(self.spread.saturating_add(1).try_into().unwrap_or(usize::MAX)).max(1);
                let letter = |_| letters.iter().nth(self.rng.below(choices)).copied().unwrap_or('a');
                (0..length).map(letter).collect::<String>().into()
            }
            Type::Array(item) => {
                let (length, level) = (length.unwrap_or_else(|| self.length(depth)), self.constraint.levels.get(depth));
                let width = level.is_some_and(|level| level.is_even()).then(|| self.length(depth + 1));
                let mut items: Vec<Value> = (0..length).map(|_| self.value(item, depth + 1, width)).collect();
                if !self.is_free && level.is_some_and(|level| level.is_sorted()) {
                    items.sort_by(|a, b| order(a, b).unwrap_or(Ordering::Equal));
                }
                if !self.is_free && self.constraint.is_search_tree(depth) {
                    items.dedup();
                }
                items.into()
            }
        }
    }

    fn length(&mut self, depth: usize) -> usize {
        let Some(level) = self.constraint.levels.get(depth) else { return 0 };
        // Lists of lists of lists must not multiply into something huge.
        let reach = 12_usize.checked_div(depth).map_or(self.reach, |most| most.min(self.reach));
        let (shortest, longest) = match level.is_fixed() {
            false if self.is_free => (0, reach),
            _ => (level.shortest, level.longest.min(level.shortest + reach)),
        };
        shortest + self.rng.below(longest - shortest + 1)
    }

    fn whole(&mut self, low: i64, high: i64) -> i64 {
        let centre = 0.clamp(low, high);
        match self.rng.below(8) {
            0 if self.spread == i64::MAX => low,
            1 | 2 if self.spread == i64::MAX => high,
            _ => self
                .rng
                .between(centre.saturating_sub(self.spread).max(low), centre.saturating_add(self.spread).min(high)),
        }
    }
}
