//! Standings: for those who ask, and a few times a second for those who watch.

use std::sync::Arc;
use std::time::Duration;

use super::Room;
use crate::protocol::{Message, Table};
use crate::room::members::Member;
use crate::room::standings::Leaderboard;
use crate::room::{Content, MemberId, SeatId, Time};

const INTERVAL: Duration = Duration::from_millis(334);
/// More rows than any screen can show.
const WATCHED_ROWS: usize = 500;

#[derive(Debug, Default)]
pub(super) struct StandingsCache {
    /// Watchers have yet to be shown the latest change.
    is_stale: bool,
    next_event_at: Time,
    /// These two are kept until the room changes, because every page asks for the standings after
    /// each of its moves, and a whole class asks at once when a round ends.
    leaderboard: Option<Leaderboard>,
    table: Option<Arc<Table>>,
}

impl StandingsCache {
    pub fn due(&self) -> Option<Time> {
        self.is_stale.then_some(self.next_event_at)
    }
}

impl Room {
    pub(super) fn invalidate_table(&mut self) {
        self.standings.is_stale = !self.members.watchers().is_empty();
        self.standings.table = None;
    }

    /// Notes a change that may have moved somebody up or down.
    pub(super) fn invalidate_order(&mut self) {
        self.standings.leaderboard = None;
        self.invalidate_table();
    }

    pub(super) fn watch(&mut self, from: MemberId) -> Message {
        self.members.set(from, Member { watching: true, ..self.members.get(from) });
        self.view(Message::ok("watching"), Some(WATCHED_ROWS), None)
    }

    pub(super) fn standings(&mut self, from: MemberId, most: Option<usize>) -> Message {
        self.view(Message::ok("standings"), most, self.members.get(from).seat)
    }

    pub(super) fn show_standings(&mut self) {
        (self.standings.is_stale, self.standings.next_event_at) = (false, self.now + INTERVAL);
        let event = self.view(Message::event("standings"), Some(WATCHED_ROWS), None);
        self.send_to_watchers(Content::Standings(event.into()), |_| true);
    }

    pub(super) fn send_to_watchers(&mut self, event: Content, wanted: impl Fn(Member) -> bool) {
        for id in self.members.watchers().clone() {
            if wanted(self.members.get(id)) {
                self.send(id, event.clone());
            }
        }
    }

    fn view(&mut self, message: Message, most: Option<usize>, own: Option<SeatId>) -> Message {
        let Self { state, members, standings, .. } = self;
        let board = standings.leaderboard.get_or_insert_with(|| Leaderboard::of(state));
        debug_assert_eq!(*board, Leaderboard::of(state), "the cache is stale");
        let table = |most| Arc::new(board.table(state, members, most, own));
        let table = match most {
            Some(most) => table(most),
            None => standings.table.get_or_insert_with(|| table(usize::MAX)).clone(),
        };
        board.summarize(message.with("room", self.code), state, self.now).with_table(table)
    }
}
