//! Standings: for those who ask, and a few times a second for those who watch.

use std::sync::Arc;
use std::time::Duration;

use super::Room;
use crate::protocol::{Message, Table};
use crate::race::guests::Guest;
use crate::race::standings::Leaderboard;
use crate::race::{Content, GuestId, SeatId, Time};

const INTERVAL: Duration = Duration::from_millis(334);
/// More rows than any screen can show.
const WATCHED_ROWS: usize = 500;

#[derive(Debug, Default)]
pub(super) struct Gallery {
    /// Watchers have yet to be shown the latest change.
    behind: bool,
    quiet_until: Time,
    /// These two last until something changes them. Every page asks after each of its moves, and a
    /// whole class asks at once when a round ends.
    leaderboard: Option<Leaderboard>,
    table: Option<Arc<Table>>,
}

impl Gallery {
    pub fn due(&self) -> Option<Time> {
        self.behind.then_some(self.quiet_until)
    }
}

impl Room {
    pub(super) fn note_change(&mut self) {
        self.gallery.behind = !self.guests.watchers().is_empty();
        self.gallery.table = None;
    }

    /// Notes a change that may have moved somebody up or down.
    pub(super) fn note_reordering(&mut self) {
        self.gallery.leaderboard = None;
        self.note_change();
    }

    pub(super) fn watch(&mut self, from: GuestId) -> Message {
        self.guests.set(from, Guest { watching: true, ..self.guests.get(from) });
        self.view(Message::ok("watching"), Some(WATCHED_ROWS), None)
    }

    pub(super) fn standings(&mut self, from: GuestId, most: Option<usize>) -> Message {
        self.view(Message::ok("standings"), most, self.guests.get(from).seat)
    }

    pub(super) fn show_standings(&mut self) {
        (self.gallery.behind, self.gallery.quiet_until) = (false, self.now + INTERVAL);
        let event = self.view(Message::event("standings"), Some(WATCHED_ROWS), None);
        self.tell_watchers(Content::Standings(event.into()), |_| true);
    }

    pub(super) fn tell_watchers(&mut self, event: Content, wanted: impl Fn(Guest) -> bool) {
        for id in self.guests.watchers().clone() {
            if wanted(self.guests.get(id)) {
                self.send(id, event.clone());
            }
        }
    }

    fn view(&mut self, message: Message, most: Option<usize>, own: Option<SeatId>) -> Message {
        let Self { sheet, guests, gallery, .. } = self;
        let board = gallery.leaderboard.get_or_insert_with(|| Leaderboard::of(sheet));
        debug_assert_eq!(*board, Leaderboard::of(sheet), "a change went unnoted");
        let table = |most| Arc::new(board.table(sheet, guests, most, own));
        let table = match most {
            Some(most) => table(most),
            None => gallery.table.get_or_insert_with(|| table(usize::MAX)).clone(),
        };
        board.summarize(message.with("room", self.code), sheet, self.now).with_table(table)
    }
}
