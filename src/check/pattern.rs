//! The patterns that teachers write.

use crate::sync::lock;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use regex::bytes::{Regex, RegexBuilder};

/// Compiling takes longer than running a small case, and a class meets each pattern once for each student.
const MOST_REMEMBERED: usize = 4096;

/// A pattern, or what is wrong with it in one line. `flags` are the letters of an inline `(?flags)`.
pub fn compile(pattern: &str, flags: &str) -> Result<Arc<Regex>, String> {
    static COMPILED: LazyLock<Mutex<HashMap<String, Arc<Regex>>>> = LazyLock::new(Mutex::default);
    let compiled = || lock(&COMPILED);
    let key = format!("{flags}:{pattern}");
    if let Some(regex) = compiled().get(&key) {
        return Ok(regex.clone());
    }
    let mut builder = RegexBuilder::new(pattern);
    builder.case_insensitive(flags.contains('i')).dot_matches_new_line(flags.contains('s'));
    let regex = builder.multi_line(flags.contains('m')).crlf(true).build().map_err(|error| {
        let described = error.to_string();
        let cause = described.lines().last().unwrap_or_default().trim_start_matches("error: ");
        format!("the pattern `{}` cannot be used: {cause}", crate::text::clip(pattern, 60))
    })?;
    let (regex, mut compiled) = (Arc::new(regex), compiled());
    if compiled.len() < MOST_REMEMBERED {
        compiled.insert(key, regex.clone());
    }
    Ok(regex)
}
