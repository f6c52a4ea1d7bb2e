//! Runs a recipe's compiler, confined, and tells a bad program from a broken judge.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use walkdir::WalkDir;

use super::layout::{OUT, SRC};
use super::message::Tidier;
use super::recipe::{self, Recipe};
use super::source::File;
use super::{BuildError, plan};
use crate::error::Error;
use crate::model::units::{MIB, show_size, show_time};
use crate::model::{Breach, Ending, Execution, Limits};
use crate::sandbox::{Cell, Command, Confinement, Sandbox, Stdin, Stdout};
use crate::text;

const LARGEST_BUILD: u64 = 512 * MIB;
/// Has glibc grow a tool's heap in huge pages, which spares a linker a third of its time. Programs never get it, since it
/// would add to their memory.
const LARGE_PAGES: (&str, &str) = ("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216");

/// What tools say when the machine, and not the program, is at fault.
const SIGNS_OF_A_FAULT: [&str; 9] = [
    "No space left on device",
    "Disk quota exceeded",
    "Input/output error",
    "Too many open files",
    "Resource temporarily unavailable",
    "internal compiler error",
    "signal terminated program",
    "An exception has occurred in the compiler",
    "the compiler unexpectedly panicked",
];

impl Recipe {
    /// Builds into the empty folder `into`, which then holds all that a run needs and may be copied.
    /// `store` is for what builds share, now and in later runs.
    pub fn build(&self, sandbox: &Sandbox, into: &Path, store: &Path) -> Result<(), BuildError> {
        let into = &recipe::real_path(into)?;
        self.write_files(into)?;
        if !self.built_with_header(sandbox, into, store)
            && let Some(failure) = self.attempt_all(sandbox, into)?
        {
            return Err(self.blame(sandbox, into, &failure));
        }
        if let Some(lack) = self.lack.as_ref().filter(|_| !self.entry.dialect.is_native()) {
            return Err(BuildError::rejected(lack));
        }
        if seal(into).map_err(|cause| Error::unwritable(into, cause))?
            > LARGEST_BUILD + self.layout.files.iter().map(File::size).sum::<u64>()
        {
            return Err(BuildError::rejected(format!(
                "the build made more than {} of files",
                show_size(LARGEST_BUILD)
            )));
        }
        self.project.map_or(Ok(()), |project| project.collect(into, &self.layout.entry, &self.layout.files))
    }

    pub(super) fn limits(&self) -> Limits {
        let (time, memory) = (self.entry.build_time.0, self.entry.build_memory.0);
        Limits { time, wall: Some(time * 3), memory, output: 8 * MIB, scratch: LARGEST_BUILD, threads: 256 }
    }

    fn write_files(&self, into: &Path) -> Result<(), Error> {
        for (folder, files) in [(into.join(SRC), &self.layout.files), (into.join(OUT), &self.layout.support)] {
            let written =
                fs::create_dir(&folder).and_then(|()| files.iter().try_for_each(|file| file.write_below(&folder)));
            written.map_err(|cause| Error::unwritable(into, cause))?;
        }
        Ok(())
    }

    pub(super) fn compiler(&self, sandbox: &Sandbox, into: &Path, also_readable: &[PathBuf]) -> Result<Cell, Error> {
        let readable = [&self.toolchain.readable, also_readable].concat();
        let (writable, limits) = (vec![into.to_owned()], self.limits());
        sandbox.cell(Confinement { readable, writable, children: true, limits, working_files: Vec::new() })
    }

    pub(super) fn compile(
        &self,
        cell: &mut Cell,
        into: &Path,
        sources: &[String],
        more_flags: &[String],
        more_env: &[(String, OsString)],
    ) -> Result<Execution, Error> {
        // Relative names keep the build folder out of what is compiled. A compiler must not take one for a flag.
        let place = |name: &str| {
            OsString::from(if name.starts_with(['-', '@', '+']) { format!("./{name}") } else { name.into() })
        };
        let (mut argv, env) = self.command(&self.entry.build, into, &self.limits(), sources, place);
        argv.extend(more_flags.iter().map(OsString::from));
        run(cell, into, &argv, &[&env, more_env, self.header_folders().as_slice()].concat())
    }

