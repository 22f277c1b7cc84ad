//! Limits the memory of the long tables that a room has sent and that are still unread. Each change
//! to the room makes a new table, so slow readers could otherwise keep hundreds in memory.

use bullpen_core::limits::LIMITS;
use bullpen_core::message::Message;
use bullpen_core::protocol::{Cause, Refusal, WeakTable};
use bullpen_core::room::Delivery;

use crate::server::limits::Lease;

/// A table of fewer bytes than this is not worth following.
const SMALL: usize = 16 * 1024;

pub struct SentTables {
    tables: Vec<WeakTable>,
    memory: Lease,
}

pub fn too_many_tables() -> Refusal {
    Cause::Busy.because("Too many long tables are being sent. Ask for fewer rows, or try again.")
}

impl SentTables {
    pub fn new(memory: Lease) -> Self {
        Self { tables: Vec::new(), memory }
    }

    /// Forgets the tables that have been read. Returns whether the rest are paid for.
    pub fn pay(&mut self) -> bool {
        self.tables.retain(|table| table.memory() > 0);
        self.memory.resize(self.tables.iter().map(WeakTable::memory).sum())
    }

    /// Counts any table in a delivery, and returns the delivery. If a long table cannot be paid for,
    /// a player who asked for it gets a refusal in its place.
    pub fn admit(&mut self, delivery: Delivery) -> Delivery {
        let Some(table) = delivery.message().and_then(Message::table) else { return delivery };
        let (is_short, table) = (table.row_count() <= LIMITS.short_table, table.downgrade());
        if table.memory() < SMALL || self.tables.iter().rev().any(|it| it.is(&table)) {
            return delivery;
        }
        self.tables.push(table);
        let is_needed = is_short || delivery.is_event() || delivery.gives_seat || delivery.is_host;
        if self.pay() || is_needed {
            return delivery;
        }
        self.tables.pop();
        Delivery { content: Message::from(too_many_tables()).into(), ..delivery }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::server::limits::Budget;
    use bullpen_core::message::{HelpRow, Reply};
    use bullpen_core::protocol::{ErrorCode, Table};
    use bullpen_core::room::Presence;

    #[test]
    fn a_new_long_table_is_refused_until_earlier_ones_have_been_read() {
        let rows = 600_000 / size_of::<HelpRow>();
        let row = HelpRow { command: "", usage: String::new(), about: String::new(), example: "" };
        let [first, second] = [(); 2].map(|()| Table::from_iter(vec![row.clone(); rows]));
        let mut sent = SentTables::new(Budget::new(1_000_000).empty_lease());
        let mut is_refused = |table: &Table<HelpRow>| {
            let reply = Message::from(Reply::Help { command: None, rows: table.clone() });
            let delivery = sent.admit(Delivery::new(reply, Presence::Watching));
            delivery
                .message()
                .unwrap()
                .as_refusal()
                .is_some_and(|it| it.is(ErrorCode::LimitReached))
        };
        assert_eq!([&first, &first, &second].map(&mut is_refused), [false, false, true]);
        drop(first);
        assert!(!is_refused(&second));
    }
}
