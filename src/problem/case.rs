//! Reads one case of a problem file.

use std::path::Path;
use std::sync::Arc;

use super::arguments::calls;
use super::options::Answers;
use super::spec::{self, CaseSpec};
use super::values::{self, start_of, warn_of_folding};
use super::{arguments, board, case_io, checker, expression, kit, settings};
use crate::check;
use crate::model::{Answer, Case, Checker, Data, Home, Invocation, Part, Problem, Search, Signature};
use crate::yaml::{Kind, Node, Reader};

const INPUT_KEYS: [&str; 7] = ["board", "input", "input_file", "args", "calls", "eval", "generate"];

/// What a case takes from its place in the problem.
pub struct CaseContext<'a> {
    pub problem: &'a Problem,
    pub answers: Answers,
    pub group: usize,
    pub hidden: bool,
    /// Its group's own.
    pub checker: Option<Arc<Checker>>,
    /// Its place in its group, from 1, which names it if nothing else does.
    pub number: usize,
    pub home: Home,
}

/// The case's name comes back even where the case is at fault, so that a repeat of it is found too.
pub fn read(reader: &mut Reader<'_>, node: &Node, around: CaseContext<'_>) -> (String, Option<Case>) {
    let spec: CaseSpec = reader.fields(node, "a case");
    let own_name = spec.name.as_ref().map(|name| name.0.trim()).filter(|name| !name.is_empty());
    let own_name = own_name.map_or_else(|| format!("case-{}", around.number), str::to_owned);
    let name = match &*around.problem.groups[around.group].name {
        "" => own_name,
        group => format!("{group}/{own_name}"),
    };
    if !node.is_map() {
        return (name, None);
    }
    let from_kit = kit::of_case(reader, node);
    let is_test = from_kit.test.is_some();
    let input = if is_test { Some(Data::default()) } else { read_input(reader, node, &spec, around.problem) };
    let is_usable = input.is_some();
    let mut case = Case {
        name: name.clone(),
        group: around.group,
        hidden: spec.hidden.map_or(around.hidden, |flag| flag.0),
        invocation: Invocation::of_stdin(input.unwrap_or_default()),
        checker: checker::read_own(reader, node, around.problem).or_else(|| around.checker.clone()),
        points: spec.points.map(|points| points.0),
        hint: spec.hint.map(|hint| hint.0.trim().to_owned()).filter(|hint| !hint.is_empty()),
        ..Case::default()
    };
    if !is_test {
        read_outcome(reader, node, spec.expected_file, &mut case, &around);
    }
    let is_complete = reader.accept(node.at("kit"), kit::complete(from_kit, &mut case, around.problem)).is_some();
    (name, (is_usable && is_complete).then_some(case))
}

/// Reads all of a case that follows its stdin.
fn read_outcome(
    reader: &mut Reader<'_>,
    node: &Node,
    expected_file: Option<spec::Text>,
    case: &mut Case,
    around: &CaseContext<'_>,
) {
    if node.entry("eval").is_some() {
        expression::read_answer(reader, node, case, around.problem, around.answers, &around.home);
        return case_io::read(reader, node, case, around.problem, around.answers, &around.home);
    } else if node.entry("raises").is_some() {
        reader.fault(node.at("raises"), "`raises` is for an expression, which `eval` gives");
    }
    let checker = case.checker.clone();
    let checker = around.problem.rules.output_checker(&checker);
    if let Some(path) = &expected_file {
        let path = values::resolve(reader, &path.0);
        let data = read_answer_file(reader, node, &path, around.answers);
        case.expected.add(Part::Stdout, Answer { data, home: Home::File(path) });
    } else if node.entry("expected").is_some() || !checks_something_else(node) {
        let data = read_answer(reader, node, around, checker, &case.invocation.stdin);
        case.expected.add(Part::Stdout, Answer { data, home: around.home.clone() });
    }
    case_io::read(reader, node, case, around.problem, around.answers, &around.home);
    if matches!(checker, Checker::Partial(..)) {
        check_partial_answers(reader, node, case, checker, around.answers);
    }
}

