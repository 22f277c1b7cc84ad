//! Returning to a room with a resume code.

use super::{Answer, Room};
use crate::game::State;
use crate::play;
use crate::protocol::{Fault, Message};
use crate::race::guests::Guest;
use crate::race::sheet::Host;
use crate::race::{Change, Delivery, GuestId, Holder, Presence, standings};

impl Room {
    /// Puts a connection in a holder's place, and cuts off whichever was there.
    pub(super) fn resume(&mut self, from: GuestId, holder: Holder) -> Answer {
        let guest = self.guests.get(from);
        let (host, seat) = match holder {
            Holder::Host => (true, self.sheet.host_seat()),
            Holder::Seat(seat) => (false, Some(seat)),
        };
        if self.sheet.is_closed() || seat.is_some_and(|seat| !self.sheet.seats().is_held(seat)) {
            return Err(Fault::BadResume.because("That room has closed, or the seat is gone."));
        }
        if guest.seat.is_some() && guest.seat != seat
            || guest.host && seat != self.sheet.host_seat()
        {
            return Err(Fault::InRoom.because("You have another place here. Type LEAVE first."));
        }
        if host && self.sheet.host() == Host::Gone {
            self.record(Change::HostArrived)?;
        }
        let rivals =
            [self.guests.host().filter(|_| host), seat.and_then(|it| self.guests.in_seat(it))];
        for rival in rivals.into_iter().flatten().filter(|&rival| rival != from) {
            self.guests.drop(rival, self.now);
            let message = Message::event("bye").with("reason", "replaced");
            let message = message.saying("Your code was resumed somewhere else.");
            self.deliveries.push((rival, Delivery::new(message, Presence::Replaced)));
        }
        self.guests.set(from, Guest { seat, host: host || guest.host, ..guest });
        self.note_change();
        let reply = Message::ok("resumed")
            .with("room", self.code)
            .with("name", seat.map(|seat| &self.sheet.seats()[seat].name))
            .with("host", host || guest.host);
        let mut reply = standings::stage(reply, &self.sheet, self.now);
        if let Some(game) = seat.and_then(|seat| self.game(seat).ok()) {
            let is_over = self.sheet.running().is_none();
            let ran_out = is_over && game.state() == State::Playing;
            let outcome = if ran_out { State::Lost } else { game.state() };
            reply = play::describe(reply.with("outcome", <&str>::from(outcome)), game).saying("");
            if is_over {
                // They may have missed the finish, which alone tells a code that was their own.
                reply = play::reveal(reply, &game.puzzle()).saying("That round is over.");
            }
        }
        Ok(match self.sheet.pause() {
            Some(_) if host => reply.saying("The round is paused. Type CONTINUE."),
            Some(pause) => reply.saying(pause.explanation()),
            None => reply,
        })
    }
}
