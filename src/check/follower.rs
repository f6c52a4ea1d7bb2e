//! Compares an output with its answer as it streams in, so that a right one is never stored or read again.

use std::borrow::Cow;
use std::io::{self, Write};

pub struct Follower<'e> {
    expected: &'e [u8],
    /// All that was written: a part of `expected` up to the first difference, and a copy from then on.
    output: Cow<'e, [u8]>,
}

impl<'e> Follower<'e> {
    pub fn of(expected: &'e [u8]) -> Self {
        Self { expected, output: Cow::Borrowed(&expected[..0]) }
    }

    pub fn into_output(self) -> Cow<'e, [u8]> {
        self.output
    }
}

impl Write for Follower<'_> {
    fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
        match &mut self.output {
            Cow::Borrowed(same) if self.expected[same.len()..].starts_with(piece) => {
                *same = &self.expected[..same.len() + piece.len()];
            }
            output => output.to_mut().extend_from_slice(piece),
        }
        Ok(piece.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_output_comes_back_whole_and_is_copied_only_if_it_strays() {
        let expected = b"12 34\n56\n";
        for output in ["", "12 3", "12 34\n56\n", "12 34\n56\n\n", "x2 34\n56\n", "12 x34\n56\n", "12 34\n57\n"] {
            for size in 1..=11 {
                let mut follower = Follower::of(expected);
                output.as_bytes().chunks(size).for_each(|piece| follower.write_all(piece).unwrap());
                let followed = follower.into_output();
                assert_eq!(&*followed, output.as_bytes());
                assert_eq!(matches!(followed, Cow::Borrowed(_)), expected.starts_with(output.as_bytes()));
            }
        }
    }
}
