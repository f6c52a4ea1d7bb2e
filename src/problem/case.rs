//! Reads one case of a problem file.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::options::Answers;
use super::spec::{self, CaseSpec};
use super::{arguments, board, settings};
use crate::model::units::show_size;
use crate::model::{Case, Checker, Data, Home, Problem};
use crate::yaml::{Kind, Node, Reader};

const INPUT_KEYS: [&str; 5] = ["board", "input", "input_file", "args", "generate"];

/// What a case takes from its place in the problem.
pub struct CaseContext<'a> {
    pub problem: &'a Problem,
    pub answers: Answers,
    pub group: usize,
    pub hidden: bool,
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
    let input = read_input(reader, node, &spec, around.problem);
    let (expected, home) = match &spec.expected_file {
        Some(path) => {
            let path = settings::resolve(reader, &path.0);
            (read_answer_file(reader, node, &path, around.answers), Home::File(path))
        }
        None => (read_answer(reader, node, &around), around.home),
    };
    let hidden = spec.hidden.map_or(around.hidden, |flag| flag.0);
    (name.clone(), input.map(|input| Case { name, group: around.group, hidden, input, expected, checker: None, home }))
}

fn read_input(reader: &mut Reader<'_>, node: &Node, spec: &CaseSpec, problem: &Problem) -> Option<Data> {
    let given: Vec<&str> = INPUT_KEYS.into_iter().filter(|key| node.entry(key).is_some()).collect();
    let (key, value) = match given[..] {
        [key] => (key, node.at(key)),
        [] => {
            return reader.accept(
                node,
                Err("this case has no input; give it `board`, `input`, `input_file`, `args` or `generate`".into()),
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
        "input" => {
            let text = reader.scalar(value, "`input`")?;
            warn_of_doubled_returns(reader, value, text.as_bytes(), "this input");
            warn_of_folding(reader, value);
            Some(Data::Bytes(text.as_bytes().into()))
        }
        "input_file" => {
            let path = settings::resolve(reader, &spec.input_file.as_ref()?.0);
            let start = reader.accept(value, start_of(&path))?;
            warn_of_doubled_returns(reader, value, &start, &path.display().to_string());
            Some(Data::File(path))
        }
        "args" => match &problem.rules.signature {
            Some(signature) if problem.builtin.is_some() => {
                read_board(reader, value.at(&signature.parameters.first()?.name))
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

/// The first bytes of a case's file, which also shows that it can be read and is not too large.
pub fn start_of(path: &Path) -> Result<Vec<u8>, String> {
    let mut start = Vec::new();
    let read = std::fs::metadata(path).and_then(|metadata| {
        if !metadata.is_file() {
            return Err(std::io::Error::other("it is not a file"));
        }
        if metadata.len() > Data::LARGEST_FILE {
            return Err(std::io::Error::other(format!("it is over the limit of {}", show_size(Data::LARGEST_FILE))));
        }
        std::fs::File::open(path)?.take(8192).read_to_end(&mut start)
    });
    read.map(|_| start).map_err(|cause| format!("{} cannot be read: {cause}", path.display()))
}

fn warn_of_folding(reader: &mut Reader<'_>, node: &Node) {
    if reader.document.is_folded(node) {
        reader.warn(
            node,
            "YAML joins these lines into one; to keep them apart, put `|` after the key and the lines below it",
        );
    }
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

fn read_answer<'a>(reader: &mut Reader<'a>, node: &Node, around: &CaseContext<'_>) -> Option<Data> {
    let problem = around.problem;
    let is_typed = problem.builtin.is_some() || problem.rules.signature.is_some();
    let written = node.entry("expected").map(|entry| &entry.value);
    let Some(value) = written.filter(|value| !(matches!(value.kind, Kind::Empty) || is_typed && value.is_null()))
    else {
        let is_needed = !matches!(problem.rules.checker, Checker::Interactor(_));
        if around.answers == Answers::Required && is_needed {
            let hint = if written.is_some() { " (text that is empty or starts with # needs quotes)" } else { "" };
            reader.fault(node, format!("this case has no `expected` answer{hint}; `adjudge regen` writes it"));
        }
        return None;
    };
    // What `regen` is about to replace may be any placeholder.
    let mut lenient = (around.answers == Answers::Optional).then(|| Reader::quiet(reader.document));
    let reader = lenient.as_mut().unwrap_or(reader);
    let text = match &problem.rules.signature {
        Some(signature) if problem.builtin.is_none() => {
            format!("{}\n", arguments::read_value(reader, value, &signature.returns)?)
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
            if matches!(problem.rules.checker, Checker::Lines | Checker::Exact) {
                warn_of_folding(reader, value);
            }
            reader.scalar(value, "`expected`")?.to_owned()
        }
    };
    Some(Data::Bytes(text.as_bytes().into()))
}
