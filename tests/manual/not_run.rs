//! Has the binary parse the `adjudge` commands of a block that cannot be run.

use std::process::Command;

use regex::Regex;
use serde_yaml::Value;

use crate::support::Finished;
use crate::{binary, shell};

pub fn check(language: &str, text: &str) -> Result<(), String> {
    let scripts = match language {
        "sh" | "console" | "powershell" => vec![text.to_owned()],
        "yaml" => scripts_in(&serde_yaml::from_str(text).map_err(|cause| cause.to_string())?, false),
        _ => Vec::new(),
    };
    // A variable's value is not known here. `1` is a valid number, time, size and path.
    let variable = Regex::new(r"\$\{\{.*?\}\}|\$\[\[.*?\]\]|\$\{\w+\}|\$\w+").unwrap();
    for script in scripts {
        for command in shell::commands(&script, language == "console")? {
            let words = shlex::split(&variable.replace_all(&command.line, "1")).unwrap_or_default();
            words.split(|word| is_operator(word)).filter_map(arguments).try_for_each(parse)?;
        }
    }
    Ok(())
}

/// The shell scripts of a GitHub workflow or a GitLab pipeline.
fn scripts_in(value: &Value, is_script: bool) -> Vec<String> {
    let holds_scripts = |key: &Value| key.as_str().is_some_and(|key| key == "run" || key.ends_with("script"));
    match value {
        Value::String(text) if is_script => vec![text.clone()],
        Value::Sequence(items) => items.iter().flat_map(|item| scripts_in(item, is_script)).collect(),
        Value::Mapping(map) => map.iter().flat_map(|(key, value)| scripts_in(value, holds_scripts(key))).collect(),
        _ => Vec::new(),
    }
}

fn is_operator(word: &str) -> bool {
    word.strip_prefix('2').unwrap_or(word).starts_with(['|', '&', ';', '<', '>'])
}

/// What a simple command passes to adjudge, if that is what it runs.
fn arguments(words: &[String]) -> Option<&[String]> {
    match &words[words.iter().position(|word| !word.contains('='))?..] {
        [program, rest @ ..] if program == "adjudge" || program.ends_with("/adjudge") => Some(rest),
        [cargo, run, rest @ ..] if cargo == "cargo" && run == "run" => rest.splitn(2, |word| word == "--").nth(1),
        _ => None,
    }
}

/// `--help` ends the command once the words before it are parsed, so nothing is run.
fn parse(arguments: &[String]) -> Result<(), String> {
    let finished = Finished::of(Command::new(binary()).args(arguments).arg("--help"));
    if finished.code == Some(0) { Ok(()) } else { Err(format!("adjudge {}\n{}", arguments.join(" "), finished.stderr)) }
}
