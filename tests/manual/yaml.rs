//! Has the binary load a YAML example as what it is. `plan` reads all three kinds, and builds and runs nothing.

use std::fs;

use serde_yaml::Mapping;

use crate::shell::Shell;
use crate::support::Finished;

const ONE_CASE: &str = "cases: [{input: 1, expected: 1}]\n";
/// An example of overrides is written for a class that is not here, so these faults are not its own.
const FAULTS_OF_THE_CLASS: [&str; 2] = ["matches nobody", "this export has no times"];

/// The keys replace those of the problem in this folder. With no folder, they get a case if they have none.
pub fn problem(shell: &mut Shell, folder: &str, text: &str) -> Result<(), String> {
    let own = keys(text)?;
    if folder.is_empty() {
        let cases = if own.contains_key("cases") || own.contains_key("groups") { "" } else { ONE_CASE };
        return loaded(plan(shell, &[("manual-problem.yaml", &format!("{text}{cases}"))], "manual-problem.yaml"));
    }
    let file = format!("{folder}/problem.yaml");
    let original = shell.read(&file)?;
    let mut others = keys(&original)?;
    others.retain(|key, _| !own.contains_key(key));
    let others = if others.is_empty() { String::new() } else { serde_yaml::to_string(&others).unwrap() };
    let planned = plan(shell, &[(&file, &format!("{text}{others}"))], folder);
    shell.write(&file, &original);
    loaded(planned)
}

pub fn overrides(shell: &mut Shell, text: &str) -> Result<(), String> {
    let files = [("manual-problem.yaml", ONE_CASE), ("manual-overrides.yaml", text)];
    let planned = plan(shell, &files, "manual-problem.yaml --overrides manual-overrides.yaml");
    let faults: Vec<_> = planned.stdout.lines().filter(|line| line.contains("manual-overrides.yaml")).collect();
    let is_excused = |fault: &&str| FAULTS_OF_THE_CLASS.iter().any(|words| fault.contains(words));
    if !faults.is_empty() && faults.iter().all(is_excused) { Ok(()) } else { loaded(planned) }
}

pub fn languages(shell: &mut Shell, text: &str) -> Result<(), String> {
    let files = [("manual-problem.yaml", ONE_CASE), ("manual-languages.yaml", text)];
    loaded(plan(shell, &files, "manual-problem.yaml --languages manual-languages.yaml"))
}

fn keys(text: &str) -> Result<Mapping, String> {
    serde_yaml::from_str(text).map_err(|cause| cause.to_string())
}

/// Plans for one program while these files exist.
fn plan(shell: &mut Shell, files: &[(&str, &str)], arguments: &str) -> Finished {
    let files = [files, &[("manual-program.py", "print(input())\n")]].concat();
    files.iter().for_each(|(name, text)| shell.write(name, text));
    let planned = shell.run(&format!("adjudge plan {arguments} manual-program.py"));
    files.iter().for_each(|(name, _)| fs::remove_file(shell.path(name)).unwrap());
    planned
}

/// `plan` shows a problem's warnings as notes, and an example should have none.
fn loaded(planned: Finished) -> Result<(), String> {
    if planned.code == Some(0) && !planned.stdout.contains("note:") { Ok(()) } else { Err(planned.stdout) }
}
