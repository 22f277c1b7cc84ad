//! Stopping a round's clock, starting it again, and adding to it.

use super::deadlines::RECONNECT_GRACE;
use super::{Answer, Room};
use crate::message::{Clock, Event, Reply};
use crate::protocol::{ErrorCode, Refusal};
use crate::room::state::HostStatus;
use crate::room::{Change, Content, MAX_SECONDS, Pause, Time};

impl Room {
    /// Answers `PAUSE` or `CONTINUE`. Between rounds, this stops or restarts `auto=`. Pausing a
    /// paused round, or continuing a running one, changes nothing.
    pub(super) fn set_paused(&mut self, paused: bool) -> Answer {
        if !self.state.runs_by_itself() {
            self.require_round()?;
        }
        match (paused, self.state.pause()) {
            (true, Some(Pause::Host)) | (false, None) => {}
            (true, _) => self.stop_clock(Pause::Host)?,
            (false, _) => self.continue_round()?,
        }
        let reply = if paused { Reply::Paused } else { Reply::Continued };
        Ok(reply(self.clock()).into())
    }

    pub(super) fn stop_clock(&mut self, pause: Pause) -> Result<(), Refusal> {
        self.record(Change::Paused(pause))?;
        self.countdown = None;
        let event = Event::Paused { clock: self.clock(), reason: pause };
        let for_host = event.clone().with_prose(format!("{} Type CONTINUE.", pause.explanation()));
        let event = Content::from(event.with_prose(pause.explanation()));
        for (id, member) in self.members.list() {
            let must_continue = member.host && pause == Pause::Restart;
            self.send(id, if must_continue { for_host.clone().into() } else { event.clone() });
        }
        Ok(())
    }

    pub(super) fn continue_round(&mut self) -> Result<(), Refusal> {
        self.record(Change::Continued)?;
        let seats = self.members.list().into_iter().filter_map(|(_, member)| member.seat);
        seats.for_each(|seat| self.note_if_back(seat));
        self.broadcast(Event::Continued(self.clock()).with_prose("Play on."));
        Ok(())
    }

    pub(super) fn extend(&mut self, seconds: u32) -> Answer {
        if self.require_round()?.clock.seconds_left(self.now) + seconds > MAX_SECONDS {
            let prose = format!(
                "A round cannot have more than {MAX_SECONDS} seconds left. Add fewer seconds."
            );
            return Err(ErrorCode::BadOption.because(prose));
        }
        self.record(Change::Extended(seconds))?;
        self.broadcast(Event::Extended(self.clock()).into());
        Ok(Reply::Extended(self.clock()).into())
    }

    /// When the pause ends without a `CONTINUE`, if it does.
    pub(super) fn end_of_pause(&self) -> Option<Time> {
        match self.state.pause()? {
            Pause::Store => (!self.can_nobody_move()).then_some(Time::ZERO),
            _ if self.state.host() == HostStatus::InCharge || self.is_held_by_void() => None,
            _ => {
                let (seats, round) = (self.state.seats(), self.state.running());
                let awaited: Vec<_> = match round {
                    Some(round) => round.unfinished().iter().copied().collect(),
                    None => seats.held().collect(),
                };
                let people = awaited.into_iter().filter(|&it| !seats.is_bot(it));
                let mut back = people.map(|it| self.members.in_seat(it).is_some());
                if back.clone().all(|is_back| is_back) {
                    return Some(Time::ZERO);
                }
                back.any(|is_back| is_back).then_some(self.unattended_since + RECONNECT_GRACE)
            }
        }
    }

    fn clock(&self) -> Clock {
        let seconds = self.state.running().map(|round| round.clock.seconds_left(self.now));
        Clock { round: self.state.rounds().len(), seconds }
    }
}
