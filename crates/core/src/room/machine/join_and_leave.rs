//! Taking a seat and giving it up.

use rand::Rng;

use super::{Answer, MatchResult, Room};
use crate::message::{Event, Message, Reply};
use crate::protocol::{Cause, ErrorCode, Name, Refusal, Token};
use crate::room::members::Member;
use crate::room::{Change, Late, MemberId, Names, Role, SeatId};

/// In a room with more seats than this, the host is told only of every hundredth arrival.
const LARGE_ROOM: usize = 200;

const WAY_BACK: &str = "If it is yours, type RESUME and your code, or ask the host for a new code.";

impl Room {
    pub(super) fn join(
        &mut self,
        from: MemberId,
        name: Option<Name>,
        token: Option<Token>,
        rng: &mut dyn Rng,
    ) -> Answer {
        let member = self.members.get(from);
        let seats = self.state.seats();
        if member.seat.is_some() {
            return Err(
                ErrorCode::InRoom.because("You have a seat here. Type LEAVE to give it up.")
            );
        }
        self.state.rules().check_join(&self.state)?;
        let namesake = name.as_ref().and_then(|name| seats.find(name));
        if self.state.is_locked() && !member.host {
            return Err(match namesake {
                _ if self.state.is_class() => Cause::NeedsCard.because(
                    "This is a class. Type RESUME and the code on your card, \
                     or ask your teacher for a new code.",
                ),
                Some(_) => Cause::HasSeat
                    .because(format!("That name has a seat in this locked room. {WAY_BACK}")),
                None => ErrorCode::RoomLocked.because(
                    "The host has locked this room. Ask them, or type RESUME if you have a seat.",
                ),
            });
        }
        if member.host && self.state.host_knows_secret() {
            return Err(Cause::ChoseCode
                .because("You chose the secret code, so you can JOIN only after its round."));
        }
        // A full room gives a newcomer an abandoned seat. Otherwise somebody could keep the class
        // out by joining and hanging up again and again.
        let is_abandoned = |&seat: &SeatId| {
            self.snapshot().is_away(seat) && !seats[seat].has_moved && !seats[seat].is_pupil
        };
        let is_full = seats.is_full() || seats.count() >= self.allowance.seats;
        let vacated = is_full.then(|| seats.held().rfind(is_abandoned)).flatten();
        if seats.is_full() && (vacated.is_none() || seats.is_used_up()) {
            return Err(
                Cause::Seats.because("This room is full. Ask the host to open another room.")
            );
        }
        let name = self.allowed_name(name)?;
        let hidden = name.as_ref().and_then(|name| self.hidden_namesake(name));
        let free = name
            .clone()
            .filter(|_| hidden.is_some())
            .unwrap_or_else(|| seats.free_name(name.clone(), rng));
        if name.is_some_and(|name| name != free) {
            let join = format!("JOIN {} {free}", self.code);
            let refusal = match namesake.is_some_and(|seat| self.snapshot().is_away(seat)) {
                true if self.state.rules().is_for_programs() => Cause::OwnerOffline.because(
                    "That name already has a seat here. If your program joins with ONCE and a saved key, run it \
                     in the same folder, with the name spelt as before. If not, ask the host to remove the \
                     old seat, which loses its points.",
                ),
                true => Cause::OwnerOffline
                    .because(format!("That name has a seat here. {WAY_BACK} If not, try {join}")),
                false => ErrorCode::NameTaken
                    .because(format!("That name is taken. If it is yours, come back with the key or resume code that you had. For a new seat, try {join}")),
            };
            return Err(refusal.suggesting(&free));
        }
        // Check first that the newcomer will fit, so that nobody is removed or renamed for nothing.
        self.allowance.check_seats(&self.state, seats.count() + usize::from(vacated.is_none()))?;
        hidden.map_or(Ok(()), |seat| self.give_way(seat, rng))?;
        if let Some(seat) = vacated {
            self.remove(&[seat])?;
        }
        let (seat, reply) = self.take_seat(from, free, token, rng)?;
        let late = self.state.running().map(|round| round.settings.late);
        if late == Some(Late::Play) {
            self.admit(seat, rng)?;
        }
        let may_admit = self.state.rules().check_admission().is_ok();
        self.announce_arrival(seat, late == Some(Late::Wait) && may_admit);
        Ok(reply.with_prose(match late {
            Some(_) if !may_admit => {
                "The pairs of this round are set. You play from the next round."
            }
            None => "Wait for the start.",
            Some(Late::Wait) => {
                "A round is running. You wait for another, unless the host lets you in now."
            }
            Some(Late::Play) => "A round is on, and you are in it.",
        }))
    }

    /// Applies the room's `names=` rule to a requested name. `None` means a random name.
    fn allowed_name(&self, name: Option<Name>) -> Result<Option<Name>, Refusal> {
        match self.state.settings().names {
            Names::Random => Ok(None),
            Names::Checked if name.as_ref().is_some_and(Name::is_offensive) => {
                Err(Name::refuse_offensive())
            }
            Names::Checked | Names::Any => Ok(name),
        }
    }

