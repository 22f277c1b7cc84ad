//! How a round's entrants are ranked, and how ties are broken.

use std::cmp::Reverse;

use super::round::{Entrant, Round};
use super::{Rank, SeatId};

/// Less is better. Solvers never tie, and the rest may.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SortKey {
    Solved { cost: usize, order: u32 },
    Unsolved { right: Reverse<Option<usize>> },
}

#[derive(Clone, Copy, Debug)]
pub struct Placing<'a> {
    pub seat: SeatId,
    pub entrant: &'a Entrant,
    pub rank: usize,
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
            .entrants()
            .filter(|&(seat, _)| counts(seat))
            .map(|(seat, entrant)| (self.sort_key(entrant), seat, entrant))
            .collect();
        order.sort_unstable_by_key(|&(sort_key, seat, _)| (sort_key, seat));
        let mut placings = Vec::with_capacity(order.len());
        for tied in order.chunk_by(|a, b| a.0 == b.0) {
            let rank = placings.len() + 1;
            placings.extend(tied.iter().map(|&(_, seat, entrant)| {
                let points = entrant.finish.map_or(0, |_| self.scoring.points(rank, order.len()));
                Placing { seat, entrant, rank, points }
            }));
        }
        placings
    }

    fn sort_key(&self, entrant: &Entrant) -> SortKey {
        let Some(finish) = entrant.finish else {
            // During a round, an order by right cells would tell players which of their entries are right.
            let right =
                self.is_over().then(|| entrant.game.progress()).flatten().map(|it| it.right);
            return SortKey::Unsolved { right: Reverse(right) };
        };
        let cost = match self.settings.rank {
            Rank::Tries => entrant.game.summary().cost,
            Rank::Time => 0,
        };
        SortKey::Solved { cost, order: finish.order }
    }
}
