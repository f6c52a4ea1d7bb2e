//! A run made fit to show.

use std::collections::{HashMap, HashSet};
use std::ops::Deref;

use crate::model::{CaseResult, Preview, Run};
use crate::text;

/// A copy of a run in which no text holds a control character and no name a line break.
#[derive(Debug)]
pub struct Shown {
    run: Run,
    concealed: bool,
}

impl Deref for Shown {
    type Target = Run;

    fn deref(&self) -> &Run {
        &self.run
    }
}

impl Shown {
    pub fn new(run: &Run) -> Self {
        let mut run = run.clone();
        [&mut run.sandbox, &mut run.sandbox_layers].into_iter().for_each(escape_name);
        run.notes.iter_mut().for_each(escape_text);
        for problem in &mut run.problems {
            [&mut problem.id, &mut problem.name].into_iter().for_each(escape_name);
            problem.groups.iter_mut().for_each(|group| escape_name(&mut group.name));
            problem.known_mistakes.iter_mut().for_each(|mistake| escape_name(&mut mistake.name));
            for case in &mut problem.cases {
                escape_name(&mut case.name);
                case.input.iter_mut().for_each(escape_preview);
            }
        }
        for result in &mut run.results {
            [&mut result.problem, &mut result.submission, &mut result.language].into_iter().for_each(escape_name);
            result.message.iter_mut().chain(&mut result.notes).for_each(escape_text);
            result.cases.iter_mut().for_each(escape_case);
            result.groups.iter_mut().for_each(|group| escape_name(&mut group.name));
            if let Some(student) = &mut result.student {
                [&mut student.name, &mut student.id].into_iter().for_each(escape_name);
            }
            for machine in &mut result.machines {
                [&mut machine.host, &mut machine.toolchain, &mut machine.sandbox].into_iter().for_each(escape_name);
            }
            if let Some(found) = &mut result.counterexample {
                found.result.name = "smallest failing input found".into();
                escape_case(&mut found.result);
                escape_preview(&mut found.input);
            }
        }
        Self { run, concealed: false }
    }

    /// Leaves of each hidden case only its name and verdict. Even a time or an exit code can spell out an input.
    pub fn conceal(&mut self) {
        let mut visible: HashMap<&str, HashSet<&str>> = HashMap::new();
        for case in self.run.problems.iter_mut().flat_map(|problem| &mut problem.cases).filter(|case| case.hidden) {
            case.input = None;
        }
        for problem in &self.run.problems {
            let names = problem.cases.iter().filter(|case| !case.hidden).map(|case| case.name.as_str());
            visible.insert(&problem.id, names.collect());
        }
        for result in &mut self.run.results {
            let visible = visible.get(result.problem.as_str());
            for case in &mut result.cases {
                if !visible.is_some_and(|names| names.contains(case.name.as_str())) {
                    // The symptom is never shown, and mistakes are told apart by it.
                    let (symptom, cached, credit) = (case.symptom.take(), case.cached, case.credit);
                    *case = CaseResult { symptom, cached, credit, ..CaseResult::new(&case.name, case.verdict, None) };
                }
            }
        }
        self.concealed = true;
    }

    pub(super) fn is_concealed(&self) -> bool {
        self.concealed
    }
}

fn escape_name(name: &mut String) {
    *name = text::one_line(name.as_bytes());
}

fn escape_text(lines: &mut String) {
    *lines = text::printable(lines.as_bytes());
}

fn escape_case(case: &mut CaseResult) {
    escape_name(&mut case.name);
    [&mut case.message, &mut case.diff, &mut case.stderr].into_iter().flatten().for_each(escape_text);
}

fn escape_preview(preview: &mut Preview) {
    escape_name(&mut preview.summary);
    escape_text(&mut preview.text);
}
