//! `TOTALS` and `* match`: the table of the match, and its winner in words.

use super::summary::{is_won_by_walkover, match_stage};
use crate::message::{MatchTable, MatchWinner, Message, Reply, TotalRow};
use crate::protocol::{Maybe, Table, TrueOrNull, count};
use crate::room::SeatId;
use crate::room::snapshot::Snapshot;
use crate::room::totals::{Total, Totals};

pub fn row(
    room: Snapshot,
    Total { seat, place, is_tied, earned, team }: Total,
    is_own: bool,
) -> TotalRow {
    let shows_faults = room.state.latest_rules().is_for_programs();
    TotalRow {
        place,
        name: room.name(seat),
        points: earned.points,
        solved: earned.solved,
        average_tries: earned.average_tries(),
        state: room.seat_state(seat),
        you: TrueOrNull(is_own),
        bot: TrueOrNull(room.state.seats().is_bot(seat)),
        tied: TrueOrNull(is_tied),
        seat: seat.number(),
        team,
        margin: earned.margin(),
        refused: shows_faults.then(|| room.refused(seat)),
        timeouts: shows_faults.then(|| room.timeouts(seat)),
    }
}

pub fn reply(room: Snapshot, totals: &Totals, rows: Table<TotalRow>) -> Message {
    let state = room.state;
    let (result, prose) = state.is_match_over().then(|| match_winner(room, totals)).unzip();
    let lead = state.latest_rules().lead(room, totals.rows());
    let table = MatchTable {
        room: room.code,
        state: state.stage(),
        stage: match_stage(state),
        players: totals.rows().len(),
        scorers: totals.scorers(),
        too_close: lead.as_ref().and_then(|it| it.too_close),
        result: Maybe(result),
        rows,
    };
    Reply::Totals(Box::new(table)).with_prose(prose.or(lead.map(|it| it.words)).unwrap_or_default())
}

/// How the last match of a closed room came out, as it is told to one of its players.
pub fn final_words(room: Snapshot, totals: &Totals, seat: SeatId) -> String {
    let result = match room.state.is_match_over() {
        true => match_winner(room, totals).1,
        false => "The match ended early.".into(),
    };
    // A player with no points is told no place, because it could be a tie of everybody for first.
    match totals.of(seat).filter(|own| own.earned.points > 0) {
        Some(Total { place, earned, .. }) => format!(
            "{result} You finished in place {place} of {}, with {}.",
            totals.rows().len(),
            count(earned.points as usize, "point", "points")
        ),
        None => format!("{result} You had no points."),
    }
}

/// Who won a match that is over, as fields and in words.
pub fn match_winner(room: Snapshot, totals: &Totals) -> (MatchWinner, String) {
    let (state, name) = (room.state, |row: &Total| room.name(row.seat));
    let points = count(totals.top_points() as usize, "point", "points");
    let walkover = totals.winner().is_some_and(|seat| is_won_by_walkover(state, seat));
    let prose: String = match totals.top(1) {
        _ if totals.scorers() == 0 => "Nobody scored, so nobody wins.".into(),
        _ if let Some(lead) = state.latest_rules().lead(room, totals.rows()) => lead.words,
        [winner] if !totals.teams().is_empty() => format!("{} has the most points.", name(winner)),
        [winner] if walkover => format!("{} wins the match by a walkover.", name(winner)),
        [winner] => format!("{} wins the match.", name(winner)),
        [first, second] => format!("{} and {} tie on {points}.", name(first), name(second)),
        tied => format!("{} players tie on {points}.", tied.len()),
    };
    let teams = match (totals.teams(), totals.winning_team()) {
        (_, Some(team)) => format!("The {} win. ", team.name()),
        ([_, ..], _) if totals.scorers() > 0 => "The teams tie. ".into(),
        _ => String::new(),
    };
    let result = MatchWinner {
        winner: totals.winner().map(|seat| room.name(seat)),
        points: totals.top_points(),
        winning_team: (!totals.teams().is_empty()).then(|| totals.winning_team()),
        walkover: walkover.then_some(true),
    };
    (result, teams + &prose)
}
