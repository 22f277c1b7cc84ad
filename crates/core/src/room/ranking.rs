//! How a round's entrants are ranked, and how ties are broken.

use std::cmp::Reverse;

use super::scoring::{Scoring, Solver};
use super::seats::{SeatId, Seats};

/// The key that ranks an entrant. A smaller key is better. Solvers never tie, but others may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SortKey {
    Solved { cost: usize, order: u32 },
    Unsolved { right: Reverse<Option<usize>> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Performance {
    pub key: SortKey,
    pub seat: SeatId,
    pub tries: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placing {
    pub seat: SeatId,
    pub rank: usize,
    pub points: u32,
    /// The tries that a solver took.
    pub solved_in: Option<usize>,
}

/// Gives ranks and points to performances that are sorted best first. Removed players are skipped.
pub fn placings(
    order: &[Performance],
    seats: &Seats,
    scoring: Scoring,
    first_round_entrants: usize,
) -> Vec<Placing> {
    let counted = || order.iter().zip(1..).filter(|(it, _)| !seats.is_removed(it.seat));
    let is_solved = |it: &Performance| matches!(it.key, SortKey::Solved { .. });
    let solvers = counted().take_while(|(it, _)| is_solved(it)).count();
    let (mut rank, mut previous) = (0, None);
    let placing = |((it, rank_at_end), place): ((&Performance, usize), usize)| {
        if previous.replace(it.key) != Some(it.key) {
            rank = place;
        }
        let entrants_below_at_end = order.len() - rank_at_end;
        let solver = Solver { rank, solvers, first_round_entrants, entrants_below_at_end };
        let solved_in = is_solved(it).then_some(it.tries);
        Placing {
            seat: it.seat,
            rank,
            points: solved_in.map_or(0, |_| scoring.points(solver)),
            solved_in,
        }
    };
    counted().zip(1..).map(placing).collect()
}
