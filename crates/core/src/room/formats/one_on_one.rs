//! A race for two that `RACE` opened. It has no host, and starts when the second arrives.

use std::time::Duration;

use super::FormatRules;
use crate::protocol::{Cause, Refusal};
use crate::room::round::Round;
use crate::room::snapshot::Snapshot;
use crate::room::{HostCommand, HostOptions, RoomKind, RoomState, SeatId, Settings, Stage};

const PLAYERS: usize = 2;
const STORED_FOR: Duration = Duration::from_secs(7 * 24 * 60 * 60);

pub struct OneOnOne;

fn has_free_seat(state: &RoomState) -> bool {
    state.rounds().is_empty() && state.seats().count() < PLAYERS
}

impl FormatRules for OneOnOne {
    fn entrants(&self, room: Snapshot, _: &Settings) -> Result<Vec<SeatId>, Refusal> {
        let state = room.state;
        if state.seats().count() < PLAYERS {
            return Err(
                Cause::OpponentLeft.because("Your opponent has left. Type RACE for another.")
            );
        }
        Ok(state.seats().held().collect())
    }

    fn opponent(&self, round: &Round, seat: SeatId) -> Option<SeatId> {
        round.entrants().map(|(other, _)| other).find(|&other| other != seat)
    }

    fn has_host(&self) -> bool {
        false
    }

    fn check_join(&self, state: &RoomState) -> Result<(), Refusal> {
        match state.kind() == RoomKind::Friends && has_free_seat(state) && state.seats().count() > 0
        {
            true => Ok(()),
            false => Err(Cause::ForTwo
                .because("That game already has its two players. Type RACE to start another.")),
        }
    }

    /// A player may ask for a bot while they wait, or for a rematch on the same terms.
    fn lets_players_give(&self, command: &HostCommand, state: &RoomState) -> bool {
        match command {
            HostCommand::Start(options) | HostCommand::Countdown(options) => {
                state.is_match_over() && **options == HostOptions::default()
            }
            HostCommand::Bot(_) => has_free_seat(state),
            _ => false,
        }
    }

    fn starts_by_itself(&self, state: &RoomState) -> bool {
        state.stage() == Stage::Lobby && state.seats().count() >= PLAYERS
    }

    fn waiting_player(&self, state: &RoomState) -> Option<SeatId> {
        let is_waiting = state.kind() == RoomKind::Strangers && state.stage() == Stage::Lobby;
        is_waiting.then(|| state.seats().held().next())?
    }

    fn stored_for(&self) -> Option<Duration> {
        Some(STORED_FOR)
    }
}
