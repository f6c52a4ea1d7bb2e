//! Turns a candidate into something that runs. It never chooses among a student's files: `resolve` has.
//!
//! [`Languages::recipe`] reads the sources and gives a [`Recipe`]. The recipe builds, confined, into a folder, and for
//! that folder or a copy of it gives a [`Runnable`].

mod blame;
mod build;
mod compile;
mod driver;
mod error;
mod expression;
mod fast;
mod file;
pub mod harness;
mod installed;
mod layout;
mod message;
mod places;
mod plain_names;
mod plan;
mod prepare;
mod project;
mod recipe;
mod registry;
mod repository;
mod sanitized_build;
mod sanitizer;
mod sanitizer_report;
mod script;
mod self_test;
mod store;
mod table;
mod template;
mod tidy;
mod toolchain;
pub mod unit_tests;
mod warm;
mod warnings;
mod whole_program;
mod windows_stack;

pub use error::BuildError;
pub use installed::SelfTest;
pub use places::Author;
pub use recipe::{Recipe, Runnable};
pub use registry::{Effort, Finding, Languages};
pub use sanitizer_report::MemoryError;
