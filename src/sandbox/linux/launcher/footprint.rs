//! Keeps the launcher small, because the kernel reports no program as smaller than the launcher has ever been.

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::io::Write;

/// The most code that touching one page brings in, at first. A forked child touches few pages before its `execve`,
/// though more in a debug build.
const COARSE_SLICE: u64 = if cfg!(debug_assertions) { 64 << 10 } else { 256 << 10 };
/// The same once the launcher itself is to be small. With 32 KiB, the code for a case's files takes a release build's
/// launcher past [`is_small`].
const FINE_SLICE: u64 = 16 << 10;
/// Cutting finely takes some milliseconds, which is about what this many forks cost.
const RUNS_THAT_PAY: usize = 32;

/// The launcher's share of its executable.
pub struct Footprint {
    /// The kernel's record of this process's peak memory, where it offers one.
    peak: Option<File>,
    runs: usize,
}

impl Footprint {
    /// To be called while /proc is still writable.
    pub fn open() -> Self {
        Self { peak: File::options().write(true).open("/proc/self/clear_refs").ok(), runs: 0 }
    }

    pub fn before_run(&mut self) {
        const RESET_PEAK: &[u8] = b"5";
        let slice = match self.runs {
            0 => Some(COARSE_SLICE),
            // A debug build's launcher never gets small, and every further mapping would slow its forks.
            RUNS_THAT_PAY if !cfg!(debug_assertions) => Some(FINE_SLICE),
            _ => None,
        };
        self.runs += 1;
        let Some((mut slice, peak)) = slice.zip(self.peak.as_mut()) else { return };
        // SAFETY: the callback only reads the number, which outlives the call.
        unsafe { libc::dl_iterate_phdr(Some(release_code), (&raw mut slice).cast()) };
        // At worst the launcher stays large, and forks.
        let _ = peak.write_all(RESET_PEAK);
    }
}

/// Whether a child may start in the launcher's memory, which is quicker than a fork but counts as its own.
///
/// Code is most of a launcher: each page that it runs brings its neighbours in, and in a debug build those pages are
/// far apart. A fork takes none of them along.
pub fn is_small() -> bool {
    // An idle program is to be reported as under 4 MiB. A release build's launcher takes 2 to 2.8.
    const TOLERATED_KIB: libc::c_long = 3400;
    // SAFETY: rusage is plain integers, and the call writes only to it.
    unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage) == 0 && usage.ru_maxrss <= TOLERATED_KIB
    }
}

/// Lets go of the code that has been touched so far. `data` points to the size of a slice.
unsafe extern "C" fn release_code(object: *mut libc::dl_phdr_info, _size: usize, data: *mut c_void) -> c_int {
    // SAFETY: it is the number that `before_run` passed.
    let size = unsafe { *data.cast::<u64>() };
    // SAFETY: the loader passes a live description, with that many program headers.
    let (base, segments) = unsafe {
        let object = &*object;
        (object.dlpi_addr, std::slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into()))
    };
    let page = rustix::param::page_size() as u64;
    for segment in segments.iter().filter(|it| it.p_type == libc::PT_LOAD && it.p_flags & libc::PF_W == 0) {
        let start = base.wrapping_add(segment.p_vaddr);
        let (first, last) = (start.next_multiple_of(page), (start + segment.p_memsz) / page * page);
        for advice in [libc::MADV_DONTNEED, libc::MADV_NORMAL] {
            // SAFETY: these whole pages were never written, so they come back from the file unchanged when next used.
            unsafe { libc::madvise(first as *mut c_void, last.saturating_sub(first) as usize, advice) };
        }
        // Touching one page can bring in a 2 MiB block of the page cache, but never more than its own mapping. Giving
        // every other slice different advice cuts the mapping up.
        for slice in (first.next_multiple_of(size)..last.saturating_sub(size)).step_by(2 * size as usize) {
            // SAFETY: this advice changes no contents.
            unsafe { libc::madvise(slice as *mut c_void, size as usize, libc::MADV_RANDOM) };
        }
    }
    0
}