fn checks_something_else(node: &Node) -> bool {
    let is_any = |value: &Node| value.text().is_some_and(|text| text.trim().eq_ignore_ascii_case("any"));
    node.get("expected_files").is_some_and(|files| !files.entries().is_empty())
        || node.entry("expected_stderr").is_some()
        || node.entry("exit_code").is_some_and(|entry| !is_any(&entry.value))
}

/// An answer must be a pattern under `regex`, and should give any partial comparison something to look for.
fn check_partial_answers(reader: &mut Reader<'_>, node: &Node, case: &Case, checker: &Checker, answers: Answers) {
    for (part, answer) in case.expected.parts() {
        let place = match part {
            Part::Stdout => node.get("expected").unwrap_or(node.at("expected_file")),
            Part::Stderr => node.at("expected_stderr"),
            Part::File(_) => continue,
        };
        let bytes = match &answer.data {
            Some(Data::Bytes(bytes)) => bytes.to_vec(),
            Some(Data::File(path)) => crate::files::read(path, Data::LARGEST_FILE).unwrap_or_default(),
            _ => continue,
        };
        let text = crate::text::as_unix_text(&bytes);
        if let Some(cause) = check::pattern_fault(checker, &String::from_utf8_lossy(&text)) {
            reader.fault(place, cause);
        } else if *part == Part::Stdout && answers == Answers::Required && check::compare(checker, &text, b"").is_none()
        {
            // `verify` and `regen` have words of their own for this.
            match checker {
                Checker::Partial(Search::Extract(_), _) if is_only_a_value(&text) => {
                    reader.fault(
                        place,
                        "the `extract` pattern finds nothing in this answer; write the answer \
                        as the program prints it",
                    );
                }
                _ => reader.warn(
                    place,
                    "the checker finds nothing to look for in this answer, so even an empty \
                    output passes; give this case another `checker`",
                ),
            }
        }
    }
}

/// Such an answer was most likely meant as what the pattern captures, and would fail every right program.
fn is_only_a_value(answer: &[u8]) -> bool {
    answer.iter().any(u8::is_ascii_digit) && !answer.iter().any(u8::is_ascii_alphabetic)
}

fn read_input(reader: &mut Reader<'_>, node: &Node, spec: &CaseSpec, problem: &Problem) -> Option<Data> {
    let given: Vec<&str> = INPUT_KEYS.into_iter().filter(|key| node.entry(key).is_some()).collect();
    let (key, value) = match given[..] {
        [key] => (key, node.at(key)),
        [] if problem.rules.signature.as_ref().is_some_and(Signature::is_class) => {
            return reader.accept(node, Err("this case has no `calls`".into()));
        }
        [] if case_io::KEYS.iter().any(|key| node.entry(key).is_some())
            || !problem.requirements.provided.is_empty() =>
        {
            let is_possible = problem.rules.signature.is_none();
            return reader.accept(
                node,
                is_possible.then(Data::default).ok_or_else(|| "this case has no `args` or `board`".into()),
            );
        }
        [] => {
            return reader.accept(
                node,
                Err("this case has no input; give it `board`, `input`, `input_file`, `args`, `eval`, `generate` or `argv`"
                    .into()),
            );
        }
        [first, second, ..] => {
            return reader.accept(node.at(second), Err(format!("a case has `{first}` or `{second}`, not both")));
        }
    };
    if matches!(value.kind, Kind::Empty) || key != "input" && value.is_null() {
        return reader
            .accept(value, Err(format!("`{key}` is empty; text that is empty or starts with # needs quotes")));
    }
    match key {
        "board" => read_board(reader, value),
        "eval" => expression::read_input(reader, value),
        "input" => {
            let text = reader.scalar(value, "`input`")?;
            warn_of_doubled_returns(reader, value, text.as_bytes(), "this input");
            warn_of_folding(reader, value);
            arguments::check_stdin(reader, value, Data::Bytes(text.as_bytes().into()), problem)
        }
        "input_file" => {
            let path = values::resolve(reader, &spec.input_file.as_ref()?.0);
            let start = reader.accept(value, start_of(&path))?;
            warn_of_doubled_returns(reader, value, &start, &path.display().to_string());
            arguments::check_stdin(reader, value, Data::File(path), problem)
        }
        "calls" => match problem.rules.signature.as_ref().filter(|signature| signature.is_class()) {
            Some(class) => calls::read(reader, value, class).map(|input| Data::Bytes(input.into())),
            None => reader.accept(value, Err("`calls` needs a valid `signature` of a class, which is a list".into())),
        },
        "args" => match &problem.rules.signature {
            Some(signature) if problem.builtin.is_some() => {
                read_board(reader, value.at(&signature.parameters.first()?.name))
            }
            Some(signature) if signature.is_class() => {
                reader.accept(value, Err("a case of a class has `calls`, and no `args`".into()))
            }
            Some(signature) => arguments::read(reader, value, signature).map(|input| Data::Bytes(input.into())),
            None => reader.accept(value, Err("`args` needs the problem to have a valid `signature`".into())),
        },
        _ => settings::read_call(reader, value, &spec.generate.as_ref()?.0, problem).map(Data::Generated),
    }
}

