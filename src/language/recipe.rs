//! How one program is built and run.

use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::harness::Harness;
use super::installed::Language;
use super::layout::{Layout, OUT, SRC};
use super::table::{LanguageSpec, Pattern};
use super::template::{self, Template};
use super::tidy::Tidier;
use super::toolchain::Toolchain;
use super::{sanitizer, warm};
use crate::error::{Error, Result};
use crate::model::units::{GIB, KIB, MIB};
use crate::model::{Builder, EXECUTABLE, Execution, Limits};
use crate::sandbox;

/// The JVM and V8 accept no smaller heap and no larger stack.
const SMALLEST_HEAP: u64 = 8 * MIB;
const LARGEST_STACK: u64 = GIB;

#[derive(Debug)]
pub struct Recipe {
    pub(super) language: Arc<Language>,
    /// The language's entry in the table, as a project's own way to build has changed it.
    pub(super) spec: LanguageSpec,
    pub(super) toolchain: Toolchain,
    /// Folders of tools, searched before the system's.
    pub(super) path: Vec<PathBuf>,
    pub(super) layout: Layout,
    pub(super) project: Option<Builder>,
    pub(super) is_function: bool,
    /// The problem's own arguments for the compiler.
    pub(super) flags: Vec<String>,
    /// Variables for its runs, besides the language's.
    pub(super) run_env: Vec<(String, OsString)>,
    /// By file, a likely cause to show above a compiler's message about that file.
    pub(super) hints: Vec<(String, String)>,
    /// Says that neither `main` nor the function was found.
    pub(super) lack: Option<String>,
    /// Commands that build parts of it, before the language's own.
    pub(super) steps: Vec<Template>,
    /// Arguments for every command of its build that turn the sanitizers on.
    pub(super) sanitizers: Template,
    /// Set where it is a suite of unit tests.
    pub harness: Option<Harness>,
    /// Messages about its build must not quote the teacher's files, which hold hidden tests.
    pub(super) hides_provided_lines: bool,
}

/// A built program's command. Callers may append arguments.
#[derive(Debug, Clone)]
pub struct Runnable {
    pub argv: Vec<OsString>,
    pub env: Vec<(String, OsString)>,
    /// Further variables with which it waits to be copied for each case. Empty if it must start cold.
    pub warming: Vec<(String, OsString)>,
    pub readable: Vec<PathBuf>,
    /// What its working folder holds at the start of a case: each name, and where the file lies.
    pub data_files: Vec<(String, PathBuf)>,
    /// The names among those that are the teacher's files.
    pub provided_data: Vec<String>,
    /// Bytes that the runtime itself may use on top of the memory limit.
    pub memory_allowance: u64,
    /// It cannot run without child processes.
    pub children: bool,
    /// Its runtime reads its own memory map.
    pub own_maps: bool,
    /// What the compiler warned of.
    pub warnings: Option<String>,
    out_of_memory: Vec<String>,
    /// The folder of its build.
    pub built: PathBuf,
    /// The folder of its build, where the student chose how it was built.
    own_build: Option<PathBuf>,
    tidier: Tidier,
    noise: Vec<Pattern>,
}

impl Recipe {
    pub(super) fn new(language: &Arc<Language>, toolchain: Toolchain, layout: Layout) -> Self {
        let path =
            [&toolchain.tool, &toolchain.runtime].iter().filter_map(|it| it.parent()).map(Path::to_owned).collect();
        let spec = language.spec_in_use().unwrap_or(&language.spec).clone();
        Self {
            language: language.clone(),
            spec,
            toolchain,
            path,
            layout,
            project: None,
            is_function: false,
            flags: Vec::new(),
            run_env: Vec::new(),
            hints: Vec::new(),
            lack: None,
            steps: Vec::new(),
            sanitizers: Template::default(),
            harness: None,
            hides_provided_lines: false,
        }
    }

    pub fn language(&self) -> &str {
        &self.language.id
    }

    /// Such as `g++ 12.2.0`.
    pub fn toolchain(&self) -> &str {
        &self.toolchain.label
    }

    /// Whether a driver calls it, and prints what it returns.
    pub fn is_function(&self) -> bool {
        self.is_function
    }

    /// The text of the student's own source files.
    pub fn sources(&self) -> impl Iterator<Item = &str> {
        self.layout
            .files
            .iter()
            .filter(|file| !self.layout.provided.contains(&file.name))
            .filter_map(|file| file.text())
    }

