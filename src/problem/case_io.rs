//! Reads what a case has besides stdin and stdout: arguments, files, stderr and the exit code.

use std::collections::BTreeSet;

use super::options::Answers;
use super::spec::{self, FromSpec};
use super::values::{self, start_of};
use crate::model::units::show_size;
use crate::model::{Answer, Case, Checker, Data, ExitCode, Home, Part, Problem};
use crate::names;
use crate::yaml::{Kind, Node, Reader};

pub const KEYS: [&str; 5] = ["argv", "files", "expected_files", "expected_stderr", "exit_code"];
const LONGEST_NAME: usize = 255;

/// Adds them to `case`. `home` is the case's place in its file.
pub fn read(reader: &mut Reader<'_>, node: &Node, case: &mut Case, problem: &Problem, answers: Answers, home: &Home) {
    refuse_unsupported(reader, node, problem);
    if let Some(argv) = node.get("argv") {
        let arguments = values::read_arguments(reader, argv, "argv").unwrap_or_default();
        reader.accept(argv, check_arguments(&arguments));
        case.invocation.arguments = arguments;
    }
    for (name, value) in named_files(reader, node, "files") {
        let data = match read_contents(reader, &value, Answers::Required, home) {
            _ if name.ends_with('/') => Some(Data::default()),
            Some(Answer { data: None, .. }) => {
                reader.accept(&value, Err(format!("`{name}` has no contents; write \"\" for an empty file")))
            }
            answer => answer.and_then(|answer| answer.data),
        };
        case.invocation.files.extend(data.map(|data| (name, data)));
    }
    let files = case.invocation.files.iter().map(|(_, data)| data);
    reader.accept(node.at("files"), check_size("the case's files", files, Case::MOST_FILE_BYTES));

    let stderr = node.entry("expected_stderr").map(|entry| (Part::Stderr, entry.value.clone()));
    let files = named_files(reader, node, "expected_files").into_iter().map(|(name, value)| (Part::File(name), value));
    for (part, value) in stderr.into_iter().chain(files) {
        let Some(answer) = read_contents(reader, &value, answers, home) else { continue };
        if answer.data.is_none() && answers == Answers::Required {
            reader.fault(
                &value,
                format!("the answer for {part} is missing; write \"\" for nothing, or run `adjudge regen`"),
            );
        }
        if part == Part::Stderr {
            reader.accept(&value, check_size("`expected_stderr`", answer.data.iter(), Case::LONGEST_STDERR));
        }
        case.expected.add(part, answer);
    }
    let files =
        case.expected.parts().filter(|(part, _)| matches!(part, Part::File(_))).filter_map(|(_, it)| it.data.as_ref());
    let files: Vec<_> = files.collect();
    reader.accept(
        node.at("expected_files"),
        check_size("the expected files", files.iter().copied(), Case::MOST_FILE_BYTES),
    );
    if let Err(cause) = check_size(
        "under `limits.scratch`, the files that a program writes",
        files.into_iter(),
        problem.rules.limits.scratch,
    ) {
        reader.warn(node.at("expected_files"), format!("{cause}, which is less than these"));
    }

    if let Some(value) = node.entry("exit_code").map(|entry| &entry.value) {
        let stated = match value.is_null() {
            true if answers == Answers::Optional => None,
            true => reader.accept(value, Err("the exit code is missing; `adjudge regen` writes it".into())),
            false => reader.scalar(value, "`exit_code`").and_then(|text| reader.accept(value, parse_exit_code(text))),
        };
        (case.expected.exit_code, case.lacks_exit_code) = (stated.unwrap_or_default(), value.is_null());
        case.exit_code_home = Some(home.clone());
    }
}

fn refuse_unsupported(reader: &mut Reader<'_>, node: &Node, problem: &Problem) {
    let (keys, why): (&[&str], _) = match problem.rules.checker {
        _ if problem.builtin.is_some() => (&KEYS, "Capture the King has only a board and its answer"),
        Checker::Interactor(_) => (&KEYS[2..], "an interactor gives the verdict itself"),
        _ if problem.rules.passes.is_some() => (&KEYS[2..], "with `passes`, the checker alone gives the verdict"),
        _ if problem.rules.is_output_only => (&KEYS, "under `mode: output` a case has only an input and an output"),
        _ if problem.rules.signature.is_some() => (&KEYS[..1], "a function gets its arguments by `args`"),
        _ => return,
    };
    for key in keys.iter().filter(|key| node.entry(key).is_some()) {
        reader.fault(node.at(key), format!("`{key}` has no place here: {why}"));
    }
}

