//! Limits the memory of the long tables that a room has sent and that are still unread. Each change
//! to the room makes a new table, so slow readers could otherwise keep hundreds in memory.

use bullpen_core::message::Message;
use bullpen_core::protocol::WeakTable;
use bullpen_core::room::Delivery;

use crate::server::large_replies::{SMALL, busy};

const MAX_MEMORY: usize = 64 << 20;

#[derive(Default)]
pub struct SentTables(Vec<WeakTable>);

impl SentTables {
    pub fn memory(&mut self) -> usize {
        self.0.retain(|table| table.memory() > 0);
        self.0.iter().map(WeakTable::memory).sum()
    }

    /// Counts any long table in a delivery, and returns the delivery. A reply whose table does not
    /// fit is replaced by a refusal, unless the reply gives a seat.
    pub fn admit(&mut self, delivery: Delivery, may_grow: bool) -> Delivery {
        let table = delivery.message().and_then(Message::table).map(|it| it.downgrade());
        let is_new = |table: &WeakTable| !self.0.iter().rev().any(|it| it.is(table));
        let Some(table) = table.filter(|it| it.memory() > SMALL && is_new(it)) else {
            return delivery;
        };
        let fits = may_grow && self.memory() + table.memory() <= MAX_MEMORY;
        if fits || delivery.is_event() || delivery.gives_seat {
            self.0.push(table);
            return delivery;
        }
        Delivery { content: Message::from(busy()).into(), ..delivery }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bullpen_core::message::{HelpRow, Reply};
    use bullpen_core::protocol::{ErrorCode, Table};
    use bullpen_core::room::Presence;

    #[test]
    fn a_new_long_table_is_refused_until_earlier_ones_have_been_read() {
        let rows = MAX_MEMORY * 2 / 3 / size_of::<HelpRow>();
        let row = HelpRow { command: "", usage: String::new(), about: String::new(), example: "" };
        let [first, second] = [(); 2].map(|()| Table::from_iter(vec![row.clone(); rows]));
        let mut sent = SentTables::default();
        let mut is_refused = |table: &Table<HelpRow>| {
            let reply = Message::from(Reply::Help { command: None, rows: table.clone() });
            let delivery = sent.admit(Delivery::new(reply, Presence::Watching), true);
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
