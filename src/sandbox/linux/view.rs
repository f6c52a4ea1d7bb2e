//! Works out which files a program may see. Mounts and Landlock rules are both made from this.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::io;
use std::os::unix::fs::FileTypeExt;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Doing;
use crate::sandbox::Confinement;

/// Prefixes that are never granted whole, since checkouts often lie in them. Only their `SYSTEM_FOLDERS` are.
const SYSTEM_PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
const SYSTEM_FOLDERS: [&str; 8] = ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share"];
const SYSTEM_FILES: [&str; 7] = [
    "/etc/alternatives",
    "/etc/crypto-policies",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/pki/tls/openssl.cnf",
    "/etc/ssl/openssl.cnf",
    "/sys/devices/system/cpu",
];
/// How the names begin of what else runtimes read in /etc.
const SETTINGS: [&str; 3] = ["java", "ld-musl-", "python3"];
const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    File,
    Device,
    Folder,
    WritableFolder,
}

/// Paths are `OsString`s because a `PathBuf` that is not UTF-8 cannot be serialised.
#[derive(Debug, Serialize, Deserialize)]
pub struct View {
    /// Paths with no symbolic link in them, each after any that it lies in.
    grants: Vec<(OsString, Kind)>,
    /// The symbolic links that lead to them, with their targets.
    links: Vec<(OsString, OsString)>,
}

impl View {
    pub fn grants(&self) -> impl Iterator<Item = (&Path, Kind)> {
        self.grants.iter().map(|(path, kind)| (Path::new(path), *kind))
    }

    pub fn links(&self) -> impl Iterator<Item = (&Path, &Path)> {
        self.links.iter().map(|(path, target)| (Path::new(path), Path::new(target)))
    }

    pub fn writable_folders(&self) -> impl Iterator<Item = &Path> {
        self.grants().filter(|(_, kind)| *kind == Kind::WritableFolder).map(|(path, _)| path)
    }
}

/// The system's part of every view, and the secrets to leave out.
pub struct Base {
    secrets: BTreeSet<PathBuf>,
    system: Draft,
}

#[derive(Default, Clone)]
struct Draft {
    grants: BTreeMap<PathBuf, Kind>,
    links: BTreeMap<PathBuf, PathBuf>,
}

impl Base {
    pub fn new(secrets: &[PathBuf]) -> Self {
        let secrets = secrets.iter().filter_map(|secret| Draft::default().resolve(secret).ok()).collect();
        let folders = SYSTEM_PREFIXES.iter().flat_map(|prefix| SYSTEM_FOLDERS.map(|name| Path::new(prefix).join(name)));
        let settings = fs::read_dir("/etc").into_iter().flatten().flatten().filter(|entry| {
            SETTINGS.iter().any(|start| entry.file_name().as_encoded_bytes().starts_with(start.as_bytes()))
        });
        let files = SYSTEM_FILES.iter().chain(&DEVICES).map(PathBuf::from);
        let mut system = Draft::default();
        for path in folders.chain(files).chain(settings.map(|entry| entry.path())) {
            // No system has all of them.
            let _ = system.resolve(&path).and_then(|real| system.grant(real, false, &secrets));
        }
        Self { secrets, system }
    }

    pub fn with(&self, confinement: &Confinement) -> io::Result<View> {
        let mut draft = self.system.clone();
        for (paths, writable) in [(&confinement.readable, false), (&confinement.writable, true)] {
            for path in paths {
                let real = draft.resolve(path).doing(path.display())?;
                if !SYSTEM_PREFIXES.iter().any(|prefix| real == Path::new(prefix)) {
                    draft.grant(real, writable, &self.secrets).doing(path.display())?;
                }
            }
        }
        Ok(draft.finish())
    }
}

