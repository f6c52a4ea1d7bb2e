//! The programs and checktestdata scripts under a package's `input_validators`.

use std::path::Path;
use std::time::Duration;

use super::listing::may_be_program;
use super::listing::{file_name, listing};
use super::loader::Loader;
use super::python_2::{PYTHON_2, is_python_2};
use crate::model::{CHECKTESTDATA, Helper, Problem, Program, Protocol, StatedLimits};
use crate::problem::paths;
use crate::{files, submission};

/// A package's validation limits are for its output validators only.
const TIME: Duration = Duration::from_secs(60);

impl Loader<'_> {
    /// Gives the problem the input validators that can be run, and returns their names.
    pub fn validators(&mut self, problem: &mut Problem) -> Vec<String> {
        let is_validator = |path: &Path| match path.is_dir() {
            true => !listing(path).is_empty(),
            false => may_be_program(path),
        };
        let folders = ["input_validators", "input_format_validators"].map(|name| self.home.join(name));
        let mut names = Vec::new();
        for path in folders.iter().flat_map(|folder| listing(folder)).filter(|path| is_validator(path)) {
            match self.validator(&path) {
                Ok(program) => {
                    let limits = StatedLimits { time: Some(TIME), ..StatedLimits::default() };
                    problem.validators.push(Helper {
                        program,
                        protocol: Protocol::Kattis,
                        arguments: Vec::new(),
                        limits,
                    });
                    names.push(file_name(&path));
                }
                Err(cause) => {
                    self.package.lacks_a_validator = true;
                    self.package.unchecked.push(format!("{} is not run: {cause}", files::name_below(self.home, &path)));
                }
            }
        }
        names
    }

    /// The error says why it is not run.
    fn validator(&mut self, path: &Path) -> Result<Program, String> {
        if paths::has_extension(path, &["viva"]) {
            return Err("VIVA scripts are not supported".into());
        }
        let mut program = self.program(path).ok_or("it cannot be read")?;
        let work = submission::work_of(&program, &Problem::default(), &self.languages.catalog);
        if is_python_2(&program, work.candidates().first()) {
            program.language = Some(PYTHON_2.into());
        }
        let language = program.language.clone().or_else(|| self.languages.identify(&program));
        // Few machines have these two, and the package's other validators are still of use.
        match language.ok_or("it is in no known language")?.as_str() {
            language @ (CHECKTESTDATA | PYTHON_2) => self.languages.lack(language).map_or(Ok(program), Err),
            _ => Ok(program),
        }
    }
}
