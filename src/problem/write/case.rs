//! Writes a case's input and answers, in the most readable form that loads as the same bytes.

use std::sync::Arc;

use serde_json::Value;

use super::yaml::{self, flow, list, map, quoted, reads_back};
use super::{Attachment, Writer};
use crate::check::RAISES;
use crate::model::{Data, ExitCode, Expected, Invocation, Part, Render, Signature, Target};
use crate::problem::arguments::{self, calls};
use crate::problem::board;
use crate::{function, text};

type Bytes = Arc<[u8]>;

impl Writer<'_> {
    /// The entries for how a program is called and what it must do. Attached files' names start with `stem`.
    pub fn case(&mut self, stem: &str, invocation: &Invocation<Bytes>, expected: &Expected<Bytes>) -> Vec<String> {
        let (stdin, answer) = (&invocation.stdin, expected.stdout());
        let is_expression = invocation.target == Target::Expression;
        let mut entries = Vec::new();
        if is_expression {
            let answer = String::from_utf8_lossy(answer.map_or(&[], |answer| answer.trim_ascii_end()));
            entries.push(format!("eval: {}", yaml::text(&String::from_utf8_lossy(stdin))));
            entries.push(match answer.strip_prefix(RAISES) {
                Some(exception) => format!("raises: {}", quoted(exception)),
                None => format!("expected: {}", quoted(&answer)),
            });
        } else {
            entries.push(self.typed_input(stdin).unwrap_or_else(|| self.input(stem, stdin)));
            let answer = answer.filter(|answer| self.problem.rules.needs_answers() || !answer.is_empty());
            entries.extend(answer.map(|answer| self.answer(stem, stdin, answer)));
        }
        let mut given = Vec::new();
        for (name, bytes) in &invocation.files {
            given.push((quoted(name), Some(self.contents(&format!("{stem}.files/{name}"), bytes, true))));
        }
        let (mut left, mut stderr) = (Vec::new(), None);
        for (part, bytes) in expected.parts() {
            match part {
                Part::Stdout => {}
                Part::Stderr => stderr = Some(self.contents(&format!("{stem}.err"), bytes, false)),
                Part::File(name) => {
                    left.push((quoted(name), Some(self.contents(&format!("{stem}.expected/{name}"), bytes, false))));
                }
            }
        }
        let has_exit_code = !is_expression && (expected.exit_code != ExitCode::default() || answer.is_none());
        entries.extend(yaml::entries([
            ("argv", list(&invocation.arguments)),
            ("files", map(given)),
            ("expected_files", map(left)),
            ("expected_stderr", stderr),
            ("exit_code", has_exit_code.then(|| expected.exit_code.to_string())),
        ]));
        entries
    }

    /// A `board`, `calls` or `args`.
    fn typed_input(&self, stdin: &[u8]) -> Option<String> {
        let signature = self.problem.rules.signature.as_ref()?;
        let entry = match self.problem.builtin {
            Some(builtin) => builtin.entry(stdin)?,
            None if stdin.len() > self.longest_inline => return None,
            None => arguments_entry(signature, stdin)?,
        };
        let is_exact = || {
            reads_back(&entry, stdin, |reader, node| match self.problem.builtin {
                Some(_) => board::read(reader, node).map(|board| Render::render(&board)),
                None if signature.is_class() => calls::read(reader, node, signature),
                None => arguments::read(reader, node, signature),
            })
        };
        (entry.len() <= 4 * self.longest_inline && is_exact()).then_some(entry)
    }

    fn input(&mut self, stem: &str, stdin: &Bytes) -> String {
        // Loading would mend the line ends of a file.
        let inline = self.inline(stdin).or_else(|| str::from_utf8(stdin).ok().filter(|_| is_changed_by_loading(stdin)));
        match inline {
            Some(text) => format!("input: {}", yaml::text(text)),
            None => format!("input_file: {}", self.file(&format!("{stem}.in"), stdin)),
        }
    }

    fn answer(&mut self, stem: &str, stdin: &Bytes, answer: &Bytes) -> String {
        let inline = self.inline(answer).and_then(|text| match &self.problem.rules.signature {
            None => Some(format!("expected: {}", yaml::text(text))),
            Some(signature) => typed_answer(signature, stdin, answer),
        });
        inline.unwrap_or_else(|| format!("expected_file: {}", self.file(&format!("{stem}.ans"), answer)))
    }

    /// A file's contents: text, or `{from: PATH}`.
    fn contents(&mut self, name: &str, bytes: &Bytes, is_input: bool) -> String {
        if let Some(text) = self.inline(bytes).or(bytes.is_empty().then_some("")) {
            return quoted(text);
        }
        let verbatim = if is_input && is_changed_by_loading(bytes) { ", verbatim: true" } else { "" };
        format!("{{from: {}{verbatim}}}", self.file(name, bytes))
    }

    fn inline<'b>(&self, bytes: &'b [u8]) -> Option<&'b str> {
        (bytes.len() < self.longest_inline).then(|| str::from_utf8(bytes).ok()).flatten()
    }

    fn file(&mut self, name: &str, bytes: &Bytes) -> String {
        quoted(&self.attach(name, Attachment::Bytes(bytes.clone())))
    }
}

fn is_changed_by_loading(bytes: &[u8]) -> bool {
    *text::as_unix_text(bytes) != *bytes
}

fn arguments_entry(signature: &Signature, stdin: &[u8]) -> Option<String> {
    if signature.is_class() {
        let as_list = |call: function::MethodCall| -> Value {
            [signature.routine(call.routine).name.as_str().into()].into_iter().chain(call.arguments).collect()
        };
        let calls = function::decode_calls(signature, stdin)?;
        return Some(format!("calls: {}", flow(&calls.into_iter().map(as_list).collect())));
    }
    let pairs = signature.parameters.iter().zip(function::decode(signature, stdin)?);
    let pairs = map(pairs.map(|(parameter, value)| (&parameter.name, Some(flow(&value)))));
    Some(format!("args: {}", pairs.as_deref().unwrap_or("{}")))
}

fn typed_answer(signature: &Signature, stdin: &Bytes, answer: &[u8]) -> Option<String> {
    let entry = format!("expected: {}", flow(&function::parse_result(signature.judged(), answer)?));
    let is_exact = reads_back(&entry, answer, |reader, node| {
        let value = match signature.is_class() {
            true => calls::read_results(reader, node, signature, &Data::Bytes(stdin.clone())),
            false => arguments::read_value(reader, node, signature.judged()),
        };
        value.map(|value| format!("{value}\n").into_bytes())
    });
    is_exact.then_some(entry)
}
