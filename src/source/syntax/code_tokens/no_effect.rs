//! Finds the statements that do nothing: those that call nothing, and set only variables that are never read.
//!
//! Variables are known by their names and not by their true scopes. That may drop a statement which matters, and does
//! no harm here, since it is dropped from a copy of the program as well.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use crate::source::{CodeToken, CodeTokenKind};

/// Each round goes backwards, so it follows every chain of statements but those that go round a loop.
const MOST_ROUNDS: usize = 8;

/// A statement that calls nothing. Places are those of tokens, and numbers those of nodes.
pub struct Statement {
    pub form: Form,
    /// For an `if`, only those up to the end of its condition.
    pub tokens: Range<usize>,
    /// The first token and the number of the function that it is in.
    pub function: Option<(usize, usize)>,
}

pub enum Form {
    /// It sets nothing, as `x;` and `int x;` do.
    Nothing,
    Declares {
        name: usize,
        block: Option<usize>,
    },
    /// In Python that `declares` a local variable too.
    Assigns {
        name: usize,
        declares: bool,
    },
    If {
        number: usize,
    },
}

/// `ends` gives the token at which each node ends.
pub fn without(tokens: &[CodeToken], statements: &[Statement], ends: &[usize]) -> Vec<CodeToken> {
    // Every such statement is taken to do nothing, until one that does something is seen to need it.
    let mut is_needed = vec![true; tokens.len()];
    let mut locals = HashSet::new();
    for statement in statements {
        is_needed[statement.tokens.clone()].fill(false);
        match statement.form {
            Form::Declares { name, .. } => drop(locals.insert((tokens[name].text, statement.function))),
            Form::Nothing => {
                locals.extend(tokens[statement.tokens.clone()].iter().map(|it| (it.text, statement.function)))
            }
            _ => {}
        }
    }
    let read_at = |place: usize| (tokens[place].kind != CodeTokenKind::Fixed).then_some((tokens[place].text, place));
    let mut reads: BTreeSet<_> = (0..tokens.len()).filter(|&place| is_needed[place]).filter_map(read_at).collect();
    let mut pending: Vec<_> = statements.iter().collect();
    pending.sort_by_key(|statement| std::cmp::Reverse(statement.tokens.start));
    for _ in 0..MOST_ROUNDS {
        let before = pending.len();
        pending.retain(|Statement { form, tokens: own, function }| {
            let is_read = |name: usize, scope: Option<(usize, usize)>| {
                let (start, end) = scope.map_or((0, tokens.len()), |(start, number)| (start, ends[number]));
                reads.range((tokens[name].text, start)..(tokens[name].text, end)).next().is_some()
            };
            let (matters, set) = match *form {
                Form::Nothing => (false, None),
                Form::Declares { name, block } => {
                    (is_read(name, block.filter(|_| function.is_some()).map(|it| (own.start, it))), Some(name))
                }
                Form::Assigns { name, declares } => {
                    let is_local = declares || locals.contains(&(tokens[name].text, *function));
                    (is_read(name, function.filter(|_| is_local)), Some(name))
                }
                Form::If { number } => (is_needed[own.end..ends[number]].contains(&true), None),
            };
            if matters {
                is_needed[own.clone()].fill(true);
                reads.extend(own.clone().filter(|&place| Some(place) != set).filter_map(read_at));
            }
            !matters
        });
        if pending.len() == before {
            break;
        }
    }
    let (mut kept, mut starts_part) = (Vec::new(), false);
    for (token, is_needed) in tokens.iter().zip(is_needed) {
        starts_part |= token.starts_part;
        if is_needed {
            kept.push(CodeToken { starts_part: std::mem::take(&mut starts_part), ..*token });
        }
    }
    kept
}
