//! One problem, ready to judge any number of submissions.

use std::borrow::Cow;

use super::checker_program::{CheckerProgram, Decision};
use super::inputs::Inputs;
use super::{Bytes, Context, TestData, score, verdict};
use crate::check::protocol::Award;
use crate::error::{Error, Result};
use crate::function::{self, MethodCall};
use crate::model::{
    CaseResult, Checker, ExitCode, Expected, NoFile, Outline, Part, PartDiff, Problem, Signature, Verdict,
};
use crate::{check, text};

const MOST_PARTS_SHOWN: usize = 8;

/// All that one run gave, to be compared with what a case expects.
#[derive(Debug, Default)]
pub struct Outputs<'a> {
    pub stdout: Cow<'a, [u8]>,
    pub stderr: Vec<u8>,
    /// In the order of the case's expected files.
    pub files: Vec<Result<Vec<u8>, NoFile>>,
    pub exit_code: i32,
    /// For each line of typed input, how much of stdout came before it.
    pub typed_at: Vec<u64>,
}

impl Outputs<'_> {
    /// Each expected part with its answer, and what the program gave for it.
    pub fn beside<'s, D>(
        &'s self,
        expected: &'s Expected<D>,
    ) -> impl Iterator<Item = (&'s Part, &'s D, Result<&'s [u8], NoFile>)> {
        let mut files = self.files.iter().map(|file| file.as_deref().map_err(|cause| *cause));
        expected.parts().map(move |(part, answer)| {
            let output = match part {
                Part::Stdout => Ok(&*self.stdout),
                Part::Stderr => Ok(&*self.stderr),
                Part::File(_) => files.next().unwrap_or(Err(NoFile::Missing)),
            };
            (part, answer, output)
        })
    }
}

pub struct Judge<'w> {
    pub context: &'w Context,
    pub problem: &'w Problem,
    pub inputs: Inputs<'w>,
    /// The cases and groups with their points, as results are scored against them.
    pub outline: Outline,
    pub(super) checker_program: Option<CheckerProgram<'w>>,
}

impl<'w> Judge<'w> {
    pub fn new(context: &'w Context, problem: &'w Problem) -> Self {
        Self {
            context,
            problem,
            outline: score::outline(problem),
            inputs: Inputs::new(context, problem),
            checker_program: CheckerProgram::of(context, &problem.rules),
        }
    }

    pub fn checker<'t>(&'t self, test: &'t TestData) -> &'t Checker {
        self.problem.rules.checker_for(&test.checker)
    }

    /// Whether `output` is a right answer for one part of the case, whose answer is `answer`.
    pub fn accepts(&self, test: &TestData, part: &Part, answer: &Bytes, output: &[u8]) -> Result<bool> {
        if *part == Part::Stdout && self.misfits_calls(test, answer) {
            return Ok(false);
        }
        let test = TestData { expected: Expected::of_stdout(answer.clone()), ..test.clone() };
        Ok(self.decide(&test, part, answer, output)?.0.is_ok())
    }

    /// The problem's class and the case's calls of it, if it has a class.
    fn calls(&self, test: &TestData) -> Option<(&Signature, Vec<MethodCall>)> {
        let class = self.problem.rules.signature.as_ref().filter(|signature| signature.is_class())?;
        Some((class, function::decode_calls(class, test.stdin())?))
    }

    /// Loading cannot find this where a generator makes the calls, or the answer is in a file.
    fn misfits_calls(&self, test: &TestData, answer: &[u8]) -> bool {
        matches!(self.checker(test), Checker::Value(..))
            && self.calls(test).is_some_and(|(class, calls)| function::answer_to_calls(class, &calls, answer).is_none())
    }

    /// Also gives a diff, where there is one.
    fn decide(&self, test: &TestData, part: &Part, answer: &[u8], output: &[u8]) -> Result<(Decision, Option<String>)> {
        let checker = match part {
            Part::Stdout => Cow::Borrowed(self.checker(test)),
            _ => Cow::Owned(check::for_part(self.checker(test), part, answer)),
        };
        let compare =
            || match (&*checker, (*part == Part::Stdout && answer != output).then(|| self.calls(test)).flatten()) {
                (Checker::Value(_, tolerance), Some((class, calls))) => {
                    check::compare_calls(class, &calls, *tolerance, answer, output)
                }
                _ => check::compare(&checker, answer, output),
            };
        let (decision, mismatch) = match (&*checker, &self.checker_program) {
            (Checker::Program(helper), Some(checker_program)) => {
                let decision = checker_program.check(helper, test, output)?;
                let hint = decision.is_err().then(compare).flatten();
                (decision, hint)
            }
            _ => compare().map_or((Ok(None), None), |mismatch| (Err(mismatch.message.clone()), Some(mismatch))),
        };
        Ok((decision, mismatch.map(|mismatch| mismatch.diff).filter(|diff| !diff.is_empty())))
    }

