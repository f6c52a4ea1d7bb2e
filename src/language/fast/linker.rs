//! A faster linker, where one is installed.

use std::ffi::OsString;

use crate::language::recipe::Recipe;

/// Whoever gives one of these has the default linker in mind, or has chosen another.
const LINKER_SETTINGS: [&str; 6] = ["-fuse-ld", "-flto", "-static", "-fsanitize", "-Wl,", "-Xlinker"];

impl Recipe {
    /// Arguments for GCC or Clang, or none to leave the choice to them.
    pub(super) fn linker_arguments(&self) -> Vec<OsString> {
        let mut words = self.spec.build.words().iter().chain(&self.flags);
        if words.any(|word| LINKER_SETTINGS.iter().any(|setting| word.starts_with(setting))) {
            return Vec::new();
        }
        let is_installed =
            |name: &&String| which::which_in(format!("ld.{name}"), Some(self.search_path()), "/").is_ok();
        let Some(linker) = self.spec.linkers.iter().find(is_installed) else { return Vec::new() };
        // Linkers word their warnings differently, as of `gets`, so a link that has any is left to the default one.
        let mut arguments = vec![format!("-fuse-ld={linker}").into(), "-Wl,--fatal-warnings".into(), "-pipe".into()];
        // The plugin serves only link-time optimisation.
        arguments.extend(self.is_gcc().then(|| "-fno-use-linker-plugin".into()));
        arguments
    }

    pub(super) fn is_gcc(&self) -> bool {
        self.toolchain.identity.contains("Free Software Foundation")
    }
}
