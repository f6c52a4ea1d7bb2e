//! Tells a program that does not build from a judge that cannot build.
//!
//! A student can make a compiler or a build script print any words, so words alone never make a judge error.

use std::path::Path;

use super::compile::says;
use super::file::File;
use super::table::Pattern;
use super::tidy::{DIAGNOSTIC, Tidier};
use super::{BuildError, Recipe, recipe};
use crate::error::Error;
use crate::model::units::{show_size, show_time};
use crate::model::{Breach, Builder, Ending, Execution};
use crate::sandbox::{MOST_SCRATCH_FILES, Sandbox};
use crate::source::Dialect;
use crate::text;

/// What compilers say when the machine, and not the program, is at fault.
const SIGNS_OF_A_FAULT: [&str; 6] = [
    "No space left on device",
    "Disk quota exceeded",
    "Input/output error",
    "Too many open files",
    "Resource temporarily unavailable",
    "signal terminated program",
];

impl Recipe {
    pub(super) fn blame(&self, sandbox: &Sandbox, into: &Path, failure: &Execution) -> BuildError {
        let said = Tidier::of(into, &self.layout).tidy(&[&failure.stderr[..], &failure.stdout].concat());
        let said = recipe::without_noise(said, &self.spec.noise);
        let said = if self.hides_provided_lines { self.without_provided_lines(&said) } else { said };
        let limits = self.limits();
        let fault = |cause: &str| {
            let cause = format!("{} {cause}\n{}", self.toolchain.label, text::excerpt(said.as_bytes(), 10, 240));
            BuildError::Fault(Error::judge(cause.trim_end()))
        };
        let over = |what: &str, limit: String| format!("the build exceeded its {what} limit of {limit}");
        let is_starved = failure.starved.is_some_and(|starved| starved > failure.wall / 2);
        let message = match &failure.ending {
            Ending::Stopped(Breach::Wall) if is_starved => return fault("could not finish on so busy a machine"),
            Ending::Stopped(Breach::Cpu | Breach::Wall) => over("time", show_time(limits.time)),
            Ending::Stopped(Breach::Memory) => over("memory", show_size(limits.memory)),
            Ending::Stopped(Breach::Scratch) => over("file size", show_size(limits.scratch)),
            Ending::Stopped(Breach::ScratchFiles) => over("file count", MOST_SCRATCH_FILES.to_string()),
            _ if said.contains("File size limit exceeded") => over("file size", show_size(limits.scratch)),
            Ending::Stopped(Breach::Threads) => over("process", limits.threads.to_string()),
            Ending::NotExecutable(cause) => return fault(&format!("could not be started: {cause}")),
            Ending::Signalled(signal) if self.project.is_none() => return fault(&format!("crashed with {signal}")),
            // Only a script's entry is checked, so nothing of the student's has been read.
            _ if self.spec.dialect.is_interpreted()
                && self.layout.attempts.iter().flatten().take(1).any(|it| self.layout.provided.contains(it)) =>
            {
                return fault("finds an error in the teacher's `main`");
            }
            _ if cfg!(windows) && self.project == Some(Builder::Make) => {
                return fault("could not build it with `make`, whose rules may need Unix commands that Windows lacks");
            }
            _ if self.is_compilers_fault(failure) || !has_space(into) => {
                return fault("failed through no fault of the program");
            }
            _ => match (self.missing_tool(&said), self.unsupported(&said)) {
                (Some(tool), _) => {
                    return BuildError::missing(format!("`{tool}` was not found; install it for this build"));
                }
                (_, Some(cause)) => {
                    let first_line = said.lines().next().unwrap_or_default();
                    return BuildError::missing(format!("{cause} ({} says: {first_line})", self.toolchain.label));
                }
                (None, None) => self.explain(&said),
            },
        };
        let checked = self.check_compiler(sandbox).and_then(|()| self.check_flags(sandbox, &said));
        checked.map_or_else(BuildError::Fault, |()| BuildError::rejected(message))
    }

    fn is_compilers_fault(&self, failure: &Execution) -> bool {
        let is_crash = matches!(
            (self.spec.dialect, &failure.ending),
            (Dialect::C | Dialect::Cpp, Ending::Exited(4))
                | (Dialect::Java, Ending::Exited(3 | 4))
                | (Dialect::Rust, Ending::Exited(101))
        );
        let has_sign = || SIGNS_OF_A_FAULT.into_iter().any(|sign| says(failure, sign) && !self.spells_out(sign));
        self.project.is_none()
            && (is_crash || has_sign() && !DIAGNOSTIC.is_match(&String::from_utf8_lossy(&failure.stderr)))
    }

    /// Why these tools cannot be expected to build it, if the compiler's words or a source show that.
    fn unsupported(&self, said: &str) -> Option<&String> {
        let is_compiled = |file: &&File| self.layout.attempts.iter().any(|sources| sources.contains(&file.name));
        let texts = || self.layout.files.iter().filter(is_compiled).filter_map(File::text).chain([said]);
        let is_shown = |signs: &[Pattern]| signs.iter().any(|sign| texts().any(|text| sign.0.is_match(text)));
        self.spec.unsupported.iter().find(|(_, signs)| is_shown(signs)).map(|(cause, _)| cause)
    }

    fn spells_out(&self, words: &str) -> bool {
        self.layout.files.iter().filter_map(File::text).any(|text| text.contains(words))
    }

    /// The tool that a project's Make or shell could not find, or the library that its linker or Cargo could not.
    fn missing_tool<'s>(&self, said: &'s str) -> Option<&'s str> {
        self.project?;
        let after = |line: &'s str, words: &str| Some(line.split_once(words)?.1).filter(|_| !self.spells_out(words));
        said.lines().find_map(|line| {
            if let Some(rest) = after(line, "cannot find ").filter(|rest| rest.starts_with("-l")) {
                return rest.split(':').next();
            }
            if let Some(rest) = after(line, "no matching package named `") {
                return rest.split('`').next();
            }
            let mut parts = line.rsplit(": ");
            let (cause, tool, speaker) = (parts.next()?, parts.next()?, parts.last()?);
            let is_make = speaker == "make" || speaker.starts_with("make[");
            let is_missing = ["not found", "command not found"].contains(&&*cause.to_lowercase())
                || is_make && cause.starts_with("No such file");
            let is_real = || {
                !self.spells_out(&format!(": {cause}")) && which::which_in(tool, Some(self.search_path()), "/").is_err()
            };
            (is_missing && !tool.contains(['/', ' ']) && is_real()).then_some(tool)
        })
    }

    fn explain(&self, said: &str) -> String {
        let is_about_main = ["to `main'", "to `WinMain", "symbol: main", "\"_main\"", "`main` function not found"]
            .iter()
            .any(|sign| said.contains(sign));
        let hint = self.hints.iter().find(|(file, _)| said.contains(file));
        match (&self.lack, hint) {
            (Some(lack), _) if is_about_main => lack.clone(),
            _ if said.trim().is_empty() => "the build failed and gave no reason".to_owned(),
            (_, Some((_, hint))) => format!("{hint}\n{said}"),
            _ => said.to_owned(),
        }
    }
}

/// Whether the disk takes some more. A compiler that finds it full removes what it wrote, so a little space proves nothing.
fn has_space(folder: &Path) -> bool {
    tempfile::tempfile_in(folder).and_then(|mut file| std::io::Write::write_all(&mut file, &vec![0; 4 << 20])).is_ok()
}
