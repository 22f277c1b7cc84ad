//! What the host does with a class list, and what happens when a pupil comes or goes.

use itertools::Itertools;
use rand::Rng;

use super::{Answer, Room};
use crate::limits::LIMITS;
use crate::message::{CardRow, Event, Listing, Reply};
use crate::protocol::{Cause, ErrorCode, Name, Refusal, Token, count};
use crate::room::class::{read_pasted, recognise};
use crate::room::{Change, Enrolment, Late, Pupil, Role, SeatId};

impl Room {
    /// Answers `ADD`.
    pub(super) fn add(&mut self, name: &Name, rng: &mut dyn Rng) -> Answer {
        self.require_free_name(name, None)?;
        self.require_space_for_pupils(1)?;
        // Several words are probably a full name, which a later `RENAME` must not lose.
        let full_name = Some(name.spaced()).filter(|it| it.contains(' '));
        let pupil = Pupil { name: name.clone(), full_name, student: None, salt: rng.next_u64() };
        let resume = self.seat_pupil(pupil, rng)?;
        Ok(Reply::Added { name: name.clone(), resume }.with_prose(
            "To come in, they type RESUME and this code. Everybody will see this name. \
             To keep a full name private, use PASTE and ENROL, or the host page.",
        ))
    }

    /// Answers `ENROL`. Its rows are the new pupils, and then those who were on the list already.
    pub(super) fn enrol(&mut self, list: &Enrolment, rng: &mut dyn Rng) -> Answer {
        let (seats, people) = (self.state.seats(), read_pasted(&list.lines, list.surname)?);
        if people.len() > LIMITS.pupils {
            return Err(too_many_pupils());
        }
        let (mut newcomers, mut known) = (Vec::new(), Vec::new());
        for (listed, found) in people.iter().zip(recognise(&people, seats.pupils())) {
            match found {
                Some((seat, pupil)) => {
                    let listing =
                        if seats.is_held(seat) { Listing::Known } else { Listing::Removed };
                    known.push(card(pupil, self.code_of(seat), Some(listing)));
                }
                None => newcomers.push(listed),
            }
        }
        self.require_space_for_pupils(newcomers.len())?;
        let mut rows = Vec::new();
        for pupil in seats.new_pupils(&newcomers, rng) {
            let resume = (!list.is_preview).then(|| self.seat_pupil(pupil.clone(), rng));
            rows.push(card(&pupil, resume.transpose()?, Some(Listing::New)));
        }
        let pupils = count(rows.len(), "pupil", "pupils");
        let (added, prose) = match list.is_preview {
            true => (0, format!("That would add {pupils}.")),
            false => (rows.len(), format!("Added {pupils}. Each types RESUME and their code.")),
        };
        Ok(Reply::Enrolled { added, rows: rows.into_iter().chain(known).collect() }
            .with_prose(prose))
    }

    fn require_space_for_pupils(&self, more: usize) -> Result<(), Refusal> {
        let seats = self.state.seats();
        if seats.pupils().len() + more > LIMITS.pupils {
            return Err(too_many_pupils());
        }
        if seats.count() + more > LIMITS.seats
            || seats.next_id().0 as usize + more > LIMITS.seats_ever
        {
            return Err(Cause::Seats.because("This room is full. KICK somebody first."));
        }
        self.allowance.check_seats(&self.state, seats.count() + more)
    }

    fn seat_pupil(&mut self, pupil: Pupil, rng: &mut dyn Rng) -> Result<Token, Refusal> {
        let (seat, code) = (self.state.seats().next_id(), self.card_code(&pupil));
        Change::seating(seat, pupil).into_iter().try_for_each(|change| self.record(change))?;
        self.issue(Role::Seat(seat), code, rng)
    }

    fn card_code(&self, pupil: &Pupil) -> Option<Token> {
        self.host_code.map(|host| host.for_card(pupil.salt))
    }

    /// A pupil's present code. `None` if it was made under another host's code.
    fn code_of(&self, seat: SeatId) -> Option<Token> {
        let code = self.card_code(self.state.seats().pupils().get(&seat)?)?;
        (self.pending.token(Role::Seat(seat)) == Some(code.hash())).then_some(code)
    }

    /// Answers `CARDS`.
    pub(super) fn cards(&self) -> Answer {
        let seats = self.state.seats();
        let held = seats.pupils().iter().filter(|(seat, _)| seats.is_held(**seat));
        let rows = held.map(|(&seat, pupil)| card(pupil, self.code_of(seat), None)).collect();
        Ok(Reply::Cards { rows }.with_prose("Show each pupil only their own code."))
    }

