//! What stands in for the games of old matches, so that a year of lessons loads quickly.

use super::ranking::Performance;
use super::seats::SeatId;

/// The part of a room's state that comes from the games of its latest few rounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Abridgement {
    /// For each of those rounds, its entrants best first and its winner's points.
    pub rounds: Vec<(Vec<Performance>, usize)>,
    /// The seats that have ever made a move.
    pub movers: Vec<SeatId>,
    /// The size of the whole journal so far.
    pub size: usize,
}
