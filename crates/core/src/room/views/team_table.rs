//! `TEAMS`: the teams of a match, by the mean of their players' points.

use super::summary::with_match;
use crate::protocol::{ErrorCode, Message, Refusal, Table};
use crate::room::totals::Totals;
use crate::room::{RoomState, SeatId};

pub fn with_teams(
    message: Message,
    state: &RoomState,
    totals: &Totals,
    own: Option<SeatId>,
) -> Result<Message, Refusal> {
    if totals.teams().is_empty() {
        return Err(no_teams());
    }
    let own = own.and_then(|seat| totals.of(seat)?.team);
    let rows = totals.teams().iter().map(|row| {
        [
            row.place.into(),
            row.team.into(),
            row.points(),
            row.players.into(),
            row.team.color().into(),
            (Some(row.team) == own).then_some(true).into(),
            row.is_tied.then_some(true).into(),
        ]
    });
    let table = Table::new(["place", "team", "points", "players", "color", "you", "tied"], rows);
    let message = with_match(message.with("state", <&str>::from(state.stage())), state);
    let winner = state.is_match_over().then(|| totals.winning_team());
    Ok(message.with_some("winner", winner).with_table(table.without_in_text(&["tied"])))
}

pub fn no_teams() -> Refusal {
    ErrorCode::NotAllowed.because("This match has no teams. A host gives teams=2 or more.")
}
