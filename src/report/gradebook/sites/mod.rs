//! The sheets of course sites. Each site's file tells where its ids, names, grades and maximum are.

mod blackboard;
mod brightspace;
mod canvas;
mod layout;
mod moodle;

pub use layout::{Layout, Place, Table};

/// A translated Moodle worksheet is known by very little, so it comes last.
pub const LAYOUTS: [&dyn Layout; 4] =
    [&blackboard::GradeCenter, &brightspace::Grades, &canvas::Gradebook, &moodle::Worksheet];
