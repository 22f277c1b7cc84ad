//! What the host can do to one player.

use itertools::Itertools;
use rand::Rng;

use super::{Answer, Room};
use crate::message::{Event, Replacement, Reply};
use crate::protocol::{Cause, ErrorCode, Name, Refusal, count};
use crate::room::members::Member;
use crate::room::views::{check_admission, no_teams};
use crate::room::{Change, Role, SeatId, Team};

impl Room {
    pub(super) fn admit_by_name(&mut self, name: &Name, rng: &mut dyn Rng) -> Answer {
        let seat = self.find(name)?;
        check_admission(&self.state, seat)?;
        self.admit(seat, rng)?;
        Ok(Reply::Admitted { name: self.name(seat) }.into())
    }

    /// Answers `KICK`. A player who has left still has points, so they can be removed too.
    pub(super) fn kick(&mut self, name: &Name) -> Answer {
        let seat =
            self.find(name).or_else(|missing| self.state.seats().find_left(name).ok_or(missing))?;
        let result = self.match_result();
        self.record(Change::Removed(seat))?;
        self.revoke(Role::Seat(seat));
        if let Some(id) = self.members.in_seat(seat) {
            let member = self.members.get(id);
            let left =
                if member.host { Member { seat: None, ..member } } else { Member::default() };
            let event = Event::Kicked { room: self.code };
            self.dismiss(id, left, event.with_prose("The host has removed you from the room."));
        }
        self.follow_departures(&[seat], result)?;
        Ok(Reply::Kicked { name: self.name(seat) }.into())
    }

    /// Removes the absent players who never made a move. An absent player who has moved is probably
    /// on a bad connection, and keeps their seat.
    pub(super) fn clear_absent(&mut self) -> Answer {
        let seats = self.state.seats();
        let (kept, cleared): (Vec<_>, Vec<_>) = seats
            .held()
            .filter(|&it| self.snapshot().is_away(it))
            .partition(|&it| seats[it].has_moved);
        self.remove_absent(&cleared)?;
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

    pub(super) fn remove_absent(&mut self, seats: &[SeatId]) -> Result<(), Refusal> {
        let result = self.match_result();
        for &seat in seats {
            self.record(Change::Removed(seat))?;
            self.revoke(Role::Seat(seat));
        }
        self.follow_departures(seats, result)
    }

    pub(super) fn rename(&mut self, name: &Name, new: &Name) -> Answer {
        let seat = self.find(name)?;
        if self.state.seats().is_taken(new, Some(seat)) {
            return Err(ErrorCode::NameTaken.because(format!("{new} is taken. Choose another.")));
        }
        let was = self.state.seats()[seat].name.clone();
        self.record(Change::Renamed(seat, new.clone()))?;
        self.send_to_seat(
            seat,
            Event::Renamed { name: new.clone() }.with_prose("That is your name now."),
        );
        Ok(Reply::Renamed { name: self.name(seat), was }.into())
    }

    pub(super) fn move_to_team(&mut self, name: &Name, team: Team) -> Answer {
        let (seat, teams) = (self.find(name)?, Team::first(self.state.settings().teams));
        if !teams.clone().contains(&team) {
            return Err(match teams.map(Team::name).join(", ") {
                names if names.is_empty() => no_teams(),
                names => ErrorCode::BadOption.because(format!("The teams here are {names}.")),
            });
        }
        self.record(Change::Teamed(seat, team))?;
        let when = if self.state.is_match_over() { " from the next match" } else { "" };
        let event = Event::Team { team, color: team.color() };
        self.send_to_seat(
            seat,
            event.with_prose(format!("You are with the {}{when}.", team.name())),
        );
        Ok(Reply::Team { name: self.name(seat), team }.into())
    }

    pub(super) fn reissue(&mut self, name: &Name, rng: &mut dyn Rng) -> Answer {
        let seat = self.find(name)?;
        if self.state.seats().is_bot(seat) {
            return Err(Cause::Bot.because("A bot has no resume code."));
        }
        let token = self.issue(Role::Seat(seat), None, rng)?;
        // A seated host got in with the host's code, which is unchanged, so they stay connected.
        if let Some(old) = self.members.in_seat(seat).filter(|&id| !self.members.get(id).host) {
            self.evict(old, Replacement::Reissued, "The host has given your seat a new code.");
        }
        Ok(Reply::Reissued { name: self.name(seat), resume: token }
            .with_prose("They type RESUME and this."))
    }

    fn find(&self, name: &Name) -> Result<SeatId, Refusal> {
        self.state.seats().find(name).ok_or_else(|| {
            Cause::UnknownName.because(format!("Nobody here is called {name}. Type PLAYERS."))
        })
    }
}
