//! The outputs that a package shows to solvers, which its own output validator must accept.

use super::loader::Loader;
use crate::model::{Case, Problem, SelfTest, SelfTestKind, is_within};

/// Each of these takes the answer's place in the statement, and is not validated.
const STAND_INS: [&str; 2] = ["ans.statement", "interaction"];

/// Adds a self-test for each case's `.out`, and for the answer of each visible case that has nothing in its place.
pub fn read(loader: &mut Loader<'_>, problem: &Problem) {
    if loader.settings.is_legacy || !problem.rules.needs_answers() {
        return;
    }
    let shown = |case: &Case| {
        let beside =
            |extension| Some(case.invocation.stdin.path()?.with_extension(extension)).filter(|it| it.is_file());
        // The default validator accepts any answer as an output.
        let is_answer_shown = (!case.hidden || is_within(&case.name, "sample"))
            && problem.rules.checker.helper().is_some()
            && STAND_INS.into_iter().all(|extension| beside(extension).is_none());
        let output = beside("out").or_else(|| beside("ans").filter(|_| is_answer_shown))?;
        Some(SelfTest { kind: SelfTestKind::ShownOutput, case: case.clone(), output: Some(output) })
    };
    loader.package.self_tests.extend(problem.cases.iter().filter(|case| !case.lacks_an_answer()).filter_map(shown));
}
