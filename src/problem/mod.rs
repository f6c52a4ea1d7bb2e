//! From files on disk to a [`Problem`], whatever their layout.

mod answers;
mod arguments;
mod board;
mod case;
mod find;
mod native;
mod settings;
mod spec;

pub use answers::with_answers;
pub use find::load_all;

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
