//! Finds the functions and types of the languages whose blocks are in braces.

use super::Function;
use crate::language::tokens::Code;

const CLASSES: [&str; 6] = ["class", "struct", "interface", "enum", "record", "impl"];
const MODULES: [&str; 3] = ["namespace", "mod", "extern"];
const DEEPEST_OWNER: usize = 16;

#[derive(Default)]
pub struct Definitions<'a> {
    pub functions: Vec<Function<'a>>,
    /// The outermost types, and whether each is `public`.
    pub types: Vec<(&'a str, bool)>,
}

pub fn definitions<'a>(code: &Code<'a>) -> Definitions<'a> {
    let mut found = Definitions::default();
    let mut owners: Vec<(&str, bool)> = Vec::new();
    // The indices of the tokens since the last statement or block, without the insides of brackets.
    let mut header: Vec<usize> = Vec::new();
    let mut index = 0;
    while index < code.tokens.len() {
        let mut next = code.after(index);
        match code.word(index) {
            "{" => match owner(code, &header).filter(|_| owners.len() < DEEPEST_OWNER) {
                Some((name, is_class)) => {
                    if is_class && owners.is_empty() {
                        found.types.push((name, header.iter().any(|&word| code.word(word) == "public")));
                    }
                    owners.push((name, is_class));
                    next = index + 1;
                }
                None => found.functions.extend(functions(code, &header, &owners)),
            },
            "}" => drop(owners.pop()),
            ";" => {}
            _ => {
                header.push(index);
                index = next;
                continue;
            }
        }
        header.clear();
        index = next;
    }
    found
}

/// The name of the class or module whose block follows `header`, and whether it is a class.
fn owner<'a>(code: &Code<'a>, header: &[usize]) -> Option<(&'a str, bool)> {
    let words: Vec<&str> = header.iter().map(|&index| code.word(index)).collect();
    let keyword = words.iter().rposition(|word| CLASSES.contains(word) || MODULES.contains(word))?;
    let rest = &words[keyword + 1..];
    let is_record = words[keyword] == "record" && rest.len() > 1 && rest[1..].starts_with(&["("]);
    if words.contains(&"fn") || rest.contains(&"=") || rest.first() == Some(&"(") || (rest.contains(&"(") && !is_record)
    {
        return None;
    }
    let name =
        rest.iter().position(|&word| word == "for").unwrap_or(0) + keyword + 1 + usize::from(rest.contains(&"for"));
    let name = header.get(name).map(|&index| code.tokens[index]).filter(|token| token.is_word());
    Some((name.map_or("", |token| token.text), CLASSES.contains(&words[keyword])))
}

/// Whatever in `header` is a name and a parameter list. Annotations and the like come too, and match nothing.
fn functions<'a>(code: &Code<'a>, header: &[usize], owners: &[(&'a str, bool)]) -> Vec<Function<'a>> {
    let lists = header.iter().filter(|&&index| code.word(index) == "(");
    let rust_name = header.iter().find(|&&index| code.word(index) == "fn").map(|keyword| keyword + 1);
    let function = |&list: &usize| {
        let name = rust_name.map_or(list.checked_sub(1), |name| (name < list).then_some(name))?;
        let qualifier = (name >= 3 && code.has_at(name - 2, &[":", ":"])).then(|| code.word(name - 3));
        let mut parameters = code.items(list);
        let has_self = rust_name.is_some() && parameters.first().is_some_and(|words| words.contains(&"self"));
        parameters.drain(..usize::from(has_self));
        parameters.retain(|words| words != &["void"]);
        Some(Function {
            name: code.word(name),
            owners: owners.iter().map(|&(name, _)| name).chain(qualifier).filter(|name| !name.is_empty()).collect(),
            is_method: qualifier.is_some() || owners.last().is_some_and(|&(_, is_class)| is_class),
            parameters,
            has_self,
        })
    };
    lists.filter_map(function).take(if rust_name.is_some() { 1 } else { usize::MAX }).collect()
}
