//! `PLAYERS`: what only the host is shown, such as who is idle or was lucky.

use itertools::Itertools;

use super::flags::is_lucky;
use super::summary::Snapshot;
use crate::protocol::Table;
use crate::room::totals::Totals;

/// Everybody who has a seat or a place in the match, in the order of joining.
pub fn player_list(room: Snapshot, totals: &Totals) -> Table {
    let (state, round) = (room.state, room.state.rounds().last());
    let seats = state.seats().held().chain(totals.rows().iter().map(|row| row.seat));
    let rows = seats.sorted_unstable().dedup().map(|seat| {
        let (entrant, total) = (round.and_then(|round| round.entrant(seat)), totals.of(seat));
        let is_bot = state.seats().is_bot(seat);
        let idle = state.running().filter(|round| round.unfinished().contains(&seat)).zip(entrant);
        let idle =
            idle.map(|(round, it)| round.clock.used(room.now).saturating_sub(it.last_active()));
        let is_lucky = !is_bot && round.zip(entrant).is_some_and(|(round, it)| is_lucky(round, it));
        [
            (&state.seats()[seat].name).into(),
            room.seat_state(seat).into(),
            entrant.map_or(0, |entrant| entrant.game.tries()).into(),
            entrant.and_then(|entrant| entrant.game.progress()).map(|it| it.filled).into(),
            idle.map(|idle| idle.as_secs() as u32).into(),
            total.map_or(0, |it| it.earned.points).into(),
            is_lucky.then_some("lucky").into(),
            is_bot.then_some(true).into(),
            entrant.and_then(|entrant| entrant.odds()).into(),
            total.map(|it| it.place).into(),
            entrant.is_some().into(),
            seat.into(),
            state.seats()[seat].team.into(),
        ]
    });
    let columns = [
        "name", "state", "tries", "filled", "idle", "points", "flag", "bot", "odds", "place",
        "dealt", "seat", "team",
    ];
    Table::new(columns, rows).without_in_text(&["dealt", "seat"])
}
