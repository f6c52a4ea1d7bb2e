//! One problem, ready to judge any number of submissions.

use std::borrow::Cow;

use super::checker_program::CheckerProgram;
use super::grader::Grader;
use super::inputs::Inputs;
use super::tool::Tool;
use super::wording;
use super::{Bytes, Context, TestData, score};
use crate::check::protocol::{CheckerResult, FeedbackFiles, NextPass};
use crate::error::{Error, Result};
use crate::function::{self, MethodCall};
use crate::model::{
    CaseResult, Checker, ExitCode, Expected, Helper, NoFile, Outline, Part, PartDiff, Problem, Signature, Verdict,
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
    pub(super) interactor: Option<CheckerProgram<'w>>,
    checker_programs: Vec<CheckerProgram<'w>>,
    pub(super) grader: Option<Grader<'w>>,
}

impl<'w> Judge<'w> {
    pub fn new(context: &'w Context, problem: &'w Problem) -> Self {
        Self {
            context,
            problem,
            outline: score::outline(problem),
            inputs: Inputs::new(context, problem),
            grader: Grader::of(context, problem),
            interactor: CheckerProgram::interactor(context, &problem.rules),
            checker_programs: CheckerProgram::checkers(context, &problem.rules),
        }
    }

    pub fn checker<'t>(&'t self, test: &'t TestData) -> &'t Checker {
        self.problem.rules.output_checker(&test.checker)
    }

    /// The interactor and the checker programs.
    pub(super) fn tools(&self) -> impl Iterator<Item = &Tool<'w>> {
        self.interactor.iter().chain(&self.checker_programs).map(|program| &program.tool)
    }

    /// Whether `output` is a right answer for one part of the case, whose answer is `answer`.
    pub fn accepts(&self, test: &TestData, part: &Part, answer: &Bytes, output: &[u8]) -> Result<bool> {
        if *part == Part::Stdout && self.misfits_calls(test, answer) {
            return Ok(false);
        }
        let test = TestData { expected: Expected::of_stdout(answer.clone()), ..test.clone() };
        Ok(self.decide(&test, &FeedbackFiles::new(), part, answer, output)?.0.is_accepted)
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
    fn decide(
        &self,
        test: &TestData,
        feedback: &FeedbackFiles,
        part: &Part,
        answer: &[u8],
        output: &[u8],
    ) -> Result<(CheckerResult, Option<String>)> {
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
        let (decision, mismatch) = match &*checker {
            Checker::Program(helper) => {
                let decision = self.ask_checker_programs(helper, test, feedback, output)?;
                let hint = (!decision.is_accepted && self.problem.rules.needs_answers()).then(compare).flatten();
                (decision, hint)
            }
            _ => match compare() {
                Some(mismatch) => (CheckerResult::rejected(&mismatch.message), Some(mismatch)),
                None => (CheckerResult::accepted(), None),
            },
        };
        Ok((decision, mismatch.map(|mismatch| mismatch.diff).filter(|diff| !diff.is_empty())))
    }

    /// The first rejection, or else the last decision that has a score.
    fn ask_checker_programs(
        &self,
        helper: &Helper,
        test: &TestData,
        feedback: &FeedbackFiles,
        output: &[u8],
    ) -> Result<CheckerResult> {
        let mut counted = CheckerResult::accepted();
        for program in &self.checker_programs {
            let decision = program.check(helper, test, feedback, output)?;
            if !decision.is_accepted {
                return Ok(decision);
            } else if decision.credit.is_some() || counted.credit.is_none() {
                counted = decision;
            }
        }
        Ok(counted)
    }

    /// Makes `result` a wrong answer if any part of `outputs` is one. A run that failed by its exit code is not here.
    /// `feedback` is what a checker program kept from the pass before.
    pub(super) fn check(
        &self,
        test: &TestData,
        feedback: &FeedbackFiles,
        outputs: &Outputs,
        result: &mut CaseResult,
    ) -> Result<Option<NextPass>> {
        let (mut faults, mut of_stdout, mut wrong) = (Vec::new(), CheckerResult::accepted(), Vec::new());
        match test.expected.exit_code {
            ExitCode::Sufficient(code) if code == outputs.exit_code => return Ok(None),
            wanted @ ExitCode::Sufficient(_) if test.expected.stdout().is_none() => {
                faults.push(wording::other_exit_code(outputs.exit_code, wanted))
            }
            wanted if !wanted.allows(outputs.exit_code) => {
                faults.push(wording::other_exit_code(outputs.exit_code, wanted))
            }
            _ => {}
        }
        for (part, answer, output) in outputs.beside(&test.expected) {
            let (decision, diff) = match output {
                Ok(output) => self.decide(test, feedback, part, answer, output)?,
                Err(cause) => {
                    (CheckerResult::rejected(cause.words()), self.decide(test, feedback, part, answer, b"")?.1)
                }
            };
            match (decision.is_accepted, part) {
                (true, Part::Stdout) => of_stdout = decision,
                (true, _) => {}
                (false, Part::Stdout) if self.misfits_calls(test, answer) => {
                    let cause =
                        "the answer does not have one result of the right type for each call; run `adjudge regen`";
                    return Err(Error::judge(cause));
                }
                (false, Part::Stdout) => {
                    result.diff = diff;
                    faults.push(decision.message.clone());
                    of_stdout = decision;
                    wrong.push(&*outputs.stdout);
                }
                (false, _) => {
                    let (name, cause) = (text::one_line(part.to_string().as_bytes()), decision.message);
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
        let decision = match faults.is_empty() {
            true => of_stdout,
            false => CheckerResult {
                is_message_private: of_stdout.is_message_private && !of_stdout.is_accepted,
                judge_message: of_stdout.judge_message,
                ..CheckerResult::rejected(faults.join("; "))
            },
        };
        Ok(apply(decision, &wrong.join(&b' '), result))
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
            apply(
                CheckerResult::rejected(format!("it returned `{returned}`, which is not of the signature's type")),
                output,
                result,
            );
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

    /// A digest of the rules, and of the checker programs' files. It is the same wherever the problem lies.
    pub(super) fn rules_digest(&self) -> Result<blake3::Hash> {
        let programs = self.tools().map(Tool::digest).collect::<Result<Vec<_>>>()?;
        Ok(blake3::hash(format!("{}{programs:?}", self.problem.rules.key()).as_bytes()))
    }
}

/// Records a decision on `output` in the result, and gives the further pass that it asks for.
pub(super) fn apply(decision: CheckerResult, output: &[u8], result: &mut CaseResult) -> Option<NextPass> {
    let CheckerResult { is_accepted, credit, message, is_message_private, judge_message, next_pass } = decision;
    if judge_message.is_some() {
        result.details_mut().judge_message = judge_message;
    }
    if !is_accepted {
        (result.verdict, result.symptom) = (Verdict::WrongAnswer, Some(symptom_of_output(output)));
    }
    if !is_accepted || credit.is_some() {
        (result.credit, result.message) = (credit, Some(message).filter(|message| !message.is_empty()));
        if is_message_private {
            result.details_mut().is_message_private = true;
        }
    }
    next_pass
}

/// See [`CaseResult::symptom`]. Outputs that differ only in their blanks have the same.
pub fn symptom_of_output(output: &[u8]) -> String {
    let mut symptom = blake3::Hasher::new();
    for word in output.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
        symptom.update(word).update(b" ");
    }
    symptom.finalize().to_hex()[..12].to_owned()
}
