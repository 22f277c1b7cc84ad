//! What only the host is shown about the players.

use super::guests::Guests;
use super::round::{Entry, Round};
use super::standings::state;
use super::{Sheet, Time};
use crate::game::Game;
use crate::protocol::{Codes, Table};

/// The host's view, in the order of joining, of who may need help.
pub fn players(sheet: &Sheet, guests: &Guests, now: Time) -> Table {
    let round = sheet.rounds().last();
    let rows = sheet.seats().held().map(|seat| {
        let entry = round.and_then(|round| round.entry(seat));
        let is_bot = sheet.seats().is_bot(seat);
        let idle = sheet.running().filter(|round| round.working().contains(&seat)).zip(entry);
        let idle = idle.map(|(round, entry)| {
            round.clock.used(now).saturating_sub(entry.last_active()).as_secs() as u32
        });
        [
            (&sheet.seats()[seat].name).into(),
            state(sheet, guests, seat, entry).into(),
            entry.map_or(0, |entry| entry.game.tries()).into(),
            entry.and_then(|entry| entry.game.as_sudoku()).map(|game| game.filled().len()).into(),
            idle.into(),
            sheet.seats()[seat].points.into(),
            round
                .zip(entry)
                .and_then(|(round, entry)| flag(round, entry))
                .filter(|_| !is_bot)
                .into(),
            is_bot.then_some(true).into(),
        ]
    });
    Table::new(["name", "state", "tries", "filled", "idle", "points", "flag", "bot"], rows)
}

/// Marks a shared code found so soon that it may have been overheard.
pub fn flag(round: &Round, entry: &Entry) -> Option<&'static str> {
    let is_shared = round.settings.codes == Codes::Same && matches!(entry.game, Game::Bulls(_));
    (is_shared && entry.finish.is_some() && entry.game.tries() <= 2).then_some("lucky")
}
