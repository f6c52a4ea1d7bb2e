//! From files on disk to a [`Problem`], whatever their layout.

mod answers;
mod arguments;
mod board;
mod case;
mod case_files;
mod find;
mod language_name;
mod native;
mod options;
mod package;
mod paths;
mod plain;
mod settings;
mod spec;
mod split;

pub use answers::with_answers;
pub use find::{is_zip, load_all};
pub use options::Answers;
pub use spec::schema;
