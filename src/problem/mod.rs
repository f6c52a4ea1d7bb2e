//! From files on disk to a [`Problem`], whatever their layout.

mod admit;
mod answers;
mod arguments;
mod board;
mod case;
mod case_files;
mod find;
mod native;
mod package;
mod plain;
mod settings;
mod spec;

pub use admit::admit;
pub use answers::with_answers;
pub use find::{is_zip, load_all};
pub use spec::schema;

use crate::king::CAPTURE_THE_KING;
use crate::model::Builtin;

/// The built-in problem with this id.
pub fn builtin(id: &str) -> Option<&'static dyn Builtin> {
    (id == CAPTURE_THE_KING.id()).then_some(&CAPTURE_THE_KING)
}

/// Whether a case with no answer is a fault. It is not for the commands that write answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Answers {
    Required,
    Optional,
}
