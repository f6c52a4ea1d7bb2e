//! Quicker ways to build and start programs. Each gives what the plain way would, or leaves the work to it.

mod precompiled;

/// What the programs of one language share while a command runs.
#[derive(Debug, Default)]
pub struct Shared {
    header: precompiled::SharedHeader,
}
