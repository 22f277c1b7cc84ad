//! How a round's entrants are ranked, and how ties are broken.

use std::cmp::Reverse;

use super::scoring::{Scoring, Solver};
use super::seats::{SeatId, Seats};
use crate::message::Team;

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
    pub team: Option<Team>,
    /// An entrant who stayed offline is not ranked.
    pub took_part: bool,
    /// Whether the host had removed the player by the round's end.
    pub was_removed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placing {
    pub seat: SeatId,
    pub rank: usize,
    pub points: u32,
    /// The tries that a solver took.
    pub solved_in: Option<usize>,
    pub team: Option<Team>,
}

/// Gives ranks and points to performances that are sorted best first. It skips removed players,
/// and those who took no part.
pub fn placings(
    order: &[Performance],
    seats: &Seats,
    scoring: Scoring,
    worth: usize,
) -> Vec<Placing> {
    let counted = || order.iter().filter(|it| it.took_part && !seats.is_removed(it.seat));
    let removed: Vec<_> = order.iter().filter(|it| it.was_removed).collect();
    let is_solved = |it: &Performance| matches!(it.key, SortKey::Solved { .. });
    let solvers = counted().take_while(|it| is_solved(it)).count();
    let (mut rank, mut previous) = (0, None);
    let placing = |(it, place): (&Performance, usize)| {
        if previous.replace(it.key) != Some(it.key) {
            rank = place;
        }
        let solved_in = is_solved(it).then_some(it.tries);
        let points = solved_in.map_or(0, |_| {
            let below = order.len() - order.partition_point(|other| other <= it);
            let removed_below = removed.len() - removed.partition_point(|&other| other <= it);
            let entrants_below_at_end = below - removed_below;
            scoring.points(Solver { rank, solvers, worth, entrants_below_at_end })
        });
        Placing { seat: it.seat, rank, points, solved_in, team: it.team }
    };
    counted().zip(1..).map(placing).collect()
}
