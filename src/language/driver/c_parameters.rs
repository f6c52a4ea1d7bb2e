//! Matches a C function's parameters with a signature's. An array comes with its lengths, in one of several orders.

use crate::model::{Parameter, Type};

/// One parameter as the student declared it.
pub struct Declared {
    /// The type below all pointers and arrays, such as `unsigned char`.
    pub base: String,
    /// How many pointers and arrays there are.
    pub levels: usize,
    /// The length of a row, where rows lie one after another, as in `int grid[][500]`.
    pub row: Option<String>,
    pub name: String,
}

impl Declared {
    pub fn new(tokens: &[String]) -> Self {
        let words: Vec<&str> = tokens.iter().map(String::as_str).collect();
        let (front, brackets) = words.split_at(words.iter().position(|&word| word == "[").unwrap_or(words.len()));
        let is_type = |word: &&str| !matches!(*word, "*" | "(" | ")" | "const" | "restrict" | "register" | "volatile");
        let mut base: Vec<&str> = front.iter().copied().filter(is_type).collect();
        let name = base.pop().unwrap_or("").to_owned();
        let arrays = brackets.iter().filter(|&&word| word == "[").count();
        let last = brackets.rsplit(|&word| word == "[").next().unwrap_or(&[]);
        let row = (arrays > 1 || front.contains(&"(")).then(|| last[..last.len().saturating_sub(1)].join(" "));
        Self { base: base.join(" "), levels: arrays + front.iter().filter(|&&word| word == "*").count(), row, name }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Value,
    Length,
    /// The length of the first row.
    Width,
    /// An array of the lengths of the rows.
    Widths,
}

fn orders(depth: usize) -> &'static [&'static [Role]] {
    use Role::{Length, Value, Width, Widths};
    match depth {
        0 => &[&[Value]],
        1 => &[&[Value, Length], &[Length, Value], &[Value]],
        2 => &[
            &[Value, Length, Widths],
            &[Value, Length, Width],
            &[Length, Width, Value],
            &[Value, Length],
            &[Length, Value],
            &[Value],
        ],
        _ => &[],
    }
}

/// For each declared parameter, which of the signature's it serves and how.
pub fn assign(declared: &[Declared], wanted: &[Parameter], number: usize) -> Option<Vec<(usize, Role)>> {
    let Some(parameter) = wanted.get(number) else { return declared.is_empty().then(Vec::new) };
    let depth = parameter.kind.depth();
    let levels = depth + usize::from(*parameter.kind.leaf() == Type::String);
    let fits = |(role, declared): (&Role, &Declared)| match role {
        // A typedef may hide the pointer to a node, and a lone list or tree may be passed by its address.
        Role::Value if parameter.kind.has_nodes() => {
            (depth..=(depth + 1).max(2)).contains(&declared.levels) && declared.row.is_none()
        }
        Role::Value => declared.levels == levels && (declared.row.is_none() || depth == levels),
        Role::Length | Role::Width => declared.levels == 0,
        Role::Widths => declared.levels == 1,
    };
    orders(depth).iter().find_map(|order| {
        let (own, rest) = declared.split_at_checked(order.len())?;
        let rest = order.iter().zip(own).all(fits).then(|| assign(rest, wanted, number + 1))??;
        Some(order.iter().map(|&role| (number, role)).chain(rest).collect())
    })
}
