//! Where a student's program could start, the likeliest place first.

use std::cmp::Reverse;

use super::likelihood::likelihood;
use super::links::{Links, age};
use super::problems::Claim;
use super::projects::{in_project, may_be_for_something_else};
use super::request::{Request, is_code};
use super::start::{Evidence, Start, Way};
use crate::model::split_entry;
use crate::model::{EXECUTABLE, Likelihood, SolutionForm};
use crate::names;
use crate::source::{self, Dialect, File, Function, Kind};

/// Following links from every file of a large repository would take long, so only the best named are looked at.
const MOST_STARTS: usize = 64;

/// `stated` is the teacher's choice of file.
pub fn ranked(links: &Links, claims: &[Option<Claim>], stated: Option<&File>, request: &Request) -> Vec<Start> {
    let files = links.files;
    let stated_source = stated.filter(|file| source::builder_of(&file.name).is_none() || file.language().is_some());
    let is_eligible = |&index: &usize| match stated_source {
        Some(stated) => files[index].name == stated.name,
        None => {
            let file = files[index];
            // Any script can run, and a teacher's helper must not be taken for the student's program.
            let is_helper =
                (file.dialect.is_script() || file.is_auxiliary && file.language().is_some()) && file.is_provided;
            let is_ours = stated.map_or(claims[index].is_none_or(|claim| claim.problem == request.problem), |build| {
                file.name.starts_with(names::folder(&build.name))
            });
            // A language with no recipe has no extension here, so any source may be in it.
            let has_language = |id: &&str| files.iter().any(|other| other.language() == Some(id));
            let is_language =
                request.stated.language.as_deref().filter(has_language).is_none_or(|id| file.language() == Some(id));
            (is_code(file) || files.len() == 1 && request.stated.language.is_some() && file.path().is_some())
                && is_ours
                && is_language
                && !is_helper
        }
    };
    let mut eligible: Vec<usize> = (0..files.len()).filter(is_eligible).collect();
    eligible.sort_by_cached_key(|&index| {
        let (file, title) = (files[index], names::slug(names::title(&names::original(&files[index].name).0)));
        let by_name = (title != "main", !names::among(&title, "solution solve index app lib"));
        let by_claim = Reverse(claims[index].map(|claim| claim.is_exact));
        let upload = Reverse(file.upload.as_ref().map(|upload| upload.serial));
        (names::is_aside(&file.name), upload, by_claim, by_name, file.name.matches('/').count(), age(file))
    });
    let starts = eligible.iter().flat_map(|&index| starts_in(links, index, &eligible, request));
    let mut starts: Vec<_> = starts.take(MOST_STARTS).collect();
    if starts.is_empty() {
        // With no start in sight the compiler has the last word, unless the files are only another problem's helpers.
        let is_elsewhere = stated.is_none() && claims.iter().zip(files).any(|(it, file)| it.is_some() && is_code(file));
        let is_worth_building = |&&index: &&usize| !is_elsewhere || claims[index].is_some();
        let is_source = |index: usize| (files[index].language().is_some(), files[index].kind != Kind::Other);
        let best = eligible.iter().filter(is_worth_building).min_by_key(|&&index| Reverse(is_source(index)));
        starts.extend(best.map(|&index| (start(links, index, Way::Main(None), &eligible, request), Evidence::Runs)));
    }
    let against_all = |one| starts.iter().map(|other| likelihood(one, other, files, claims)).max().unwrap_or_default();
    let likelihoods: Vec<_> = starts.iter().map(against_all).collect();
    let best = likelihoods.iter().copied().min();
    for ((start, _), likelihood) in starts.iter_mut().zip(likelihoods) {
        start.likelihood = if Some(likelihood) == best { Likelihood::Plausible } else { likelihood };
    }
    // That a file with no grammar reads its input is only assumed.
    starts.sort_by_key(|(it, evidence)| {
        (it.likelihood, names::is_aside(&files[it.file].name), Reverse(*evidence), !files[it.file].has_entry)
    });
    let mut ranked = Vec::new();
    for (start, _) in starts {
        match in_project(&start, links, claims[start.file]) {
            None => ranked.push(start),
            // The teacher's own build file is the way to build the teacher's `main`.
            Some(project) if matches!(project.way, Way::Project(build, _) if files[build].is_provided) => {
                ranked.push(project);
            }
            // Naming a source is how the teacher overrules a build file.
            Some(project) if stated_source.is_some() && files[start.file].language().is_some() => {
                ranked.extend([start, Start { likelihood: Likelihood::LastResort, ..project }]);
            }
            Some(project) if may_be_for_something_else(&project, links) => {
                ranked.extend([project, Start { likelihood: start.likelihood.max(Likelihood::Unlikely), ..start }]);
            }
            Some(project) => ranked.push(project),
        }
    }
    ranked
}

