//! What differs between the formats of room: who gets in, who plays whom, and how points are given.

mod race;
mod strangers;

use std::time::Duration;

use super::round::Round;
use super::{Format, HostCommand, RoomState, Scoring, SeatId, Settings};
use crate::protocol::{Refusal, RoomCode};

pub trait FormatRules {
    fn has_host(&self) -> bool;

    /// Refuses `JOIN`, if the room's code is not enough to get a seat.
    fn check_join(&self) -> Result<(), Refusal>;

    /// Whether any seated player may give this command now, as a host could.
    fn lets_players_give(&self, command: &HostCommand, state: &RoomState) -> bool;

    /// The seats that would play the next round, or why there can be none.
    fn entrants(
        &self,
        room: RoomCode,
        state: &RoomState,
        settings: &Settings,
    ) -> Result<Vec<SeatId>, Refusal>;

    /// Whether a round starts now, with no `START`.
    fn starts_by_itself(&self, state: &RoomState) -> bool;

    /// The seat of somebody who is waiting for the server to find them an opponent.
    fn waiting_player(&self, state: &RoomState) -> Option<SeatId>;

    /// The one player whom a seat plays against in a round, if it is not everybody.
    fn opponent(&self, round: &Round, seat: SeatId) -> Option<SeatId>;

    fn scoring(&self) -> Scoring;

    /// How long a room that has played a round is stored. `None` is until somebody deletes it.
    fn stored_for(&self) -> Option<Duration>;
}

impl RoomState {
    pub fn rules(&self) -> &'static dyn FormatRules {
        match self.format() {
            Format::Race => &race::Race,
            Format::Strangers => &strangers::Strangers,
        }
    }
}
