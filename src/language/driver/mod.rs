//! What the table cannot say about a language: what is compiled, and how a function is called.

mod arrange;
mod c;
mod c_parameters;
mod cpp;
mod csharp;
mod edits;
mod go;
mod java;
mod javascript;
mod leftover;
mod native;
mod python;
mod rust;
mod start;
mod typescript;

pub use arrange::{arrange, c_class_fault, callable, sample_function, unbuffer_stdout};
pub use cpp::USUAL_INCLUDES;
pub use start::{DRIVER, Source, Start};
