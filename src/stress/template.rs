//! What a new input takes from one of the problem's cases: its arguments and files, and how it is judged.

use std::sync::Arc;

use blake3::Hash;

use crate::check;
use crate::grade::{Bytes, Outputs, TestData};
use crate::model::{Checker, ExitCode, Expected, Invocation, Part, Search};

/// A case with no stdin and no answers.
#[derive(Debug)]
pub struct Template {
    test: TestData,
    pub digest: Hash,
}

/// Whether a case is only an input and its answer.
pub fn is_simple<I, A>(invocation: &Invocation<I>, expected: &Expected<A>) -> bool {
    let has_only_stdout = expected.stdout().is_some() && expected.parts().count() == 1;
    invocation.is_plain() && has_only_stdout && expected.exit_code == ExitCode::default()
}

/// Why no answer for a new input can be made of the reference's output, if that is so.
pub fn obstacle(checker: &Checker) -> Option<&'static str> {
    match checker {
        Checker::Partial(Search::Contains | Search::Regex, _) => {
            Some("under `contains` and `regex`, only a person can write the answer for a new input")
        }
        Checker::Vpl(_) | Checker::Classroom(_) => {
            Some("in a VPL file or an autograding.json, only a person can write the answer for a new input")
        }
        _ => None,
    }
}

impl Template {
    /// `None` where the case has nothing that a bare input would lack.
    pub fn of(test: &TestData) -> Option<Arc<Self>> {
        if test.checker.is_none() && is_simple(&test.invocation, &test.expected) {
            return None;
        }
        let mut expected = Expected::default();
        expected.exit_code = test.expected.exit_code;
        test.expected.parts().for_each(|(part, _)| expected.add(part.clone(), Bytes::default()));
        let invocation = Invocation { stdin: Bytes::default(), ..test.invocation.clone() };
        let test = TestData { invocation, expected, ..test.clone() };
        Some(Arc::new(Self { digest: test.digest(), test }))
    }
}

/// A case for this input, whose answers are still empty.
pub fn with_input(template: Option<&Template>, name: &str, stdin: Bytes) -> TestData {
    let bare = || TestData { expected: Expected::of_stdout(Bytes::default()), ..TestData::default() };
    let mut test = template.map_or_else(bare, |template| template.test.clone());
    (test.name, test.invocation.stdin) = (name.to_owned(), stdin);
    test
}

/// The case's answers from the reference's outputs, or why there are none. They never demand the reference's own
/// wording.
pub fn answers(test: &TestData, checker: &Checker, outputs: &Outputs) -> Result<Expected<Bytes>, String> {
    let mut expected = Expected::default();
    expected.exit_code = test.expected.exit_code;
    if !expected.exit_code.allows(outputs.exit_code) {
        return Err("the reference ends with another exit code".into());
    }
    for (part, _, output) in outputs.beside(&test.expected) {
        let output = output.map_err(|cause| format!("the reference leaves no `{part}`: {}", cause.words()))?;
        match (part, checker) {
            (Part::Stderr, Checker::Partial(..)) => {}
            // How much of the output is the answer is unknown, but its last word or number surely is.
            (Part::Stdout, Checker::Partial(Search::Ending, _)) => {
                expected.add(Part::Stdout, check::ending_like(b"", output).into())
            }
            _ => expected.add(part.clone(), output.into()),
        }
    }
    Ok(expected)
}
