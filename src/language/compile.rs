//! Runs a recipe's compiler, confined, until one way of building works.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::Recipe;
use super::file::File;
use super::layout::{OUT, SRC};
use super::template::Template;
use crate::error::Error;
use crate::model::units::MIB;
use crate::model::{Ending, Execution, Limits};
use crate::sandbox::{Cell, Command, Confinement, Sandbox};

pub const LARGEST_BUILD: u64 = 512 * MIB;
/// Has glibc grow a tool's heap in huge pages, which spares a linker a third of its time. Programs never get it, since it
/// would add to their memory.
const LARGE_PAGES: (&str, &str) = ("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216");

impl Recipe {
    pub(super) fn limits(&self) -> Limits {
        let (time, memory) = (self.spec.build_time.0, self.spec.build_memory.0);
        Limits {
            time,
            wall: Some(time * 3),
            memory,
            output: 8 * MIB,
            scratch: LARGEST_BUILD,
            threads: 256,
            sanitizers: false,
        }
    }

    pub(super) fn write_files(&self, into: &Path) -> Result<(), Error> {
        let write = || {
            for (folder, files) in [(into.join(SRC), &self.layout.files), (into.join(OUT), &self.layout.support)] {
                fs::create_dir(&folder)?;
                files.iter().try_for_each(|file| file.write_below(&folder))?;
            }
            self.write_language_files(into)?;
            // A link and not a copy, so that `#pragma once` knows both names for one file.
            for (alias, name) in &self.layout.aliases {
                let [alias, file] = [alias, name].map(|name| into.join(SRC).join(name));
                if file.is_file() && !alias.exists() {
                    fs::create_dir_all(alias.parent().unwrap_or(into))?;
                    fs::hard_link(&file, &alias).or_else(|_| fs::copy(&file, &alias).map(drop))?;
                }
            }
            Ok(())
        };
        write().map_err(|cause: std::io::Error| Error::unwritable(into, cause))
    }

    pub(super) fn write_language_files(&self, into: &Path) -> std::io::Result<()> {
        self.spec.files.iter().try_for_each(|(name, text)| File::of_text(&name.0, text).write_below(&into.join(OUT)))
    }

    /// What its compiler may reach and use, besides the folder that it builds in.
    pub(super) fn compiler_confinement(&self) -> Confinement {
        Confinement {
            readable: self.toolchain.readable.iter().chain(self.prepared()).cloned().collect(),
            children: true,
            own_maps: self.spec.own_maps,
            limits: self.limits(),
            ..Confinement::default()
        }
    }

    pub(super) fn compiler(&self, sandbox: &Sandbox, into: &Path) -> Result<Cell, Error> {
        sandbox.cell(Confinement { writable: vec![into.to_owned()], ..self.compiler_confinement() })
    }

    /// The command that builds `sources` by one of the language's standards, counted from the first.
    pub(super) fn build_command(&self, into: &Path, sources: &[String], standard: usize, warns: bool) -> BuildCommand {
        self.command_of(&self.build_template(warns), &self.flags, into, sources, standard)
    }

    pub(super) fn command_of(
        &self,
        template: &Template,
        flags: &[String],
        into: &Path,
        sources: &[String],
        standard: usize,
    ) -> BuildCommand {
        // Relative names keep the build folder out of what is compiled. A compiler must not take one for a flag.
        let place = |name: &str| {
            OsString::from(if name.starts_with(['-', '@', '+']) { format!("./{name}") } else { name.into() })
        };
        let (mut argv, mut env) = self.command(template, into, &self.limits(), sources, standard, place);
        argv.extend(flags.iter().map(OsString::from));
        argv.extend(self.sanitizers.expand(&[("src", into.join(SRC).as_os_str())], &[]));
        let folders = Some(&self.layout.header_folders).filter(|folders| !folders.is_empty());
        env.extend(folders.and_then(|it| std::env::join_paths(it).ok()).map(|path| ("CPATH".to_owned(), path)));
        BuildCommand { argv, env }
    }

    fn build_template(&self, warns: bool) -> Template {
        let mut template = self.spec.build.clone();
        // The problem's flags may ask for warnings, and even make errors of them.
        if warns || !self.flags.is_empty() {
            template.remove(self.spec.quiet.words());
        }
        // rustc refuses a second `--edition`.
        for option in self.flags.iter().filter_map(|flag| flag.split('=').next()) {
            template.remove(&[option.to_owned(), "{standard}".to_owned()]);
        }
        if warns {
            template.append(&self.spec.warnings);
        }
        template
    }

