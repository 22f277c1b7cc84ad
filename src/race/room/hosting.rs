//! What only the host may do.

use rand::Rng;

use super::rounds::GRACE;
use super::{Answer, Room};
use crate::play::Secrecy;
use crate::protocol::{Control, Export, Fault, Message, Refusal, Setup};
use crate::race::guests::Guest;
use crate::race::round::Round;
use crate::race::sheet::Stage;
use crate::race::{
    Change, Content, GuestId, Holder, LOBBY_LIFE, Results, Settings, Time, oversight,
};

/// The most rounds in one room, over all its matches.
const MAX_ROUNDS_EVER: usize = 1000;

pub(super) enum Obeyed {
    Done(Message),
    /// A round is to start with these settings.
    Starting(Settings),
}

impl Room {
    pub(super) fn take_charge(&mut self, from: GuestId, rng: &mut dyn Rng) -> Answer {
        self.record(Change::HostArrived)?;
        self.guests.set(from, Guest { host: true, ..Guest::default() });
        Ok(Message::ok("hosting")
            .with("room", self.code)
            .with("resume", self.issue(Holder::Host, rng)?)
            .with_lines([
                format!("Players type: JOIN {} TheirName", self.code),
                "Type that yourself to play too. If you drop out, type RESUME and your code."
                    .into(),
            ])
            .saying("Type START when they are in."))
    }

    pub(super) fn control(
        &mut self,
        from: GuestId,
        control: &Control,
        rng: &mut dyn Rng,
    ) -> Result<Obeyed, Refusal> {
        // Strangers have no host, so one may ask for a bot, or for a rematch on the same terms.
        let is_open = !self.sheet.is_hosted()
            && match control {
                Control::Start(setup) => self.sheet.is_match_over() && **setup == Setup::default(),
                Control::Bot(_) => self.sheet.rounds().is_empty(),
                _ => false,
            };
        let guest = self.guests.get(from);
        if !(guest.host || is_open && guest.seat.is_some()) {
            return Err(Fault::NotHost.because("Only the host can do that."));
        }
        let reply = match control {
            Control::Start(setup) => {
                return self.plan_round(Setup::clone(setup)).map(Obeyed::Starting);
            }
            Control::End => {
                let round = self.require_round()?.number;
                self.end_round()?;
                Ok(Message::ok("ended").with("round", round))
            }
            Control::Pause => self.set_paused(true),
            Control::Continue => self.set_paused(false),
            Control::Extend(seconds) => self.extend(*seconds),
            Control::Lock(locked) => {
                self.record(Change::Locked(*locked))?;
                Ok(Message::ok(if *locked { "locked" } else { "unlocked" }))
            }
            Control::Close => {
                self.close("host", "The host has closed the room.")?;
                Ok(Message::ok("closed").with("room", self.code))
            }
            Control::Players => Ok(Message::ok("players")
                .with("players", self.sheet.seats().count())
                .with_table(oversight::players(&self.sheet, &self.guests, self.now))),
            Control::Export(format) => Ok(self.export(*format)),
            Control::Bot(strength) => self.add_bot(*strength, rng),
            Control::Admit(name) => self.admit_by_name(name, rng),
            Control::Kick(name) => self.kick(name),
            Control::Rename(name, new) => self.rename(name, new),
            Control::Reissue(name) => self.reissue(name, rng),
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
        let settings = self.sheet.settings().with(setup)?;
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

    fn export(&self, format: Export) -> Message {
        let results = Results::new(&self.sheet, Secrecy::Sealed);
        let table = results.table();
        let lines = match format {
            Export::Csv => table.csv().lines().map(String::from).collect(),
            Export::Json => results.json(self.code),
        };
        let reply =
            Message::ok("export").with("room", self.code).with("format", <&str>::from(format));
        reply.with_lines(lines).with_table(table)
    }

    pub(super) fn require_round(&self) -> Result<&Round, Refusal> {
        self.sheet
            .running()
            .ok_or_else(|| Fault::NoRound.because("No round is running. Type START."))
    }

    /// The host has left on purpose, so nobody should wait for them.
    pub(super) fn step_down(&mut self) {
        self.unattended_since = self.now;
        if !self.sheet.is_match_over() {
            let prose = "The host has left. When you are done here, type LEAVE.";
            self.tell_everyone(Message::event("host-left").saying(prose));
        }
    }

    pub(super) fn expiry(&self) -> Option<Time> {
        let has_gone = self.waiting_stranger().and_then(|seat| self.guests.away_since(seat));
        (self.sheet.state() == Stage::Lobby)
            .then(|| has_gone.map_or(LOBBY_LIFE, |since| since + GRACE))
    }

    pub(super) fn close(
        &mut self,
        reason: &'static str,
        prose: &'static str,
    ) -> Result<(), Refusal> {
        if self.sheet.running().is_some() {
            self.end_round()?;
        }
        self.record(Change::Closed)?;
        let event = Message::event("closed").with("room", self.code).with("reason", reason);
        let event = Content::from(event.saying(prose));
        for (guest, _) in self.guests.list() {
            self.dismiss(guest, Guest::default(), event.clone());
        }
        Ok(())
    }
}
