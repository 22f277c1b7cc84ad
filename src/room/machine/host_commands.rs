//! What only the host may do.

use rand::Rng;

use super::{Answer, Room};
use crate::games::Visibility;
use crate::protocol::{ErrorCode, Message, Refusal};
use crate::room::members::Member;
use crate::room::round::Round;
use crate::room::views::{Snapshot, player_list};
use crate::room::{
    Change, Export, ExportFormat, ExportTable, HostCommand, HostOptions, MemberId, Role, Settings,
};

/// The most rounds in one room, over all its matches.
const MAX_ROUNDS_EVER: usize = 1000;

pub(super) enum Executed {
    Done(Message),
    /// A round is to start with these settings.
    Starting(Settings),
}

impl Room {
    pub(super) fn become_host(&mut self, from: MemberId, rng: &mut dyn Rng) -> Answer {
        self.record(Change::HostArrived)?;
        self.members.set(from, Member { host: true, ..Member::default() });
        Ok(Message::ok("hosting")
            .with("room", self.code)
            .with("resume", self.issue(Role::Host, rng)?)
            .with_lines([
                format!("Players type: JOIN {} TheirName", self.code),
                "Type that yourself to play too. If you drop out, type RESUME and your code."
                    .into(),
            ])
            .with_prose("Type START when they are in."))
    }

    pub(super) fn manage(
        &mut self,
        from: MemberId,
        command: &HostCommand,
        rng: &mut dyn Rng,
    ) -> Result<Executed, Refusal> {
        let member = self.members.get(from);
        let is_open = self.state.rules().lets_players_give(command, &self.state);
        if !(member.host || is_open && member.seat.is_some()) {
            return Err(ErrorCode::NotHost.because("Only the host can do that."));
        }
        let reply = match command {
            HostCommand::Start(options) => {
                return self.plan_round(HostOptions::clone(options)).map(Executed::Starting);
            }
            HostCommand::End => {
                let round = self.require_round()?.number;
                self.end_round()?;
                Ok(Message::ok("ended").with("round", round))
            }
            HostCommand::Pause => self.set_paused(true),
            HostCommand::Continue => self.set_paused(false),
            HostCommand::Extend(seconds) => self.extend(*seconds),
            HostCommand::Lock(locked) => {
                self.record(Change::Locked(*locked))?;
                Ok(Message::ok(if *locked { "locked" } else { "unlocked" }))
            }
            HostCommand::Close => {
                self.close("host", "The host has closed the room.")?;
                Ok(Message::ok("closed").with("room", self.code))
            }
            HostCommand::Players => {
                let room = Snapshot { state: &self.state, members: &self.members, now: self.now };
                let table = player_list(room, self.views.totals(&self.state));
                Ok(Message::ok("players")
                    .with("players", self.state.seats().count())
                    .with_table(table))
            }
            HostCommand::Export(which, format) => Ok(self.export(*which, *format)),
            HostCommand::Bot(strength) => self.add_bot(*strength, rng),
            HostCommand::Admit(name) => self.admit_by_name(name, rng),
            HostCommand::Kick(name) => self.kick(name),
            HostCommand::Rename(name, new) => self.rename(name, new),
            HostCommand::Reissue(name) => self.reissue(name, rng),
        };
        reply.map(Executed::Done)
    }

    fn plan_round(&self, options: HostOptions) -> Result<Settings, Refusal> {
        if self.state.running().is_some() {
            return Err(ErrorCode::RoundRunning.because("A round is running. Type END to stop it."));
        }
        if self.state.rounds().len() >= MAX_ROUNDS_EVER {
            let prose = format!("A room holds {MAX_ROUNDS_EVER} rounds. HOST a new one.");
            return Err(ErrorCode::LimitReached.because(prose));
        }
        let settings = self.state.settings().with(options)?;
        self.entrants(&settings)?;
        Ok(settings)
    }

    fn export(&self, which: ExportTable, format: ExportFormat) -> Message {
        let results = Export::new(&self.state, Visibility::Hidden);
        let table = results.table(which);
        let lines = match format {
            ExportFormat::Csv => table.csv().lines().map(String::from).collect(),
            ExportFormat::Json => results.json(self.code, which),
        };
        let reply =
            Message::ok("export").with("room", self.code).with("format", <&str>::from(format));
        reply.with("table", <&str>::from(which)).with_lines(lines).with_table(table)
    }

    pub(super) fn require_round(&self) -> Result<&Round, Refusal> {
        self.state
            .running()
            .ok_or_else(|| ErrorCode::NoRound.because("No round is running. Type START."))
    }

    /// The host has left on purpose, so nobody should wait for them.
    pub(super) fn announce_host_left(&mut self) {
        self.unattended_since = self.now;
        if !self.state.is_match_over() {
            let prose = "The host has left. When you are done here, type LEAVE.";
            self.broadcast(Message::event("host-left").with_prose(prose));
        }
    }
}
