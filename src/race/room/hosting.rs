//! What only the host may do.

use std::sync::Arc;
use std::time::Duration;

use super::{Answer, Room};
use crate::protocol::{Control, Fault, Message, Name, Refusal, Setup};
use crate::race::guests::Guest;
use crate::race::{Change, GuestId, SeatId, Settings, Time};

/// How long a room may wait for its first round.
const LOBBY_LIFE: Duration = Duration::from_secs(24 * 60 * 60);
/// The most rounds in one room, over all its matches.
const MAX_ROUNDS_EVER: usize = 1000;

pub(super) enum Obeyed {
    Done(Message),
    /// A round is to start with these settings.
    Ordered(Settings),
}

impl Room {
    pub(super) fn take_charge(&mut self, from: GuestId) -> Message {
        self.guests.set(from, Guest { host: true, ..Guest::default() });
        let code = self.code;
        Message::ok("hosting")
            .with("room", code)
            .with_lines([
                format!("Players type: JOIN {code} TheirName"),
                "Type that yourself to play too.".into(),
            ])
            .saying("Type START when they are in.")
    }

    pub(super) fn control(&mut self, from: GuestId, control: &Control) -> Result<Obeyed, Refusal> {
        // Strangers have no host, so either may ask for a rematch on the same terms.
        let is_rematch = !self.sheet.is_hosted()
            && self.sheet.is_match_over()
            && *control == Control::Start(Box::default());
        let guest = self.guests.get(from);
        if !(guest.host || is_rematch && guest.seat.is_some()) {
            return Err(Fault::NotHost.because("Only the host can do that."));
        }
        let reply = match control {
            Control::Start(setup) => {
                return self.plan_round(Setup::clone(setup)).map(Obeyed::Ordered);
            }
            Control::End => {
                let round = self.require_round()?;
                self.end_round()?;
                Ok(Message::ok("ended").with("round", round))
            }
            Control::Admit(name) => self.admit_by_name(name),
        };
        reply.map(Obeyed::Done)
    }

    fn plan_round(&self, setup: Setup) -> Result<Settings, Refusal> {
        if self.sheet.running().is_some() {
            return Err(Fault::RoundRunning.because("A round is running. Type END to stop it."));
        }
        if self.sheet.rounds().len() >= MAX_ROUNDS_EVER {
            let prose = format!("A room holds {MAX_ROUNDS_EVER} rounds. HOST a new one.");
            return Err(Fault::LimitReached.because(prose));
        }
        let settings = self.sheet.settings().with(setup);
        let players = self.entrants(&settings).len();
        if self.sheet.is_hosted() && players == 0 {
            let prose = format!("Nobody has joined. Players type JOIN {} TheirName", self.code);
            return Err(Fault::NoPlayer.because(prose));
        }
        if !self.sheet.is_hosted() && players < 2 {
            return Err(Fault::NoPlayer.because("Your opponent has left. Type RACE for another."));
        }
        Ok(settings)
    }

    fn admit_by_name(&mut self, name: &Name) -> Answer {
        let seat = self.find(name)?;
        self.require_round()?;
        if self.sheet.running().is_some_and(|round| round.entry(seat).is_some()) {
            return Err(Fault::NotAllowed.because(format!("{name} is in this round already.")));
        }
        if self.sheet.host_seat() == Some(seat) && self.sheet.host_knows_secret() {
            return Err(
                Fault::NotAllowed.because("You chose the code. You play in the next round.")
            );
        }
        self.admit(seat)?;
        Ok(Message::ok("admitted").with("name", &self.sheet.seats()[seat].name))
    }

    fn find(&self, name: &Name) -> Result<SeatId, Refusal> {
        self.sheet.seats().find(name).ok_or_else(|| {
            Fault::NoPlayer.because(format!("Nobody here is called {name}. Type STANDINGS."))
        })
    }

    /// The number of the running round.
    fn require_round(&self) -> Result<u32, Refusal> {
        let refusal = || Fault::NoRound.because("No round is running. Type START.");
        self.sheet.running().map(|round| round.number).ok_or_else(refusal)
    }

    /// The host has left on purpose, so nobody should wait for another round.
    pub(super) fn step_down(&mut self) {
        self.host_left = true;
        if !self.sheet.is_match_over() {
            let prose = "The host has left. When you are done here, type LEAVE.";
            self.tell_everyone(Message::event("host-left").saying(prose));
        }
    }

    pub(super) fn expiry(&self) -> Option<Time> {
        (self.sheet.rounds().is_empty() && !self.sheet.is_closed()).then_some(LOBBY_LIFE)
    }

    pub(super) fn close(
        &mut self,
        reason: &'static str,
        prose: &'static str,
    ) -> Result<(), Refusal> {
        self.record(Change::Closed)?;
        let event = Message::event("closed").with("room", self.code).with("reason", reason);
        let event = Arc::new(event.saying(prose));
        for (guest, _) in self.guests.list() {
            self.dismiss(guest, event.clone());
        }
        Ok(())
    }
}