fn may_make_executable(file: &File) -> bool {
    let is_compiled = !file.dialect.is_script() && file.dialect != Dialect::Java && !file.is_auxiliary;
    file.dialect.is_native() || is_compiled && file.has_recipe && file.language().is_some()
}

fn starts_in(links: &Links, index: usize, eligible: &[usize], request: &Request) -> Vec<(Start, Evidence)> {
    let file = links.files[index];
    if let Some(evaluated) = &request.coursework.requirements.evaluated {
        let mut defined = file.facts.functions.iter().map(|function| function.owners.first().unwrap_or(&function.name));
        let is_used = file.dialect == Dialect::Python && defined.any(|name| evaluated.contains(name));
        return Vec::from_iter(
            is_used.then(|| (start(links, index, Way::Library, eligible, request), Evidence::HasFunction)),
        );
    }
    let entry = request.stated.entry.as_deref().map(split_entry).filter(|_| !file.is_provided);
    let how = entry.and_then(|(_, how)| how);
    // A header may be C's, whose functions take further parameters for the lengths of arrays.
    let dialect = if matches!(file.kind, Kind::Header(_)) { Dialect::C } else { file.dialect };
    let function = request.signature.and_then(|signature| file.facts.function_for(signature, dialect));
    let function = function.filter(|function| how.is_none_or(|name| function.is_called(name)));
    let runs = match file.kind {
        Kind::Source(_) => file.facts.has_main && !file.lacks_main,
        Kind::Script => true,
        // Beside its source it is left over from some earlier build.
        Kind::MachineCode => !eligible.iter().any(|&other| may_make_executable(links.files[other])),
        Kind::Header(_) | Kind::Other => false,
    };
    let mut starts = Vec::new();
    let form = request.coursework.requirements.form;
    let function = function.filter(|_| form != Some(SolutionForm::Program));
    if runs && (how.is_none() || function.is_none()) && form != Some(SolutionForm::Function) {
        let class = how.or(entry.and_then(|(name, _)| name.rsplit('.').next()));
        let class = class.filter(|class| file.dialect.has_main_classes() && file.facts.has_main_in(class));
        let start = start(links, index, Way::Main(class.map(str::to_owned)), eligible, request);
        let reads = start.parts.used.iter().any(|&part| links.files[part].facts.reads_input);
        starts.push((start, if reads { Evidence::ReadsInput } else { Evidence::Runs }));
    }
    let call = |function: Function| start(links, index, Way::Function(function.name), eligible, request);
    starts.extend(function.map(|function| (call(function), Evidence::HasFunction)));
    starts
}

fn start(links: &Links, index: usize, way: Way, eligible: &[usize], request: &Request) -> Start {
    let file = links.files[index];
    let others = eligible.iter().copied().filter(|&other| other != index);
    let (language, way) = match (&request.stated.language, &file.kind) {
        (Some(id), _) | (None, Kind::Source(id)) => (id.clone(), way),
        (None, Kind::Header(ids)) => {
            let beside = others.clone().filter_map(|other| links.files[other].language());
            let beside = beside.filter(|id| ids.iter().any(|own| own == id)).max();
            (beside.or(ids.iter().map(String::as_str).max()).unwrap_or_default().to_owned(), way)
        }
        _ => (EXECUTABLE.to_owned(), Way::Executable),
    };
    // Where a language has no entry file, all its sources are one program, which then has one identity.
    let mut from = vec![index];
    if !file.has_entry {
        from = eligible.iter().copied().filter(|&other| links.files[other].kind == file.kind).collect();
    }
    Start { file: from[0], language, way, parts: links.follow(&from, 0), likelihood: Likelihood::Plausible }
}
