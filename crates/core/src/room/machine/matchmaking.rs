//! Seating those who typed `RACE`, and offering a bot to one who is left waiting.

use rand::Rng;

use super::{Answer, Room};
use crate::games::Strength;
use crate::message::Event;
use crate::protocol::ErrorCode;
use crate::room::{Challenger, Change, MemberId, Rival, SeatId, Time};

/// How long a stranger waits for another before being offered a bot.
const OFFER_AFTER: Time = Time::from_secs(10);

impl Room {
    pub(super) fn pair(
        &mut self,
        from: MemberId,
        challenger: &Challenger,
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
        self.wants_countdown = challenger.wants_countdown || is_second && self.wants_countdown;
        let name = self.state.seats().free_name(challenger.name.clone(), rng);
        let (_, reply) = self.take_seat(from, name, challenger.token, rng)?;
        let prose: String = match challenger.rival {
            _ if is_second => "You have an opponent.".into(),
            Rival::Stranger => "Waiting for another player to type RACE.".into(),
            Rival::Friend => format!("Your friend types JOIN {} TheirName", self.code),
            Rival::Bot => {
                self.add_bot(Strength::default(), rng).map(|_| "You play a bot.".into())?
            }
        };
        self.offer_at =
            (challenger.rival == Rival::Stranger && !is_second).then_some(self.now + OFFER_AFTER);
        Ok(reply.with_prose(prose))
    }

    /// The seat of somebody who typed `RACE` and has no opponent yet.
    pub(super) fn waiting_stranger(&self) -> Option<SeatId> {
        self.state.rules().waiting_player(&self.state)
    }

    pub(super) fn offer_bot(&mut self) {
        self.offer_at = None;
        self.update_watchers();
        self.broadcast(
            Event::Offer
                .with_prose("Nobody has come yet. Keep waiting, or type BOT to race a bot."),
        );
    }
}
