//! Data files in the working folder, at every level.

use super::*;
use crate::model::Breach;
use crate::sandbox::MOST_SCRATCH_FILES;
use crate::sandbox::working_files::{MOST_COPIED_BYTES, MOST_COPIES};

/// Writes read-only files into `folder`, and makes them the working files.
fn with_files(folder: &Path, files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Confinement {
    let write = |(number, (name, contents)): (usize, (String, Vec<u8>))| {
        let path = folder.join(number.to_string());
        fs::write(&path, contents).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o444)).unwrap();
        (name, path)
    };
    let working_files = files.into_iter().enumerate().map(write).collect();
    let limits = Limits { time: Duration::from_secs(20), ..Limits::default() };
    Confinement { readable: vec![folder.into()], working_files, children: true, limits, ..Confinement::default() }
}

fn small_files() -> [(String, Vec<u8>); 2] {
    [("a.txt".into(), b"one\n".into()), ("data/deep/b.txt".into(), b"two\n".into())]
}

fn shell(cell: &mut Cell, script: &str) -> (Ending, String) {
    let execution = run(cell, &["/bin/sh", "-c", script], None).unwrap();
    (execution.ending, String::from_utf8(execution.stdout).unwrap())
}

#[test]
fn every_run_gets_fresh_writable_copies() {
    let folder = tempfile::tempdir().unwrap();
    let script = "set -e; ls; echo more >>a.txt; cat a.txt data/deep/b.txt; echo new >data/deep/b.txt; mv data moved";
    for (level, mut cell) in cells_of_both_runners(with_files(folder.path(), small_files())) {
        for _ in 0..2 {
            assert_eq!(
                shell(&mut cell, script),
                (Ending::Exited(0), "a.txt\ndata\none\nmore\ntwo\n".into()),
                "{level:?}"
            );
        }
    }
}

#[test]
fn the_largest_files_are_links_through_which_no_change_lasts() {
    let folder = tempfile::tempdir().unwrap();
    let size = MOST_COPIED_BYTES as usize + 1;
    let many = (0..MOST_COPIES + 2).map(|number| (format!("many/{number}"), vec![b'x'; number]));
    let confinement = with_files(folder.path(), many.chain([("large".into(), vec![b'x'; size])]));
    let script = "find . -type l | sort; wc -c <large; echo more >>large; true";
    let expected = format!("./large\n./many/{MOST_COPIES}\n./many/{}\n{size}\n", MOST_COPIES + 1);
    for (level, mut cell) in cells_of_both_runners(confinement) {
        for _ in 0..2 {
            assert_eq!(shell(&mut cell, script), (Ending::Exited(0), expected.clone()), "{level:?}");
        }
    }
}

#[test]
fn they_leave_the_whole_scratch_limit_to_the_program() {
    let folder = tempfile::tempdir().unwrap();
    let many = (0..300).map(|number| (format!("data/{number}"), vec![b'x'; 5000]));
    let mut confinement = with_files(folder.path(), many);
    confinement.limits.scratch = 4096;
    let create = |count| format!("seq {count} | xargs touch");
    for (level, mut cell) in cells(confinement, &Cancel::default()) {
        for (script, ending) in [
            ("head -c 4096 /dev/zero >>data/0".into(), Ending::Exited(0)),
            ("head -c 4097 /dev/zero >new".into(), Ending::Stopped(Breach::Scratch)),
            (create(MOST_SCRATCH_FILES), Ending::Exited(0)),
            (create(MOST_SCRATCH_FILES + 1), Ending::Stopped(Breach::ScratchFiles)),
        ] {
            assert_eq!(shell(&mut cell, &script).0, ending, "{level:?}: {script}");
        }
    }
}

#[test]
fn a_run_that_could_not_start_leaves_none_behind() {
    let folder = tempfile::tempdir().unwrap();
    let confinement = with_files(folder.path(), [("large".into(), vec![0; MOST_COPIED_BYTES as usize + 1])]);
    let not_a_program = confinement.working_files[0].1.to_str().unwrap().to_owned();
    for (level, mut cell) in cells_of_both_runners(confinement) {
        assert!(matches!(run(&mut cell, &[&not_a_program], None).unwrap().ending, Ending::NotExecutable(_)));
        assert_eq!(shell(&mut cell, "ls"), (Ending::Exited(0), "large\n".into()), "{level:?}");
    }
}

#[test]
fn a_name_that_leaves_the_folder_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["../a", "/a", "a/../../b", ""] {
        let confinement = with_files(&tempfile::tempdir_in(&folder).unwrap().keep(), [(name.into(), Vec::new())]);
        let error = WorkingFiles::plan(&confinement.working_files).unwrap_err();
        assert!(error.to_string().contains("outside the working folder"), "{name}");
    }
}

#[test]
fn a_warm_start_gets_them_too() {
    const PYTHON: &str = "/usr/bin/python3";
    if !Path::new(PYTHON).exists() {
        assert!(std::env::var_os("CI").is_none(), "{PYTHON} is not installed");
        return writeln!(io::stderr(), "skipped a warm start: {PYTHON} is not installed").unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    let confinement = Confinement { children: false, ..with_files(folder.path(), small_files()) };
    let program = folder.path().join("main.py");
    let source = "import gc\nwith open('a.txt', 'a') as file: file.write('more')\n\
                  print(open('a.txt').read(), gc.get_freeze_count() > 1000)";
    fs::write(&program, source).unwrap();
    fs::write(folder.path().join("sitecustomize.py"), include_str!("../../../language/drivers/warm.py")).unwrap();
    let preload = format!("{}:", folder.path().display());
    let warming = [("PYTHONPATH".to_owned(), folder.path().into()), ("ADJUDGE_PRELOAD".to_owned(), preload.into())];
    for (level, mut cell) in cells(confinement, &Cancel::default()) {
        cell.start_warm(&warming);
        for _ in 0..3 {
            let execution = run(&mut cell, &[PYTHON, "-B", "-s", program.to_str().unwrap()], None).unwrap();
            let output = String::from_utf8(execution.stdout).unwrap();
            assert!(output.starts_with("one\nmore "), "{level:?}: {output}");
            // Only a warm start freezes the collector. Before Linux 6.12 every start is cold.
            let is_warm = output.ends_with("True\n");
            assert!(is_warm || !level.has_landlock() || std::env::var_os("CI").is_none(), "{level:?} started cold");
        }
    }
}
