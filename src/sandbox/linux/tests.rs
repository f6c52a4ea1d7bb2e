//! What only a caller of [`Cell`] can see. These also show that a test executable can be a launcher.

mod working_files;

use std::fs;
use std::io::{Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use super::*;
use crate::ErrorKind;
use crate::model::Execution;
use crate::model::units::MIB;
use crate::sandbox::{Cell, Command, Mode, Sandbox, Stdout};

/// A cell at each level that this machine has. In CI it must have them all.
fn cells(confinement: Confinement, cancel: &Cancel) -> Vec<(Level, Cell)> {
    let mut sandbox = Sandbox::open(Mode::Off, Vec::new(), cancel.clone()).unwrap();
    let limits = Limits { wall: Some(Duration::from_secs(30)), ..confinement.limits };
    let cell = |level: Level| {
        if let Err(cause) = sandbox.host.try_level(level) {
            assert!(std::env::var_os("CI").is_none(), "{level:?}: {cause}");
            writeln!(io::stderr(), "skipped level {level:?}: {cause}").unwrap();
            return None;
        }
        sandbox.found.level = Some(level);
        Some((level, sandbox.cell(Confinement { limits, ..confinement.clone() }).unwrap()))
    };
    [Level::Full, Level::Namespaces, Level::Landlock, Level::Seccomp, Level::Off].into_iter().filter_map(cell).collect()
}

/// The same, and one of the portable runner.
fn cells_of_both_runners(confinement: Confinement) -> Vec<(Level, Cell)> {
    let mut sandbox = Sandbox::open(Mode::Off, Vec::new(), Cancel::default()).unwrap();
    sandbox.found.level = None;
    let portable = (Level::Off, sandbox.cell(confinement.clone()).unwrap());
    cells(confinement, &Cancel::default()).into_iter().chain([portable]).collect()
}

fn run(cell: &mut Cell, argv: &[&str], folder: Option<&Path>) -> Result<Execution> {
    let argv: Vec<_> = argv.iter().map(Into::into).collect();
    cell.run(Command { folder, ..Command::new(&argv, &[], b"7\n") })
}

#[test]
fn a_small_program_is_reported_small_however_large_the_grader() {
    let ballast = std::hint::black_box(vec![1u8; 64 << 20]);
    for (level, mut cell) in cells(Confinement::default(), &Cancel::default()) {
        let execution = run(&mut cell, &["/bin/sh", "-c", "read n </dev/stdin; echo $n >/dev/stdout"], None).unwrap();
        assert_eq!((execution.ending, &execution.stdout[..]), (Ending::Exited(0), &b"7\n"[..]), "{level:?}");
        assert!((1..4 * MIB).contains(&execution.memory), "{level:?}: {}", execution.memory);
    }
    drop(ballast);
}

#[test]
fn given_pipes_carry_a_conversation_and_close_with_the_run() {
    for (level, mut cell) in cells(Confinement::default(), &Cancel::default()) {
        let ((stdin, mut questions), (mut answers, stdout)) = (io::pipe().unwrap(), io::pipe().unwrap());
        let peer = std::thread::spawn(move || {
            let mut heard = vec![0; 4];
            answers.read_exact(&mut heard).unwrap();
            questions.write_all(b"41\n").unwrap();
            answers.read_to_end(&mut heard).unwrap();
            heard
        });
        let argv = ["/bin/sh", "-c", "echo who >/dev/stdout; read n </dev/stdin; echo $((n + 1))"].map(Into::into);
        let command =
            Command { stdin: Stdin::Pipe(stdin), stdout: Stdout::Pipe(stdout), ..Command::new(&argv, &[], b"") };
        assert!(cell.run(command).unwrap().succeeded(), "{level:?}");
        assert_eq!(peer.join().unwrap(), b"who\n42\n", "{level:?}");
    }
}

#[test]
fn an_interruption_ends_the_run() {
    let cancel = Cancel::default();
    std::thread::scope(|scope| {
        for (_, mut cell) in cells(Confinement::default(), &cancel) {
            let (mut output, stdout) = io::pipe().unwrap();
            scope.spawn(move || {
                let argv = ["/bin/sh", "-c", "echo; exec sleep 20"].map(Into::into);
                let stdin = Stdin::Bytes(b"");
                let result = cell.run(Command { stdin, stdout: Stdout::Pipe(stdout), ..Command::new(&argv, &[], b"") });
                assert_eq!(result.unwrap_err().kind(), ErrorKind::Interrupted);
            });
            output.read_exact(&mut [0]).unwrap();
        }
        cancel.request();
    });
}

#[test]
fn build_tools_change_attributes_only_inside_their_folder() {
    let [inside, outside] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let guarded = outside.path().join("guarded");
    let (readable, writable) = (vec![outside.path().into()], vec![inside.path().into()]);
    for (level, mut cell) in
        cells(Confinement { readable, writable, children: true, ..Confinement::default() }, &Cancel::default())
    {
        fs::write(&guarded, "text").unwrap();
        fs::set_permissions(&guarded, fs::Permissions::from_mode(0o644)).unwrap();
        let script = r#"ln -sf "$0" link; chmod 600 link "$0"; touch -d @5 link "$0"; truncate -s 1 link
            set -e; mkdir -p deep; echo text >deep/made; chmod 750 deep/made; truncate -s 2 deep/made
            touch -d @5 deep/made; flock deep/made true; chmod 0 deep"#;
        let build = run(&mut cell, &["/bin/sh", "-c", script, guarded.to_str().unwrap()], Some(inside.path())).unwrap();
        assert!(build.succeeded(), "{level:?}: {}", text::printable(&build.stderr));

        let facts = |path: &Path| fs::metadata(path).map(|it| (it.mode() & 0o777, it.mtime() == 5, it.len())).unwrap();
        assert_eq!(facts(&inside.path().join("deep")).0, 0o700, "{level:?}");
        assert_eq!(facts(&inside.path().join("deep/made")), (0o750, true, 2), "{level:?}");
        assert_eq!(facts(&guarded) == (0o644, false, 4), level.protects_files(), "{level:?}");
        fs::remove_dir_all(inside.path().join("deep")).unwrap();
    }
}

#[test]
fn a_bad_file_is_the_program_s_fault_and_a_missing_one_is_the_judge_s() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| format!("{}/{name}", folder.path().display());
    for (name, contents) in [("noise", "\0\x01\x02"), ("orphan", "#!/no/such/interpreter\n")] {
        fs::write(path(name), contents).unwrap();
        fs::set_permissions(path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let confinement = Confinement { readable: vec![folder.path().into()], ..Confinement::default() };
    for (level, mut cell) in cells(confinement, &Cancel::default()) {
        assert_eq!(run(&mut cell, &[&path("missing")], None).unwrap_err().kind(), ErrorKind::Judge, "{level:?}");
        for name in ["noise", "orphan"] {
            let ending = run(&mut cell, &[&path(name)], None).unwrap().ending;
            assert!(matches!(ending, Ending::NotExecutable(_)), "{level:?}: {name}: {ending:?}");
        }
    }
}

#[test]
fn an_executable_that_is_still_open_for_writing_is_waited_for() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("true");
    fs::copy("/bin/true", &path).unwrap();
    let confinement = Confinement { readable: vec![folder.path().into()], ..Confinement::default() };
    for (level, mut cell) in cells(confinement, &Cancel::default()) {
        let writer = fs::File::options().append(true).open(&path).unwrap();
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(30));
            drop(writer);
        });
        assert!(run(&mut cell, &[path.to_str().unwrap()], None).unwrap().succeeded(), "{level:?}");
    }
}