    /// Folders named `include`, which the student's own build would have searched.
    fn header_folders(&self) -> Option<(String, OsString)> {
        let folder =
            |file: &File| Some(file.name[..format!("/{}", file.name).find("/include/")? + "include".len()].to_owned());
        let folders: BTreeSet<_> = self.layout.files.iter().filter_map(folder).collect();
        let is_needed = self.entry.dialect.has_preprocessor() && self.project.is_none() && !folders.is_empty();
        Some(("CPATH".to_owned(), std::env::join_paths(folders).ok().filter(|_| is_needed)?))
    }

    /// Tries each set of sources, and then each again with the language's further flags. If none builds, gives the
    /// first failure of the last round.
    fn attempt_all(&self, sandbox: &Sandbox, into: &Path) -> Result<Option<Execution>, Error> {
        if self.entry.build.is_empty() {
            return Ok(None);
        }
        let mut cell = self.compiler(sandbox, into, &[])?;
        let further = Some(self.entry.retry_with.words()).filter(|flags| !flags.is_empty() && self.project.is_none());
        let mut shown = None;
        for flags in [&[][..]].into_iter().chain(further) {
            shown = None;
            for sources in &self.layout.attempts {
                let execution = self.compile(&mut cell, into, sources, flags, &[])?;
                match execution.ending {
                    Ending::Exited(0) => return Ok(None),
                    Ending::Exited(_) if self.sign_of_a_fault(&execution).is_none() => shown.get_or_insert(execution),
                    _ => return Ok(Some(execution)),
                };
            }
        }
        Ok(shown)
    }

    /// A sign counts only if the program does not spell it out, as in an `#error`.
    fn sign_of_a_fault(&self, failure: &Execution) -> Option<&'static str> {
        let says = |sign: &str| memchr::memmem::find(&failure.stderr, sign.as_bytes()).is_some();
        let is_quoted = |sign| self.layout.files.iter().filter_map(File::text).any(|text| text.contains(sign));
        SIGNS_OF_A_FAULT.into_iter().find(|&sign| says(sign) && !is_quoted(sign))
    }

    fn blame(&self, sandbox: &Sandbox, into: &Path, failure: &Execution) -> BuildError {
        let said = Tidier::new(into, &self.layout.renames).tidy(&[&failure.stderr[..], &failure.stdout].concat());
        let limits = self.limits();
        let fault = |cause: &str| {
            let cause = format!("{} {cause}\n{}", self.toolchain.label, text::excerpt(said.as_bytes(), 10, 240));
            BuildError::Fault(Error::judge(cause.trim_end()))
        };
        let over = |limit: String| format!("the build passed its limit of {limit}");
        let is_starved = failure.starved.is_some_and(|starved| starved > failure.wall / 2);
        let message = match &failure.ending {
            Ending::Stopped(Breach::Wall) if is_starved => return fault("could not finish on so busy a machine"),
            Ending::Stopped(Breach::Cpu | Breach::Wall) => over(show_time(limits.time)),
            Ending::Stopped(Breach::Memory) => over(format!("{} of memory", show_size(limits.memory))),
            Ending::Stopped(Breach::Scratch) => over(format!("{} of files", show_size(limits.scratch))),
            _ if said.contains("File size limit exceeded") => over(format!("{} of files", show_size(limits.scratch))),
            Ending::Stopped(Breach::ScratchFiles) => over(format!("{} files", crate::sandbox::MOST_SCRATCH_FILES)),
            Ending::Stopped(Breach::Threads) => over(format!("{} threads and processes", limits.threads)),
            Ending::NotExecutable(cause) => return fault(&format!("could not be started: {cause}")),
            Ending::Signalled(signal) if self.project.is_none() => return fault(&format!("crashed with {signal}")),
            _ if self.sign_of_a_fault(failure).is_some() => return fault("failed through no fault of the program"),
            _ => match missing_tool(&said).filter(|_| self.project.is_some()) {
                Some(tool) => return BuildError::missing(format!("`{tool}` was not found; install it for this build")),
                None => self.explain(&said),
            },
        };
        self.prove(sandbox).map_or_else(BuildError::Fault, |()| BuildError::rejected(message))
    }

    fn explain(&self, said: &str) -> String {
        let is_about_main = ["to `main'", "symbol: main", "\"_main\"", "`main` function not found"]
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

    /// Checks that the compiler can build anything at all, before a program is blamed for failing to build.
    fn prove(&self, sandbox: &Sandbox) -> Result<(), Error> {
        let is_proven = &self.language.is_proven[usize::from(self.is_function)];
        if is_proven.load(Ordering::Relaxed) {
            return Ok(());
        }
        let Some(sample) = plan::sample(&self.language, self.is_function) else { return Ok(()) };
        let folder = crate::work_folder::WorkFolder::create()?;
        let into = recipe::real_path(folder.path())?;
        sample.write_files(&into)?;
        if let Some(failure) = sample.attempt_all(sandbox, &into)? {
            let said = text::excerpt(Tidier::new(&into, &[]).tidy(&failure.stderr).as_bytes(), 10, 240);
            let cause = format!("{} cannot build even the smallest program\n{said}", self.toolchain.label);
            return Err(Error::judge(cause.trim_end()));
        }
        is_proven.store(true, Ordering::Relaxed);
        Ok(())
    }
}

