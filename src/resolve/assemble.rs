//! Makes a candidate of a start: the files of its build, and of its working folder.

use std::collections::BTreeMap;

use super::encodings;
use super::links::{Links, Parts};
use super::problems::Claim;
use super::request::{Request, is_code};
use super::start::{Start, Way};
use crate::model::{Candidate, Content, Decision, Entry, Likelihood, ProgramFile, Variant};
use crate::names;
use crate::source::{self, File, Kind};

pub struct Assembler<'a> {
    pub links: &'a Links<'a>,
    pub claims: &'a [Option<Claim<'a>>],
    pub request: &'a Request<'a>,
}

impl Assembler<'_> {
    pub fn candidate(&self, start: &Start, parts: &Parts) -> Candidate {
        let (all, entry) = (self.links.files, self.links.files[start.file]);
        let mut files = self.files_of(start, parts);
        let root = match start.way {
            Way::Project(build, _) => names::folder(&all[build].name),
            _ => {
                let placed = files.iter().filter(|file| is_code(file) || !names::is_paperwork(&file.name));
                let used = parts.used.iter().map(|&index| &*all[index].name);
                let searched = parts.search_folders.iter().map(String::as_str);
                names::common_folder(placed.map(|file| &*file.name).chain(searched).chain(used))
            }
        };
        files.retain(|file| file.name.starts_with(root));
        let inside = |name: &str| name.strip_prefix(root).map(str::to_owned);
        let own = |file: &File| inside(&file.name).unwrap_or_default();
        let mut aliases: Vec<_> = parts.aliases.iter().map(|(path, file)| (path.clone(), all[*file])).collect();
        if let Way::Project(build, _) = start.way {
            let original = names::original(&all[build].name).0;
            aliases.extend((original != all[build].name).then_some((original, all[build])));
        }
        files.retain(|file| aliases.iter().all(|(path, _)| *path != file.name));
        let top = names::common_folder(all.iter().filter(|file| is_code(file)).map(|file| &*file.name));
        let shown =
            |name: &str| name.strip_prefix(if root.len() < top.len() { root } else { top }).unwrap_or(name).to_owned();
        let place = |file: &&File| Some(ProgramFile { name: own(file), path: file.path()?.clone() });
        let mut placed: Vec<_> = files.iter().filter_map(place).collect();
        placed.sort_by(|a, b| a.name.cmp(&b.name));
        let used =
            parts.used.iter().map(|&index| all[index]).filter(|it| files.iter().any(|file| file.name == it.name));
        // They are copied for every case, so a program that opens no file is spared its own.
        let opens_files = used.clone().any(|file| !is_code(file) || file.is_misnamed() || file.may_open_files());
        let with_data: Vec<_> = files.iter().copied().filter(|file| opens_files || file.is_provided).collect();
        Candidate {
            language: start.language.clone(),
            entry: match &start.way {
                Way::Main(class) => Entry::Main { file: own(entry), class: class.clone() },
                Way::Function(name) => Entry::Function { file: own(entry), name: name.clone() },
                &Way::Project(build, builder) => Entry::Project { file: own(all[build]), builder, source: own(entry) },
                Way::Library => Entry::Library { file: own(entry) },
                Way::Executable => Entry::Executable { file: own(entry) },
            },
            folder: shown(root),
            files: placed,
            used: used.map(own).collect(),
            aliases: aliases.iter().filter_map(|(path, file)| Some((inside(path)?, inside(&file.name)?))).collect(),
            search_folders: parts.search_folders.iter().filter_map(|folder| inside(folder)).collect(),
            data_files: data_files(&with_data, if opens_files { &aliases } else { &[] }, entry, parts, root),
            provided: files.iter().filter(|file| file.is_provided).map(|file| own(file)).collect(),
            tested: Vec::new(),
            asked_for: 0,
            encoding: self.request.stated.encoding.clone(),
            variant: None,
            likelihood: start.likelihood,
            decisions: self.decisions(start, parts, &aliases, shown),
        }
    }

    /// What it uses, and what lies with it: a program can reach files in ways that no fact shows.
    fn files_of(&self, start: &Start, parts: &Parts) -> Vec<&File> {
        let own_folder = self.claims[start.file].and_then(|claim| claim.folder).unwrap_or_default();
        let lies_with_it = |index: usize, file: &File| match start.way {
            _ if !matches!(file.content, Content::File(_)) => false,
            // A build file may name any file.
            Way::Project(..) => true,
            _ if file.is_provided => true,
            _ => {
                let is_ours = self.claims[index].is_none_or(|claim| claim.problem == self.request.problem);
                is_ours && file.name.starts_with(own_folder)
            }
        };
        let files = self.links.files.iter().copied().enumerate();
        files.filter(|&(index, file)| lies_with_it(index, file) || parts.used.contains(&index)).map(|it| it.1).collect()
    }

    fn decisions(
        &self,
        start: &Start,
        parts: &Parts,
        aliases: &[(String, &File)],
        shown: impl Fn(&str) -> String,
    ) -> Vec<Decision> {
        let (all, entry, stated) = (self.links.files, self.links.files[start.file], self.request.stated);
        let mut decisions = Vec::new();
        for (path, file) in aliases {
            let is_certain = file.upload.is_some() || path.eq_ignore_ascii_case(names::without_txt(&file.name));
            decisions.push(Decision::Alias { file: shown(&file.name), name: shown(path), is_certain });
        }
        let used = parts.used.iter().map(|&index| all[index]);
        decisions.extend(used.filter_map(|file| encodings::decision(file, shown(&file.name), stated)));
        if stated.entry.is_none() {
            if let Way::Project(build, builder) = start.way {
                decisions.push(Decision::BuildFile { file: shown(&all[build].name), builder });
            }
            if let Some(extension) = &entry.missing_extension {
                let name = format!("{}.{extension}", names::stem(&entry.name));
                decisions.push(Decision::ReadAsSource { file: shown(&entry.name), name: shown(&name) });
            }
            let named = if entry.is_provided { &parts.used[..] } else { &[start.file] };
            if self.request.expects_names
                && named.iter().all(|&file| self.claims[file].is_none() && !all[file].is_required)
            {
                decisions.push(Decision::NotNamedAfterProblem);
            }
        }
        decisions
    }

    /// The other ways to run the likeliest start, which is `first`.
    pub fn variants(&self, start: &Start, first: &Candidate) -> Vec<Candidate> {
        let (all, entry) = (self.links.files, self.links.files[start.file]);
        let like_first =
            |variant| Candidate { variant: Some(variant), likelihood: Likelihood::Unlikely, ..first.clone() };
        let mut variants = Vec::new();
        let mut seen = start.parts.used.clone();
        for choice in (1..=3).filter(|_| entry.has_entry && !matches!(start.way, Way::Project(..))) {
            let parts = self.links.follow(&[start.file], choice);
            let is_new = |part: &&usize| seen.iter().all(|&known| all[known].facts.digest != all[**part].facts.digest);
            let Some(&version) = parts.used.iter().find(is_new) else { break };
            let candidate = self.candidate(start, &parts);
            let name = name_in(&candidate, all[version]).cloned();
            variants.extend(name.map(|name| Candidate { variant: Some(Variant::Version(name)), ..candidate }));
            seen.extend(parts.used);
        }
        if let (Entry::Main { file, class: None }, true, false) =
            (&first.entry, entry.dialect.has_main_classes(), entry.is_provided)
        {
            for class in entry.facts.main_classes().into_iter().skip(1).filter_map(|main| main.owners.last()) {
                let entry = Entry::Main { file: file.clone(), class: Some(class.clone()) };
                variants.push(Candidate { entry, ..like_first(Variant::Class(class.clone())) });
            }
        }
        let used = || start.parts.used.iter().map(|&index| all[index]);
        // Many programs read `input.txt` if there is one, and stdin otherwise.
        if used().any(|file| file.facts.reads_input)
            && used().any(|file| !is_code(file) && !file.is_provided && names::is_input(&file.name))
        {
            let data_files =
                first.data_files.iter().filter(|(_, file)| first.provided.contains(file)).cloned().collect();
            variants.push(Candidate { data_files, ..like_first(Variant::WithoutDataFiles) });
        }
        variants.extend(encodings::variants(first, used()));
        variants
    }
}

