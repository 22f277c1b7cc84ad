//! The table that everybody in a room may see. It holds no secret and no guess.

use super::guests::Guests;
use super::round::Entry;
use super::seats::Tenure;
use super::{SeatId, Sheet, Time};
use crate::game::{Game, State};
use crate::protocol::{Message, Table, Value};

/// Adds where the match stands.
pub fn summarize(message: Message, sheet: &Sheet, now: Time) -> Message {
    let state = match sheet.running() {
        Some(_) => "running",
        None if sheet.rounds().is_empty() => "lobby",
        None if sheet.is_match_over() => "over",
        None => "between",
    };
    message
        .with("state", state)
        .with("round", sheet.rounds().len())
        .with("rounds", sheet.last_round())
        .with("players", sheet.seats().count())
        .with_some("seconds", sheet.running().map(|round| round.clock.seconds_left(now)))
}

/// The latest round's entrants, best first, and then the seats that wait for the next.
pub fn table(sheet: &Sheet, guests: &Guests) -> Table {
    let round = sheet.rounds().last();
    let ranking = round.map(|round| round.ranking()).unwrap_or_default();
    let last = ranking.len() + 1;
    let entrants = ranking.iter().map(|place| (place.rank, place.seat, Some(place.entry)));
    let waiting = sheet.seats().held().filter(|&seat| round.and_then(|r| r.entry(seat)).is_none());
    let rows = entrants.chain(waiting.map(|seat| (last, seat, None))).map(|(rank, seat, entry)| {
        let finish = entry.and_then(|entry| entry.finish);
        let game = entry.map(|entry| &entry.game);
        let sudoku = game.and_then(Game::as_sudoku);
        // A score that is still falling counts wrong cells.
        let is_settled = finish.is_some() || sheet.running().is_none();
        [
            rank.into(),
            (&sheet.seats()[seat].name).into(),
            finish.is_some().into(),
            entry.map_or(0, |entry| entry.game.tries()).into(),
            sudoku.map(|game| game.filled().len()).into(),
            game.filter(|_| sheet.running().is_none()).and_then(Game::right_cells).into(),
            sudoku.filter(|_| is_settled).map(|game| game.score()).into(),
            Value::from(finish.map(|finish| finish.time)),
            state(sheet, guests, seat, entry).into(),
        ]
    });
    Table::new(
        ["rank", "name", "solved", "tries", "filled", "right", "score", "seconds", "state"],
        rows,
    )
}

fn state(sheet: &Sheet, guests: &Guests, seat: SeatId, entry: Option<&Entry>) -> &'static str {
    match entry.map(|entry| entry.game.state()) {
        _ if sheet.seats()[seat].tenure != Tenure::Held => "left",
        _ if guests.away_since(seat).is_some() => "away",
        None => "waiting",
        Some(State::Playing) if sheet.running().is_some() => "playing",
        Some(_) => "done",
    }
}
