//! Programs and problems as blobs, and back. What comes back is untrusted: no path in it is ever used.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::blob::{Blob, Label};
use crate::error::{Error, Result};
use crate::model::units::{GIB, KIB, LONGEST_TIME};
use crate::model::{
    Answer, Candidate, Case, Checker, Data, Expected, Group, Invocation, Problem, Program, ProgramFile, Rules,
    StatedLimits, Suite,
};
use crate::{files, names, text};

/// Smaller cases stay in memory, since a file would cost more than it holds.
const SMALLEST_FILE: usize = 16 * KIB as usize;
const MOST_FILES: usize = 100_000;

/// A problem as a worker needs it. The files of its unit tests and of its checkers follow it in the same blob.
#[derive(Serialize, Deserialize)]
pub struct Manifest {
    pub rules: Rules,
    cases: Vec<CaseManifest>,
    /// The inputs and the answers of each case in turn.
    pub blobs: Vec<Label>,
}

/// A case without its data.
#[derive(Serialize, Deserialize)]
struct CaseManifest {
    name: String,
    invocation: Invocation<()>,
    expected: Expected<()>,
    checker: Option<Checker>,
    time: Option<Duration>,
}

/// Takes from the files every trace of where they lie.
fn forget_paths(files: &mut [ProgramFile]) {
    files.iter_mut().for_each(|file| file.path = PathBuf::new());
}

fn pack(head: &impl Serialize, files: &[ProgramFile]) -> Result<Blob> {
    let mut blob = Blob::default();
    blob.push(&serde_json::to_vec(head).map_err(Error::judge)?);
    for file in files {
        blob.push(&files::read(&file.path, GIB.saturating_sub(blob.bytes().len() as u64)).map_err(Error::judge)?);
    }
    Ok(blob)
}

/// Only what its build needs: the decisions behind it stay with the submitter.
pub fn pack_program(candidate: &Candidate) -> Result<Blob> {
    let mut head = Candidate { folder: String::new(), decisions: Vec::new(), ..candidate.clone() };
    forget_paths(&mut head.files);
    pack(&head, &candidate.files)
}

pub fn pack_problem(problem: &Problem, blobs: Vec<Label>) -> Result<Blob> {
    let mut rules = problem.rules.clone();
    rules.checker_programs_mut().for_each(|program| forget_paths(&mut program.files));
    rules.suites.iter_mut().flat_map(Suite::all_files_mut).for_each(|file| file.path.clear());
    let without_data = |case: &Case| {
        Ok(CaseManifest {
            name: case.name.clone(),
            invocation: case.invocation.try_map(|_| Ok::<_, Error>(()))?,
            expected: case.expected.try_map(|_, _| Ok::<_, Error>(()))?,
            checker: case.checker.as_deref().cloned().map(without_program),
            time: case.time,
        })
    };
    let manifest = Manifest { rules, cases: problem.cases.iter().map(without_data).collect::<Result<_>>()?, blobs };
    let checkers = problem.rules.checker_programs().flat_map(|program| &program.files);
    let files: Vec<_> = problem.rules.suites.iter().flat_map(Suite::all_files).chain(checkers).cloned().collect();
    pack(&manifest, &files)
}

/// A case's own checker is the problem's program with other arguments.
fn without_program(mut checker: Checker) -> Checker {
    checker.program_mut().into_iter().for_each(|program| *program = Program::default());
    checker
}

/// A blob's description, and the files behind it.
fn open<T: DeserializeOwned>(blob: &Blob) -> Result<(T, Vec<&[u8]>)> {
    let mut items = blob.items().map_err(Error::input)?;
    let head = serde_json::from_slice(items.first().copied().unwrap_or_default());
    let head = head.map_err(|cause| Error::input(format!("it cannot be read: {cause}")))?;
    Ok((head, items.split_off(1)))
}

fn save(path: PathBuf, contents: &[u8]) -> Result<PathBuf> {
    fs::write(&path, contents).map_err(|cause| Error::unwritable(&path, cause)).map(|()| path)
}

/// Saves the files under numbers, and points the program at them.
fn place(files: &mut [ProgramFile], contents: &[&[u8]], folder: &Path) -> Result<()> {
    if files.len() != contents.len() || contents.len() > MOST_FILES {
        return Err(Error::input(format!("a program lists {} files and has {}", files.len(), contents.len())));
    }
    let mut taken = HashSet::new();
    for (number, (file, contents)) in files.iter_mut().zip(contents).enumerate() {
        if !names::stays_inside(&file.name) || !taken.insert(file.name.clone()) {
            return Err(Error::input(format!("`{}` is not a name of its own inside a program's folder", file.name)));
        }
        file.path = save(folder.join(format!("file-{number}")), contents)?;
    }
    Ok(())
}

/// Saves the files under their own names, which matter for a library that is used where it lies.
fn place_by_name(files: &mut [ProgramFile], contents: &[&[u8]], folder: &Path) -> Result<()> {
    for (file, contents) in files.iter_mut().zip(contents) {
        if !names::stays_inside(&file.name) {
            return Err(Error::input(format!("`{}` is not a name inside a folder of tests", file.name)));
        }
        let parent = folder.join(names::folder(&file.name));
        fs::create_dir_all(&parent).map_err(|cause| Error::unwritable(&parent, cause))?;
        file.path = save(folder.join(&file.name), contents)?;
    }
    Ok(())
}

