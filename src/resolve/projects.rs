//! Which build file, if any, makes a program.

use super::links::{Links, age};
use super::problems::Claim;
use super::start::{Start, Way};
use crate::model::{Builder, EXECUTABLE};
use crate::names;
use crate::source::{self, Dialect, File, Kind};

/// The start as its build file makes it: the outermost one around it, within the problem's own folder.
pub fn in_project(start: &Start, links: &Links, claim: Option<Claim>) -> Option<Start> {
    let (files, file) = (links.files, links.files[start.file]);
    let own_folder = claim.and_then(|claim| claim.folder).filter(|folder| !names::has_word(folder, "src"));
    let is_whole_program = matches!(start.way, Way::Main(_));
    let builds_it = |build: &File, builder: Builder| match builder {
        Builder::Scripts => {
            let folder = names::folder(&build.name);
            let runs = if names::title(&build.name).starts_with("run") {
                build.kind != Kind::Other && files.len() > 1
            } else {
                build.facts.names.contains("run")
            };
            let is_inside = |other: &&&File| other.name.starts_with(folder);
            // A folder of scripts beside the sources is no project.
            runs && (files.iter().filter(is_inside).any(|it| it.language().is_some())
                || files.iter().all(|it| it.language().is_none() || it.is_auxiliary))
        }
        Builder::Cargo => is_whole_program && file.dialect == Dialect::Rust,
        Builder::Make => is_whole_program && file.dialect.is_native(),
    };
    let builds = files.iter().enumerate().filter_map(|(index, build)| {
        let (folder, builder) = (names::folder(&build.name), source::builder_of(&build.name)?);
        let is_around = file.name.starts_with(folder) && folder.starts_with(own_folder.unwrap_or_default());
        (build.path().is_some() && is_around && builds_it(build, builder)).then_some((index, folder.len(), builder))
    });
    let (build, _, builder) = builds.min_by_key(|&(index, depth, builder)| (depth, builder, age(files[index])))?;
    let language = if builder == Builder::Scripts { EXECUTABLE.to_owned() } else { start.language.clone() };
    let from: Vec<_> = [build].into_iter().chain((build != start.file).then_some(start.file)).collect();
    let mut parts = links.follow(&from, 0);
    parts.used.extend(start.parts.used.iter().filter(|part| !parts.used.contains(part)).collect::<Vec<_>>());
    Some(Start { file: start.file, language, way: Way::Project(build, builder), parts, likelihood: start.likelihood })
}

/// Whether a build file names another program and not this one, or a `run` script names a file that it may feed it.
pub fn may_be_for_something_else(project: &Start, links: &Links) -> bool {
    let Way::Project(build, builder) = project.way else { return false };
    let named = links.follow(&[build], 0).used;
    let mut files = named[1..].iter().map(|&index| links.files[index]);
    match builder {
        Builder::Scripts => {
            links.files[project.file].language().is_some() && files.any(|file| names::is_input(&file.name))
        }
        _ => !named.contains(&project.file) && files.any(|file| file.facts.has_main && file.language().is_some()),
    }
}
