//! Hands a Java build to a compiler that is already running, where that can do exactly what the build command would.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::java_server::{Named, Settings};
use crate::language::layout::OUT;
use crate::language::recipe::Recipe;
use crate::language::template::Template;
use crate::model::Limits;
use crate::model::units::KIB;
use crate::names;
use crate::sandbox::Sandbox;

/// The start of the JVM is a small part of a larger build, for which other students should not wait.
const MOST_SOURCE: u64 = 256 * KIB;

impl Recipe {
    pub(super) fn built_by_shared_compiler(&self, sandbox: &Sandbox, into: &Path, limits: Limits) -> bool {
        let build = || {
            let (sources, settings) = (self.small_sources()?, self.server_settings(into, limits)?);
            // A compiler remembers the jars that it has opened.
            let changed = settings.jars.iter().map(|jar| fs::metadata(jar).and_then(|it| it.modified()).ok());
            let key = format!("{settings:?} {:?}", changed.collect::<Vec<_>>());
            let classes = self.language.shared.compilers.get(&key).compile(sandbox, &settings, &sources)?;
            classes.into_iter().try_for_each(|(class, bytes)| {
                let name =
                    Some(format!("{}.class", class.replace('.', "/"))).filter(|name| names::stays_inside(name))?;
                let path = into.join(OUT).join(name);
                fs::create_dir_all(path.parent()?).and_then(|()| fs::write(path, bytes)).ok()
            })
        };
        build().is_some()
    }

    fn small_sources(&self) -> Option<Vec<Named>> {
        let read = |name: &String| {
            let text = self.layout.files.iter().find(|file| file.name == *name)?.text()?;
            Some((name.clone(), text.as_bytes().to_vec()))
        };
        let sources: Vec<_> = self.layout.attempts.first()?.iter().map(read).collect::<Option<_>>()?;
        (sources.iter().map(|(_, text)| text.len() as u64).sum::<u64>() <= MOST_SOURCE).then_some(sources)
    }

    /// The build command, taken apart. `None` if it needs any file of the student's other than the sources.
    fn server_settings(&self, into: &Path, limits: Limits) -> Option<Settings> {
        // The teacher's and the system's jars have absolute paths, and a student's are relative to the program.
        let has_own_jars = self.layout.libraries.iter().any(|jar| Path::new(jar).is_relative());
        let mut command = self.spec.build.clone();
        for words in [&["{tool}"][..], &["-cp", "{classpath}"], &["-d", "{out}"], &["{sources}"]] {
            let before = command.words().len();
            command.remove(Template::of(words).words());
            (command.words().len() < before).then_some(())?;
        }
        let (java, options): (Vec<_>, Vec<_>) = command.words().iter().cloned().partition(|it| it.starts_with("-J"));
        let may_name_a_file = |option: &String| option.contains(['{', '@', '/']) || option.contains("path");
        // An annotation processor is the one way in which a compiler runs other code.
        let is_understood = options.iter().any(|it| it == "-proc:none") && !options.iter().any(may_name_a_file);
        if has_own_jars || !is_understood || !self.flags.is_empty() {
            return None;
        }
        let launcher = Template::of(&["{home}/bin/java"]);
        let (mut argv, env) = self.command(&launcher, into, &limits, &[], 0, |name| name.into());
        // Its stdout carries the classes.
        argv.extend(["-Xlog:disable", "-XX:+DisplayVMOutputToStderr"].map(OsString::from));
        argv.extend(java.iter().map(|word| OsString::from(&word["-J".len()..])));
        let (readable, jars) = (self.toolchain.readable.clone(), self.layout.libraries.clone());
        Some(Settings { java: argv, env, readable, limits, options, jars })
    }
}
