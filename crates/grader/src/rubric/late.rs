//! `[late]`: what it costs to hand work in late.

use bullpen_core::protocol::{count, two_places};
use jiff::{Timestamp, ZonedDateTime};
use serde::Deserialize;

const SECONDS_IN_A_DAY: u64 = 24 * 60 * 60;
pub const TIME_FORMAT: &str = "%Y-%m-%d %H:%M:%S %Z";

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LatePolicy {
    pub(super) percent_per_day: f64,
    #[serde(default)]
    grace_minutes: u32,
}

/// What one late submission loses.
pub struct Penalty {
    pub days: u64,
    percent_per_day: f64,
    /// A sentence that says how the days are known.
    evidence: String,
}

impl LatePolicy {
    /// Nothing is lost within the grace. After it, days are counted from the due time.
    pub fn by_time(self, handed_in: Timestamp, due: &ZonedDateTime) -> Option<Penalty> {
        let seconds_late = handed_in.as_second() - due.timestamp().as_second();
        if seconds_late <= 60 * i64::from(self.grace_minutes) {
            return None;
        }
        // A day ends when the clock shows the due time again, even if the clocks have changed.
        let handed_in = handed_in.to_zoned_datetime(due.time_zone().clone());
        let on_the_clock = handed_in.datetime().duration_since(due.datetime()).as_secs();
        let days = on_the_clock.max(1).unsigned_abs().div_ceil(SECONDS_IN_A_DAY);
        let (due, handed_in) = (due.strftime(TIME_FORMAT), handed_in.strftime(TIME_FORMAT));
        self.penalty(days, format!("The work was due at {due}, and handed in at {handed_in}."))
    }

    /// For days that a person gave in the marks file.
    pub fn by_days(self, days: u64) -> Option<Penalty> {
        self.penalty(days, "The course staff entered the number of days late.".into())
    }

    fn penalty(self, days: u64, evidence: String) -> Option<Penalty> {
        (days > 0).then_some(Penalty { days, percent_per_day: self.percent_per_day, evidence })
    }
}

impl Penalty {
    /// How much is lost, if full marks are `full`.
    pub fn points(&self, full: f64) -> f64 {
        two_places(full * f64::min(self.days as f64 * self.percent_per_day / 100.0, 1.0))
    }

    pub fn explain(&self, full: f64) -> String {
        format!(
            "{}\nIt is {} late. Each day, or part of a day, costs {}% of full marks, so the penalty is {} of \
             {full} points.",
            self.evidence,
            count(self.days as usize, "day", "days"),
            self.percent_per_day,
            self.points(full)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lms::due;

    #[test]
    fn each_day_begun_counts_once_the_grace_is_over() {
        let policy = LatePolicy { percent_per_day: 10.0, grace_minutes: 15 };
        // The clocks go back in the night after this.
        let due = due::parse_with_zone("2027-10-30 12:00 Europe/London").unwrap();
        for (time, points) in [
            ("2027-10-29 12:00 Europe/London", 0.0),
            ("2027-10-30 12:15 Europe/London", 0.0),
            ("2027-10-30 11:15:01 UTC", 2.0),
            ("2027-10-31 12:00 Europe/London", 2.0),
            ("2027-10-31 12:01 Europe/London", 4.0),
            ("2027-12-31 12:00 Europe/London", 20.0),
        ] {
            let penalty = policy.by_time(due::parse(time).unwrap(), &due);
            assert_eq!(penalty.map_or(0.0, |it| it.points(20.0)), points, "{time}");
        }
    }
}
