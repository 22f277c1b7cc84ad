//! Slows a connection that goes past its rate.

use std::time::Duration;

use tokio::time::Instant;

/// How far ahead of its rate a connection may run, so that a paste is not slowed.
const BURST: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub struct Throttle {
    /// The time that one line stands for. Zero is no limit.
    interval: Duration,
    /// When the lines so far would have been done, at exactly the rate.
    caught_up_at: Instant,
}

impl Throttle {
    pub fn new(lines_per_second: u32, now: Instant) -> Self {
        let interval = Duration::from_secs(1).checked_div(lines_per_second).unwrap_or_default();
        Self { interval, caught_up_at: now }
    }

    pub fn charge(&mut self, lines: u32, now: Instant) {
        if !self.interval.is_zero() {
            self.caught_up_at = self.caught_up_at.max(now) + self.interval * lines;
        }
    }

    /// The time to wait until before the next line, if the connection is over its rate.
    pub fn pause(&self, now: Instant) -> Option<Instant> {
        (!self.interval.is_zero() && self.caught_up_at > now + BURST)
            .then(|| self.caught_up_at - BURST)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_free_and_a_flood_is_held_to_the_rate() {
        let now = Instant::now();
        let mut throttle = Throttle::new(100, now);
        throttle.charge(100, now);
        assert_eq!(throttle.pause(now), None);
        throttle.charge(50, now);
        assert_eq!(throttle.pause(now), Some(now + Duration::from_millis(500)));
    }

    #[test]
    fn a_rate_of_zero_is_no_limit() {
        let now = Instant::now();
        let mut throttle = Throttle::new(0, now);
        throttle.charge(u32::MAX, now);
        assert_eq!(throttle.pause(now), None);
    }
}
