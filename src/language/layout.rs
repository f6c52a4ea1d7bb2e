//! What goes into a build folder, and which of it is compiled and run.

use super::file::File;
use crate::names;

/// The folder of a build that holds the program's files. Compilers run in it.
pub const SRC: &str = "src";
/// The folder of a build that compilers write to.
pub const OUT: &str = "out";

#[derive(Debug, Default)]
pub struct Layout {
    /// Written to [`SRC`].
    pub files: Vec<File>,
    /// Written to [`OUT`].
    pub support: Vec<File>,
    /// The sets of sources to compile, tried in turn until one builds.
    pub attempts: Vec<Vec<String>>,
    /// A further name for a file, and that file.
    pub aliases: Vec<(String, String)>,
    /// Folders that are searched for headers.
    pub header_folders: Vec<String>,
    /// Files for the class path.
    pub libraries: Vec<String>,
    /// A name in the working folder of a run, and the file that is put there.
    pub data_files: Vec<(String, String)>,
    /// The names of the files that are the teacher's.
    pub provided: Vec<String>,
    pub entry: String,
    pub class: String,
    /// Added to the command that runs it.
    pub arguments: Vec<String>,
    /// Modules that it is sure to import before it does anything else.
    pub imports: Vec<String>,
    /// Text in messages that the student never wrote, and what to show in its place.
    pub renames: Vec<(String, String)>,
}

impl Layout {
    pub fn new(files: Vec<File>, entry: &str) -> Self {
        let (attempts, class) = (vec![Vec::new()], names::title(&names::original(entry).0).to_owned());
        Self { files, attempts, entry: entry.to_owned(), class, ..Self::default() }
    }

    pub fn remove(&mut self, name: &str) {
        self.files.retain(|file| file.name != name);
    }

    pub fn write(&mut self, name: &str, text: impl Into<String>) {
        self.remove(name);
        self.files.push(File::of_text(name, text));
    }

    /// Has messages call a renamed file by the name that it came with.
    pub fn shown_as(&mut self, name: &str, original: &str) {
        let (name, original) = (names::base(name), names::base(original));
        if name != original {
            self.renames.push((format!("{name}:"), format!("{original}:")));
        }
    }

    pub fn hash_into(&self, hasher: &mut blake3::Hasher) {
        let hashes = |files: &[File]| -> Vec<_> {
            files.iter().map(|file| (file.name.clone(), *file.hash().as_bytes())).collect()
        };
        let Self {
            files,
            support,
            attempts,
            aliases,
            header_folders,
            libraries,
            data_files,
            provided,
            entry,
            class,
            arguments,
            imports,
            renames,
        } = self;
        let files = serde_json::json!([hashes(files), hashes(support), aliases, header_folders, libraries, data_files]);
        let all = serde_json::json!([files, provided, attempts, entry, class, arguments, imports, renames]);
        hasher.update(all.to_string().as_bytes());
    }
}
