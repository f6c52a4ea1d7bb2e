//! The Python file that a notebook is built as.

use crate::language::driver::DRIVER;
use crate::model::Variant;
use crate::source::Notebook;

const RUNTIME: &str = include_str!("../adapters/notebook.py");

/// It needs no other file, so it works under any name, whether it is run, imported or loaded by a driver.
pub fn script(mut notebook: Notebook, variant: Option<&Variant>) -> String {
    if let Some(Variant::WithoutCells(numbers)) = variant {
        notebook.remove_cells(numbers);
    }
    // JSON's strings are Python's too.
    let runtime = format!("compile({}, '<{DRIVER}notebook>', 'exec')", serde_json::Value::from(RUNTIME));
    let start = format!("(lambda own, scope: exec({runtime}, own) or own['start'](scope))({{}}, globals())");
    let future_imports: String = notebook.future_imports.iter().flat_map(|import| [import, "\n"]).collect();
    // A tab in front keeps lines that are indented with tabs and with spaces in the same relation.
    format!("{future_imports}if {start}:\n\tpass\n{}", notebook.python("\t"))
}
