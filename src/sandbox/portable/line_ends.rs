//! Takes back what text mode does on Windows, where a program that prints `\n` writes `\r\n`.

use memchr::memmem;

use crate::model::Execution;

/// Gives every output the bytes that the same program prints on Unix.
pub fn undo_text_mode(execution: &mut Execution) {
    let removed = undo(&mut execution.stdout);
    for offset in &mut execution.typed_at {
        *offset -= removed.partition_point(|&at| (at as u64) < *offset) as u64;
    }
    for output in execution.files.iter_mut().flatten().chain([&mut execution.stderr]) {
        undo(output);
    }
}

/// Gives the offsets of the bytes that it removed. An output with a zero byte is no text, and stays as it is.
fn undo(output: &mut Vec<u8>) -> Vec<usize> {
    if output.contains(&0) {
        return Vec::new();
    }
    let removed: Vec<usize> = memmem::find_iter(output, b"\r\n").collect();
    let (mut offsets, mut pending) = (0.., removed.iter().copied().peekable());
    output.retain(|_| offsets.next().is_none_or(|at| pending.next_if_eq(&at).is_none()));
    removed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_carriage_returns_of_text_mode_are_removed() {
        for (written, printed) in [("a\r\n\r\nb\n", "a\n\nb\n"), ("a\r\r\nb\r", "a\r\nb\r"), ("\0\r\n", "\0\r\n")] {
            let mut output = written.as_bytes().to_vec();
            undo(&mut output);
            assert_eq!(output, printed.as_bytes());
        }
    }
}
