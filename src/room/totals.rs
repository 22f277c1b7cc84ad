//! The table of a match. Every event, screen and export that shows points or places gets them here.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::round::Round;
use super::seats::{SeatId, Seats};
use super::state::RoomState;
use crate::protocol::Value;

/// What one player has earned in a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Earned {
    pub points: u32,
    /// A count of rounds.
    pub solved: u32,
    /// In those rounds.
    tries: usize,
}

impl Earned {
    pub fn average_tries(self) -> Option<Value> {
        (self.solved > 0).then(|| Value::rounded(self.tries as f64 / f64::from(self.solved)))
    }
}

/// The sums over a match's rounds that have ended, for everybody who played in any.
#[derive(Debug, Default, PartialEq)]
pub struct Tally(HashMap<SeatId, Earned>);

impl Tally {
    pub fn of(rounds: &[Round], seats: &Seats) -> Self {
        let mut tally = Self::default();
        for placing in rounds.iter().filter(|it| it.is_over()).flat_map(|it| it.ranking(seats)) {
            let earned = tally.0.entry(placing.seat).or_default();
            earned.points += placing.points;
            earned.solved += u32::from(placing.solved_in.is_some());
            earned.tries += placing.solved_in.unwrap_or(0);
        }
        tally
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Total {
    pub seat: SeatId,
    /// Equal points share a place.
    pub place: usize,
    pub is_tied: bool,
    pub earned: Earned,
}

#[derive(Debug, PartialEq)]
pub struct Totals {
    /// Most points first, and then in the order of joining.
    rows: Vec<Total>,
    indexes: HashMap<SeatId, usize>,
}

impl Totals {
    /// The present match. Until it is over, it also has those who have yet to finish a round.
    pub fn present(state: &RoomState, tally: &Tally) -> Self {
        let (seats, mut all) = (state.seats(), tally.0.clone());
        let playing = state.running().into_iter().flat_map(Round::entrants).map(|(seat, _)| seat);
        let waiting = seats.held().filter(|_| !state.is_match_over());
        for seat in playing.chain(waiting).filter(|&seat| !seats.is_removed(seat)) {
            all.entry(seat).or_default();
        }
        Self::new(all)
    }

    /// Each match that has begun, in order.
    pub fn of_every_match(state: &RoomState) -> Vec<Self> {
        let matches = state.rounds().chunk_by(|a, b| a.match_number == b.match_number);
        let present = state.rounds().last().map(|round| round.match_number);
        let totals = |rounds: &[Round]| match Tally::of(rounds, state.seats()) {
            tally if rounds.first().map(|it| it.match_number) == present => {
                Self::present(state, &tally)
            }
            tally => Self::new(tally.0),
        };
        matches.map(totals).collect()
    }

    fn new(all: HashMap<SeatId, Earned>) -> Self {
        let mut order = Vec::from_iter(all);
        order.sort_unstable_by_key(|&(seat, earned)| (Reverse(earned.points), seat));
        let mut rows = Vec::with_capacity(order.len());
        for tied in order.chunk_by(|a, b| a.1.points == b.1.points) {
            let (place, is_tied) = (rows.len() + 1, tied.len() > 1);
            rows.extend(tied.iter().map(|&(seat, earned)| Total { seat, place, is_tied, earned }));
        }
        Self { indexes: rows.iter().map(|row| row.seat).zip(0..).collect(), rows }
    }

    pub fn rows(&self) -> &[Total] {
        &self.rows
    }

    pub fn index_of(&self, seat: SeatId) -> Option<usize> {
        self.indexes.get(&seat).copied()
    }

    pub fn of(&self, seat: SeatId) -> Option<Total> {
        self.rows.get(self.index_of(seat)?).copied()
    }

    /// The first `most` rows, and whoever ties with the last of those.
    pub fn top(&self, most: usize) -> &[Total] {
        let last = self.rows.iter().take(most).next_back().map_or(0, |row| row.place);
        &self.rows[..self.rows.partition_point(|row| row.place <= last)]
    }

    /// How many have any points.
    pub fn scorers(&self) -> usize {
        self.rows.partition_point(|row| row.earned.points > 0)
    }

    pub fn top_points(&self) -> u32 {
        self.rows.first().map_or(0, |row| row.earned.points)
    }

    /// A tie for first has no winner, and nor has a match in which nobody scored.
    pub fn winner(&self) -> Option<SeatId> {
        self.rows.first().filter(|row| !row.is_tied && row.earned.points > 0).map(|row| row.seat)
    }
}
