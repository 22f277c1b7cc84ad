//! Taking a seat and giving it up.

use rand::Rng;

use super::{Answer, Room};
use crate::protocol::{Fault, Late, Message, Name, Names, Refusal};
use crate::race::guests::Guest;
use crate::race::{Change, GuestId, Holder, SeatId};

/// Past this many seats the host is told of every hundredth arrival, and nothing else.
const CROWD: usize = 200;

impl Room {
    pub(super) fn join(&mut self, from: GuestId, name: Option<Name>, rng: &mut dyn Rng) -> Answer {
        let guest = self.guests.get(from);
        let seats = self.sheet.seats();
        if guest.seat.is_some() {
            return Err(Fault::InRoom.because("You have a seat here. Type LEAVE to give it up."));
        }
        if !self.sheet.is_hosted() {
            return Err(
                Fault::RoomLocked.because("That is a race for two. Type RACE for your own.")
            );
        }
        if self.sheet.is_locked() && !guest.host {
            return Err(Fault::RoomLocked.because("The host has locked this room. Ask them."));
        }
        if guest.host && self.sheet.host_knows_secret() {
            return Err(Fault::NotAllowed.because("You chose the code. JOIN after its round."));
        }
        if seats.is_full() {
            return Err(Fault::RoomFull.because("This room is full. Ask the host for another."));
        }
        let name = self.vet(name)?;
        let free = seats.free_name(name.clone(), rng);
        if name.is_some_and(|name| name != free) {
            let prose = format!("That name is taken. Try JOIN {} {free}, or RESUME.", self.code);
            return Err(Fault::NameTaken.because(prose));
        }
        let (seat, reply) = self.take_seat(from, free, rng)?;
        let late = self.sheet.running().map(|round| round.settings.late);
        if late == Some(Late::Play) {
            self.admit(seat, rng)?;
        }
        self.announce_arrival(seat, late == Some(Late::Wait));
        Ok(reply.saying(match late {
            None => "Wait for the start.",
            Some(Late::Wait) => "A round is on. You play in the next, unless the host admits you.",
            Some(Late::Play) => "A round is on, and you are in it.",
        }))
    }

    /// The name that a player may ask for, by the room's rule.
    fn vet(&self, name: Option<Name>) -> Result<Option<Name>, Refusal> {
        match self.sheet.settings().names {
            Names::Random => Ok(None),
            Names::Checked if name.as_ref().is_some_and(Name::is_offensive) => {
                Err(Name::refuse_offensive())
            }
            Names::Checked | Names::Any => Ok(name),
        }
    }

    pub(super) fn take_seat(
        &mut self,
        from: GuestId,
        name: Name,
        rng: &mut dyn Rng,
    ) -> Result<(SeatId, Message), Refusal> {
        let guest = self.guests.get(from);
        let seat = self.sheet.seats().next_id();
        let reply = Message::ok("joined").with("room", self.code).with("name", &name);
        self.record(Change::Seated { name, host: guest.host })?;
        self.guests.set(from, Guest { seat: Some(seat), ..guest });
        Ok((seat, reply.with("resume", self.issue(Holder::Seat(seat), rng)?)))
    }

    fn announce_arrival(&mut self, seat: SeatId, must_wait: bool) {
        let players = self.sheet.seats().count();
        let name = &self.sheet.seats()[seat].name;
        let event = Message::event("joined").with("name", name).with("players", players);
        let event = match must_wait {
            true => event.saying(format!("To let them play now, type ADMIT {name}")),
            false => event,
        };
        if players <= CROWD || players.is_multiple_of(100) {
            self.tell_host_about(seat, event);
        }
    }

    /// Keeps the host informed, unless that would interrupt their own game.
    pub(super) fn tell_host_about(&mut self, seat: SeatId, event: Message) {
        let Some(host) = self.guests.host() else { return };
        let is_playing = |own| self.sheet.running().is_some_and(|r| r.working().contains(&own));
        if !self.guests.get(host).seat.is_some_and(|own| own == seat || is_playing(own)) {
            self.send(host, event);
        }
    }

    /// Like [`tell_host_about`](Self::tell_host_about), but silent in a crowd.
    pub(super) fn mention_to_host(&mut self, seat: SeatId, event: Message) {
        if self.sheet.seats().count() <= CROWD {
            self.tell_host_about(seat, event);
        }
    }

    /// A host with a seat gives up only the seat.
    pub(super) fn leave(&mut self, from: GuestId) -> Answer {
        let guest = self.guests.get(from);
        if guest.host && guest.seat.is_some() {
            self.give_up_seat(from)?;
            return Ok(Message::ok("left").saying("You are still the host."));
        }
        Ok(self.quit(from)?.saying("Type NEW to play on your own."))
    }

    pub(super) fn quit(&mut self, from: GuestId) -> Answer {
        self.give_up_seat(from)?;
        let was_host = self.guests.get(from).host;
        if was_host {
            self.record(Change::HostLeft)?;
        }
        self.guests.set(from, Guest::default());
        if was_host {
            self.step_down();
        }
        Ok(Message::ok("left"))
    }

    fn give_up_seat(&mut self, from: GuestId) -> Result<(), Refusal> {
        let guest = self.guests.get(from);
        let Some(seat) = guest.seat else { return Ok(()) };
        self.record(Change::Left(seat))?;
        self.revoke(Holder::Seat(seat));
        let seats = self.sheet.seats();
        let event =
            Message::event("left").with("name", &seats[seat].name).with("players", seats.count());
        self.mention_to_host(seat, event);
        self.guests.set(from, Guest { seat: None, ..guest });
        Ok(())
    }
}
