//! Problem files, grading, `regen`, the cache and shards, through the real binary.

#![cfg(unix)]

#[path = "../support/mod.rs"]
mod support;

mod bad_files;
mod cache;
mod comparing;
mod forms;
mod help;
mod leftovers;
mod library;
mod regen;
mod running;
mod scoring;
mod shards;
mod watch;

use support::{Desk, without_figures};

/// Prints the first line that it reads.
const ECHO: &str = "read line; echo \"$line\"";

/// A desk with `p.yaml`, whose cases `1` to `count` each expect their own number back.
fn echo_problem(count: usize, settings: &str) -> Desk {
    let desk = Desk::new();
    let cases: String = (1..=count).map(|n| format!("- {{name: {n}, input: \"{n}\\n\", expected: {n}}}\n")).collect();
    desk.write("p.yaml", format!("{settings}\ncases:\n{cases}"));
    desk
}

/// Waits for something that another process brings about.
#[track_caller]
fn wait_until(mut condition: impl FnMut() -> bool) {
    let holds = (0..6000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        condition()
    });
    assert!(holds, "it did not happen within a minute");
}

fn utf16(text: &str, big_endian: bool) -> Vec<u8> {
    let units = "\u{FEFF}".encode_utf16().chain(text.encode_utf16());
    units.flat_map(|unit| if big_endian { unit.to_be_bytes() } else { unit.to_le_bytes() }).collect()
}
