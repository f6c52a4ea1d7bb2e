//! What the table cannot say about a language: what is compiled, and how a function is called.

mod arrange;
mod c;
mod cpp;
mod java;
mod javascript;
mod leftover;
mod python;
mod rust;
mod start;

pub use arrange::{arrange, callable, sample_function, unbuffer_stdout};
pub use start::{DRIVER, Source, Start};
