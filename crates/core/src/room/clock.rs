//! A round's clock.

use std::time::Duration;

/// A moment in a room's life, counted from its opening.
pub type Time = Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    allowed: Duration,
    /// The time used before the clock was last resumed.
    used_earlier: Duration,
    running_since: Option<Time>,
}

impl Clock {
    pub fn start(allowed: Duration, now: Time) -> Self {
        Self { allowed, used_earlier: Duration::ZERO, running_since: Some(now) }
    }

    pub fn stop(&mut self, now: Time) {
        self.used_earlier = self.used(now);
        self.running_since = None;
    }

    pub fn resume(&mut self, now: Time) {
        self.running_since = self.running_since.or(Some(now));
    }

    /// Starts again with `allowed` time. A stopped clock stays stopped.
    pub fn reset(&mut self, allowed: Duration, now: Time) {
        *self =
            Self { running_since: self.running_since.and(Some(now)), ..Self::start(allowed, now) };
    }

    pub fn extend(&mut self, seconds: u32) {
        self.allowed += Duration::from_secs(seconds.into());
    }

    pub fn running_since(&self) -> Option<Time> {
        self.running_since
    }

    pub fn seconds_allowed(&self) -> u32 {
        self.allowed.as_secs() as u32
    }

    pub fn used(&self, now: Time) -> Duration {
        let run = self.running_since.map_or(Duration::ZERO, |since| now.saturating_sub(since));
        (self.used_earlier + run).min(self.allowed)
    }

    /// Whole seconds left, rounded up so that 0 means time is up.
    pub fn seconds_left(&self, now: Time) -> u32 {
        (self.allowed - self.used(now)).as_millis().div_ceil(1000) as u32
    }

    /// When time is up, unless the clock is stopped.
    pub fn deadline(&self) -> Option<Time> {
        self.moment_of(self.allowed)
    }

    /// The moment when the time used will reach `used`. `None` while the clock is stopped.
    pub fn moment_of(&self, used: Duration) -> Option<Time> {
        self.running_since.map(|since| since + used.saturating_sub(self.used_earlier))
    }
}
