//! From files on disk to a [`Problem`], whatever their layout.

mod answers;
mod arguments;
mod board;
mod case;
mod case_files;
mod case_io;
mod checker;
mod code_rules;
mod coursework;
mod expression;
mod find;
mod findings;
mod foreign;
mod headers;
mod language_name;
mod native;
mod options;
mod package;
mod paths;
mod plain;
mod points;
mod provided;
mod settings;
mod spec;
mod split;
mod test_cases;
mod unit_tests;
mod values;

pub use answers::{NewAnswer, with_answers};
pub use find::{is_zip, load_all};
pub use options::Answers;
pub use package::SIGNATURE_FILE;
pub use spec::schema;
pub use test_cases::add_test_cases;
