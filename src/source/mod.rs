//! Facts about one file, found once from its syntax tree. Nothing here looks at a second file.

mod catalog;
mod code_token;
mod detect;
mod encoding;
mod facts;
mod file;
pub mod libraries;
mod notebook;
mod plain_tokens;
mod start;
mod syntax;
mod usage;

pub use catalog::{Catalog, LanguageInfo};
pub use code_token::{CodeToken, CodeTokenKind, CodeTokens};
pub use encoding::decode;
pub use facts::{Dialect, Facts, Function, Import, Statement};
pub use file::{
    File, Kind, LARGEST_SOURCE, MAKEFILES, builder_of, code_of, compiled_from, head_of, is_machine_code, is_runnable,
};
pub use notebook::{
    Cells, LARGEST_NOTEBOOK, Notebook, NotebookFacts, NotebookFault, has_notebook_name, module_name, place,
};
pub use plain_tokens::{plain_comments_and_strings, plain_tokens};
pub use start::start_of;
pub use syntax::{Token, code_tokens, facts, is_python_2, tokens, usage};
pub use usage::{Definition, NameKind, Usage, Use, UseKind};