/// A student may have run the program in its own folder or at the top, so its other files open by their paths from both.
fn data_files(
    files: &[&File],
    aliases: &[(String, &File)],
    entry: &File,
    parts: &Parts,
    root: &str,
) -> Vec<(String, String)> {
    let is_data = |file: &File| {
        // A student's compiled file is a leftover, but a program may be meant to open or load the teacher's.
        let is_compiled = file.kind == Kind::MachineCode || names::extension(&file.name) == "jar";
        file.name != entry.name && source::builder_of(&file.name).is_none() && (file.is_provided || !is_compiled)
    };
    let named =
        files.iter().map(|&file| (&*file.name, file)).chain(aliases.iter().map(|(path, file)| (&**path, *file)));
    let named: Vec<_> = named.filter(|(_, file)| is_data(file)).collect();
    let mut placed: BTreeMap<&str, &str> = BTreeMap::new();
    for folder in
        [names::folder(&entry.name)].into_iter().chain(parts.data_folders.iter().map(String::as_str)).chain([root])
    {
        for (name, file) in
            named.iter().filter_map(|(path, it)| path.strip_prefix(folder).zip(it.name.strip_prefix(root)))
        {
            // One name cannot be a file from one folder and a folder from another.
            let as_folder = format!("{name}/");
            let is_folder = placed.range(&*as_folder..).next().is_some_and(|(other, _)| other.starts_with(&as_folder));
            if !is_folder && !names::ancestors(name).any(|above| placed.contains_key(above.trim_end_matches('/'))) {
                placed.entry(name).or_insert(file);
            }
        }
    }
    placed.into_iter().map(|(name, file)| (name.to_owned(), file.to_owned())).collect()
}

/// The name under which a candidate has a file.
pub fn name_in<'a>(candidate: &'a Candidate, file: &File) -> Option<&'a String> {
    candidate.files.iter().find(|own| Some(&own.path) == file.path()).map(|own| &own.name)
}
