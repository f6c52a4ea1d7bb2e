//! The limits that the kernel is given, each a little past the one that a runner enforces by watching.

use crate::model::Limits;
use crate::model::units::MIB;

/// The most writable memory that a program may map. Runtimes reserve far more than they touch, and so do
/// programs that start a thread with a stack of 1 GiB in order to recurse.
pub fn memory(limits: &Limits) -> u64 {
    2 * limits.memory + 768 * MIB
}

/// The kernel's count is coarse, and at the exact limit it would stop a program early.
pub fn cpu_seconds(limits: &Limits) -> u64 {
    limits.time.as_secs_f64().ceil() as u64 + 1
}
