//! Stopping a round's clock, starting it again, and adding to it.

use super::rounds::GRACE;
use super::{Answer, Room};
use crate::protocol::{Fault, MAX_SECONDS, Message, Refusal};
use crate::race::round::Pause;
use crate::race::sheet::Host;
use crate::race::{Change, Time};

impl Room {
    /// Pausing a paused round, or continuing a running one, is harmless.
    pub(super) fn set_paused(&mut self, paused: bool) -> Answer {
        self.require_round()?;
        match (paused, self.sheet.pause()) {
            (true, Some(Pause::Host)) | (false, None) => {}
            (true, _) => self.stop_clock(Pause::Host)?,
            (false, _) => self.go_on()?,
        }
        Ok(self.with_clock(Message::ok(if paused { "paused" } else { "continued" })))
    }

    pub(super) fn stop_clock(&mut self, pause: Pause) -> Result<(), Refusal> {
        self.record(Change::Paused(pause))?;
        let event = self.with_clock(Message::event("paused")).with("reason", <&str>::from(pause));
        self.tell_everyone(event.saying(pause.explanation()));
        Ok(())
    }

    pub(super) fn go_on(&mut self) -> Result<(), Refusal> {
        self.record(Change::Continued)?;
        self.tell_everyone(self.with_clock(Message::event("continued")).saying("Play on."));
        Ok(())
    }

    pub(super) fn extend(&mut self, seconds: u32) -> Answer {
        if self.require_round()?.clock.seconds_left(self.now) + seconds > MAX_SECONDS {
            let prose = format!("A round has at most {MAX_SECONDS} seconds left. Add fewer.");
            return Err(Fault::BadOption.because(prose));
        }
        self.record(Change::Extended(seconds))?;
        self.tell_everyone(self.with_clock(Message::event("extended")));
        Ok(self.with_clock(Message::ok("extended")))
    }

    /// When a pause ends of itself, if it does.
    pub(super) fn end_of_pause(&self) -> Option<Time> {
        let round = self.sheet.running()?;
        match round.pause()? {
            Pause::Store => Some(Time::ZERO),
            _ if self.sheet.host() == Host::InCharge => None,
            _ => {
                let mut back = round
                    .working()
                    .iter()
                    .filter(|&&it| !self.sheet.seats().is_bot(it))
                    .map(|&it| self.guests.in_seat(it).is_some());
                if back.clone().all(|is_back| is_back) {
                    return Some(Time::ZERO);
                }
                back.any(|is_back| is_back).then_some(self.unattended_since + GRACE)
            }
        }
    }

    fn with_clock(&self, message: Message) -> Message {
        let round = self.sheet.running();
        message
            .with("round", round.map(|round| round.number))
            .with("seconds", round.map(|round| round.clock.seconds_left(self.now)))
    }
}
