//! Older packages have Python 2 under the extension of Python 3, which would misjudge it.

use crate::model::{Candidate, Program};
use crate::source::{self, Dialect};

/// Its code in the format's table of languages.
pub const PYTHON_2: &str = "python2";

/// Whether a program is in Python 2. `candidate` is what is made of its files while no language is stated.
pub fn is_python_2(program: &Program, candidate: Option<&Candidate>) -> bool {
    // The package's own `main` says nothing of the program that it calls.
    let entry = candidate.and_then(|candidate| {
        let name = candidate.used.iter().find(|name| !candidate.provided.contains(name))?;
        candidate.files.iter().find(|file| file.name == *name)
    });
    let Some(entry) = entry else { return program.files.iter().any(|file| file.name.ends_with(".py2")) };
    let code = entry.name.ends_with(".py").then(|| source::code_of(&entry.name, &entry.path, Dialect::Python, None));
    entry.name.ends_with(".py2") || code.flatten().is_some_and(|code| source::is_python_2(&code))
}
