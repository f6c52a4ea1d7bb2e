//! Reads how much memory an executable declares.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;

/// The size of the writable segments, which hold the global arrays, of a 64-bit little-endian ELF file.
pub fn writable_bytes(path: &Path) -> Option<u64> {
    const LOADED: u64 = 1;
    const WRITABLE: u64 = 2;
    let file = File::open(path).ok()?;
    let field = |offset: u64, size: usize| {
        let mut bytes = [0; 8];
        file.read_exact_at(&mut bytes[..size], offset).ok().map(|()| u64::from_le_bytes(bytes))
    };
    if field(0, 6)?.to_le_bytes() != *b"\x7fELF\x02\x01\0\0" {
        return None;
    }
    let (table, stride, count) = (field(32, 8)?, field(54, 2)?, field(56, 2)?);
    (0..count).try_fold(0u64, |total, index| {
        let entry = table.checked_add(index * stride)?;
        let counts = field(entry, 4)? == LOADED && field(entry + 4, 4)? & WRITABLE != 0;
        Some(if counts { total.saturating_add(field(entry + 40, 8)?) } else { total })
    })
}
