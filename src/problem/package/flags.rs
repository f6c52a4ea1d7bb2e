//! The flags of the format's default output validator.

use crate::model::{Checker, Helper, TokenRules, Tolerance};
use crate::problem::spec::parse_amount;

/// The checker that `base` becomes with these flags.
pub fn checker(base: &Checker, flags: &[String], is_legacy: bool) -> Result<Checker, String> {
    let with_flags = |helper: &Helper| Helper { arguments: flags.to_vec(), ..helper.clone() };
    Ok(match base {
        Checker::Program(helper) => Checker::Program(with_flags(helper)),
        Checker::Interactor(helper) => Checker::Interactor(with_flags(helper)),
        _ => Checker::Tokens(token_rules(flags, is_legacy)?),
    })
}

fn token_rules(flags: &[String], is_legacy: bool) -> Result<TokenRules, String> {
    let mut rules = TokenRules { ignore_case: true, ..TokenRules::default() };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let Tolerance { absolute, relative } = &mut rules.tolerance;
        let bounds = match &**flag {
            "case_sensitive" => {
                rules.ignore_case = false;
                continue;
            }
            "space_change_sensitive" => {
                rules.exact_spaces = true;
                continue;
            }
            "float_absolute_tolerance" => vec![absolute],
            "float_relative_tolerance" => vec![relative],
            "float_tolerance" => vec![absolute, relative],
            _ => return Err(format!("`{flag}` is not a flag of the default output validator")),
        };
        let amount = parse_amount(flags.next().ok_or_else(|| format!("`{flag}` needs a number after it"))?)?;
        for bound in bounds {
            if bound.replace(amount).is_some() && !is_legacy {
                return Err(format!("`{flag}` sets a tolerance that is already set"));
            }
        }
    }
    Ok(rules)
}

/// Whether its tolerance lets almost any number through.
pub fn is_lax(checker: &Checker) -> bool {
    matches!(checker, Checker::Tokens(TokenRules { tolerance, .. })
        if tolerance.is_lax())
}
