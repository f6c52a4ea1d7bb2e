//! Keeps the launcher small, because the kernel reports no program as smaller than the launcher has ever been.

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::os::fd::AsRawFd;

/// The kernel's record of this process's peak memory, where it offers one.
pub struct Peak(Option<File>);

impl Peak {
    /// To be called while /proc is still writable.
    pub fn open() -> Self {
        Self(File::options().write(true).open("/proc/self/clear_refs").ok())
    }

    /// If the record is high, lets go of all code and starts it afresh. Code is most of a launcher: each page that it
    /// runs brings its neighbours in, and in a debug build those pages are far apart.
    pub fn keep_low(&self) {
        const TOLERATED_KIB: libc::c_long = 2560;
        const RESET_PEAK: &[u8] = b"5";
        let Some(record) = self.0.as_ref().map(AsRawFd::as_raw_fd) else { return };
        // SAFETY: rusage is plain integers, the callback ignores its data pointer, and the write is of a constant.
        unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            libc::getrusage(libc::RUSAGE_SELF, &mut usage);
            if usage.ru_maxrss > TOLERATED_KIB {
                libc::dl_iterate_phdr(Some(release_code), std::ptr::null_mut());
                libc::write(record, RESET_PEAK.as_ptr().cast(), RESET_PEAK.len());
            }
        }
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
    }
    0
}