pub(super) fn run(
    cell: &mut Cell,
    into: &Path,
    argv: &[OsString],
    env: &[(String, OsString)],
) -> Result<Execution, Error> {
    let env = &[&[(LARGE_PAGES.0.to_owned(), LARGE_PAGES.1.into())], env].concat();
    cell.run(Command { argv, env, folder: Some(&into.join(SRC)), stdin: Stdin::Bytes(&[]), stdout: Stdout::Kept })
}

/// The tool that Make or a shell could not find, or the library that the linker or Cargo could not.
fn missing_tool(said: &str) -> Option<&str> {
    said.lines().find_map(|line| {
        if let Some(at) = line.find("cannot find -l") {
            return line[at + "cannot find ".len()..].split(':').next();
        }
        if let Some((_, rest)) = line.split_once("no matching package named `") {
            return rest.split('`').next();
        }
        let mut parts = line.rsplit(": ");
        let (cause, tool, speaker) = (parts.next()?.to_lowercase(), parts.next()?, parts.last()?);
        let is_make = speaker == "make" || speaker.starts_with("make[");
        let is_missing =
            ["not found", "command not found"].contains(&&*cause) || is_make && cause.starts_with("no such file");
        (is_missing && !tool.contains(['/', ' '])).then_some(tool)
    })
}

/// Leaves only folders and plain files, so that no link leads whoever copies the build to another's file.
/// Gives their size.
fn seal(into: &Path) -> io::Result<u64> {
    let found: Vec<_> = WalkDir::new(into).min_depth(1).into_iter().collect::<Result<_, _>>()?;
    let mut size = 0;
    for entry in found.iter().filter(|entry| !entry.file_type().is_dir()) {
        let path = entry.path();
        if !entry.file_type().is_file() {
            let target = fs::canonicalize(path).ok().filter(|target| target.starts_with(into) && target.is_file());
            fs::remove_file(path)?;
            let Some(target) = target else { continue };
            fs::hard_link(&target, path).or_else(|_| fs::copy(&target, path).map(drop))?;
        }
        size += fs::metadata(path)?.len();
    }
    Ok(size)
}
