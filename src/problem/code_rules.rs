//! Reads `rules`: what a student's code must and must not use.

use super::spec::{self, RulesSpec};
use super::values::one_or_many;
use crate::model::{Checker, CodeRules, Construct, Penalty, Rules};
use crate::yaml::{Node, Reader};

/// `rules` are the problem's others.
pub fn read(reader: &mut Reader<'_>, root: &Node, rules: &Rules) -> CodeRules {
    if rules.memory_errors.is_some() && matches!(rules.checker, Checker::Interactor(_)) {
        reader.fault(root.at("memory_errors"), "`memory_errors` cannot be looked for in a talk with an interactor");
    }
    let Some(node) = root.get("rules") else { return CodeRules::default() };
    let spec: RulesSpec = reader.fields(node, "`rules`");
    let [forbid, require] = ["forbid", "require"].map(|key| {
        let items = one_or_many(reader, node, key);
        let read =
            |item: &Node| reader.scalar(item, "a rule").and_then(|text| reader.accept(item, parse_construct(text)));
        items.iter().filter_map(read).collect::<Vec<_>>()
    });
    if let Some(both) = require.iter().find(|construct| forbid.contains(construct)) {
        reader.fault(node.at("require"), format!("{both} cannot be both required and forbidden"));
    }
    let forbids_import = forbid.iter().any(|construct| matches!(construct, Construct::Import(_)));
    if forbids_import && rules.signature.is_some() && !rules.needs_own_imports {
        let advice = "a function can use common modules without importing them; add `implicit_imports: false`";
        reader.warn(node.at("forbid"), advice);
    }
    let penalty = spec.penalty.and_then(|text| reader.accept(node.at("penalty"), parse_penalty(&text.0)));
    CodeRules { forbid, require, penalty: penalty.unwrap_or_default() }
}

fn parse_construct(text: &str) -> Result<Construct, String> {
    let text = text.trim();
    let imported = ["import ", "include ", "#include", "use "].iter().find_map(|word| text.strip_prefix(word));
    let name = imported.map_or(text, |name| name.trim_matches([' ', '<', '>', '"', '\'', ';']));
    let parts = Construct::parts_of(name.trim_end_matches("()"));
    let is_name = |part: &String| {
        part.chars().all(|c| c.is_alphanumeric() || "_$".contains(c) || imported.is_some() && "-+@".contains(c))
    };
    match &*text.to_ascii_lowercase() {
        "loop" | "loops" => Ok(Construct::Loops),
        "for" | "for loops" => Ok(Construct::For),
        "while" | "while loops" => Ok(Construct::While),
        "recursion" => Ok(Construct::Recursion),
        "import" | "imports" => Err("name the module, as in `import numpy`".into()),
        _ if parts.is_empty() || !parts.iter().all(is_name) => Err(format!(
            "`{text}` is not a rule; write a function's name, `import NAME`, loops, for, while or recursion"
        )),
        _ if imported.is_some() => Ok(Construct::Import(parts)),
        _ => Ok(Construct::Call(parts)),
    }
}

fn parse_penalty(text: &str) -> Result<Penalty, String> {
    let penalty = match text.trim().strip_suffix('%') {
        Some(share) => spec::parse_amount(share).ok().filter(|&share| share <= 100.0).map(Penalty::Percent),
        None => spec::parse_amount(text).ok().map(Penalty::Points),
    };
    penalty.ok_or_else(|| format!("`{text}` is not a penalty; write a share up to 100%, or a number of points"))
}
