//! `BRACKET`: the pairs of a knockout, round by round.

use super::summary::with_match;
use crate::protocol::{ErrorCode, Message, Refusal, Table, Value};
use crate::room::pairs::Pairing;
use crate::room::round::Round;
use crate::room::{Format, RoomState, SeatId};

const COLUMNS: [&str; 10] = [
    "round",
    "first",
    "second",
    "winner",
    "title",
    "reason",
    "match_round",
    "you",
    "first_board",
    "second_board",
];

/// A player may have been removed for their name. No name has a space.
const REMOVED: &str = "Removed player";

/// With `most`, only that many of the latest title pairs.
pub fn with_bracket(
    message: Message,
    state: &RoomState,
    most: Option<usize>,
    own: Option<SeatId>,
) -> Result<Message, Refusal> {
    if state.latest_settings().format != Format::Knockout {
        return Err(ErrorCode::NotAllowed.because("Only a knockout has a bracket. Type STANDINGS."));
    }
    let all = state
        .match_rounds()
        .iter()
        .flat_map(|round| round.pairs.all().iter().map(move |&it| (round, it)));
    let wanted = all.filter(|(_, it)| most.is_none() || it.pair.is_title);
    let mut latest: Vec<_> = wanted.rev().take(most.unwrap_or(usize::MAX)).collect();
    latest.reverse();
    let the_final = state.rounds().last().and_then(|round| round.pairs.the_final());
    let rows = latest
        .into_iter()
        .map(|(round, pairing)| row(state, round, pairing, own, Some(pairing) == the_final));
    let table =
        Table::new(COLUMNS, rows).without_in_text(&["match_round", "first_board", "second_board"]);
    Ok(with_match(message.with("state", <&str>::from(state.stage())), state).with_table(table))
}

fn row(
    state: &RoomState,
    round: &Round,
    pairing: Pairing,
    own: Option<SeatId>,
    is_final: bool,
) -> [Value; 10] {
    let name = |seat: Option<SeatId>| match seat {
        Some(seat) if state.seats().is_removed(seat) => REMOVED.into(),
        seat => seat.map(|seat| &state.seats()[seat].name).into(),
    };
    let board = |seat: Option<SeatId>| {
        let entrant = seat.filter(|_| is_final).and_then(|seat| round.entrant(seat));
        entrant.map(|it| it.game.outline()).filter(|it| !it.is_empty()).into()
    };
    let pair = pairing.pair;
    [
        round.number.into(),
        name(Some(pair.first)),
        name(pair.second),
        name(pairing.winner()),
        pair.is_title.into(),
        pairing.verdict.map(|it| <&str>::from(it.reason)).into(),
        round.number_in_match.into(),
        pair.seats().any(|seat| Some(seat) == own).then_some(true).into(),
        board(Some(pair.first)),
        board(pair.second),
    ]
}
