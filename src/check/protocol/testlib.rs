//! The protocol of testlib.h: an exit code, and on stderr a message that starts with the verdict's name.

use memchr::memmem;

use super::{CheckerResult, brief, leading_number};
use crate::model::Credit;

/// What testlib.h adds to the exit code of `_pc(n)` where it is built with `TESTSYS`.
const TESTSYS_BASE: i32 = 50;

pub fn decision(code: i32, stderr: &[u8]) -> Result<CheckerResult, String> {
    let rejected = CheckerResult::rejected(brief(stderr));
    let awarded = |credit| match credit {
        Credit::Points(0.0) | Credit::Fraction(0.0) => rejected.clone(),
        _ => CheckerResult { is_accepted: true, credit: Some(credit), ..rejected.clone() },
    };
    match (partial_credit(code, stderr), code) {
        (Some(percent @ 0..=100), _) => Ok(awarded(Credit::Fraction(f64::from(percent) / 100.0))),
        (Some(percent), _) => Err(format!("`_pc({percent})` is read as a percentage, and is over 100")),
        (_, 0) if lost_a_thread(stderr) => Err("one of its threads crashed".into()),
        (_, 0) => Ok(CheckerResult::accepted()),
        (_, 1 | 2) if is_crash_report(stderr) => Err(String::new()),
        (_, 1 | 2 | 4 | 8) => Ok(rejected),
        (_, 3) if stderr.starts_with(b"FAIL Program must be run with") => Err(
            "testlib.h reads further arguments as a report file, so leave out `arguments` and put the values in the input".into(),
        ),
        (_, 3) => Err("in the testlib protocol that is the checker's own failure".into()),
        (_, 7) => {
            let stated = stderr.split(|&byte| byte == b'\n').find_map(|line| line.trim_ascii().strip_prefix(b"points"));
            let points = stated.and_then(leading_number).ok_or("it gives no number after `points`, as `quitp` does")?;
            Ok(awarded(Credit::Points(points)))
        }
        _ => Err("the testlib protocol has 0 to accept, and 1 or 2 to reject".into()),
    }
}

/// The `n` of `_pc(n)`. Its exit code is `n`, which may be that of any other verdict, so the message has to tell.
fn partial_credit(code: i32, stderr: &[u8]) -> Option<u16> {
    const WORDS: &[u8] = b"partially correct (";
    // Other verdicts' messages may quote anything that the submission printed.
    if ["ok ", "wrong ", "points ", "FAIL "].iter().any(|other| stderr.starts_with(other.as_bytes())) {
        return None;
    }
    let rest = &stderr[memmem::find(stderr, WORDS)? + WORDS.len()..];
    let stated: u16 = std::str::from_utf8(&rest[..memchr::memchr(b')', rest)?]).ok()?.parse().ok()?;
    [0, TESTSYS_BASE].iter().any(|base| (i32::from(stated) + base) % 256 == code % 256).then_some(stated)
}

/// Interpreters exit with 1 or 2 on an uncaught exception or a syntax error, which testlib would take for a wrong answer.
fn is_crash_report(stderr: &[u8]) -> bool {
    let signs = [
        "Traceback (most recent call last):",
        "Exception in thread \"",
        "\nNode.js v",
        ": Syntax error: ",
        ": syntax error ",
    ];
    // testlib's own rejections start with these words, and may quote anything that the submission printed.
    !stderr.starts_with(b"wrong ") && signs.iter().any(|sign| memmem::find(stderr, sign.as_bytes()).is_some())
}

/// Python, Java and Rust report a crash in a thread other than the first, and may then exit with 0.
pub fn lost_a_thread(stderr: &[u8]) -> bool {
    let is_report = |line: &[u8]| {
        line.starts_with(b"Exception in thread ")
            || line.starts_with(b"thread '") && memmem::find(line, b" panicked at ").is_some()
    };
    !stderr.starts_with(b"ok ") && stderr.split(|&byte| byte == b'\n').any(is_report)
}
