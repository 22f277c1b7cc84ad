//! `TEAMS`: the teams of a match, best first.

use super::summary::match_stage;
use crate::message::{Team, TeamRow, TeamTable};
use crate::protocol::{Cause, Refusal, TrueOrNull};
use crate::room::SeatId;
use crate::room::snapshot::Snapshot;
use crate::room::teams::{ByTeam, TeamTotal, count_teams};
use crate::room::totals::Totals;

/// The teams of the present match, or those of the next if a finished match had none.
pub fn team_table(
    room: Snapshot,
    totals: &Totals,
    own: Option<SeatId>,
) -> Result<TeamTable, Refusal> {
    if totals.teams().is_empty() {
        return next_teams(room, own);
    }
    let winner = room.state.is_match_over().then(|| totals.winning_team());
    let own = own.and_then(|seat| totals.of(seat)?.team);
    Ok(TeamTable { winner, ..table(room, totals.teams(), own) })
}

/// The teams as they are set now, with no points.
pub fn next_teams(room: Snapshot, own: Option<SeatId>) -> Result<TeamTable, Refusal> {
    let (seats, count) = (room.state.seats(), room.state.settings().teams.ok_or_else(no_teams)?);
    let players = count_teams(
        seats.held().filter(|&seat| !room.is_hidden(seat)).filter_map(|seat| seats[seat].team),
    );
    let teams = TeamTotal::table(Some(count), ByTeam::default(), players, None);
    Ok(table(room, &teams, own.and_then(|seat| seats[seat].team)))
}

fn table(room: Snapshot, teams: &[TeamTotal], own: Option<Team>) -> TeamTable {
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
    let (stage, rows) = (match_stage(room.state), rows.collect());
    TeamTable { room: room.code, state: room.state.stage(), stage, winner: None, rows }
}

pub fn no_teams() -> Refusal {
    Cause::NoTeams.because("This match has no teams. A host gives teams=2 or more.")
}
