//! `TOTALS` and `* match`: the table of the match, and its winner in words.

use super::summary::{Snapshot, with_match};
use crate::protocol::{Message, Table, Value, count};
use crate::room::RoomState;
use crate::room::totals::{Total, Totals};

const COLUMNS: [&str; 11] = [
    "place",
    "name",
    "points",
    "solved",
    "average_tries",
    "state",
    "you",
    "bot",
    "tied",
    "seat",
    "team",
];

pub fn table(rows: &mut dyn Iterator<Item = [Value; 11]>) -> Table {
    Table::new(COLUMNS, rows).without_in_text(&["tied", "seat"])
}

pub fn row(
    room: Snapshot,
    Total { seat, place, is_tied, earned, team }: Total,
    is_own: bool,
) -> [Value; 11] {
    let seats = room.state.seats();
    [
        place.into(),
        (&seats[seat].name).into(),
        earned.points.into(),
        earned.solved.into(),
        earned.average_tries().into(),
        room.seat_state(seat).into(),
        is_own.then_some(true).into(),
        seats.is_bot(seat).then_some(true).into(),
        is_tied.then_some(true).into(),
        seat.into(),
        team.into(),
    ]
}

pub fn summarize(message: Message, state: &RoomState, totals: &Totals) -> Message {
    let message = with_match(message.with("state", <&str>::from(state.stage())), state)
        .with("players", totals.rows().len())
        .with("scorers", totals.scorers());
    if state.is_match_over() { with_result(message, state, totals) } else { message }
}

/// Adds who won a match that is over.
pub fn with_result(message: Message, state: &RoomState, totals: &Totals) -> Message {
    let name = |row: &Total| &state.seats()[row.seat].name;
    let points = count(totals.top_points() as usize, "point", "points");
    let prose: String = match totals.top(1) {
        _ if totals.scorers() == 0 => "Nobody scored, so nobody wins.".into(),
        [winner] if !totals.teams().is_empty() => format!("{} has the most points.", name(winner)),
        [winner] => format!("{} wins the match.", name(winner)),
        [first, second] => format!("{} and {} tie on {points}.", name(first), name(second)),
        tied => format!("{} players tie on {points}.", tied.len()),
    };
    let teams = match (totals.teams(), totals.winning_team()) {
        (_, Some(team)) => format!("The {} win. ", team.name()),
        ([_, ..], _) if totals.scorers() > 0 => "The teams tie. ".into(),
        _ => String::new(),
    };
    message
        .with("winner", totals.winner().map(|seat| &state.seats()[seat].name))
        .with("points", totals.top_points())
        .with_some("winning_team", (!totals.teams().is_empty()).then(|| totals.winning_team()))
        .with_prose(teams + &prose)
}
