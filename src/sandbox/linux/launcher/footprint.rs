//! Keeps the launcher small, because the kernel reports no program as smaller than the launcher has ever been.

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::io::Write;

/// The most code that touching one page brings in. With 32 KiB, the code for a case's files takes a release build's
/// launcher past [`is_small`]. A debug build forks in any case, and each slice makes a fork slower.
const SLICE: u64 = if cfg!(debug_assertions) { 32 << 10 } else { 16 << 10 };

/// The kernel's record of this process's peak memory, where it offers one.
pub struct Peak(Option<File>);

impl Peak {
    /// To be called while /proc is still writable.
    pub fn open() -> Self {
        Self(File::options().write(true).open("/proc/self/clear_refs").ok())
    }

    /// Lets go of the code that the set-up touched, and starts the record afresh.
    pub fn reset(self) {
        const RESET_PEAK: &[u8] = b"5";
        if let Some(mut record) = self.0 {
            // SAFETY: the callback ignores its data pointer.
            unsafe { libc::dl_iterate_phdr(Some(release_code), std::ptr::null_mut()) };
            // At worst the launcher stays large, and forks.
            let _ = record.write_all(RESET_PEAK);
        }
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

unsafe extern "C" fn release_code(object: *mut libc::dl_phdr_info, _size: usize, _data: *mut c_void) -> c_int {
    // SAFETY: the loader passes a live description, with that many program headers.
    let (base, segments) = unsafe {
        let object = &*object;
        (object.dlpi_addr, std::slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into()))
    };
    let page = rustix::param::page_size() as u64;
    for segment in segments.iter().filter(|it| it.p_type == libc::PT_LOAD && it.p_flags & libc::PF_W == 0) {
        let start = base.wrapping_add(segment.p_vaddr);
        let (first, last) = (start.next_multiple_of(page), (start + segment.p_memsz) / page * page);
        // SAFETY: these whole pages were never written, so they come back from the file unchanged when next used.
        unsafe { libc::madvise(first as *mut c_void, last.saturating_sub(first) as usize, libc::MADV_DONTNEED) };
        // Touching one page can bring in a 2 MiB block of the page cache, but never more than its own mapping. Giving
        // every other slice different advice cuts the mapping up.
        for slice in (first.next_multiple_of(SLICE)..last.saturating_sub(SLICE)).step_by(2 * SLICE as usize) {
            // SAFETY: this advice changes no contents.
            unsafe { libc::madvise(slice as *mut c_void, SLICE as usize, libc::MADV_RANDOM) };
        }
    }
    0
}
