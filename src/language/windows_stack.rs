//! Gives a program that was built on Windows a stack as deep as it has on Linux.
//!
//! Windows takes the size of the stack from the executable, where linkers put 1 or 2 MiB. Each linker has another flag
//! for it, and a Makefile would pass on none, so the size is changed in the finished file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

/// The default memory limit. It is only reserved, and a 32-bit program can still start a few threads.
const STACK: u32 = 256 << 20;
/// Where a file holds the offset of its PE header.
const HEADER_OFFSET: u64 = 0x3C;
/// From the end of that header's signature to `SizeOfStackReserve`, in both 32-bit and 64-bit files.
const TO_STACK_SIZE: i64 = 20 + 72;

/// Changes the program in the folder `out`, if the build made one.
pub fn enlarge(out: &Path) -> io::Result<()> {
    let Some(path) = ["program.exe", "program"].map(|name| out.join(name)).into_iter().find(|it| it.is_file()) else {
        return Ok(());
    };
    let mut file = File::options().read(true).write(true).open(path)?;
    let mut read_at = |offset: u64| {
        let mut bytes = [0; 4];
        file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(&mut bytes)).ok().map(|()| bytes)
    };
    let signature = read_at(HEADER_OFFSET).and_then(|offset| read_at(u32::from_le_bytes(offset).into()));
    if signature == Some(*b"PE\0\0") {
        file.seek(SeekFrom::Current(TO_STACK_SIZE))?;
        file.write_all(&STACK.to_le_bytes())?;
    }
    Ok(())
}
