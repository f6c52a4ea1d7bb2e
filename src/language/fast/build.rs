//! The one try at a build that comes before the plain ones.

use std::path::Path;
use std::time::Duration;

use crate::language::recipe::Recipe;
use crate::model::Limits;
use crate::sandbox::{Confinement, Sandbox};

/// A build that takes longer gains little here, and one that exceeds its limit would otherwise do so twice.
const LONGEST_TRY: Duration = Duration::from_secs(10);

impl Recipe {
    /// Whether the program has been built into `into`. `store` keeps what builds share.
    pub(in crate::language) fn built_quickly(&self, sandbox: &Sandbox, into: &Path, store: &Path) -> bool {
        if self.project.is_some() || !self.steps.is_empty() || !self.sanitizers.is_empty() {
            return false;
        }
        let time = self.limits().time.min(LONGEST_TRY);
        let limits = Limits { time, wall: Some(time * 3), ..self.limits() };
        match self.spec.shared_compiler {
            true => self.built_by_shared_compiler(sandbox, into, limits),
            false => self.built_with_header_or_linker(sandbox, into, store, limits),
        }
    }

    fn built_with_header_or_linker(&self, sandbox: &Sandbox, into: &Path, store: &Path, limits: Limits) -> bool {
        let (header, linker) = (self.precompiled_header(sandbox, store), self.linker_arguments());
        let Some(sources) = self.layout.attempts.first().filter(|_| header.is_some() || !linker.is_empty()) else {
            return false;
        };
        let mut confinement = Confinement { limits, ..self.compiler_confinement() };
        confinement.readable.extend(header.iter().map(|header| header.folder.clone()));
        let built = self.language.shared.cells.run(sandbox, confinement, into, |cell, folder| {
            let mut command = self.build_command(folder, sources, 0, self.can_warn());
            command.argv.extend(linker);
            header.inspect(|header| header.add_to(&mut command));
            command.run(cell, folder).map_err(std::io::Error::other)
        });
        built.inspect(|build| self.save_warnings(into, build)).is_ok_and(|build| build.succeeded())
    }
}
