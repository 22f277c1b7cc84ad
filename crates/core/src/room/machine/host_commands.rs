//! What only the host may do.

use rand::Rng;

use super::{Answer, Outcome, PendingDeal, Purpose, Room};
use crate::message::{Closure, Event, Message, PlayerRow, Reply};
use crate::protocol::{Cause, ErrorCode, Refusal, Table, Title, Token};
use crate::room::members::Member;
use crate::room::round::Round;
use crate::room::snapshot::Snapshot;
use crate::room::totals::Totals;
use crate::room::views::{next_round, no_round, player_list, removed_players};
use crate::room::{
    Change, ExportOptions, ExportRequest, ExportTable, HostCommand, HostOptions, MemberId, Role,
};

/// About how many bytes a cell of the term's table takes in JSON.
const TERM_CELL: usize = 25;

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
        self.host_code = Some(resume);
        let title = self.state.title().cloned();
        let playing = match self.state.settings().game.reveals_answer() {
            true => "You cannot play, because you know the secret.",
            false => "Type that yourself to play too.",
        };
        Ok(Message::from(Reply::Hosting { room: self.code, resume, title })
            .with_lines([
                format!("Players type: JOIN {} TheirName", self.code),
                format!("{playing} If you drop out, type RESUME and your code."),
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
            return Err(ErrorCode::NotHost.because(match self.state.rules().has_host() {
                true => "Only the host can do that.",
                false => "A race for two has no host. It starts when both players are here.",
            }));
        }
        // The host page sends these by itself, so they do not show that anybody is there.
        if !matches!(
            command,
            HostCommand::Players | HostCommand::RemovedPlayers | HostCommand::Export(_)
        ) {
            self.used_at = self.now;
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
            HostCommand::Close if self.state.is_class() => self.close_lesson(),
            HostCommand::Close => {
                self.close(Closure::Host, "The host has closed the room.")?;
                Ok(Reply::Closed { room: self.code }.into())
            }
            HostCommand::Players => Ok(self.players(player_list)),
            HostCommand::RemovedPlayers => Ok(self.players(removed_players)),
            HostCommand::Export(options) => return Ok(self.export(*options)),
            HostCommand::Bot(strength) => self.add_bot(*strength, rng),
            HostCommand::Admit(name) => self.admit_by_name(name, rng),
            HostCommand::Clear => self.clear_absent(),
            HostCommand::ClearBetween(first, last) => self.clear_between(first, last),
            HostCommand::Kick(name) => self.kick(name),
            HostCommand::Rename(name, new) => self.rename(name, new),
            HostCommand::Team(name, team) => self.move_to_team(name, *team),
            HostCommand::Reissue(name) => self.reissue(name, rng),
            HostCommand::Add(name) => self.add(name, rng),
            HostCommand::Enrol(list) => self.enrol(list, rng),
            HostCommand::Wall(command) => return self.manage_wall(from, command),
            HostCommand::Cards => self.cards(),
            HostCommand::Erase(name) => self.erase(name),
        };
        reply.map(Outcome::Reply)
    }

    fn players(&mut self, list: fn(Snapshot, &Totals) -> Table<PlayerRow>) -> Message {
        let rows =
            self.with_totals(|room, totals| list(Snapshot { is_for_host: true, ..room }, totals));
        let removed = Some(self.state.seats().restorable().count()).filter(|&count| count > 0);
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
        Ok(Outcome::Deal(PendingDeal {
            from: Some(from),
            settings,
            purpose,
            title: options.title.clone(),
        }))
    }

    fn configure(&mut self, from: MemberId, options: &HostOptions) -> Result<Outcome, Refusal> {
        let title = options.title.clone();
        if *options == (HostOptions { title: title.clone(), ..HostOptions::default() }) {
            self.record_title(title)?;
            return Ok(Outcome::Reply(self.settings_reply()));
        }
        self.require_no_round()?;
        let settings = self.change_settings(options.clone())?;
        let played = self.state.played();
        if !self.state.is_match_over() && settings.rounds as usize <= played {
            let prose =
                format!("This match has already had {played}. Give rounds= a higher number.");
            return Err(Cause::RoundsPlayed.because(prose));
        }
        Ok(Outcome::Deal(PendingDeal {
            from: Some(from),
            settings,
            purpose: Purpose::Configure,
            title,
        }))
    }

    pub(super) fn settings_reply(&self) -> Message {
        Reply::Settings(Box::new(next_round(&self.state))).into()
    }

    pub(super) fn record_title(&mut self, title: Option<Title>) -> Result<(), Refusal> {
        let new = title.filter(|title| Some(title) != self.state.title());
        new.map_or(Ok(()), |title| self.record(Change::Titled(title)))
    }

    pub(super) fn export(&self, options: ExportOptions) -> Outcome {
        let (seats, journal) = (self.state.seats().next_id().0 as usize, self.state.size());
        let table_size = match options.table {
            ExportTable::Term => TERM_CELL * seats * self.state.matches() as usize,
            ExportTable::Rounds | ExportTable::Totals => journal,
        };
        let size = journal.max(table_size);
        Outcome::Export(ExportRequest { room: self.code, options, size, table_size })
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
