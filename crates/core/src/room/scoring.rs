//! How many points a round gives.

/// A rule for points. Each round is stored with the rule that it was played under, so that an old
/// lesson keeps its points. Never change a released rule. Add a variant instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scoring {
    /// The rule of 0.1.0. A solver earns a point, and one more for each entrant ranked below when
    /// the round ends.
    EntrantsBelow,
    /// The races of 0.2.0. The winner earns as many points as the match's first round had entrants.
    /// Each later solver earns one point fewer than the one before.
    FirstRoundSize,
    /// The knockouts of 0.2.0. Winning a pair, or a bye, earns a point. Places go by how long a
    /// player stayed unbeaten, and then by points.
    Pairs,
    /// Like `FirstRoundSize`, but a seat that is offline for a whole round adds nothing to its
    /// points. The journal says who is in each team, where the older rules left that to a replay.
    PlayersPresent,
    /// Like `Pairs`, but places go by each player's record of wins and losses.
    Records,
    /// Every solver earns one point, so that speed earns nothing.
    Solves,
}

/// What a rule may take into account for one solver.
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    /// The solver's rank among the entrants who have not been removed.
    pub rank: usize,
    pub solvers: usize,
    /// What the winner earns, unless there are more solvers than this.
    pub worth: usize,
    pub entrants_below_at_end: usize,
}

impl Scoring {
    /// What a solver earns for their rank.
    pub fn points(self, solver: Solver) -> u32 {
        (match self {
            Self::EntrantsBelow => 1 + solver.entrants_below_at_end,
            Self::FirstRoundSize | Self::PlayersPresent => {
                1 + solver.worth.max(solver.solvers) - solver.rank
            }
            Self::Solves => 1,
            Self::Pairs | Self::Records => 0,
        }) as u32
    }
}
