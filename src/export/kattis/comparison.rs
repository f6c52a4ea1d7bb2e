//! Our comparisons as flags: those of the format's default validator, and those of `compare.py` for the rest.

use crate::model::{Checker, Search, Signature, TokenRules, Tolerance, Type};

pub const SCRIPT: (&str, &str) = ("compare.py", include_str!("scripts/compare.py"));

/// `None` where the default validator cannot make this comparison.
pub fn default_flags(checker: &Checker) -> Option<Vec<String>> {
    let TokenRules { ignore_case, exact_spaces, tolerance } = match checker {
        Checker::Tokens(rules) => *rules,
        Checker::Exact => TokenRules { exact_spaces: true, ..TokenRules::default() },
        _ => return None,
    };
    let switches = [(!ignore_case, "case_sensitive"), (exact_spaces, "space_change_sensitive")];
    let switches = switches.into_iter().filter(|(is_on, _)| *is_on).map(|(_, flag)| flag.to_owned());
    Some(switches.chain(tolerance_flags(tolerance)).collect())
}

fn tolerance_flags(Tolerance { absolute, relative }: Tolerance) -> Vec<String> {
    let bounds = match absolute == relative {
        true => vec![("float_tolerance", absolute)],
        false => vec![("float_absolute_tolerance", absolute), ("float_relative_tolerance", relative)],
    };
    bounds.into_iter().filter_map(|(flag, bound)| Some([flag.to_owned(), format!("{:e}", bound?)])).flatten().collect()
}

/// Those of [`SCRIPT`], and none for a program. The error names a comparison that it cannot make.
pub fn script_flags(checker: &Checker, signature: Option<&Signature>) -> Result<Vec<String>, String> {
    let with = |words: &[&str], more: Vec<String>| Ok(words.iter().map(|&word| word.to_owned()).chain(more).collect());
    match checker {
        Checker::Tokens(_) | Checker::Exact => with(&["tokens"], default_flags(checker).unwrap_or_default()),
        Checker::Lines => with(&["lines"], Vec::new()),
        Checker::Value(Type::Void, _) => {
            // The type of a result follows from its call, and only these two are not compared as they are written.
            let needs_type = |method: &Signature| matches!(method.returns.leaf(), Type::Float | Type::Tree);
            match signature.is_some_and(|class| class.methods.iter().any(needs_type)) {
                true => Err("a class with a method that returns a `float` or a `tree`".into()),
                false => with(&["calls"], Vec::new()),
            }
        }
        Checker::Value(kind, tolerance) => {
            with(&["value", &kind.leaf().to_string(), &kind.depth().to_string()], tolerance_flags(*tolerance))
        }
        Checker::Partial(search, _) => Err(format!(
            "the comparison `{}`",
            match search {
                Search::Ending => "ending",
                Search::Numbers => "numbers",
                Search::Contains => "contains",
                Search::Regex => "regex",
                Search::Extract(_) => "extract",
            }
        )),
        Checker::Vpl(_) => Err("VPL's comparisons".into()),
        Checker::Classroom(_) => Err("GitHub Classroom's comparisons".into()),
        Checker::Python(_) => Err("a Python expression, `eval`".into()),
        Checker::Program(_) | Checker::Interactor(_) => Ok(Vec::new()),
    }
}

/// Whether a line break at the end of an answer makes no difference to it.
pub fn ignores_last_line_break(checker: &Checker) -> bool {
    matches!(checker, Checker::Tokens(TokenRules { exact_spaces: false, .. }) | Checker::Lines | Checker::Value(..))
}
