//! `BRACKET`: the pairs of a knockout, round by round.

use super::summary::match_stage;
use crate::message::{Bracket, BracketRow};
use crate::protocol::{Cause, Refusal, RoomCode, TrueOrNull};
use crate::room::pairs::Pairing;
use crate::room::round::Round;
use crate::room::{Format, RoomState, SeatId};

/// Shown instead of a removed player's name, which may be offensive. It cannot be a real name,
/// because names have no spaces.
const REMOVED: &str = "Removed player";

/// The reply to `BRACKET`. With `most`, it has only that many of the latest title pairs.
pub fn bracket(
    room: RoomCode,
    state: &RoomState,
    most: Option<usize>,
    own: Option<SeatId>,
) -> Result<Bracket, Refusal> {
    if state.latest_settings().format != Format::Knockout {
        return Err(Cause::NoBracket.because("Only a knockout has a bracket. Type STANDINGS."));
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
    Ok(Bracket { room, state: state.stage(), stage: match_stage(state), rows: rows.collect() })
}

fn row(
    state: &RoomState,
    round: &Round,
    pairing: Pairing,
    own: Option<SeatId>,
    is_final: bool,
) -> BracketRow {
    let name = |seat: SeatId| match state.seats().is_removed(seat) {
        true => REMOVED.into(),
        false => state.seats()[seat].name.to_string(),
    };
    let board = |seat: Option<SeatId>| {
        let entrant = seat.filter(|_| is_final).and_then(|seat| round.entrant(seat));
        entrant.map(|it| it.game.outline()).filter(|it| !it.is_empty())
    };
    let pair = pairing.pair;
    BracketRow {
        round: round.number,
        first: name(pair.first),
        second: pair.second.map(name),
        winner: pairing.winner().map(name),
        title: pair.is_title,
        reason: pairing.verdict.map(|it| it.reason),
        match_round: round.number_in_match,
        you: TrueOrNull(pair.seats().any(|seat| Some(seat) == own)),
        first_board: board(Some(pair.first)),
        second_board: board(pair.second),
    }
}
