//! How many points a round gives.

/// A rule for points. Each round is stored with the rule that it was played under, so a released
/// rule never changes: a new one is a new variant, and an old lesson keeps its points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scoring {
    /// A solver earns a point, and one more for each entrant of the round who is ranked below.
    EntrantsBelow,
}

impl Scoring {
    /// The points of the solver with this rank. Nobody else earns any.
    pub fn points(self, rank: usize, entrants: usize) -> u32 {
        match self {
            Self::EntrantsBelow => (1 + entrants - rank) as u32,
        }
    }
}
