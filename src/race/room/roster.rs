//! What the host can do to one player.

use rand::Rng;

use super::{Answer, Room};
use crate::protocol::{Fault, Message, Name, Refusal};
use crate::race::guests::Guest;
use crate::race::{Change, Holder, SeatId};

impl Room {
    pub(super) fn admit_by_name(&mut self, name: &Name, rng: &mut dyn Rng) -> Answer {
        let seat = self.find(name)?;
        if self.require_round()?.entry(seat).is_some() {
            return Err(Fault::NotAllowed.because(format!("{name} is in this round already.")));
        }
        if self.sheet.host_seat() == Some(seat) && self.sheet.host_knows_secret() {
            return Err(
                Fault::NotAllowed.because("You chose the code. You play in the next round.")
            );
        }
        self.admit(seat, rng)?;
        Ok(self.naming("admitted", seat))
    }

    pub(super) fn kick(&mut self, name: &Name) -> Answer {
        let seat = self.find(name)?;
        self.record(Change::Removed(seat))?;
        self.revoke(Holder::Seat(seat));
        if let Some(id) = self.guests.in_seat(seat) {
            let guest = self.guests.get(id);
            let left = if guest.host { Guest { seat: None, ..guest } } else { Guest::default() };
            let event = Message::event("kicked").with("room", self.code);
            self.dismiss(id, left, event.saying("The host has removed you from the room."));
        }
        Ok(self.naming("kicked", seat))
    }

    pub(super) fn rename(&mut self, name: &Name, new: &Name) -> Answer {
        let seat = self.find(name)?;
        if self.sheet.seats().find(new).is_some_and(|other| other != seat) {
            return Err(Fault::NameTaken.because(format!("{new} is taken. Choose another.")));
        }
        let was = self.sheet.seats()[seat].name.clone();
        self.record(Change::Renamed(seat, new.clone()))?;
        if let Some(id) = self.guests.in_seat(seat) {
            self.send(
                id,
                Message::event("renamed").with("name", new).saying("That is your name now."),
            );
        }
        Ok(self.naming("renamed", seat).with("was", &was))
    }

    pub(super) fn reissue(&mut self, name: &Name, rng: &mut dyn Rng) -> Answer {
        let seat = self.find(name)?;
        if self.sheet.seats().is_bot(seat) {
            return Err(Fault::NotAllowed.because("A bot has no resume code."));
        }
        let pass = self.issue(Holder::Seat(seat), rng)?;
        Ok(self.naming("reissued", seat).with("resume", pass).saying("They type RESUME and this."))
    }

    fn naming(&self, word: &'static str, seat: SeatId) -> Message {
        Message::ok(word).with("name", &self.sheet.seats()[seat].name)
    }

    fn find(&self, name: &Name) -> Result<SeatId, Refusal> {
        self.sheet.seats().find(name).ok_or_else(|| {
            Fault::NoPlayer.because(format!("Nobody here is called {name}. Type PLAYERS."))
        })
    }
}
