//! What only the host may do.

use rand::Rng;

use super::{Answer, Outcome, PendingDeal, Purpose, Room};
use crate::games::Visibility;
use crate::protocol::{ErrorCode, Message, Refusal, Token};
use crate::room::members::Member;
use crate::room::round::Round;
use crate::room::views::{Snapshot, player_list, with_settings};
use crate::room::{
    Change, Export, ExportFormat, ExportTable, HostCommand, HostOptions, LargeExport, MemberId,
    Role,
};

impl Room {
    pub(super) fn become_host(
        &mut self,
        from: MemberId,
        token: Option<Token>,
        rng: &mut dyn Rng,
    ) -> Answer {
        self.record(Change::HostArrived)?;
        self.members.set(from, Member { host: true, ..Member::default() });
        Ok(Message::ok("hosting")
            .with("room", self.code)
            .with("resume", self.issue(Role::Host, token, rng)?)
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
    ) -> Result<Outcome, Refusal> {
        let member = self.members.get(from);
        let is_open = self.state.rules().lets_players_give(command, &self.state);
        if !(member.host || is_open && member.seat.is_some()) {
            return Err(ErrorCode::NotHost.because("Only the host can do that."));
        }
        let reply = match command {
            HostCommand::Start(options) => return self.start(from, options, Purpose::Start),
            HostCommand::Countdown(options) => {
                return self.start(from, options, Purpose::Countdown);
            }
            HostCommand::Configure(options) => return self.configure(from, options),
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
            HostCommand::Export(which, format) => return Ok(self.export(*which, *format)),
            HostCommand::Bot(strength) => self.add_bot(*strength, rng),
            HostCommand::Admit(name) => self.admit_by_name(name, rng),
            HostCommand::Clear => self.clear_absent(),
            HostCommand::Kick(name) => self.kick(name),
            HostCommand::Rename(name, new) => self.rename(name, new),
            HostCommand::Team(name, team) => self.move_to_team(name, *team),
            HostCommand::Reissue(name) => self.reissue(name, rng),
        };
        reply.map(Outcome::Reply)
    }

    fn start(
        &mut self,
        from: MemberId,
        options: &HostOptions,
        purpose: Purpose,
    ) -> Result<Outcome, Refusal> {
        if !self.members.get(from).host {
            return self.ask_for_rematch(from, purpose);
        }
        let settings = self.plan_round(options.clone())?;
        Ok(Outcome::Deal(PendingDeal { from: Some(from), settings, purpose }))
    }

    fn configure(&self, from: MemberId, options: &HostOptions) -> Result<Outcome, Refusal> {
        if *options == HostOptions::default() {
            return Ok(Outcome::Reply(with_settings(
                Message::ok("settings"),
                self.state.settings(),
            )));
        }
        self.require_no_round()?;
        let settings = self.change_settings(options.clone())?;
        let played = self.state.match_rounds().len();
        if !self.state.is_match_over() && settings.rounds as usize <= played {
            let prose =
                format!("This match has had {played} already. Give more rounds= than that.");
            return Err(ErrorCode::BadOption.because(prose));
        }
        Ok(Outcome::Deal(PendingDeal { from: Some(from), settings, purpose: Purpose::Configure }))
    }

    pub(super) fn export(&self, table: ExportTable, format: ExportFormat) -> Outcome {
        let room = self.code;
        if self.state.is_large() {
            return Outcome::LargeExport(LargeExport {
                room,
                table,
                format,
                size: self.state.size(),
            });
        }
        let results = Export::new(self.state.clone(), Visibility::Hidden);
        let lines = results.lines(room, table, format, self.state.rounds().iter());
        let reply = Export::reply(room, table, format).with_lines(lines);
        Outcome::Reply(reply.with_table(results.table(table)))
    }

    pub(super) fn require_round(&self) -> Result<&Round, Refusal> {
        self.state
            .running()
            .ok_or_else(|| ErrorCode::NoRound.because("No round is running. Type START."))
    }

    pub(super) fn goes_on_without_host(&self) -> bool {
        self.state.settings().auto.is_some() && !self.state.rounds().is_empty()
    }

    /// The host has left on purpose, so nobody should wait for them.
    pub(super) fn announce_host_left(&mut self) {
        self.unattended_since = self.now;
        if !self.state.is_match_over() && !self.goes_on_without_host() {
            let prose = "The host has left. When you are done here, type LEAVE.";
            self.broadcast(Message::event("host-left").with_prose(prose));
        }
    }
}
