//! What goes into a build folder, and which of it is compiled and run.

use super::source::{self, File};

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
        let (attempts, class) = (vec![Vec::new()], source::stem(entry).to_owned());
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
        let (name, original) = (source::split_folder(name).1, source::split_folder(original).1);
        if name != original {
            self.renames.push((format!("{name}:"), format!("{original}:")));
        }
    }

    pub fn hash_into(&self, hasher: &mut blake3::Hasher) {
        let hashes = |files: &[File]| -> Vec<_> {
            files.iter().map(|file| (file.name.clone(), *file.hash().as_bytes())).collect()
        };
        let Self { files, support, attempts, entry, class, arguments, imports, renames } = self;
        let all =
            serde_json::json!([hashes(files), hashes(support), attempts, entry, class, arguments, imports, renames]);
        hasher.update(all.to_string().as_bytes());
    }
}
