mod tars;

use std::io::Write;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

/// Extracts a zip of `files` and `links` into the folder `out` of the result.
fn extracted(files: &[(&str, &str)], links: &[(&str, &str)]) -> Result<tempfile::TempDir> {
    let root = tempfile::tempdir().unwrap();
    let path = root.path().join("package.zip");
    let mut zip = ZipWriter::new(fs::File::create(&path).unwrap());
    for (name, contents) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_bytes()).unwrap();
    }
    for (name, target) in links {
        zip.add_symlink(*name, *target, SimpleFileOptions::default()).unwrap();
    }
    zip.finish().unwrap();
    extract(&path, &root.path().join("out"), &mut Budget::new(10, 50, 4)).map(|()| root)
}

#[test]
fn links_become_copies_and_litter_is_dropped() {
    let files = [("a/1.in", "one"), ("../2.in", "2"), ("__MACOSX/a/._1.in", "")];
    let root = extracted(&files, &[("b", "a"), ("c/1.in", "../b/1.in")]).unwrap();
    let walk = walkdir::WalkDir::new(root.path()).sort_by_file_name().into_iter().map(Result::unwrap);
    let names: Vec<_> = walk
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| files::name_below(root.path(), entry.path()))
        .collect();
    assert_eq!(names, ["out/2.in", "out/a/1.in", "out/b/1.in", "out/c/1.in", "package.zip"]);
    assert_eq!(fs::read(root.path().join("out/c/1.in")).unwrap(), b"one");
}

#[test]
fn links_cannot_leave_the_archive_or_escape_the_budget() {
    for (link, cause) in [
        (("x", "../package.zip"), "the link `x` leads to nothing inside"),
        (("x", "a/1.in"), "over the limit of 10 B"),
        (("b/x", "."), "over the limit of 4 deep"),
    ] {
        let error = extracted(&[("a/1.in", "123456")], &[link]).unwrap_err().to_string();
        assert!(error.contains("package.zip") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_stem_is_a_name_without_its_archive_extension() {
    let names = ["a.zip", "a.b.TAR.GZ", "é.tgz", "a.Tar", "a.gz", "tar", "ééé"];
    assert_eq!(names.map(stem), [Some("a"), Some("a.b"), Some("é"), Some("a"), None, None, None]);
}
