//! The table that everybody in a room may see. During a round it holds no secret and no guess.

use std::collections::HashMap;

use itertools::Itertools;

use super::members::Members;
use super::ranking::Placing;
use super::round::{Entrant, Round};
use super::seats::SeatStatus;
use super::{Change, RoomState, SeatId, Time};
use crate::games::{Game, State};
use crate::protocol::{Message, Table, Value, joined};

/// Adds where the match stands, in brief.
pub fn stage(message: Message, state: &RoomState, now: Time) -> Message {
    message
        .with("state", <&str>::from(state.stage()))
        .with("round", state.rounds().len())
        .with("rounds", state.last_round())
        .with_some("seconds", state.running().map(|round| round.clock.seconds_left(now)))
}

/// Adds the kind of game of the latest round, or in the lobby of the first.
pub fn game(message: Message, state: &RoomState) -> Message {
    let round = state.rounds().last();
    let settings = round.map_or(state.settings(), |round| &round.settings);
    let message = settings.game.describe(message, round.map(|round| &round.puzzle));
    message.with("codes", <&str>::from(settings.codes)).with("hints", <&str>::from(settings.hints))
}

fn spread(solvers: &[&Placing]) -> Option<String> {
    let costs = solvers.iter().map(|place| place.entrant.game.summary().cost).sorted_unstable();
    joined(costs.dedup_with_count().map(|(solvers, cost)| format!("{cost}:{solvers}")))
}

/// The part of the standings that takes a look at every seat.
#[derive(Debug, PartialEq)]
pub struct Leaderboard {
    /// The latest round's entrants with their ranks, best first, and then the seats that wait.
    seats: Vec<(usize, SeatId)>,
    places: HashMap<SeatId, usize>,
    /// Everybody's points, most first.
    totals: Vec<u32>,
    solvers: usize,
    winner: Option<SeatId>,
    spread: Option<String>,
}

impl Leaderboard {
    pub fn of(state: &RoomState) -> Self {
        let (all, round) = (state.seats(), state.rounds().last());
        let ranking = round.map(Round::ranking).unwrap_or_default();
        let waiting = all.held().filter(|&seat| round.and_then(|it| it.entrant(seat)).is_none());
        let seats: Vec<_> = (ranking.iter().map(|place| (place.rank, place.seat)))
            .chain(waiting.map(|seat| (ranking.len() + 1, seat)))
            .filter(|&(_, seat)| all[seat].status != SeatStatus::Removed)
            .collect();
        let solvers: Vec<_> = (ranking.iter().take_while(|place| place.entrant.finish.is_some()))
            .filter(|place| all[place.seat].status != SeatStatus::Removed)
            .collect();
        Self {
            places: seats.iter().zip(0..).map(|(&(_, seat), place)| (seat, place)).collect(),
            totals: seats
                .iter()
                .map(|&(_, seat)| all[seat].points)
                .sorted_unstable()
                .rev()
                .collect(),
            seats,
            solvers: solvers.len(),
            winner: solvers.first().map(|place| place.seat),
            spread: spread(&solvers),
        }
    }

    /// Whether a change that has just been applied has left every place as it was.
    pub fn is_unchanged_by(change: &Change, state: &RoomState) -> bool {
        let Change::Moved(seat, _) = change else { return false };
        state.running().and_then(|round| round.entrant(*seat)).is_some_and(|it| it.finish.is_none())
    }

    /// The seats that have the most points.
    pub fn leaders(&self, state: &RoomState) -> Vec<SeatId> {
        self.seats.iter().map(|&(_, seat)| seat).max_set_by_key(|&seat| state.seats()[seat].points)
    }

    /// Adds all that a projector shows besides the table.
    pub fn summarize(&self, message: Message, state: &RoomState, now: Time) -> Message {
        let round = state.rounds().last();
        let message = stage(message, state, now)
            .with_some("allowed", state.running().map(|round| round.clock.seconds_allowed()))
            .with("players", state.seats().count())
            .with("solvers", self.solvers)
            .with("locked", state.is_locked());
        let message = game(message, state);
        let Some(round) = round.filter(|round| round.is_over()) else { return message };
        let message = message
            .with("winner", self.winner.map(|seat| &state.seats()[seat].name))
            .with("spread", self.spread.clone());
        match round.shared_puzzle() {
            Some(puzzle) => puzzle.reveal(message),
            None => message,
        }
    }

    /// The first `most` rows, and the row of `own`.
    pub fn table(
        &self,
        state: &RoomState,
        members: &Members,
        most: usize,
        own: Option<SeatId>,
    ) -> Table {
        let (seats, round, is_over) =
            (state.seats(), state.rounds().last(), state.running().is_none());
        let own = own.and_then(|seat| self.places.get(&seat)).filter(|&&place| place >= most);
        let shown =
            self.seats.iter().take(most).chain(own.and_then(|&place| self.seats.get(place)));
        let rows = shown.map(|&(rank, seat)| {
            let entrant = round.and_then(|round| round.entrant(seat));
            let finish = entrant.and_then(|entrant| entrant.finish);
            let game = entrant.map(|entrant| &entrant.game);
            let progress = game.and_then(Game::progress);
            let place = 1 + self.totals.partition_point(|&points| points > seats[seat].points);
            [
                rank.into(),
                (&seats[seat].name).into(),
                finish.is_some().into(),
                game.map_or(0, Game::tries).into(),
                progress.map(|it| it.filled).into(),
                progress.filter(|_| is_over).map(|it| it.right).into(),
                // During a round, a score would tell others how many cells were wrong.
                progress.filter(|_| is_over || finish.is_some()).map(|it| it.score).into(),
                Value::from(finish.map(|finish| finish.time)),
                seats[seat].points.into(),
                (state.settings().rounds > 1).then_some(place).into(),
                game.map(|game| game.summary().hints).filter(|&hints| hints > 0).into(),
                seats.is_bot(seat).then_some(true).into(),
                seat_state(state, members, seat, entrant).into(),
            ]
        });
        let columns = [
            "rank", "name", "solved", "tries", "filled", "right", "score", "seconds", "points",
            "place", "hints", "bot", "state",
        ];
        Table::new(columns, rows)
    }
}

/// What a seat is doing, in a word.
pub fn seat_state(
    state: &RoomState,
    members: &Members,
    seat: SeatId,
    entrant: Option<&Entrant>,
) -> &'static str {
    match entrant.map(|entrant| entrant.game.state()) {
        _ if state.seats()[seat].status != SeatStatus::Held => "left",
        _ if members.away_since(seat).is_some() && !state.seats().is_bot(seat) => "away",
        None => "waiting",
        Some(State::Playing) if state.running().is_some() => "playing",
        Some(_) => "done",
    }
}
