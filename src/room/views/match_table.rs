//! `TOTALS` and `* match`: the table of the match, and its winner in words.

use super::summary::{Snapshot, with_match};
use crate::protocol::{Message, Table, Value, count};
use crate::room::RoomState;
use crate::room::totals::{Total, Totals};

const COLUMNS: [&str; 10] =
    ["place", "name", "points", "solved", "average_tries", "state", "you", "bot", "tied", "seat"];

pub fn table(rows: &mut dyn Iterator<Item = [Value; 10]>) -> Table {
    Table::new(COLUMNS, rows).without_in_text(&["tied", "seat"])
}

pub fn row(
    room: Snapshot,
    Total { seat, place, is_tied, earned }: Total,
    is_own: bool,
) -> [Value; 10] {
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
    let prose = match totals.top(1) {
        _ if totals.scorers() == 0 => "Nobody scored, so nobody wins.".into(),
        [winner] => format!("{} wins the match.", name(winner)),
        [first, second] => format!("{} and {} tie on {points}.", name(first), name(second)),
        tied => format!("{} players tie on {points}.", tied.len()),
    };
    message
        .with("winner", totals.winner().map(|seat| &state.seats()[seat].name))
        .with("points", totals.top_points())
        .with_prose(prose)
}
