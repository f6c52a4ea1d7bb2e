//! Keeps both ends of a stream that may be very long.

use std::collections::VecDeque;

use crate::model::units::{KIB, MIB};

/// Past this many bytes of stderr a program is stopped.
pub const STDERR_LIMIT: u64 = 512 * MIB;
const KEPT: usize = 16 * KIB as usize;

#[derive(Default)]
pub struct Transcript {
    start: Vec<u8>,
    end: VecDeque<u8>,
    length: u64,
}

impl Transcript {
    pub fn push(&mut self, bytes: &[u8]) {
        self.length += bytes.len() as u64;
        let (start, rest) = bytes.split_at(bytes.len().min(KEPT - self.start.len()));
        self.start.extend(start);
        let rest = &rest[rest.len().saturating_sub(KEPT)..];
        self.end.drain(..(self.end.len() + rest.len()).saturating_sub(KEPT));
        self.end.extend(rest);
    }

    pub fn size(&self) -> u64 {
        self.length
    }

    pub fn is_over_limit(&self) -> bool {
        self.length > STDERR_LIMIT
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        let omitted = self.length - (self.start.len() + self.end.len()) as u64;
        if omitted > 0 {
            self.start.extend(format!("\n[{omitted} bytes left out]\n").bytes());
        }
        self.start.extend(self.end);
        self.start
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ends_are_kept_however_the_stream_is_cut() {
        let stream: Vec<u8> = (0..100_000u32).map(|n| (n % 251) as u8).collect();
        let long = [&stream[..KEPT], b"\n[67232 bytes left out]\n", &stream[100_000 - KEPT..]].concat();
        for (stream, expected) in [(&stream[..], &long[..]), (&stream[..2 * KEPT], &stream[..2 * KEPT])] {
            for size in [1, 4099, KEPT, 100_000] {
                let mut transcript = Transcript::default();
                stream.chunks(size).for_each(|chunk| transcript.push(chunk));
                assert!(transcript.into_bytes() == expected, "in pieces of {size}");
            }
        }
    }
}
