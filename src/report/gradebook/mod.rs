//! Grades for a spreadsheet or a course site. Where there is no grade the cell is blank, never 0.

mod cells;
mod directory;
mod fill;
mod matching;
mod sheet;
mod sites;
mod table;

pub use fill::fill;
pub use sheet::Sheet;
pub use table::{canvas_remarks, write_canvas, write_csv};
