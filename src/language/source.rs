//! A program's files, with its source made into the UTF-8 that every compiler reads.

use std::fs;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::table::extension;
use super::{BuildError, Languages};
use crate::error::Error;
use crate::model::units::{GIB, MIB, show_size};
use crate::model::{Program, ProgramFile};
use crate::text::{self, Decoded};

const LARGEST_SOURCE: u64 = 8 * MIB;
const MOST_SOURCES: usize = 1000;
const LARGEST_PROGRAM: u64 = GIB;
pub const MAKEFILES: [&str; 3] = ["GNUmakefile", "makefile", "Makefile"];
const OTHER_BUILD_FILES: [&str; 4] = ["Cargo.toml", "package.json", "build", "run"];

#[derive(Debug, Clone)]
pub enum Content {
    Text(String),
    /// Data or machine code, which stays on disk until the build.
    Stored {
        path: PathBuf,
        size: u64,
        hash: blake3::Hash,
        is_machine_code: bool,
    },
}

#[derive(Debug, Clone)]
pub struct File {
    pub name: String,
    pub content: Content,
}

impl File {
    pub fn of_text(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), content: Content::Text(text.into()) }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.content {
            Content::Text(text) => Some(text),
            Content::Stored { .. } => None,
        }
    }

    pub fn is_machine_code(&self) -> bool {
        matches!(self.content, Content::Stored { is_machine_code: true, .. })
    }

    pub fn is_script(&self) -> bool {
        self.text().is_some_and(|text| text.starts_with("#!"))
    }

    pub fn size(&self) -> u64 {
        match &self.content {
            Content::Text(text) => text.len() as u64,
            Content::Stored { size, .. } => *size,
        }
    }

    pub fn hash(&self) -> blake3::Hash {
        match &self.content {
            Content::Text(text) => blake3::hash(text.as_bytes()),
            Content::Stored { hash, .. } => *hash,
        }
    }

    pub fn write_below(&self, root: &Path) -> io::Result<()> {
        let path = root.join(&self.name);
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        match &self.content {
            Content::Text(text) => fs::write(&path, text)?,
            Content::Stored { path: from, .. } => {
                io::copy(&mut fs::File::open(from)?, &mut fs::File::create(&path)?).map(drop)?;
            }
        }
        if self.is_script() || self.is_machine_code() { make_executable(&path) } else { Ok(()) }
    }
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    let permissions = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    #[cfg(not(unix))]
    let permissions = fs::metadata(path)?.permissions();
    fs::set_permissions(path, permissions)
}

/// The folder, with its `/`, and the rest.
pub fn split_folder(name: &str) -> (&str, &str) {
    name.split_at(name.rfind('/').map_or(0, |slash| slash + 1))
}

pub fn stem(name: &str) -> &str {
    let base = split_folder(name).1;
    base.rsplit_once('.').map_or(base, |(stem, _)| stem)
}

/// The name without the `.txt` that an editor or an upload form put after its real extension.
pub fn without_txt(name: &str) -> &str {
    if extension(name).eq_ignore_ascii_case("txt") { &name[..name.len() - ".txt".len()] } else { name }
}

pub fn head_of(path: &Path) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    fs::File::open(path)?.take(64).read_to_end(&mut head).map(|_| head)
}

/// ELF, Mach-O or a Windows executable.
pub fn is_machine_code(head: &[u8]) -> bool {
    let starts = |magic: &[u8]| head.starts_with(magic);
    starts(b"\x7FELF")
        || starts(b"\xCF\xFA\xED\xFE")
        || starts(b"\xCA\xFE\xBA\xBE")
        || (starts(b"MZ") && head.contains(&0))
}

pub fn read(languages: &Languages, program: &Program) -> Result<Vec<File>, BuildError> {
    let has_source = program.files.iter().any(|file| languages.of_file(&file.name).is_some());
    let (mut total, mut source_size, mut source_count) = (0, 0, 0);
    let mut files = Vec::new();
    for ProgramFile { name, path } in &program.files {
        if name.is_empty() || !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(Error::judge(format!("`{name}` is not a name inside a program's folder")).into());
        }
        let unreadable = |cause| Error::judge(format!("cannot be read: {cause}")).at(path);
        let size = fs::metadata(path).map_err(unreadable)?.len();
        total += size;
        if total > LARGEST_PROGRAM {
            return Err(BuildError::rejected(format!(
                "its files are over the limit of {}",
                show_size(LARGEST_PROGRAM)
            )));
        }
        let name = if !has_source && languages.of_file(without_txt(name)).is_some() { without_txt(name) } else { name };
        let head = head_of(path).map_err(unreadable)?;
        let is_machine_code = is_machine_code(&head);
        let is_text = languages.is_code(name)
            || MAKEFILES.iter().chain(&OTHER_BUILD_FILES).any(|known| known == &name)
            || head.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&head).starts_with(b"#!")
            || (program.language.is_some() && program.files.len() == 1);
        let content = if is_text && !is_machine_code {
            let refuse = |cause| BuildError::rejected(format!("{} {cause}", text::one_line(name.as_bytes())));
            (source_size, source_count) = (source_size + size, source_count + 1);
            if source_size > LARGEST_SOURCE || source_count > MOST_SOURCES {
                let limit = format!("{} in {MOST_SOURCES} files", show_size(LARGEST_SOURCE));
                return Err(refuse(format!("takes the source over the limit of {limit}")));
            }
            Content::Text(normalise(fs::read(path).map_err(unreadable)?).map_err(refuse)?)
        } else {
            let mut hasher = blake3::Hasher::new();
            fs::File::open(path)
                .and_then(|file| hasher.update_reader(file.take(size)).map(drop))
                .map_err(unreadable)?;
            Content::Stored { path: path.clone(), size, hash: hasher.finalize(), is_machine_code }
        };
        files.push(File { name: name.to_owned(), content });
    }
    Ok(files)
}

/// UTF-8 with no mark and `\n` line ends. Every line keeps its number.
fn normalise(bytes: Vec<u8>) -> Result<String, String> {
    static DECLARATION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\A(?:.*\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)").expect("a valid pattern"));
    let decoded = Decoded::new(bytes.clone())?;
    let declared = |text: &str| {
        let top: usize = text.split_inclusive('\n').take(2).map(str::len).sum();
        DECLARATION.captures(&text[..top]).and_then(|found| found.get(1)).map(|label| label.range())
    };
    // Python's `# coding:` line knows better than a guess, and must then be made to match the new text.
    let label = declared(&decoded.text).filter(|_| decoded.is_legacy()).map(|label| &decoded.text[label]);
    let encoding = label.and_then(|label| encoding_rs::Encoding::for_label(label.as_bytes()));
    let mut text = match encoding.filter(|encoding| encoding.output_encoding() != encoding_rs::UTF_8) {
        Some(encoding) => encoding.decode(&bytes).0.into_owned(),
        None => decoded.text,
    };
    if let Some(label) = declared(&text) {
        text.replace_range(label, "utf-8");
    }
    // DOS editors end a file with Ctrl-Z.
    Ok(text.trim_end_matches('\x1A').replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_declared_encoding_is_used_and_then_corrected() {
        let text = normalise(b"#!x\r\n# coding: cp1251\r\n'\xE4'\r\n".to_vec()).unwrap();
        assert_eq!(text, "#!x\n# coding: utf-8\n'д'\n");
    }
}
