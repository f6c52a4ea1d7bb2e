//! Every report, through the real binary.

#[path = "../support/mod.rs"]
mod support;

#[cfg(unix)]
mod browser;
mod ci;
mod compare;
mod feedback;
mod gradebook;
#[cfg(unix)]
mod graded;
#[cfg(unix)]
mod hidden;
mod outputs;
mod overrides;
#[cfg(unix)]
mod page;
#[cfg(unix)]
mod page_decisions;
#[cfg(unix)]
mod page_faults;
mod released;
mod runs;
mod safety;
mod sheet;
mod source;
mod terminal;
