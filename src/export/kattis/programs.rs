//! How a setter's program is built and started inside a package, where only `build` and `run` scripts can say so.

use crate::error::Result;
use crate::export::draft::Draft;
use crate::export::file_names;
use crate::model::{Builder, Entry, Problem, Program, ProgramFile};
use crate::source::{self, Catalog};
use crate::{names, submission};

/// What a compiler makes of a setter's program.
const BINARY: &str = "built_program";
const SCRIPT_START: &str = "#!/bin/sh\n";

pub struct Commands {
    pub files: Vec<ProgramFile>,
    /// A line for the shell, in the program's folder.
    build: Option<String>,
    /// What starts it there.
    pub run: Vec<String>,
    /// What it needs besides the tools that the format promises: a shell, Python 3, and compilers for C and C++.
    pub further_tool: Option<&'static str>,
    /// Whether any judge would build and start it without being told how.
    pub is_self_evident: bool,
    /// Its files that are started as they are.
    scripts: Vec<String>,
}

impl Commands {
    /// The error names the program and what keeps it out of a package.
    pub fn of(program: &Program, catalog: &Catalog) -> Result<Self, String> {
        let mut program = program.clone();
        if let [only] = &mut program.files[..] {
            (only.name, program.entry) = (file_names::of_file(&only.name), None);
        }
        let refuse = |name: &str, cause: &str| Err(format!("the setter's program `{name}`, since {cause}"));
        if let Some(file) = program.files.iter().find(|file| !file_names::is_allowed(&file.name)) {
            return refuse(&file.name, "the format forbids that name");
        }
        let work = submission::work_of(&program, &Problem::default(), catalog);
        let Some(candidate) = work.candidates().first() else {
            return refuse(program.files.first().map_or("", |file| &file.name), "it is in no known language");
        };
        // Every name is allowed, so none needs quotes in a shell.
        let entry = candidate.entry.file();
        let sources = || {
            let is_compiled = |name: &&String| *name == entry || catalog.is_source(name) && !catalog.is_header(name);
            candidate.used.iter().filter(is_compiled).cloned().collect::<Vec<_>>().join(" ")
        };
        let has = |name: &str| candidate.files.iter().any(|file| file.name == name);
        let is_machine_code =
            |file: &ProgramFile| source::head_of(&file.path).is_ok_and(|head| source::is_machine_code(&head));
        let binary = || vec![format!("./{BINARY}")];
        let words = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
        let mut scripts = Vec::new();
        let (build, run, further_tool) = match (&candidate.entry, &*candidate.language) {
            (Entry::Project { builder: Builder::Scripts, .. }, _) => {
                scripts = words(&["build", "run"]);
                (has("build").then(|| "./build".to_owned()), words(&["./run"]), None)
            }
            (Entry::Project { file, .. }, _) => return refuse(file, "other judges run no such build file"),
            (Entry::Executable { .. }, _) if candidate.files.iter().any(is_machine_code) => {
                return refuse(entry, "it is machine code and not source");
            }
            (Entry::Executable { .. }, _) => {
                scripts = words(&[entry]);
                (None, vec![format!("./{entry}")], None)
            }
            (_, "c") => (Some(format!("cc -std=gnu17 -O2 -pthread -I. -o {BINARY} {} -lm", sources())), binary(), None),
            (_, "cpp") => {
                let compile = |standard| format!("c++ -std={standard} -O2 -pthread -I. -o {BINARY} {}", sources());
                (Some(format!("{} || {}", compile("gnu++17"), compile("gnu++2a"))), binary(), None)
            }
            (_, "python" | "pypy") => (None, words(&["python3", "-B", entry]), None),
            (_, "rust") => (
                Some(format!("rustc --edition 2021 --crate-name program -O -o {BINARY} {entry}")),
                binary(),
                Some("rustc"),
            ),
            (_, "java") => {
                let build = format!("javac -encoding UTF-8 -d . {}", sources());
                (
                    Some(build),
                    words(&["java", "-Xmx1g", "-XX:+UseSerialGC", "-cp", ".", names::title(entry)]),
                    Some("a JDK"),
                )
            }
            (_, "javascript") => (None, words(&["node", entry]), Some("node")),
            (_, "bash") => (None, words(&["bash", entry]), Some("bash")),
            (_, language) => return refuse(entry, &format!("it is in {language}")),
        };
        let is_self_evident = candidate.files.len() == 1
            && matches!(candidate.entry, Entry::Main { .. })
            && ["c", "cpp", "python"].contains(&&*candidate.language)
            && names::extension(entry) != "ipynb";
        Ok(Self { files: candidate.files.clone(), build, run, further_tool, is_self_evident, scripts })
    }

    pub fn copy_files(&self, folder: &str, draft: &mut Draft) -> Result<()> {
        self.files.iter().try_for_each(|file| {
            let name = format!("{folder}/{}", file.name);
            match self.scripts.contains(&file.name) {
                true => draft.write_script(&name, script_text(file)?),
                false => draft.copy(&name, &file.path),
            }
        })
    }
}

/// adjudge gives a script with no `#!` line to the shell, and other judges would not.
fn script_text(file: &ProgramFile) -> Result<Vec<u8>> {
    let bytes = crate::files::read(&file.path, source::LARGEST_SOURCE)?;
    let text = crate::text::as_unix_text(&bytes);
    Ok([if text.starts_with(b"#!") { b"" } else { SCRIPT_START.as_bytes() }, &text].concat())
}

/// Writes a program of the package that is made of setters' programs, and gives the folder of each within it.
///
/// `own` are the names of the files that the caller adds, and `run` gives the script's body for those folders.
pub fn write_wrapped(
    folder: &str,
    parts: &[Commands],
    own: &[&str],
    draft: &mut Draft,
    run: impl FnOnce(&[String]) -> String,
) -> Result<Vec<String>> {
    // DOMjudge flattens a validator's folder, so the first part gets no folder of its own unless it must.
    let is_taken = |file: &ProgramFile| own.contains(&&*file.name) || ["build", "run"].contains(&&*file.name);
    let place = |(index, part): (usize, &Commands)| match index == 0 && !part.files.iter().any(is_taken) {
        true => ".".to_owned(),
        false => format!("program_{}", index + 1),
    };
    let places: Vec<_> = parts.iter().enumerate().map(place).collect();
    let mut build = format!("{SCRIPT_START}set -e\n");
    for (part, place) in parts.iter().zip(&places) {
        let is_top = place == ".";
        part.copy_files(&if is_top { folder.to_owned() } else { format!("{folder}/{place}") }, draft)?;
        build.extend(
            part.build.iter().map(|line| if is_top { format!("{line}\n") } else { format!("(cd {place}; {line})\n") }),
        );
    }
    draft.write_script(&format!("{folder}/build"), build)?;
    draft.write_script(&format!("{folder}/run"), format!("{SCRIPT_START}{}", run(&places)))?;
    Ok(places)
}
