//! Notices that a file was saved, by looking at each again and again.
//!
//! A student has few files, so that costs little. Unlike a system's notifications, it works the same on every system,
//! on network drives and across WSL's mounts, and it cannot lose track of a file that an editor replaces.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, Metadata};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use walkdir::{DirEntry, WalkDir};

use crate::cli::inputs::full_path;
use crate::model::units::MIB;
use crate::{files, intake, names};

const SHORTEST_PAUSE: Duration = Duration::from_millis(200);
/// A pause is this many times as long as the look before it, so that many files or a slow drive keep no core busy.
const PAUSE_FACTOR: u32 = 50;
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
/// Some drives keep a file's time only to two seconds, so for this long after a save its contents are compared too.
const COARSEST_CLOCK: Duration = Duration::from_secs(3);
const MOST_BYTES_READ: u64 = MIB;

struct Seen {
    stamp: Stamp,
    /// When it was first seen with this stamp.
    since: Instant,
    /// Of its start. `None` for the command's own log, whose changes are no saves.
    digest: Option<blake3::Hash>,
}

type Stamp = (u64, Option<SystemTime>);

pub struct Saves {
    given: Vec<PathBuf>,
    further: BTreeSet<PathBuf>,
    /// Full paths of what the command itself writes.
    written: Vec<PathBuf>,
    log_mark: &'static str,
    seen: BTreeMap<PathBuf, Seen>,
    next_look: Instant,
}

impl Saves {
    /// Watches the files at and below `given`, but for those at and below `written` and those that hold `log_mark`.
    pub fn new(given: &[PathBuf], written: &[PathBuf], log_mark: &'static str) -> Self {
        let mut saves = Self {
            given: given.to_vec(),
            further: BTreeSet::new(),
            written: written.iter().map(|path| full_path(path)).collect(),
            log_mark,
            seen: BTreeMap::new(),
            next_look: Instant::now(),
        };
        saves.have_changed();
        saves
    }

    /// Watches these too, in place of those of an earlier call. That alone is no change.
    pub fn also_watch<'a>(&mut self, paths: impl Iterator<Item = &'a Path>) {
        let paths: BTreeSet<PathBuf> = paths.map(Path::to_owned).collect();
        for (path, facts) in self.files(paths.difference(&self.further)) {
            let seen = self.look_at(&path, &facts);
            self.seen.entry(path).or_insert(seen);
        }
        let kept: Vec<PathBuf> = self.given.iter().chain(&paths).map(|path| full_path(path)).collect();
        for dropped in self.further.difference(&paths).map(|path| full_path(path)) {
            self.seen.retain(|path, _| !path.starts_with(&dropped) || kept.iter().any(|root| path.starts_with(root)));
        }
        self.further = paths;
    }

    /// [`Self::have_changed`], if it is time to look again.
    pub fn have_changed_by_now(&mut self) -> bool {
        Instant::now() >= self.next_look && self.have_changed()
    }

    /// Whether a file was saved, added or removed since the last look.
    pub fn have_changed(&mut self) -> bool {
        let start = Instant::now();
        let found = self.files(self.given.iter().chain(&self.further));
        let now: BTreeMap<PathBuf, Seen> =
            found.into_iter().map(|(path, facts)| (path.clone(), self.look_at(&path, &facts))).collect();
        let before = std::mem::replace(&mut self.seen, now);
        let is_log = |path: &PathBuf| self.seen.get(path).or(before.get(path)).is_some_and(|it| it.digest.is_none());
        let state = |all: &BTreeMap<PathBuf, Seen>, path: &PathBuf| all.get(path).map(|it| (it.stamp, it.digest));
        let differs = |path: &PathBuf| !is_log(path) && state(&before, path) != state(&self.seen, path);
        let has_changed = before.keys().chain(self.seen.keys()).any(differs);
        self.next_look = Instant::now() + (start.elapsed() * PAUSE_FACTOR).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        has_changed
    }

    fn look_at(&self, path: &Path, facts: &Metadata) -> Seen {
        let stamp = (facts.len(), facts.modified().ok());
        let earlier = self.seen.get(path).filter(|seen| seen.stamp == stamp);
        if let Some(seen) = earlier.filter(|seen| seen.since.elapsed() > COARSEST_CLOCK) {
            return Seen { ..*seen };
        }
        let mut start = Vec::new();
        // What cannot be read now is for the run to report.
        let _ = File::open(path).and_then(|file| file.take(MOST_BYTES_READ).read_to_end(&mut start));
        let is_log = memchr::memmem::find(&start, self.log_mark.as_bytes()).is_some();
        let since = earlier.map_or_else(Instant::now, |seen| seen.since);
        Seen { stamp, since, digest: (!is_log).then(|| blake3::hash(&start)) }
    }

    /// The files at and below `roots`, by their full paths.
    fn files<'a>(&self, roots: impl Iterator<Item = &'a PathBuf>) -> Vec<(PathBuf, Metadata)> {
        let is_watched = |entry: &DirEntry| {
            entry.depth() == 0 || !is_passed_over(entry) && !self.written.iter().any(|path| path == entry.path())
        };
        let walk =
            |root: &PathBuf| WalkDir::new(full_path(root)).follow_links(true).into_iter().filter_entry(is_watched);
        let files = roots.flat_map(walk).flatten().filter(|entry| entry.file_type().is_file());
        files.filter_map(|entry| Some((entry.path().to_owned(), fs::metadata(entry.path()).ok()?))).collect()
    }
}

/// What editors write without a save, and tools' folders. Any other file may be one that the program reads.
fn is_passed_over(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    if entry.file_type().is_dir() {
        return files::is_litter(&name) || intake::is_tool_folder(&name);
    }
    // Vim tries whether it may write to a folder by making the file `4913`, and Emacs keeps unsaved text in `#name#`.
    files::is_litter(&name)
        || name == "4913"
        || name.starts_with(['#', '~'])
        || name.contains("___jb_")
        || names::among(&names::extension(&name), "swp swo swx crswap")
}
