//! Assignments as courses set them: arguments, files, prompts, the teacher's own code, and other tools' case files.

#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

mod cases;
mod causes;
mod comparisons;
mod examples;
mod expressions;
mod memory_errors;
mod other_tools;
mod provided;
mod rules;
mod typed;
mod workflows;

use support::{assert_refused, desk, field};
