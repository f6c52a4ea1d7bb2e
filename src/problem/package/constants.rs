//! A package's `constants`, which stand as `{{name}}` in its programs and group files.

use crate::error::{Error, Result};
use crate::files;
use crate::model::Program;
use crate::source::LARGEST_SOURCE;
use crate::work_folder::WorkFolder;
use crate::yaml::{Node, Reader};

/// Each placeholder with its braces, and its value.
#[derive(Debug, Default)]
pub struct Constants(Vec<(String, String)>);

impl Constants {
    pub fn read(reader: &mut Reader<'_>, map: &Node) -> Self {
        if !map.is_map() {
            reader.warn(map, format!("`constants` has no effect: it should be a map, not {}", map.shape()));
        }
        let mut all = Vec::new();
        for entry in map.pairs() {
            let main = entry.value.get("value").unwrap_or(&entry.value);
            let variants = entry.value.pairs().map(|variant| (format!(".{}", variant.key), &variant.value));
            for (suffix, node) in [(String::new(), main), (".value".into(), main)].into_iter().chain(variants) {
                let value = reader.scalar(node, "a constant");
                all.extend(value.map(|value| (format!("{{{{{}{suffix}}}}}", entry.key), value.to_owned())));
            }
        }
        Self(all)
    }

    /// One pass, so that a value is never searched for placeholders itself.
    pub fn replace(&self, bytes: Vec<u8>) -> Vec<u8> {
        let (mut filled, mut copied) = (Vec::new(), 0);
        for at in memchr::memchr_iter(b'{', &bytes) {
            let found = self.0.iter().find(|(placeholder, _)| bytes[at..].starts_with(placeholder.as_bytes()));
            if let Some((placeholder, value)) = found.filter(|_| at >= copied) {
                filled.extend_from_slice(&bytes[copied..at]);
                filled.extend_from_slice(value.as_bytes());
                copied = at + placeholder.len();
            }
        }
        filled.extend_from_slice(&bytes[copied..]);
        filled
    }

    /// The program with a filled-in copy in place of each file that has a placeholder.
    pub fn fill(&self, mut program: Program, work: &WorkFolder) -> Result<Program> {
        for file in program.files.iter_mut().filter(|_| !self.0.is_empty()) {
            let Ok(bytes) = files::read(&file.path, LARGEST_SOURCE) else { continue };
            let filled = self.replace(bytes.clone());
            if filled != bytes {
                file.path = work.lasting_subfolder()?.join("filled");
                std::fs::write(&file.path, filled).map_err(|cause| Error::unwritable(&file.path, cause))?;
            }
        }
        Ok(program)
    }
}
