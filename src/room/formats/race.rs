//! A race: a host starts each round, and everybody plays everybody at once.

use std::time::Duration;

use super::FormatRules;
use crate::protocol::{ErrorCode, Refusal, RoomCode};
use crate::room::round::Round;
use crate::room::{HostCommand, RoomState, Scoring, SeatId, Settings};

pub struct Race;

impl FormatRules for Race {
    fn has_host(&self) -> bool {
        true
    }

    fn check_join(&self) -> Result<(), Refusal> {
        Ok(())
    }

    fn lets_players_give(&self, _: &HostCommand, _: &RoomState) -> bool {
        false
    }

    /// Everybody plays, but for a host who chose the code.
    fn entrants(
        &self,
        room: RoomCode,
        state: &RoomState,
        settings: &Settings,
    ) -> Result<Vec<SeatId>, Refusal> {
        let barred = state.host_seat().filter(|_| settings.game.reveals_answer());
        let seats: Vec<_> = state.seats().held().filter(|&seat| Some(seat) != barred).collect();
        if seats.is_empty() {
            let prose = format!("Nobody has joined. Players type JOIN {room} TheirName");
            return Err(ErrorCode::NoPlayer.because(prose));
        }
        Ok(seats)
    }

    fn starts_by_itself(&self, _: &RoomState) -> bool {
        false
    }

    fn waiting_player(&self, _: &RoomState) -> Option<SeatId> {
        None
    }

    fn opponent(&self, _: &Round, _: SeatId) -> Option<SeatId> {
        None
    }

    fn scoring(&self) -> Scoring {
        Scoring::FirstRoundSize
    }

    fn stored_for(&self) -> Option<Duration> {
        None
    }
}
