//! Seating those who typed `RACE`, and offering a bot to one who is left waiting.

use rand::Rng;

use super::{Answer, Room};
use crate::protocol::{ErrorCode, Message};
use crate::room::{Change, MemberId, SeatId, Stranger, Time};

/// How long a stranger waits for another before being offered a bot.
const OFFER_AFTER: Time = Time::from_secs(10);

impl Room {
    pub(super) fn pair(
        &mut self,
        from: MemberId,
        stranger: &Stranger,
        rng: &mut dyn Rng,
    ) -> Answer {
        if !self.state.rounds().is_empty() || self.state.rules().starts_by_itself(&self.state) {
            return Err(ErrorCode::RoomLocked.because("That race has started. Type RACE again."));
        }
        // Nobody should be paired with a player who has gone.
        let held: Vec<_> = self.state.seats().held().collect();
        for seat in held {
            if self.members.away_since(seat).is_some() {
                self.record(Change::Left(seat))?;
            }
        }
        let is_second = self.state.seats().count() > 0;
        self.wants_countdown = stranger.wants_countdown || is_second && self.wants_countdown;
        let name = self.state.seats().free_name(stranger.name.clone(), rng);
        let (_, reply) = self.take_seat(from, name, stranger.token, rng)?;
        if !self.state.rules().starts_by_itself(&self.state) {
            self.offer_at = Some(self.now + OFFER_AFTER);
            return Ok(reply.with_prose("Waiting for another player to type RACE."));
        }
        self.offer_at = None;
        if self.wants_countdown {
            self.count_down();
        }
        Ok(reply.with_prose("You have an opponent."))
    }

    /// The seat of somebody who typed `RACE` and has no opponent yet.
    pub(super) fn waiting_stranger(&self) -> Option<SeatId> {
        self.state.rules().waiting_player(&self.state)
    }

    pub(super) fn offer_bot(&mut self) {
        self.offer_at = None;
        self.broadcast(
            Message::event("offer")
                .with_prose("Nobody has come yet. Wait on, or type BOT to race a bot."),
        );
    }
}
