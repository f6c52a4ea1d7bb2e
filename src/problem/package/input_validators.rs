//! The programs under a package's `input_validators`.

use super::listing::{file_name, listing};
use super::loader::Loader;
use crate::files;
use crate::model::{Helper, Problem, Protocol, StatedLimits};
use crate::problem::paths;
use std::time::Duration;

/// A package's validation limits are for its output validators only.
const TIME: Duration = Duration::from_secs(60);

impl Loader<'_> {
    /// Gives the problem the input validators that are programs, and returns their names.
    pub fn validators(&mut self, problem: &mut Problem) -> Vec<String> {
        let mut names = Vec::new();
        for path in
            ["input_validators", "input_format_validators"].iter().flat_map(|name| listing(&self.home.join(name)))
        {
            let shown = files::name_below(self.home, &path);
            if paths::has_extension(&path, &["ctd", "viva"]) {
                self.package.unchecked.push(format!("{shown} is not run: .ctd and .viva validators are not supported"));
            } else if !paths::has_extension(&path, &["h", "hpp", "md", "txt"])
                && (path.is_file() || !listing(&path).is_empty())
            {
                match self.program(&path).filter(|program| self.languages.identify(program).is_some()) {
                    Some(program) => {
                        let limits = StatedLimits { time: Some(TIME), ..StatedLimits::default() };
                        problem.validators.push(Helper {
                            program,
                            protocol: Protocol::Kattis,
                            arguments: Vec::new(),
                            limits,
                        });
                        names.push(file_name(&path));
                    }
                    None => self.package.unchecked.push(format!("{shown} is not run: it is in no known language")),
                }
            }
        }
        names
    }
}
