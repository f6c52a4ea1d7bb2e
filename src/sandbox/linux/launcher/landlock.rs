//! The Landlock ruleset that opens the granted files and nothing else.

use std::io;
use std::os::fd::{AsRawFd, IntoRawFd, OwnedFd};
use std::path::Path;

use landlock::{ABI, Access, AccessFs, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope};
use rustix::fs::{Mode, OFlags};

use super::checked;
use super::filter::Key;
use crate::sandbox::Level;
use crate::sandbox::native::Doing;
use crate::sandbox::native::view::Kind;
use crate::sandbox::native::wire::Setup;

/// The first ABI under which a file can move between folders, as compilers like to make it.
const ALLOWS_MOVES: i64 = 2;
/// The first ABI that guards against truncation by path.
pub const GUARDS_TRUNCATION: i64 = 3;
/// The first ABI that keeps signals inside.
pub const SCOPES_SIGNALS: i64 = 6;

/// The kernel's Landlock ABI, if it is of use at this level.
pub fn abi(level: Level) -> io::Result<i64> {
    const ASK_VERSION: u32 = 1;
    // SAFETY: with this flag the kernel reads no memory.
    let abi = checked(unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_VERSION) });
    match abi.doing("asking for Landlock")? {
        ..ALLOWS_MOVES if level.has_namespaces() => Err(io::Error::other("this kernel's Landlock is too old")),
        abi => Ok(abi),
    }
}

pub fn ruleset(setup: &Setup, scratch: &Path) -> io::Result<OwnedFd> {
    let ruleset = build(setup, scratch).doing("making Landlock rules")?;
    ruleset.ok_or_else(|| io::Error::other("Landlock would not be enforced"))
}

/// Adds the caller's own `/proc/self/maps`, from which the C library learns where the stack is. The rule stays in the
/// set for later programs, and gives them nothing: it is about this one process, which has ended by then.
pub fn allow_own_maps(ruleset: &OwnedFd, key: Key) -> io::Result<()> {
    const PATH_BENEATH: usize = 1;
    #[repr(C, packed)]
    struct Rule {
        access: u64,
        file: i32,
    }
    // It stays open, or else the kernel might drop the file and make a new one that the rule does not know.
    let file = rustix::fs::open(c"/proc/self/maps", OFlags::PATH, Mode::empty())?.into_raw_fd();
    let rule = Rule { access: AccessFs::ReadFile as u64, file };
    let arguments = [ruleset.as_raw_fd() as usize, PATH_BENEATH, &raw const rule as usize, 0];
    // SAFETY: the kernel only reads the rule, which has the layout of `landlock_path_beneath_attr`.
    unsafe { key.call(libc::SYS_landlock_add_rule, arguments) }.map(drop)
}

fn build(setup: &Setup, scratch: &Path) -> Result<Option<OwnedFd>, Box<dyn std::error::Error>> {
    // Rights that this kernel lacks are left out, and the seccomp filter makes up for them.
    let all = AccessFs::from_all(ABI::V6);
    let mut ruleset = Ruleset::default().handle_access(all)?.scope(Scope::from_all(ABI::V6))?.create()?;
    // Sanitizers read their own process's entries, whose number is not known yet.
    let facts: &[_] = match setup.level.has_namespaces() || setup.limits.sanitizers {
        true => &[("/proc", Kind::Folder)],
        false => &[("/proc/cpuinfo", Kind::File), ("/proc/meminfo", Kind::File)],
    };
    let facts = facts.iter().map(|&(path, kind)| (Path::new(path), kind)).filter(|(path, _)| path.exists());
    for (path, kind) in setup.view.grants().chain(facts).chain([(scratch, Kind::WritableFolder)]) {
        let access = match kind {
            Kind::File => AccessFs::ReadFile | AccessFs::Execute,
            Kind::Device => AccessFs::ReadFile | AccessFs::WriteFile,
            Kind::Folder => AccessFs::from_read(ABI::V6),
            Kind::WritableFolder => all,
        };
        ruleset = ruleset.add_rule(PathBeneath::new(PathFd::new(path)?, access))?;
    }
    Ok(ruleset.into())
}
