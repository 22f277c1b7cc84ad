//! A race: a host starts each round, and everybody plays everybody at once.

use super::FormatRules;
use crate::protocol::{Cause, Refusal, RoomCode};
use crate::room::{Codes, RoomState, SeatId, Settings};

pub struct Race;

impl FormatRules for Race {
    /// Everybody plays, except a host who chose the code.
    fn entrants(
        &self,
        room: RoomCode,
        state: &RoomState,
        settings: &Settings,
    ) -> Result<Vec<SeatId>, Refusal> {
        let barred = state.host_seat().filter(|_| settings.game.reveals_answer());
        let seats: Vec<_> = state.seats().held().filter(|&seat| Some(seat) != barred).collect();
        let (cause, problem) = match seats.len() {
            0 => (Cause::Nobody, "Nobody has joined."),
            1 if settings.codes == Codes::Players => {
                (Cause::Duel, "It takes two to choose each other's codes.")
            }
            _ => return Ok(seats),
        };
        Err(cause.because(format!("{problem} Players type JOIN {room} TheirName")))
    }
}
