//! Whether a program was built with a sanitizer, by the symbols of its executables.

use std::path::Path;

use object::{Object, ObjectSymbol};
use walkdir::WalkDir;

use crate::model::units::GIB;
use crate::{files, names, source};

pub fn is_in(built: &Path) -> bool {
    let is_start = |symbol: object::Symbol| {
        symbol.name().is_ok_and(|name| names::among(name, "__asan_init __tsan_init __lsan_init __msan_init"))
    };
    let has_one = |path: &Path| {
        let bytes = files::read(path, GIB).unwrap_or_default();
        object::File::parse(&*bytes).is_ok_and(|file| file.dynamic_symbols().chain(file.symbols()).any(is_start))
    };
    let files = WalkDir::new(built).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let mut executables =
        files.filter(|it| source::head_of(it.path()).is_ok_and(|head| source::is_machine_code(&head)));
    executables.any(|entry| has_one(entry.path()))
}
