//! A race: a host starts each round, and everybody plays everybody at once.

use super::FormatRules;
use crate::protocol::{Cause, Refusal};
use crate::room::snapshot::Snapshot;
use crate::room::{Codes, SeatId, Settings};

pub struct Race;

impl FormatRules for Race {}

/// Everybody plays, except a host who chose the code.
pub fn entrants(room: Snapshot, settings: &Settings) -> Result<Vec<SeatId>, Refusal> {
    let barred = room.state.host_seat().filter(|_| settings.game.reveals_answer());
    let seats: Vec<_> = room.state.seats().held().filter(|&seat| Some(seat) != barred).collect();
    let (cause, problem) = match seats.iter().filter(|&&seat| !room.is_absent(seat)).count() {
        0 if seats.is_empty() => (Cause::Nobody, "Nobody has joined."),
        0 => (Cause::Nobody, "Every player is offline or benched."),
        1 if settings.codes == Codes::Players => {
            (Cause::Duel, "codes=players needs at least two players. Wait for another to join.")
        }
        _ => return Ok(seats),
    };
    Err(cause.because(format!("{problem} {}", room.how_to_join())))
}
