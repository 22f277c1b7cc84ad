//! `STANDINGS`: the table of the latest round. During a round it holds no secret and no guess.

use std::collections::HashMap;

use itertools::Itertools;

use super::summary::{Snapshot, with_format, with_game, with_match, with_stage};
use crate::games::Game;
use crate::protocol::{Message, Table, Value, joined};
use crate::room::totals::Totals;
use crate::room::{RoomState, SeatId};

const COLUMNS: [&str; 19] = [
    "rank", "name", "solved", "tries", "filled", "right", "score", "seconds", "points", "place",
    "hints", "bot", "state", "you", "seat", "rematch", "team", "opponent", "outcome",
];

/// The part of the standings that takes a look at every seat.
#[derive(Debug, PartialEq)]
pub struct RoundOrder {
    /// The latest round's entrants with their ranks, best first, and then the seats that wait.
    seats: Vec<(usize, SeatId)>,
    indexes: HashMap<SeatId, usize>,
    dealt: usize,
    solvers: usize,
    solvers_who_left: usize,
    winner: Option<SeatId>,
    spread: Option<String>,
    /// In a knockout, how many could still win it.
    unbeaten: Option<usize>,
}

impl RoundOrder {
    pub fn of(state: &RoomState) -> Self {
        let (all, round) = (state.seats(), state.rounds().last());
        let entrant = |seat| round.and_then(|round| round.entrant(seat));
        let ranking = round.map(|round| round.ranking(all)).unwrap_or_default();
        let waiting = all.held().filter(|&seat| entrant(seat).is_none());
        let seats: Vec<_> = (ranking.iter().map(|placing| (placing.rank, placing.seat)))
            .chain(waiting.map(|seat| (ranking.len() + 1, seat)))
            .collect();
        let solvers = || ranking.iter().take_while(|it| it.solved_in.is_some()).map(|it| it.seat);
        let pairs = round.map(|round| &round.pairs).filter(|pairs| !pairs.all().is_empty());
        let costs =
            solvers().filter_map(entrant).map(|it| it.game.summary().cost).sorted_unstable();
        Self {
            indexes: seats.iter().map(|&(_, seat)| seat).zip(0..).collect(),
            seats,
            dealt: ranking.len(),
            solvers: solvers().count(),
            solvers_who_left: solvers().filter(|&seat| !all.is_held(seat)).count(),
            winner: match pairs {
                Some(_) => round
                    .and_then(|round| round.match_end.as_ref()?.champion)
                    .filter(|&seat| !all.is_removed(seat)),
                None => solvers().next(),
            },
            unbeaten: pairs.map(|pairs| pairs.unbeaten().filter(|&seat| all.is_held(seat)).count()),
            spread: joined(
                costs.dedup_with_count().map(|(solvers, cost)| format!("{cost}:{solvers}")),
            ),
        }
    }

    pub fn len(&self) -> usize {
        self.seats.len()
    }

    pub fn index_of(&self, seat: SeatId) -> Option<usize> {
        self.indexes.get(&seat).copied()
    }

    /// Adds all that a projector shows besides the table.
    pub fn summarize(&self, message: Message, room: Snapshot, totals: &Totals) -> Message {
        let state = room.state;
        let message = with_stage(message, room)
            .with_some("allowed", state.running().map(|round| round.clock.seconds_allowed()))
            .with("players", state.seats().count() + self.solvers_who_left)
            .with("dealt", self.dealt)
            .with("solvers", self.solvers)
            .with("locked", state.is_locked());
        let message = with_match(with_format(with_game(message, state), state), state)
            .with("scorers", totals.scorers())
            .with_some("unbeaten", self.unbeaten)
            .with_some("waiting_for", room.waiting_for());
        let Some(round) = state.rounds().last().filter(|round| round.is_over()) else {
            return message;
        };
        let message = message
            .with("winner", self.winner.map(|seat| &state.seats()[seat].name))
            .with("spread", self.spread.clone());
        match round.shared_puzzle() {
            Some(puzzle) => puzzle.reveal(message),
            None => message,
        }
    }

    pub fn table(rows: &mut dyn Iterator<Item = [Value; 19]>) -> Table {
        Table::new(COLUMNS, rows).without_in_text(&["seat"])
    }

    pub fn row(&self, room: Snapshot, totals: &Totals, index: usize, is_own: bool) -> [Value; 19] {
        let (state, (rank, seat)) = (room.state, self.seats[index]);
        let entrant = state.rounds().last().and_then(|round| round.entrant(seat));
        let (game, finish) = (entrant.map(|it| &it.game), entrant.and_then(|it| it.finish));
        let (progress, total) = (game.and_then(Game::progress), totals.of(seat));
        let is_over = state.running().is_none();
        [
            rank.into(),
            (&state.seats()[seat].name).into(),
            finish.is_some().into(),
            game.map_or(0, Game::tries).into(),
            progress.map(|it| it.filled).into(),
            progress.filter(|_| is_over).map(|it| it.right).into(),
            // During a round, a score would tell others how many cells were wrong.
            progress.filter(|_| is_over || finish.is_some()).map(|it| it.score).into(),
            finish.map(|finish| finish.time).into(),
            total.map_or(0, |it| it.earned.points).into(),
            total.filter(|_| state.has_match_table()).map(|it| it.place).into(),
            game.map(|game| game.summary().hints).filter(|&hints| hints > 0).into(),
            state.seats().is_bot(seat).then_some(true).into(),
            room.seat_state(seat).into(),
            is_own.then_some(true).into(),
            seat.into(),
            state.rematch().contains(&seat).then_some(true).into(),
            total.map_or(state.seats()[seat].team, |it| it.team).into(),
            entrant.and(state.opponent(seat)).map(|other| &state.seats()[other].name).into(),
            state
                .rounds()
                .last()
                .and_then(|round| round.pairs.outcome(seat))
                .map(<&str>::from)
                .into(),
        ]
    }
}
