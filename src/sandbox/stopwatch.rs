//! Wall time, without the pauses in which the whole machine or the grader stood still.
//!
//! A watcher reads it every few milliseconds. A much longer gap between two readings means that the watcher itself did
//! not run, as after SIGSTOP or in a paused virtual machine, and then the program probably did not run either.

use std::time::{Duration, Instant};

/// A longer gap is a pause, and counts as only this much.
const LONGEST_GAP: Duration = Duration::from_millis(100);
/// Any further pauses count in full, in case the program has found a way to hold up its watcher.
const MOST_PAUSES: u32 = 10;

pub struct Stopwatch {
    started: Instant,
    last_reading: Duration,
    pauses: u32,
    paused: Duration,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { started: Instant::now(), last_reading: Duration::ZERO, pauses: 0, paused: Duration::ZERO }
    }

    /// The time that counts. `excused` is all the time so far that the caller leaves out for reasons of its own.
    pub fn read(&mut self, excused: Duration) -> Duration {
        self.count(self.started.elapsed().saturating_sub(excused))
    }

    fn count(&mut self, reading: Duration) -> Duration {
        let gap = reading.saturating_sub(std::mem::replace(&mut self.last_reading, reading));
        if gap > LONGEST_GAP && self.pauses < MOST_PAUSES {
            self.pauses += 1;
            self.paused += gap - LONGEST_GAP;
        }
        reading.saturating_sub(self.paused)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_so_many_pauses_are_left_out() {
        let (mut stopwatch, minute) = (Stopwatch::start(), Duration::from_secs(60));
        assert_eq!(stopwatch.count(LONGEST_GAP), LONGEST_GAP);
        for pause in 1..=MOST_PAUSES {
            assert_eq!(stopwatch.count(minute * pause), LONGEST_GAP * (pause + 1));
        }
        assert_eq!(stopwatch.count(minute * (MOST_PAUSES + 1)), LONGEST_GAP * (MOST_PAUSES + 1) + minute);
    }
}
