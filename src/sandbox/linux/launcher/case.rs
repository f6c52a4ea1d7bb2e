//! The launcher's side of a case that has arguments, files or typed input.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::os::fd::OwnedFd;

use super::Launcher;
use crate::model::NoFile;
use crate::sandbox::case_files;
use crate::sandbox::native::Doing;
use crate::sandbox::native::wire::{self, CaseLayout, Wire};

#[derive(Default)]
pub struct Case {
    pub layout: CaseLayout,
    /// Its arguments, and then the contents of each of its files.
    pub attachment: Option<File>,
}

impl Case {
    /// Takes the attachment, if there is one, from the end of the open files that came with the request.
    pub fn new(layout: CaseLayout, open_files: &mut Vec<OwnedFd>) -> Self {
        let attachment = if layout.has_attachment() { open_files.pop().map(File::from) } else { None };
        Self { layout, attachment }
    }

    /// Fills the empty scratch folder with the program's data files, and the case's over them.
    pub fn place_files(&self, launcher: &Launcher) -> io::Result<()> {
        let scratch = &launcher.scratch;
        launcher.setup.working_files.place_in(scratch.path()).doing("placing the program's data files")?;
        let Some(mut attachment) = self.attachment.as_ref() else { return Ok(()) };
        attachment.seek(SeekFrom::Start(self.layout.argument_bytes))?;
        for (name, size) in &self.layout.files {
            case_files::place(scratch.path(), name, attachment.take(*size), |path| scratch.remove_file(path))
                .doing(format_args!("placing the case's file `{name}`"))?;
        }
        Ok(())
    }

    /// Sends each file that the case asks for, piece by piece. Gives its size, or why it was not sent.
    pub fn send_files(
        &self,
        launcher: &Launcher,
        wire: &mut Wire,
        buffer: &mut [u8],
    ) -> io::Result<Vec<Result<u64, NoFile>>> {
        let mut room = launcher.scratch.most_bytes;
        let mut send = |mut file: File| {
            let mut size = 0;
            while let length @ 1.. = file.read(buffer)? {
                wire.queue(wire::FILE, &buffer[..length]);
                size += length as u64;
                if wire.queued() >= buffer.len() {
                    wire.flush(&[])?;
                }
            }
            Ok(Ok(size))
        };
        let opened =
            self.layout.collect.iter().map(|name| case_files::open_left(launcher.scratch.path(), name, &mut room));
        opened.map(|file| file.map_or_else(|cause| Ok(Err(cause)), &mut send)).collect()
    }
}
