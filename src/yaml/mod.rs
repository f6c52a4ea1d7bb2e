//! YAML with positions: a tree whose every node knows its place, so that errors can point and edits can be small.

mod document;
mod edit;
mod grid;
mod node;
mod parse;
mod reader;
mod view;

pub use document::Document;
pub use edit::{NewValue, set_values};
pub use node::{Kind, MapEntry, Node};
pub use reader::{Reader, Walked};
