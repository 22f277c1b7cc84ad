//! What differs between the formats of room: who gets in, who plays whom, and how points are given.

mod knockout;
mod one_on_one;
mod race;

use std::time::Duration;

use rand::Rng;

use super::round::Round;
use super::{Format, HostCommand, Pair, RoomKind, RoomState, Scoring, SeatId, Settings};
use crate::protocol::{Refusal, RoomCode};

/// The rules of one format. The default methods give the rules of a race that has a host.
pub trait FormatRules {
    /// The seats that would take part in the next round, or why there can be none.
    fn entrants(
        &self,
        room: RoomCode,
        state: &RoomState,
        settings: &Settings,
    ) -> Result<Vec<SeatId>, Refusal>;

    /// Pairs the entrants. The list is empty if everybody plays everybody.
    fn pairs(&self, _: &RoomState, _entrants: &[SeatId], _: &mut dyn Rng) -> Vec<Pair> {
        Vec::new()
    }

    /// How many rounds the match will have in all. `None` leaves that to the host's `rounds=`.
    fn match_length(&self, _: &RoomState) -> Option<u32> {
        None
    }

    fn scoring(&self) -> Scoring {
        Scoring::FirstRoundSize
    }

    /// A seat's opponent in a round. `None` if the seat has a bye, or plays against everybody.
    fn opponent(&self, round: &Round, seat: SeatId) -> Option<SeatId> {
        round.pairs.of(seat)?.pair.opponent(seat)
    }

    /// Returns a refusal if players cannot be dealt into a round that has begun.
    fn check_admission(&self) -> Result<(), Refusal> {
        Ok(())
    }

    fn has_host(&self) -> bool {
        true
    }

    /// Returns a refusal if knowing the room's code is not enough to `JOIN` now.
    fn check_join(&self, _: &RoomState) -> Result<(), Refusal> {
        Ok(())
    }

    /// Whether any seated player may give this command now, as a host could.
    fn lets_players_give(&self, _: &HostCommand, _: &RoomState) -> bool {
        false
    }

    /// Whether the first round starts now, with no `START`.
    fn starts_by_itself(&self, _: &RoomState) -> bool {
        false
    }

    /// The seat of somebody who is waiting for the server to find them an opponent.
    fn waiting_player(&self, _: &RoomState) -> Option<SeatId> {
        None
    }

    /// How long the store keeps a room that has played a round. `None` means until it is deleted.
    fn stored_for(&self) -> Option<Duration> {
        None
    }
}

impl RoomState {
    pub fn rules(&self) -> &'static dyn FormatRules {
        self.rules_for(self.settings())
    }

    pub fn rules_for(&self, settings: &Settings) -> &'static dyn FormatRules {
        match (self.kind(), settings.format) {
            (RoomKind::Hosted, Format::Race) => &race::Race,
            (RoomKind::Hosted, Format::Knockout) => &knockout::Knockout,
            (RoomKind::Strangers | RoomKind::Friends, _) => &one_on_one::OneOnOne,
        }
    }

    /// A seat's opponent in the latest round. `None` if the seat has a bye, or plays against
    /// everybody.
    pub fn opponent(&self, seat: SeatId) -> Option<SeatId> {
        self.rules().opponent(self.rounds().last()?, seat)
    }
}
