//! What a seat has done wrong in a match, for its host and for the author of its program.

use crate::protocol::ErrorWord;

/// A seat is benched by each of its timeouts in a match from this one on.
const TIMEOUTS_TO_BENCH: u32 = 3;

/// A move that a seat was to make. Both numbers count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DueMove {
    pub round: u32,
    pub number: usize,
}

/// A seat's timeouts in a match. They are stored, because they decide who is waited for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timeouts {
    pub count: u32,
    pub is_benched: bool,
    /// The move that the latest timeout was for.
    pub latest: DueMove,
    /// The first move of the unbroken run of timeouts that ends with the latest. This is where a
    /// program hung or crashed.
    pub stuck_at: DueMove,
    /// Whether the seat was offline when time ran out for that first move.
    pub was_offline: bool,
}

/// A seat's refused lines in a match. They are not stored, because a program that loops on a
/// refusal would fill the journal.
#[derive(Clone, Debug)]
pub struct Refusals {
    pub count: u32,
    pub last_error: ErrorWord,
    /// The latest refusal that came while a move was due, in words.
    pub cause: Option<(DueMove, String)>,
}

impl DueMove {
    /// Says that something happened at this move.
    pub fn describe(self, what: &str) -> String {
        format!("Round {}, move {}: {what}", self.round, self.number)
    }
}

impl Timeouts {
    /// Counts one more timeout after the `earlier` ones.
    pub fn after(earlier: Option<&Self>, latest: DueMove, was_offline: bool) -> Self {
        let count = earlier.map_or(0, |it| it.count) + 1;
        // A seat that has been brought back from the bench is probably running another program.
        let is_same_run = |it: &&Self| {
            latest == DueMove { round: it.latest.round + 1, number: 1 }
                && it.count < TIMEOUTS_TO_BENCH
        };
        let first = earlier.filter(is_same_run).map(|it| (it.stuck_at, it.was_offline));
        let (stuck_at, was_offline) = first.unwrap_or((latest, was_offline));
        Self { count, is_benched: count >= TIMEOUTS_TO_BENCH, latest, stuck_at, was_offline }
    }
}
