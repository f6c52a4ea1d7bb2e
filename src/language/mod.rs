//! Turns a candidate into something that runs. It never chooses among a student's files: `resolve` has.
//!
//! [`Languages::recipe`] reads the sources and gives a [`Recipe`]. The recipe builds, confined, into a folder, and for
//! that folder or a copy of it gives a [`Runnable`].

mod blame;
mod build;
mod compile;
mod driver;
mod error;
mod file;
mod installed;
mod layout;
mod message;
mod plan;
mod precompiled;
mod project;
mod recipe;
mod registry;
mod repository;
mod sanitizer;
mod script;
mod self_test;
mod table;
mod template;
mod toolchain;
mod warm;
mod warnings;

pub use error::BuildError;
pub use installed::SelfTest;
pub use recipe::{Recipe, Runnable};
pub use registry::{Effort, Finding, Languages};
