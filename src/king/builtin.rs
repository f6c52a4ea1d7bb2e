//! Capture the King as a problem: its reference, validator, generator, shrinker and picture.

use super::{Algorithm, Board, answer, draw, explore, generate, shrink, stdin};
use crate::model::{Builtin, BuiltinSources, Parameter, Pass, Preview, Render, Signature, Type};

#[derive(Debug)]
pub(crate) struct CaptureTheKing;

pub(crate) static CAPTURE_THE_KING: CaptureTheKing = CaptureTheKing;

impl Builtin for CaptureTheKing {
    fn id(&self) -> &'static str {
        "capture-the-king"
    }

    fn solve(&self, input: &[u8]) -> Result<Vec<u8>, String> {
        Ok(answer(&read(input)?, Algorithm::default()).into_bytes())
    }

    fn validate(&self, input: &[u8]) -> Result<(), String> {
        read(input).map(drop)
    }

    fn generate(&self, arguments: &[String], seed: u64) -> Result<Vec<u8>, String> {
        Ok(generate::generate(arguments, seed)?.render())
    }

    fn preview(&self, input: &[u8]) -> Option<Preview> {
        Some(draw::preview(&read(input).ok()?))
    }

    fn drawing(&self, input: &[u8]) -> Option<String> {
        Some(draw::explain(&read(input).ok()?).split_once('\n')?.1.to_owned())
    }

    fn signature(&self) -> Signature {
        signature()
    }

    fn explore(&self, step: usize, seed: u64) -> Vec<u8> {
        explore::board(step, seed).render()
    }

    fn simpler(&self, input: &[u8]) -> Vec<Pass> {
        let passes = read(input).map(shrink::passes).unwrap_or_default();
        passes.into_iter().map(|boards| Box::new(boards.map(|board| board.render())) as Pass).collect()
    }

    fn entry(&self, input: &[u8]) -> Option<String> {
        const LARGEST_DRAWN: usize = 16;
        let board = read(input).ok()?;
        let (size, king, knights) = board.sparse();
        if size > LARGEST_DRAWN && knights.len() <= size {
            return Some(format!("board: {{size: {size}, king: {king:?}, knights: {knights:?}}}"));
        }
        let text = String::from_utf8(board.render()).ok()?;
        Some(text.lines().skip(1).fold("board: |".into(), |entry, row| entry + "\n  " + &row.replace(' ', "")))
    }

    fn sources(&self) -> BuiltinSources {
        BuiltinSources {
            reference: ("reference.c", include_str!("programs/reference.c")),
            validator: ("validate.py", include_str!("programs/validate.py")),
        }
    }
}

/// Programs get these very bytes, so only blanks at the end of a line or of the input may be out of the ordinary.
fn read(input: &[u8]) -> Result<Board, String> {
    if let Some(board) = stdin::scan(input) {
        return Ok(board);
    }
    let board = String::from_utf8_lossy(input).parse::<Board>().map_err(|error| error.to_string())?;
    let rendered = board.render();
    match lines(input).zip(lines(&rendered)).position(|(given, usual)| given != usual) {
        Some(index) => Err(format!(
            "line {}: programs read the size on a line, then a line for each row with single spaces between its digits",
            index + 1
        )),
        None => Ok(board),
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.trim_ascii_end().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}

/// `solve(board: int[][]) -> int`.
pub(crate) fn signature() -> Signature {
    let kind = Type::Array(Box::new(Type::Array(Box::new(Type::Int))));
    let board = Parameter { name: "board".into(), kind, square: true };
    Signature { name: "solve".into(), parameters: vec![board], returns: Type::Int, methods: Vec::new() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blanks_at_the_ends_of_lines_leave_an_input_valid() {
        assert_eq!(CAPTURE_THE_KING.solve(b"2\n1 2\n1 1\n"), Ok(b"-1\n".to_vec()));
        assert_eq!(CAPTURE_THE_KING.solve(b"3\r\n0 1 2 \r\n0 1 0\r\n0 0 0"), Ok(b"3\n".to_vec()));
    }

    #[test]
    fn a_board_that_programs_would_misread_is_invalid() {
        for (input, cause) in [
            ("2\n12\n11\n", "line 2: programs read"),
            ("1 2\n1 1\n", "line 1: programs read"),
            ("2\n1 2\n\n1 1\n", "line 3: programs read"),
            ("2\n1 2\n1 2\n", "line 3: two kings"),
        ] {
            let said = CAPTURE_THE_KING.validate(input.as_bytes()).unwrap_err();
            assert!(said.starts_with(cause), "{said}");
        }
    }
}
