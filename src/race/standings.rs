//! The table that everybody in a room may see. During a round it holds no secret and no guess.

use std::collections::HashMap;

use itertools::Itertools;

use super::guests::Guests;
use super::ranking::Placing;
use super::round::{Entry, Round};
use super::seats::Tenure;
use super::{Change, SeatId, Sheet, Time};
use crate::game::{Game, Puzzle, Recipe, State, sudoku};
use crate::play;
use crate::protocol::{Message, Table, Value};

/// Adds where the match stands, in brief.
pub fn stage(message: Message, sheet: &Sheet, now: Time) -> Message {
    message
        .with("state", <&str>::from(sheet.state()))
        .with("round", sheet.rounds().len())
        .with("rounds", sheet.last_round())
        .with_some("seconds", sheet.running().map(|round| round.clock.seconds_left(now)))
}

/// Adds the kind of game of the latest round, or in the lobby of the first.
pub fn game(message: Message, sheet: &Sheet) -> Message {
    let round = sheet.rounds().last();
    let settings = round.map_or(sheet.settings(), |round| &round.settings);
    let message = message.with("game", <&str>::from(settings.recipe.kind()));
    let message = match (&settings.recipe, round.map(|round| &round.puzzle)) {
        (Recipe::Bulls(recipe), _) => message
            .with("digits", recipe.length.unwrap_or_default().get())
            .with("limit", recipe.tries),
        (_, Some(Puzzle::Sudoku(puzzle))) => message
            .with("level", <&str>::from(puzzle.level()))
            .with("blanks", puzzle.givens().empty().len()),
        (Recipe::Sudoku(recipe), _) => {
            // A puzzle that the host chose has its own level, which is known once it is dealt.
            let is_drawn = recipe.source == sudoku::Source::Random;
            message.with("level", is_drawn.then(|| <&str>::from(recipe.level.unwrap_or_default())))
        }
    };
    message.with("codes", <&str>::from(settings.codes)).with("hints", <&str>::from(settings.hints))
}

fn spread(solvers: &[&Placing]) -> Option<String> {
    let costs = solvers.iter().map(|place| place.entry.game.cost()).sorted_unstable();
    play::joined(costs.dedup_with_count().map(|(solvers, cost)| format!("{cost}:{solvers}")))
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
    pub fn of(sheet: &Sheet) -> Self {
        let (all, round) = (sheet.seats(), sheet.rounds().last());
        let ranking = round.map(Round::ranking).unwrap_or_default();
        let waiting = all.held().filter(|&seat| round.and_then(|it| it.entry(seat)).is_none());
        let seats: Vec<_> = (ranking.iter().map(|place| (place.rank, place.seat)))
            .chain(waiting.map(|seat| (ranking.len() + 1, seat)))
            .filter(|&(_, seat)| all[seat].tenure != Tenure::Removed)
            .collect();
        let solvers: Vec<_> = (ranking.iter().take_while(|place| place.entry.finish.is_some()))
            .filter(|place| all[place.seat].tenure != Tenure::Removed)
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
    pub fn outlasts(change: &Change, sheet: &Sheet) -> bool {
        let Change::Moved(seat, _) = change else { return false };
        sheet.running().and_then(|round| round.entry(*seat)).is_some_and(|it| it.finish.is_none())
    }

    /// The seats that have the most points.
    pub fn leaders(&self, sheet: &Sheet) -> Vec<SeatId> {
        self.seats.iter().map(|&(_, seat)| seat).max_set_by_key(|&seat| sheet.seats()[seat].points)
    }

    /// Adds all that a projector shows besides the table.
    pub fn summarize(&self, message: Message, sheet: &Sheet, now: Time) -> Message {
        let round = sheet.rounds().last();
        let message = stage(message, sheet, now)
            .with_some("allowed", sheet.running().map(|round| round.clock.seconds_allowed()))
            .with("players", sheet.seats().count())
            .with("solvers", self.solvers)
            .with("locked", sheet.is_locked());
        let message = game(message, sheet);
        let Some(round) = round.filter(|round| round.is_over()) else { return message };
        let message = message
            .with("winner", self.winner.map(|seat| &sheet.seats()[seat].name))
            .with("spread", self.spread.clone());
        match round.shared_puzzle() {
            Some(puzzle) => play::reveal(message, puzzle),
            None => message,
        }
    }

    /// The first `most` rows, and the row of `own`.
    pub fn table(&self, sheet: &Sheet, guests: &Guests, most: usize, own: Option<SeatId>) -> Table {
        let (seats, round, is_over) =
            (sheet.seats(), sheet.rounds().last(), sheet.running().is_none());
        let own = own.and_then(|seat| self.places.get(&seat)).filter(|&&place| place >= most);
        let shown =
            self.seats.iter().take(most).chain(own.and_then(|&place| self.seats.get(place)));
        let rows = shown.map(|&(rank, seat)| {
            let entry = round.and_then(|round| round.entry(seat));
            let finish = entry.and_then(|entry| entry.finish);
            let game = entry.map(|entry| &entry.game);
            let sudoku = game.and_then(Game::as_sudoku);
            let place = 1 + self.totals.partition_point(|&points| points > seats[seat].points);
            [
                rank.into(),
                (&seats[seat].name).into(),
                finish.is_some().into(),
                game.map_or(0, Game::tries).into(),
                sudoku.map(|game| game.filled().len()).into(),
                game.filter(|_| is_over).and_then(Game::right_cells).into(),
                // A score that is still falling counts wrong cells.
                sudoku.filter(|_| is_over || finish.is_some()).map(|game| game.score()).into(),
                Value::from(finish.map(|finish| finish.time)),
                seats[seat].points.into(),
                (sheet.settings().rounds > 1).then_some(place).into(),
                game.map(Game::hints).filter(|&hints| hints > 0).into(),
                seats.is_bot(seat).then_some(true).into(),
                state(sheet, guests, seat, entry).into(),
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
pub fn state(sheet: &Sheet, guests: &Guests, seat: SeatId, entry: Option<&Entry>) -> &'static str {
    match entry.map(|entry| entry.game.state()) {
        _ if sheet.seats()[seat].tenure != Tenure::Held => "left",
        _ if guests.away_since(seat).is_some() && !sheet.seats().is_bot(seat) => "away",
        None => "waiting",
        Some(State::Playing) if sheet.running().is_some() => "playing",
        Some(_) => "done",
    }
}
