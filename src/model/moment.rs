//! A date and time, from an export or from the teacher.

use std::fmt;
use std::str::FromStr;

use jiff::SignedDuration;
use jiff::civil::DateTime;
use jiff::fmt::temporal::{Pieces, PiecesOffset};
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};

/// It is written like `2026-03-02T23:59:00`, and then `Z` or `+01:00` if its offset is known.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Moment {
    pub clock: DateTime,
    /// From UTC. Most sites write the time on their own clock, and do not say which zone that is in.
    pub offset: Option<Offset>,
}

impl Moment {
    /// How long after `earlier` it is. Unless both have an offset, they are taken to be on one clock.
    pub fn since(self, earlier: Self) -> SignedDuration {
        let shift = self.offset.zip(earlier.offset).map(|(own, other)| own.duration_since(other));
        self.clock.duration_since(earlier.clock) - shift.unwrap_or_default()
    }

    /// For people, such as `2026-03-02 23:59 UTC`.
    pub fn shown(self) -> String {
        let clock = self.clock.strftime("%Y-%m-%d %H:%M");
        match self.offset {
            None => clock.to_string(),
            Some(Offset::UTC) => format!("{clock} UTC"),
            Some(offset) => format!("{clock} UTC{offset}"),
        }
    }
}

impl FromStr for Moment {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let pieces = Pieces::parse(text).ok().filter(|pieces| pieces.time_zone_annotation().is_none());
        let pieces = pieces.ok_or_else(|| {
            format!("`{text}` is not a date and time; write it like `2026-03-02T23:59` or `2026-03-02T23:59-05:00`")
        })?;
        let offset = pieces.offset().as_ref().map(PiecesOffset::to_numeric_offset);
        Ok(Self { clock: pieces.date().to_datetime(pieces.time().unwrap_or_default()), offset })
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pieces = Pieces::from(self.clock);
        match self.offset {
            None => pieces,
            Some(Offset::UTC) => pieces.with_offset(PiecesOffset::Zulu),
            Some(offset) => pieces.with_offset(offset),
        }
        .fmt(f)
    }
}

impl TryFrom<String> for Moment {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Moment> for String {
    fn from(moment: Moment) -> Self {
        moment.to_string()
    }
}
