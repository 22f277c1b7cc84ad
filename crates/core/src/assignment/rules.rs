//! What an assignment asks of a student.

use jiff::Timestamp;

use crate::games::GameOptions;

#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub task: Task,
    pub attempts: u32,
    pub due: Option<Timestamp>,
}

/// The games of one attempt, and how they are marked.
#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    pub game: GameOptions,
    pub games: u32,
    /// Without a target, only wins earn marks.
    pub target: Option<Target>,
}

/// The marks for winning in few tries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// A mean of this many tries, or fewer, earns all of these marks.
    pub mean: f64,
    /// How much of the whole mark they are.
    pub percent: u8,
}

impl Task {
    /// What a game that was not won counts as in a mean, which is one try over the limit. Otherwise
    /// a bot could lower its mean by giving up its long games.
    pub fn tries_if_lost(&self) -> Option<u32> {
        self.game.try_limit().map(|limit| limit + 1)
    }
}

impl Target {
    /// How many tries above the target a mean must be to earn nothing.
    const SLACK: f64 = 3.0;

    /// The lowest mean that earns nothing.
    pub fn worst_mean(self) -> f64 {
        self.mean + Self::SLACK
    }

    /// The share of these marks that a mean earns, from 0 to 1.
    pub fn credit(self, mean: f64) -> f64 {
        ((self.worst_mean() - mean) / Self::SLACK).clamp(0.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_credit_falls_evenly_over_three_tries() {
        let target = Target { mean: 5.75, percent: 50 };
        let credits = [5.2, 5.75, 7.25, 8.75, 9.7].map(|mean| target.credit(mean));
        assert_eq!(credits, [1.0, 1.0, 0.5, 0.0, 0.0]);
    }
}