    /// Makes `result` a wrong answer if any part of `outputs` is one. A run that failed by its exit code is not here.
    pub(super) fn check(&self, test: &TestData, outputs: &Outputs, result: &mut CaseResult) -> Result<()> {
        let (mut faults, mut award, mut wrong) = (Vec::new(), None, Vec::new());
        match test.expected.exit_code {
            ExitCode::Sufficient(code) if code == outputs.exit_code => return Ok(()),
            wanted @ ExitCode::Sufficient(_) if test.expected.stdout().is_none() => {
                faults.push(verdict::other_exit_code(outputs.exit_code, wanted))
            }
            wanted if !wanted.allows(outputs.exit_code) => {
                faults.push(verdict::other_exit_code(outputs.exit_code, wanted))
            }
            _ => {}
        }
        for (part, answer, output) in outputs.beside(&test.expected) {
            let (decision, diff) = match output {
                Ok(output) => self.decide(test, part, answer, output)?,
                Err(cause) => (Err(cause.words().to_owned()), self.decide(test, part, answer, b"")?.1),
            };
            match (decision, part) {
                (Ok(given), _) => award = award.or(given),
                (Err(_), Part::Stdout) if self.misfits_calls(test, answer) => {
                    let cause =
                        "the answer does not have one result of the right type for each call; run `adjudge regen`";
                    return Err(Error::judge(cause));
                }
                (Err(cause), Part::Stdout) => {
                    result.diff = diff;
                    faults.push(cause);
                    wrong.push(&*outputs.stdout);
                }
                (Err(cause), _) => {
                    let name = text::one_line(part.to_string().as_bytes());
                    faults.push(if *part == Part::Stderr {
                        format!("on stderr: {cause}")
                    } else {
                        format!("the file `{name}`: {cause}")
                    });
                    if let Some(diff) = diff.filter(|_| result.details().diffs.len() < MOST_PARTS_SHOWN) {
                        result.details_mut().diffs.push(PartDiff { part: name, diff });
                    }
                    wrong.extend(output);
                }
            }
        }
        if faults.len() > MOST_PARTS_SHOWN {
            let more = faults.drain(MOST_PARTS_SHOWN..).len();
            faults.push(format!("and {}", text::count(more, "more file")));
        }
        apply(if faults.is_empty() { Ok(award) } else { Err(faults.join("; ")) }, &wrong.join(&b' '), result);
        Ok(())
    }

    /// A whole program may print its result as plain words, but a function must return the signature's type.
    pub(super) fn check_type(&self, output: &[u8], result: &mut CaseResult) {
        if self
            .problem
            .rules
            .signature
            .as_ref()
            .is_some_and(|signature| !function::is_json_of(signature.judged(), output))
        {
            let returned = text::excerpt(output, 1, 40);
            apply(Err(format!("it returned `{returned}`, which is not of the signature's type")), output, result);
        }
    }

    /// Adds to the message of a crash the call in which it happened. `output` is what a driver had printed by then.
    pub(super) fn name_crashed_call(&self, test: &TestData, output: &[u8], result: &mut CaseResult) {
        let Some(((class, calls), message)) = self.calls(test).zip(result.message.as_mut()) else { return };
        match function::unfinished_call(calls.len(), output).map(|index| (index + 1, calls.get(index))) {
            Some((number, Some(call))) => *message = format!("call {number}, `{}`: {message}", call.shown(class)),
            Some((_, None)) => *message = format!("after the last call: {message}"),
            None => {}
        }
    }

    /// A digest of the rules, and of the checker program's files. It is the same wherever the problem lies.
    pub(super) fn rules_digest(&self) -> Result<blake3::Hash> {
        let program = self.checker_program.as_ref().map(|checker| checker.tool.digest()).transpose()?;
        Ok(blake3::hash(format!("{}{program:?}", self.problem.rules.key()).as_bytes()))
    }
}

pub(super) fn apply(decision: Decision, output: &[u8], result: &mut CaseResult) {
    match decision {
        Ok(None) => {}
        Ok(Some(Award { credit, message })) => {
            (result.credit, result.message) = (Some(credit), Some(message).filter(|message| !message.is_empty()));
        }
        Err(message) => {
            let mut symptom = blake3::Hasher::new();
            for word in output.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
                symptom.update(word).update(b" ");
            }
            result.symptom = Some(symptom.finalize().to_hex()[..12].to_owned());
            (result.verdict, result.message) = (Verdict::WrongAnswer, Some(message));
        }
    }
}
