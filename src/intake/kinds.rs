//! What sort of thing a file or folder is, by its name or its first bytes.

use std::path::Path;

use super::tree::Node;
use crate::names::{self, among};
use crate::{archive, files, source};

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
    among(name, "target node_modules venv site-packages CMakeFiles _build dist-newstyle")
        || name.starts_with("cmake-build-")
        || name.ends_with(".dSYM")
}

/// Whether a folder with these entries is a virtual environment or a build tree, whatever it is called.
pub fn is_generated(entries: &[Node]) -> bool {
    entries
        .iter()
        .any(|entry| among(&entry.name, "pyvenv.cfg conda-meta CMakeCache.txt project.assets.json CACHEDIR.TAG"))
}

/// Whether a folder with these entries is a .NET project's, whose `obj` holds generated source and whose `bin` the program.
pub fn is_dotnet_project(entries: &[Node]) -> bool {
    entries.iter().any(|entry| is_dotnet_file(&entry.name))
}

fn is_dotnet_file(name: &str) -> bool {
    among(&names::extension(name), "csproj fsproj vbproj")
}

pub fn is_build_file(name: &str) -> bool {
    among(name, "Makefile makefile GNUmakefile Cargo.toml build run CMakeLists.txt go.mod pom.xml")
        || among(name, "build.gradle build.gradle.kts dune-project")
        || is_dotnet_file(name)
        || names::extension(name) == "cabal"
}

pub fn has_build_file(entries: &[Node]) -> bool {
    entries.iter().any(|entry| !entry.is_folder() && is_build_file(&entry.name))
}

/// Whether a script's name is that of a chore, as `grade.sh` and `run_all.sh` are.
pub fn is_chore(name: &str) -> bool {
    const CHORES: &str = "grade grader grading autograde autograder run runall runner test tests runtests check build \
                          compile make setup install clean extract unzip rename gen generate plot";
    among(&name.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default().to_lowercase(), CHORES)
}

/// Whether a name without its extension is customary for a part of a program, and so is no student's.
pub fn is_part(title: &str) -> bool {
    const PARTS: &str = "main src source lib libs include bin obj build out dist doc docs data input inputs output \
                         outputs examples scripts tools vendor util utils helper helpers common init setup conftest \
                         config gen generate generator brute check checker bench benchmark demo scratch starter \
                         template old backup";
    among(&names::slug(title), PARTS) || names::is_test(title)
}

/// What a file is, if its name shows that it cannot be a part of a program.
pub fn document(name: &str) -> Option<&'static str> {
    const KINDS: [(&str, &str); 8] = [
        ("pdf", "a PDF"),
        ("doc docx odt rtf pages", "a word processor's document"),
        ("ppt pptx odp key xls xlsx ods numbers", "slides or a spreadsheet"),
        ("png jpg jpeg gif heic bmp tif tiff webp", "a picture"),
        ("mp4 mov mkv avi webm mp3 m4a wav", "a recording"),
        ("html htm", "a web page"),
        ("class o obj pyc gch pdb hi cmi cmo cmx tsbuildinfo", "compiled code without its source"),
        ("lnk url webloc", "a shortcut"),
    ];
    let extension = names::extension(name);
    KINDS.iter().find(|(extensions, _)| among(&extension, extensions)).map(|&(_, kind)| kind)
}

/// Whether a document is of a kind that programs are set to read.
pub fn may_be_data(name: &str) -> bool {
    among(&names::extension(name), "png jpg jpeg gif bmp tif tiff wav xls xlsx html htm key obj")
}

pub fn is_other_archive(name: &str) -> bool {
    among(&names::extension(name), "rar 7z gz bz2 xz zst") && !has_archive_name(name)
}

/// Whether a name is that of a table, a setting, a report or a test case.
pub fn is_bookkeeping(name: &str) -> bool {
    match &*names::extension(name) {
        "html" | "htm" => names::has_word(name, "index report results summary"),
        extension => {
            among(extension, "csv tsv xls xlsx ods json yaml yml toml ini xml log lock sum in out ans disabled")
        }
    }
}

/// Whether a name is that of an archive that can be opened.
pub fn has_archive_name(name: &str) -> bool {
    // Canvas stores a second `hw.tar.gz` as `hw.tar-1.gz`.
    archive::stem(name).is_some() || name.ends_with(".gz") && archive::stem(&names::original(name).0).is_some()
}

/// Whether a regular file is an archive. Only one without an extension is judged by content: many formats are zips.
pub fn is_archive(name: &str, path: &Path) -> bool {
    let is_zip = || source::head_of(path).is_ok_and(|head| head.starts_with(b"PK\x03\x04"));
    has_archive_name(name) || names::extension(name).is_empty() && is_zip()
}