pub fn check_arguments(arguments: &[String]) -> Result<(), String> {
    if arguments.iter().any(|argument| argument.contains('\0')) {
        return Err("an argument cannot hold a NUL character".into());
    }
    let is_within = arguments.iter().map(|argument| argument.len() + 1).sum::<usize>() <= Case::MOST_ARGUMENT_BYTES;
    is_within
        .then_some(())
        .ok_or_else(|| format!("the arguments are over the limit of {}", show_size(Case::MOST_ARGUMENT_BYTES as u64)))
}

pub fn check_size<'a>(what: &str, data: impl Iterator<Item = &'a Data>, limit: u64) -> Result<(), String> {
    let size = |data: &Data| match data {
        Data::Bytes(bytes) => bytes.len() as u64,
        _ => data.path().and_then(|path| path.metadata().ok()).map_or(0, |facts| facts.len()),
    };
    let is_within = data.map(size).sum::<u64>() <= limit;
    is_within.then_some(()).ok_or_else(|| format!("{what} may have at most {}", show_size(limit)))
}

pub fn parse_exit_code(text: &str) -> Result<ExitCode, String> {
    match (&*text.trim().to_ascii_lowercase(), spec::parse_integer(text)) {
        ("nonzero" | "non-zero", _) => Ok(ExitCode::Nonzero),
        ("any", _) => Ok(ExitCode::Any),
        (_, Ok(code @ 0..=255)) => Ok(ExitCode::Is(code as i32)),
        (_, Ok(code @ -255..0)) => {
            Err(format!("an exit code is from 0 to 255, and `exit({code})` gives {}", 256 + code))
        }
        _ => Err(format!("`{}` is not an exit code: a number from 0 to 255, `nonzero` or `any`", text.trim())),
    }
}

/// A name in the working folder, as it is on every system.
pub fn file_name(written: &str) -> Result<String, String> {
    let name = written.replace('\\', "/");
    let parts: Vec<_> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
    let is_absolute = name.starts_with(['/', '~']) || name.get(1..3) == Some(":/");
    if is_absolute || !names::stays_inside(&parts.join("/")) {
        return Err(format!("`{written}` is not inside the working folder; a name is relative, and has no `..`"));
    }
    if name.contains('\0') || name.len() > LONGEST_NAME {
        return Err(format!("a file's name has at most {LONGEST_NAME} bytes, and no NUL character"));
    }
    Ok(parts.join("/") + if name.ends_with('/') { "/" } else { "" })
}

/// The entries of a map of files, each under its checked name.
fn named_files(reader: &mut Reader<'_>, case: &Node, key: &str) -> Vec<(String, Node)> {
    let Some(map) = case.get(key) else { return Vec::new() };
    if !map.is_map() || map.entries().len() > Case::MOST_FILES {
        let shape = if map.is_map() { map.entries().len().to_string() } else { map.shape().to_owned() };
        let cause =
            format!("`{key}` should be a map of up to {} names to their contents, not {shape}", Case::MOST_FILES);
        return reader.accept(map, Err(cause)).unwrap_or_default();
    }
    let (mut found, mut files, mut folders) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    for entry in map.pairs() {
        let checked = file_name(&entry.key).and_then(|name| {
            let around: Vec<_> =
                names::ancestors(&name).map(|folder| folder.trim_end_matches('/').to_owned()).collect();
            if name.ends_with('/') && key == "expected_files" {
                return Err(format!("`{name}` is a folder; name each file in it"));
            }
            if around.iter().any(|folder| files.contains(folder))
                || folders.contains(&name)
                || !files.insert(name.clone())
            {
                return Err(format!(
                    "`{name}` clashes with an earlier name: one path cannot be two files, or a file and a folder"
                ));
            }
            folders.extend(around);
            Ok(name)
        });
        match checked {
            Ok(name) => found.push((name, entry.value.clone())),
            Err(cause) => reader.fault_at(entry.key_span.start, cause),
        }
    }
    found
}

/// Text, or `{from: PATH}`. It has no data where nothing is written yet.
fn read_contents(reader: &mut Reader<'_>, node: &Node, answers: Answers, home: &Home) -> Option<Answer> {
    if matches!(node.kind, Kind::Empty) {
        return Some(Answer { data: None, home: home.clone() });
    }
    if let Some(text) = node.text() {
        values::warn_of_folding(reader, node);
        return Some(Answer { data: Some(Data::text(text)), home: home.clone() });
    }
    let spec: FromSpec = reader.fields(node, "a file's contents");
    let written = spec.from.ok_or_else(|| "a file's contents are text, or `{from: PATH}`".to_owned());
    let written = reader.accept(node, written)?;
    let path = values::resolve(reader, &written.0);
    let is_there = answers == Answers::Required || path.exists();
    if is_there {
        reader.accept(node.at("from"), start_of(&path))?;
    }
    let data = if spec.verbatim.is_some_and(|flag| flag.0) { Data::Verbatim } else { Data::File };
    Some(Answer { data: is_there.then(|| data(path.clone())), home: Home::File(path) })
}
