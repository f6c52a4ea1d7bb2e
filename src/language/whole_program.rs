//! A function together with its driver, as the source of a whole program that another judge can build.

use super::Recipe;
use super::driver::DRIVER;
use super::file::{Content, File};
use crate::names;
use crate::source::Dialect;

/// Takes the place of [`DRIVER`], so that the program can be given a driver again without a clash of names.
const EXPORTED: &str = "exported_driver_";
const PYTHON_START: &str = r#"import sys

from exported_driver_.driver import main

# PyPy reserves memory for the whole depth at once, which the memory limit would not allow.
if sys.implementation.name == "pypy":
    set_limit = sys.setrecursionlimit
    sys.setrecursionlimit = lambda depth: set_limit(min(depth, 20_000))
sys.argv[1:] = [ARGUMENTS]
main()
"#;
const JAVA_START: &str = r#"public class Main {
    // The driver finds this class by its name. Naming it here has it compiled.
    static final Class<?> SOLUTION = CLASS.class;

    public static void main(String[] args) throws Throwable {
        exported_driver_.Driver.main(new String[] {ARGUMENTS});
    }
}
"#;

/// Each file's name and contents, and the name of the one at which it starts.
type WholeProgram = (Vec<(String, Vec<u8>)>, String);

impl Recipe {
    /// The teacher's files are left out. `None` where the driver needs more than a plain build gives.
    pub fn as_whole_program(&self) -> Option<WholeProgram> {
        let layout = &self.layout;
        let compiled = layout.attempts.first()?;
        let mut files: Vec<File> =
            layout.files.iter().filter(|it| !layout.provided.contains(&it.name)).cloned().collect();
        // All are names and types in ASCII, which these languages quote as JSON does.
        let quoted = layout.arguments.iter().map(|it| serde_json::json!(it).to_string()).collect::<Vec<_>>().join(", ");
        let (entry, text) = match self.spec.dialect {
            Dialect::C | Dialect::Cpp => {
                // The first unit holds the student's entry, and other judges compile every source that they see.
                let is_source = |name: &str| self.spec.extensions.iter().any(|it| name.ends_with(&format!(".{it}")));
                let unit = files.iter().find(|file| Some(&file.name) == compiled.first())?.text()?.to_owned();
                files.retain(|it| !it.name.contains(DRIVER) && (!is_source(&it.name) || compiled.contains(&it.name)));
                (format!("{}main.{}", names::folder(&layout.entry), self.spec.extensions.first()?), Some(unit))
            }
            Dialect::Rust => (layout.entry.clone(), None),
            Dialect::Python => {
                files.retain(|file| file.name != layout.entry);
                let start = PYTHON_START.replace("ARGUMENTS", &quoted);
                ("main.py".to_owned(), Some(start))
            }
            Dialect::JavaScript if layout.arguments.get(1)? == "script" => {
                let start = format!("process.argv.splice(2, Infinity, {quoted});\nrequire(\"./{}\");\n", layout.entry);
                ("main.js".to_owned(), Some(start))
            }
            Dialect::Java => {
                // A class in a package may be out of `Main`'s reach.
                let class = layout.arguments.first()?.split('$').next().filter(|class| !class.contains('.'))?;
                ("Main.java".to_owned(), Some(JAVA_START.replace("ARGUMENTS", &quoted).replacen("CLASS", class, 1)))
            }
            _ => return None,
        };
        if let Some(text) = text {
            if files.iter().any(|file| file.name.eq_ignore_ascii_case(&entry)) {
                return None;
            }
            files.push(File::of_text(&entry, text));
        }
        let contents = |file: File| {
            let bytes = match file.content {
                Content::Text(text) => text.replace(DRIVER, EXPORTED).into_bytes(),
                Content::Stored { path, .. } => std::fs::read(path).ok()?,
            };
            Some((file.name.replace(DRIVER, EXPORTED), bytes))
        };
        Some((files.into_iter().map(contents).collect::<Option<_>>()?, entry))
    }
}