    /// Covers all that decides what the program does, and not where its files are.
    pub fn digest(&self) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new();
        let Toolchain { tool, identity, .. } = &self.toolchain;
        let settings = serde_json::json!([
            self.language.id,
            self.spec,
            tool.to_string_lossy(),
            identity,
            self.hints,
            self.lack,
            self.flags,
            (&self.steps, &self.sanitizers, self.hides_provided_lines)
        ]);
        hasher.update(settings.to_string().as_bytes());
        self.layout.hash_into(&mut hasher);
        hasher.finalize()
    }

    /// The command for a folder that [`Recipe::build`] filled, or a copy of one.
    pub fn runnable(&self, built: &Path, limits: &Limits) -> Result<Runnable> {
        let built = real_path(built)?;
        let in_src = |name: &str| built.join(SRC).join(name.replace('/', MAIN_SEPARATOR_STR)).into_os_string();
        let sources = self.layout.attempts.first().map_or(&[][..], Vec::as_slice);
        let (mut argv, mut env) = self.command(&self.spec.run, &built, limits, sources, 0, in_src);
        env.extend_from_slice(&self.run_env);
        argv.extend(self.layout.arguments.iter().map(OsString::from));
        let data_files = self.layout.data_files.iter().map(|(name, file)| (name.clone(), built.join(SRC).join(file)));
        let provided_data = self.layout.data_files.iter().filter(|(_, file)| self.layout.provided.contains(file));
        // A `run` script calls what its `build` made by a relative path, so all of that is in its working folder.
        let data_files = match self.project {
            Some(Builder::Scripts) => files_below(&built.join(SRC)),
            _ => data_files.filter(|(_, path)| path.is_file()).collect(),
        };
        Ok(Runnable {
            provided_data: provided_data.map(|(name, _)| name.clone()).collect(),
            argv,
            env,
            warming: warm::variables(&self.language, &self.layout, &built)
                .filter(|_| self.project.is_none())
                .unwrap_or_default(),
            data_files,
            own_build: (self.project.is_some() || self.language.id == EXECUTABLE).then(|| built.clone()),
            readable: self.toolchain.readable.iter().cloned().chain([built.clone()]).collect(),
            memory_allowance: self.spec.memory_allowance.0,
            children: self.spec.children,
            own_maps: self.spec.own_maps,
            out_of_memory: self.spec.out_of_memory.clone(),
            warnings: self.saved_warnings(&built),
            tidier: Tidier::of(&built, &self.layout),
            noise: self.spec.noise.clone(),
            built,
        })
    }

    /// The arguments and environment of a command, with each source's name passed through `place`.
    pub(super) fn command(
        &self,
        template: &Template,
        folder: &Path,
        limits: &Limits,
        sources: &[String],
        standard: usize,
        place: impl Fn(&str) -> OsString,
    ) -> (Vec<OsString>, Vec<(String, OsString)>) {
        let memory = limits.memory.max(SMALLEST_HEAP);
        let (memory_mib, stack_kib) = ((memory / MIB).to_string(), (memory.min(LARGEST_STACK) / KIB).to_string());
        let (src, out, entry) = (folder.join(SRC), folder.join(OUT), place(&self.layout.entry));
        let libraries = self.layout.libraries.iter().map(|name| src.join(name));
        let classpath =
            std::env::join_paths([out.clone()].into_iter().chain(libraries)).unwrap_or_else(|_| out.clone().into());
        let memory_hex = format!("{memory:x}");
        let runtime_home = self.toolchain.runtime.ancestors().nth(2).unwrap_or(Path::new(""));
        let stem = Path::new(&entry).with_extension("");
        let values = [
            ("standard", self.spec.standards.get(standard).map_or("", String::as_str).as_ref()),
            ("classpath", classpath.as_os_str()),
            ("tool", self.toolchain.tool.as_os_str()),
            ("home", self.toolchain.home.as_os_str()),
            ("tool_folder", self.toolchain.folder.as_os_str()),
            ("runtime", self.toolchain.runtime.as_os_str()),
            ("runtime_home", runtime_home.as_os_str()),
            ("prepared", self.prepared().map_or("".as_ref(), |folder| folder.as_os_str())),
            ("stem", stem.as_os_str()),
            ("memory_hex", memory_hex.as_ref()),
            ("src", src.as_os_str()),
            ("out", out.as_os_str()),
            ("entry", &entry),
            ("class", self.layout.class.as_ref()),
            ("memory_mib", memory_mib.as_ref()),
            ("stack_kib", stack_kib.as_ref()),
        ];
        let sources: Vec<_> = sources.iter().map(|name| place(name)).collect();
        let mut env: Vec<_> =
            self.spec.env.iter().map(|(name, value)| (name.clone(), template::fill(value, &values))).collect();
        let path = self.search_path();
        let mut argv = template.expand(&values, &sources);
        if let Some(first) = argv.first_mut().filter(|first| Path::new(first).is_relative()) {
            *first = which::which_in(&*first, Some(&path), &src).unwrap_or_else(|_| src.join(&*first)).into();
        }
        if !self.spec.env.contains_key("PATH") {
            env.push(("PATH".to_owned(), path));
        }
        (argv, env)
    }

    /// The `PATH` of its commands.
    pub(super) fn search_path(&self) -> OsString {
        let system = sandbox::system_path();
        // Windows finds a compiler's DLLs on this path too, so there its own folder must precede any other compiler's.
        let own = self.path.iter().filter(|folder| cfg!(windows) || !system.contains(folder));
        std::env::join_paths(own.chain(&system)).unwrap_or_default()
    }
}

