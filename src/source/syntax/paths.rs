//! Splits the names of callees and modules into their parts.

use crate::model::Construct;

pub fn module_path(written: &str) -> Vec<String> {
    Construct::parts_of(written.trim_matches(['"', '\'', '`', '<', '>']).trim_start_matches("node:"))
}

/// The names at the end of a callee such as `a[0].b::<T>`. What is no name, as `a[0]` is, becomes an empty one.
pub fn path_of(written: &str) -> Vec<String> {
    let (mut plain, mut depth) = (String::new(), 0_usize);
    for character in written.replace("->", ".").replace("?.", ".").chars().filter(|c| !c.is_whitespace()) {
        depth += usize::from(character == '<');
        plain.extend((depth == 0).then_some(character));
        depth = depth.saturating_sub(usize::from(character == '>'));
    }
    // An unmatched `<` was a comparison.
    let plain = if depth == 0 { plain } else { written.split_whitespace().collect() };
    let plain = plain.replace("super()", "super");
    let is_name = |part: &&str| part.chars().all(|c| c.is_alphanumeric() || "_$#".contains(c));
    let parts: Vec<_> =
        plain.trim_start_matches(':').trim_end_matches(':').split("::").flat_map(|it| it.split('.')).collect();
    let named = parts.iter().rev().take_while(|part| is_name(part)).count();
    let unnamed = (named < parts.len() && named > 0).then(String::new);
    let mut path: Vec<_> =
        unnamed.into_iter().chain(parts[parts.len() - named..].iter().map(|&part| part.to_owned())).collect();
    while path.pop_if(|last| last.is_empty()).is_some() {}
    path
}