fn read_board(reader: &mut Reader<'_>, node: &Node) -> Option<Data> {
    board::read(reader, node).map(|board| Data::Rendered(Arc::new(board)))
}

fn warn_of_doubled_returns(reader: &mut Reader<'_>, node: &Node, bytes: &[u8], what: &str) {
    if memchr::memmem::find(bytes, b"\r\r\n").is_some() {
        reader.warn(node, format!("{what} has lines that end in CR CR LF, as after a second conversion for Windows"));
    }
}

fn read_answer_file(reader: &mut Reader<'_>, node: &Node, path: &Path, answers: Answers) -> Option<Data> {
    if node.get("expected").is_some() {
        reader.fault(node.at("expected_file"), "a case has `expected` or `expected_file`, not both");
    }
    if answers == Answers::Optional && !path.exists() {
        return None;
    }
    let advice = if path.exists() { "" } else { "; `adjudge regen` writes answers" };
    let found = start_of(path).map_err(|cause| cause + advice);
    reader.accept(node.at("expected_file"), found).map(|_| Data::File(path.to_owned()))
}

fn read_answer<'a>(
    reader: &mut Reader<'a>,
    node: &Node,
    around: &CaseContext<'_>,
    checker: &Checker,
    input: &Data,
) -> Option<Data> {
    let problem = around.problem;
    let is_typed = problem.builtin.is_some() || problem.rules.signature.is_some();
    let written = node.entry("expected").map(|entry| &entry.value);
    let Some(value) = written.filter(|value| !(matches!(value.kind, Kind::Empty) || is_typed && value.is_null()))
    else {
        if around.answers == Answers::Required && problem.rules.needs_answers() {
            let hint = if written.is_some() { " (text that is empty or starts with # needs quotes)" } else { "" };
            reader.fault(node, format!("this case has no `expected` answer{hint}; `adjudge regen` writes it"));
        }
        return None;
    };
    // What `regen` is about to replace may be any placeholder.
    let mut lenient = (around.answers == Answers::Optional).then(|| Reader::quiet(reader.document));
    let reader = lenient.as_mut().unwrap_or(reader);
    let text = match &problem.rules.signature {
        Some(class) if class.is_class() => format!("{}\n", calls::read_results(reader, value, class, input)?),
        Some(signature) if problem.builtin.is_none() => {
            format!("{}\n", arguments::read_value(reader, value, signature.judged())?)
        }
        Some(_) => {
            let number = spec::parse_integer(reader.scalar(value, "`expected`")?);
            format!("{}\n", reader.accept(value, number.map_err(|cause| cause + "; `adjudge regen` writes answers"))?)
        }
        None => {
            if value.is_null() {
                reader.warn(
                    value,
                    "this answer is taken as typed; quote it if that is meant, or else run `adjudge regen`",
                );
            }
            if matches!(checker, Checker::Lines | Checker::Exact) {
                warn_of_folding(reader, value);
            }
            reader.scalar(value, "`expected`")?.to_owned()
        }
    };
    Some(Data::Bytes(text.as_bytes().into()))
}
