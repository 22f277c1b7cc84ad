//! A room at one moment: what is stored, and who is connected.

use super::members::Members;
use super::{RoomState, SeatId, Time};
use crate::protocol::{Name, RoomCode};

#[derive(Clone, Copy)]
pub struct Snapshot<'a> {
    pub code: RoomCode,
    pub state: &'a RoomState,
    pub members: &'a Members,
    pub now: Time,
}

impl Snapshot<'_> {
    /// The name of whoever has this seat.
    pub fn name(self, seat: SeatId) -> Name {
        self.state.seats()[seat].name.clone()
    }

    /// Whether a person's seat has no connection just now.
    pub fn is_away(self, seat: SeatId) -> bool {
        self.members.away_since(seat).is_some() && !self.state.seats().is_bot(seat)
    }

    /// Whether a round does not wait for a seat, because it has been away for long or is benched.
    /// Being benched ends with the match.
    pub fn is_absent(self, seat: SeatId) -> bool {
        self.members.is_absent(seat, self.now) && !self.state.seats().is_bot(seat)
            || self.state.is_benched(seat) && !self.state.is_match_over()
    }

    /// The held seats that are not absent, in the order of joining.
    pub fn present(self) -> impl Iterator<Item = SeatId> {
        self.state.seats().held().filter(move |&seat| !self.is_absent(seat))
    }
}
