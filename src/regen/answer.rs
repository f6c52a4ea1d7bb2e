//! Makes an answer of the reference's output. Under a comparison that passes over prompts, those must not get into it,
//! or every student would have to word them as the reference does.

use crate::check;
use crate::model::{Checker, Search};

/// Whether answers under this checker are made from a run with typed input.
pub fn needs_typed_run(checker: &Checker) -> bool {
    matches!(checker, Checker::Partial(Search::Ending | Search::Contains | Search::Regex, _))
}

/// `old` is the answer that is stale, and `typed_at` where in `output` each line of input was read.
pub fn of_output(checker: &Checker, old: Option<&[u8]>, output: &[u8], typed_at: &[u64]) -> Result<Vec<u8>, String> {
    let Checker::Partial(search, _) = checker else { return Ok(output.to_vec()) };
    let answer = after_prompts(output, typed_at).trim_ascii();
    Ok(match (search, old) {
        (Search::Numbers | Search::Extract(_), _) => output.to_vec(),
        // Words before a number only label it, but words before a word may change its meaning, as in `not prime`.
        (Search::Ending, Some(old)) if !has_letters(old) && !has_letters(check::ending_like(old, answer)) => {
            check::ending_like(old, answer).to_vec()
        }
        (Search::Ending | Search::Contains, _) => answer.to_vec(),
        (Search::Regex, None) => regex::escape(&String::from_utf8_lossy(answer)).replace('\n', "\\n").into_bytes(),
        (Search::Regex, Some(_)) => {
            return Err("its output does not match the pattern, which only its author can rewrite".into());
        }
    })
}

fn has_letters(text: &[u8]) -> bool {
    String::from_utf8_lossy(text).contains(char::is_alphabetic)
}

/// What follows the last prompt. A prompt is what comes before any input, or is still unfinished when input is read.
fn after_prompts<'a>(output: &'a [u8], typed_at: &[u64]) -> &'a [u8] {
    let is_prompt = |&(number, &at): &(usize, &u64)| {
        let (before, after) = output.split_at((at as usize).min(output.len()));
        let asks = !before.ends_with(b"\n") || matches!(before.trim_ascii_end().last(), Some(b':' | b'?' | b'>'));
        (number == 0 || asks) && !after.trim_ascii().is_empty()
    };
    &output[typed_at.iter().enumerate().rfind(is_prompt).map_or(0, |(_, &at)| at as usize)..]
}
