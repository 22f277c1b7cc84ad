//! Noting which entrants are offline when they are dealt in, and which of those come back.

use super::Room;
use crate::protocol::Refusal;
use crate::room::{Change, SeatId};

impl Room {
    /// Call this for a seat that has just been dealt in. `may_be_absent` is false if the host has
    /// asked for this player, and the round must therefore wait for them.
    pub(super) fn note_if_away(
        &mut self,
        seat: SeatId,
        may_be_absent: bool,
    ) -> Result<(), Refusal> {
        match self.snapshot() {
            room if may_be_absent && room.is_absent(seat) => self.record(Change::Absent(seat)),
            room if room.is_away(seat) => self.record(Change::Offline(seat)),
            _ => Ok(()),
        }
    }

    /// Lets a seat play the running round, if it has connected for the first time in that round.
    /// A paused round may be last week's, so it counts nobody new until it continues.
    pub(super) fn note_if_back(&mut self, seat: SeatId) {
        let round = self.state.running().filter(|round| round.pause().is_none());
        let entrant = round.and_then(|round| round.entrant(seat));
        let is_back = !self.snapshot().is_away(seat) && !self.state.is_benched(seat);
        if is_back && entrant.is_some_and(|it| !it.is_present()) {
            // This is refused only while the store fails. The round is then paused, and every seat
            // is looked at again when it continues.
            let _ = self.record(Change::Returned(seat));
        }
    }
}
