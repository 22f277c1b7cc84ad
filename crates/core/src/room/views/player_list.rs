//! `PLAYERS`: what only the host is shown, such as who is idle or was lucky.

use std::cell::LazyCell;

use itertools::Itertools;

use super::flags::is_lucky;
use crate::message::{Flag, PlayerRow};
use crate::protocol::{Cause, ErrorCode, Refusal, Table, TrueOrNull};
use crate::room::snapshot::Snapshot;
use crate::room::totals::Totals;
use crate::room::{RoomState, SeatId};

/// How many removed players are listed. A flood that was cleared away can have left thousands.
const REMOVED_ROWS: usize = 200;

/// Everybody who has a seat or a place in the match, in the order of joining.
pub fn player_list(room: Snapshot, totals: &Totals) -> Table<PlayerRow> {
    let seats = room.state.seats().held().chain(totals.rows().iter().map(|row| row.seat));
    let seats = seats.filter(|&seat| !room.state.seats().is_erased(seat));
    rows(room, totals, seats.sorted_unstable().dedup())
}

/// The removed players. Those who have played come first, and then those who joined earliest.
pub fn removed_players(room: Snapshot, totals: &Totals) -> Table<PlayerRow> {
    let removed =
        room.state.seats().restorable().sorted_by_key(|&it| !room.state.seats()[it].has_moved);
    rows(room, totals, removed.take(REMOVED_ROWS))
}

fn rows(room: Snapshot, totals: &Totals, seats: impl Iterator<Item = SeatId>) -> Table<PlayerRow> {
    let (state, round) = (room.state, room.state.latest());
    let leavers = LazyCell::new(|| state.seats().latest_leavers());
    let is_removable = |seat| {
        let name = &state.seats()[seat].name;
        state.seats().find(name).or_else(|| leavers.get(&name.key()).copied()) == Some(seat)
    };
    let rows = seats.map(|seat| {
        let (entrant, total) = (round.and_then(|round| round.entrant(seat)), totals.of(seat));
        let is_bot = state.seats().is_bot(seat);
        let idle = state.running().filter(|round| round.unfinished().contains(&seat)).zip(entrant);
        let idle =
            idle.map(|(round, it)| round.clock.used(room.now).saturating_sub(it.last_active()));
        let is_lucky = !is_bot && round.zip(entrant).is_some_and(|(round, it)| is_lucky(round, it));
        let pupil = state.seats().pupils().get(&seat);
        PlayerRow {
            name: room.name(seat),
            state: room.seat_state(seat),
            tries: entrant.map_or(0, |entrant| entrant.game.tries()),
            filled: entrant.and_then(|entrant| entrant.game.progress()).map(|it| it.filled),
            idle: idle.map(|idle| idle.as_secs() as u32),
            points: total.map_or(0, |it| it.earned.points),
            flag: is_lucky.then_some(Flag::Lucky),
            bot: TrueOrNull(is_bot),
            odds: entrant.and_then(|entrant| entrant.odds()),
            place: total.map(|it| it.place),
            dealt: entrant.is_some(),
            seat: seat.number(),
            team: state.seats()[seat].team,
            tied: TrueOrNull(total.is_some_and(|it| it.is_tied)),
            admissible: state.seats().is_held(seat)
                && (state.is_benched(seat) || check_admission(state, seat).is_ok()),
            refused: room.refused(seat),
            timeouts: room.timeouts(seat),
            last_error: room.members.refusals(seat).map(|it| it.last_error),
            fault: room.fault(seat),
            absent: TrueOrNull(
                state.seats().is_held(seat) && room.is_absent(seat) && !state.is_benched(seat),
            ),
            removable: is_removable(seat),
            pupil: TrueOrNull(pupil.is_some()),
            full_name: pupil.and_then(|it| it.full_name.clone()),
            student: pupil.and_then(|it| it.student.clone()),
        }
    });
    rows.collect()
}

/// Refuses a seat that the host cannot deal into a running round.
pub fn check_admission(state: &RoomState, seat: SeatId) -> Result<(), Refusal> {
    let round = state.running().ok_or_else(no_round)?;
    if round.entrant(seat).is_some() {
        let name = &state.seats()[seat].name;
        return Err(Cause::InRound.because(format!("{name} is in this round already.")));
    }
    if state.host_seat() == Some(seat) && state.host_knows_secret() {
        return Err(Cause::ChoseCode.because("You chose the code. You play in the next round."));
    }
    state.rules().check_admission()
}

pub fn no_round() -> Refusal {
    ErrorCode::NoRound.because("No round is running. Type START.")
}
