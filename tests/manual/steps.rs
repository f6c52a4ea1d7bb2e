//! Turns a page's blocks and markers into steps, and takes them.

use std::path::Path;

use crate::page::{Page, Part};
use crate::shell::{self, Shell, Typed};
use crate::{excerpt, not_run, support, yaml};

enum Step<'a> {
    Needs(&'a str),
    Commands { commands: Vec<Typed>, last_codes: Vec<i32> },
    Write { path: &'a str, text: &'a str, appends: bool },
    Shows { path: &'a str, text: &'a str },
    Output(&'a str),
    Problem { folder: &'a str, text: &'a str },
    Overrides(&'a str),
    Languages(&'a str),
    NotRun { language: &'a str, text: &'a str },
}

/// Stops at the first step that fails, since the later ones build on it.
pub fn run(page: &Page, cache: &Path) -> Result<(), String> {
    let placed = |(line, fault): (usize, String)| format!("{}:{line}: {fault}", page.path);
    let steps = read(page).map_err(|faults| faults.into_iter().map(placed).collect::<Vec<_>>().join("\n"))?;
    let lacks = |step: &Step| matches!(step, Step::Needs(tools) if !support::have(&Vec::from_iter(tools.split(' '))));
    if steps.is_empty() || steps.iter().any(|(_, step)| lacks(step)) {
        return Ok(());
    }
    let (mut shell, mut output) = (Shell::new(cache), String::new());
    steps.iter().try_for_each(|(line, step)| take(step, &mut shell, &mut output).map_err(|it| placed((*line, it))))
}

type Placed<T> = Vec<(usize, T)>;

fn read(page: &Page) -> Result<Placed<Step<'_>>, Placed<String>> {
    let (mut steps, mut faults) = (Vec::new(), Vec::new());
    let mut parts = page.parts.iter().peekable();
    while let Some((line, part)) = parts.next() {
        let step = match part {
            Part::Prose => continue,
            Part::Code { language, text } => block(("", ""), language, text),
            Part::Comment(comment) => {
                match comment.split_once(':').map_or((&**comment, ""), |it| (it.0, it.1.trim())) {
                    ("needs", tools) => Ok(Step::Needs(tools)),
                    ("setup", text) => block(("", ""), "sh", text),
                    marker => match parts.next_if(|(_, next)| matches!(next, Part::Code { .. })) {
                        Some((_, Part::Code { language, text })) => block(marker, language, text),
                        _ => Err(format!("`{comment}` is not directly above a code block")),
                    },
                }
            }
        };
        match step {
            Ok(step) => steps.push((*line, step)),
            Err(fault) => faults.push((*line, fault)),
        }
    }
    let after_the_commands = steps.iter().rev().take_while(|(_, step)| !matches!(step, Step::Commands { .. }));
    let unused = after_the_commands.filter(|(_, step)| matches!(step, Step::Write { .. }));
    faults.extend(unused.map(|(line, _)| (*line, "no command follows this file, so nothing checks it".to_owned())));
    if faults.is_empty() { Ok(steps) } else { Err(faults) }
}

fn block<'a>((marker, value): (&str, &'a str), language: &'a str, text: &'a str) -> Result<Step<'a>, String> {
    Ok(match (marker, value, language) {
        ("" | "exit", _, "sh" | "console") => {
            let commands = shell::commands(text, language == "console")?;
            let codes: Result<Vec<i32>, _> = value.split_whitespace().map(str::parse).collect();
            let last_codes = codes.ok().filter(|codes| codes.len() <= commands.len());
            Step::Commands { commands, last_codes: last_codes.ok_or("`exit` takes at most one number a command")? }
        }
        ("", ..) => return Err(format!("this `{language}` block needs a marker; tests/manual/main.rs lists them")),
        ("file" | "append" | "shows" | "not run", "", _) => return Err(format!("`{marker}` needs a value")),
        ("file" | "append", path, _) => Step::Write { path, text, appends: marker == "append" },
        ("shows", path, _) => Step::Shows { path, text },
        ("output", "", _) => Step::Output(text),
        ("problem", folder, "yaml") => Step::Problem { folder, text },
        ("overrides", "", "yaml") => Step::Overrides(text),
        ("languages", "", "yaml") => Step::Languages(text),
        ("not run", ..) => Step::NotRun { language, text },
        _ => return Err(format!("`{marker}` is no marker for a `{language}` block; tests/manual/main.rs lists them")),
    })
}

/// `output` is what the last command printed.
fn take(step: &Step, shell: &mut Shell, output: &mut String) -> Result<(), String> {
    match step {
        Step::Needs(_) => Ok(()),
        Step::Commands { commands, last_codes } => {
            let codes = std::iter::repeat_n(&0, commands.len() - last_codes.len()).chain(last_codes);
            commands.iter().zip(codes).try_for_each(|(command, &code)| {
                let finished = shell.run(&command.line);
                *output = finished.stdout;
                if finished.code != Some(code) {
                    return Err(format!(
                        "`{}` should exit with {code}, not {:?}:\n{output}",
                        command.line, finished.code
                    ));
                }
                excerpt::check(&command.shown, output)
            })
        }
        Step::Write { path, text, appends } => {
            let start = if *appends { shell.read(path)? } else { String::new() };
            shell.write(path, &(start + text));
            Ok(())
        }
        Step::Shows { path, text } => excerpt::check(text, shell.read(path)?.trim_start_matches('\u{FEFF}')),
        Step::Output(text) => excerpt::check(text, output),
        Step::Problem { folder, text } => yaml::problem(shell, folder, text),
        Step::Overrides(text) => yaml::overrides(shell, text),
        Step::Languages(text) => yaml::languages(shell, text),
        Step::NotRun { language, text } => not_run::check(language, text),
    }
}
