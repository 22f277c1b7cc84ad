//! Putting players into teams, and telling each player whose team has changed.

use itertools::Itertools;

use super::{Answer, Room};
use crate::message::{Event, Reply};
use crate::protocol::{ErrorCode, Name, Refusal};
use crate::room::teams::shortest_team;
use crate::room::views::no_teams;
use crate::room::{Change, SeatId, Settings, Team};

impl Room {
    /// Records new settings. If they form new teams, those are even among the players who are here.
    pub(super) fn record_settings(&mut self, settings: Settings) -> Result<(), Refusal> {
        let has_new_teams = settings.teams != self.state.settings().teams;
        self.record(Change::Configured(Box::new(settings)))?;
        if has_new_teams {
            let even = self.state.seats().even_teams(self.snapshot().present());
            even.into_iter().try_for_each(|(seat, team)| self.put_in_team(seat, team))?;
        }
        Ok(())
    }

    /// The players who make up the teams' sizes in a match that starts now, each with their team.
    /// The teams are evened out, unless the host has arranged them.
    pub(super) fn lineup(&self, entrants: &[SeatId]) -> Vec<(SeatId, Team)> {
        let seats = self.state.seats();
        let present = entrants.iter().copied().filter(|&seat| !self.snapshot().is_absent(seat));
        match self.state.are_teams_arranged() {
            true => present.filter_map(|seat| Some((seat, seats[seat].team?))).collect(),
            false => seats.even_teams(present),
        }
    }

    /// Puts a seat that was taken in the middle of a match into the team that needs it most.
    pub(super) fn join_shortest_team(&mut self, seat: SeatId) -> Result<(), Refusal> {
        shortest_team(self.snapshot(), seat).map_or(Ok(()), |team| self.put_in_team(seat, team))
    }

    fn put_in_team(&mut self, seat: SeatId, team: Team) -> Result<(), Refusal> {
        match self.state.seats()[seat].team == Some(team) {
            true => Ok(()),
            false => self.record(Change::JoinedTeam(seat, team)),
        }
    }

    /// Answers `TEAM`.
    pub(super) fn move_to_team(&mut self, name: &Name, team: Team) -> Answer {
        let (seat, teams) = (self.find(name)?, Team::first(self.state.settings().teams));
        if !teams.clone().contains(&team) {
            return Err(match teams.map(Team::name).join(", ") {
                names if names.is_empty() => no_teams(),
                names => ErrorCode::BadOption.because(format!("The teams here are {names}.")),
            });
        }
        self.record(Change::Teamed(seat, team))?;
        self.tell_team(seat, team);
        Ok(Reply::Team { name: self.name(seat), team }.into())
    }

    /// Each seat's team, to give to [`announce_teams`](Self::announce_teams) after a change.
    pub(super) fn teams_of_seats(&self) -> Vec<Option<Team>> {
        self.state.seats().all().map(|(_, seat)| seat.team).collect()
    }

    /// Tells each player whose team is not what it was `before`.
    pub(super) fn announce_teams(&mut self, before: &[Option<Team>]) {
        let seats =
            self.state.seats().all().zip(before).filter(|((_, seat), then)| seat.team != **then);
        let moved: Vec<_> = seats.filter_map(|((id, seat), _)| Some((id, seat.team?))).collect();
        moved.into_iter().for_each(|(seat, team)| self.tell_team(seat, team));
    }

    fn tell_team(&mut self, seat: SeatId, team: Team) {
        let when = match self.state.team_now(seat) {
            _ if self.state.is_match_over() => " from the next match",
            now if now != Some(team) => " from the next round",
            _ => "",
        };
        let event = Event::Team { team, color: team.color() };
        self.send_to_seat(
            seat,
            event.with_prose(format!("You are with the {}{when}.", team.name())),
        );
    }
}
