//! A case's input, and a run's dialogue, as reports show them. Both are bounded whatever the case's size.

use super::test_data::Bytes;
use crate::function::{self, Tree};
use crate::model::units::show_size;
use crate::model::{FilePreview, Invocation, Preview, Problem, Signature, TYPED_LINES, Target, Type};
use crate::text;

const LINES: usize = 12;
const WIDTH: usize = 100;
const MOST_FILES: usize = 5;
const LINES_OF_A_FILE: usize = 6;
const DIALOGUE_LINES: usize = 30;
/// An input or a file up to this size is also kept whole, for the pages.
const LARGEST_WHOLE: usize = 32 << 10;

pub fn of_invocation(problem: &Problem, invocation: &Invocation<Bytes>) -> Preview {
    let quoted = |word: &String| shlex::try_quote(word).map_or_else(|_| word.clone(), Into::into);
    let command = match &invocation.script {
        Some(script) => Some(script.shown.clone()),
        None if invocation.arguments.is_empty() => None,
        None => {
            Some(invocation.arguments.iter().map(quoted).fold("./program".to_owned(), |line, word| line + " " + &word))
        }
    };
    let mut files: Vec<_> = invocation.files.iter().filter(|(name, _)| !name.ends_with('/')).collect();
    let is_named = |name: &str| command.as_ref().is_some_and(|command| command.contains(name));
    // Another tool's case gets whatever else lies in its folder too.
    files.retain(|(name, _)| invocation.script.is_none() || is_named(name));
    files.sort_by_key(|(name, _)| !is_named(name));
    let file = |(name, contents): &&(String, Bytes)| {
        if contents.contains(&0) {
            let summary = format!("{name}: {} of binary data", show_size(contents.len() as u64));
            return FilePreview { summary, ..FilePreview::default() };
        }
        let text = text::excerpt(contents, LINES_OF_A_FILE, WIDTH);
        FilePreview { summary: format!("{name}: {}", extent(contents)), whole: whole(contents, &text), text }
    };
    let mut shown: Vec<_> = files.iter().take(MOST_FILES).map(file).collect();
    if files.len() > MOST_FILES {
        let summary = format!("and {}", text::count(files.len() - MOST_FILES, "more file"));
        shown.push(FilePreview { summary, ..FilePreview::default() });
    }
    let stdin = match invocation.stdin.is_empty() && !invocation.is_plain() {
        true => Preview::default(),
        false if invocation.target == Target::Expression => {
            of_text("an expression".into(), &invocation.stdin, LINES, 4 * WIDTH)
        }
        false => of_stdin(problem, &invocation.stdin),
    };
    Preview { command: command.map(|command| text::excerpt(command.as_bytes(), 4, 4 * WIDTH)), files: shown, ..stdin }
}

fn of_stdin(problem: &Problem, input: &[u8]) -> Preview {
    if let Some(preview) = problem.builtin.and_then(|builtin| builtin.preview(input)) {
        return preview;
    }
    let typed = |it: &Signature| if it.is_class() { of_calls(it, input) } else { of_arguments(it, input) };
    let plain = || of_text(extent(input), input, LINES, WIDTH);
    problem.rules.signature.as_ref().and_then(typed).unwrap_or_else(plain)
}

fn of_arguments(signature: &Signature, input: &[u8]) -> Option<Preview> {
    let (mut lines, mut drawn_lines) = (Vec::new(), 0);
    for (parameter, value) in signature.parameters.iter().zip(function::decode(signature, input)?) {
        lines.push(format!("{} = {value}", parameter.name));
        if parameter.kind == Type::Tree && drawn_lines < LINES {
            // A lone node needs no drawing.
            let drawing = Some(function::drawing(&Tree::of(&value)?)).filter(|it| it.len() > 1).unwrap_or_default();
            drawn_lines += drawing.len();
            lines.extend(drawing.iter().map(|line| format!("  {line}")));
        }
    }
    Some(of_text(format!("a call of {}", signature.name), lines.join("\n").as_bytes(), LINES + drawn_lines, WIDTH))
}

fn of_calls(class: &Signature, input: &[u8]) -> Option<Preview> {
    let calls = function::decode_calls(class, input)?;
    let mut lines: Vec<_> = calls.iter().take(LINES).map(|call| call.shown(class)).collect();
    lines.extend((calls.len() > LINES).then(|| format!("… and {}", text::count(calls.len() - LINES, "more call"))));
    let summary = format!("{} of {}", text::count(calls.len(), "call"), class.name);
    let text = lines.join("\n");
    let all = || calls.iter().map(|call| call.in_full(class)).collect::<Vec<_>>().join("\n");
    let whole = (input.len() <= LARGEST_WHOLE).then(|| whole(all().as_bytes(), &text)).flatten();
    Some(Preview { summary, text, whole, ..Preview::default() })
}

fn of_text(summary: String, bytes: &[u8], lines: usize, width: usize) -> Preview {
    let text = text::excerpt(bytes, lines, width);
    Preview { summary, whole: whole(bytes, &text), text, ..Preview::default() }
}

fn whole(bytes: &[u8], excerpt: &str) -> Option<String> {
    // An escape takes several characters for one byte.
    let all = || text::excerpt(bytes, LARGEST_WHOLE, 8 * LARGEST_WHOLE);
    (bytes.len() <= LARGEST_WHOLE).then(all).filter(|whole| whole != excerpt)
}

fn extent(bytes: &[u8]) -> String {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').count();
    format!("{}, {}", text::count(lines, "line"), show_size(bytes.len() as u64))
}

/// The output, with each typed line where the program read it. Of a program that was stopped only the start is shown,
/// since where it was stopped is a matter of chance.
pub(super) fn dialogue(input: &[u8], output: &[u8], typed_at: &[u64], was_stopped: bool) -> Option<String> {
    if typed_at.is_empty() || typed_at.len() == TYPED_LINES {
        return None;
    }
    let (mut whole, mut shown) = (Vec::new(), 0);
    for (line, &at) in input.split_inclusive(|&byte| byte == b'\n').zip(typed_at) {
        let at = (at as usize).clamp(shown, output.len());
        whole.extend([&output[shown..at], line.strip_suffix(b"\n").unwrap_or(line), b"\n"].concat());
        shown = at;
    }
    whole.extend(&output[shown..]);
    let lines: Vec<_> = whole.trim_ascii_end().split(|&byte| byte == b'\n').collect();
    let left_out = lines.len().saturating_sub(DIALOGUE_LINES);
    let kept = if was_stopped { &lines[..lines.len() - left_out] } else { &lines[left_out..] };
    let kept = text::excerpt(&kept.join(&b'\n'), DIALOGUE_LINES, 2 * WIDTH);
    Some(match left_out {
        0 => kept,
        _ if was_stopped => format!("{kept}\n…"),
        _ => format!("… {}\n{kept}", text::count(left_out, "earlier line")),
    })
}