    /// Chooses the next code of a pupil's card. Returns `None` for any other seat.
    pub(super) fn renew_card(
        &mut self,
        seat: SeatId,
        rng: &mut dyn Rng,
    ) -> Result<Option<Token>, Refusal> {
        let Some(old) = self.state.seats().pupils().get(&seat) else { return Ok(None) };
        let pupil = Pupil { salt: rng.next_u64(), ..old.clone() };
        let code = self.card_code(&pupil);
        self.record(Change::Identified(seat, Some(Box::new(pupil))))?;
        Ok(code)
    }

    /// Changes a seat's name. A pupil's new name goes into the class list, and not into the journal.
    pub(super) fn record_name(&mut self, seat: SeatId, name: Name) -> Result<(), Refusal> {
        self.record(match self.state.seats().pupils().get(&seat) {
            Some(old) => Change::Identified(seat, Some(Box::new(Pupil { name, ..old.clone() }))),
            None => Change::Renamed(seat, name),
        })
    }

    /// Answers `FORGET`. The seat is given up and not removed, so nobody else's points change.
    pub(super) fn erase(&mut self, name: &Name) -> Answer {
        let seat = self.find(name).or_else(|it| self.state.seats().find_removed(name).ok_or(it))?;
        if !self.state.seats()[seat].is_pupil {
            return Err(Cause::NotPupil.because(format!("{name} is not on the class list.")));
        }
        let result = self.match_result();
        if self.state.seats().is_held(seat) {
            self.record(Change::Left(seat))?;
        }
        self.record(Change::Identified(seat, None))?;
        [Role::Seat(seat), Role::Removed(seat)].into_iter().for_each(|role| self.revoke(role));
        self.send_out(seat);
        self.follow_seat_changes(&[seat], result)?;
        Ok(Reply::Erased { seat: seat.number() }.with_prose("Their name and ID are gone for good."))
    }

    /// The absent pupil who has a name that a newcomer wants, if there is one.
    pub(super) fn hidden_namesake(&self, name: &Name) -> Option<SeatId> {
        let (seats, look) = (self.state.seats(), self.state.is_class().then(|| name.appearance())?);
        let is_namesake = |&seat: &SeatId| {
            seats.find(name) == Some(seat) || seats[seat].name.appearance() == look
        };
        let room = self.snapshot();
        room.hidden().filter(|&seat| room.is_name_secret(seat)).find(is_namesake)
    }

    /// Frees an absent pupil's name for a newcomer. Refusing the name would reveal the pupil.
    pub(super) fn give_way(&mut self, seat: SeatId, rng: &mut dyn Rng) -> Result<(), Refusal> {
        let (seats, was) = (self.state.seats(), self.name(seat));
        let name = seats.free_name(Some(was.clone()), rng);
        let prose = format!("A newcomer is called {was}, so the pupil of that name is {name} now.");
        self.record_name(seat, name)?;
        self.tell_host_about(seat, Event::Notice.with_prose(prose));
        Ok(())
    }

    /// Brings a pupil who was not here into the tables, and into the match as any latecomer.
    pub(super) fn welcome(&mut self, seat: SeatId, rng: &mut dyn Rng) {
        self.views.forget_order();
        let has_part = self.state.rounds_before_next().iter().any(|round| {
            let is_ranked =
                || round.ranking(self.state.seats()).iter().map(|it| it.seat).contains(&seat);
            round.settings.teams.is_none() || round.lineup.contains_key(&seat) || is_ranked()
        });
        // These are refused only while the store fails, and the pupil then has their seat as it was.
        if !has_part {
            let _ = self.join_shortest_team(seat);
        }
        let undealt = self.state.running().filter(|round| round.entrant(seat).is_none());
        let late = undealt.map(|round| round.settings.late);
        if late == Some(Late::Play) {
            let _ = self.admit(seat, rng);
        }
        self.announce_arrival(
            seat,
            late == Some(Late::Wait) && self.state.rules().check_admission().is_ok(),
        );
    }

    pub(super) fn require_free_name(
        &self,
        name: &Name,
        own: Option<SeatId>,
    ) -> Result<(), Refusal> {
        match self.state.seats().is_taken(name, own) {
            true => Err(ErrorCode::NameTaken.because(format!("{name} is taken. Choose another."))),
            false => Ok(()),
        }
    }
}

fn card(pupil: &Pupil, resume: Option<Token>, listing: Option<Listing>) -> CardRow {
    let (name, student) = (pupil.name.clone(), pupil.student.clone());
    CardRow { name, resume, listing, full_name: pupil.full_name(), student }
}

fn too_many_pupils() -> Refusal {
    Cause::Pupils.because(format!("A class can have at most {} pupils.", LIMITS.pupils))
}
