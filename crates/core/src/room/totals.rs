//! The table of a match. Every event, view and export gets its points and places from here.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;

use super::round::Round;
use super::seats::{SeatId, Seats};
use super::state::RoomState;
use super::teams::{self, ByTeam, TeamTotal};
use crate::message::Team;
use crate::protocol::{margin, two_places};

/// What one player has earned in a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Earned {
    pub points: u32,
    /// How many rounds the player solved.
    pub solved: u32,
    /// How many of those count towards the average. See [`Tally::of`].
    averaged: u32,
    /// The total tries in the rounds that count towards the average.
    pub tries: usize,
    /// The total of their squares.
    squares: u64,
}

/// The key by which a format places players in a match. A greater key is better, and players with
/// equal keys tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit(pub u64, pub u64);

impl Earned {
    pub fn average_tries(self) -> Option<f64> {
        (self.averaged > 0).then(|| two_places(self.tries as f64 / f64::from(self.averaged)))
    }

    /// How far luck may have moved that average.
    pub fn margin(self) -> Option<f64> {
        margin(self.averaged.into(), self.tries as f64, self.squares as f64)
    }
}

/// What each player and each team has earned in the finished rounds of a match.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    players: HashMap<SeatId, Earned>,
    teams: ByTeam<f64>,
}

impl Tally {
    /// A guess and an entry in a grid cannot be compared. In a match of several games, the average
    /// of tries is therefore taken only over the game that limits its tries.
    pub fn of(rounds: &[&Round], seats: &Seats) -> Self {
        let finished = || rounds.iter().filter(|it| it.is_over());
        let is_one_game = finished().map(|it| it.puzzle.kind()).all_equal();
        let mut tally = Self::default();
        for round in finished() {
            let is_averaged = is_one_game || round.puzzle.kind().for_rooms().try_limit().is_some();
            let ranking = round.ranking(seats);
            for placing in &ranking {
                let earned = tally.players.entry(placing.seat).or_default();
                earned.points += placing.points;
                earned.solved += u32::from(placing.solved_in.is_some());
                earned.averaged += u32::from(is_averaged && placing.solved_in.is_some());
                let tries = placing.solved_in.filter(|_| is_averaged).unwrap_or(0);
                earned.tries += tries;
                earned.squares += (tries as u64).pow(2);
            }
            for seat in round.pairs.seats().filter(|&seat| !seats.is_removed(seat)) {
                tally.players.entry(seat).or_default().points +=
                    round.points(seat, None).unwrap_or(0);
            }
            let means = teams::round_points(round, &ranking, seats);
            tally.teams.iter_mut().zip(means).for_each(|(sum, mean)| *sum += mean);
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
    /// yet to finish a round, unless they are hidden and take no part in the running one.
    pub fn present(state: &RoomState, tally: &Tally, is_hidden: impl Fn(SeatId) -> bool) -> Self {
        let (seats, mut all) = (state.seats(), tally.clone());
        let playing = state.running().into_iter().flat_map(Round::entrants).map(|(seat, _)| seat);
        let waiting = seats.held().filter(|_| !state.is_match_over());
        let is_shown =
            |seat| !is_hidden(seat) || state.running().is_some_and(|it| it.takes_part(seat));
        for seat in playing.chain(waiting).filter(|&seat| !seats.is_removed(seat) && is_shown(seat))
        {
            all.players.entry(seat).or_default();
        }
        Self::new(all, state, &state.match_rounds())
    }

    /// The table of a match that has begun. Matches are numbered from 1.
    pub fn of_match(state: &RoomState, number: u32) -> Self {
        let rounds = state.rounds_of(number);
        let tally = Tally::of(&rounds, state.seats());
        match number == state.match_number() {
            true => Self::present(state, &tally, |seat| state.seats()[seat].is_pupil),
            false => Self::new(tally, state, &rounds),
        }
    }

    fn new(tally: Tally, state: &RoomState, rounds: &[&Round]) -> Self {
        let last = rounds.last().copied();
        let rules = state.rules_for(last.map_or(state.settings(), |round| &round.settings));
        let finished = &rounds[..rounds.partition_point(|round| round.is_over())];
        let ranked = |(seat, earned)| (Reverse(rules.merit(finished, seat, earned)), seat, earned);
        let mut order: Vec<_> = tally.players.into_iter().map(ranked).collect();
        order.sort_unstable_by_key(|&(merit, seat, _)| (merit, seat));
        let mut rows = Vec::with_capacity(order.len());
        for tied in order.chunk_by(|a, b| a.0 == b.0) {
            let (place, is_tied) = (rows.len() + 1, tied.len() > 1);
            rows.extend(tied.iter().map(|&(_, seat, earned)| Total {
                seat,
                place,
                is_tied,
                earned,
                team: state.team_in(last, seat),
            }));
        }
        let teams = team_table(state, last, &rows, tally.teams);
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

/// The teams of the match whose latest round is `last`, and whose players are `rows`.
fn team_table(
    state: &RoomState,
    last: Option<&Round>,
    rows: &[Total],
    points: ByTeam<f64>,
) -> Vec<TeamTotal> {
    let (seats, count) = (state.seats(), last.map_or(state.settings(), |it| &it.settings).teams);
    let Some(round) = last.filter(|round| !round.lineup.is_empty()) else {
        // In the lobby nobody has points. A match that 0.2.0 began keeps its rule, by which a team
        // scores the mean of its players' totals.
        let players = teams::count_teams(rows.iter().filter_map(|row| row.team));
        let mut sums = ByTeam::<f64>::default();
        for (team, points) in rows.iter().filter_map(|it| Some((it.team?, it.earned.points))) {
            sums[team.index()] += f64::from(points);
        }
        let means = std::array::from_fn(|team| sums[team] / f64::from(players[team].max(1)));
        return TeamTotal::table(count, means, players, None);
    };
    let is_seated = |row: &&Total| match &round.match_end {
        Some(end) => end.teams.get(row.seat.0 as usize).is_some_and(|it| it.1),
        None => seats.is_held(row.seat),
    };
    let players = teams::count_teams(rows.iter().filter(is_seated).filter_map(|row| row.team));
    let sizes = match round.is_over() && round.match_end.is_none() {
        true => teams::next_sizes(&round.lineup, seats),
        false => teams::sizes(round, seats),
    };
    TeamTotal::table(count, points, players, Some(sizes))
}