impl Draft {
    /// Follows symbolic links and notes each one. Parts that do not exist stay as they are.
    fn resolve(&mut self, path: &Path) -> io::Result<PathBuf> {
        let mut rest = std::path::absolute(path)?;
        'restart: for _ in 0..40 {
            let mut real = PathBuf::new();
            let mut parts = rest.components();
            while let Some(part) = parts.next() {
                if part == Component::ParentDir {
                    real.pop();
                    continue;
                }
                real.push(part);
                if let Ok(target) = fs::read_link(&real) {
                    rest = real.with_file_name("").join(&target).join(parts.as_path());
                    self.links.insert(real, target);
                    continue 'restart;
                }
            }
            return Ok(real);
        }
        Err(io::Error::from_raw_os_error(libc::ELOOP))
    }

    /// Grants a path. A folder that holds a secret is granted piece by piece, because Landlock has no exceptions.
    fn grant(&mut self, path: PathBuf, writable: bool, secrets: &BTreeSet<PathBuf>) -> io::Result<()> {
        let found = fs::symlink_metadata(&path)?.file_type();
        let mut inside = secrets.range(path.clone()..).take_while(|secret| secret.starts_with(&path));
        if found.is_symlink() {
            self.links.insert(path.clone(), fs::read_link(&path)?);
        } else if found.is_dir() && inside.any(|secret| *secret != path) {
            for entry in fs::read_dir(&path)? {
                let child = entry?.path();
                if !secrets.contains(&child) {
                    self.grant(child, writable, secrets)?;
                }
            }
        } else if found.is_dir() {
            self.grants.insert(path, if writable { Kind::WritableFolder } else { Kind::Folder });
        } else if found.is_file() {
            self.grants.insert(path, Kind::File);
        } else if found.is_char_device() && DEVICES.iter().any(|device| path == Path::new(device)) {
            self.grants.insert(path, Kind::Device);
        }
        Ok(())
    }

    /// Leaves out what a granted folder already covers.
    fn finish(self) -> View {
        let above = |path: &Path| -> Vec<Kind> {
            path.ancestors().skip(1).filter_map(|folder| self.grants.get(folder).copied()).collect()
        };
        let adds = |path: &Path, kind| match kind {
            Kind::WritableFolder => !above(path).contains(&kind),
            _ => above(path).is_empty(),
        };
        let grants = self.grants.iter().filter(|(path, kind)| adds(path, **kind));
        let links = self.links.iter().filter(|(path, _)| above(path).is_empty());
        View {
            grants: grants.map(|(path, kind)| (path.into(), *kind)).collect(),
            links: links.map(|(path, target)| (path.into(), target.into())).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn secrets_are_cut_out_of_a_granted_folder_unless_granted_themselves() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        for name in ["opt/lib/deep", "opt/course/answers", "opt/course/notes", "opt/cache/mine", "opt/cache/other"] {
            fs::create_dir_all(root.join(name)).unwrap();
        }
        symlink("opt", root.join("alias")).unwrap();
        symlink("course/answers", root.join("opt/shortcut")).unwrap();
        let base = Base::new(&["alias/course/answers", "opt/cache", "opt/lib/../unborn"].map(|name| root.join(name)));
        let readable = ["alias", "opt/lib/deep", "opt/cache/mine"].map(|name| root.join(name)).into();
        let view = base.with(&Confinement { readable, ..Confinement::default() }).unwrap();

        let below = |path: &Path| Some(path.strip_prefix(&root).ok()?.display().to_string());
        let grants: Vec<_> = view.grants().filter_map(|(path, _)| below(path)).collect();
        assert_eq!(grants, ["opt/cache/mine", "opt/course/notes", "opt/lib"]);
        assert_eq!(view.links().filter_map(|(path, _)| below(path)).collect::<Vec<_>>(), ["alias", "opt/shortcut"]);
    }

    #[test]
    fn a_runtime_whose_prefix_is_usr_does_not_open_usr_src() {
        let view =
            Base::new(&[]).with(&Confinement { readable: vec!["/usr".into()], ..Confinement::default() }).unwrap();
        let sees = |path: &str| view.grants().any(|(grant, _)| Path::new(path).starts_with(grant));
        assert!(sees("/usr/bin/env") && !sees("/usr/src/app"));
    }
}
