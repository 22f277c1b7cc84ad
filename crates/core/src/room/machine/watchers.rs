//! The tables: for those who ask, and a few times a second for those who watch.

use std::time::Duration;

use super::{Answer, Room};
use crate::protocol::Message;
use crate::room::members::Member;
use crate::room::views::{Snapshot, WATCHED_ROWS, with_bracket, with_teams};
use crate::room::{Content, MemberId, SeatId, Time};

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

    /// Has the watchers sent the standings soon.
    pub(super) fn update_watchers(&mut self) {
        self.watch_timer.is_stale = !self.members.watchers().is_empty();
    }

    pub(super) fn watch(&mut self, from: MemberId) -> Message {
        self.members.set(from, Member { watching: true, ..self.members.get(from) });
        self.with_standings(Message::ok("watching"), WATCHED_ROWS, None)
    }

    pub(super) fn standings(&mut self, from: MemberId, most: Option<usize>) -> Message {
        self.with_standings(
            Message::ok("standings"),
            most.unwrap_or(usize::MAX),
            self.members.get(from).seat,
        )
    }

    pub(super) fn totals(&mut self, from: MemberId, most: Option<usize>) -> Message {
        let room = Snapshot { state: &self.state, members: &self.members, now: self.now };
        let reply = Message::ok("totals").with("room", self.code);
        self.views.with_totals(reply, room, most.unwrap_or(usize::MAX), self.members.get(from).seat)
    }

    pub(super) fn bracket(&self, from: MemberId, most: Option<usize>) -> Answer {
        let reply = Message::ok("bracket").with("room", self.code);
        with_bracket(reply, &self.state, most, self.members.get(from).seat)
    }

    pub(super) fn teams(&mut self, from: MemberId) -> Answer {
        let reply = Message::ok("teams").with("room", self.code);
        with_teams(reply, &self.state, self.views.totals(&self.state), self.members.get(from).seat)
    }

    pub(super) fn show_standings(&mut self) {
        self.watch_timer = WatchTimer { is_stale: false, next_event_at: self.now + INTERVAL };
        let event = self.with_standings(Message::event("standings"), WATCHED_ROWS, None);
        self.send_to_watchers(Content::Standings(event.into()), |_| true);
    }

    pub(super) fn send_to_watchers(&mut self, event: Content, wanted: impl Fn(Member) -> bool) {
        for id in self.members.watchers().clone() {
            if wanted(self.members.get(id)) {
                self.send(id, event.clone());
            }
        }
    }

    fn with_standings(&mut self, message: Message, most: usize, own: Option<SeatId>) -> Message {
        let message =
            message.with("room", self.code).with_some("starts_in", self.seconds_to_start());
        let room = Snapshot { state: &self.state, members: &self.members, now: self.now };
        self.views.with_standings(message, room, most, own)
    }
}
