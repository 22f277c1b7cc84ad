//! A race between two who typed `RACE`, in a room with no host.

use rand::Rng;

use super::{Answer, Room};
use crate::game::Illegal;
use crate::protocol::{Fault, Message, Name, Refusal};
use crate::race::sheet::Stage;
use crate::race::{Change, GuestId, SeatId, Time};

/// How long a stranger waits for another before being offered a bot.
const OFFER_AFTER: Time = Time::from_secs(10);

impl Room {
    pub(super) fn pair(&mut self, from: GuestId, name: Option<Name>, rng: &mut dyn Rng) -> Answer {
        if !self.sheet.rounds().is_empty() {
            return Err(Fault::RoomLocked.because("That race has started. Type RACE again."));
        }
        // Nobody should be paired with a player who has gone.
        let held: Vec<_> = self.sheet.seats().held().collect();
        for seat in held {
            if self.guests.away_since(seat).is_some() {
                self.record(Change::Left(seat))?;
            }
        }
        let name = self.sheet.seats().free_name(name, rng);
        let (_, reply) = self.take_seat(from, name, rng)?;
        if self.sheet.seats().count() < 2 {
            self.offer_at = Some(self.now + OFFER_AFTER);
            return Ok(reply.saying("Waiting for another player to type RACE."));
        }
        self.start_duel(rng)?;
        Ok(reply.saying("You have an opponent."))
    }

    /// The seat of somebody who typed `RACE` and has no opponent yet.
    pub(super) fn waiting_stranger(&self) -> Option<SeatId> {
        (!self.sheet.is_hosted() && self.sheet.state() == Stage::Lobby)
            .then(|| self.sheet.seats().held().next())?
    }

    /// Starts the round of a room with no host, whose game is always Bulls & Cows.
    pub(super) fn start_duel(&mut self, rng: &mut dyn Rng) -> Result<(), Refusal> {
        self.offer_at = None;
        let settings = self.sheet.settings().clone();
        let puzzle = settings.recipe.deal_at_once(rng).ok_or(Illegal::WrongGame)?;
        self.start_round(settings, puzzle, rng).map(drop)
    }

    pub(super) fn offer_bot(&mut self) {
        self.offer_at = None;
        self.tell_everyone(
            Message::event("offer")
                .saying("Nobody has come yet. Wait on, or type BOT to race a bot."),
        );
    }
}
