//! The one order of a round's entrants.

use std::cmp::Reverse;

use super::SeatId;
use super::round::{Entry, Round};
use crate::protocol::Rank;

/// Less is better. Solvers never tie, and the rest may.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    Solved { cost: usize, order: u32 },
    Unsolved { right: Reverse<Option<usize>> },
}

#[derive(Clone, Copy, Debug)]
pub struct Placing<'a> {
    pub seat: SeatId,
    pub entry: &'a Entry,
    pub rank: usize,
    /// For a solver one, and one more for each player ranked below.
    pub points: u32,
}

impl Round {
    /// The entrants, best first.
    pub fn ranking(&self) -> Vec<Placing<'_>> {
        self.ranking_of(|_| true)
    }

    /// The ranking as if only some seats had played.
    pub fn ranking_of(&self, counts: impl Fn(SeatId) -> bool) -> Vec<Placing<'_>> {
        let mut order: Vec<_> = self
            .entries()
            .filter(|&(seat, _)| counts(seat))
            .map(|(seat, entry)| (self.merit(entry), seat, entry))
            .collect();
        order.sort_unstable_by_key(|&(merit, seat, _)| (merit, seat));
        let mut placings = Vec::with_capacity(order.len());
        for tied in order.chunk_by(|a, b| a.0 == b.0) {
            let rank = placings.len() + 1;
            placings.extend(tied.iter().map(|&(_, seat, entry)| {
                let points = entry.finish.map_or(0, |_| (1 + order.len() - rank) as u32);
                Placing { seat, entry, rank, points }
            }));
        }
        placings
    }

    fn merit(&self, entry: &Entry) -> Merit {
        let Some(finish) = entry.finish else {
            // During a round, an order by right cells would tell players which entries are right.
            let right = if self.is_over() { entry.game.right_cells() } else { None };
            return Merit::Unsolved { right: Reverse(right) };
        };
        let cost = match self.settings.rank {
            Rank::Tries => entry.game.cost(),
            Rank::Time => 0,
        };
        Merit::Solved { cost, order: finish.order }
    }
}
