//! The teams of a match: their sizes, their points and their table.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::ranking::Placing;
use super::round::Round;
use super::seats::{SeatId, Seats};
use super::snapshot::Snapshot;
use crate::message::{MAX_TEAMS, Team};
use crate::protocol::two_places;

/// A value for each team, indexed by [`Team::index`].
pub type ByTeam<T> = [T; MAX_TEAMS as usize];

/// How many times each team occurs.
pub fn count_teams(teams: impl Iterator<Item = Team>) -> ByTeam<u32> {
    let mut counts = ByTeam::default();
    teams.for_each(|team| counts[team.index()] += 1);
    counts
}

/// The teams' sizes in the next round of the match that has this lineup.
pub fn next_sizes(lineup: &BTreeMap<SeatId, Team>, seats: &Seats) -> ByTeam<u32> {
    let players = lineup.keys().filter(|&&seat| !seats.is_removed(seat));
    count_teams(players.filter_map(|&seat| seats[seat].team))
}

/// The teams' sizes in a round.
pub fn sizes(round: &Round, seats: &Seats) -> ByTeam<u32> {
    count_teams(round.lineup.iter().filter(|it| !seats.is_removed(*it.0)).map(|it| *it.1))
}

/// What each team scores in a round: the mean of as many of its best results as its size. A team
/// that began with nobody scores its best result.
pub fn round_points(round: &Round, ranking: &[Placing], seats: &Seats) -> ByTeam<f64> {
    let sizes = sizes(round, seats).map(|size| size.max(1));
    let (mut counted, mut sums) = (ByTeam::<u32>::default(), ByTeam::<u32>::default());
    for (team, points) in ranking.iter().filter_map(|it| Some((it.team?.index(), it.points))) {
        if counted[team] < sizes[team] {
            counted[team] += 1;
            sums[team] += points;
        }
    }
    std::array::from_fn(|team| f64::from(sums[team]) / f64::from(sizes[team]))
}

/// The team for a seat that was taken in the middle of a match. It is the one that misses the most
/// of its size, or else the one with the fewest players here.
pub fn shortest_team(room: Snapshot, latecomer: SeatId) -> Option<Team> {
    let (state, seats) = (room.state, room.state.seats());
    let count = state.settings().teams?;
    let round = state.latest().filter(|it| it.match_end.is_none())?;
    let others = room.present().filter(|&seat| seat != latecomer);
    let (here, sizes) =
        (count_teams(others.filter_map(|seat| seats[seat].team)), next_sizes(&round.lineup, seats));
    Team::first(Some(count)).min_by_key(|team| {
        (Reverse(sizes[team.index()].saturating_sub(here[team.index()])), here[team.index()])
    })
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TeamTotal {
    pub team: Team,
    /// Teams with the same points share a place.
    pub place: usize,
    pub is_tied: bool,
    pub players: u32,
    /// How many results count in a round. A match has no sizes until it starts.
    pub size: Option<u32>,
    points: f64,
}

impl TeamTotal {
    /// The table of this many teams, best first.
    pub fn table(
        count: Option<u8>,
        points: ByTeam<f64>,
        players: ByTeam<u32>,
        sizes: Option<ByTeam<u32>>,
    ) -> Vec<Self> {
        // Sums of thirds differ in their last digits, and such teams must still tie.
        let key = |team: Team| (points[team.index()] * 1e9).round() as u64;
        let row = |team: Team| Self {
            team,
            place: 1 + Team::first(count).filter(|&other| key(other) > key(team)).count(),
            is_tied: Team::first(count).any(|other| other != team && key(other) == key(team)),
            players: players[team.index()],
            size: sizes.map(|it| it[team.index()]),
            points: points[team.index()],
        };
        let mut rows: Vec<_> = Team::first(count).map(row).collect();
        rows.sort_by_key(|row| row.place);
        rows
    }

    pub fn points(&self) -> f64 {
        two_places(self.points)
    }

    pub fn has_won(&self) -> bool {
        self.place == 1 && !self.is_tied && self.points > 0.0
    }
}
