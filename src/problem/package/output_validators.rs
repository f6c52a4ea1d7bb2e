//! The programs that judge a package's outputs.

use super::listing::listing;
use super::listing::may_be_program;
use super::loader::Loader;
use super::settings::Settings;
use crate::model::{Checker, Helper, PackageFormat, Protocol, Rules};

/// Gives the rules their checker, before any flags. Packages of either version are found with either name for its folder.
pub fn read(loader: &mut Loader<'_>, rules: &mut Rules) {
    let (single, several) = (loader.home.join("output_validator"), loader.home.join("output_validators"));
    let mut found = match &listing(&single)[..] {
        [] => listing(&several),
        [wrapped] if wrapped.is_dir() => vec![wrapped.clone()],
        _ => vec![single],
    };
    found.retain(|path| may_be_program(path));
    let Settings { is_legacy, is_custom, is_interactive, passes, validation_limits: limits, .. } = loader.settings;
    rules.package_format = Some(if is_legacy { PackageFormat::Legacy } else { PackageFormat::Newer });
    match &found[..] {
        [] if is_custom || is_interactive || passes.is_some() => {
            loader.findings.fault(loader.home, "problem.yaml asks for an output validator, and there is none");
        }
        [] => {}
        [path, ..] if is_legacy && !is_custom => {
            loader.findings.fault(path, "is an output validator, but problem.yaml lacks `validation: custom`");
        }
        [_, _, ..] if is_interactive || passes.is_some() => {
            loader
                .findings
                .fault(&several, "holds several output validators, and only one can lead a dialogue or passes");
        }
        [first, others @ ..] => {
            let Some(program) = loader.program(first) else { return };
            let helper = Helper { program, protocol: Protocol::Kattis, arguments: Vec::new(), limits };
            rules.checker = if is_interactive { Checker::Interactor(helper) } else { Checker::Program(helper) };
            rules.further_checkers = others.iter().filter_map(|path| loader.program(path)).collect();
        }
    }
}
