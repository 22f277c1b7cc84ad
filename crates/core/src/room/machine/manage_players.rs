//! What the host can do to one player.

use rand::Rng;

use super::{Answer, Room};
use crate::message::{Event, Replacement, Reply};
use crate::protocol::{Cause, ErrorCode, Name, Refusal, Token, count};
use crate::room::members::Member;
use crate::room::seats::SeatStatus;
use crate::room::views::check_admission;
use crate::room::{Change, Role, SeatId};

impl Room {
    /// Answers `ADMIT`. It deals in a latecomer, or brings back a player who was benched or removed,
    /// or who left.
    pub(super) fn admit_by_name(&mut self, name: &Name, rng: &mut dyn Rng) -> Answer {
        let seats = self.state.seats();
        if let Some(seat) = seats.find(name).filter(|&seat| self.state.is_benched(seat)) {
            self.unbench(seat)?;
            self.announce_game(seat);
            return Ok(
                Reply::Admitted { name: self.name(seat), restored: None, resume: None }.into()
            );
        }
        let is_admissible = |seat| check_admission(&self.state, seat).is_ok();
        if let Some(seat) =
            seats.find_removed(name).filter(|_| !seats.find(name).is_some_and(is_admissible))
        {
            return self.bring_back(seat, rng);
        }
        let seat = self.find_held_or_left(name)?;
        if !seats.is_held(seat) {
            return self.bring_back(seat, rng);
        }
        check_admission(&self.state, seat)?;
        self.admit(seat, rng)?;
        Ok(Reply::Admitted { name: self.name(seat), restored: None, resume: None }.into())
    }

    fn bring_back(&mut self, seat: SeatId, rng: &mut dyn Rng) -> Answer {
        self.require_space_to_restore(seat)?;
        let (result, teams) = (self.match_result(), self.teams_of_seats());
        let outcome = |room: &Self| room.state.running().and_then(|it| it.pairs.outcome(seat));
        let outcome_before = outcome(self);
        self.record(Change::Restored(seat))?;
        if let Some(opponent) =
            self.state.opponent(seat).filter(|_| outcome(self) != outcome_before)
        {
            let prose =
                format!("{} is back, so it is not a walkover after all.", self.public_name(seat));
            self.send_to_seat(opponent, Event::Notice.with_prose(prose));
        }
        let (mut resume, name) = (None, self.name(seat));
        let mut prose = format!("{name} is back, with their points.");
        if self.state.seats().is_held(seat) {
            self.members.expect(seat, self.now);
            resume = self.restore_code(seat, rng)?;
            if let Some(host) = self.members.host().filter(|_| self.state.host_seat() == Some(seat))
            {
                self.members.set(host, Member { seat: Some(seat), ..self.members.get(host) });
            } else if !self.state.seats().is_bot(seat) {
                prose += if resume.is_some() {
                    " To come in, they type RESUME and this code."
                } else {
                    " They type RESUME and their old code."
                };
            }
            self.rejoin_round(seat, rng)?;
        }
        self.announce_teams(&teams);
        self.follow_seat_changes(&[seat], result)?;
        Ok(Reply::Admitted { name, restored: Some(true), resume }.with_prose(prose))
    }

    fn require_space_to_restore(&self, seat: SeatId) -> Result<(), Refusal> {
        let (seats, name) = (self.state.seats(), self.name(seat));
        match seats[seat].status {
            SeatStatus::Removed { had_left: true } => Ok(()),
            _ if seats.is_taken(&name, None) => Err(ErrorCode::NameTaken.because(format!(
                "Another player is called {name} now. To bring back the first {name}, RENAME or KICK that player first."
            ))),
            _ if seats.is_bot(seat) => self.require_space_for_bot(),
            _ if seats.is_full() => Err(Cause::Seats.because("This room is full. KICK somebody first.")),
            _ => Ok(()),
        }
    }

    /// Makes a restored player's old code work again, or else returns a new one.
    fn restore_code(&mut self, seat: SeatId, rng: &mut dyn Rng) -> Result<Option<Token>, Refusal> {
        // A player who joined again with the same `ONCE` key has taken the code to their new seat.
        let kept = self
            .pending
            .token(Role::Removed(seat))
            .filter(|&it| self.pending.seat_with(it).is_none());
        self.revoke(Role::Removed(seat));
        if kept.is_none() && !self.state.seats().is_bot(seat) {
            return self.issue(Role::Seat(seat), None, rng).map(Some);
        }
        self.pending.unsaved.tokens.push((Role::Seat(seat), kept));
        Ok(None)
    }

    /// Gives a restored player their game in the running round, if they can have one.
    fn rejoin_round(&mut self, seat: SeatId, rng: &mut dyn Rng) -> Result<(), Refusal> {
        let Some(round) = self.state.running() else { return Ok(()) };
        let has_place =
            round.pairs.of(seat).is_some() || check_admission(&self.state, seat).is_ok();
        if has_place && round.entrant(seat).is_none() {
            self.deal_in(seat, rng)?;
        }
        self.announce_game(seat);
        Ok(())
    }

