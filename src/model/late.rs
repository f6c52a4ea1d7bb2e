//! When work is late, and what that costs.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::Moment;
use super::units::show_number;
use crate::text::count;

/// The clocks of two time zones differ from UTC by at most this.
const WIDEST_OFFSET: SignedDuration = SignedDuration::from_hours(14);

/// The keys of `late` in the overrides. `penalty` and `max` are percentages of the points earned.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LateRule {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub due: Option<Deadline>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub penalty: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub per: Option<Period>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Period {
    Day,
    Hour,
}

/// A due date. It includes all of its last unit: 23:59:30 meets `23:59`, and any hour of that day meets a bare date.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Deadline {
    written: String,
    /// The last moment that is on time.
    end: Moment,
}

/// What the overrides made of a hand-in's time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lateness {
    OnTime,
    Late,
    Excused,
}

/// What one late hand-in costs, and why.
pub struct LatePenalty {
    /// Of the points earned.
    pub percent: f64,
    pub reason: String,
}

impl LateRule {
    /// This rule, with the keys that it leaves out taken from `base`.
    pub fn over(&self, base: &Self) -> Self {
        Self {
            due: self.due.clone().or_else(|| base.due.clone()),
            penalty: self.penalty.or(base.penalty),
            per: self.per.or(base.per),
            max: self.max.or(base.max),
        }
    }

    /// `None` for work that is on time. The site's own mark counts only where there are no two times to compare.
    pub fn penalty_for(&self, time: Option<Moment>, is_marked_late: bool) -> Option<LatePenalty> {
        let (periods, cause) = match self.due.as_ref().zip(time) {
            None => (is_marked_late.then_some(1)?, "late".to_owned()),
            Some((due, time)) => {
                let delay = Some(time.since(due.end)).filter(SignedDuration::is_positive)?;
                let started = |hours: u64| (delay.as_secs().unsigned_abs() + 1).div_ceil(hours * 3600) as usize;
                let (periods, extent) = match self.per {
                    None => (1, String::new()),
                    Some(Period::Day) => (started(24), format!("{} ", count(started(24), "day"))),
                    Some(Period::Hour) => (started(1), format!("{} ", count(started(1), "hour"))),
                };
                (periods, format!("{extent}late (handed in {}, due {})", time.shown(), due.end.shown()))
            }
        };
        let percent = (self.penalty.unwrap_or(0.0) * periods as f64).min(self.max.unwrap_or(100.0));
        Some(LatePenalty { percent, reason: format!("{cause}, {}% off", show_number(percent)) })
    }

    /// Why the due date may not be applied rightly to work from this time.
    pub fn doubt(&self, time: Option<Moment>) -> Option<&'static str> {
        let due = self.due.as_ref()?.end;
        let Some(time) = time else {
            return Some("the export has no time for this work, so the due date was not applied to it");
        };
        let could_be_late = time.since(due) > -WIDEST_OFFSET;
        match (time.offset, due.offset) {
            (Some(_), None) if could_be_late => Some(
                "the export's times are in UTC, and the due date was read as UTC too; \
                 end `due` with your own offset, such as `-05:00`, or with `Z` for UTC",
            ),
            (None, Some(_)) if could_be_late => {
                Some("the export's times have no time zone, so the offset in `due` was ignored; write it without one")
            }
            _ => None,
        }
    }
}

impl TryFrom<String> for Deadline {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let start: Moment = written.parse()?;
        let clock = written.split_once(['T', 't', ' ']).and_then(|(_, time)| time.split(['+', '-']).next());
        let unit = match clock.map(|clock| clock.bytes().filter(u8::is_ascii_digit).count()) {
            None => SignedDuration::from_hours(24),
            Some(..=4) => SignedDuration::from_mins(1),
            Some(_) => SignedDuration::from_secs(1),
        };
        let clock = start.clock.saturating_add(unit - SignedDuration::from_nanos(1));
        Ok(Self { written, end: Moment { clock, ..start } })
    }
}

impl From<Deadline> for String {
    fn from(deadline: Deadline) -> Self {
        deadline.written
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rule(due: &str, per: Option<Period>) -> LateRule {
        LateRule { due: Some(due.to_owned().try_into().unwrap()), penalty: Some(10.0), per, max: Some(50.0) }
    }

    #[test]
    fn a_due_date_includes_its_last_unit_and_each_started_period_counts() {
        for (due, per, time, percent) in [
            ("2026-03-02T23:59", Period::Day, "2026-03-02T23:59:59", None),
            ("2026-03-02T23:59", Period::Day, "2026-03-03T00:00:00", Some(10.0)),
            ("2026-03-02T23:59", Period::Day, "2026-03-03T23:59:59", Some(10.0)),
            ("2026-03-02T23:59", Period::Day, "2026-03-04T00:00:00", Some(20.0)),
            ("2026-03-02T23:59", Period::Day, "2026-04-04T00:00:00", Some(50.0)),
            ("2026-03-02", Period::Day, "2026-03-02T23:59:59", None),
            ("2026-03-02", Period::Day, "2026-03-03T00:00:00", Some(10.0)),
            ("2026-03-02 12:00:00", Period::Hour, "2026-03-02T12:00:01", Some(10.0)),
            ("2026-03-02 12:00", Period::Hour, "2026-03-02T14:30", Some(30.0)),
            ("2026-03-02T23:59-05:00", Period::Day, "2026-03-03T04:59:30Z", None),
            ("2026-03-02T23:59-05:00", Period::Day, "2026-03-03T05:00:00Z", Some(10.0)),
        ] {
            let penalty = rule(due, Some(per)).penalty_for(Some(time.parse().unwrap()), true);
            assert_eq!(penalty.map(|it| it.percent), percent, "{time} against {due}");
        }
    }

    #[test]
    fn a_time_zone_on_one_side_alone_is_a_doubt_where_it_could_matter() {
        let doubt = |due, time: &str| rule(due, None).doubt(Some(time.parse().unwrap())).is_some();
        assert!(doubt("2026-03-02T23:59", "2026-03-02T20:00Z") && doubt("2026-03-02T23:59Z", "2026-03-03T01:00"));
        assert!(!doubt("2026-03-02T23:59", "2026-03-01T20:00Z") && !doubt("2026-03-02T23:59Z", "2026-03-03T01:00Z"));
    }
}
