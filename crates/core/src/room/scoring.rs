//! How many points a round gives.

/// A rule for points. Each round is stored with the rule that it was played under, so that an old
/// lesson keeps its points. Never change a released rule. Add a variant instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scoring {
    /// The rule of 0.1.0. A solver earns a point, and one more for each entrant ranked below when
    /// the round ends.
    EntrantsBelow,
    /// The winner earns as many points as the match's first round had entrants. Each later solver
    /// earns one point fewer than the one before. Seats that are added or given up later change
    /// nobody's points.
    FirstRoundSize,
    /// Solving earns nothing in itself. Winning a pair, or a bye, earns a point.
    Pairs,
}

/// What a rule may take into account for one solver.
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    /// The solver's rank among the entrants who have not been removed.
    pub rank: usize,
    pub solvers: usize,
    pub first_round_entrants: usize,
    pub entrants_below_at_end: usize,
}

impl Scoring {
    /// What a solver earns for their rank.
    pub fn points(self, solver: Solver) -> u32 {
        (match self {
            Self::EntrantsBelow => 1 + solver.entrants_below_at_end,
            Self::FirstRoundSize => {
                1 + solver.first_round_entrants.max(solver.solvers) - solver.rank
            }
            Self::Pairs => 0,
        }) as u32
    }
}
