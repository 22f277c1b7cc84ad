//! `TEAMS`: the teams of a match, best first.

use super::summary::match_stage;
use crate::message::{Team, TeamRow, TeamTable};
use crate::protocol::{Cause, Refusal, RoomCode, TrueOrNull};
use crate::room::teams::{ByTeam, TeamTotal, count_teams};
use crate::room::totals::Totals;
use crate::room::{RoomState, SeatId};

/// The teams of the present match, or those of the next if a finished match had none.
pub fn team_table(
    room: RoomCode,
    state: &RoomState,
    totals: &Totals,
    own: Option<SeatId>,
) -> Result<TeamTable, Refusal> {
    if totals.teams().is_empty() {
        return next_teams(room, state, own);
    }
    let winner = state.is_match_over().then(|| totals.winning_team());
    let own = own.and_then(|seat| totals.of(seat)?.team);
    Ok(TeamTable { winner, ..table(room, state, totals.teams(), own) })
}

/// The teams as they are set now, with no points.
pub fn next_teams(
    room: RoomCode,
    state: &RoomState,
    own: Option<SeatId>,
) -> Result<TeamTable, Refusal> {
    let (seats, count) = (state.seats(), state.settings().teams.ok_or_else(no_teams)?);
    let players = count_teams(seats.held().filter_map(|seat| seats[seat].team));
    let teams = TeamTotal::table(Some(count), ByTeam::default(), players, None);
    Ok(table(room, state, &teams, own.and_then(|seat| seats[seat].team)))
}

fn table(room: RoomCode, state: &RoomState, teams: &[TeamTotal], own: Option<Team>) -> TeamTable {
    let rows = teams.iter().map(|row| TeamRow {
        place: row.place,
        team: row.team,
        points: row.points(),
        players: row.players,
        color: row.team.color(),
        you: TrueOrNull(Some(row.team) == own),
        tied: TrueOrNull(row.is_tied),
        size: row.size,
    });
    let (stage, rows) = (match_stage(state), rows.collect());
    TeamTable { room, state: state.stage(), stage, winner: None, rows }
}

pub fn no_teams() -> Refusal {
    Cause::NoTeams.because("This match has no teams. A host gives teams=2 or more.")
}
