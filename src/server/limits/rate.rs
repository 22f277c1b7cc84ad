//! A rate limit, by the generic cell rate algorithm.

use std::time::Duration;

use bullpen_core::limits::Rate;
use tokio::time::Instant;

#[derive(Debug)]
pub struct RateLimit {
    /// The time that one request stands for. Zero is no limit.
    interval: Duration,
    /// How far ahead of the rate the requests may run.
    burst: Duration,
    /// When the requests so far would have been done, at exactly the rate.
    caught_up_at: Instant,
}

impl RateLimit {
    pub fn new(rate: Rate) -> Self {
        let interval = Duration::from_secs(1).checked_div(rate.per_second).unwrap_or_default();
        Self { interval, burst: interval * rate.burst, caught_up_at: Instant::now() }
    }

    pub fn charge(&mut self, requests: u32, now: Instant) {
        if !self.interval.is_zero() {
            self.caught_up_at = self.caught_up_at.max(now) + self.interval * requests;
        }
    }

    /// The time to wait until before the next request, if the rate has been exceeded.
    pub fn next_allowed_at(&self, now: Instant) -> Option<Instant> {
        (!self.interval.is_zero() && self.caught_up_at > now + self.burst)
            .then(|| self.caught_up_at - self.burst)
    }

    /// Returns `true` if earlier requests have exceeded the rate. It then charges nothing, so that
    /// the slowing ends as soon as a flood does. Otherwise it charges for `requests`.
    pub fn check_and_charge(&mut self, requests: u32) -> bool {
        let now = Instant::now();
        let is_exceeded = self.next_allowed_at(now).is_some();
        self.charge(if is_exceeded { 0 } else { requests }, now);
        is_exceeded
    }

    /// Whether the whole burst is available again.
    pub fn is_rested(&self) -> bool {
        self.caught_up_at <= Instant::now()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_free_and_a_flood_is_held_to_the_rate_unless_that_is_zero() {
        for (per_second, wait) in [(100, Some(Duration::from_millis(500))), (0, None)] {
            let (mut limit, now) =
                (RateLimit::new(Rate { burst: 100, per_second }), Instant::now());
            limit.charge(100, now);
            assert_eq!(limit.next_allowed_at(now), None);
            limit.charge(50, now);
            assert_eq!(limit.next_allowed_at(now), wait.map(|wait| now + wait));
        }
    }
}
