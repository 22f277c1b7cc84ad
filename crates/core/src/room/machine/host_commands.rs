//! What only the host may do.

use rand::Rng;

use super::{Answer, Outcome, PendingDeal, Purpose, Room};
use crate::message::{Closure, Event, Message, PlayerRow, Reply};
use crate::protocol::{Cause, ErrorCode, Refusal, Table, Token};
use crate::room::members::Member;
use crate::room::round::Round;
use crate::room::snapshot::Snapshot;
use crate::room::totals::Totals;
use crate::room::views::{next_round, no_round, player_list, removed_players};
use crate::room::{
    Change, ExportFormat, ExportRequest, ExportTable, HostCommand, HostOptions, MemberId, Role,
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
        let resume = self.issue(Role::Host, token, rng)?;
        Ok(Message::from(Reply::Hosting { room: self.code, resume })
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
                Ok(Reply::Ended { round }.into())
            }
            HostCommand::Void(round) => self.void(*round),
            HostCommand::Pause => self.set_paused(true),
            HostCommand::Continue => self.set_paused(false),
            HostCommand::Extend(seconds) => self.extend(*seconds),
            HostCommand::Lock(locked) => {
                self.record(Change::Locked(*locked))?;
                Ok(Message::from(if *locked { Reply::Locked } else { Reply::Unlocked }))
            }
            HostCommand::Close => {
                self.close(Closure::Host, "The host has closed the room.")?;
                Ok(Reply::Closed { room: self.code }.into())
            }
            HostCommand::Players => Ok(self.players(player_list)),
            HostCommand::RemovedPlayers => Ok(self.players(removed_players)),
            HostCommand::Export(which, format) => return Ok(self.export(*which, *format)),
            HostCommand::Bot(strength) => self.add_bot(*strength, rng),
            HostCommand::Admit(name) => self.admit_by_name(name, rng),
            HostCommand::Clear => self.clear_absent(),
            HostCommand::ClearBetween(first, last) => self.clear_between(first, last),
            HostCommand::Kick(name) => self.kick(name),
            HostCommand::Rename(name, new) => self.rename(name, new),
            HostCommand::Team(name, team) => self.move_to_team(name, *team),
            HostCommand::Reissue(name) => self.reissue(name, rng),
        };
        reply.map(Outcome::Reply)
    }

    fn players(&mut self, list: fn(Snapshot, &Totals) -> Table<PlayerRow>) -> Message {
        let room =
            Snapshot { code: self.code, state: &self.state, members: &self.members, now: self.now };
        let rows = list(room, self.views.totals(&self.state));
        let removed = Some(self.state.seats().removed().count()).filter(|&count| count > 0);
        Reply::Players { players: self.state.seats().count(), removed, rows }.into()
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
            return Ok(Outcome::Reply(self.settings_reply()));
        }
        self.require_no_round()?;
        let settings = self.change_settings(options.clone())?;
        let played = self.state.played();
        if !self.state.is_match_over() && settings.rounds as usize <= played {
            let prose =
                format!("This match has had {played} already. Give more rounds= than that.");
            return Err(Cause::RoundsPlayed.because(prose));
        }
        Ok(Outcome::Deal(PendingDeal { from: Some(from), settings, purpose: Purpose::Configure }))
    }

    pub(super) fn settings_reply(&self) -> Message {
        Reply::Settings(Box::new(next_round(self.state.settings()))).into()
    }

    pub(super) fn export(&self, table: ExportTable, format: ExportFormat) -> Outcome {
        Outcome::Export(ExportRequest { room: self.code, table, format, size: self.state.size() })
    }

    pub(super) fn require_round(&self) -> Result<&Round, Refusal> {
        self.state.running().ok_or_else(no_round)
    }

    pub(super) fn goes_on_without_host(&self) -> bool {
        self.state.settings().auto.is_some()
            && !self.state.rounds().is_empty()
            && !self.is_held_by_void()
    }

    /// Tells the room that the host has left on purpose, so that nobody waits for another round.
    pub(super) fn announce_host_left(&mut self) {
        self.unattended_since = self.now;
        if !self.state.is_match_over() && !self.goes_on_without_host() {
            let prose = "The host has left. When you are done here, type LEAVE.";
            self.broadcast(Event::HostLeft.with_prose(prose));
        }
    }
}
