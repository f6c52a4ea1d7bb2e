//! Finds the statements that do nothing: those that only set variables which are never read, if they do even that.
//!
//! Variables are known by their names and not by their true scopes. That may drop a statement which matters, and does
//! no harm here, since it is dropped from a copy of the program as well.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use crate::source::{CodeToken, CodeTokenKind};

/// Each round goes backwards, so it follows every chain of statements but those that go round a loop.
const MOST_ROUNDS: usize = 8;

/// From the token at `start` to the end of a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Scope {
    pub start: usize,
    pub node: usize,
}

/// A statement whose only effect is on its variables. Its numbers are the places of tokens.
pub struct Statement {
    pub span: Range<usize>,
    /// Those in `span` that are in no inner statement.
    pub tokens: Vec<usize>,
    /// The names that it assigns to.
    pub targets: Vec<usize>,
    pub function: Option<Scope>,
    /// Where its targets can be seen, if it declares local variables.
    pub declared_in: Option<Scope>,
    /// It declares a variable and gives it no value, so it could stand anywhere.
    pub is_bare: bool,
}

/// An inner statement comes before the one around it. `ends` gives the token at which each node ends.
pub fn without(tokens: &[CodeToken], statements: &[Statement], ends: &[usize]) -> Vec<CodeToken> {
    // Every such statement is taken to do nothing, until one that does something is seen to need it.
    let mut is_needed = vec![true; tokens.len()];
    statements.iter().flat_map(|statement| &statement.tokens).for_each(|&place| is_needed[place] = false);
    let declarations = statements.iter().filter(|statement| statement.declared_in.is_some());
    let locals: HashSet<_> =
        declarations.flat_map(|it| it.targets.iter().map(|&name| (tokens[name].text, it.function))).collect();
    let read_at = |place: usize| (tokens[place].kind != CodeTokenKind::Fixed).then_some((tokens[place].text, place));
    let mut reads: BTreeSet<_> = (0..tokens.len()).filter(|&place| is_needed[place]).filter_map(read_at).collect();
    let mut pending: Vec<_> = statements.iter().filter(|statement| !statement.is_bare).collect();
    pending.sort_by_key(|statement| Reverse(statement.span.start));
    for _ in 0..MOST_ROUNDS {
        let before = pending.len();
        pending.retain(|statement| {
            let is_read = |&target: &usize| {
                let name = tokens[target].text;
                let scope = statement
                    .declared_in
                    .or(statement.function.filter(|_| locals.contains(&(name, statement.function))));
                let (start, end) = scope.map_or((0, tokens.len()), |scope| (scope.start, ends[scope.node]));
                reads.range((name, start)..(name, end)).next().is_some()
            };
            let matters = statement.targets.iter().any(is_read) || is_needed[statement.span.clone()].contains(&true);
            if matters {
                statement.tokens.iter().for_each(|&place| is_needed[place] = true);
                // Its targets count as read too, since `p.next = q` needs the statement that sets `p`.
                reads.extend(statement.tokens.iter().copied().filter_map(read_at));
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