/// Each by its name there, with its path.
fn files_below(folder: &Path) -> Vec<(String, PathBuf)> {
    let files = WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files.map(|entry| (crate::files::name_below(folder, entry.path()), entry.into_path())).collect()
}

/// Runtimes resolve links before they name a file, so only this spelling can be taken out of their messages.
pub(super) fn real_path(folder: &Path) -> Result<PathBuf> {
    dunce::canonicalize(folder).map_err(|cause| Error::judge(format!("cannot be read: {cause}")).at(folder))
}

impl Runnable {
    /// The folder of its build that holds its files.
    pub fn source_folder(&self) -> String {
        self.built.join(SRC).to_string_lossy().into_owned()
    }

    /// Each file of the program, and each that its own build script left beside them: its name, and where it lies.
    pub fn own_files(&self) -> Vec<(String, PathBuf)> {
        files_below(&self.built.join(SRC))
    }

    /// Whether `said` has its runtime's words for having no memory left.
    pub fn tells_of_no_memory(&self, said: &[u8]) -> bool {
        self.out_of_memory.iter().any(|sign| memchr::memmem::find(said, sign.as_bytes()).is_some())
    }

    /// Whether it failed with its runtime's words for having no memory left.
    pub fn ran_out_of_memory(&self, execution: &Execution) -> bool {
        !execution.succeeded() && self.tells_of_no_memory(&execution.stderr)
    }

    /// Whether it failed because it was built with a sanitizer, which reserves terabytes and traces its own process.
    /// The sandbox allows neither. Any program can print a sanitizer's words, so its executable must have one too.
    pub fn failed_for_sanitizer(&self, execution: &Execution) -> bool {
        let says = |sign: &&str| memchr::memmem::find(&execution.stderr, sign.as_bytes()).is_some();
        let has_sign = ["Sanitizer failed to allocate", "Sanitizer has encountered a fatal error"].iter().any(says);
        !execution.succeeded() && has_sign && self.own_build.as_deref().is_some_and(sanitizer::is_in)
    }

    /// An output in which the program's own path, as in a usage message, is the same on every run.
    pub fn without_build_folder(&self, output: &[u8]) -> Option<Vec<u8>> {
        let folder = self.built.as_os_str().as_encoded_bytes();
        let (mut changed, mut done) = (Vec::new(), 0);
        for at in memchr::memmem::find_iter(output, folder) {
            let rest = &output[at + folder.len()..];
            let is_separator = |at: usize| rest.get(at).is_some_and(|&byte| std::path::is_separator(byte.into()));
            let is_below =
                |name: &str| is_separator(0) && rest[1..].starts_with(name.as_bytes()) && is_separator(name.len() + 1);
            let inner = [(OUT, "./"), (SRC, "")].into_iter().find(|(name, _)| is_below(name));
            let Some((name, shown)) = inner else { continue };
            changed.extend([&output[done..at], shown.as_bytes()].concat());
            done = at + folder.len() + name.len() + 2;
        }
        (done > 0).then(|| [&changed, &output[done..]].concat())
    }

    /// Printable text with only the student's own file names and frames.
    pub fn tidy(&self, stderr: &[u8]) -> String {
        without_noise(self.tidier.tidy(stderr), &self.noise)
    }
}

/// Takes out what the patterns match, but for their first group.
pub(super) fn without_noise(said: String, noise: &[Pattern]) -> String {
    noise.iter().fold(said, |said, pattern| pattern.0.replace_all(&said, "$1").into_owned())
}
