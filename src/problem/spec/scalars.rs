//! The single values of problem files, each read from its text in the ways that people write it.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::model::units;

/// Declares a scalar that is read from its text, quoted or not, and the JSON types that editors should allow.
macro_rules! scalar {
    ($name:ident($value:ty), $types:tt, $parse:expr) => {
        #[derive(Debug, Clone, Deserialize)]
        #[serde(try_from = "String")]
        pub struct $name(pub $value);

        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                $parse(text.as_str()).map(Self)
            }
        }

        impl JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": $types })
            }
        }
    };
}

scalar!(Text(String), ["string", "number", "boolean"], |text: &str| Ok(text.to_owned()));
scalar!(Time(Duration), ["string", "number"], units::parse_time);
scalar!(Size(u64), ["string", "number"], units::parse_size);
scalar!(Flag(bool), ["boolean", "string"], parse_flag);
scalar!(Whole(u64), ["integer", "string"], parse_whole);
scalar!(Passes(u32), ["integer", "string"], parse_passes);
scalar!(Amount(f64), ["number", "string"], parse_amount);

pub fn parse_flag(text: &str) -> Result<bool, String> {
    match text.trim().to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err(format!("`{text}` is not true or false")),
    }
}

/// Also reads `2.0`, as a spreadsheet writes it, and the minus sign of a word processor.
pub fn parse_integer(text: &str) -> Result<i64, String> {
    let plain = text.trim().replace(['\u{2212}', '\u{2013}'], "-");
    let digits = plain.split_once('.').filter(|(_, fraction)| *fraction == "0" || *fraction == "00");
    digits.map_or(&*plain, |(whole, _)| whole).parse().map_err(|_| format!("`{text}` is not a whole number"))
}

pub fn parse_whole(text: &str) -> Result<u64, String> {
    parse_integer(text)?.try_into().map_err(|_| format!("`{text}` is below 0"))
}

pub fn parse_passes(text: &str) -> Result<u32, String> {
    let passes = parse_whole(text).ok().filter(|passes| (2..=1000).contains(passes));
    passes.map(|passes| passes as u32).ok_or_else(|| format!("`{text}` is not a number of passes from 2 to 1000"))
}

pub fn parse_amount(text: &str) -> Result<f64, String> {
    let amount = text.trim().parse().ok().filter(|amount: &f64| (0.0..1e15).contains(amount));
    amount.ok_or_else(|| format!("`{text}` is not a number of 0 or more, such as 2.5"))
}
