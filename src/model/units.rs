//! Times, sizes and scores as people write them.

use std::time::Duration;

pub const KIB: u64 = 1 << 10;
pub const MIB: u64 = 1 << 20;
pub const GIB: u64 = 1 << 30;
/// The longest time that a problem may state.
pub const LONGEST_TIME: Duration = Duration::from_secs(86_400);

fn split_unit(text: &str) -> Option<(f64, String)> {
    let number = text.trim().trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = text.trim()[number.len()..].to_ascii_lowercase();
    Some((number.trim().parse().ok()?, unit))
}

/// Reads `2s`, `500ms` or `1min`. A bare number is seconds.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    let seconds = split_unit(text).and_then(|(number, unit)| match unit.as_str() {
        "ms" => Some(number / 1000.0),
        "" | "s" | "sec" | "secs" | "second" | "seconds" => Some(number),
        "m" | "min" | "minute" | "minutes" => Some(number * 60.0),
        _ => None,
    });
    match seconds {
        Some(seconds) if (0.001..=LONGEST_TIME.as_secs_f64()).contains(&seconds) => {
            Ok(Duration::from_secs_f64(seconds))
        }
        Some(_) => Err(format!("`{text}` is out of range: a time is from 1ms to 24 hours")),
        None => Err(format!("`{text}` is not a time; write it like `2s` or `500ms`")),
    }
}

/// Reads `256MiB`, `64KB` or `1G`. All units are binary, as judges mean them. A bare number is MiB.
pub fn parse_size(text: &str) -> Result<u64, String> {
    let bytes = split_unit(text).and_then(|(number, unit)| match unit.as_str() {
        "b" | "bytes" => Some(number),
        "k" | "kb" | "kib" => Some(number * KIB as f64),
        "" | "m" | "mb" | "mib" => Some(number * MIB as f64),
        "g" | "gb" | "gib" => Some(number * GIB as f64),
        _ => None,
    });
    match bytes {
        Some(bytes) if (1.0..=(256 * GIB) as f64).contains(&bytes) => Ok(bytes as u64),
        Some(_) => Err(format!("`{text}` is out of range: a size is from 1B to 256GiB, and a bare number is MiB")),
        None => Err(format!("`{text}` is not a size; write it like `256MiB`")),
    }
}

/// Thirds of 100 must add up to 100.
pub fn rounded_score(score: f64) -> f64 {
    (score * 1e6).round() / 1e6 + 0.0
}

/// A number with at most two decimals and no trailing zeros.
pub fn show_number(number: f64) -> String {
    format!("{number:.2}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

pub fn show_time(time: Duration) -> String {
    match time.as_secs() {
        0 => format!("{} ms", time.as_millis()),
        _ => format!("{} s", show_number(time.as_secs_f64())),
    }
}

pub fn show_size(bytes: u64) -> String {
    let (size, unit) =
        [(GIB, "GiB"), (MIB, "MiB"), (KIB, "KiB")].into_iter().find(|&(size, _)| bytes >= size).unwrap_or((1, "B"));
    format!("{} {unit}", show_number(bytes as f64 / size as f64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_and_sizes_are_read_as_people_write_them() {
        assert_eq!(parse_time("1.5"), Ok(Duration::from_millis(1500)));
        assert_eq!(parse_time("500\u{A0}ms"), Ok(Duration::from_millis(500)));
        assert_eq!(parse_size("256 MB"), Ok(256 * MIB));
        assert_eq!(parse_size("64"), Ok(64 * MIB));
        for bad in ["", "0", "-1", "nan", "inf", "1e99", "2 parsecs"] {
            assert!(parse_time(bad).is_err() && parse_size(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn figures_are_shown_without_noise() {
        assert_eq!([show_number(100.0), show_number(0.0), show_number(62.5)], ["100", "0", "62.5"]);
        assert_eq!(show_size(3 * MIB / 2), "1.5 MiB");
    }
}
