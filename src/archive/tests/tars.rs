//! Tar archives, plain and gzipped.

use flate2::Compression;
use flate2::write::GzEncoder;
use tar::EntryType::{self, Char, Directory, Fifo, GNULongName, Link, Regular, Symlink};

use super::*;

/// Written by hand, since the library refuses the names that matter here.
fn header(name: &str, kind: EntryType, target: &str, size: u64) -> Vec<u8> {
    let mut header = tar::Header::new_gnu();
    header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
    header.as_old_mut().linkname[..target.len()].copy_from_slice(target.as_bytes());
    header.set_entry_type(kind);
    header.set_size(size);
    header.set_mode(0o4755);
    header.set_cksum();
    header.as_bytes().into()
}

/// Each entry has its contents, or a link's target.
fn tar(entries: &[(&str, EntryType, &str)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for &(name, kind, text) in entries {
        let (target, contents) = if matches!(kind, Link | Symlink) { (text, "") } else { ("", text) };
        bytes.extend(header(name, kind, target, contents.len() as u64));
        bytes.extend(contents.bytes());
        bytes.resize(bytes.len().next_multiple_of(512), 0);
    }
    [bytes, vec![0; 1024]].concat()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Each extracted file as `name=contents`, or else the error.
fn contents_of(archive: &[u8]) -> Result<Vec<String>, String> {
    let root = tempfile::tempdir().unwrap();
    let (path, out) = (root.path().join("misnamed.zip"), root.path().join("out"));
    fs::write(&path, archive).unwrap();
    extract(&path, &out, &mut Budget::new(40, 20, 4)).map_err(|error| error.to_string())?;
    let walk = walkdir::WalkDir::new(&out).sort_by_file_name().into_iter().map(Result::unwrap);
    let show = |path: &Path| format!("{}={}", files::name_below(&out, path), fs::read_to_string(path).unwrap());
    Ok(walk.filter(|entry| !entry.file_type().is_dir()).map(|entry| show(entry.path())).collect())
}

#[track_caller]
fn refuses(archive: &[u8], cause: &str) {
    let error = contents_of(archive).unwrap_err();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn every_packing_gives_the_same_safe_files() {
    let long = "n".repeat(120);
    let plain = tar(&[
        ("./", Directory, ""),
        ("./a/1.in", Regular, "one"),
        ("../../2.in", Regular, "2"),
        ("/etc/3.in", Regular, "3"),
        ("hard", Link, "./a/1.in"),
        ("soft", Symlink, "a"),
        ("null", Char, ""),
        ("pipe", Fifo, ""),
        ("././@LongLink", GNULongName, &long),
        ("cut", Regular, "4"),
    ]);
    let expected = ["2.in=2", "a/1.in=one", "etc/3.in=3", "hard=one", &format!("{long}=4"), "soft/1.in=one"];
    let (padded, in_two) = ([gzip(&plain), vec![0; 999]], [gzip(&plain[..700]), gzip(&plain[700..])]);
    for archive in [gzip(&plain), padded.concat(), in_two.concat(), plain] {
        assert_eq!(contents_of(&archive).unwrap(), expected);
    }
}

#[test]
fn a_link_must_lead_to_something_inside() {
    for (kind, target) in [(Symlink, "/etc/passwd"), (Symlink, "../x"), (Symlink, "a"), (Link, "/etc/passwd")] {
        refuses(&tar(&[("a", kind, target)]), "leads to nothing inside");
    }
}

#[test]
fn entries_and_bytes_are_limited_and_each_hard_link_counts() {
    refuses(&gzip(&tar(&[("a", Fifo, ""); 21])), "over the limit of 20");
    refuses(&tar(&[("a", Regular, &"x".repeat(21)), ("b", Link, "a")]), "the files are over the limit");
}

#[test]
fn a_bomb_is_refused_by_its_header() {
    // No contents follow, so reading on would end in a different error.
    refuses(&gzip(&header("zeros", Regular, "", 1 << 40)), "unpacks to more than the limit of 256 MiB");
    let endless_name = [header("././@LongLink", GNULongName, "", 1 << 40), vec![b'a'; 2 << 20]];
    refuses(&gzip(&endless_name.concat()), "a header is too long");
}

#[test]
fn damage_is_reported() {
    let plain = tar(&[("a", Regular, "some text")]);
    let mut wrong_checksum = gzip(&plain);
    *wrong_checksum.iter_mut().nth_back(5).unwrap() ^= 1;
    let mut wrong_header = plain.clone();
    wrong_header[0] ^= 1;
    let not_a_tar = gzip("text\n".repeat(200).as_bytes());
    for archive in [&wrong_checksum[..], &wrong_header, &plain[..515], &gzip(&plain)[..40], &not_a_tar] {
        refuses(archive, "damaged or is not a tar");
    }
}