    pub(super) fn take_seat(
        &mut self,
        from: MemberId,
        name: Name,
        token: Option<Token>,
        rng: &mut dyn Rng,
    ) -> Result<(SeatId, Reply), Refusal> {
        let member = self.members.get(from);
        let seat = self.state.seats().next_id();

        self.record(Change::Seated { name: name.clone(), host: member.host })?;
        let came_after = self.state.rounds_ended();
        self.members.set(from, Member { seat: Some(seat), came_after, ..member });
        self.join_shortest_team(seat)?;
        let resume = self.issue(Role::Seat(seat), token, rng)?;
        let team = self.state.seats()[seat].team;
        Ok((seat, Reply::Joined { room: self.code, name, resume, team }))
    }

    pub(super) fn announce_arrival(&mut self, seat: SeatId, must_wait: bool) {
        let players = self.state.seats().count() - self.snapshot().hidden().count();
        let name = &self.state.seats()[seat].name;
        let event = Event::Joined { name: name.clone(), players };
        let event = match must_wait {
            true => event.with_prose(format!("To let them play now, type ADMIT {name}")),
            false => event.into(),
        };
        if players <= LARGE_ROOM || players.is_multiple_of(100) {
            self.tell_host_about(seat, event);
        }
    }

    /// Sends the host an event about a seat, unless the seat is the host's or the host is still
    /// playing.
    pub(super) fn tell_host_about(&mut self, seat: SeatId, event: Message) {
        let Some(host) = self.members.host() else { return };
        let is_playing = |own| self.state.running().is_some_and(|r| r.unfinished().contains(&own));
        if !self.members.get(host).seat.is_some_and(|own| own == seat || is_playing(own)) {
            self.send(host, event);
        }
    }

    /// Like [`tell_host_about`](Self::tell_host_about), but silent in a large room.
    pub(super) fn tell_host_unless_large(&mut self, seat: SeatId, event: Message) {
        if self.state.seats().count() <= LARGE_ROOM {
            self.tell_host_about(seat, event);
        }
    }

    /// Sends an event about a player to the host. In a room for two, it goes to the opponent
    /// instead.
    pub(super) fn tell_host_or_opponent(&mut self, seat: SeatId, event: Message) {
        let seats = self.state.seats();
        let is_for_two = !self.state.rules().has_host()
            || self.state.host_seat() == Some(seat) && seats.count() == 2;
        match is_for_two.then(|| seats.held().find(|&it| it != seat)).flatten() {
            Some(opponent) => self.send_to_seat(opponent, event),
            None => self.tell_host_unless_large(seat, event),
        }
    }

    /// Answers `LEAVE`. A host who has a seat gives up the seat, and remains the host.
    pub(super) fn leave(&mut self, from: MemberId) -> Answer {
        let member = self.members.get(from);
        if member.host && member.seat.is_some() {
            self.give_up_seat(from)?;
            return Ok(Reply::Left.with_prose("You are still the host."));
        }
        let prose = match self.pupil_seat(from) {
            Some(_) => "Your seat is kept. To come back, type RESUME and your code.",
            None => "Type NEW to play on your own.",
        };
        Ok(self.quit(from)?.with_prose(prose))
    }

    pub(super) fn quit(&mut self, from: MemberId) -> Answer {
        self.give_up_seat(from)?;
        let was_host = self.members.get(from).host && !self.state.is_closed();
        if was_host {
            self.record(Change::HostLeft)?;
        }
        self.members.set(from, Member::default());
        if was_host {
            self.announce_host_left();
        }
        Ok(Reply::Left.into())
    }

    fn give_up_seat(&mut self, from: MemberId) -> Result<(), Refusal> {
        let member = self.members.get(from);
        let Some(seat) = member.seat else { return Ok(()) };
        if self.state.seats()[seat].is_pupil {
            self.disconnect(from);
            return Ok(());
        }
        let result = self.match_result();
        self.record(Change::Left(seat))?;
        self.revoke(Role::Seat(seat));
        let event = Event::Left { name: self.name(seat), players: self.state.seats().count() };
        self.tell_host_or_opponent(seat, event.into());
        self.members.set(from, Member { seat: None, ..member });
        self.follow_seat_changes(&[seat], result)
    }

    /// Call this after seats are given up or brought back. It judges their pairs again, and
    /// announces the match's result if that has changed. `result` is the result from before.
    pub(super) fn follow_seat_changes(
        &mut self,
        seats: &[SeatId],
        result: Option<MatchResult>,
    ) -> Result<(), Refusal> {
        seats.iter().try_for_each(|&seat| self.judge_pair(seat))?;
        if self.match_result() != result
            && let Some(winner) = self.match_winner()
        {
            for (id, member) in self.members.list() {
                self.announce_match(id, member, winner.clone());
                self.answer_wait(id);
            }
        }
        Ok(())
    }
}