    /// Answers `KICK`. A player who has left still has points, so they can be removed too.
    pub(super) fn kick(&mut self, name: &Name) -> Answer {
        let seat = self.find_held_or_left(name)?;
        self.remove(&[seat])?;
        let name = self.name(seat);
        let prose = format!("If that was a mistake, type ADMIT {name}");
        Ok(Reply::Kicked { name }.with_prose(prose))
    }

    /// Removes the absent players who never made a move. An absent player who has moved is probably
    /// on a bad connection, and keeps their seat.
    pub(super) fn clear_absent(&mut self) -> Answer {
        let seats = self.state.seats();
        let (kept, cleared): (Vec<_>, Vec<_>) = seats
            .held()
            .filter(|&it| self.snapshot().is_away(it) && !seats[it].is_pupil)
            .partition(|&it| seats[it].has_moved);
        self.remove(&cleared)?;
        let mut prose = format!(
            "Removed {} who never made a move.",
            count(cleared.len(), "absent player", "absent players")
        );
        if !kept.is_empty() {
            prose += &format!(" Kept {} who did.", kept.len());
        }
        Ok(Reply::Cleared { removed: cleared.len(), players: self.state.seats().count() }
            .with_prose(prose))
    }

    /// Removes two players and everybody who joined between them, apart from the host and the pupils.
    pub(super) fn clear_between(&mut self, first: &Name, last: &Name) -> Answer {
        let (first, last) = (self.find_held_or_left(first)?, self.find_held_or_left(last)?);
        let is_removable = |&seat: &SeatId| {
            let seats = self.state.seats();
            !seats.is_removed(seat) && !seats[seat].is_pupil && self.state.host_seat() != Some(seat)
        };
        let seats = (first.min(last).0..=first.max(last).0).map(SeatId);
        let seats: Vec<_> = seats.filter(is_removable).collect();
        self.remove(&seats)?;
        Ok(Reply::Cleared { removed: seats.len(), players: self.state.seats().count() }
            .with_prose(format!("Removed {}.", count(seats.len(), "player", "players"))))
    }

    pub(super) fn remove(&mut self, seats: &[SeatId]) -> Result<(), Refusal> {
        let result = self.match_result();
        // Finding a code searches the unsaved ones, so all are found before thousands are added.
        let codes: Vec<_> =
            seats.iter().map(|&seat| self.pending.token(Role::Seat(seat))).collect();
        for (&seat, code) in seats.iter().zip(codes) {
            self.record(Change::Removed(seat))?;
            self.revoke(Role::Seat(seat));
            self.pending.unsaved.tokens.push((Role::Removed(seat), code));
            self.send_out(seat);
        }
        self.follow_seat_changes(seats, result)
    }

    /// Tells a player that the host has taken their seat away.
    pub(super) fn send_out(&mut self, seat: SeatId) {
        if let Some(id) = self.members.in_seat(seat) {
            let member = self.members.get(id);
            let left =
                if member.host { Member { seat: None, ..member } } else { Member::default() };
            let event = Event::Kicked { room: self.code };
            self.dismiss(id, left, event.with_prose("The host has removed you from the room."));
        }
    }

    pub(super) fn rename(&mut self, name: &Name, new: &Name) -> Answer {
        let seat = self.find(name)?;
        self.require_free_name(new, Some(seat))?;
        let was = self.state.seats()[seat].name.clone();
        self.record_name(seat, new.clone())?;
        self.send_to_seat(
            seat,
            Event::Renamed { name: new.clone() }.with_prose("That is your name now."),
        );
        Ok(Reply::Renamed { name: self.name(seat), was }.into())
    }

    pub(super) fn reissue(&mut self, name: &Name, rng: &mut dyn Rng) -> Answer {
        let seat = self.find(name)?;
        if self.state.seats().is_bot(seat) {
            return Err(Cause::Bot.because("A bot has no resume code."));
        }
        let card = self.renew_card(seat, rng)?;
        let token = self.issue(Role::Seat(seat), card, rng)?;
        // A seated host got in with the host's code, which is unchanged, so they stay connected.
        if let Some(old) = self.members.in_seat(seat).filter(|&id| !self.members.get(id).host) {
            self.evict(old, Replacement::Reissued, "The host has given your seat a new code.");
        }
        Ok(Reply::Reissued { name: self.name(seat), resume: token }
            .with_prose("To come back, they type RESUME and this code."))
    }

    pub(super) fn find_held_or_left(&self, name: &Name) -> Result<SeatId, Refusal> {
        self.find(name).or_else(|missing| {
            self.state.seats().latest_leavers().remove(&name.key()).ok_or(missing)
        })
    }

    pub(super) fn find(&self, name: &Name) -> Result<SeatId, Refusal> {
        self.state.seats().find(name).ok_or_else(|| {
            Cause::UnknownName.because(format!("Nobody here is called {name}. Type PLAYERS."))
        })
    }
}
