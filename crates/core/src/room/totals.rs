//! The table of a match. Every event, view and export gets its points and places from here.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::round::Round;
use super::seats::{SeatId, Seats};
use super::state::RoomState;
use super::teams::TeamTotal;
use crate::message::{PairOutcome, Team};
use crate::protocol::two_places;

/// What one player has earned in a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Earned {
    pub points: u32,
    /// How many rounds the player solved.
    pub solved: u32,
    /// The total tries in the rounds that the player solved.
    tries: usize,
    /// In a knockout, how many rounds the player stayed unbeaten. The winner is given one more.
    unbeaten_for: usize,
}

impl Earned {
    /// The key that ranks players in a match. A greater key is better.
    fn merit(self) -> (usize, u32) {
        (self.unbeaten_for, self.points)
    }

    pub fn average_tries(self) -> Option<f64> {
        (self.solved > 0).then(|| two_places(self.tries as f64 / f64::from(self.solved)))
    }
}

/// What each player has earned in the finished rounds of a match.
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
        for round in rounds.iter().filter(|it| it.is_over()) {
            for seat in round.byes(seats) {
                tally.0.entry(seat).or_default().points += PairOutcome::Bye.points();
            }
            let champion = round.match_end.as_ref().and_then(|end| end.champion);
            for seat in round.pairs.unbeaten().chain(champion) {
                tally.0.entry(seat).and_modify(|earned| earned.unbeaten_for += 1);
            }
        }
        tally
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Total {
    pub seat: SeatId,
    /// Equal results share a place.
    pub place: usize,
    pub is_tied: bool,
    pub earned: Earned,
    pub team: Option<Team>,
}

#[derive(Debug, PartialEq)]
pub struct Totals {
    /// Best first, and then in the order of joining.
    rows: Vec<Total>,
    indexes: HashMap<SeatId, usize>,
    teams: Vec<TeamTotal>,
}

impl Totals {
    /// The table of the present match. Until the match is over, this includes the players who have
    /// yet to finish a round.
    pub fn present(state: &RoomState, tally: &Tally) -> Self {
        let (seats, mut all) = (state.seats(), tally.0.clone());
        let playing = state.running().into_iter().flat_map(Round::entrants).map(|(seat, _)| seat);
        let waiting = seats.held().filter(|_| !state.is_match_over());
        for seat in playing.chain(waiting).filter(|&seat| !seats.is_removed(seat)) {
            all.entry(seat).or_default();
        }
        Self::new(all, state, state.match_rounds())
    }

    /// The table of a match that has begun. Matches are numbered from 1.
    pub fn of_match(state: &RoomState, number: u32) -> Self {
        let all = state.rounds();
        let [start, end] =
            [number, number + 1].map(|n| all.partition_point(|it| it.match_number < n));
        let tally = Tally::of(&all[start..end], state.seats());
        match end == all.len() {
            true => Self::present(state, &tally),
            false => Self::new(tally.0, state, &all[start..end]),
        }
    }

    fn new(all: HashMap<SeatId, Earned>, state: &RoomState, rounds: &[Round]) -> Self {
        let mut order = Vec::from_iter(all);
        order.sort_unstable_by_key(|&(seat, earned)| (Reverse(earned.merit()), seat));
        let mut rows = Vec::with_capacity(order.len());
        for tied in order.chunk_by(|a, b| a.1.merit() == b.1.merit()) {
            let (place, is_tied) = (rows.len() + 1, tied.len() > 1);
            rows.extend(tied.iter().map(|&(seat, earned)| Total {
                seat,
                place,
                is_tied,
                earned,
                team: state.team_in(rounds, seat),
            }));
        }
        let count = rounds.last().map_or(state.settings(), |round| &round.settings).teams;
        let teams = TeamTotal::table(
            count,
            rows.iter().filter_map(|it| Some((it.team?, it.earned.points))),
        );
        Self { indexes: rows.iter().map(|row| row.seat).zip(0..).collect(), rows, teams }
    }

    /// The teams, best first. It is empty in a match without teams.
    pub fn teams(&self) -> &[TeamTotal] {
        &self.teams
    }

    pub fn winning_team(&self) -> Option<Team> {
        self.teams.first().filter(|row| row.has_won()).map(|row| row.team)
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

    /// How many players have any points.
    pub fn scorers(&self) -> usize {
        self.rows.partition_point(|row| row.earned.points > 0)
    }

    pub fn top_points(&self) -> u32 {
        self.rows.first().map_or(0, |row| row.earned.points)
    }

    /// The match's winner. There is none if first place is tied, or if nobody scored.
    pub fn winner(&self) -> Option<SeatId> {
        self.rows.first().filter(|row| !row.is_tied && row.earned.points > 0).map(|row| row.seat)
    }
}