    /// Where the problem's flags choose the warnings, ours could turn off one that `-Werror` is meant to refuse.
    pub(super) fn can_warn(&self) -> bool {
        let are_chosen = self.flags.iter().any(|flag| flag.starts_with("-W") || flag.starts_with("-pedantic"));
        !self.spec.warnings.is_empty() && self.project.is_none() && !are_chosen && self.sanitizers.is_empty()
    }

    /// Tries each set of sources under each standard. If none builds, gives the failure that best shows what is wrong.
    pub(super) fn attempt_all(&self, sandbox: &Sandbox, into: &Path) -> Result<Option<Execution>, Error> {
        if self.spec.build.is_empty() {
            return Ok(None);
        }
        let mut cell = self.compiler(sandbox, into)?;
        let standards = if self.spec.build.has("standard") { self.spec.standards.len().max(1) } else { 1 };
        let further = Some(self.spec.retry_with.words()).filter(|flags| !flags.is_empty() && self.project.is_none());
        let mut compile = |sources: &[String], standard, flags: &[String], warns| {
            for step in &self.steps {
                let execution = self.command_of(step, &[], into, &[], standard).run(&mut cell, into)?;
                if !execution.succeeded() {
                    return Ok(execution);
                }
            }
            let mut command = self.build_command(into, sources, standard, warns);
            command.argv.extend(flags.iter().map(OsString::from));
            command.run(&mut cell, into).inspect(|build| self.save_warnings(into, build))
        };
        // Most programs build at the first try, which therefore asks for warnings. A compiler that is not quiet may
        // refuse more, so only a quiet one decides that a program does not build.
        if let Some(sources) = self.layout.attempts.first().filter(|_| self.can_warn()) {
            let execution = compile(sources, 0, &[], true)?;
            if execution.succeeded() || !matches!(execution.ending, Ending::Exited(_)) {
                return Ok(Some(execution).filter(|execution| !execution.succeeded()));
            }
        }
        let mut failures = Vec::new();
        for (standard, flags) in (0..standards).map(|standard| (standard, &[][..])).chain(further.map(|it| (0, it))) {
            let mut round = Vec::new();
            for sources in &self.layout.attempts {
                let mut execution = compile(sources, standard, flags, false)?;
                let is_first = failures.is_empty() && round.is_empty();
                if execution.succeeded()
                    && !is_first
                    && self.can_warn()
                    && !compile(sources, standard, flags, true)?.succeeded()
                {
                    // The failed build may have removed the program.
                    execution = compile(sources, standard, flags, false)?;
                }
                match execution.ending {
                    Ending::Exited(0) => return Ok(None),
                    Ending::Exited(_) => round.push((sources.len(), execution)),
                    _ => return Ok(Some(execution)),
                }
            }
            // An error in a file that the program does not use is not the one to show, and neither is a link that
            // fails only because files were left out.
            let is_unlinked =
                |failure: &Execution| says(failure, "undefined reference") || says(failure, "Undefined symbols");
            let shown = round
                .into_iter()
                .min_by_key(|(files, failure)| if is_unlinked(failure) { usize::MAX - files } else { *files });
            let Some((_, failure)) = shown else { break };
            let first_line =
                String::from_utf8_lossy(failure.stderr.split(|&byte| byte == b'\n').next().unwrap_or_default());
            if standard > 0 && first_line.contains(&self.spec.standards[standard]) {
                // The compiler does not know this standard, and so no later one.
                break;
            }
            failures.push(failure);
        }
        // The standard with the least to complain of is most likely the one that the student wrote for.
        Ok(failures.into_iter().min_by_key(|failure| memchr::memmem::find_iter(&failure.stderr, b"error").count()))
    }
}

pub fn says(execution: &Execution, text: &str) -> bool {
    memchr::memmem::find(&execution.stderr, text.as_bytes()).is_some()
}

pub struct BuildCommand {
    pub argv: Vec<OsString>,
    pub env: Vec<(String, OsString)>,
}

impl BuildCommand {
    pub fn run(&self, cell: &mut Cell, into: &Path) -> Result<Execution, Error> {
        let (argv, folder) = (&self.argv, into.join(SRC));
        let env = &[&[(LARGE_PAGES.0.to_owned(), LARGE_PAGES.1.into())], &self.env[..]].concat();
        cell.run(Command { folder: Some(&folder), ..Command::new(argv, env, &[]) })
    }
}
