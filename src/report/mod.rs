//! One file a format, each reading the same saved run.

pub mod json;
