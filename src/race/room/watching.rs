//! Standings: for those who ask, and a few times a second for those who watch.

use std::sync::Arc;
use std::time::Duration;

use super::Room;
use crate::protocol::{Message, Table};
use crate::race::guests::Guest;
use crate::race::{GuestId, Time, standings};

const INTERVAL: Duration = Duration::from_millis(334);
/// More rows than any screen can show.
const WATCHED_ROWS: usize = 500;

#[derive(Debug, Default)]
pub(super) struct Gallery {
    /// Watchers have yet to be shown the latest change.
    behind: bool,
    quiet_until: Time,
    /// The whole table, until it changes. A class asks for it all at once when a round ends.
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

    pub(super) fn watch(&mut self, from: GuestId) -> Message {
        self.guests.set(from, Guest { watching: true, ..self.guests.get(from) });
        self.view(Message::ok("watching"))
    }

    pub(super) fn standings(&mut self, from: GuestId, most: Option<usize>) -> Message {
        let Self { sheet, guests, gallery, .. } = self;
        let table = |most| Arc::new(standings::table(sheet, guests, most, guests.get(from).seat));
        let table = match most {
            Some(most) => table(most),
            None => gallery.table.get_or_insert_with(|| table(usize::MAX)).clone(),
        };
        self.summarize(Message::ok("standings")).with_table(table)
    }

    pub(super) fn show_standings(&mut self) {
        (self.gallery.behind, self.gallery.quiet_until) = (false, self.now + INTERVAL);
        self.tell_watchers(self.view(Message::event("standings")), |_| true);
    }

    pub(super) fn tell_watchers(&mut self, event: Message, wanted: impl Fn(Guest) -> bool) {
        let event = Arc::new(event);
        for id in self.guests.watchers().clone() {
            if wanted(self.guests.get(id)) {
                self.send(id, event.clone());
            }
        }
    }

    fn view(&self, message: Message) -> Message {
        let table = standings::table(&self.sheet, &self.guests, WATCHED_ROWS, None);
        self.summarize(message).with_table(table)
    }

    fn summarize(&self, message: Message) -> Message {
        standings::summarize(message.with("room", self.code), &self.sheet, self.now)
    }
}
