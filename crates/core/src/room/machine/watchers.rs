//! Sends the tables to members who ask, and the standings to watchers a few times a second.

use std::time::Duration;

use super::{Answer, GoingOver, Room};
use crate::message::{Event, Message, Reply, Standings};
use crate::protocol::{Maybe, Table};
use crate::room::members::Member;
use crate::room::views::{Reader, WATCHED_ROWS, bracket, next_teams, team_table};
use crate::room::{BracketPart, Content, MemberId, Time};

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
        let member = Member { seat: None, ..self.members.get(from) };
        let (table, sentence) = self.round_table(WATCHED_ROWS, member);
        Reply::Watching(table).with_prose(sentence)
    }

    pub(super) fn standings(&mut self, from: MemberId, most: Option<usize>) -> Message {
        let (table, sentence) =
            self.round_table(most.unwrap_or(usize::MAX), self.members.get(from));
        Reply::Standings(table).with_prose(sentence)
    }

    pub(super) fn totals(&mut self, from: MemberId, most: Option<usize>) -> Message {
        let (member, most) = (self.members.get(from), most.unwrap_or(usize::MAX));
        self.with_views(|room, views| {
            views.match_table(room.snapshot_for(member), most, member.own_seat())
        })
    }

    pub(super) fn bracket(&self, from: MemberId, part: BracketPart) -> Answer {
        let member = self.members.get(from);
        let bracket = bracket(self.snapshot_for(member), part, member.own_seat())?;
        Ok(Reply::Bracket(Box::new(bracket)).into())
    }

    pub(super) fn teams(&mut self, from: MemberId) -> Answer {
        let own = self.members.get(from).own_seat();
        Ok(Reply::Teams(Box::new(self.with_totals(|room, totals| team_table(room, totals, own))?))
            .into())
    }

    pub(super) fn next_teams(&self, from: MemberId) -> Answer {
        let teams = next_teams(self.snapshot(), self.members.get(from).own_seat())?;
        Ok(Reply::Teams(Box::new(teams)).into())
    }

    pub(super) fn show_standings(&mut self) {
        self.watch_timer = WatchTimer { is_stale: false, next_event_at: self.now + INTERVAL };
        let is_host_watching = self.members.host().is_some_and(|it| self.members.get(it).watching);
        for host in [false].into_iter().chain(is_host_watching.then_some(true)) {
            let (table, sentence) =
                self.round_table(WATCHED_ROWS, Member { host, ..Member::default() });
            let event = Event::Standings(table).with_prose(sentence);
            self.send_to_watchers(Content::Standings(event.into()), |it| it.host == host);
        }
    }

    pub(super) fn send_to_watchers(&mut self, event: Content, wanted: impl Fn(Member) -> bool) {
        for id in self.members.watchers().clone() {
            if wanted(self.members.get(id)) {
                self.send(id, event.clone());
            }
        }
    }

    /// The standings as a member is shown them, and the sentence that goes with them.
    fn round_table(&mut self, most: usize, member: Member) -> (Box<Standings>, String) {
        self.with_views(|room, views| {
            let reader = room.reader(member);
            let mut table = Box::new(views.standings(reader, most));
            let sentence = reader.sentence_with_result(&table, views.totals(reader.room));
            // The answer would give away the next clue, and the tries could show whose game it is.
            let is_watcher = !member.host && member.own_seat().is_none();
            if is_watcher && room.going_over().is_some_and(GoingOver::shows_game) {
                (table.answer, table.result) = (Maybe(None), Maybe(None));
                table.rows = Table::from_iter([]);
            }
            (table, sentence)
        })
    }

    pub(super) fn reader(&self, member: Member) -> Reader<'_> {
        Reader {
            room: self.snapshot_for(member),
            seat: member.own_seat(),
            is_host: member.host,
            starts_in: self.seconds_to_start(),
            going_over: self.going_over().map(GoingOver::round),
            is_offer_to_come: self.offer_at.is_some(),
        }
    }
}