pub fn unpack_program(blob: &Blob, folder: &Path) -> Result<Candidate> {
    let (mut candidate, contents) = open::<Candidate>(blob)?;
    place(&mut candidate.files, &contents, folder).map(|()| candidate)
}

impl Manifest {
    pub fn unpack(blob: &Blob, folder: &Path) -> Result<Self> {
        let (mut manifest, contents) = open::<Self>(blob)?;
        let mut contents = &contents[..];
        for (number, suite) in manifest.rules.suites.iter_mut().enumerate() {
            for (kind, files) in [("tests", &mut suite.files), ("libraries", &mut suite.libraries)] {
                let own =
                    contents.split_off(..files.len()).ok_or_else(|| Error::input("its tests' files are missing"))?;
                place_by_name(files, own, &folder.join(format!("{kind}-{number}")))?;
            }
        }
        for (number, program) in manifest.rules.checker_programs_mut().enumerate() {
            let own = contents.split_off(..program.files.len());
            let own = own.ok_or_else(|| Error::input("its checkers' files are missing"))?;
            let folder = folder.join(format!("checker-{number}"));
            fs::create_dir(&folder).map_err(|cause| Error::unwritable(&folder, cause))?;
            place(&mut program.files, own, &folder)?;
        }
        Ok(manifest)
    }

    /// Every limit that it states for a build or for a call of a checker.
    pub fn stated_limits(&self) -> impl Iterator<Item = StatedLimits> {
        let of_cases = self.cases.iter().flat_map(|case| &case.checker);
        let checkers = [&self.rules.checker].into_iter().chain(&self.rules.after_interactor).chain(of_cases);
        checkers.filter_map(Checker::helper).map(|helper| helper.limits).chain([self.rules.build_limits])
    }

    pub fn into_problem(self, folder: &Path, fetch: impl Fn(&Label) -> Result<Blob>) -> Result<Problem> {
        let mut data = Vec::new();
        for label in &self.blobs {
            for item in fetch(label)?.items().map_err(Error::input)? {
                // An input file's line ends are mended on reading, which has been done once already.
                let is_file = item.len() >= SMALLEST_FILE && *text::as_unix_text(item) == *item;
                data.push(match is_file {
                    true => Data::File(save(folder.join(format!("case-{}", data.len())), item)?),
                    false => Data::Bytes(item.into()),
                });
            }
        }
        let mismatch = || Error::input("its cases do not each have their inputs and answers");
        let mut data = data.into_iter();
        let mut with_data = |case: CaseManifest| {
            Ok(Case {
                name: case.name,
                invocation: case.invocation.try_map(|()| data.next().ok_or_else(mismatch))?,
                expected: case.expected.try_map(|_, ()| data.next().map(Answer::fixed).ok_or_else(mismatch))?,
                checker: case.checker.map(without_program).map(Arc::new),
                time: case.time.map(|time| time.min(LONGEST_TIME)),
                ..Case::default()
            })
        };
        let cases = self.cases.into_iter().map(&mut with_data).collect::<Result<_>>()?;
        if data.next().is_some() {
            return Err(mismatch());
        }
        Ok(Problem { rules: self.rules, groups: vec![Group::default()], cases, ..Problem::default() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Helper, Protocol};

    fn unpacked(names: &[&str], folder: &Path) -> Result<Candidate> {
        let files = names.iter().map(|&name| ProgramFile { name: name.into(), path: "/elsewhere".into() }).collect();
        let mut blob = pack(&Candidate { files, ..Candidate::default() }, &[])?;
        names.iter().for_each(|_| blob.push(b"text"));
        unpack_program(&blob, folder)
    }

    #[test]
    fn each_checker_gets_its_own_files_though_their_names_are_the_same() {
        let (source, target) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let program = |text: &str| {
            let path = save(source.path().join(text), text.as_bytes()).unwrap();
            Program { files: vec![ProgramFile { name: "check.c".into(), path }], ..Program::default() }
        };
        let helper = |text| Helper {
            program: program(text),
            protocol: Protocol::Testlib,
            arguments: Vec::new(),
            limits: StatedLimits::default(),
        };
        let rules = Rules {
            checker: Checker::Interactor(helper("first")),
            after_interactor: Some(Checker::Program(helper("second"))),
            further_checkers: vec![program("third"), program("fourth")],
            ..Rules::default()
        };
        let blob = pack_problem(&Problem { rules, ..Problem::default() }, Vec::new()).unwrap();
        assert!(!String::from_utf8_lossy(blob.bytes()).contains(source.path().to_str().unwrap()));
        let rules = Manifest::unpack(&blob, target.path()).unwrap().rules;
        let texts = rules.checker_programs().map(|program| fs::read_to_string(&program.files[0].path).unwrap());
        assert_eq!(texts.collect::<Vec<_>>(), ["first", "second", "third", "fourth"]);
    }

    #[test]
    fn a_program_stays_in_its_folder() {
        let folder = tempfile::tempdir().unwrap();
        let program = unpacked(&["src/a.c"], folder.path()).unwrap();
        assert_eq!(program.files[0].path.parent(), Some(folder.path()));
        for names in [&["../a.c"][..], &["/a.c"], &["src/../../a.c"], &[""], &["a.c", "a.c"]] {
            assert!(unpacked(names, folder.path()).is_err(), "{names:?}");
        }
        assert!(unpack_program(&Blob::default(), folder.path()).is_err());
    }
}
