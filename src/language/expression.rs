//! Builds a Python program so that a driver evaluates each case's expression in it.

use super::driver::DRIVER;
use super::{BuildError, Languages, Recipe};
use crate::model::{Candidate, Entry, Rules};

impl Languages {
    pub fn expression_recipe(&self, candidate: &Candidate, rules: &Rules) -> Result<Recipe, BuildError> {
        let file = candidate.entry.file().to_owned();
        let candidate = Candidate { entry: Entry::Library { file: file.clone() }, ..candidate.clone() };
        let mut recipe = self.recipe(&candidate, &Rules { signature: None, ..rules.clone() })?;
        let layout = &mut recipe.layout;
        // In a folder of their own, so that a student's `math.py` cannot stand in for what they import.
        let [entry, driver] = ["expression", "driver"].map(|name| format!("{DRIVER}/{name}.py"));
        layout.write(&entry, include_str!("drivers/expression.py"));
        layout.write(&driver, include_str!("drivers/driver.py"));
        layout.attempts[0].push(driver);
        layout.entry = entry;
        layout.arguments = vec![file, if rules.needs_own_imports { "own" } else { "usual" }.to_owned()];
        layout.imports.extend(["__future__", "ast", "importlib.machinery", "types"].map(str::to_owned));
        Ok(recipe)
    }
}
