//! Quicker ways to build a program. Each makes what the plain build would, or leaves the work to it. Only the plain
//! build refuses a program, so no verdict or message depends on anything here.

mod build;
mod build_cell;
mod header_sets;
mod includes;
mod java;
mod java_server;
mod linker;
mod precompiled;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use crate::sync;

/// What the programs of one language share while a command runs.
#[derive(Debug, Default)]
pub struct Shared {
    cells: build_cell::BuildCells,
    headers: BySettings<header_sets::Demand>,
    compilers: BySettings<java_server::Pool>,
}

/// Only builds with the same settings, such as a problem's flags, can share anything.
#[derive(Debug, Default)]
struct BySettings<T>(Mutex<HashMap<String, Arc<T>>>);

impl<T: Default> BySettings<T> {
    fn get(&self, settings: &str) -> Arc<T> {
        sync::lock(&self.0).entry(settings.to_owned()).or_default().clone()
    }
}
