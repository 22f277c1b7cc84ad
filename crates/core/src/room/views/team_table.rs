//! `TEAMS`: the teams of a match, by the mean of their players' points.

use super::summary::match_stage;
use crate::message::{TeamRow, TeamTable};
use crate::protocol::{Cause, Refusal, RoomCode, TrueOrNull};
use crate::room::totals::Totals;
use crate::room::{RoomState, SeatId};

pub fn team_table(
    room: RoomCode,
    state: &RoomState,
    totals: &Totals,
    own: Option<SeatId>,
) -> Result<TeamTable, Refusal> {
    if totals.teams().is_empty() {
        return Err(no_teams());
    }
    let own = own.and_then(|seat| totals.of(seat)?.team);
    let rows = totals.teams().iter().map(|row| TeamRow {
        place: row.place,
        team: row.team,
        points: row.points(),
        players: row.players,
        color: row.team.color(),
        you: TrueOrNull(Some(row.team) == own),
        tied: TrueOrNull(row.is_tied),
    });
    Ok(TeamTable {
        room,
        state: state.stage(),
        stage: match_stage(state),
        winner: state.is_match_over().then(|| totals.winning_team()),
        rows: rows.collect(),
    })
}

pub fn no_teams() -> Refusal {
    Cause::NoTeams.because("This match has no teams. A host gives teams=2 or more.")
}
