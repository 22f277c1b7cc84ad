//! The reply to `PLAYERS`: what only the host is shown, such as who is idle or was lucky.

use super::members::Members;
use super::round::{Entrant, Round};
use super::standings::seat_state;
use super::{Codes, RoomState, Time};
use crate::protocol::Table;

/// The host's view, in the order of joining, of who may need help.
pub fn players(state: &RoomState, members: &Members, now: Time) -> Table {
    let round = state.rounds().last();
    let rows = state.seats().held().map(|seat| {
        let entrant = round.and_then(|round| round.entrant(seat));
        let is_bot = state.seats().is_bot(seat);
        let idle = state.running().filter(|round| round.unfinished().contains(&seat)).zip(entrant);
        let idle = idle.map(|(round, entrant)| {
            round.clock.used(now).saturating_sub(entrant.last_active()).as_secs() as u32
        });
        [
            (&state.seats()[seat].name).into(),
            seat_state(state, members, seat, entrant).into(),
            entrant.map_or(0, |entrant| entrant.game.tries()).into(),
            entrant.and_then(|entrant| entrant.game.progress()).map(|it| it.filled).into(),
            idle.into(),
            state.seats()[seat].points.into(),
            round
                .zip(entrant)
                .and_then(|(round, entrant)| flag(round, entrant))
                .filter(|_| !is_bot)
                .into(),
            is_bot.then_some(true).into(),
        ]
    });
    Table::new(["name", "state", "tries", "filled", "idle", "points", "flag", "bot"], rows)
}

/// Marks a shared code found so soon that it may have been overheard.
pub fn flag(round: &Round, entrant: &Entrant) -> Option<&'static str> {
    let is_shared = round.settings.codes == Codes::Same;
    (is_shared && entrant.finish.is_some() && entrant.game.is_lucky()).then_some("lucky")
}
