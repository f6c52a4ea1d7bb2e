//! What every format shows of one failed case.

use std::fmt;

use crate::model::{CaseResult, Preview, SourceLine};

/// A failed case, with its input.
#[derive(Clone, Copy)]
pub struct Failure<'a> {
    pub case: &'a CaseResult,
    pub input: Option<&'a Preview>,
    /// The compiler's warnings, which go with only one of a submission's failures.
    pub warnings: Option<&'a str>,
    /// It is hidden, and only its verdict is left.
    pub concealed: bool,
}

/// One labelled piece of a failure.
pub struct Detail<'a> {
    /// One word in lower case.
    pub label: &'static str,
    /// A line before the text, or nothing.
    pub summary: &'a str,
    pub text: &'a str,
    /// All of it, where `text` is only its start.
    pub whole: Option<&'a str>,
    pub layout: Layout,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Prose,
    /// Its lines cannot be read if they are wrapped, as with a drawing.
    Fixed,
    /// Lines of which the last matter most.
    Log,
    /// Lines that are all to be shown.
    Lines,
    Diff,
}

impl<'a> Failure<'a> {
    pub fn new(case: &'a CaseResult, input: Option<&'a Preview>) -> Self {
        Self { case, input, warnings: None, concealed: false }
    }

    /// The cause, in words.
    pub fn cause(&self) -> &str {
        self.case.message.as_deref().unwrap_or(self.case.verdict.words())
    }

    /// All that follows the cause.
    pub fn details(&self) -> Vec<Detail<'a>> {
        let mut details = self.input.map(input_details).unwrap_or_default();
        details.extend(outcome_details(self.case).into_iter().chain(self.warnings.map(warnings_detail)));
        details
    }

    /// The cause and the details as plain text.
    pub fn plain(&self) -> String {
        let cause = if self.concealed { format!("{} (hidden case)", self.cause()) } else { self.cause().to_owned() };
        let detail = |detail: &Detail| {
            let (title, summary, text) = (detail.heading(), detail.summary, detail.text);
            match detail.layout {
                Layout::Diff => {
                    let lines: Vec<_> = diff_lines(text).map(|line| line.to_string()).collect();
                    let part = if summary.is_empty() { String::new() } else { format!(" of {summary}") };
                    format!("{title}{part} (- expected, + printed):\n{}", lines.join("\n"))
                }
                Layout::Prose => format!("{title}: {text}"),
                _ if summary.is_empty() => format!("{title}:\n{text}"),
                _ => format!("{title}: {summary}\n{text}"),
            }
        };
        let parts: Vec<_> = [cause].into_iter().chain(self.details().iter().map(detail)).collect();
        parts.iter().map(|part| part.trim_end_matches('\n')).collect::<Vec<_>>().join("\n\n")
    }
}

impl<'a> Detail<'a> {
    fn new(label: &'static str, text: &'a str, layout: Layout) -> Self {
        Self { label, summary: "", text, whole: None, layout }
    }

    /// Its label with a capital letter.
    pub fn heading(&self) -> String {
        self.label[..1].to_uppercase() + &self.label[1..]
    }
}

/// How the program was called.
pub fn input_details(input: &Preview) -> Vec<Detail<'_>> {
    let command = input.command.as_deref().map(|command| Detail::new("command", command, Layout::Lines));
    fn data<'a>(label: &'static str, summary: &'a str, text: &'a str, whole: &'a Option<String>) -> Detail<'a> {
        Detail { label, summary, text, whole: whole.as_deref(), layout: Layout::Fixed }
    }
    let stdin = Some(data("input", &input.summary, &input.text, &input.whole));
    let files = input.files.iter().map(|it| data("file", &it.summary, &it.text, &it.whole));
    command.into_iter().chain(stdin.filter(|_| !input.summary.is_empty())).chain(files).collect()
}

/// What the program did, and the teacher's hint.
pub fn outcome_details(case: &CaseResult) -> Vec<Detail<'_>> {
    fn detail<'a>(label: &'static str, text: &'a Option<String>, layout: Layout) -> Option<Detail<'a>> {
        text.as_deref().filter(|text| !text.trim().is_empty()).map(|text| Detail::new(label, text, layout))
    }
    fn line<'a>(label: &'static str, line: &'a Option<SourceLine>) -> Option<Detail<'a>> {
        line.as_ref().map(|line| Detail { summary: &line.place, ..Detail::new(label, &line.text, Layout::Fixed) })
    }
    let memory_error = &case.details().memory_error;
    let judge_message = &case.details().judge_message;
    let is_in_message = |text: &str| case.message.as_ref().is_some_and(|message| message.contains(text));
    let printed = [
        detail("checker", judge_message, Layout::Lines).filter(|detail| !is_in_message(detail.text)),
        detail("memory", memory_error, Layout::Prose).filter(|_| case.message != *memory_error),
        line("test", &case.details().test_line),
        line("code", &case.details().student_line),
        detail("dialogue", &case.details().dialogue, Layout::Lines),
        detail("printed", &case.details().stdout, Layout::Log),
        detail("diff", &case.diff, Layout::Diff),
    ];
    let diffs = case
        .details()
        .diffs
        .iter()
        .map(|it| Some(Detail { summary: &it.part, ..Detail::new("diff", &it.diff, Layout::Diff) }));
    let last = [detail("stderr", &case.stderr, Layout::Log), detail("hint", &case.details().hint, Layout::Prose)];
    printed.into_iter().chain(diffs).chain(last).flatten().collect()
}

pub fn warnings_detail(warnings: &str) -> Detail<'_> {
    Detail::new("compiler", warnings, Layout::Lines)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DiffLine<'a> {
    Expected(&'a str),
    Printed(&'a str),
    Same(&'a str),
    Heading(&'a str),
}

pub fn diff_lines(diff: &str) -> impl Iterator<Item = DiffLine<'_>> {
    diff.lines().map(|line| match line.split_at_checked(1) {
        Some(("-", rest)) => DiffLine::Expected(rest),
        Some(("+", rest)) => DiffLine::Printed(rest),
        Some((" ", rest)) => DiffLine::Same(rest),
        _ => DiffLine::Heading(line),
    })
}

/// The sign stands apart from the text, so that an expected `-1` does not read as `--1`.
impl fmt::Display for DiffLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Expected(text) => write!(f, "- {text}"),
            Self::Printed(text) => write!(f, "+ {text}"),
            Self::Same(text) => write!(f, "  {text}"),
            Self::Heading(text) => f.write_str(text),
        }
    }
}
