//! What sort of thing a file or folder is, by its name or its first bytes.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::names;
use super::tree::Node;
use crate::files;

pub fn among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// Whether an entry is never part of anyone's work.
pub fn is_litter(node: &Node) -> bool {
    let name = &node.name;
    files::is_litter(name) || name.starts_with("~$") || name.ends_with("Zone.Identifier") || name == "Icon\r"
}

/// What to call litter that a student may have taken for the work, unlike what a system leaves everywhere.
pub fn mistaken_litter(node: &Node) -> Option<&'static str> {
    let is_draft = node.name.starts_with("~$") || node.name.ends_with('~');
    let is_hidden =
        node.name.starts_with('.') && !node.name.starts_with("._") && !names::extension(&node.name).is_empty();
    match node.is_folder() {
        true => is_tool_folder(&node.name).then_some("a folder for a build tool's files, which is never read"),
        false => (is_draft || is_hidden).then_some("a hidden or temporary file"),
    }
}

/// Whether a folder's name is that of downloaded dependencies or of a build tool's output.
pub fn is_tool_folder(name: &str) -> bool {
    among(name, "target node_modules venv site-packages CMakeFiles")
        || name.starts_with("cmake-build-")
        || name.ends_with(".dSYM")
}

/// Whether a folder with these entries is a virtual environment or a build tree, whatever it is called.
pub fn is_generated(entries: &[Node]) -> bool {
    entries.iter().any(|entry| among(&entry.name, "pyvenv.cfg conda-meta CMakeCache.txt CACHEDIR.TAG"))
}

pub fn is_build_file(name: &str) -> bool {
    among(name, "Makefile makefile GNUmakefile Cargo.toml build run CMakeLists.txt go.mod pom.xml")
        || among(name, "build.gradle build.gradle.kts")
}

pub fn has_build_file(entries: &[Node]) -> bool {
    entries.iter().any(|entry| !entry.is_folder() && is_build_file(&entry.name))
}

pub fn is_script(name: &str) -> bool {
    among(&names::extension(name), "sh bash zsh awk sed pl rb tcl")
}

pub fn is_header(name: &str) -> bool {
    among(&names::extension(name), "h hh hpp hxx")
}

/// Whether a file is in a language whose files use each other without naming each other.
pub fn is_linked(name: &str) -> bool {
    among(&names::extension(name), "c cc cpp cxx c++ go")
}

/// Whether a name without its extension is customary for a part of a program, and so is no student's.
pub fn is_part(title: &str) -> bool {
    const PARTS: &str = "main src source lib libs include bin obj build out dist doc docs data input inputs output \
                         outputs examples scripts tools vendor util utils helper helpers common init setup conftest \
                         config gen generate generator brute check checker bench benchmark demo scratch starter \
                         template old backup";
    among(&names::slug(title), PARTS) || is_test(title)
}

/// Whether a path is that of a student's own tests.
pub fn is_test(path: &str) -> bool {
    names::has_word(path, &["test", "tests", "tester", "spec"])
}

/// What a file is, if its name shows that it cannot be a part of a program.
pub fn document(name: &str) -> Option<&'static str> {
    const KINDS: [(&str, &str); 9] = [
        ("pdf", "a PDF"),
        ("doc docx odt rtf pages", "a word processor's document"),
        ("ppt pptx odp key xls xlsx ods numbers", "slides or a spreadsheet"),
        ("png jpg jpeg gif heic bmp tif tiff webp", "a picture"),
        ("mp4 mov mkv avi webm mp3 m4a wav", "a recording"),
        ("html htm", "a web page"),
        ("ipynb", "a notebook"),
        ("class o obj pyc gch pdb", "compiled code without its source"),
        ("lnk url webloc", "a shortcut"),
    ];
    let extension = names::extension(name);
    KINDS.iter().find(|(extensions, _)| among(&extension, extensions)).map(|&(_, kind)| kind)
}

pub fn is_other_archive(name: &str) -> bool {
    among(&names::extension(name), "rar 7z tar gz tgz bz2 xz zst")
}

/// Whether a name is that of something written to go with programs, such as a README.
pub fn is_paperwork(name: &str) -> bool {
    const WORDS: &str = "readme notes note license licence copying changelog todo rubric instructions statement \
                         syllabus roster grades gradebook requirements";
    let first_word = name.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    among(&first_word.to_lowercase(), WORDS)
}

/// Whether a name is that of a table, a setting, a report or a test case.
pub fn is_bookkeeping(name: &str) -> bool {
    match &*names::extension(name) {
        "html" | "htm" => names::has_word(name, &["index", "report", "results", "summary"]),
        extension => among(extension, "csv tsv xls xlsx ods json yaml yml toml ini xml log lock in out ans disabled"),
    }
}

fn head(path: &Path) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    File::open(path)?.take(8).read_to_end(&mut head)?;
    Ok(head)
}

/// Whether a regular file is a zip. Only one without an extension is judged by content: many formats are zips.
pub fn is_zip(name: &str, path: &Path) -> bool {
    match names::extension(name).as_str() {
        "" => head(path).is_ok_and(|head| head.starts_with(b"PK\x03\x04")),
        extension => extension == "zip",
    }
}

/// Whether a regular file is a `#!` script or a program for this system. Uploads lose the executable bit.
pub fn is_runnable(path: &Path) -> io::Result<bool> {
    Ok(match head(path)?[..] {
        [b'#', b'!', ..] | [0xEF, 0xBB, 0xBF, b'#', b'!', ..] => true,
        [0x7F, b'E', b'L', b'F', ..] => cfg!(all(unix, not(target_os = "macos"))),
        [0xCF, 0xFA, 0xED, 0xFE, ..] | [0xCA, 0xFE, 0xBA, 0xBE, ..] => cfg!(target_os = "macos"),
        [b'M', b'Z', ..] => cfg!(windows),
        _ => false,
    })
}
