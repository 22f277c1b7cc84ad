//! Sends the tables to members who ask, and the standings to watchers a few times a second.

use std::time::Duration;

use super::{Answer, Room};
use crate::message::{Event, Message, Reply, Standings};
use crate::room::members::Member;
use crate::room::snapshot::Snapshot;
use crate::room::views::{WATCHED_ROWS, bracket, next_teams, team_table};
use crate::room::{BracketPart, Content, MemberId, SeatId, Time};

const INTERVAL: Duration = Duration::from_millis(334);

/// When watchers are next sent the standings.
#[derive(Debug, Default)]
pub(super) struct WatchTimer {
    /// Watchers have yet to be shown the latest change.
    is_stale: bool,
    next_event_at: Time,
}

impl WatchTimer {
    pub fn due(&self) -> Option<Time> {
        self.is_stale.then_some(self.next_event_at)
    }
}

impl Room {
    /// Notes that some row of the tables is out of date.
    pub(super) fn invalidate_rows(&mut self) {
        self.update_watchers();
        self.views.forget_rows();
    }

    /// Schedules a standings event for the watchers.
    pub(super) fn update_watchers(&mut self) {
        self.watch_timer.is_stale = !self.members.watchers().is_empty();
    }

    pub(super) fn watch(&mut self, from: MemberId) -> Message {
        self.members.set(from, Member { watching: true, ..self.members.get(from) });
        Reply::Watching(self.round_table(WATCHED_ROWS, None)).into()
    }

    pub(super) fn standings(&mut self, from: MemberId, most: Option<usize>) -> Message {
        let own = self.members.get(from).seat;
        Reply::Standings(self.round_table(most.unwrap_or(usize::MAX), own)).into()
    }

    pub(super) fn totals(&mut self, from: MemberId, most: Option<usize>) -> Message {
        let room =
            Snapshot { code: self.code, state: &self.state, members: &self.members, now: self.now };
        self.views.match_table(room, most.unwrap_or(usize::MAX), self.members.get(from).seat)
    }

    pub(super) fn bracket(&self, from: MemberId, part: BracketPart) -> Answer {
        let bracket = bracket(self.code, &self.state, part, self.members.get(from).seat)?;
        Ok(Reply::Bracket(Box::new(bracket)).into())
    }

    pub(super) fn teams(&mut self, from: MemberId) -> Answer {
        let (totals, own) = (self.views.totals(&self.state), self.members.get(from).seat);
        Ok(Reply::Teams(Box::new(team_table(self.code, &self.state, totals, own)?)).into())
    }

    pub(super) fn next_teams(&self, from: MemberId) -> Answer {
        let teams = next_teams(self.code, &self.state, self.members.get(from).seat)?;
        Ok(Reply::Teams(Box::new(teams)).into())
    }

    pub(super) fn show_standings(&mut self) {
        self.watch_timer = WatchTimer { is_stale: false, next_event_at: self.now + INTERVAL };
        let event = Message::from(Event::Standings(self.round_table(WATCHED_ROWS, None)));
        self.send_to_watchers(Content::Standings(event.into()), |_| true);
    }

    pub(super) fn send_to_watchers(&mut self, event: Content, wanted: impl Fn(Member) -> bool) {
        for id in self.members.watchers().clone() {
            if wanted(self.members.get(id)) {
                self.send(id, event.clone());
            }
        }
    }

    fn round_table(&mut self, most: usize, own: Option<SeatId>) -> Box<Standings> {
        let starts_in = self.seconds_to_start();
        let room =
            Snapshot { code: self.code, state: &self.state, members: &self.members, now: self.now };
        Box::new(self.views.standings(room, starts_in, most, own))
    }
}
