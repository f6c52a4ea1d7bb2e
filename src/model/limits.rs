//! What one run may use.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::units::MIB;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Time by the clock, where it is not to follow from `time`.
    pub wall: Option<Duration>,
    /// Peak resident bytes.
    pub memory: u64,
    /// Bytes of stdout.
    pub output: u64,
    /// Bytes in the scratch folder.
    pub scratch: u64,
    /// Threads and, where they are allowed, processes.
    pub threads: u32,
    /// Whether it may do what sanitizers need: reserve any amount of address space, and inspect its own threads.
    pub sanitizers: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(2),
            wall: None,
            memory: 256 * MIB,
            output: 8 * MIB,
            scratch: 64 * MIB,
            threads: 64,
            sanitizers: false,
        }
    }
}

impl Limits {
    pub fn wall_time(&self) -> Duration {
        self.wall.unwrap_or(self.time * 2 + Duration::from_secs(1))
    }
}

/// The limits that a problem states for a build, or for one call of a setter's program. Any other is the usual one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StatedLimits {
    /// CPU time.
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    /// Bytes that it prints and writes, together.
    pub output: Option<u64>,
}
